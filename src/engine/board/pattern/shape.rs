//! What a stone makes of one line. Only fives through that stone count.

use crate::rules::Side;

/// How far a line is from a win. Examples are freestyle, with the new stone included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    /// No five fits.
    Dead,
    /// Black in Renju: an overline, or two fours on the one line.
    Foul,
    One,
    OpenOne,
    Two,
    /// One move from an open three: `..XX..`
    OpenTwo,
    /// One move from a four: `OXXX..`
    Three,
    /// One move from an open four: `.XXX..`
    OpenThree,
    /// One move from a win: `OXXXX.`
    Four,
    /// A four that no single stone stops: `.XXXX.`
    OpenFour,
    Five,
}

impl Rank {
    /// For a rank below a four: what one more stone makes of it.
    pub(super) fn raised(self) -> Option<Self> {
        match self {
            Self::One => Some(Self::Two),
            Self::Two => Some(Self::Three),
            Self::Three => Some(Self::Four),
            Self::OpenOne => Some(Self::OpenTwo),
            Self::OpenTwo => Some(Self::OpenThree),
            Self::OpenThree => Some(Self::OpenFour),
            Self::Dead | Self::Foul | Self::Four | Self::OpenFour | Self::Five => None,
        }
    }

    /// The moves to an open four for an open rank, and to a five for the others.
    pub(super) fn stones_lacking(self) -> u8 {
        let last_move = u8::from(self == Self::Four);
        self.raised()
            .map_or(last_move, |next| 1 + next.stones_lacking())
    }
}

/// A rank, graded by how many cells raise it or, for a four, stop it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub(crate) enum Shape {
    Dead,
    Foul,
    One,
    OpenOne,
    Two,
    OpenTwo,
    WideOpenTwo,
    WidestOpenTwo,
    Three,
    WideThree,
    OpenThree,
    WideOpenThree,
    /// Caro only: a four with two parries.
    LooseFour,
    Four,
    OpenFour,
    Five,
}

impl Shape {
    pub const COUNT: usize = 16;
    pub const ALL: [Self; Self::COUNT] = [
        Self::Dead,
        Self::Foul,
        Self::One,
        Self::OpenOne,
        Self::Two,
        Self::OpenTwo,
        Self::WideOpenTwo,
        Self::WidestOpenTwo,
        Self::Three,
        Self::WideThree,
        Self::OpenThree,
        Self::WideOpenThree,
        Self::LooseFour,
        Self::Four,
        Self::OpenFour,
        Self::Five,
    ];

    /// From the low four bits.
    #[inline]
    pub(super) fn from_bits(bits: u8) -> Self {
        Self::ALL[usize::from(bits) % Self::COUNT]
    }

    #[inline]
    pub fn rank(self) -> Rank {
        match self {
            Self::Dead => Rank::Dead,
            Self::Foul => Rank::Foul,
            Self::One => Rank::One,
            Self::OpenOne => Rank::OpenOne,
            Self::Two => Rank::Two,
            Self::OpenTwo | Self::WideOpenTwo | Self::WidestOpenTwo => Rank::OpenTwo,
            Self::Three | Self::WideThree => Rank::Three,
            Self::OpenThree | Self::WideOpenThree => Rank::OpenThree,
            Self::LooseFour | Self::Four => Rank::Four,
            Self::OpenFour => Rank::OpenFour,
            Self::Five => Rank::Five,
        }
    }
}

/// Both sides' shapes on the four lines through a cell: a byte a line, Black in its low half.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shapes(u32);

impl Shapes {
    #[inline]
    pub fn pair(self, direction: usize) -> u8 {
        self.0.to_le_bytes()[direction]
    }

    /// By XOR: a masked write becomes a one-byte store, which stalls the next load of the word.
    #[inline]
    pub fn with_pair(self, direction: usize, pair: u8) -> Self {
        Self(self.0 ^ u32::from(self.pair(direction) ^ pair) << (8 * direction))
    }

    /// One side's shapes, by direction.
    #[inline]
    pub fn of(self, side: Side) -> [Shape; 4] {
        (self.0 >> (4 * side.index()))
            .to_le_bytes()
            .map(Shape::from_bits)
    }

    /// One side's shapes, two to a byte, in no particular order.
    #[inline]
    pub(super) fn packed(self, side: Side) -> [u8; 2] {
        let spread = (self.0 >> (4 * side.index())) & 0x0f0f_0f0f;
        ((spread | spread >> 12) as u16).to_le_bytes()
    }
}
