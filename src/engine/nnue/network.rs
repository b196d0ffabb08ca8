//! The network's shape and units.
//!
//! ```text
//! six rows --sum, clip--> cell vector --sum over the board--> pool --> hidden --> narrow --> value
//!                              |                                         |
//!                              +------------- dot product ------------ query --> move score
//! ```
//!
//! A cell's vector holds both sides' views. The head gets that of the side to move first.

use super::features::{CONTEXTS, DISTANCES, PHASES};

/// Numbers in a row, which is one side's view.
pub(crate) const LANES: usize = 32;
pub(crate) const WIDTH: usize = 2 * LANES;
pub(crate) const HIDDEN: usize = 64;
pub(crate) const NARROW: usize = 32;

/// What 1.0 is in rows and cell vectors.
pub(crate) const ROW_UNIT: i32 = 64;
/// A cell's vector lies between 0 and this.
pub(crate) const CEILING: i16 = 127;
/// What 1.0 is in the head's weights and layers. The pool enters unscaled, so 16 cells make 1.0.
pub(crate) const HEAD_UNIT: i32 = 1024;
/// A value of this size means odds of e to 1.
pub(crate) const VALUE_UNIT: i32 = 200;
/// The difference in score between two moves of which one is e times as likely to be best.
pub(crate) const POLICY_UNIT: i32 = 128;

/// All that follows the pool, in the engine's integers or the trainer's floats. A matrix goes by
/// input and then by output.
#[derive(Clone)]
#[repr(align(64))]
pub(crate) struct Head<Number> {
    pub hidden: [[Number; HIDDEN]; WIDTH],
    pub hidden_biases: [[Number; HIDDEN]; CONTEXTS],
    pub narrow: [[Number; NARROW]; HIDDEN],
    pub narrow_bias: [Number; NARROW],
    pub value: [Number; NARROW],
    pub query: [[Number; WIDTH]; HIDDEN],
    pub query_biases: [[Number; WIDTH]; PHASES],
    /// By phase: from the opponent's last move, and from one's own.
    pub distances: [[[Number; DISTANCES]; 2]; PHASES],
}

impl<Number: Copy + Default> Head<Number> {
    pub const LENGTH: usize = size_of::<Self>() / size_of::<Number>();

    pub fn zero() -> Self {
        let zero = Number::default();
        Self {
            hidden: [[zero; _]; _],
            hidden_biases: [[zero; _]; _],
            narrow: [[zero; _]; _],
            narrow_bias: [zero; _],
            value: [zero; _],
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
            self.narrow.as_flattened_mut(),
            &mut self.narrow_bias,
            &mut self.value,
            self.query.as_flattened_mut(),
            self.query_biases.as_flattened_mut(),
            self.distances.as_flattened_mut().as_flattened_mut(),
        ]
    }

    pub fn from_numbers(numbers: impl IntoIterator<Item = Number>) -> Self {
        let mut head = Self::zero();
        for (place, number) in head.parts().into_iter().flatten().zip(numbers) {
            *place = number;
        }
        head
    }

    pub fn numbers(&self) -> Vec<Number> {
        self.clone().parts().map(|part| &*part).concat()
    }
}
