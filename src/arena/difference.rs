//! Names what a command has changed since its file was begun.

use serde::Serialize;
use serde_json::{Value, json};

/// The first place where the two differ, in words.
pub(super) fn difference<T: Serialize>(old: &T, new: &T) -> Option<String> {
    difference_at("", &json!(old), &json!(new))
}

fn difference_at(place: &str, old: &Value, new: &Value) -> Option<String> {
    match (old, new) {
        _ if old == new => None,
        (Value::Object(keys), Value::Object(more)) => (keys.keys().chain(more.keys()))
            .find_map(|key| difference_at(&format!("{place}.{key}"), &old[key], &new[key])),
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => (0..old.len())
            .find_map(|index| {
                difference_at(&format!("{place}[{index}]"), &old[index], &new[index])
            }),
        _ => {
            let place = place.trim_start_matches('.');
            Some(format!("{place} was {old} and is now {new}"))
        }
    }
}
