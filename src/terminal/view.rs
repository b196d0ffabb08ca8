//! Lays out the window.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};

use super::action::{Action, Button, SWAP2_BUTTONS};
use super::app::App;
use super::board::{BoardGrid, BoardScene};
use super::canvas::{Canvas, ClickAreas};
use super::{panel, setup, wording};
use crate::session::contest::Stage;
use crate::session::{GameStatus, PlaySettings, SessionView};

/// Columns between the board and the panel.
const GAP: u16 = 3;

pub(super) fn draw(frame: &mut Frame, app: &App) -> ClickAreas {
    let mut canvas = Canvas::new(frame.buffer_mut());
    if let Some(form) = app.form {
        if let Some((main, messages)) = canvas.arrange(setup::EXTENT) {
            form.draw(&mut canvas, main);
            draw_messages(&mut canvas, messages, app, Vec::new());
        } else {
            canvas.draw_too_small(setup::EXTENT, "Enlarge it, or press q to quit.");
        }
    } else {
        draw_game(&mut canvas, app);
    }
    canvas.finish(app.environment.has_colour)
}

/// Draws the board as large as it fits. Returns the areas for the panel and the messages.
pub(super) fn draw_board(
    canvas: &mut Canvas,
    scene: &BoardScene,
    advice: &str,
) -> Option<(Rect, Rect)> {
    let size = scene.game.size();
    let [large, small] = [2, 1].map(|scale| BoardGrid { size, scale });
    let extent = |grid: BoardGrid| {
        let ((width, height), (panel_width, panel_height)) = (grid.extent(), panel::EXTENT);
        (width + GAP + panel_width, height.max(panel_height))
    };
    let fit = |grid| Some((grid, canvas.arrange(extent(grid))?));
    let Some((grid, (main, messages))) = fit(large).or_else(|| fit(small)) else {
        canvas.draw_too_small(extent(small), advice);
        return None;
    };
    grid.draw(canvas, main, scene);
    let x = main.right() - panel::EXTENT.0;
    Some((Rect { x, ..main }, messages))
}

fn draw_game(canvas: &mut Canvas, app: &App) {
    let view = app.session.view();
    let scene = BoardScene {
        game: view.game,
        notation: view.settings.size.into(),
        marker: view.marker,
        cursor: matches!(
            view.status,
            GameStatus::PersonToMove | GameStatus::ComputerToMove
        )
        .then_some(app.cursor),
    };
    let advice = "Enlarge it, press o to choose a smaller board, or q to quit.";
    let Some((side, mut messages)) = draw_board(canvas, &scene, advice) else {
        return;
    };
    let thinking_time = app.search.as_ref().map(|search| search.started.elapsed());
    panel::draw(canvas, side, &view, thinking_time);
    if let Some((question, answers)) = question(&view) {
        let Rect { mut x, y, .. } = messages;
        canvas.put(x, y, question.bold());
        for &(key, label, action) in answers {
            canvas.button(x, y + 1, format!("[{key}] {label}"), action);
            x += label.len() as u16 + 7;
        }
        (messages.y, messages.height) = (y + 2, messages.height - 2);
    }
    draw_messages(canvas, messages, app, wording::explanations(&view));
}

/// What the user has to answer now, and the answers.
fn question(view: &SessionView) -> Option<(String, &'static [Button])> {
    const YES_OR_NO: [Button; 2] = [
        ('y', "Yes", Action::Yes),
        ('n', "No, play on", Action::Back),
    ];
    if let Some(PlaySettings { size, rule, .. }) = view.question {
        return Some((
            format!("Give up this game and start {rule} on {size}?"),
            &YES_OR_NO,
        ));
    }
    if view.offers_draw && view.computer.is_none() {
        let mark = view.contest.on_turn().mark();
        return Some((
            format!("{mark} offers a draw. Does the other agree?"),
            &YES_OR_NO,
        ));
    }
    match (view.status, view.contest.stage()) {
        (GameStatus::PersonToMove, Stage::Choose { may_add_two }) => {
            let answers = &SWAP2_BUTTONS[..2 + usize::from(may_add_two)];
            Some(("Which stones do you want? O moves next.".into(), answers))
        }
        _ => None,
    }
}

fn draw_messages(canvas: &mut Canvas, area: Rect, app: &App, explanations: Vec<String>) {
    let sentences = app.notice.clone().into_iter().chain(explanations);
    let error = app.save_error.as_ref();
    let error = error.map(|error| Line::from(format!("Not saved: {error}")).red());
    canvas.paragraph(
        area,
        Text::from_iter(sentences.map(Line::from).chain(error)),
    );
}
