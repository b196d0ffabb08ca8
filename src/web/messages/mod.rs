//! The JSON that the page sends and receives. `page/types.d.ts` is generated from these types.
//!
//! A request carries all the state that it needs, so the server and the worker keep none.

mod board;
mod play;
mod position;
mod reply;
mod request;
#[cfg(feature = "server")]
pub(super) mod room;
mod solving;
mod study;
#[cfg(all(test, feature = "server"))]
mod tests;
mod thinking;

pub(super) use reply::parse;
#[cfg(feature = "server")]
pub(super) use reply::{Refusal, RefusalCode, Reply};
pub(super) use request::PageRequest;
