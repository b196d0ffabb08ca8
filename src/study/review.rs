//! Goes through a game from its end to its start, so that each move is judged with hindsight.

use std::cmp;

use super::labels::mover;
use super::{Analyst, Continuation};
use crate::Score;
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
const LEVEL: Score = Score::Estimate(0);

/// One move of the game. Both scores are for the side that made it.
pub(crate) struct Judged {
    /// Counted from 1.
    pub number: usize,
    pub side: Side,
    pub played: Point,
    pub best: Point,
    /// With the best move.
    pub before: Score,
    /// With the move played.
    pub after: Score,
}

/// What is wrong with a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fault {
    /// The loser's last chance went with it.
    LostTheGame,
    MissedWin,
    Mistake,
}

pub(crate) struct Review {
    pub moves: Vec<Judged>,
    /// Who has won, or has a forced win in the last position.
    pub winner: Option<Side>,
}

/// A position's score for the side to move, and the move that earns it.
#[derive(Clone, Copy)]
struct Verdict {
    score: Score,
    best: Option<Point>,
}

impl Review {
    /// Calls `progress` once for each move.
    pub fn new(game: &Game, analyst: &mut Analyst, mut progress: impl FnMut()) -> Self {
        let mut position = game.clone();
        let mut verdicts = vec![evaluate(&position, analyst)];
        while let Some(played) = position.undo() {
            let after = backed_up(verdicts[verdicts.len() - 1].score);
            verdicts.push(judge(&position, played, after, analyst));
            progress();
        }
        verdicts.reverse();

        let mut moves = Vec::new();
        for (index, &played) in game.moves().iter().enumerate() {
            position.play(played).expect("it was played before");
            // A win must not count as missed merely because the one that is left is longer.
            if is_proven(verdicts[index].score)
                && !is_proven(verdicts[index + 1].score)
                && let Some(line) = analyst.deeper_lines(&position, 1).first()
                && is_proven(line.score)
            {
                verdicts[index + 1] = line.into();
            }
            moves.push(Judged {
                number: index + 1,
                side: mover(index),
                played,
                best: verdicts[index].best.unwrap_or(played),
                before: verdicts[index].score,
                after: backed_up(verdicts[index + 1].score),
            });
        }
        let winner = match verdicts[moves.len()].score {
            Score::Mate(1..) => Some(game.to_move()),
            Score::Mate(_) => Some(!game.to_move()),
            Score::Estimate(_) => None,
        };
        Self { moves, winner }
    }

    /// The loser's last move that had an alternative with no forced loss in sight.
    pub fn losing_move(&self) -> Option<&Judged> {
        let loser = !self.winner?;
        self.moves.iter().rfind(|judged| {
            judged.side == loser && judged.best != judged.played && !is_loss(judged.before)
        })
    }

    /// The moves that deserve a remark, each with its gravest fault.
    pub fn faults(&self) -> impl Iterator<Item = (&Judged, Fault)> {
        let losing_number = self.losing_move().map(|judged| judged.number);
        self.moves.iter().filter_map(move |judged| {
            let fault = if losing_number == Some(judged.number) {
                Fault::LostTheGame
            } else if judged.is_missed_win() {
                Fault::MissedWin
            } else if judged.is_mistake() {
                Fault::Mistake
            } else {
                return None;
            };
            Some((judged, fault))
        })
    }
}

impl Judged {
    /// Whether a forced win was let go, or a five left unplayed.
    pub fn is_missed_win(&self) -> bool {
        match self.before {
            Score::Mate(1) => self.after != self.before,
            before => is_win(before) && !is_win(self.after),
        }
    }

    fn is_mistake(&self) -> bool {
        self.number > OPENING_MOVES && cost(self.before, self.after) >= MISTAKE
    }
}

impl From<&Continuation> for Verdict {
    fn from(line: &Continuation) -> Self {
        Self {
            score: line.score,
            best: Some(line.moves[0]),
        }
    }
}

/// A position on its own, without knowing how the game went on.
fn evaluate(game: &Game, analyst: &mut Analyst) -> Verdict {
    let score = match game.outcome() {
        Some(Outcome::Win { .. }) => LOST,
        Some(Outcome::Draw) => LEVEL,
        None if game.legal_moves().next().is_none() => Score::Mate(-2),
        None => match analyst.lines(game, 1).first() {
            Some(line) => return line.into(),
            None => LEVEL,
        },
    };
    Verdict { score, best: None }
}

/// A position in which `played` is known to be worth `after`.
fn judge(game: &Game, played: Point, after: Score, analyst: &mut Analyst) -> Verdict {
    let as_played = Verdict {
        score: if is_loss(after) { HOPELESS } else { after },
        best: Some(played),
    };
    let found = evaluate(game, analyst);
    if is_loss(found.score) {
        found
    } else if is_win(found.score) || is_win(after) {
        better(as_played, found)
    } else if is_loss(after) || cost(found.score, after) >= MISTAKE {
        find_alternative(game, as_played, analyst)
    } else if found.best == Some(played) {
        as_played
    } else {
        better(as_played, found)
    }
}

/// Before a move is blamed, each rival to it is played out and must survive a search of its own.
fn find_alternative(game: &Game, as_played: Verdict, analyst: &mut Analyst) -> Verdict {
    let lines = analyst.deeper_lines(game, ALTERNATIVES);
    if let Some(line) = lines.first().filter(|line| is_proven(line.score)) {
        return line.into();
    }
    let mut verdict = as_played;
    for line in &lines {
        let (mut game, best) = (game.clone(), Some(line.moves[0]));
        let is_promising = best != as_played.best && rank(line.score) > rank(verdict.score);
        if is_promising && game.play(line.moves[0]).is_ok() {
            let second_opinion = backed_up(evaluate(&game, analyst).score);
            // Taking the higher of two estimates would mistake their noise for a better move.
            let score = match second_opinion {
                Score::Mate(_) => second_opinion,
                Score::Estimate(_) => {
                    cmp::min_by_key(line.score, second_opinion, |&score| rank(score))
                }
            };
            verdict = better(verdict, Verdict { score, best });
        }
    }
    verdict
}

/// Of equals, the first.
fn better(first: Verdict, second: Verdict) -> Verdict {
    cmp::max_by_key(second, first, |verdict| rank(verdict.score))
}

/// Orders scores from a quick loss up to a quick win.
fn rank(score: Score) -> (i32, i32) {
    match score {
        Score::Mate(plies @ 1..) => (1, -plies),
        Score::Estimate(value) => (0, value),
        Score::Mate(plies) => (-1, -plies),
    }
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
