//! One rule's weights, and their file. `docs/training.md` gives the layout.

use std::io::Read;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, bail, ensure};

use super::features::{ROW_SPAN, colours, row_count};
use super::kernels::Layer;
use super::network::{HIDDEN, Head, LANES, NARROW, WIDTH};
use crate::rules::Rule;

const MAGIC: &[u8] = b"FIVEWGHT";
const VERSION: u8 = 2;
const LARGEST_FILE: u64 = 16 << 20;

/// A head's matrices, laid out for the kernels.
pub(super) struct Layers {
    pub hidden: Layer<WIDTH, HIDDEN>,
    pub narrow: Layer<HIDDEN, NARROW>,
    pub query: Layer<HIDDEN, WIDTH>,
}

pub(crate) struct Weights {
    rule: Rule,
    pub(super) rows: Box<[[i8; LANES]; ROW_SPAN]>,
    /// By colour.
    pub(super) heads: Vec<(Head<i16>, Layers)>,
}

impl Weights {
    pub fn new(rule: Rule, rows: &[[i8; LANES]], heads: Vec<Head<i16>>) -> Self {
        assert_eq!(heads.len(), colours(rule));
        let with_layers = |head: Head<i16>| {
            let layers = Layers {
                hidden: Layer::new(&head.hidden),
                narrow: Layer::new(&head.narrow),
                query: Layer::new(&head.query),
            };
            (head, layers)
        };
        let mut weights = Self {
            rule,
            rows: bytemuck::zeroed_box(),
            heads: heads.into_iter().map(with_layers).collect(),
        };
        weights.rows[..row_count(rule)].copy_from_slice(rows);
        weights
    }

    pub fn embedded(rule: Rule) -> Arc<Self> {
        static LOADED: [OnceLock<Arc<Weights>>; Rule::ALL.len()] = [const { OnceLock::new() }; _];
        let bytes: &[u8] = match rule {
            Rule::Freestyle => include_bytes!("nets/freestyle.weights"),
            Rule::Standard => include_bytes!("nets/standard.weights"),
            Rule::Caro => include_bytes!("nets/caro.weights"),
            Rule::CaroExact => include_bytes!("nets/caro-exact.weights"),
            Rule::Renju => include_bytes!("nets/renju.weights"),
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
        let (row_bytes, head_bytes) = (row_count(rule) * LANES, 2 * Head::<i16>::LENGTH);
        ensure!(
            numbers.len() == row_bytes + colours(rule) * head_bytes,
            "it has the wrong number of weights for {rule}"
        );
        let (rows, heads) = numbers.split_at(row_bytes);
        let heads = heads.chunks(head_bytes).map(|bytes| {
            Head::from_numbers(bytes.as_chunks().0.iter().copied().map(i16::from_le_bytes))
        });
        Ok(Self::new(rule, bytemuck::cast_slice(rows), heads.collect()))
    }

    pub fn encode(&self) -> Vec<u8> {
        let start = [VERSION, self.rule.code()];
        let mut bytes = [MAGIC, &start, bytemuck::cast_slice(self.rows())].concat();
        bytes.extend(
            self.heads()
                .flat_map(Head::numbers)
                .flat_map(i16::to_le_bytes),
        );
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
    pub fn rows(&self) -> &[[i8; LANES]] {
        &self.rows[..row_count(self.rule)]
    }

    pub fn heads(&self) -> impl Iterator<Item = &Head<i16>> + Clone {
        self.heads.iter().map(|(head, _)| head)
    }
}
