//! One rule's weights, and their file. `docs/training.md` gives the layout.

use std::io::Read;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, bail, ensure};

use super::features::{PHASES, Section, Table, weight_count};
use crate::game::{Rule, Side};
use crate::pattern::Mix;

const MAGIC: &[u8] = b"FIVEWGHT";
const VERSION: u8 = 1;
const LARGEST_FILE: u64 = 16 << 20;

/// A value for each side to move and each phase, so that one vector addition updates them all.
pub(super) type Lanes = [i16; 2 * PHASES];

pub(super) fn lane(to_move: Side, phase: usize) -> usize {
    to_move.index() * PHASES + phase
}

pub(crate) struct Weights {
    rule: Rule,
    list: Vec<i16>,
    /// The value tables again, by the mix's owner and the mix.
    pub(super) lanes: Box<[[Lanes; Mix::SPAN]; 2]>,
}

impl Weights {
    pub fn new(rule: Rule, list: Vec<i16>) -> Self {
        assert_eq!(list.len(), weight_count(rule));
        let mut lanes: Box<[[Lanes; Mix::SPAN]; 2]> = bytemuck::zeroed_box();
        for to_move in Side::BOTH {
            for phase in 0..PHASES {
                for (owner, table) in [(to_move, Table::OwnValue), (!to_move, Table::OpposingValue)]
                {
                    let start = Section::new(rule, to_move, phase).start(table);
                    for (lanes, &weight) in lanes[owner.index()].iter_mut().zip(&list[start..]) {
                        lanes[lane(to_move, phase)] = weight;
                    }
                }
            }
        }
        Self { rule, list, lanes }
    }

    pub fn embedded(rule: Rule) -> Arc<Self> {
        static LOADED: [OnceLock<Arc<Weights>>; Rule::ALL.len()] = [const { OnceLock::new() }; _];
        let bytes: &[u8] = match rule {
            Rule::Freestyle => include_bytes!("tables/freestyle.weights"),
            Rule::Standard => include_bytes!("tables/standard.weights"),
            Rule::Caro => include_bytes!("tables/caro.weights"),
            Rule::CaroExact => include_bytes!("tables/caro-exact.weights"),
            Rule::Renju => include_bytes!("tables/renju.weights"),
        };
        let load = || Arc::new(Self::decode(bytes).expect("a test reads every embedded file"));
        Arc::clone(LOADED[rule as usize].get_or_init(load))
    }

    pub fn read(path: &Path) -> Result<Self> {
        let read = || {
            let mut bytes = Vec::new();
            std::fs::File::open(path)?
                .take(LARGEST_FILE + 1)
                .read_to_end(&mut bytes)?;
            ensure!(
                bytes.len() as u64 <= LARGEST_FILE,
                "it is larger than {} MiB",
                LARGEST_FILE >> 20
            );
            Self::decode(&bytes)
        };
        read().with_context(|| format!("cannot use the weights in {}", path.display()))
    }

    pub(super) fn decode(bytes: &[u8]) -> Result<Self> {
        let Some([version, rule, rest @ ..]) = bytes.strip_prefix(MAGIC) else {
            bail!("it is not a Fivestone weights file");
        };
        ensure!(
            *version == VERSION,
            "its format is version {version}, and this program reads version {VERSION}"
        );
        let (numbers, checksum) = rest.split_last_chunk().context("it is cut short")?;
        ensure!(
            crc32fast::hash(&bytes[..bytes.len() - 4]) == u32::from_le_bytes(*checksum),
            "it is damaged: the checksum is wrong"
        );
        let rule = rule.to_string().parse()?;
        ensure!(
            numbers.len() == 2 * weight_count(rule),
            "it has the wrong number of weights for {rule}"
        );
        Ok(Self::new(
            rule,
            numbers
                .as_chunks()
                .0
                .iter()
                .copied()
                .map(i16::from_le_bytes)
                .collect(),
        ))
    }

    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = [MAGIC, &[VERSION, self.rule.code()]].concat();
        bytes.extend(self.list.iter().flat_map(|weight| weight.to_le_bytes()));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// The one at the end of the file, which tells one set of weights from another.
    pub fn checksum(&self) -> u32 {
        let bytes = self.encode();
        crc32fast::hash(&bytes[..bytes.len() - 4])
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// In the order that [`super::features`] gives.
    pub fn list(&self) -> &[i16] {
        &self.list
    }
}
