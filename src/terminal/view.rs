//! Lays out the window, and notes what a click on each part of it means.

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::action::Action;
use super::app::{App, Screen};
use super::board::Grid;
use super::settings::Settings;
use super::{panel, setup, wording};

/// Rows kept free for messages, under everything else.
const MESSAGE_ROWS: u16 = 3;
/// Columns between the board and the panel.
const GAP: u16 = 3;

/// What the last frame offered the user.
#[derive(Default)]
pub(super) struct Targets {
    areas: Vec<(Rect, Action)>,
    is_window_too_small: bool,
}

impl Targets {
    pub fn at(&self, x: u16, y: u16) -> Option<Action> {
        let mut areas = self.areas.iter();
        let &(_, action) = areas.find(|(area, _)| area.contains(Position { x, y }))?;
        Some(action)
    }

    /// Nobody should play on a board that they cannot see.
    pub fn allows(&self, action: Action) -> bool {
        !self.is_window_too_small || matches!(action, Action::Quit | Action::SetUp)
    }
}

pub(super) struct Canvas<'a> {
    buffer: &'a mut Buffer,
    targets: Targets,
}

impl Canvas<'_> {
    /// Writes one line, and returns the area that it covers.
    pub fn put<'a>(&mut self, x: u16, y: u16, line: impl Into<Line<'a>>) -> Rect {
        let line = line.into();
        let area = Rect::new(x, y, line.width() as u16, 1);
        line.render(area, self.buffer);
        area
    }

    pub fn button<'a>(&mut self, x: u16, y: u16, line: impl Into<Line<'a>>, action: Action) {
        let area = self.put(x, y, line);
        self.target(area, action);
    }

    pub fn target(&mut self, area: Rect, action: Action) {
        self.targets.areas.push((area, action));
    }

    fn paragraph<'a>(&mut self, area: Rect, text: impl Into<Text<'a>>) {
        let paragraph = Paragraph::new(text).wrap(Wrap { trim: true });
        paragraph.render(area, self.buffer);
    }

    /// Splits the window into an area of this extent and the one for messages below it.
    fn arrange(&self, (width, height): (u16, u16)) -> Option<(Rect, Rect)> {
        let window = self.buffer.area;
        let left = window.width.checked_sub(width)? / 2;
        let spare_rows = window.height.checked_sub(height + MESSAGE_ROWS)?;
        let main = Rect::new(left, spare_rows / 3, width, height);
        let top = main.bottom() + u16::from(spare_rows > 0);
        let messages = Rect::new(left, top, window.width - left, window.height - top);
        Some((main, messages))
    }

    fn complain(&mut self, (width, height): (u16, u16), advice: &str) {
        let window = self.buffer.area;
        let complaint = format!(
            "The window is too small: it is {}x{}, and {width}x{} is needed. {advice}",
            window.width,
            window.height,
            height + MESSAGE_ROWS
        );
        self.paragraph(window, complaint);
        self.targets.is_window_too_small = true;
    }
}

pub(super) fn draw(frame: &mut Frame, app: &App) -> Targets {
    let mut canvas = Canvas {
        buffer: frame.buffer_mut(),
        targets: Targets::default(),
    };
    if let Screen::SetUp(form) = app.screen {
        if let Some((main, messages)) = canvas.arrange(setup::EXTENT) {
            form.draw(&mut canvas, main);
            draw_messages(&mut canvas, messages, app, Vec::new());
        } else {
            canvas.complain(setup::EXTENT, "Enlarge it, or press q to quit.");
        }
    } else {
        draw_game(&mut canvas, app);
    }
    if !app.environment.has_colour {
        for cell in &mut canvas.buffer.content {
            cell.set_fg(Color::Reset);
        }
    }
    canvas.targets
}

fn draw_game(canvas: &mut Canvas, app: &App) {
    let size = app.sitting.settings.size;
    let [large, small] = [2, 1].map(|scale| Grid { size, scale });
    let extent = |grid: Grid| {
        let ((width, height), (panel_width, panel_height)) = (grid.extent(), panel::EXTENT);
        (width + GAP + panel_width, height.max(panel_height))
    };
    let fit = |grid| Some((grid, canvas.arrange(extent(grid))?));
    let Some((grid, (main, mut messages))) = fit(large).or_else(|| fit(small)) else {
        let advice = "Enlarge it, press o to choose a smaller board, or q to quit.";
        return canvas.complain(extent(small), advice);
    };
    grid.draw(canvas, main, app);
    let x = main.right() - panel::EXTENT.0;
    panel::draw(canvas, Rect { x, ..main }, app);
    if let Screen::Question(Settings { size, rule, .. }) = app.screen {
        let Rect { x, y, .. } = messages;
        let question = format!("Give up this game and start {rule} on {size}?");
        canvas.put(x, y, question.bold());
        canvas.button(x, y + 1, "[y] Yes", Action::Yes);
        canvas.button(x + 10, y + 1, "[n] No, play on", Action::Back);
        (messages.y, messages.height) = (y + 2, messages.height - 2);
    }
    draw_messages(canvas, messages, app, wording::explanations(&app.sitting));
}

fn draw_messages(canvas: &mut Canvas, area: Rect, app: &App, explanations: Vec<String>) {
    let sentences = app.notice.clone().into_iter().chain(explanations);
    let trouble = app.save_trouble.iter();
    let trouble = trouble.map(|trouble| Line::from(format!("Not saved: {trouble}")).red());
    canvas.paragraph(
        area,
        sentences.map(Line::from).chain(trouble).collect::<Text>(),
    );
}
