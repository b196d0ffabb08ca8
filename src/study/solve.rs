//! Whether the side to move wins by continuous threats.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use crate::engine::Engine;
use crate::engine::board::Position;
use crate::engine::nnue::Weights;
use crate::engine::order::sort_by_rank;
use crate::engine::search::value::SURE_ESTIMATE;
use crate::engine::search::{Control, Limits, Observer, Score};
use crate::engine::tactics::solver::{
    ANY_LENGTH, Attack, Budget, Findings, Proof, Solution, Solver,
};
use crate::rules::{Game, MoveError, Point};

/// A VCF is tried first, with one node in this many: it is found at once, and is easier to follow.
const VCF_SHARE: u64 = 50;
/// For the solver's first turn. The turns of both searches then grow by [`GROWTH`].
const FIRST_TURN_NODES: u64 = 5000;
const GROWTH: u64 = 3;
const GUIDE_HASH_BYTES: usize = 32 << 20;

/// What [`solve`] looks for, and how long.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SolveOptions {
    /// The default is [`Attack::Vct`].
    pub attack: Attack,
    /// The most positions to visit. The default is 5 million.
    pub nodes: u64,
    /// The most memory for the solver's tables and proofs, in MiB. The default is 1024.
    pub memory_mib: u32,
    pub(crate) time: Option<Duration>,
    pub(crate) goal: Goal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Goal {
    AnyWin,
    ShortestWin,
    EveryFirstMove,
}

impl Default for SolveOptions {
    fn default() -> Self {
        Self {
            attack: Attack::Vct,
            nodes: 5_000_000,
            memory_mib: 1024,
            time: None,
            goal: Goal::AnyWin,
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
    /// One for each winning first move that was found, the shortest first.
    pub(crate) proofs: Vec<Proof>,
    /// The first moves that were still open when the search stopped.
    pub(crate) undecided: Vec<Point>,
    pub(crate) is_out_of_memory: bool,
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
    SolveReport::new(game, options, Weights::embedded(game.rule()), |_| false)
}

impl SolveReport {
    /// `must_stop` is told the nodes so far, about once a millisecond.
    pub(crate) fn new(
        game: &Game,
        options: &SolveOptions,
        weights: Arc<Weights>,
        mut must_stop: impl FnMut(u64) -> bool,
    ) -> Result<Self, MoveError> {
        if game.outcome().is_some() {
            return Err(MoveError::GameOver);
        }
        let started = Instant::now();
        let mut must_stop =
            |nodes| must_stop(nodes) || options.time.is_some_and(|time| started.elapsed() >= time);
        let memory_limit = u64::from(options.memory_mib) << 20;
        let budget = &mut Budget::new(options.nodes, memory_limit, &mut must_stop);
        let solver = |attack, horizon| Solver::new(game, &weights, attack, horizon);

        let (mut attack, mut found) = (Attack::Vcf, None);
        if options.goal == Goal::EveryFirstMove {
            attack = options.attack;
            found = Some(solver(attack, ANY_LENGTH).find_all(budget));
        } else if options.attack != Attack::Vcf {
            budget.node_limit = options.nodes / VCF_SHARE;
            let by_fours = solver(Attack::Vcf, ANY_LENGTH).find_one(budget);
            found = Some(by_fours).filter(|found| !found.proofs.is_empty());
            budget.node_limit = options.nodes;
        }
        let mut found = found.unwrap_or_else(|| {
            attack = options.attack;
            match attack {
                Attack::Vcf => solver(attack, ANY_LENGTH).find_one(budget),
                Attack::Vct => find_vct(game, &weights, budget),
            }
        });
        while options.goal == Goal::ShortestWin
            && let Some(plies @ 3..) = found.proofs.first().map(Proof::plies)
        {
            let shorter = solver(options.attack, plies - 2).find_one(budget);
            if shorter.proofs.is_empty() {
                found.undecided = shorter.undecided;
                break;
            }
            (attack, found) = (options.attack, shorter);
        }

        sort_by_rank(&mut found.proofs, |proof| proof.plies() as i64);
        Ok(Self {
            solution: match found.proofs.first() {
                Some(proof) => Solution::Win(proof.line(game)),
                None if found.undecided.is_empty() => Solution::NoWin,
                None => Solution::LimitReached,
            },
            attack,
            nodes: budget.spent(),
            proofs: found.proofs,
            undecided: found.undecided,
            is_out_of_memory: budget.is_out_of_memory(),
        })
    }
}

/// The solver takes turns with `master`, which is quicker to see a win but may use quiet moves.
/// Whenever `master` has one, the solver starts again along its moves.
fn find_vct(game: &Game, weights: &Arc<Weights>, budget: &mut Budget) -> Findings {
    let mut engine = Engine::without_weights();
    engine.set_weights(Arc::clone(weights));
    engine.set_hash_bytes(GUIDE_HASH_BYTES);
    let (engine, root) = (&RefCell::new(engine), Position::new(game).hash());
    let mut solver = Solver::new(game, weights, Attack::Vct, ANY_LENGTH);
    let (node_limit, mut turn_nodes) = (budget.node_limit, FIRST_TURN_NODES);
    loop {
        budget.node_limit = node_limit.min(budget.spent() + turn_nodes);
        let found = solver.find_one(budget);
        budget.node_limit = node_limit;
        if found.undecided.is_empty() || budget.is_over(budget.spent()) {
            return found;
        }
        turn_nodes *= GROWTH;
        let nodes = Some(turn_nodes.min((node_limit - budget.spent()) / 2));
        let is_refuted = |point: &Point| !found.undecided.contains(point);
        engine
            .borrow_mut()
            .exclude(game.size().points().filter(is_refuted));
        let report = engine.borrow_mut().think(
            game,
            &Limits {
                nodes,
                ..Limits::default()
            },
            budget,
        );
        let Ok(report) = report else { return found };
        budget.spend_up_to(budget.spent() + report.nodes);
        if report.score() >= Some(Score::Estimate(SURE_ESTIMATE)) {
            let first = report.best_move();
            solver.restart(move |hash| match hash == root {
                true => Some(first.into()),
                false => engine.borrow().winning_move(hash),
            });
        }
    }
}

impl Observer for Budget<'_> {
    fn poll(&mut self) -> Control {
        Control::stop_if(self.was_told_to_stop(self.spent()))
    }
}
