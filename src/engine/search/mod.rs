//! The `master` level's search: iterative deepening (`root`) over a principal-variation search
//! (`node` and `moves`), pruned and reduced by `margins`. `threads` starts it. It prints nothing,
//! but reports to an [`Observer`].

mod blend;
mod buckets;
mod claims;
mod correction;
mod draws;
mod eval_cache;
mod history;
mod known_win;
mod limits;
mod margins;
mod memory;
mod move_table;
mod moves;
mod node;
mod observer;
mod picker;
mod prover;
mod replay;
mod report;
mod root;
mod root_move;
mod stopper;
pub(crate) mod table;
mod task;
mod team;
#[cfg(test)]
mod tests;
mod threads;
mod time_manager;
mod top_moves;
pub(crate) mod tunable;
pub(crate) mod value;

pub use crate::rules::Score;
pub(crate) use draws::{DrawTerms, MAX_CONTEMPT};
pub use limits::Limits;
pub(crate) use memory::SearchMemory;
pub(crate) use observer::StopWhen;
pub use observer::{Control, Observer};
pub(crate) use picker::candidates;
pub use report::{Line, Report};
pub(crate) use stopper::{StopReason, Stopper};
pub(crate) use task::Task;
pub(crate) use threads::{Setup, think};
