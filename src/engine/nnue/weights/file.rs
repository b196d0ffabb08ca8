//! Weights as bytes. `docs/network.md` gives the layouts.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::Weights;
use crate::engine::nnue::features::{FIRST_COMBO_ROW, Variant};
use crate::engine::nnue::network::{
    HIDDEN, Head, LANES, LINE_LANES, OneOutputHead, ROW, SECOND_LAYER, WIDTH,
};
use crate::engine::nnue::rows::RowTable;
use crate::rules::Rule;

const MAGIC: &[u8] = b"FIVEWGHT";
const VERSION: u8 = 4;
/// Its value has one output.
const WITHOUT_DRAWS: u8 = 3;
/// It has one output too. It holds one rule, and has no line vectors.
const FIRST_VERSION: u8 = 2;
type FirstHead = Head<i16, WIDTH, WIDTH, 1>;
const DIMENSIONS: [u8; 4] = [
    LANES as u8,
    LINE_LANES as u8,
    HIDDEN as u8,
    SECOND_LAYER as u8,
];

/// Why some bytes are not weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WeightsError {
    /// They are some other kind of file.
    #[error("it is not a Fivestone weights file")]
    NotWeights,
    /// They are in a format version that this release does not read.
    #[error("its format is version {0}, and this program reads {FIRST_VERSION} to {VERSION}")]
    Version(u8),
    /// They are for a network of another size.
    #[error("its network has the dimensions {0:?}, and this program's has {DIMENSIONS:?}")]
    Dimensions([u8; 4]),
    /// They are cut short or changed, as the text says.
    #[error("it is damaged: {0}")]
    Damaged(&'static str),
}

const CUT_SHORT: WeightsError = WeightsError::Damaged("it is cut short");

impl Weights {
    /// The built-in weights for `rule` alone, which are quicker to load than all.
    pub(crate) fn embedded(rule: Rule) -> Arc<Self> {
        static LOADED: [OnceLock<Arc<Weights>>; Rule::ALL.len()] = [const { OnceLock::new() }; _];
        Arc::clone(LOADED[rule as usize].get_or_init(|| Arc::new(Self::built_in(&[rule]))))
    }

    pub(crate) fn built_in(rules: &[Rule]) -> Self {
        decode(include_bytes!("../built-in.weights"), rules).expect("a test reads the file")
    }

    /// Reads the content of a weights file.
    ///
    /// # Errors
    ///
    /// If it is another kind of file, of a newer format, or damaged.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        decode(bytes, &Rule::ALL)
    }

    pub(crate) fn encode(&self) -> Vec<u8> {
        encode(self)
    }

    /// The CRC-32 at the end of their file, which identifies them.
    #[cfg_attr(not(feature = "tools"), expect(dead_code))]
    pub(crate) fn checksum(&self) -> u32 {
        self.checksum.unwrap_or_else(|| {
            let bytes = self.encode();
            crc32fast::hash(&bytes[..bytes.len() - 4])
        })
    }
}

fn encode(weights: &Weights) -> Vec<u8> {
    let rules = weights.rules();
    let mut bytes = [MAGIC, &[VERSION], &DIMENSIONS, &[rules.len() as u8]].concat();
    bytes.extend(rules.iter().map(|rule| rule.code()));
    for rows in row_ranges(rules) {
        bytes.extend_from_slice(bytemuck::cast_slice(&weights.rows()[rows]));
    }
    for variant in Variant::all(rules) {
        let numbers = weights.head(variant).numbers();
        bytes.extend(numbers.into_iter().flat_map(i16::to_le_bytes));
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// Leaves out the rules that are not `wanted`.
fn decode(bytes: &[u8], wanted: &[Rule]) -> Result<Weights, WeightsError> {
    let Some(&[version, ref rest @ ..]) = bytes.strip_prefix(MAGIC) else {
        return Err(WeightsError::NotWeights);
    };
    let (row_bytes, head_numbers) = match version {
        FIRST_VERSION => (LANES, FirstHead::LENGTH),
        WITHOUT_DRAWS => (ROW, OneOutputHead::<i16>::LENGTH),
        VERSION => (ROW, Head::<i16>::LENGTH),
        _ => return Err(WeightsError::Version(version)),
    };
    let (mut rest, &checksum) = rest.split_last_chunk().ok_or(CUT_SHORT)?;
    let checksum = u32::from_le_bytes(checksum);
    if crc32fast::hash(&bytes[..bytes.len() - 4]) != checksum {
        return Err(WeightsError::Damaged("the checksum is wrong"));
    }
    let mut rules = read_rules(&mut rest, version)?;
    let is_wanted = |variant| Variant::all(wanted).any(|other| other == variant);

    let mut table = RowTable::zero();
    for rows in row_ranges(&rules) {
        let stored = rest.split_off(..rows.len() * row_bytes).ok_or(CUT_SHORT)?;
        if row_ranges(wanted).any(|other| other == rows) {
            for (row, stored) in table[rows].iter_mut().zip(stored.chunks(row_bytes)) {
                row[..row_bytes].copy_from_slice(bytemuck::cast_slice(stored));
            }
        }
    }
    let mut heads = Vec::new();
    for variant in Variant::all(&rules) {
        let stored = rest.split_off(..2 * head_numbers).ok_or(CUT_SHORT)?;
        let numbers = stored.as_chunks().0.iter().copied().map(i16::from_le_bytes);
        if is_wanted(variant) {
            heads.push(match version {
                FIRST_VERSION => FirstHead::from_numbers(numbers).widened(),
                WITHOUT_DRAWS => OneOutputHead::from_numbers(numbers).widened(),
                _ => Head::from_numbers(numbers),
            });
        }
    }
    if !rest.is_empty() {
        return Err(WeightsError::Damaged("it has too many weights"));
    }
    rules.retain(|rule| wanted.contains(rule));
    Ok(Weights {
        checksum: Some(checksum),
        ..Weights::new(&rules, table, heads)
    })
}

fn read_rules(rest: &mut &[u8], version: u8) -> Result<Vec<Rule>, WeightsError> {
    let mut count = 1;
    if version != FIRST_VERSION {
        let Some(&[a, b, c, d, stated]) = rest.split_off(..5) else {
            return Err(CUT_SHORT);
        };
        if [a, b, c, d] != DIMENSIONS {
            return Err(WeightsError::Dimensions([a, b, c, d]));
        }
        count = usize::from(stated);
    }
    let codes = rest.split_off(..count).ok_or(CUT_SHORT)?;
    let known = |&code: &u8| Rule::all().find(|rule| rule.code() == code);
    let rules: Option<Vec<_>> = codes.iter().map(known).collect();
    let rules = rules.filter(|rules| !rules.is_empty());
    rules.ok_or(WeightsError::Damaged("its rule is unknown"))
}

/// The windows, then each variant's combos.
fn row_ranges(rules: &[Rule]) -> impl Iterator<Item = Range<usize>> {
    let combos = Variant::all(rules).map(Variant::combo_rows);
    std::iter::once(0..FIRST_COMBO_ROW).chain(combos)
}
