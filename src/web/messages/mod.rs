//! The page's requests and their replies, in JSON. `page/types.js` gives the replies' shapes.
//!
//! A request brings all the state that it needs, so whoever answers keeps none.

mod board;
mod play;
mod position;
mod refusal;
pub(super) mod room;
mod solving;
mod study;
mod thinking;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Engine, Rule};
pub(super) use refusal::{Code, Refusal};

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(super) enum Request {
    Play(play::Request),
    Study(study::Request),
    Open(study::Open),
    Export(study::Export),
    Think(thinking::Think),
    Analyze(thinking::Analyze),
    Review(thinking::Review),
    Solve(solving::Solve),
}

/// Any number of `Progress`, and then one of the others.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Reply {
    Progress(Value),
    Result(Value),
    Refusal(Refusal),
}

/// What the server or the worker lends a request.
pub(super) struct Host<'a> {
    pub engine: Engine,
    pub send: &'a dyn Fn(Reply),
    pub is_cancelled: &'a dyn Fn() -> bool,
}

impl Request {
    pub fn parse(json: &[u8]) -> Result<Self, Refusal> {
        serde_json::from_slice(json).map_err(|error| Code::Malformed.because(error))
    }

    /// Whether it runs the engine. The others take next to no time.
    pub fn is_search(&self) -> bool {
        matches!(
            self,
            Self::Think(_) | Self::Analyze(_) | Self::Review(_) | Self::Solve(_)
        )
    }

    /// The rule whose network it needs.
    pub fn network(&self) -> Option<Rule> {
        let position = match self {
            Self::Think(request) if request.level == crate::Level::Master => &request.position,
            Self::Analyze(request) => &request.position,
            Self::Review(request) => &request.position,
            Self::Solve(request) => &request.position,
            _ => return None,
        };
        Some(
            position::Position::parse(position)
                .ok()?
                .board
                .game()
                .rule(),
        )
    }

    pub fn answer(self, host: Host) {
        let send = host.send;
        if let Some(Err(error)) = self.network().map(|rule| host.engine.weights_for(rule)) {
            return send(Reply::Refusal(error.into()));
        }
        let result = match self {
            Self::Play(request) => request.answer(),
            Self::Study(request) => request.answer(),
            Self::Open(request) => request.answer(),
            Self::Export(request) => request.answer(),
            Self::Think(request) => request.answer(host),
            Self::Analyze(request) => request.answer(host),
            Self::Review(request) => request.answer(host),
            Self::Solve(request) => request.answer(host),
        };
        send(result.map_or_else(Reply::Refusal, Reply::Result));
    }
}

impl Reply {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("its keys are all text")
    }
}

impl From<Refusal> for Reply {
    fn from(refusal: Refusal) -> Self {
        Self::Refusal(refusal)
    }
}
