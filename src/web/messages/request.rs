//! Every request that the page can send to the engine.

use serde::{Deserialize, Serialize};

use super::exploring::{ExploreRequest, GatherRequest};
use super::files::{ListRequest, OpenRequest};
use super::play::PlayRequest;
use super::reply::{Refusal, Reply};
use super::solving::SolveRequest;
use super::study::{ExportRequest, StudyRequest};
use super::thinking::{AnalyzeRequest, AttemptRequest, ReviewRequest, ThinkRequest};
use crate::{Engine, Rule};

/// Small enough for a phone, and for a server that runs several searches.
const HASH_BYTES: usize = 32 << 20;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(crate) enum PageRequest {
    Play(PlayRequest),
    Study(StudyRequest),
    Open(OpenRequest),
    List(ListRequest),
    Gather(GatherRequest),
    Explore(ExploreRequest),
    Export(ExportRequest),
    Think(ThinkRequest),
    Analyze(AnalyzeRequest),
    Review(ReviewRequest),
    Attempt(AttemptRequest),
    Solve(SolveRequest),
}

impl PageRequest {
    /// Whether it runs a search. The other requests take almost no time.
    #[cfg(feature = "server")]
    pub fn is_search(&self) -> bool {
        matches!(
            self,
            Self::Think(_) | Self::Analyze(_) | Self::Review(_) | Self::Attempt(_) | Self::Solve(_)
        )
    }

    /// The rule whose network it needs, if it needs one.
    pub fn network_rule(&self) -> Option<Rule> {
        let query = match self {
            Self::Think(request) if request.level.uses_network() => &request.position,
            Self::Analyze(request) => &request.position,
            Self::Review(request) => &request.position,
            Self::Attempt(request) => &request.position,
            Self::Solve(request) => &request.position,
            _ => return None,
        };
        Some(query.record().ok()?.game.rule())
    }

    /// Calls `send` with the JSON of each [`Reply`].
    pub fn answer(self, mut engine: Engine, cancelled: &dyn Fn() -> bool, send: &dyn Fn(String)) {
        if let Some(Err(error)) = self.network_rule().map(|rule| engine.weights_for(rule)) {
            return send(Refusal::from(error).into_json());
        }
        engine.set_hash_bytes(HASH_BYTES);
        send(match self {
            Self::Play(request) => last_reply(request.answer()),
            Self::Study(request) => last_reply(request.answer()),
            Self::Open(request) => last_reply(request.answer()),
            Self::List(request) => last_reply(request.answer()),
            Self::Gather(request) => last_reply(request.answer()),
            Self::Explore(request) => last_reply(request.answer()),
            Self::Export(request) => last_reply(request.answer()),
            Self::Think(request) => last_reply(request.answer(engine, cancelled)),
            Self::Analyze(request) => {
                last_reply(request.answer(engine, cancelled, &progress(send)))
            }
            Self::Review(request) => last_reply(request.answer(engine, cancelled, &progress(send))),
            Self::Attempt(request) => last_reply(request.answer(engine, cancelled)),
            Self::Solve(request) => last_reply(request.answer(engine, cancelled)),
        });
    }
}

fn last_reply(result: Result<impl Serialize, Refusal>) -> String {
    result.map_or_else(Reply::Refusal, Reply::Result).to_json()
}

fn progress<Content: Serialize>(send: &dyn Fn(String)) -> impl Fn(Content) {
    move |content| send(Reply::Progress(content).to_json())
}
