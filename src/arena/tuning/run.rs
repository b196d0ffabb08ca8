//! The state of a run, which is also its file, and the arithmetic of one step.

use anyhow::{Context, Result, ensure};
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::parameter::Parameter;
use crate::arena::openings::Book;
use crate::arena::results::{BuildHistory, GameRecord, RunId};
use crate::arena::settings::{MatchSettings, check_unchanged};
use crate::engine::Random;

const FORMAT: &str = "fivestone-tuning";
const VERSION: u64 = 1;
/// Spall's exponents, by which the learning rate and the step shrink.
const RATE_DECAY: f64 = 0.602;
const STEP_DECAY: f64 = 0.101;
/// Spall's stability constant, as a share of the run. It delays the learning rate's decay.
const STABILITY: f64 = 0.1;
const MAX_PATH_POINTS: usize = 256;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct TuningRun {
    format: String,
    version: u64,
    #[serde(rename = "run", default = "RunId::random")]
    pub id: RunId,
    /// Release 0.1 wrote no id, and did not record whether openings were generated.
    #[serde(skip)]
    has_no_id: bool,
    /// Its two players are the same engine. Its games are twice the pairs.
    pub settings: MatchSettings,
    #[serde(flatten)]
    pub history: BuildHistory,
    pub parameters: Vec<Parameter>,
    pub values: Vec<f64>,
    pub pairs_played: u32,
    /// The values after some of the pairs, evenly spread.
    pub(super) path: Vec<(u32, Vec<f64>)>,
}

/// The nudged values for one pair of games.
pub(crate) struct Perturbation {
    /// The first player has the nudges, and the second their opposites.
    pub settings: MatchSettings,
    /// How far each value moves for each game that the first player is ahead.
    gains: Vec<f64>,
}

impl TuningRun {
    pub fn new(settings: MatchSettings, parameters: Vec<Parameter>) -> Self {
        let values: Vec<_> = parameters.iter().map(|parameter| parameter.start).collect();
        Self {
            format: FORMAT.into(),
            version: VERSION,
            id: RunId::random(),
            has_no_id: false,
            settings,
            history: BuildHistory::default(),
            parameters,
            path: vec![(0, values.clone())],
            values,
            pairs_played: 0,
        }
    }

    pub fn read(text: &str) -> Result<Self> {
        let foreign = "it is not a file of `fivestone tune`";
        let document: Value = serde_json::from_str(text).context(foreign)?;
        ensure!(document["format"] == FORMAT, foreign);
        let version = &document["version"];
        ensure!(
            version == VERSION,
            "it has version {version}, and this program reads version {VERSION}"
        );
        let has_no_id = document["run"].is_null();
        let run = Self {
            has_no_id,
            ..Self::deserialize(document)?
        };
        let fit = |values: &Vec<f64>| {
            let mut pairs = run.parameters.iter().zip(values);
            values.len() == run.parameters.len()
                && pairs.all(|(parameter, value)| {
                    (parameter.lowest..=parameter.highest).contains(value)
                })
        };
        ensure!(
            fit(&run.values) && run.path.iter().all(|(_, values)| fit(values)),
            "its values do not match its parameters"
        );
        Ok(run)
    }

    /// Goes on from an earlier state of the same run, which may have been of another length.
    pub fn resume(&mut self, mut old: Self) -> Result<()> {
        old.settings.games = self.settings.games;
        self.settings.keep_defaults_of(&old.settings);
        if old.has_no_id && Book::is_generated(&self.settings.openings) {
            old.settings.openings.clone_from(&self.settings.openings);
        }
        let fixed = |run: &Self| json!({"settings": run.settings, "parameters": run.parameters});
        check_unchanged(&fixed(&old), &fixed(self)).context("it belongs to another run")?;
        (self.id, self.history) = (old.id, old.history);
        (self.values, self.pairs_played, self.path) = (old.values, old.pairs_played, old.path);
        Ok(())
    }

    pub fn pairs(&self) -> u32 {
        self.settings.games / 2
    }

    pub fn current(&self) -> impl Iterator<Item = (&Parameter, f64)> {
        self.parameters.iter().zip(self.values.iter().copied())
    }

    /// For the pair with this number, counted from 1, from the values as they stand.
    pub fn perturbation(&self, number: u32) -> Perturbation {
        let mut random = Random::seed_from_u64(number.into());
        let (now, end) = (f64::from(number), f64::from(self.pairs()));
        let step_scale = (end / now).powf(STEP_DECAY);
        let rate_scale = ((STABILITY * end + end) / (STABILITY * end + now)).powf(RATE_DECAY);
        let (mut settings, mut gains) = (self.settings.clone(), Vec::new());
        for (parameter, value) in self.current() {
            let sign = if random.random() { 1.0 } else { -1.0 };
            // Rounding at random lets a step of less than 1 still have an effect.
            let dither = if parameter.is_whole {
                random.random_range(-0.499..0.499)
            } else {
                0.0
            };
            for (player, sign) in settings.players.iter_mut().zip([sign, -sign]) {
                let nudged = parameter.clamp(value + sign * parameter.step * step_scale) + dither;
                parameter.set(&mut player.limits, nudged);
            }
            gains.push(sign * parameter.rate * parameter.step * rate_scale / step_scale);
        }
        Perturbation { settings, gains }
    }

    /// Moves the values towards the player that won more of the pair's `games`.
    pub fn update(&mut self, perturbation: &Perturbation, games: &[GameRecord]) {
        let first = &perturbation.settings.players[0].name;
        let losers = games
            .iter()
            .filter_map(|game| Some(game.name(game.loser()?)));
        let lead: f64 = losers
            .map(|loser| if loser == first { -1.0 } else { 1.0 })
            .sum();
        let gains = self.parameters.iter().zip(&perturbation.gains);
        for (value, (parameter, gain)) in self.values.iter_mut().zip(gains) {
            *value = parameter.clamp(*value + gain * lead);
        }
        self.pairs_played += 1;
        let spacing = (self.pairs_played / MAX_PATH_POINTS as u32 + 1).next_power_of_two();
        self.path.push((self.pairs_played, self.values.clone()));
        self.path.retain(|(pairs, _)| pairs % spacing == 0);
    }
}
