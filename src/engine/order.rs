//! Sorting, for code that is not pressed for time.

/// Stable, the lowest key first. All callers share one copy of the sort, where `sort_by_key` would
/// add some kilobytes to the page's download for each.
pub(crate) fn sort_by_int<Item>(items: &mut [Item], key: impl FnMut(&Item) -> i64) {
    items.sort_by_cached_key(key);
}
