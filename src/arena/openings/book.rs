//! The openings of a match, in the order played.

use anyhow::Result;
use rand::SeedableRng;
use rand::seq::SliceRandom;

use super::generator::{Generator, OpeningCriteria};
use crate::engine::Random;
use crate::formats::openings::{Opening, OpeningReader};
use crate::rules::{Point, Rule, Size};

/// The stored openings were judged on 15x15. On a board much smaller, the edges would unbalance them.
const MIN_SIDE_FOR_STORED: u8 = 13;
const MAX_GENERATED: usize = 1000;
const GENERATED_LABEL: &str = "generated-";
const DEFAULT_SEED: u64 = 1;

/// A list of openings that starts again when it runs out. An empty one gives the empty board.
pub(crate) struct Book {
    pub openings: Vec<Opening>,
    /// The seed of the generator, if it made them for this match.
    seed: Option<u64>,
}

impl Book {
    /// The openings to use when the user names none. They are stored, so that a match starts at
    /// once and means the same after the engine has changed; only a small board gets new ones.
    pub fn built_in(size: Size, rule: Rule, rounds: usize, seed: Option<u64>) -> Result<Self> {
        if size.width().min(size.height()) < MIN_SIDE_FOR_STORED {
            let seed = seed.unwrap_or(DEFAULT_SEED);
            let generator = Generator::new(size, rule, OpeningCriteria::default(), seed);
            return Ok(Self {
                openings: generator.take(rounds.min(MAX_GENERATED)).collect(),
                seed: Some(seed),
            });
        }
        // Whether six in a row wins hardly matters to the first few stones.
        let text = match rule {
            Rule::Freestyle | Rule::Standard => include_str!("freestyle.txt"),
            Rule::Caro | Rule::CaroExact => include_str!("caro.txt"),
            Rule::Renju => include_str!("renju.txt"),
        };
        let reader = OpeningReader {
            size,
            rule,
            max_stones: None,
        };
        Ok(Self::new(reader.parse(text)?, seed))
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
    use fxhash::FxHashSet;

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
