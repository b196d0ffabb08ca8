//! Draws on the window, and notes what a click on each part of it means.

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{Event, MouseButton, MouseEventKind};
use ratatui::layout::{Position, Rect};
use ratatui::style::Color;
use ratatui::text::{Line, Text};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::action::{Action, Button};

/// Rows kept free for messages, under everything else.
const MESSAGE_ROWS: u16 = 3;

/// The parts of the last frame that can be clicked.
#[derive(Default)]
pub(super) struct ClickAreas {
    areas: Vec<(Rect, Action)>,
    is_window_too_small: bool,
}

impl ClickAreas {
    /// What a key or a click asks for.
    pub fn action(&self, event: &Event, buttons: &[Button]) -> Option<Action> {
        let action = match *event {
            Event::Key(key) => Action::of_key(key, buttons)?,
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                let click = Position::new(mouse.column, mouse.row);
                self.areas.iter().find(|(area, _)| area.contains(click))?.1
            }
            _ => return None,
        };
        // Nobody should play on a board that they cannot see.
        let needs_board = !matches!(action, Action::Quit | Action::SetUp);
        (!(self.is_window_too_small && needs_board)).then_some(action)
    }
}

pub(super) struct Canvas<'a> {
    buffer: &'a mut Buffer,
    click_areas: ClickAreas,
}

impl<'buffer> Canvas<'buffer> {
    pub fn new(buffer: &'buffer mut Buffer) -> Self {
        let click_areas = ClickAreas::default();
        Self {
            buffer,
            click_areas,
        }
    }

    pub fn finish(self, has_colour: bool) -> ClickAreas {
        if !has_colour {
            for cell in &mut self.buffer.content {
                cell.set_fg(Color::Reset);
            }
        }
        self.click_areas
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
        self.add_click_area(area, action);
    }

    pub fn add_click_area(&mut self, area: Rect, action: Action) {
        self.click_areas.areas.push((area, action));
    }

    pub fn paragraph<'a>(&mut self, area: Rect, text: impl Into<Text<'a>>) {
        let paragraph = Paragraph::new(text).wrap(Wrap { trim: true });
        paragraph.render(area, self.buffer);
    }

    /// Centres an area of this width and height, with one for messages below it. `None` if they do
    /// not fit.
    pub fn arrange(&self, (width, height): (u16, u16)) -> Option<(Rect, Rect)> {
        let window = self.buffer.area;
        let left = window.width.checked_sub(width)? / 2;
        let spare_rows = window.height.checked_sub(height + MESSAGE_ROWS)?;
        let main = Rect::new(left, spare_rows / 3, width, height);
        let top = main.bottom() + u16::from(spare_rows > 0);
        let messages = Rect::new(left, top, window.width - left, window.height - top);
        Some((main, messages))
    }

    pub fn draw_too_small(&mut self, (width, height): (u16, u16), advice: &str) {
        let window = self.buffer.area;
        let complaint = format!(
            "The window is too small: it is {}x{}, and {width}x{} is needed. {advice}",
            window.width,
            window.height,
            height + MESSAGE_ROWS
        );
        self.paragraph(window, complaint);
        self.click_areas.is_window_too_small = true;
    }
}
