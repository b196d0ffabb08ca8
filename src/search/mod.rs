//! The `master` level's search. It prints nothing: it reports to an [`Observer`].

mod limits;
mod node;
mod picker;
mod report;
mod root;
pub(crate) mod table;
pub(crate) mod value;
mod watch;

use crate::position::Position;
pub use limits::Limits;
pub use report::{Control, Line, Observer, Report, Score};
use table::Table;
pub(crate) use watch::Watch;

/// How much table a search can fill: enough for several moves, at 16 bytes an entry.
const TABLE_BYTES_A_MILLISECOND: usize = 64 << 10;
const TABLE_BYTES_A_NODE: usize = 32;

/// Finds the best `lines` moves. The position must have a legal one.
pub(crate) fn think(
    position: Position,
    table: &mut Table,
    lines: usize,
    watch: &mut Watch,
) -> Report {
    let milliseconds = watch
        .deadline()
        .map_or(usize::MAX, |deadline| deadline.as_millis() as usize);
    let by_nodes = (watch.node_limit() as usize).saturating_mul(TABLE_BYTES_A_NODE);
    table.grow_to(
        milliseconds
            .saturating_mul(TABLE_BYTES_A_MILLISECOND)
            .min(by_nodes),
    );
    table.begin_search();
    root::Root::new(node::Searcher::new(position, table, watch), lines).deepen()
}
