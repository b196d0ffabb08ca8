//! The file of parameters, one a line, in the form of fishtest or OpenBench.
//!
//! ```text
//! razor, 45, 0, 200, 10               name, start, lowest, highest, final step
//! razor, int, 45, 0, 200, 10, 0.002   with the type and the final learning rate
//! ```

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::formats::text;
use crate::rules::quote;

const MOST_PARAMETERS: usize = 500;
const USUAL_RATE: f64 = 0.002;
const LARGEST_NUMBER: f64 = 1e12;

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
    pub fn parse_all(content: &str) -> Result<Vec<Self>> {
        let mut parameters: Vec<Self> = Vec::new();
        for (number, line) in text::numbered_lines(content) {
            let line = line.split('#').next().unwrap_or_default();
            let is_separator =
                |character: char| character.is_whitespace() || ",;\"".contains(character);
            let fields: Vec<_> = line
                .split(is_separator)
                .filter(|field| !field.is_empty())
                .collect();
            let [name, fields @ ..] = &fields[..] else {
                continue;
            };
            let parameter = Self::parse(name, fields).with_context(|| format!("line {number}"))?;
            let is_new = parameters
                .iter()
                .all(|other| !other.name.eq_ignore_ascii_case(name));
            ensure!(is_new, "line {number}: {} is named twice", quote(name));
            ensure!(
                parameters.len() < MOST_PARAMETERS,
                "it is over the limit of {MOST_PARAMETERS} parameters"
            );
            parameters.push(parameter);
        }
        ensure!(!parameters.is_empty(), "it holds no parameters");
        Ok(parameters)
    }

    /// As the engine is told it.
    pub fn format(&self, value: f64) -> String {
        // Adding zero turns a rounded -0 into 0.
        if self.is_whole {
            (value.round() + 0.0).to_string()
        } else {
            (value as f32).to_string()
        }
    }

    /// A line of the file, which starts at `value`.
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

    pub(super) fn clamp(&self, value: f64) -> f64 {
        value.clamp(self.lowest, self.highest)
    }

    fn parse(name: &str, fields: &[&str]) -> Result<Self> {
        ensure!(
            !name.contains(char::is_control),
            "{} is not a name",
            quote(name)
        );
        let (is_whole, fields) = match fields {
            [kind, rest @ ..] if kind.eq_ignore_ascii_case("int") => (true, rest),
            [kind, rest @ ..] if kind.eq_ignore_ascii_case("float") => (false, rest),
            _ => (
                fields
                    .iter()
                    .take(3)
                    .all(|field| field.parse::<i64>().is_ok()),
                fields,
            ),
        };
        let number = |field: &&str| {
            let number = field
                .parse()
                .ok()
                .filter(|number: &f64| number.abs() <= LARGEST_NUMBER);
            number.with_context(|| {
                format!("{} is not a number up to {LARGEST_NUMBER:e}", quote(field))
            })
        };
        let (start, lowest, highest, step, rate) =
            match fields.iter().map(number).collect::<Result<Vec<_>>>()?[..] {
                [start, lowest, highest, step] => (start, lowest, highest, step, USUAL_RATE),
                [start, lowest, highest, step, rate] => (start, lowest, highest, step, rate),
                _ => bail!("write it as NAME, START, LOWEST, HIGHEST, STEP"),
            };
        ensure!(
            lowest < highest && (lowest..=highest).contains(&start),
            "{name} must start within its range"
        );
        ensure!(
            step > 0.0 && rate > 0.0,
            "the step and the rate of {name} must be above 0"
        );
        ensure!(
            !is_whole || (lowest.fract(), highest.fract()) == (0.0, 0.0),
            "the range of {name} must be in whole numbers"
        );
        Ok(Self {
            name: name.into(),
            is_whole,
            start,
            lowest,
            highest,
            step,
            rate,
        })
    }
}
