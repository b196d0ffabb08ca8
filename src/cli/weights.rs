//! `--weights`, for every command that runs `master`.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};

use crate::{Rule, Weights, files};

#[derive(clap::Args)]
pub(super) struct WeightsOption {
    /// Use this network in place of the built-in one
    #[arg(long = "weights", id = "weights", value_name = "FILE")]
    pub path: Option<PathBuf>,
}

impl WeightsOption {
    /// `None` stands for the built-in network.
    pub fn read(&self) -> Result<Option<Arc<Weights>>> {
        let read = |path| files::read_weights(path).map(Arc::new);
        self.path.as_deref().map(read).transpose()
    }

    pub fn read_for(&self, rule: Rule) -> Result<Arc<Weights>> {
        for_rule(self.read()?.as_ref(), rule)
    }
}

/// The `given` weights, which must have the rule, or else the built-in ones.
pub(super) fn for_rule(given: Option<&Arc<Weights>>, rule: Rule) -> Result<Arc<Weights>> {
    let Some(weights) = given else {
        return Ok(Weights::embedded(rule));
    };
    ensure!(
        weights.rules().contains(&rule),
        "--weights is for {}, but the rule is {rule}",
        Rule::list(weights.rules())
    );
    Ok(Arc::clone(weights))
}
