//! Finds the setting in which a command differs from the file that it is to go on with.

use serde::Serialize;
use serde_json::{Value, json};

/// The openings and the limits follow from these, so a change in one of them is the one to name.
const COMPARED_FIRST: [&str; 4] = ["league", "rule", "size", "swap2"];

#[derive(Debug, thiserror::Error)]
#[error("{path} was {old} and is now {new}")]
pub(crate) struct ChangedSetting {
    /// In the file's JSON, such as `players[0].nodes`.
    pub path: String,
    old: String,
    new: String,
}

pub(crate) fn check_unchanged<T: Serialize>(old: &T, new: &T) -> Result<(), ChangedSetting> {
    compare("", &json!(old), &json!(new))
}

fn compare(path: &str, old: &Value, new: &Value) -> Result<(), ChangedSetting> {
    match (old, new) {
        _ if old == new => Ok(()),
        (Value::Object(keys), Value::Object(more)) => (COMPARED_FIRST.into_iter())
            .chain(keys.keys().chain(more.keys()).map(String::as_str))
            .try_for_each(|key| compare(&format!("{path}.{key}"), &old[key], &new[key])),
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => (0..old.len())
            .try_for_each(|index| compare(&format!("{path}[{index}]"), &old[index], &new[index])),
        _ => Err(ChangedSetting {
            path: path.trim_start_matches('.').to_owned(),
            old: old.to_string(),
            new: new.to_string(),
        }),
    }
}
