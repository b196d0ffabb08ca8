//! The game in a browser. The page, in `page/`, sends the JSON of `messages` either to the `server`
//! or to the WebAssembly build in a `worker`, and draws the replies.

#[cfg(feature = "server")]
mod assets;
mod messages;
#[cfg(feature = "server")]
pub(crate) mod origin;
#[cfg(feature = "server")]
pub(crate) mod server;
#[cfg(feature = "server")]
pub(crate) mod site;
#[cfg(feature = "worker")]
mod worker;
