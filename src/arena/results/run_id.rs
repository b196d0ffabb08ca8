//! Tells one run of a command from another run of the same command. A resumed run keeps its id.

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::formats::text::printable;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct RunId(String);

impl RunId {
    pub fn random() -> Self {
        // The keys of a `RandomState` come from the system's randomness.
        Self::from(RandomState::new().hash_one(SystemTime::now()))
    }
}

impl From<u64> for RunId {
    fn from(number: u64) -> Self {
        Self(format!("{number:016x}"))
    }
}

impl fmt::Display for RunId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&printable(&self.0))
    }
}
