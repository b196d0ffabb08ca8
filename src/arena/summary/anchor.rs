//! An engine whose rating is known, which ties the others to its scale.

use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use crate::rules::quote;

const MAX_ELO: f64 = 10_000.0;

/// As text it is `NAME=ELO`.
#[derive(Clone, Serialize)]
pub(crate) struct RatingAnchor {
    pub name: String,
    pub elo: f64,
}

impl FromStr for RatingAnchor {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, number) = text.rsplit_once('=').context("write it as NAME=ELO")?;
        ensure!(!name.is_empty(), "write it as NAME=ELO");
        let elo = number.trim().parse().ok();
        let elo = elo
            .filter(|elo: &f64| elo.abs() <= MAX_ELO)
            .with_context(|| {
                format!(
                    "{} is not a rating from -{MAX_ELO} to {MAX_ELO}",
                    quote(number)
                )
            })?;
        let name = name.to_owned();
        Ok(Self { name, elo })
    }
}
