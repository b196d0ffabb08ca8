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
mod viewer;
mod wording;

use std::env;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use ratatui::crossterm::event;

use crate::formats::Record;
use crate::rules::Notation;
use crate::session::{Changes, THINKING_TIME};
use crate::{Engine, Limits, Weights, files};
use app::{App, Environment};
use console::Console;
use viewer::Viewer;

/// How often the screen is redrawn while the computer thinks.
const FRAME: Duration = Duration::from_millis(40);
/// For each move of a game that is opened.
const REVIEW_NODES: u64 = 50_000;

/// Plays until the user quits, and returns what should stay on the screen afterwards.
pub(crate) fn play(
    changes: Changes,
    seed: Option<u64>,
    weights: Option<Arc<Weights>>,
) -> Result<Vec<String>> {
    let mut console = Console::open()?;
    let environment = Environment {
        limits: Limits {
            turn: Some(THINKING_TIME),
            ..Limits::default()
        },
        seed,
        weights,
        has_colour: has_colour(),
        working_folder: PathBuf::new(),
    };
    let mut app = App::new(files::data_folder()?, changes, environment);
    while !app.has_quit {
        let targets = console.draw(|frame| view::draw(frame, &app))?;
        if let Some(event) = next_event(app.thinker.is_some())? {
            app.handle(&event, &targets);
        }
        app.collect_answer();
    }
    Ok(app.into_exit_messages())
}

/// Shows a game with its review until the user quits.
pub(crate) fn step_through(
    record: Record,
    notation: Notation,
    weights: Arc<Weights>,
) -> Result<()> {
    let mut console = Console::open()?;
    let limits = Limits {
        nodes: Some(REVIEW_NODES),
        ..Limits::default()
    };
    let mut viewer = Viewer::open(
        record,
        notation,
        Engine::with_weights(Some(weights)),
        limits,
    )?;
    while !viewer.has_quit {
        let targets = console.draw(|frame| viewer.draw(frame, has_colour()))?;
        if let Some(event) = next_event(viewer.review.is_none())? {
            viewer.handle(&event, &targets);
        }
        viewer.collect_news();
    }
    Ok(())
}

/// While the computer `is_busy`, it waits for one frame at most.
fn next_event(is_busy: bool) -> Result<Option<event::Event>> {
    let is_due = !is_busy || event::poll(FRAME)?;
    is_due
        .then(event::read)
        .transpose()
        .context("cannot read from the terminal")
}

fn has_colour() -> bool {
    env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}
