//! The solver, for the position on the analysis board.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::position::Position;
use super::{Host, Refusal, board};
use crate::engine::search::StopWhen;
use crate::formats::Record;
use crate::rules::{Notation, Rows};
use crate::{Goal, Proof, SolveOptions};

const TIME: Duration = Duration::from_secs(30);
/// Their memory must suit a phone.
const NODES: u64 = 2_000_000;

#[derive(Deserialize)]
pub(crate) struct Solve {
    pub position: String,
    goal: Goal,
    /// For the comments in the SGF.
    #[serde(default)]
    rows: Rows,
}

impl Solve {
    pub(super) fn answer(self, host: Host) -> Result<Value, Refusal> {
        let Position {
            board,
            first_mark,
            names,
        } = Position::parse(&self.position)?;
        let record = Record {
            names,
            ..Record::new(board.position())
        };
        let (game, size, rows) = (&record.game, record.game.size(), self.rows);
        let options = SolveOptions {
            nodes: NODES,
            time: Some(TIME),
            goal: self.goal,
            ..SolveOptions::default()
        };
        let observer = &mut StopWhen(host.is_cancelled);
        let report = host.engine.solve(game, &options, observer)?;
        let win = |proof: &Proof| {
            let moves = board::moves(&proof.line(game), first_mark.of(game.to_move()));
            json!({ "moves": moves, "length": proof.plies().div_ceil(2) })
        };
        Ok(json!({
            "wins": Value::from_iter(report.proofs.iter().map(win)),
            "isComplete": report.undecided.is_empty(),
            "sgf": report.to_sgf(&record, Notation { size, rows }).ok(),
        }))
    }
}
