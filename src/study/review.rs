//! What each move of a game cost, and the remarks that follow from it.

use super::analyst::Analyst;
use super::assessment::{MISTAKE, assess, cost};
use crate::engine::Engine;
use crate::engine::search::{Limits, Score};
use crate::rules::{Game, Point, Side};

/// Among the first moves, an estimate is too unsure to call one a mistake.
const OPENING_MOVES: usize = 4;
/// A winning chance of this or less counts as lost.
const HOPELESS: f64 = 0.1;

/// One move of a [`Review`]. Both scores are for the side that made it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// Counted from 1.
    pub number: usize,
    /// Who made it.
    pub side: Side,
    /// The move.
    pub played: Point,
    /// The best move that was found, which may be the same.
    pub best: Point,
    /// The score with the best move.
    pub before: Score,
    /// The score with the move played.
    pub after: Score,
    /// The best move, and the play expected after it.
    pub(crate) line: Vec<Point>,
    /// The play expected after the move that was made.
    pub(crate) reply: Vec<Point>,
}

/// What is wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Judgement {
    /// It gave up the loser's last real chance.
    LostTheGame,
    /// It let a forced win go.
    MissedWin,
    /// It cost a quarter or more of the winning chance.
    Mistake,
    /// It let in a forced win, and none of the above applies: the game was all but lost already.
    AllowedWin,
}

/// What [`review`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// Every move of the game.
    pub moves: Vec<ReviewedMove>,
    /// Who has won, or has a forced win in the last position.
    pub(crate) winner: Option<Side>,
}

/// Judges every move of a game, searching about `nodes` positions for each. The same game and
/// nodes give the same review on every machine.
///
/// ```
/// use fivestone::{Game, Judgement, Rule, Size, parse_moves, review};
///
/// // White leaves an open three alone.
/// let moves = parse_moves("h8h9i8i9j8a1k8")?;
/// let review = review(&Game::from_moves(Size::default(), Rule::Freestyle, &moves)?, 2000);
/// let (lost, _) = review.judgements().find(|&(_, it)| it == Judgement::LostTheGame).unwrap();
/// assert!(lost.after < lost.before);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn review(game: &Game, nodes: u64) -> Review {
    let observer = &mut ();
    let analyst = &mut Analyst::new(Engine::new(), Limits::of_nodes(nodes), observer);
    Review::new(game, analyst, || ())
}

impl Review {
    /// Calls `progress` once for each move. If the analyst stops, it has only the later moves.
    pub(crate) fn new(game: &Game, analyst: &mut Analyst, progress: impl FnMut()) -> Self {
        let assessments = assess(game, analyst, progress);
        let mut moves = Vec::new();
        for [this, next] in assessments.array_windows() {
            let Some(played) = this.played else { continue };
            let mut reviewed = ReviewedMove {
                number: this.position.moves().len() + 1,
                side: this.position.to_move(),
                played,
                best: this.best.moves[0],
                before: this.best.score,
                after: next.best.score.backed_up(),
                line: this.best.moves.clone(),
                reply: next.best.moves.clone(),
            };
            if reviewed.best != played && !reviewed.before.is_loss() && !analyst.has_stopped() {
                reviewed.line = analyst.completed(&this.position, this.best.clone()).moves;
                reviewed.reply = analyst.completed(&next.position, next.best.clone()).moves;
            }
            moves.push(reviewed);
        }
        let winner = match assessments.last().map(|last| last.best.score) {
            Some(Score::Mate(1..)) => Some(game.to_move()),
            Some(Score::Mate(_)) => Some(!game.to_move()),
            _ => None,
        };
        Self { moves, winner }
    }

    /// The loser's last move that gave up a real chance.
    pub(crate) fn losing_move(&self) -> Option<&ReviewedMove> {
        let loser = !self.winner?;
        self.moves.iter().rfind(|reviewed| {
            reviewed.side == loser && !is_hopeless(reviewed.before) && is_hopeless(reviewed.after)
        })
    }

    /// The moves that deserve a remark, each with the gravest that applies.
    pub fn judgements(&self) -> impl Iterator<Item = (&ReviewedMove, Judgement)> {
        let losing_number = self.losing_move().map(|reviewed| reviewed.number);
        self.moves.iter().filter_map(move |reviewed| {
            let judgement = if losing_number == Some(reviewed.number) {
                Judgement::LostTheGame
            } else if reviewed.is_missed_win() {
                Judgement::MissedWin
            } else if reviewed.is_mistake() {
                Judgement::Mistake
            } else if reviewed.after.is_loss() && !reviewed.before.is_loss() {
                Judgement::AllowedWin
            } else {
                return None;
            };
            Some((reviewed, judgement))
        })
    }
}

impl ReviewedMove {
    /// Whether a forced win was let go, or a five left unplayed.
    pub(crate) fn is_missed_win(&self) -> bool {
        match self.before {
            Score::Mate(1) => self.after != self.before,
            before => before.is_win() && !self.after.is_win(),
        }
    }

    fn is_mistake(&self) -> bool {
        self.number > OPENING_MOVES && cost(self.before, self.after) >= MISTAKE
    }
}

fn is_hopeless(score: Score) -> bool {
    score.winning_chance() <= HOPELESS
}
