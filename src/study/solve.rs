//! Whether the side to move wins by continuous threats.

use crate::engine::board::Position;
use crate::engine::tactics::solver::{self, Attack, Solution};
use crate::rules::{Game, MoveError};

/// A VCF is tried first, with one node in this many: it is found at once, and is easier to follow.
const VCF_SHARE: u64 = 10;

/// What [`solve`] looks for, and how long.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SolveOptions {
    /// The default is [`Attack::Vct`].
    pub attack: Attack,
    /// The most positions to visit; each takes about 50 bytes. The default is 5 million.
    pub nodes: u64,
}

impl Default for SolveOptions {
    fn default() -> Self {
        Self {
            attack: Attack::Vct,
            nodes: 5_000_000,
        }
    }
}

/// What [`solve`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SolveReport {
    /// The answer.
    pub solution: Solution,
    /// The kind of win that the answer is about.
    pub attack: Attack,
    /// Positions visited.
    pub nodes: u64,
}

/// Looks for a forced win for the side to move.
///
/// ```
/// use fivestone::{Attack, Game, Rule, Size, Solution, SolveOptions, parse_moves, solve};
///
/// let game = Game::from_moves(Size::default(), Rule::Freestyle, &parse_moves("h8a1i8a15j8o1")?)?;
/// let report = solve(&game, &SolveOptions::default())?;
/// assert_eq!(report.attack, Attack::Vcf);
/// assert!(matches!(report.solution, Solution::Win(line) if line.len() == 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// [`MoveError::GameOver`] if the game has ended.
pub fn solve(game: &Game, options: &SolveOptions) -> Result<SolveReport, MoveError> {
    if game.outcome().is_some() {
        return Err(MoveError::GameOver);
    }
    let mut position = Position::new(game);
    let mut attempt = |attack, nodes| SolveReport {
        solution: solver::solve(&mut position, attack, nodes),
        attack,
        nodes: position.nodes(),
    };
    if options.attack != Attack::Vcf {
        let by_fours = attempt(Attack::Vcf, options.nodes / VCF_SHARE);
        if matches!(by_fours.solution, Solution::Win(_)) {
            return Ok(by_fours);
        }
    }
    Ok(attempt(options.attack, options.nodes))
}
