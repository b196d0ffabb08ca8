//! The best line of every position in a game. It works from the end to the start, so that later
//! proofs inform earlier moves, and it leaves no score at odds with the next one.

use super::analyst::Analyst;
use crate::engine::search::Score;
use crate::formats::tree::Continuation;
use crate::rules::{Game, Point};

/// The share of the winning chance that a move must cost to be called a mistake.
pub(super) const MISTAKE: f64 = 0.25;
/// How many moves are tried in place of a doubtful one.
const MAX_ALTERNATIVES: usize = 4;
/// How many times as long a doubtful position is searched.
const DEEPER_SCALE: u32 = 4;

pub(super) struct Assessment {
    pub position: Game,
    /// `None` for a pass, and in the last position.
    pub played: Option<Point>,
    pub best: Continuation,
}

/// One for each turn, and one for the last position. If the analyst stops, only the later ones.
pub(super) fn assess(
    game: &Game,
    analyst: &mut Analyst,
    mut progress: impl FnMut(),
) -> Vec<Assessment> {
    let mut assessments: Vec<Assessment> = Vec::new();
    let mut position = game.clone();
    for played in std::iter::once(None).chain(game.turns().into_iter().rev()) {
        let best = match (played, assessments.last()) {
            (Some(played), Some(next)) => {
                position.undo();
                let best = best_line_given(&position, next.best.reached_by(played), analyst);
                progress();
                best
            }
            (_, next) => {
                if next.is_some() {
                    position.pass();
                }
                evaluate(&position, analyst)
            }
        };
        if analyst.has_stopped() {
            break;
        }
        assessments.push(Assessment {
            position: position.clone(),
            played,
            best,
        });
    }
    assessments.reverse();
    carry_proofs_forward(&mut assessments, analyst);
    // Those proofs may have changed what the moves before them are worth.
    for index in (1..assessments.len()).rev() {
        if let Some(played) = assessments[index - 1].played {
            let as_played = assessments[index].best.reached_by(played);
            let best = &mut assessments[index - 1].best;
            if best.moves.first().is_none_or(|&first| first == played)
                || as_played.score >= best.score
            {
                *best = as_played;
            }
        }
    }
    assessments
}

/// Searches longer where a proof is followed by none. Otherwise a move that only makes a win longer
/// would count as missing it.
fn carry_proofs_forward(assessments: &mut [Assessment], analyst: &mut Analyst) {
    for index in 1..assessments.len() {
        let (before, next) = (assessments[index - 1].best.score, &mut assessments[index]);
        // After a loss the proof must be there to find, so it is worth a longer look.
        let scale = if before.is_loss() {
            DEEPER_SCALE * DEEPER_SCALE
        } else {
            DEEPER_SCALE
        };
        if before.is_proven()
            && !next.best.score.is_proven()
            && let Some(line) = analyst.best_line(&next.position, &[], scale)
            && line.score.is_proven()
        {
            next.best = line;
        }
    }
}

impl Continuation {
    /// The same line, begun one move earlier.
    pub(super) fn reached_by(&self, point: Point) -> Self {
        Self {
            moves: [&[point], &self.moves[..]].concat(),
            score: self.score.backed_up(),
        }
    }
}

/// The best line of a position, without regard to how the game went on.
pub(super) fn evaluate(game: &Game, analyst: &mut Analyst) -> Continuation {
    let found = (!game.is_over()).then(|| analyst.best_line(game, &[], 1));
    found.flatten().unwrap_or_else(|| Continuation {
        moves: Vec::new(),
        score: Score::of_result(game),
    })
}

/// The better of a new search and the move that was played, whose score is from the next position.
fn best_line_given(game: &Game, as_played: Continuation, analyst: &mut Analyst) -> Continuation {
    let (found, after) = (evaluate(game, analyst), as_played.score);
    if found.score.is_proven() || after.is_win() {
        if found.score.is_loss() || found.score > after {
            found
        } else {
            as_played
        }
    } else if after.is_loss() || cost(found.score, after) >= MISTAKE {
        find_alternative(game, as_played, analyst)
    } else if found.score > after && found.moves.first() != as_played.moves.first() {
        found
    } else {
        as_played
    }
}

/// Before a move is blamed, each alternative is made, and must hold up in a search of its own.
fn find_alternative(game: &Game, as_played: Continuation, analyst: &mut Analyst) -> Continuation {
    let mut tried = vec![as_played.moves[0]];
    let mut best = as_played;
    while let Some(mut alternative) = analyst.best_line(game, &tried, DEEPER_SCALE) {
        if alternative.score <= best.score {
            break;
        }
        if alternative.score.is_proven() {
            return alternative;
        }
        if tried.len() > MAX_ALTERNATIVES {
            // Every move that was tried loses, though others are left untried.
            alternative.score = -Score::UNPROVEN_WIN;
            return if best.score.is_loss() {
                alternative
            } else {
                best
            };
        }
        let mut after = game.clone();
        after
            .play(alternative.moves[0])
            .expect("a search's move is legal");
        let second_opinion = evaluate(&after, analyst).reached_by(alternative.moves[0]);
        tried.push(alternative.moves[0]);
        // Taking the higher of two estimates would mistake their noise for a better move.
        if second_opinion.score.is_proven() || second_opinion.score < alternative.score {
            alternative = second_opinion;
        }
        if alternative.score > best.score {
            best = alternative;
        }
    }
    best
}

/// The winning chance that a move loses.
pub(super) fn cost(before: Score, after: Score) -> f64 {
    before.winning_chance() - after.winning_chance()
}
