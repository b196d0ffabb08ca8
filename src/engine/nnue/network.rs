//! The network's shape and units.
//!
//! ```text
//!            +--> cell vector ------------------+
//! six rows --+                                  +--> a cell's features
//!            +--> line vectors --> pair products+
//!
//! features --sum over the board--> pool --> hidden --> second --> win, draw, loss
//!    |                                        |
//!    +------------- dot product ----------- query --> move score
//! ```
//!
//! Features hold both sides' views. The head gets that of the side to move first.

use std::array::from_fn;

use super::features::{CONTEXTS, DISTANCES, PHASES};
use crate::rules::Side;

/// Numbers in one side's view of a cell vector, and of a line vector.
pub(crate) const LANES: usize = 32;
pub(crate) const LINE_LANES: usize = 16;
/// A row has a part for the cell vector, one for all four line vectors, and one for the line
/// vector in its own direction.
pub(crate) const ROW: usize = LANES + 2 * LINE_LANES;
pub(crate) const WIDTH: usize = 2 * LANES;
/// Both views of the cell vector, then both of the pair products.
pub(crate) const FEATURES: usize = WIDTH + 2 * LINE_LANES;
/// The pool's lanes. Summed over the whole board, two neighbouring lanes of the pair products are
/// equal, so the pool keeps half of them.
pub(crate) const POOLED: usize = WIDTH + LINE_LANES;
pub(crate) const HIDDEN: usize = 64;
pub(crate) const SECOND_LAYER: usize = 32;
/// The value's outputs: win, draw and loss.
pub(crate) const OUTCOMES: usize = 3;

/// What 1.0 is in cell vectors and their part of a row, and in a cell's features.
pub(crate) const ROW_UNIT: i32 = 64;
/// A cell's vector lies between 0 and this.
pub(crate) const CELL_CEILING: i16 = 127;
/// What 1.0 is in line vectors and their parts of a row.
#[cfg(feature = "tools")]
pub(crate) const LINE_UNIT: i32 = 16;
/// A line vector lies between 0 and this, so that the sum of eight fits in a byte.
pub(crate) const LINE_CEILING: i8 = 31;
/// Pair products lose this many bits to become a cell's features, or to enter the head.
pub(crate) const PAIR_BITS: i32 = 4;
pub(crate) const POOLED_PAIR_BITS: i32 = 3;
/// The limit on a query's lanes for the pair products, so that a move score fits in 32 bits.
pub(crate) const MAX_QUERY: i16 = 30_000;
/// What 1.0 is in the head's weights and layers. The pool enters unscaled, so 16 cells make 1.0.
pub(crate) const HEAD_UNIT: i32 = 1024;
/// The difference in score between two moves of which one is e times as likely to be best.
pub(crate) const POLICY_UNIT: i32 = 128;

/// Puts `side`'s view first in place of Black's. Doing it again puts Black's back.
#[inline(always)]
pub(crate) fn viewed_by<Number: Copy, const LENGTH: usize>(
    features: &[Number; LENGTH],
    side: Side,
) -> [Number; LENGTH] {
    let mut viewed_by = *features;
    if side == Side::White {
        for (start, half) in [(0, LANES), (WIDTH, (LENGTH - WIDTH) / 2)] {
            viewed_by[start..][..half].copy_from_slice(&features[start + half..][..half]);
            viewed_by[start + half..][..half].copy_from_slice(&features[start..][..half]);
        }
    }
    viewed_by
}

/// All that follows the pool, in the engine's integers or the trainer's floats. A matrix goes by
/// input and then by output.
#[derive(Clone)]
#[repr(align(64))]
pub(crate) struct Head<
    Number,
    const INPUTS: usize = POOLED,
    const QUERY: usize = FEATURES,
    const VALUES: usize = OUTCOMES,
> {
    pub hidden: [[Number; HIDDEN]; INPUTS],
    pub hidden_biases: [[Number; HIDDEN]; CONTEXTS],
    pub second: [[Number; SECOND_LAYER]; HIDDEN],
    pub second_bias: [Number; SECOND_LAYER],
    /// Unlike the other matrices, by output.
    pub value: [[Number; SECOND_LAYER]; VALUES],
    pub query: [[Number; QUERY]; HIDDEN],
    pub query_biases: [[Number; QUERY]; PHASES],
    /// By phase: from the opponent's last move, and from one's own.
    pub distances: [[[Number; DISTANCES]; 2]; PHASES],
}

/// As weights of version 3 and snapshots of version 2 have it.
pub(crate) type OneOutputHead<Number> = Head<Number, POOLED, FEATURES, 1>;

impl<Number: Copy + Default, const INPUTS: usize, const QUERY: usize, const VALUES: usize>
    Head<Number, INPUTS, QUERY, VALUES>
{
    pub const LENGTH: usize = size_of::<Self>() / size_of::<Number>();

    pub fn zero() -> Self {
        let zero = Number::default();
        Self {
            hidden: [[zero; _]; _],
            hidden_biases: [[zero; _]; _],
            second: [[zero; _]; _],
            second_bias: [zero; _],
            value: [[zero; _]; _],
            query: [[zero; _]; _],
            query_biases: [[zero; _]; _],
            distances: [[[zero; _]; _]; _],
        }
    }

    /// Every number, in the order of the file.
    pub fn parts(&mut self) -> [&mut [Number]; 8] {
        [
            self.hidden.as_flattened_mut(),
            self.hidden_biases.as_flattened_mut(),
            self.second.as_flattened_mut(),
            &mut self.second_bias,
            self.value.as_flattened_mut(),
            self.query.as_flattened_mut(),
            self.query_biases.as_flattened_mut(),
            self.distances.as_flattened_mut().as_flattened_mut(),
        ]
    }

    pub fn from_numbers(numbers: impl IntoIterator<Item = Number>) -> Self {
        let mut head = Self::zero();
        for (index, number) in head.parts().into_iter().flatten().zip(numbers) {
            *index = number;
        }
        head
    }

    pub fn numbers(&self) -> Vec<Number> {
        self.clone().parts().map(|part| &*part).concat()
    }
}

impl<Number: Copy + Default + PartialEq> Head<Number> {
    /// False for a head that was trained with one output. That output then stands as the win's
    /// logit, and the loss's logit is zero.
    pub fn has_draw_output(&self) -> bool {
        self.value[1] != [Number::default(); _]
    }
}

impl<Number: Copy + Default, const INPUTS: usize, const QUERY: usize>
    Head<Number, INPUTS, QUERY, 1>
{
    /// A head of an earlier format, with weights of zero for all that it lacks.
    pub fn widened(&self) -> Head<Number> {
        let zero = Number::default();
        let query = |query: [Number; QUERY]| from_fn(|lane| *query.get(lane).unwrap_or(&zero));
        Head {
            hidden: from_fn(|lane| *self.hidden.get(lane).unwrap_or(&[zero; _])),
            hidden_biases: self.hidden_biases,
            second: self.second,
            second_bias: self.second_bias,
            value: [self.value[0], [zero; _], [zero; _]],
            query: self.query.map(query),
            query_biases: self.query_biases.map(query),
            distances: self.distances,
        }
    }
}
