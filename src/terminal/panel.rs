//! The column beside the board: players, rule, score, turn and buttons.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::action::{Button, GAME_BUTTONS};
use super::canvas::Canvas;
use super::{board, wording};
use crate::rules::Side;
use crate::session::{GameStatus, Seat, SessionView};

/// The width and height in characters.
pub(super) const EXTENT: (u16, u16) = (28, 18);
const SPINNER: [char; 4] = ['|', '/', '-', '\\'];
const SPINNER_STEP_MILLISECONDS: u128 = 120;

pub(super) fn draw(
    canvas: &mut Canvas,
    area: Rect,
    view: &SessionView,
    thinking_time: Option<Duration>,
) {
    let rule = view.settings.rule;
    let lines = [
        Line::from("Fivestone".bold()),
        player(view, Side::Black),
        player(view, Side::White),
        score(view).into(),
        Line::default(),
        format!("Rule: {rule}").into(),
        wording::rule(rule).dim().into(),
        format!("Block both ends: {}", wording::switch(rule.is_caro())).into(),
        Line::default(),
        status(view, thinking_time).bold().into(),
        last_move(view).into(),
        Line::default(),
        "Click, or arrows and Enter".dim().into(),
    ];
    draw_lines(canvas, area, lines.into(), &GAME_BUTTONS);
}

/// Draws the lines, and the buttons in two columns under them.
pub(super) fn draw_lines(canvas: &mut Canvas, area: Rect, lines: Vec<Line>, buttons: &[Button]) {
    let buttons_top = area.y + lines.len() as u16;
    for (y, line) in (area.y..).zip(lines) {
        canvas.put(area.x, y, line);
    }
    for (index, &(key, label, action)) in (0..).zip(buttons) {
        let (x, y) = (area.x + index % 2 * 15, buttons_top + index / 2);
        canvas.button(x, y, format!("[{key}] {label}"), action);
    }
}

fn player(view: &SessionView, side: Side) -> Line<'static> {
    let player = view.players[side.index()];
    let name = match (player.seat, player.home_mark == view.settings.first_mark) {
        (Seat::Computer(level), _) => format!("computer ({level})"),
        _ if view.computer.is_some() => "you".into(),
        (Seat::Person, true) => "first player".into(),
        (Seat::Person, false) => "second player".into(),
    };
    let time = view.contest.time_left(side).map(|left| {
        let seconds = left.as_millis().div_ceil(1000);
        let time = Span::from(format!("{}:{:02}", seconds / 60, seconds % 60));
        let is_running = view.contest.running_clock() == Some(side);
        [if is_running { time.reversed() } else { time }, " ".into()]
    });
    let mark = Span::styled(format!("{} ", side.mark()), board::style(side));
    Line::from_iter(
        [mark]
            .into_iter()
            .chain(time.into_iter().flatten())
            .chain([name.into()]),
    )
}

fn score(view: &SessionView) -> String {
    let score = view.score;
    match view.settings.computer() {
        Some(_) => format!("Score: won {}, lost {}", score.wins, score.losses),
        None if view.settings.swap2 => {
            format!("Score: first {}, second {}", score.x_wins, score.o_wins)
        }
        None => format!("Score: X {}, O {}", score.x_wins, score.o_wins),
    }
}

fn status(view: &SessionView, thinking_time: Option<Duration>) -> String {
    let text = wording::status(view);
    let Some(time) = thinking_time else {
        return text;
    };
    let turns = time.as_millis() / SPINNER_STEP_MILLISECONDS;
    let spinner = SPINNER[turns as usize % SPINNER.len()];
    if view.status == GameStatus::ComputerToMove {
        format!("{text} {spinner}")
    } else if view.offers_draw {
        format!("Offering a draw {spinner}")
    } else {
        format!("Looking for a hint {spinner}")
    }
}

fn last_move(view: &SessionView) -> String {
    let game = view.game;
    game.moves().last().map_or_else(String::new, |&point| {
        let (number, side) = (game.moves().len(), (!game.to_move()).mark());
        format!("Move {number}: {side} {}", point.name(game.size()))
    })
}
