//! The full-screen game. Input becomes an `Action`, the `App` carries it to the session, and
//! `view` draws the result.

mod action;
mod app;
mod board;
mod canvas;
mod console;
mod panel;
mod setup;
mod store;
#[cfg(test)]
mod tests;
mod thinker;
mod view;
mod wording;

use std::env;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use ratatui::crossterm::event;

use crate::session::{Changes, THINKING_TIME};
use crate::{Limits, files};
use app::{App, Environment};
use console::Console;

/// How often the screen is redrawn while the computer thinks.
const FRAME: Duration = Duration::from_millis(40);

/// Plays until the user quits, and returns what should stay on the screen afterwards.
pub(crate) fn play(changes: Changes, seed: Option<u64>) -> Result<Vec<String>> {
    let mut console = Console::open()?;
    let environment = Environment {
        limits: Limits {
            turn: Some(THINKING_TIME),
            ..Limits::default()
        },
        seed,
        has_colour: env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
        working_folder: PathBuf::new(),
    };
    let mut app = App::new(files::data_folder()?, changes, environment);
    while !app.has_quit {
        let mut targets = canvas::Targets::default();
        let drawn = console
            .terminal
            .draw(|frame| targets = view::draw(frame, &app));
        drawn.context("cannot draw on the terminal")?;
        if app.thinker.is_none() || event::poll(FRAME)? {
            let event = event::read().context("cannot read from the terminal")?;
            app.handle(&event, &targets);
        }
        app.collect_answer();
    }
    Ok(app.into_exit_messages())
}
