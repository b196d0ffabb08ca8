//! Draws on the window, and notes what a click on each part of it means.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Color;
use ratatui::text::{Line, Text};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::action::Action;

/// Rows kept free for messages, under everything else.
const MESSAGE_ROWS: u16 = 3;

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

impl<'buffer> Canvas<'buffer> {
    pub fn new(buffer: &'buffer mut Buffer) -> Self {
        let targets = Targets::default();
        Self { buffer, targets }
    }

    pub fn finish(self, has_colour: bool) -> Targets {
        if !has_colour {
            for cell in &mut self.buffer.content {
                cell.set_fg(Color::Reset);
            }
        }
        self.targets
    }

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

    pub fn paragraph<'a>(&mut self, area: Rect, text: impl Into<Text<'a>>) {
        let paragraph = Paragraph::new(text).wrap(Wrap { trim: true });
        paragraph.render(area, self.buffer);
    }

    /// Splits the window into an area of this extent and the one for messages below it.
    pub fn arrange(&self, (width, height): (u16, u16)) -> Option<(Rect, Rect)> {
        let window = self.buffer.area;
        let left = window.width.checked_sub(width)? / 2;
        let spare_rows = window.height.checked_sub(height + MESSAGE_ROWS)?;
        let main = Rect::new(left, spare_rows / 3, width, height);
        let top = main.bottom() + u16::from(spare_rows > 0);
        let messages = Rect::new(left, top, window.width - left, window.height - top);
        Some((main, messages))
    }

    pub fn complain(&mut self, (width, height): (u16, u16), advice: &str) {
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
