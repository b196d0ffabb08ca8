//! `fivestone serve`, through the real binary. The page itself is tested in `tests/browser`.

mod contests;
mod database;
mod engine;
mod limits;
#[path = "../release/mod.rs"]
mod release;
mod rooms;
mod server;
mod shares;
mod site;
