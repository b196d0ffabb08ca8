//! The way in: which searches each [`Goal`] takes.

use super::options::{Attack, Goal, SolveOptions};
use super::proof::Proof;
use super::report::{Solution, SolveReport};
use super::state::{ANY_LENGTH, Findings, Solver};
use crate::engine::nnue::Weights;
use crate::engine::order::sort_by_int;
use crate::engine::search::Observer;
use crate::rules::{Game, MoveError};

/// A VCF is tried first, with one node in this many: it is found at once, and is easier to follow.
const VCF_SHARE: u64 = 50;

/// Looks for a forced win for the side to move. The report has the [`Proof`] of a win.
///
/// ```
/// use std::time::Duration;
/// use fivestone::{Attack, Game, Rule, Size, Solution, SolveOptions, parse_moves, solve};
///
/// let game = Game::from_moves(Size::default(), Rule::Freestyle, &parse_moves("h8a1i8a15j8o1")?)?;
/// let mut options = SolveOptions::default();
/// options.time = Some(Duration::from_secs(60));
/// let report = solve(&game, &options)?;
/// assert_eq!(report.attack, Attack::Vcf);
/// assert!(matches!(report.solution, Solution::Win(line) if line.len() == 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// [`MoveError::GameOver`] if the game has ended.
pub fn solve(game: &Game, options: &SolveOptions) -> Result<SolveReport, MoveError> {
    solve_with(game, options, &Weights::embedded(game.rule()), &mut ())
}

pub(crate) fn solve_with(
    game: &Game,
    options: &SolveOptions,
    weights: &Weights,
    observer: &mut dyn Observer,
) -> Result<SolveReport, MoveError> {
    if game.outcome().is_some() {
        return Err(MoveError::GameOver);
    }
    let mut solver = Solver::new(game, options, weights, observer);
    let (mut attack, mut found) = match options.goal {
        Goal::EveryFirstMove => (options.attack, solver.find_every_win()),
        Goal::AnyWin | Goal::ShortestWin => solver.find_any_win(),
    };
    while options.goal == Goal::ShortestWin
        && let Some(plies @ 3..) = found.proofs.first().map(Proof::plies)
    {
        solver.restart(options.attack, plies - 2);
        let shorter = solver.find_one();
        if shorter.proofs.is_empty() {
            found.undecided = shorter.undecided;
            break;
        }
        (attack, found) = (options.attack, shorter);
    }

    sort_by_int(&mut found.proofs, |proof| proof.plies() as i64);
    let is_complete = found.undecided.is_empty();
    Ok(SolveReport {
        solution: match found.proofs.first() {
            Some(proof) => Solution::Win(proof.line(game)),
            None if is_complete => Solution::NoWin,
            None => Solution::LimitReached,
        },
        attack,
        nodes: solver.position.nodes(),
        proofs: found.proofs,
        undecided: found.undecided,
        stop_reason: (!is_complete).then(|| solver.stopper.reason()),
    })
}

impl Solver<'_> {
    /// `master` helps to find the first win. The rest is mostly refutation, which it would only slow.
    fn find_every_win(&mut self) -> Findings {
        let first = match self.attack {
            Attack::Vcf => Findings::default(),
            Attack::Vct => self.find_one_with_master(),
        };
        self.tables.master_move = None;
        self.settle_first_moves(usize::MAX, first.proofs)
    }

    /// With the kind of win that the findings are about.
    fn find_any_win(&mut self) -> (Attack, Findings) {
        if self.attack == Attack::Vcf {
            return (Attack::Vcf, self.find_one());
        }
        self.restart(Attack::Vcf, ANY_LENGTH);
        let by_fours = self.with_node_limit(self.stopper.node_limit() / VCF_SHARE, Self::find_one);
        if !by_fours.proofs.is_empty() {
            return (Attack::Vcf, by_fours);
        }
        self.restart(Attack::Vct, ANY_LENGTH);
        (Attack::Vct, self.find_one_with_master())
    }
}
