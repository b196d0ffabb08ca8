//! What each move of a game cost, and the remarks that follow from it.

use super::analyst::Analyst;
use super::assessment::{MISTAKE, assess, cost};
use crate::engine::Engine;
use crate::engine::search::{Limits, Score};
use crate::formats::tree::{Ending, GameResult, Glyph};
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
    /// It is the costliest move of a loser who made none of the faults above.
    TurningPoint,
}

impl Judgement {
    #[cfg_attr(not(any(feature = "tools", feature = "messages")), expect(dead_code))]
    pub(crate) fn glyph(self) -> Glyph {
        match self {
            Self::LostTheGame => Glyph::Blunder,
            Self::MissedWin | Self::Mistake | Self::AllowedWin => Glyph::Bad,
            Self::TurningPoint => Glyph::Doubtful,
        }
    }
}

/// What [`review`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// Every move of the game.
    pub moves: Vec<ReviewedMove>,
    /// The result that is stated for a game that did not end on the board.
    pub(super) result: Option<GameResult>,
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
        Self {
            moves,
            result: None,
        }
    }

    /// Lets the review know of a resignation, or of any other result that the board does not show.
    #[cfg(any(feature = "tools", feature = "messages"))]
    pub(crate) fn take_result(&mut self, game: &Game, facts: &crate::formats::tree::Facts) {
        self.result = facts.result.clone().filter(|_| !game.is_over());
    }

    /// Who was outplayed. A loss on time or by forfeit counts only in a position that is lost too.
    fn loser(&self) -> Option<Side> {
        let last = self.moves.last()?;
        let forced = if last.after.is_win() {
            !last.side
        } else {
            last.side
        };
        let forced = last.after.is_proven().then_some(forced);
        match self.result {
            Some(GameResult::Win(winner, Ending::Time | Ending::Forfeit)) => {
                forced.filter(|&loser| loser != winner)
            }
            Some(GameResult::Win(winner, _)) => Some(!winner),
            Some(GameResult::Draw) => None,
            _ => forced,
        }
    }

    /// The loser's last move that gave up a real chance, if none came back.
    pub(crate) fn losing_move(&self) -> Option<&ReviewedMove> {
        let (loser, last) = (self.loser()?, self.moves.last()?);
        let in_the_end = if last.side == loser {
            last.after
        } else {
            last.after.backed_up()
        };
        let found = self.moves.iter().rfind(|reviewed| {
            reviewed.side == loser && !is_hopeless(reviewed.before) && is_hopeless(reviewed.after)
        });
        found.filter(|_| is_hopeless(in_the_end))
    }

    /// The moves that deserve a remark, each with the gravest that applies. The loser of a game
    /// always has one.
    pub fn judgements(&self) -> impl Iterator<Item = (&ReviewedMove, Judgement)> {
        let number = |reviewed: &ReviewedMove| reviewed.number;
        let (losing, turning) = (
            self.losing_move().map(number),
            self.turning_point().map(number),
        );
        self.moves.iter().filter_map(move |reviewed| {
            let judgement = match Some(reviewed.number) {
                number if number == losing => Judgement::LostTheGame,
                number if number == turning => Judgement::TurningPoint,
                _ => reviewed.fault()?,
            };
            Some((reviewed, judgement))
        })
    }

    fn turning_point(&self) -> Option<&ReviewedMove> {
        let loser = self.loser()?;
        let own = || self.moves.iter().filter(|reviewed| reviewed.side == loser);
        let is_whole = self.moves.first()?.number == 1;
        if !is_whole || self.losing_move().is_some() || own().any(|it| it.fault().is_some()) {
            return None;
        }
        // Among equals, the first.
        own()
            .rev()
            .max_by(|one, other| one.cost().total_cmp(&other.cost()))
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

    /// The winning chance that it loses.
    pub(crate) fn cost(&self) -> f64 {
        cost(self.before, self.after)
    }

    /// What is wrong with it, whatever became of the game.
    fn fault(&self) -> Option<Judgement> {
        if self.is_missed_win() {
            Some(Judgement::MissedWin)
        } else if self.number > OPENING_MOVES && self.cost() >= MISTAKE {
            Some(Judgement::Mistake)
        } else {
            (self.after.is_loss() && !self.before.is_loss()).then_some(Judgement::AllowedWin)
        }
    }
}

pub(super) fn is_hopeless(score: Score) -> bool {
    score.winning_chance() <= HOPELESS
}
