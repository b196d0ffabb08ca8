//! The numbered board above the course of the evaluation, as SVG. Lengths are in pixels.
//!
//! No text from the input goes into it, so there is none to escape.

use std::fmt::Display;

use super::labels::{self, mover};
use super::review::{Fault, Judged, Review};
use super::source::Source;
use super::text::{heading, remark, standing};
use crate::rules::{Game, Outcome, Point, Side};

const CELL: f64 = 30.0;
const MARGIN: f64 = 56.0;
const LINE_HEIGHT: f64 = 20.0;
const CHART_HEIGHT: f64 = 140.0;
/// Room for the longest remark.
const NARROWEST: f64 = 660.0;

/// Shapes, added from top to bottom.
struct Picture {
    shapes: Vec<String>,
    width: f64,
    bottom: f64,
}

pub(crate) fn draw(source: &Source, review: &Review) -> String {
    let game = &source.game;
    let mut picture = Picture {
        shapes: Vec::new(),
        width: NARROWEST.max(2.0 * MARGIN + CELL * f64::from(game.size().width())),
        bottom: LINE_HEIGHT / 2.0,
    };
    let title = heading(source);
    picture.sentence(&title, "black");
    picture.sentence(&standing(game), "black");
    picture.board(game, review);
    picture.sentence("Winning chance of X (black) after each move", "black");
    picture.chart(review);
    for (judged, fault) in review.faults() {
        picture.sentence(&remark(judged, fault, game.size()), colour(fault));
    }
    let (width, height) = (picture.width, picture.bottom + LINE_HEIGHT);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}"
 width="{width}" height="{height}" font-family="sans-serif" font-size="13">
<title>{title}</title>
<rect width="100%" height="100%" fill="white"/>
{}
</svg>
"#,
        picture.shapes.join("\n")
    )
}

impl Picture {
    fn board(&mut self, game: &Game, review: &Review) {
        let size = game.size();
        let [width, height] = [size.width(), size.height()].map(|side| CELL * f64::from(side));
        let (left, top) = ((self.width - width) / 2.0, self.bottom + CELL);
        let centre = |Point { x, y }| {
            let [x, y] = [x, y].map(|index| CELL * (f64::from(index) + 0.5));
            (left + x, top + y)
        };
        self.shapes.push(format!(
            r#"<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="burlywood"/>"#
        ));
        for x in 0..size.width() {
            let ends = [0, size.height() - 1].map(|y| centre(Point::new(x, y)));
            self.line(&ends, "saddlebrown", 1);
            self.centred((ends[0].0, top - 10.0), labels::column(x, size), "dimgray");
        }
        for y in 0..size.height() {
            let ends = [0, size.width() - 1].map(|x| centre(Point::new(x, y)));
            self.line(&ends, "saddlebrown", 1);
            self.centred((left - 14.0, ends[0].1), labels::row(y, size), "dimgray");
        }
        if let Some(Outcome::Win { row, .. }) = game.outcome() {
            let row: Vec<_> = row.iter().copied().map(centre).collect();
            self.line(&row, "seagreen", CELL as u32 + 2);
        }
        for (judged, fault) in review.faults() {
            self.disc(centre(judged.played), CELL / 2.0 + 2.0, colour(fault));
        }
        for (index, &point) in game.moves().iter().enumerate() {
            let (stone, ink) = match mover(index) {
                Side::Black => ("black", "white"),
                Side::White => ("white", "black"),
            };
            self.disc(centre(point), CELL / 2.0 - 2.0, stone);
            self.centred(centre(point), index + 1, ink);
        }
        self.bottom = top + height + LINE_HEIGHT / 2.0;
    }

    fn chart(&mut self, review: &Review) {
        let (top, width) = (self.bottom + LINE_HEIGHT, self.width - 2.0 * MARGIN);
        let count = review.moves.len().max(1);
        let x = |number: usize| MARGIN + width * number as f64 / count as f64;
        let y = |chance: f64| top + CHART_HEIGHT * (1.0 - chance);
        for percent in [0, 50, 100] {
            let y = y(f64::from(percent) / 100.0);
            self.line(&[(x(0), y), (x(count), y)], "gainsboro", 1);
            self.centred((MARGIN - 26.0, y), format!("{percent}%"), "dimgray");
        }
        let step = if count <= 12 {
            1
        } else {
            5 * count.div_ceil(60)
        };
        for number in (0..=count).step_by(step) {
            self.centred((x(number), y(0.0) + 16.0), number, "dimgray");
        }
        let spot = |judged: &Judged| {
            let chance = judged.after.winning_chance();
            let for_black = match judged.side {
                Side::Black => chance,
                Side::White => 1.0 - chance,
            };
            (x(judged.number), y(for_black))
        };
        let start = review.moves.first();
        let start = start.map(|first| (x(0), y(first.before.winning_chance())));
        let course = start.into_iter().chain(review.moves.iter().map(spot));
        self.line(&course.collect::<Vec<_>>(), "steelblue", 2);
        for (judged, fault) in review.faults() {
            self.disc(spot(judged), 5.0, colour(fault));
        }
        self.bottom = y(0.0) + 1.5 * LINE_HEIGHT;
    }

    fn sentence(&mut self, words: &str, colour: &str) {
        self.bottom += LINE_HEIGHT;
        let (x, y) = (MARGIN / 2.0, self.bottom);
        self.shapes.push(format!(
            r#"<text x="{x}" y="{y}" fill="{colour}">{words}</text>"#
        ));
    }

    fn centred(&mut self, (x, y): (f64, f64), words: impl Display, colour: &str) {
        self.shapes.push(format!(
            r#"<text x="{x:.1}" y="{y}" dy=".35em" text-anchor="middle" fill="{colour}">{words}</text>"#
        ));
    }

    fn disc(&mut self, (x, y): (f64, f64), radius: f64, colour: &str) {
        self.shapes.push(format!(
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{colour}"/>"#
        ));
    }

    fn line(&mut self, corners: &[(f64, f64)], colour: &str, width: u32) {
        let corners = corners.iter().map(|(x, y)| format!("{x:.1},{y:.1}"));
        self.shapes.push(format!(
            r#"<polyline points="{}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="round"/>"#,
            corners.collect::<Vec<_>>().join(" ")
        ));
    }
}

fn colour(fault: Fault) -> &'static str {
    match fault {
        Fault::LostTheGame => "crimson",
        Fault::MissedWin => "royalblue",
        Fault::Mistake => "darkorchid",
    }
}
