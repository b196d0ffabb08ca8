//! The column beside the board: players, rule, score, turn and buttons.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::action::COMMANDS;
use super::app::App;
use super::sitting::Sitting;
use super::view::Canvas;
use super::{board, wording};
use crate::rules::Side;
use crate::rules::notation::format_move;
use crate::study::labels::mark;

/// Columns and rows.
pub(super) const EXTENT: (u16, u16) = (28, 16);
const SPINNER: [char; 4] = ['|', '/', '-', '\\'];
const SPINNER_STEP_MILLISECONDS: u128 = 120;

pub(super) fn draw(canvas: &mut Canvas, area: Rect, app: &App) {
    let sitting = &app.sitting;
    let rule = sitting.settings.rule;
    let lines = [
        Line::from("Fivestone".bold()),
        player(sitting, Side::Black),
        player(sitting, Side::White),
        score(sitting).into(),
        Line::default(),
        format!("Rule: {rule}").into(),
        wording::rule(rule).dim().into(),
        format!("Block both ends: {}", wording::switch(rule.is_caro())).into(),
        Line::default(),
        status(app).bold().into(),
        last_move(sitting).into(),
        Line::default(),
        "Click, or arrows and Enter".dim().into(),
    ];
    let buttons_top = area.y + lines.len() as u16;
    for (y, line) in (area.y..).zip(lines) {
        canvas.put(area.x, y, line);
    }
    for (index, (key, label, action)) in (0..).zip(COMMANDS) {
        let (x, y) = (area.x + index % 2 * 15, buttons_top + index / 2);
        canvas.button(x, y, format!("[{key}] {label}"), action);
    }
}

fn player(sitting: &Sitting, side: Side) -> Line<'static> {
    let name = match (sitting.settings.computer(), side) {
        (Some(computer), _) if computer == side => format!("computer ({})", sitting.settings.level),
        (Some(_), _) => "you".into(),
        (None, Side::Black) => "first player".into(),
        (None, Side::White) => "second player".into(),
    };
    Span::styled(format!("{} ", mark(side)), board::style(side)) + Span::from(name)
}

fn score(sitting: &Sitting) -> String {
    let tally = sitting.tally;
    match sitting.settings.computer() {
        Some(_) => format!("Score: won {}, lost {}", tally.wins, tally.losses),
        None => format!("Score: X {}, O {}", tally.x_wins, tally.o_wins),
    }
}

fn status(app: &App) -> String {
    let standing = wording::standing(&app.sitting);
    let Some(thinker) = &app.thinker else {
        return standing;
    };
    let turns = thinker.started.elapsed().as_millis() / SPINNER_STEP_MILLISECONDS;
    let spinner = SPINNER[turns as usize % SPINNER.len()];
    if app.sitting.is_computers_turn() {
        format!("{standing} {spinner}")
    } else {
        format!("Looking for a hint {spinner}")
    }
}

fn last_move(sitting: &Sitting) -> String {
    let game = &sitting.game;
    game.moves().last().map_or_else(String::new, |&point| {
        let (number, side) = (game.moves().len(), mark(!game.to_move()));
        format!("Move {number}: {side} {}", format_move(point, game.size()))
    })
}
