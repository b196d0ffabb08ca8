//! What people and engines have noted at one node.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::rules::{Point, Score};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Notes {
    pub comment: String,
    pub glyph: Option<Glyph>,
    /// What is drawn on the board.
    pub symbols: BTreeSet<(Symbol, Point)>,
    pub evaluation: Option<Evaluation>,
    pub review: Option<MoveReview>,
    /// The evaluation or the review in words, for other programs. SGF shows it under the comment.
    pub remark: String,
    /// The SGF properties that nothing here stands for, as the file spelled them.
    pub other: String,
}

/// A verdict on a move. In serde it is its sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Glyph {
    #[serde(rename = "!")]
    Good,
    #[serde(rename = "!!")]
    Brilliant,
    #[serde(rename = "!?")]
    Interesting,
    #[serde(rename = "?!")]
    Doubtful,
    #[serde(rename = "?")]
    Bad,
    #[serde(rename = "??")]
    Blunder,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Symbol {
    Circle,
    Cross,
    Square,
    Triangle,
    Label(String),
}

/// What the engine that made or proposed a move said of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Evaluation {
    pub milliseconds: Option<u64>,
    pub depth: Option<i32>,
    /// For the side that made the move.
    pub score: Option<Score>,
    /// The play that it expected after the move.
    pub line: Vec<Point>,
}

/// A line of play, scored for the side that begins it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Continuation {
    /// Empty only if the game is over.
    pub moves: Vec<Point>,
    pub score: Score,
}

/// What a review found for a move. Both lines start from the position before it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MoveReview {
    pub played: Continuation,
    pub best: Continuation,
    /// Whether the node's glyph is the review's, so that another review may change it.
    pub owns_glyph: bool,
}

impl Notes {
    pub(super) const NONE: Self = Self {
        comment: String::new(),
        glyph: None,
        symbols: BTreeSet::new(),
        evaluation: None,
        review: None,
        remark: String::new(),
        other: String::new(),
    };

    /// Leaves what people wrote.
    pub fn forget_review(&mut self) {
        if let Some(review) = self.review.take() {
            self.glyph = self.glyph.filter(|_| !review.owns_glyph);
            self.remark.clear();
        }
    }
}

impl Glyph {
    pub const ALL: [Self; 6] = [
        Self::Good,
        Self::Brilliant,
        Self::Interesting,
        Self::Doubtful,
        Self::Bad,
        Self::Blunder,
    ];

    pub fn sign(self) -> &'static str {
        ["!", "!!", "!?", "?!", "?", "??"][self as usize]
    }

    pub fn of_sign(sign: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|glyph| glyph.sign() == sign)
    }
}
