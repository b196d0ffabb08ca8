//! The numbers that the search is tuned by. The `tune` feature turns them into settings of the
//! whole process. Without it they are plain constants.

#[cfg(feature = "tune")]
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

#[cfg(not(feature = "tune"))]
pub(super) struct Tunable(i32);

#[cfg(not(feature = "tune"))]
impl Tunable {
    pub const fn get(&self) -> i32 {
        self.0
    }
}

#[cfg(feature = "tune")]
pub(crate) struct Tunable {
    pub name: &'static str,
    value: AtomicI32,
    pub range: std::ops::RangeInclusive<i32>,
    step: i32,
}

#[cfg(feature = "tune")]
impl Tunable {
    pub fn get(&self) -> i32 {
        self.value.load(Relaxed)
    }

    pub fn set(&self, value: i32) {
        self.value.store(value, Relaxed);
    }
}

/// A line of the file that `fivestone tune` reads.
#[cfg(feature = "tune")]
impl std::fmt::Display for Tunable {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (name, value, step) = (self.name.to_lowercase(), self.get(), self.step);
        let (lowest, highest) = (self.range.start(), self.range.end());
        writeln!(formatter, "{name}, {value}, {lowest}, {highest}, {step}")
    }
}

macro_rules! tunable {
    ($($(#[$comment:meta])* $name:ident = $value:literal, $range:expr, $step:literal;)*) => {
        $(
            $(#[$comment])*
            #[cfg(not(feature = "tune"))]
            pub(super) const $name: Tunable = Tunable($value);
            #[cfg(feature = "tune")]
            pub(super) static $name: Tunable = Tunable {
                name: stringify!($name),
                value: AtomicI32::new($value),
                range: $range,
                step: $step,
            };
        )*
        #[cfg(feature = "tune")]
        pub(crate) static ALL: &[&Tunable] = &[$(&$name),*];
    };
}

// Each has its value, then its range and its step for tuning. Tuning files store these names.
// Depths count in eighths of a ply.
tunable! {
    /// Margins are in units of value, and those named `A_PLY` are multiplied by the plies left.
    FUTILITY = -15, -150..=150, 25;
    FUTILITY_A_PLY = 77, 0..=400, 16;
    /// In sixteenths, for the square of the plies left.
    FUTILITY_CURVE = 18, -40..=160, 24;
    FUTILITY_IF_OPEN_FOUR = 408, -100..=800, 120;
    FUTILITY_IF_FOUR_THREE = 470, -100..=800, 120;
    FUTILITY_IF_NOT_IMPROVING = 12, -50..=150, 25;
    /// In sixteenths: how much of the lead over beta a pruned node returns.
    FUTILITY_RETURN = 8, 0..=16, 4;
    RAZOR = 61, -100..=300, 35;
    RAZOR_A_PLY = 92, 0..=300, 24;
    RAZOR_CURVE = 158, 0..=400, 60;
    /// How much shallower than the node a stored bound may be and still give a cutoff.
    BOUND_SLACK = 7, -8..=16, 3;
    /// A bound does not replace its position's entry if that is deeper by more than this.
    KEPT_DEPTH = 15, 0..=48, 10;
    /// How near alpha and beta a static eval must be for the search to go past the horizon.
    HORIZON_MARGIN = 118, 0..=500, 70;
    /// The most nodes for one VCF search at a leaf.
    LEAF_VCF_NODES = 89, 4..=400, 45;

    /// How many moves are tried, in eighths.
    LMP_MOVES = 25, 8..=160, 12;
    /// In sixteenths of those, for the square of the plies left.
    LMP_MOVES_CURVE = 21, 0..=64, 9;
    /// How far below the best a move's policy score may be, in eighths of a policy unit.
    LMP_SHORTFALL = 22, 0..=64, 5;
    /// In quarters of those.
    LMP_SHORTFALL_A_PLY = 21, 0..=96, 10;
    /// A PV node tries as many moves as another with this much more depth.
    LMP_PV_DEPTH = 13, 0..=64, 12;
    /// Likewise a node whose moves have all lost so far.
    LMP_LOST_DEPTH = 23, 0..=64, 12;

    /// Reductions are depths. This one, in eighths, is multiplied by ln(depth) * ln(move number).
    LMR_BY_PLACE = 39, 0..=100, 14;
    /// For each eight policy units of `policy_gap`.
    LMR_BY_SHORTFALL = 44, 0..=120, 12;
    LMR_IF_PV = -8, -32..=16, 6;
    LMR_IF_CUT_NODE = 17, -8..=32, 6;
    LMR_IF_ALL_NODE = 4, -16..=24, 5;
    LMR_IF_THREATENED = -2, -16..=8, 5;
    LMR_IF_TT_MOVE = -3, -12..=8, 4;
    LMR_IF_ALPHA_RAISED = 6, 0..=20, 6;
    /// A late four mostly just delays a loss past the horizon.
    LMR_OF_FOUR = 7, -16..=32, 6;
    /// The least depth for an internal iterative reduction.
    IIR_DEPTH = 13, 8..=64, 10;
    IIR = 7, 0..=16, 4;
    /// The depth that a move costs, by the threat that it makes.
    STEP_IF_QUIET = 14, 4..=28, 3;
    STEP_OF_FOUR_THREE_THREAT = 6, 1..=16, 3;
    STEP_OF_THREE = 8, 1..=16, 2;
    STEP_OF_FOUR = 8, 1..=16, 3;
    /// Likewise if it answers a threat.
    STEP_OF_DEFENCE = 3, 1..=12, 2;
    STEP_OF_COUNTER_THREAT = 8, 1..=12, 3;
    STEP_OF_DELAYING_FOUR = 7, 1..=16, 3;

    /// Added to the static eval of the side to move.
    TEMPO = 5, -40..=60, 14;
    /// In 64ths: the static eval's share of a value at the horizon.
    BLEND_WEIGHT = 21, 0..=40, 10;
    /// The share falls to nothing at this depth.
    BLEND_DEPTH = 41, 16..=128, 24;
    /// The most that blending moves a value.
    LARGEST_BLEND = 38, 10..=200, 35;

    /// The most that each history adds to a move's score.
    CELL_HISTORY = 225, 0..=800, 120;
    COUNTERMOVE_HISTORY = 205, 0..=800, 120;
    /// In 8,192ths: how far each step of depth moves a history score.
    HISTORY_RATE = 37, 4..=120, 20;
    /// In 64ths: how much of each correction is added to a static eval.
    MOVE_CORRECTION = 46, -32..=96, 20;
    PAIR_CORRECTION = 31, -32..=96, 20;
    /// A larger error counts as this.
    LARGEST_ERROR = 159, 30..=500, 80;
    /// In 1,024ths: how far each ply of a search moves a correction towards its error.
    CORRECTION_RATE = 13, 2..=48, 8;
    /// Aspiration window: an iteration first searches within this of the last one's value.
    ASPIRATION = 17, 4..=100, 10;
}
