//! Sound answers about threats. Whatever is called a win here holds against every defence.

mod fours;
mod replies;
pub(crate) mod solver;
#[cfg(test)]
mod tests;
mod wins;

pub(crate) use fours::win_by_fours;
pub(crate) use replies::{Danger, five_parries, fours, replies};
pub(crate) use wins::{Win, static_win};
