//! The numbered board above a chart of the winning chance, as SVG. Lengths are in pixels.

use std::fmt::Display;

use super::text::heading;
use crate::Score;
use crate::formats::Record;
use crate::rules::{Game, Mark, Notation, Outcome, Point, Side};
use crate::study::wording::{remark, standing};
use crate::study::{Judgement, Review, ReviewedMove};
use crate::svg::{Anchor, Picture, Spot};

const CELL: f64 = 30.0;
const MARGIN: f64 = 56.0;
const LINE_HEIGHT: f64 = 20.0;
const CHART_HEIGHT: f64 = 140.0;
/// Room for the longest remark.
const MIN_WIDTH: f64 = 660.0;

/// A picture that is filled from top to bottom.
struct Sheet {
    picture: Picture,
    width: f64,
    bottom: f64,
}

pub(super) fn draw(record: &Record, review: &Review, notation: Notation) -> String {
    let game = &record.game;
    let mut sheet = Sheet {
        picture: Picture::default(),
        width: MIN_WIDTH.max(2.0 * MARGIN + CELL * f64::from(game.size().width())),
        bottom: LINE_HEIGHT / 2.0,
    };
    let title = heading(record);
    sheet.sentence(&title, "black");
    sheet.sentence(&standing(game, notation), "black");
    sheet.board(game, review, notation);
    sheet.sentence("Winning chance of X (black) after each move", "black");
    sheet.chart(review);
    for (reviewed, judgement) in review.judgements() {
        sheet.sentence(
            &remark(reviewed, judgement, notation, Mark::X),
            colour(judgement),
        );
    }
    sheet
        .picture
        .finish(&title, (sheet.width, sheet.bottom + LINE_HEIGHT))
}

impl Sheet {
    fn board(&mut self, game: &Game, review: &Review, notation: Notation) {
        let size = game.size();
        let [width, height] = [size.width(), size.height()].map(|side| CELL * f64::from(side));
        let (left, top) = ((self.width - width) / 2.0, self.bottom + CELL);
        let centre = |Point { x, y }| {
            let [x, y] = [x, y].map(|index| CELL * (f64::from(index) + 0.5));
            (left + x, top + y)
        };
        self.picture
            .rectangle((left, top), (width, height), "burlywood");
        for x in 0..size.width() {
            let ends = [0, size.height() - 1].map(|y| centre(Point::new(x, y)));
            self.picture.line(&ends, "saddlebrown", 1.0);
            self.centred((ends[0].0, top - 10.0), notation.column_label(x), "dimgray");
        }
        for y in 0..size.height() {
            let ends = [0, size.width() - 1].map(|x| centre(Point::new(x, y)));
            self.picture.line(&ends, "saddlebrown", 1.0);
            self.centred((left - 14.0, ends[0].1), notation.row_label(y), "dimgray");
        }
        if let Some(Outcome::Win { row, .. }) = game.outcome() {
            let row: Vec<_> = row.iter().copied().map(centre).collect();
            self.picture.line(&row, "seagreen", CELL + 2.0);
        }
        for (reviewed, judgement) in review.judgements() {
            self.picture
                .disc(centre(reviewed.played), CELL / 2.0 + 2.0, colour(judgement));
        }
        for (point, _) in game.stones() {
            let (stone, ink) = match game.owner(point) {
                Some(Side::Black) => ("black", "white"),
                _ => ("white", "black"),
            };
            self.picture.disc(centre(point), CELL / 2.0 - 2.0, stone);
            if let Some(index) = game.moves().iter().position(|&played| played == point) {
                self.centred(centre(point), index + 1, ink);
            }
        }
        self.bottom = top + height + LINE_HEIGHT / 2.0;
    }

    fn chart(&mut self, review: &Review) {
        let (top, width) = (self.bottom + LINE_HEIGHT, self.width - 2.0 * MARGIN);
        let count = review.moves.last().map_or(1, |last| last.number);
        let x = |number: usize| MARGIN + width * number as f64 / count as f64;
        let y = |chance: f64| top + CHART_HEIGHT * (1.0 - chance);
        for percent in [0, 50, 100] {
            let y = y(f64::from(percent) / 100.0);
            self.picture
                .line(&[(x(0), y), (x(count), y)], "gainsboro", 1.0);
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
        let height = |side, score: Score| match side {
            Side::Black => y(score.winning_chance()),
            Side::White => y(1.0 - score.winning_chance()),
        };
        let spot =
            |reviewed: &ReviewedMove| (x(reviewed.number), height(reviewed.side, reviewed.after));
        let start = review.moves.first();
        let start = start.map(|first| (x(first.number - 1), height(first.side, first.before)));
        let curve = start.into_iter().chain(review.moves.iter().map(spot));
        self.picture
            .line(&curve.collect::<Vec<_>>(), "steelblue", 2.0);
        for (reviewed, judgement) in review.judgements() {
            self.picture.disc(spot(reviewed), 5.0, colour(judgement));
        }
        self.bottom = y(0.0) + 1.5 * LINE_HEIGHT;
    }

    fn sentence(&mut self, words: &str, colour: &str) {
        self.bottom += LINE_HEIGHT;
        self.picture
            .text((MARGIN / 2.0, self.bottom), Anchor::Start, words, colour);
    }

    fn centred(&mut self, spot: Spot, words: impl Display, colour: &str) {
        self.picture.text(spot, Anchor::Middle, words, colour);
    }
}

fn colour(judgement: Judgement) -> &'static str {
    match judgement {
        Judgement::LostTheGame => "crimson",
        Judgement::MissedWin => "royalblue",
        Judgement::Mistake => "darkorchid",
        Judgement::AllowedWin | Judgement::TurningPoint => "chocolate",
    }
}
