//! Every request that the page can send to the engine.
//!
//! Those of play are a type of their own, so that the static site can load them without the rest.

use serde::{Deserialize, Serialize};

use super::exploring::{ExploreRequest, GatherRequest};
use super::files::{ListRequest, OpenRequest};
use super::play::PlayRequest;
use super::position::PositionQuery;
use super::reply::{Refusal, Reply, parse};
use super::solving::SolveRequest;
use super::study::{ExportRequest, StudyRequest};
use super::thinking::{AnalyzeRequest, AttemptRequest, DecideRequest, ReviewRequest, ThinkRequest};
use crate::{Engine, Rule};

/// Small enough for a phone, and for a server that runs several searches.
const HASH_BYTES: usize = 32 << 20;

pub(crate) trait Request: Sized {
    fn parse(json: &[u8]) -> Result<Self, Refusal>;

    /// The position that it searches with a network, if it does.
    fn network_position(&self) -> Option<&PositionQuery>;

    /// Returns the last reply.
    fn run(self, engine: Engine, cancelled: &dyn Fn() -> bool, send: &dyn Fn(String)) -> String;

    /// The rule whose network it needs, if it needs one.
    fn network_rule(&self) -> Option<Rule> {
        Some(self.network_position()?.record().ok()?.game.rule())
    }

    /// Calls `send` with the JSON of each [`Reply`].
    fn answer(self, mut engine: Engine, cancelled: &dyn Fn() -> bool, send: &dyn Fn(String)) {
        if let Some(Err(error)) = self.network_rule().map(|rule| engine.weights_for(rule)) {
            return send(Refusal::from(error).into_json());
        }
        engine.set_hash_bytes(HASH_BYTES);
        send(self.run(engine, cancelled, send));
    }
}

#[cfg_attr(test, derive(ts_rs::TS), ts(untagged))]
pub(crate) enum PageRequest {
    Playing(PlayingRequest),
    Studying(StudyingRequest),
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(crate) enum PlayingRequest {
    Play(PlayRequest),
    Think(ThinkRequest),
    Decide(DecideRequest),
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(crate) enum StudyingRequest {
    Study(StudyRequest),
    Open(OpenRequest),
    List(ListRequest),
    Gather(GatherRequest),
    Explore(ExploreRequest),
    Export(ExportRequest),
    Analyze(AnalyzeRequest),
    Review(ReviewRequest),
    Attempt(AttemptRequest),
    Solve(SolveRequest),
}

#[derive(Deserialize)]
struct RequestType {
    r#type: String,
}

impl PageRequest {
    /// Whether it runs a search. The other requests take almost no time.
    #[cfg(feature = "server")]
    pub fn is_search(&self) -> bool {
        matches!(self, Self::Playing(PlayingRequest::Think(_))) || self.network_position().is_some()
    }
}

impl Request for PageRequest {
    fn parse(json: &[u8]) -> Result<Self, Refusal> {
        match &*parse::<RequestType>(json)?.r#type {
            "play" | "think" | "decide" => parse(json).map(Self::Playing),
            _ => parse(json).map(Self::Studying),
        }
    }

    fn network_position(&self) -> Option<&PositionQuery> {
        match self {
            Self::Playing(request) => request.network_position(),
            Self::Studying(StudyingRequest::Analyze(request)) => Some(&request.position),
            Self::Studying(StudyingRequest::Review(request)) => Some(&request.position),
            Self::Studying(StudyingRequest::Attempt(request)) => Some(&request.position),
            Self::Studying(StudyingRequest::Solve(request)) => Some(&request.position),
            Self::Studying(_) => None,
        }
    }

    fn run(self, engine: Engine, cancelled: &dyn Fn() -> bool, send: &dyn Fn(String)) -> String {
        use StudyingRequest::*;
        let request = match self {
            Self::Playing(request) => return request.run(engine, cancelled, send),
            Self::Studying(request) => request,
        };
        match request {
            Study(request) => last_reply(request.answer()),
            Open(request) => last_reply(request.answer()),
            List(request) => last_reply(request.answer()),
            Gather(request) => last_reply(request.answer()),
            Explore(request) => last_reply(request.answer()),
            Export(request) => last_reply(request.answer()),
            Analyze(request) => last_reply(request.answer(engine, cancelled, &progress(send))),
            Review(request) => last_reply(request.answer(engine, cancelled, &progress(send))),
            Attempt(request) => last_reply(request.answer(engine, cancelled)),
            Solve(request) => last_reply(request.answer(engine, cancelled)),
        }
    }
}

impl Request for PlayingRequest {
    fn parse(json: &[u8]) -> Result<Self, Refusal> {
        parse(json)
    }

    fn network_position(&self) -> Option<&PositionQuery> {
        match self {
            Self::Think(request) if request.level.uses_network() => Some(&request.position),
            Self::Decide(request) if request.uses_network() => Some(&request.position),
            _ => None,
        }
    }

    fn run(self, engine: Engine, cancelled: &dyn Fn() -> bool, _: &dyn Fn(String)) -> String {
        match self {
            Self::Play(request) => last_reply(request.answer()),
            Self::Think(request) => last_reply(request.answer(engine, cancelled)),
            Self::Decide(request) => last_reply(request.answer(engine, cancelled)),
        }
    }
}

fn last_reply(result: Result<impl Serialize, Refusal>) -> String {
    result.map_or_else(Reply::Refusal, Reply::Result).to_json()
}

fn progress<Content: Serialize>(send: &dyn Fn(String)) -> impl Fn(Content) {
    move |content| send(Reply::Progress(content).to_json())
}
