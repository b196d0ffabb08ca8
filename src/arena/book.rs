//! The openings of a match, in the order played.

use anyhow::Result;
use rand::SeedableRng;
use rand::seq::SliceRandom;

use super::generator::{Generator, Recipe};
use crate::engine::Random;
use crate::formats::openings::{Opening, OpeningReader};
use crate::rules::{Point, Rule, Size};

/// The stored openings were judged on 15x15. On a board much smaller, the edges would tilt them.
const SHORTEST_SIDE_FOR_STORED: u8 = 13;
const MOST_GENERATED: usize = 1000;
const CURRENT: [&str; 3] = [
    include_str!("books/freestyle.txt"),
    include_str!("books/caro.txt"),
    include_str!("books/renju.txt"),
];
const FORMER: [&str; 3] = [
    include_str!("books/former/freestyle.txt"),
    include_str!("books/former/caro.txt"),
    include_str!("books/former/renju.txt"),
];

/// A list of openings that starts again when it runs out. An empty one gives the empty board.
#[derive(Default)]
pub(crate) struct Book {
    pub openings: Vec<Opening>,
}

impl Book {
    /// The openings to use when the user names none. They are stored, so that a match starts at
    /// once and means the same after the engine has changed; only a small board gets new ones.
    pub fn built_in(size: Size, rule: Rule, rounds: usize) -> Result<Self> {
        if Self::is_generated(size) {
            let generator = Generator::new(size, rule, Recipe::default(), 1);
            let openings = generator.take(rounds.min(MOST_GENERATED)).collect();
            return Ok(Self { openings });
        }
        Self::stored(CURRENT, size, rule)
    }

    /// The built-in openings of earlier releases, for a match that was begun with them.
    pub fn former(size: Size, rule: Rule) -> Result<Self> {
        Self::stored(FORMER, size, rule)
    }

    pub fn is_generated(size: Size) -> bool {
        size.width().min(size.height()) < SHORTEST_SIDE_FOR_STORED
    }

    fn stored([freestyle, caro, renju]: [&str; 3], size: Size, rule: Rule) -> Result<Self> {
        // Whether six in a row wins hardly matters to the first few stones.
        let text = match rule {
            Rule::Freestyle | Rule::Standard => freestyle,
            Rule::Caro | Rule::CaroExact => caro,
            Rule::Renju => renju,
        };
        let reader = OpeningReader {
            size,
            rule,
            most_stones: None,
        };
        Ok(Self {
            openings: reader.parse(text)?,
        })
    }

    pub fn shuffle(&mut self, seed: u64) {
        self.openings.shuffle(&mut Random::seed_from_u64(seed));
    }

    pub fn opening(&self, round: u32) -> &[Point] {
        let index = (round as usize).checked_rem(self.openings.len());
        index.map_or(&[], |index| &self.openings[index])
    }

    /// Stands for the openings in a results file, whatever their source and spelling.
    pub fn checksum(&self) -> String {
        let mut checksum = crc32fast::Hasher::new();
        for opening in &self.openings {
            opening
                .iter()
                .for_each(|point| checksum.update(&[point.x, point.y]));
            checksum.update(&[u8::MAX]);
        }
        format!("{:08x}", checksum.finalize())
    }
}

#[cfg(test)]
mod tests {
    use fxhash::FxHashSet;

    use super::*;

    #[test]
    fn every_rule_has_a_thousand_different_legal_openings() {
        for rule in Rule::ALL {
            let book = Book::built_in(Size::new(13, 32).unwrap(), rule, 1).unwrap();
            let openings: FxHashSet<_> = (0..1000).map(|round| book.opening(round)).collect();
            assert_eq!(openings.len(), 1000, "{rule}");
        }
    }
}
