//! One rule's weights, and their file. `docs/training.md` gives the layout.

use std::sync::{Arc, OnceLock};

use super::features::{ROW_SPAN, colours, row_count};
use super::kernels::Layer;
use super::network::{HIDDEN, Head, LANES, NARROW, WIDTH};
use crate::rules::Rule;

const MAGIC: &[u8] = b"FIVEWGHT";
const VERSION: u8 = 2;

/// Why some bytes are not weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WeightsError {
    /// They are some other kind of file.
    #[error("it is not a Fivestone weights file")]
    NotWeights,
    /// They are in a format version that this release does not read.
    #[error("its format is version {0}, and this program reads version {VERSION}")]
    Version(u8),
    /// They are cut short or changed, as the text says.
    #[error("it is damaged: {0}")]
    Damaged(&'static str),
}

/// A head's matrices, laid out for the kernels.
pub(super) struct Layers {
    pub hidden: Layer<WIDTH, HIDDEN>,
    pub narrow: Layer<HIDDEN, NARROW>,
    pub query: Layer<HIDDEN, WIDTH>,
}

/// The network that `master` evaluates with under one rule.
///
/// ```
/// use fivestone::{Engine, Rule, Weights};
///
/// # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/engine/nnue/nets/caro.weights");
/// let weights = Weights::from_bytes(&std::fs::read(path)?)?;
/// assert_eq!(weights.rule(), Rule::Caro);
///
/// let mut engine = Engine::new();
/// engine.set_weights(weights);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Weights {
    rule: Rule,
    pub(super) rows: Box<[[i8; LANES]; ROW_SPAN]>,
    /// By colour.
    pub(super) heads: Vec<(Head<i16>, Layers)>,
}

impl Weights {
    pub(crate) fn new(rule: Rule, rows: &[[i8; LANES]], heads: Vec<Head<i16>>) -> Self {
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

    pub(crate) fn embedded(rule: Rule) -> Arc<Self> {
        static LOADED: [OnceLock<Arc<Weights>>; Rule::ALL.len()] = [const { OnceLock::new() }; _];
        let bytes: &[u8] = match rule {
            Rule::Freestyle => include_bytes!("nets/freestyle.weights"),
            Rule::Standard => include_bytes!("nets/standard.weights"),
            Rule::Caro => include_bytes!("nets/caro.weights"),
            Rule::CaroExact => include_bytes!("nets/caro-exact.weights"),
            Rule::Renju => include_bytes!("nets/renju.weights"),
        };
        let load = || Arc::new(Self::from_bytes(bytes).expect("a test reads every embedded file"));
        Arc::clone(LOADED[rule as usize].get_or_init(load))
    }

    /// Reads the content of a weights file.
    ///
    /// # Errors
    ///
    /// If it is another kind of file, of a newer format, or damaged.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        use WeightsError::{Damaged, NotWeights, Version};
        let Some([version, rule, rest @ ..]) = bytes.strip_prefix(MAGIC) else {
            return Err(NotWeights);
        };
        if *version != VERSION {
            return Err(Version(*version));
        }
        let (numbers, checksum) = rest.split_last_chunk().ok_or(Damaged("it is cut short"))?;
        if crc32fast::hash(&bytes[..bytes.len() - 4]) != u32::from_le_bytes(*checksum) {
            return Err(Damaged("the checksum is wrong"));
        }
        let rule = rule
            .to_string()
            .parse()
            .or(Err(Damaged("its rule is unknown")))?;
        let (row_bytes, head_bytes) = (row_count(rule) * LANES, 2 * Head::<i16>::LENGTH);
        if numbers.len() != row_bytes + colours(rule) * head_bytes {
            return Err(Damaged("it has the wrong number of weights"));
        }
        let (rows, heads) = numbers.split_at(row_bytes);
        let heads = heads.chunks(head_bytes).map(|bytes| {
            Head::from_numbers(bytes.as_chunks().0.iter().copied().map(i16::from_le_bytes))
        });
        Ok(Self::new(rule, bytemuck::cast_slice(rows), heads.collect()))
    }

    pub(crate) fn encode(&self) -> Vec<u8> {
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
    pub(crate) fn checksum(&self) -> u32 {
        let bytes = self.encode();
        crc32fast::hash(&bytes[..bytes.len() - 4])
    }

    /// The rule that they are for.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// In the order that [`super::features`] gives.
    pub(crate) fn rows(&self) -> &[[i8; LANES]] {
        &self.rows[..row_count(self.rule)]
    }

    pub(crate) fn heads(&self) -> impl Iterator<Item = &Head<i16>> + Clone {
        self.heads.iter().map(|(head, _)| head)
    }
}
