//! The rounds of a gate, and what follows from its result.

use std::sync::Arc;

use anyhow::{Result, ensure};

use super::Learner;
use crate::training::games::GamesHeader;
use crate::training::learn::events::LearnEvent;
use crate::training::learn::gate::{self, Gate};
use crate::training::learn::progress::RunState;
use crate::training::learn::{curve, schedule};
use crate::{files, jobs};

impl Learner<'_> {
    /// Its games are learnt from too.
    pub(super) fn gate_round(&mut self) -> Result<()> {
        let RunState {
            seed,
            orders,
            openings,
            schedule,
            gate: Some(gate),
            ..
        } = &mut self.progress
        else {
            return Ok(());
        };
        let read = |path| files::read_weights(path).map(Arc::new);
        let opponents = [read(&self.folder.best)?, read(&self.folder.anchor)?];
        let count = (self.limits.round(gate.nodes) / 2).min(gate.pairs - gate.played);
        let pairs = jobs::map(self.limits.threads, 0..count, |index| {
            let header = GamesHeader {
                nodes: gate.nodes,
                ..orders.header(*seed, *openings + index)
            };
            let opponent = &opponents[Gate::opponent(gate.played + index)];
            ensure!(
                opponent.rules() == self.latest.rules(),
                "the folder's weights are not its run's"
            );
            gate::play_pair(header, *openings + index, [&self.latest, opponent])
        })?;
        *openings += count;
        for (half_points, pair) in pairs {
            gate.record(half_points);
            for game in pair {
                self.new_positions += game.1.positions();
                schedule.add_sample_budget();
                self.replay.add(game, Some(schedule.turnover()));
            }
        }
        Ok(())
    }

    pub(super) fn conclude_gate(&mut self) -> Result<()> {
        // With the finished gate saved first, a kill from here on only has this done again.
        self.save()?;
        let RunState {
            gate,
            gates,
            orders,
            asked_nodes,
            processor_seconds,
            ..
        } = &mut self.progress;
        let Some(gate) = gate.take() else {
            return Ok(());
        };
        let (result, weights) = (gate.result(gates, *processor_seconds), self.latest.encode());
        if result.is_promoted {
            self.folder.promote(&weights, gates.len() + 1)?;
        } else if asked_nodes.is_none() {
            orders.nodes = schedule::doubled_nodes(orders.nodes);
        }
        if result.is_anchor {
            files::write(&self.folder.anchor, &weights)?;
        }
        gates.push(result);
        (self.notify)(LearnEvent::Gate(gates.len(), &result));
        files::write(&self.folder.curve, curve::draw(gates))
    }
}
