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

/// A list of openings that starts again when it runs out. An empty one gives the empty board.
#[derive(Default)]
pub(crate) struct Book {
    pub openings: Vec<Opening>,
}

impl Book {
    /// The openings to use when the user names none. They are stored, so that a match starts at
    /// once and means the same after the engine has changed; only a small board gets new ones.
    pub fn built_in(size: Size, rule: Rule, rounds: usize) -> Result<Self> {
        if size.width().min(size.height()) < SHORTEST_SIDE_FOR_STORED {
            let generator = Generator::new(size, rule, Recipe::default(), 1);
            let openings = generator.take(rounds.min(MOST_GENERATED)).collect();
            return Ok(Self { openings });
        }
        // Whether six in a row wins hardly matters to the first few stones.
        let stored = match rule {
            Rule::Freestyle | Rule::Standard => include_str!("books/freestyle.txt"),
            Rule::Caro | Rule::CaroExact => include_str!("books/caro.txt"),
            Rule::Renju => include_str!("books/renju.txt"),
        };
        let reader = OpeningReader {
            size,
            rule,
            most_stones: None,
        };
        let openings = reader.parse(stored)?;
        Ok(Self { openings })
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
