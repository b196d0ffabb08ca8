//! Sorting, for code that is not pressed for time.

/// Stable, the lowest rank first. All callers share one copy of the sort, where `sort_by_key` would
/// add some kilobytes to the page's download for each.
pub(crate) fn sort_by_rank<Item>(items: &mut [Item], rank: impl FnMut(&Item) -> i64) {
    items.sort_by_cached_key(rank);
}
