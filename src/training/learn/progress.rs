//! What a run was asked for, and how far it has got.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::gate::{Gate, GateResult};
use super::orders::Orders;
use super::replay::ReplayRange;
use super::schedule::Schedule;
use crate::engine::nnue::Weights;
use crate::rules::{Rule, Size};
use crate::training::model::Model;

/// What a new run plays. The Caro league is the first aim, and its games are also the longest.
const RULES: [(Rule, usize); 5] = [
    (Rule::CaroExact, 3),
    (Rule::Freestyle, 3),
    (Rule::Caro, 1),
    (Rule::Standard, 1),
    (Rule::Renju, 1),
];
/// Only on a small board does a game show the network a board that is nearly full.
const SIDES: [(u8, usize); 5] = [(15, 22), (19, 4), (20, 4), (10, 1), (32, 1)];

pub(crate) enum FirstWeights {
    Random,
    File(Box<Weights>),
}

/// What is left out stays as it was in the folder, or in a new one gets its default.
pub(crate) struct LearnOptions {
    pub from: Option<FirstWeights>,
    pub rules: Vec<Rule>,
    pub sizes: Vec<Size>,
    pub nodes: Option<u64>,
    /// Games between gates.
    pub cycle: Option<u64>,
    pub seed: u64,
    /// The most plies to keep.
    pub window: u64,
    /// Games files to take in.
    pub take: Vec<PathBuf>,
}

/// All of a run but its model and its games.
#[derive(Serialize, Deserialize)]
pub(super) struct RunState {
    /// Where the first weights came from.
    origin: String,
    pub seed: u64,
    pub orders: Orders,
    /// The last `--nodes`. Without one, the run chooses.
    pub asked_nodes: Option<u64>,
    /// The number of the next opening.
    pub openings: u64,
    pub schedule: Schedule,
    pub window: ReplayRange,
    pub gate: Option<Gate>,
    pub gates: Vec<GateResult>,
    /// Of this run and its workers.
    pub processor_seconds: f64,
    /// Hashes of the files whose games are in the window already.
    pub taken: BTreeSet<u64>,
}

impl FirstWeights {
    fn name(&self) -> String {
        match self {
            Self::Random => "random weights".into(),
            Self::File(weights) => format!("the weights with checksum {}", weights.checksum()),
        }
    }
}

impl RunState {
    pub fn begin(options: &LearnOptions) -> (Self, Model) {
        let sizes = repeated(&SIDES).filter_map(|side| Size::new(side, side));
        let schedule = Schedule::new(!matches!(options.from, Some(FirstWeights::Random)));
        let mut progress = Self {
            origin: options
                .from
                .as_ref()
                .map_or("the built-in weights".into(), FirstWeights::name),
            seed: options.seed,
            orders: Orders::new(
                repeated(&RULES).collect(),
                sizes.collect(),
                schedule.first_nodes(),
            ),
            asked_nodes: None,
            openings: 0,
            schedule,
            window: ReplayRange::default(),
            gate: None,
            gates: Vec::new(),
            processor_seconds: 0.0,
            taken: BTreeSet::new(),
        };
        progress.adopt(options);
        let rules = progress.rules();
        let model = match &options.from {
            None => Model::new(&rules, Some(&Weights::built_in(&rules)), options.seed),
            Some(FirstWeights::File(weights)) => Model::new(&rules, Some(weights), options.seed),
            Some(FirstWeights::Random) => Model::new(&rules, None, options.seed),
        };
        (progress, model)
    }

    /// Refuses a request that would need another model.
    pub fn resume(&mut self, options: &LearnOptions) -> Result<()> {
        let (origin, rules) = (&self.origin, self.rules());
        ensure!(
            options
                .from
                .as_ref()
                .is_none_or(|from| from.name() == *origin),
            "its run began from {origin}: leave out --from, or name a new folder"
        );
        self.adopt(options);
        ensure!(
            self.rules() == rules,
            "its run learns {}: leave out --rule, or name a new folder",
            Rule::list(&rules)
        );
        Ok(())
    }

    fn adopt(&mut self, options: &LearnOptions) {
        if !options.rules.is_empty() {
            self.orders.rules.clone_from(&options.rules);
        }
        if !options.sizes.is_empty() {
            self.orders.sizes.clone_from(&options.sizes);
        }
        if let Some(nodes) = options.nodes {
            (self.orders.nodes, self.asked_nodes) = (nodes, Some(nodes));
        }
    }

    /// The model's rules, each once.
    pub fn rules(&self) -> Vec<Rule> {
        Rule::all()
            .filter(|rule| self.orders.rules.contains(rule))
            .collect()
    }
}

fn repeated<Item: Copy>(shares: &[(Item, usize)]) -> impl Iterator<Item = Item> {
    (shares.iter()).flat_map(|&(item, times)| std::iter::repeat_n(item, times))
}
