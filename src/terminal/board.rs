//! Draws the board. Each state of a point has a shape of its own, so colour is never needed.
//!
//! ```text
//! [·] cursor   (O) last move   ─X─ winning row   x preview   ? hint   ! forbidden
//! ```

use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Span;

use super::action::Action;
use super::canvas::Canvas;
use crate::rules::{Game, Notation, Outcome, Point, Side, Size};
use crate::session::Marker;

/// Columns for the row numbers, and the gap after them.
const LABEL_WIDTH: u16 = 4;

pub(super) struct BoardScene<'a> {
    pub game: &'a Game,
    pub notation: Notation,
    pub marker: Option<(Point, Marker)>,
    pub cursor: Option<Point>,
}

/// Where the points are. At scale 1 they are two columns and one row apart, which looks square.
#[derive(Clone, Copy)]
pub(super) struct BoardGrid {
    pub size: Size,
    pub scale: u16,
}

impl BoardGrid {
    /// The width and height in characters, with the labels.
    pub fn extent(self) -> (u16, u16) {
        let corner = Point::new(self.size.width() - 1, self.size.height() - 1);
        let last = self.locate(corner, Rect::ZERO);
        (last.x + 2, last.y + 1)
    }

    pub fn draw(self, canvas: &mut Canvas, area: Rect, scene: &BoardScene) {
        let &BoardScene { game, notation, .. } = scene;
        for point in self.size.points() {
            let Position { x, y } = self.locate(point, area);
            if point.y == 0 {
                let label = format!("{:>2}", notation.column_label(point.x));
                canvas.put(x - 1, area.y, label.dim());
            }
            if point.x == 0 {
                let label = format!("{:>2}", notation.row_label(point.y));
                canvas.put(area.x, y, label.dim());
            }
            canvas.put(x, y, symbol(scene, point));
            let cell = Rect::new(x + 1 - self.scale, y, 2 * self.scale, self.scale);
            canvas.add_click_area(cell, Action::Click(point));
        }
        let mut flank = |point, [left, right]: [&'static str; 2], style: Style| {
            let Position { x, y } = self.locate(point, area);
            canvas.put(x - 1, y, Span::styled(left, style));
            canvas.put(x + 1, y, Span::styled(right, style));
        };
        if let Some(Outcome::Win { winner, row }) = game.outcome() {
            for &point in row {
                flank(point, ["─", "─"], style(*winner));
            }
        } else if let Some(&point) = game.moves().last() {
            flank(point, ["(", ")"], style(game.mover(game.moves().len() - 1)));
        }
        if let Some(cursor) = scene.cursor {
            flank(cursor, ["[", "]"], Style::reset().bold());
        }
    }

    fn locate(self, point: Point, area: Rect) -> Position {
        Position {
            x: area.x + LABEL_WIDTH + 2 * self.scale * u16::from(point.x),
            y: area.y + 1 + self.scale * u16::from(point.y),
        }
    }
}

/// Red and blue show on light and dark backgrounds alike.
pub(super) fn style(side: Side) -> Style {
    Style::new().bold().fg(match side {
        Side::Black => Color::LightRed,
        Side::White => Color::LightBlue,
    })
}

fn symbol(scene: &BoardScene, point: Point) -> Span<'static> {
    let game = scene.game;
    if let Some(side) = game.owner(point) {
        let mut stone = Span::styled(side.mark().to_string(), style(side));
        if matches!(game.outcome(), Some(Outcome::Win { row, .. }) if row.contains(&point)) {
            stone = stone.crossed_out();
        }
        let is_last = game.moves().last() == Some(&point);
        return if is_last { stone.reversed() } else { stone };
    }
    let mover = game.to_move();
    match scene.marker.filter(|&(marked, _)| marked == point) {
        Some((_, Marker::Preview)) => {
            Span::styled(mover.mark().to_lowercase().to_string(), style(mover))
        }
        Some((_, Marker::Hint)) => "?".green().bold(),
        None if game.shows_foul(point) => "!".magenta().bold(),
        None => "·".dim(),
    }
}
