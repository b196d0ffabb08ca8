//! The full-screen game. Input becomes an `Action`, the `App` carries it to the session, and
//! `view` draws the result.

mod action;
mod app;
mod background_search;
mod board;
mod canvas;
mod console;
mod panel;
mod save_file;
mod setup;
#[cfg(test)]
mod tests;
mod view;
mod viewer;
mod wording;

use std::env;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use ratatui::crossterm::event;

use crate::formats::Record;
use crate::rules::Notation;
use crate::session::{SettingChanges, THINKING_TIME};
use crate::{Engine, Limits, Weights, files};
use app::{App, Environment};
use console::Console;
use viewer::Viewer;

/// How often the screen is redrawn while the computer thinks or a clock runs.
const FRAME_TIME: Duration = Duration::from_millis(40);
/// The nodes for each move of a game under review.
const REVIEW_NODES: u64 = 50_000;

/// Plays until the user quits, and returns what should stay on the screen afterwards.
pub(crate) fn play(
    changes: SettingChanges,
    seed: Option<u64>,
    weights: Option<Arc<Weights>>,
    review_command: &'static str,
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
        review_command,
    };
    let mut app = App::new(files::data_folder()?, changes, environment);
    let mut last_frame = Instant::now();
    while !app.has_quit {
        let click_areas = console.draw(|frame| view::draw(frame, &app))?;
        let event = next_event(app.search.is_some() || app.is_timing())?;
        let last = std::mem::replace(&mut last_frame, Instant::now());
        app.pass_time(last_frame - last);
        if let Some(event) = event {
            app.handle(&event, &click_areas);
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
    let engine = Engine::with_weights(Some(weights));
    let mut viewer = Viewer::open(record, notation, engine, Limits::of_nodes(REVIEW_NODES))?;
    while !viewer.has_quit {
        let click_areas = console.draw(|frame| viewer.draw(frame, has_colour()))?;
        if let Some(event) = next_event(viewer.review.is_none())? {
            viewer.handle(&event, &click_areas);
        }
        viewer.collect_review();
    }
    Ok(())
}

/// Waits for an event, but for at most one frame while the screen `is_busy`.
fn next_event(is_busy: bool) -> Result<Option<event::Event>> {
    let is_due = !is_busy || event::poll(FRAME_TIME)?;
    is_due
        .then(event::read)
        .transpose()
        .context("cannot read from the terminal")
}

fn has_colour() -> bool {
    env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}
