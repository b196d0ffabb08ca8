//! Goes through a game from its end to its start, so that later proofs inform earlier moves.

use std::cmp;

use super::analyst::{Analyst, Continuation};
use crate::engine::search::Score;
use crate::engine::search::value::SURE;
use crate::rules::{Game, Outcome, Point, Side};

/// The share of the winning chance that a move must cost to be called a mistake.
const MISTAKE: f64 = 0.25;
/// So few stones are too little to call a move a mistake on an estimate.
const OPENING_MOVES: usize = 4;
/// How many moves are tried in place of a doubtful one.
const ALTERNATIVES: usize = 4;
/// A position where every move that was tried loses, though others were left untried.
const HOPELESS: Score = Score::Estimate(-SURE);
/// The opponent has made five.
const LOST: Score = Score::Mate(0);
const BALANCED: Score = Score::Estimate(0);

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
}

/// What is wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Judgement {
    /// The loser's last chance went with it.
    LostTheGame,
    /// It let a forced win go.
    MissedWin,
    /// It cost a quarter or more of the winning chance.
    Mistake,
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
    Review::new(game, &mut Analyst::new(nodes), || ())
}

/// A position's score for the side to move, and the line that earns it.
struct Assessment {
    score: Score,
    /// Empty if there is no move.
    line: Vec<Point>,
}

impl Review {
    /// Calls `progress` once for each move.
    pub(crate) fn new(game: &Game, analyst: &mut Analyst, mut progress: impl FnMut()) -> Self {
        let mut position = game.clone();
        let mut assessments = vec![evaluate(&position, analyst)];
        while let Some(played) = position.undo() {
            let after = backed_up(assessments[assessments.len() - 1].score);
            assessments.push(judge(&position, played, after, analyst));
            progress();
        }
        assessments.reverse();

        let mut moves = Vec::new();
        for (index, &played) in game.moves().iter().enumerate() {
            position.play(played).expect("it was played before");
            // A win must not count as missed merely because the one that is left is longer.
            if is_proven(assessments[index].score)
                && !is_proven(assessments[index + 1].score)
                && let Some(line) = analyst.deeper_lines(&position, 1).first()
                && is_proven(line.score)
            {
                assessments[index + 1] = line.into();
            }
            moves.push(ReviewedMove {
                number: index + 1,
                side: game.mover(index),
                played,
                best: *assessments[index].line.first().unwrap_or(&played),
                before: assessments[index].score,
                after: backed_up(assessments[index + 1].score),
                line: assessments[index].line.clone(),
            });
        }
        let winner = match assessments[moves.len()].score {
            Score::Mate(1..) => Some(game.to_move()),
            Score::Mate(_) => Some(!game.to_move()),
            Score::Estimate(_) => None,
        };
        Self { moves, winner }
    }

    /// The loser's last move that had an alternative with no forced loss in sight.
    pub(crate) fn losing_move(&self) -> Option<&ReviewedMove> {
        let loser = !self.winner?;
        self.moves.iter().rfind(|reviewed| {
            reviewed.side == loser && reviewed.best != reviewed.played && !is_loss(reviewed.before)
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
            before => is_win(before) && !is_win(self.after),
        }
    }

    fn is_mistake(&self) -> bool {
        self.number > OPENING_MOVES && cost(self.before, self.after) >= MISTAKE
    }
}

impl From<&Continuation> for Assessment {
    fn from(line: &Continuation) -> Self {
        Self {
            score: line.score,
            line: line.moves.clone(),
        }
    }
}

/// A position on its own, without knowing how the game went on.
fn evaluate(game: &Game, analyst: &mut Analyst) -> Assessment {
    let score = match game.outcome() {
        Some(Outcome::Win { .. }) => LOST,
        Some(Outcome::Draw) => BALANCED,
        None if game.has_only_fouls() => Score::Mate(-2),
        None => match analyst.lines(game, 1).first() {
            Some(line) => return line.into(),
            None => BALANCED,
        },
    };
    Assessment {
        score,
        line: Vec::new(),
    }
}

/// A position in which `played` is known to be worth `after`.
fn judge(game: &Game, played: Point, after: Score, analyst: &mut Analyst) -> Assessment {
    let as_played = Assessment {
        score: if is_loss(after) { HOPELESS } else { after },
        line: vec![played],
    };
    let found = evaluate(game, analyst);
    if is_loss(found.score) {
        found
    } else if is_win(found.score) || is_win(after) {
        better(as_played, found)
    } else if is_loss(after) || cost(found.score, after) >= MISTAKE {
        find_alternative(game, played, as_played, analyst)
    } else if found.line.first() == Some(&played) {
        as_played
    } else {
        better(as_played, found)
    }
}

/// Before a move is blamed, each rival to it is played out and must survive a search of its own.
fn find_alternative(
    game: &Game,
    played: Point,
    as_played: Assessment,
    analyst: &mut Analyst,
) -> Assessment {
    let lines = analyst.deeper_lines(game, ALTERNATIVES);
    if let Some(line) = lines.first().filter(|line| is_proven(line.score)) {
        return line.into();
    }
    let mut assessment = as_played;
    for line in &lines {
        let mut game = game.clone();
        let is_promising = line.moves[0] != played && line.score > assessment.score;
        if is_promising && game.play(line.moves[0]).is_ok() {
            let second_opinion = backed_up(evaluate(&game, analyst).score);
            // Taking the higher of two estimates would mistake their noise for a better move.
            let score = match second_opinion {
                Score::Mate(_) => second_opinion,
                Score::Estimate(_) => line.score.min(second_opinion),
            };
            assessment = better(
                assessment,
                Assessment {
                    score,
                    ..line.into()
                },
            );
        }
    }
    assessment
}

/// Of equals, the first.
fn better(first: Assessment, second: Assessment) -> Assessment {
    cmp::max_by_key(second, first, |assessment| assessment.score)
}

/// A position's score as the side that has just moved saw it, one ply earlier.
fn backed_up(score: Score) -> Score {
    match score {
        Score::Estimate(value) => Score::Estimate(-value),
        Score::Mate(plies @ 1..) => Score::Mate(-plies - 1),
        Score::Mate(plies) => Score::Mate(1 - plies),
    }
}

fn cost(before: Score, after: Score) -> f64 {
    before.winning_chance() - after.winning_chance()
}

fn is_proven(score: Score) -> bool {
    matches!(score, Score::Mate(_))
}

fn is_win(score: Score) -> bool {
    matches!(score, Score::Mate(1..))
}

fn is_loss(score: Score) -> bool {
    matches!(score, Score::Mate(..=0))
}
