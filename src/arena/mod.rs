//! Matches between engines. Each module uses only those above it.

// Elo, ratings and the SPRT, from counts of results.
pub(crate) mod statistics;

// What defines a match: its players, their limits and the schedule.
pub(crate) mod settings;

// The positions that games start from.
pub(crate) mod openings;

// The results file.
pub(crate) mod results;

// One game between two engine processes.
pub(crate) mod play;

// The totals of many games, and whether they are fit to judge by.
pub(crate) mod summary;

// Positions with known best moves, to test one engine.
pub(crate) mod suite;

// SPSA, which plays an engine against itself.
pub(crate) mod tuning;
