//! Which games are to be played. The learner writes this down for its workers.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use crate::files;
use crate::rules::{Rule, Size};
use crate::training::games::GamesHeader;
use crate::training::openings::random_for;

const VERSION: u32 = 1;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Orders {
    version: u32,
    /// One that is named twice is played twice as often. Neither list is empty.
    pub rules: Vec<Rule>,
    pub sizes: Vec<Size>,
    /// For each move.
    pub nodes: u64,
}

impl Orders {
    pub fn new(rules: Vec<Rule>, sizes: Vec<Size>, nodes: u64) -> Self {
        Self {
            version: VERSION,
            rules,
            sizes,
            nodes,
        }
    }

    pub fn read(path: &Path) -> Result<Self> {
        let text = files::read_text(path)?;
        let parse = || {
            let orders: serde_json::Value = serde_json::from_str(&text)?;
            let version = &orders["version"];
            ensure!(
                version == VERSION,
                "its format is version {version}, and this program reads version {VERSION}"
            );
            let orders: Self = serde_json::from_value(orders)?;
            ensure!(
                !orders.rules.is_empty() && !orders.sizes.is_empty(),
                "it names no rule or no size"
            );
            Ok(orders)
        };
        parse().with_context(|| format!("cannot read {}", path.display()))
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        files::write(path, serde_json::to_string(self)? + "\n")
    }

    /// The settings of the game of this `number`. They name no weights, since those keep changing.
    pub fn header(&self, seed: u64, number: u64) -> GamesHeader {
        let random = &mut random_for(!seed, number);
        GamesHeader {
            rule: *self.rules.choose(random).expect("there is a rule"),
            size: *self.sizes.choose(random).expect("there is a size"),
            nodes: self.nodes,
            seed,
            weights_checksum: 0,
        }
    }
}
