//! The openings of a match, in the order played.

use rand::SeedableRng;
use rand::seq::SliceRandom;

use crate::game::Point;
use crate::levels::Random;
use crate::record::openings::Opening;

/// A list of openings that starts again when it runs out. An empty one gives the empty board.
#[derive(Default)]
pub(crate) struct Book {
    pub openings: Vec<Opening>,
}

impl Book {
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
