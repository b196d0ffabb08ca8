//! The openings of a match, in the order played.

use anyhow::Result;
use fxhash::FxHashSet;
use rand::SeedableRng;
use rand::seq::SliceRandom;

use super::generator::{Generator, Recipe};
use crate::engine::Random;
use crate::formats::openings::{Opening, OpeningReader};
use crate::rules::{Point, Rule, Size};

/// The stored openings were judged on 15x15. On a board much smaller, the edges would tilt them.
const SHORTEST_SIDE_FOR_STORED: u8 = 13;
const MAX_GENERATED: usize = 1000;
const GENERATED_LABEL: &str = "generated-";
const USUAL_SEED: u64 = 1;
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
pub(crate) struct Book {
    pub openings: Vec<Opening>,
    /// What generated them, if they were made for this match.
    seed: Option<u64>,
}

impl Book {
    /// The openings to use when the user names none. They are stored, so that a match starts at
    /// once and means the same after the engine has changed; only a small board gets new ones.
    pub fn built_in(size: Size, rule: Rule, rounds: usize, seed: Option<u64>) -> Result<Self> {
        if size.width().min(size.height()) < SHORTEST_SIDE_FOR_STORED {
            let seed = seed.unwrap_or(USUAL_SEED);
            let generator = Generator::new(size, rule, Recipe::default(), seed);
            return Ok(Self {
                openings: generator.take(rounds.min(MAX_GENERATED)).collect(),
                seed: Some(seed),
            });
        }
        Self::stored(CURRENT, size, rule, seed)
    }

    /// The built-in openings of earlier releases, for a match that was begun with them.
    pub fn former(size: Size, rule: Rule, seed: Option<u64>) -> Result<Self> {
        Self::stored(FORMER, size, rule, seed)
    }

    /// `seed` shuffles them.
    pub fn new(mut openings: Vec<Opening>, seed: Option<u64>) -> Self {
        if let Some(seed) = seed {
            openings.shuffle(&mut Random::seed_from_u64(seed));
        }
        Self {
            openings,
            seed: None,
        }
    }

    pub fn is_generated(label: &str) -> bool {
        label.starts_with(GENERATED_LABEL)
    }

    /// Whether release 0.1 could have generated them all. It always used the usual seed.
    pub(super) fn were_generated(size: Size, rule: Rule, openings: FxHashSet<Opening>) -> bool {
        Generator::new(size, rule, Recipe::default(), USUAL_SEED).proposes(openings)
    }

    fn stored(
        [freestyle, caro, renju]: [&str; 3],
        size: Size,
        rule: Rule,
        seed: Option<u64>,
    ) -> Result<Self> {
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
        Ok(Self::new(reader.parse(text)?, seed))
    }

    pub fn opening(&self, round: u32) -> &[Point] {
        let index = (round as usize).checked_rem(self.openings.len());
        index.map_or(&[], |index| &self.openings[index])
    }

    /// Stands for the openings in a results file, whatever their source and spelling. Generated
    /// ones go by their seed, since their number follows the length of the match.
    pub fn label(&self) -> String {
        if let Some(seed) = self.seed {
            return format!("{GENERATED_LABEL}{seed}");
        }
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
    use super::*;

    #[test]
    fn every_rule_has_a_thousand_different_legal_openings() {
        for rule in Rule::ALL {
            let book = Book::built_in(Size::new(13, 32).unwrap(), rule, 1, None).unwrap();
            let openings: FxHashSet<_> = (0..1000).map(|round| book.opening(round)).collect();
            assert_eq!(openings.len(), 1000, "{rule}");
        }
    }
}
