//! The openings of a match, in the order played.

use anyhow::Result;
use rand::SeedableRng;
use rand::seq::SliceRandom;

use super::generator::{Generator, OpeningCriteria};
use crate::arena::settings::League;
use crate::engine::Random;
use crate::formats::openings::{Opening, OpeningReader};
use crate::rules::{Point, Rule, Size};

/// The stored openings were judged on 15x15. On a board much smaller, the edges would unbalance them.
const MIN_SIDE_FOR_STORED: u8 = 13;
const MAX_GENERATED: usize = 1000;
const GENERATED_LABEL: &str = "generated-";
const LEAGUE_LABEL: &str = "league-";
const DEFAULT_SEED: u64 = 1;

/// A list of openings that starts again when it runs out. An empty one gives the empty board.
pub(crate) struct Book {
    pub openings: Vec<Opening>,
    origin: Origin,
}

enum Origin {
    List,
    League,
    /// Made for this match.
    Generated {
        seed: u64,
    },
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
                origin: Origin::Generated { seed },
            });
        }
        // Whether six in a row wins hardly matters to the first few stones.
        let text = match rule {
            Rule::Freestyle | Rule::Standard => include_str!("freestyle.txt"),
            Rule::Caro | Rule::CaroExact => include_str!("caro.txt"),
            Rule::Renju => include_str!("renju.txt"),
        };
        Self::stored(text, size, rule, seed)
    }

    /// Openings at the edges and in the corners, like Gomocup's. Each fits only its own board.
    pub fn of_league(league: League, seed: Option<u64>) -> Result<Self> {
        let text = match league.rule {
            Rule::Freestyle if league.size().width() == 20 => include_str!("edge/freestyle20.txt"),
            Rule::Freestyle | Rule::Standard => include_str!("edge/standard.txt"),
            Rule::Caro | Rule::CaroExact => include_str!("edge/caro.txt"),
            Rule::Renju => include_str!("edge/renju.txt"),
        };
        Ok(Self {
            origin: Origin::League,
            ..Self::stored(text, league.size(), league.rule, seed)?
        })
    }

    fn stored(text: &str, size: Size, rule: Rule, seed: Option<u64>) -> Result<Self> {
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
            origin: Origin::List,
        }
    }

    pub fn is_generated(label: &str) -> bool {
        label.starts_with(GENERATED_LABEL)
    }

    pub fn is_of_league(label: &str) -> bool {
        label.starts_with(LEAGUE_LABEL)
    }

    pub fn opening(&self, round: u32) -> &[Point] {
        let index = (round as usize).checked_rem(self.openings.len());
        index.map_or(&[], |index| &self.openings[index])
    }

    /// Stands for the openings in a results file, whatever their source and spelling. Generated
    /// ones go by their seed, since their number follows the length of the match.
    pub fn label(&self) -> String {
        let prefix = match self.origin {
            Origin::Generated { seed } => return format!("{GENERATED_LABEL}{seed}"),
            Origin::League => LEAGUE_LABEL,
            Origin::List => "",
        };
        let mut checksum = crc32fast::Hasher::new();
        for opening in &self.openings {
            opening
                .iter()
                .for_each(|point| checksum.update(&[point.x, point.y]));
            checksum.update(&[u8::MAX]);
        }
        format!("{prefix}{:08x}", checksum.finalize())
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

    #[test]
    fn every_league_has_different_openings_that_begin_near_an_edge() {
        for name in ["freestyle20", "freestyle15", "standard", "renju", "caro"] {
            let league: League = name.parse().unwrap();
            let openings = Book::of_league(league, None).unwrap().openings;
            assert_eq!(FxHashSet::from_iter(&openings).len(), 200, "{name}");
            let middle = 5..league.size().width() - 5;
            for opening in &openings {
                assert!((3..=13).contains(&opening.len()));
                assert!(!middle.contains(&opening[0].x) || !middle.contains(&opening[0].y));
            }
        }
    }
}
