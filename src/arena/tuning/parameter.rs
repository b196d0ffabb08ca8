//! One parameter of an engine: its range, and how it is written.

use serde::{Deserialize, Serialize};

use crate::arena::settings::EngineLimits;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Parameter {
    pub name: String,
    pub is_whole: bool,
    pub start: f64,
    pub lowest: f64,
    pub highest: f64,
    /// How far it is nudged in the last pair.
    pub step: f64,
    /// The share of the step that it moves for each game won in the last pair.
    pub rate: f64,
}

impl Parameter {
    /// The value as it is sent in `INFO`.
    pub fn format(&self, value: f64) -> String {
        // Adding zero turns a rounded -0 into 0.
        if self.is_whole {
            (value.round() + 0.0).to_string()
        } else {
            (value as f32).to_string()
        }
    }

    /// Its line for a file of parameters, with `value` as its start.
    pub fn line(&self, value: f64) -> String {
        let Self {
            name,
            lowest,
            highest,
            step,
            rate,
            ..
        } = self;
        let kind = if self.is_whole { "int" } else { "float" };
        format!(
            "{name}, {kind}, {}, {lowest}, {highest}, {step}, {rate}",
            self.format(value)
        )
    }

    pub(super) fn set(&self, limits: &mut EngineLimits, value: f64) {
        limits.info.insert(self.name.clone(), self.format(value));
    }

    pub(super) fn clamp(&self, value: f64) -> f64 {
        value.clamp(self.lowest, self.highest)
    }
}
