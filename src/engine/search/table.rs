//! The transposition table: what searches have found out about positions.
//!
//! An entry is two words, its data and the data XOR the whole hash. A torn write or another
//! position then fails the comparison, which is what lets a stored win be trusted.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::buckets::Buckets;
use super::tunable::KEPT_DEPTH;
use super::value::{self, UNPROVEN_WIN, Value};
use crate::engine::board::Cell;

/// The data XOR the key, then the data.
type Slot = [AtomicU64; 2];

const AGES: u64 = 1 << 9;
const NO_CELL: u64 = Cell::COUNT as u64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

impl Bound {
    /// What a fail-soft search of the window says about its result.
    pub fn of(value: Value, alpha: Value, beta: Value) -> Self {
        match () {
            () if value >= beta => Self::Lower,
            () if value <= alpha => Self::Upper,
            () => Self::Exact,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub cell: Option<Cell>,
    pub value: Value,
    /// From 0 to 1023, in the searcher's own unit.
    pub depth: i32,
    pub bound: Bound,
}

impl Entry {
    /// `cell` is worth `value`, and another move may be worth more.
    pub fn at_least(value: Value, cell: Cell, depth: i32) -> Self {
        Self {
            cell: Some(cell),
            value,
            depth,
            bound: Bound::Lower,
        }
    }

    /// Whether the value can stand in for a search from `alpha` to `beta`, given depth enough.
    #[inline]
    pub fn allows_cutoff(&self, alpha: Value, beta: Value) -> bool {
        match self.bound {
            Bound::Upper => self.value <= alpha,
            Bound::Lower => self.value >= beta,
            Bound::Exact => true,
        }
    }

    /// The stored value if its bound improves on the static eval, or else the static eval.
    #[inline]
    pub fn refine_eval(&self, static_eval: Value) -> Value {
        let knows_better =
            !value::is_proven(self.value) && self.allows_cutoff(static_eval, static_eval);
        if knows_better {
            self.value
        } else {
            static_eval
        }
    }

    /// Whether the value is a forced result, which holds at any depth.
    #[inline]
    pub fn is_proof(&self) -> bool {
        (value::is_win(self.value) && self.bound != Bound::Upper)
            || (value::is_loss(self.value) && self.bound != Bound::Lower)
    }

    /// Whether it tells so much less than the `old` entry of its position that that one should stay.
    #[inline]
    pub fn is_outranked_by(&self, old: Self) -> bool {
        self.bound != Bound::Exact
            && self.value.abs() < UNPROVEN_WIN
            && self.depth + KEPT_DEPTH.get() < old.depth
    }

    /// ```text
    /// bit   0        16          32      43       53       55
    ///       value    epoch       cell    depth    bound    age
    /// ```
    #[inline]
    fn pack(self, epoch: u16, age: u64) -> u64 {
        u64::from(self.value as u16)
            | u64::from(epoch) << 16
            | self.cell.map_or(NO_CELL, |cell| cell.index() as u64) << 32
            | (self.depth.clamp(0, 1023) as u64) << 43
            | (self.bound as u64) << 53
            | age << 55
    }

    #[inline]
    fn unpack(data: u64) -> Self {
        let cell = (data >> 32) % (1 << 11);
        Self {
            value: Value::from(data as i16),
            cell: (cell != NO_CELL).then(|| Cell::from_index(cell as usize)),
            depth: (data >> 43) as i32 & 1023,
            bound: [Bound::Exact, Bound::Upper, Bound::Lower, Bound::Exact]
                [(data >> 53) as usize % 4],
        }
    }
}

pub(crate) struct Table {
    buckets: Buckets,
    age: u64,
}

impl Table {
    pub fn new(bytes: usize) -> Self {
        Self {
            buckets: Buckets::new(bytes),
            age: 0,
        }
    }

    pub fn grow_to(&mut self, bytes: usize) {
        self.buckets.grow_to(bytes);
    }

    pub fn begin_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    /// Afterwards it behaves just as a new one.
    pub fn clear(&mut self) {
        self.buckets.clear();
        self.age = 0;
    }

    #[inline]
    fn bucket(&self, hash: u64) -> &[Slot] {
        self.buckets.bucket(hash).as_chunks().0
    }

    #[inline]
    pub fn prefetch(&self, hash: u64) {
        self.buckets.prefetch(hash);
    }

    /// Proven values come back counted from the root, which is `ply` moves ago.
    #[inline]
    pub fn probe(&self, hash: u64, ply: usize) -> Option<Entry> {
        let (_, entry) = find(self.bucket(hash), self.buckets.key(hash))?;
        let value = value::seen_later(entry.value, -(ply as Value));
        Some(Entry { value, ..entry })
    }

    #[inline]
    pub fn store(&self, hash: u64, ply: usize, entry: Entry) {
        self.store_unless(hash, ply, entry, |_| false);
    }

    /// `keeps` says whether an earlier entry of the position is to stay instead.
    #[inline]
    pub fn store_unless(
        &self,
        hash: u64,
        ply: usize,
        mut entry: Entry,
        keeps: impl Fn(Entry) -> bool,
    ) {
        let key = self.buckets.key(hash);
        let bucket = self.bucket(hash);
        let same = find(bucket, key);
        entry.value = value::seen_later(entry.value, ply as Value);
        if let Some((_, old)) = same {
            // A proof gives way only to one that is as short.
            let is_as_short = entry.is_proof() && entry.value.abs() >= old.value.abs();
            if (old.is_proof() && !is_as_short) || keeps(old) {
                return;
            }
            entry.cell = entry.cell.or(old.cell);
        }
        let least_useful = || {
            bucket
                .iter()
                .min_by_key(|[_, data]| self.priority(data.load(Relaxed)))
        };
        if let Some([check, data]) = same.map(|(slot, _)| slot).or_else(least_useful) {
            let packed = entry.pack(self.buckets.epoch(), self.age);
            check.store(key ^ packed, Relaxed);
            data.store(packed, Relaxed);
        }
    }

    /// Deep and recent entries are kept longest.
    #[inline]
    fn priority(&self, data: u64) -> i32 {
        let searches_ago = (self.age.wrapping_sub(data >> 55) % AGES) as i32;
        if (data >> 16) as u16 != self.buckets.epoch() {
            i32::MIN
        } else {
            Entry::unpack(data).depth - 32 * searches_ago
        }
    }
}

/// The data is loaded once, since another thread may replace it at any moment.
#[inline]
fn find(bucket: &[Slot], key: u64) -> Option<(&Slot, Entry)> {
    bucket.iter().find_map(|slot @ [check, data]| {
        let data = data.load(Relaxed);
        (check.load(Relaxed) ^ data == key).then(|| (slot, Entry::unpack(data)))
    })
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::engine::Random;

    const ENTRY: Entry = Entry {
        cell: None,
        value: -35,
        depth: 1023,
        bound: Bound::Lower,
    };

    #[test]
    fn an_entry_comes_back_whole_until_the_table_is_cleared() {
        let mut table = Table::new(0);
        let entry = Entry {
            cell: Some(Cell::from_index(1023)),
            ..ENTRY
        };
        table.store(u64::MAX, 3, entry);
        assert_eq!(table.probe(u64::MAX, 5), Some(entry));
        assert_eq!(table.probe(u64::MAX - 1, 5), None);
        table.clear();
        assert_eq!(table.probe(u64::MAX, 5), None);
    }

    #[test]
    fn a_cleared_table_keeps_and_drops_the_same_entries_as_a_new_one() {
        let survivors = |table: &mut Table, bytes, seed| {
            let random = &mut Random::seed_from_u64(seed);
            table.grow_to(bytes);
            table.begin_search();
            let mut hashes: Vec<u64> = (0..30_000).map(|_| random.random()).collect();
            for &hash in &hashes {
                let depth = random.random_range(0..3);
                table.store(hash, 0, Entry { depth, ..ENTRY });
            }
            hashes.retain(|&hash| table.probe(hash, 0).is_some());
            hashes
        };
        let expected = survivors(&mut Table::new(1 << 20), 0, 1);
        assert!(expected.len() < 20_000);
        for clears in [1, 8, 65_535, 65_536] {
            let mut table = Table::new(1 << 20);
            survivors(&mut table, 1 << 20, 2);
            (0..clears).for_each(|_| table.clear());
            assert!(survivors(&mut table, 0, 1) == expected, "{clears}");
        }
    }

    #[test]
    fn a_win_keeps_its_distance_from_the_position() {
        let table = Table::new(0);
        table.store(
            7,
            4,
            Entry {
                value: value::win_at(9),
                ..ENTRY
            },
        );
        assert_eq!(table.probe(7, 2).unwrap().value, value::win_at(7));
    }

    #[test]
    fn a_much_shallower_entry_replaces_its_positions_only_if_it_is_exact_or_wins() {
        let shallow = Entry { depth: 8, ..ENTRY };
        let exact = Entry {
            bound: Bound::Exact,
            ..shallow
        };
        let win = Entry {
            value: UNPROVEN_WIN,
            ..shallow
        };
        for (new, kept) in [(shallow, ENTRY), (exact, exact), (win, win)] {
            let table = Table::new(0);
            table.store(7, 0, ENTRY);
            table.store_unless(7, 0, new, |old| new.is_outranked_by(old));
            assert_eq!(table.probe(7, 0), Some(kept));
        }
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry() {
        let table = Table::new(0);
        for (hash, depth) in [(1, 9), (2, 3), (3, 7), (4, 8), (5, 1)] {
            table.store(hash, 0, Entry { depth, ..ENTRY });
        }
        assert_eq!(
            (1..=5)
                .filter(|&hash| table.probe(hash, 0).is_none())
                .collect::<Vec<_>>(),
            [2]
        );
    }
}
