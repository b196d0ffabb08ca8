//! Runs the solver on the position of the analysis board.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::board::MoveView;
use super::position::{PositionQuery, bad_position};
use super::reply::Refusal;
use crate::engine::search::StopWhen;
use crate::formats::tree::GameTree;
use crate::rules::{Notation, Rows};
use crate::{Engine, Goal, Proof, SolveOptions};

const SOLVE_TIME: Duration = Duration::from_secs(30);
/// The solver keeps its nodes in memory, and they must fit in a phone's.
const SOLVE_NODES: u64 = 2_000_000;

/// `rows` says how the comments of the SGF name points.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SolveRequest {
    pub position: PositionQuery,
    goal: Goal,
    #[serde(default)]
    rows: Rows,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct SolutionView {
    wins: Vec<WinView>,
    is_complete: bool,
    sgf: Option<String>,
}

/// `length` counts the winner's moves.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct WinView {
    moves: Vec<MoveView>,
    length: usize,
}

impl SolveRequest {
    pub(super) fn answer(
        self,
        engine: Engine,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<SolutionView, Refusal> {
        let (position, first_mark) = self.position.position()?;
        let (game, size, rows) = (&position, position.size(), self.rows);
        let options = SolveOptions {
            nodes: SOLVE_NODES,
            time: Some(SOLVE_TIME),
            goal: self.goal,
            ..SolveOptions::default()
        };
        let report = engine.solve(game, &options, &mut StopWhen(cancelled))?;
        let win = |proof: &Proof| WinView {
            moves: MoveView::line(&proof.line(game), first_mark.of(game.to_move())),
            length: proof.plies().div_ceil(2),
        };
        let mut tree = GameTree::of_game(game).map_err(bad_position)?;
        tree.facts.first_mark = first_mark;
        let written = report.write_into(&mut tree, Notation { size, rows });
        Ok(SolutionView {
            wins: report.proofs.iter().map(win).collect(),
            is_complete: report.undecided.is_empty(),
            sgf: written.ok().map(|()| tree.to_sgf()),
        })
    }
}
