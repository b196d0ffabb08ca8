//! The JSON that the page sends and receives. `page/types.d.ts` is generated from these types.
//!
//! A request carries all the state that it needs, so the server and the worker keep none.

mod board;
mod contest_view;
mod exploring;
mod facts_view;
mod files;
mod move_list;
mod play;
mod position;
mod reply;
mod request;
mod review_view;
#[cfg(feature = "server")]
pub(super) mod room;
mod solving;
mod study;
mod study_view;
#[cfg(all(test, feature = "server"))]
mod tests;
mod thinking;

#[cfg(feature = "worker")]
pub(super) use request::PlayingRequest;
pub(super) use request::{PageRequest, Request};
#[cfg(feature = "server")]
pub(super) use {
    position::MAX_STUDY_MIB,
    reply::{Refusal, RefusalCode, Reply, parse},
};
