//! The weights for one rule or several.

mod file;

use super::features::{BLANK_ROW, Variant};
use super::layer::Layer;
use super::network::{FEATURES, HIDDEN, Head, POOLED, SECOND_LAYER};
use super::outcomes::NO_DRAW;
use super::rows::{RowTable, Rows};
use crate::rules::{Rule, Side};
pub use file::WeightsError;

/// A head, with its matrices laid out for the kernels.
pub(super) struct Layers {
    pub head: Head<i16>,
    pub hidden: Layer<POOLED, HIDDEN>,
    pub second: Layer<HIDDEN, SECOND_LAYER>,
    pub query: Layer<HIDDEN, FEATURES>,
    /// Added to the draw's logit.
    pub draw_offset: i32,
}

/// The network that `master` evaluates with, for one rule or several.
///
/// ```
/// use fivestone::{Engine, Rule, Weights};
///
/// # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/engine/nnue/built-in.weights");
/// let weights = Weights::from_bytes(&std::fs::read(path)?)?;
/// assert!(weights.rules().contains(&Rule::Caro));
///
/// let mut engine = Engine::new();
/// engine.set_weights(weights);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Weights {
    rules: Vec<Rule>,
    rows: RowTable,
    /// By variant.
    layers: [Option<Box<Layers>>; Variant::COUNT],
    /// The checksum of the file that they were read from.
    checksum: Option<u32>,
}

impl Weights {
    /// `heads` has one for each variant of `rules`, in order.
    pub(crate) fn new(
        rules: &[Rule],
        mut rows: RowTable,
        heads: impl IntoIterator<Item = Head<i16>>,
    ) -> Self {
        rows[usize::from(BLANK_ROW)] = [0; _];
        let mut weights = Self {
            rules: rules.to_vec(),
            rows,
            layers: Default::default(),
            checksum: None,
        };
        for (variant, head) in Variant::all(rules).zip(heads) {
            weights.layers[variant.index()] = Some(Box::new(Layers {
                hidden: Layer::new(&head.hidden),
                second: Layer::new(&head.second),
                query: Layer::new(&head.query),
                draw_offset: if head.has_draw_output() { 0 } else { NO_DRAW },
                head,
            }));
        }
        weights
    }

    /// The rules that they are for: at least one.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// In the order that [`super::features`] gives.
    pub(crate) fn rows(&self) -> &Rows {
        &self.rows
    }

    /// Weights of formats 2 and 3 have none.
    #[cfg_attr(not(feature = "tools"), expect(dead_code))]
    pub(crate) fn has_draw_output(&self, rule: Rule) -> bool {
        self.head(Variant::of(rule, Side::Black)).has_draw_output()
    }

    pub(crate) fn head(&self, variant: Variant) -> &Head<i16> {
        &self.layers(variant).head
    }

    pub(super) fn layers(&self, variant: Variant) -> &Layers {
        let layers = self.layers[variant.index()].as_ref();
        layers.expect("weights are used only under their own rules")
    }
}
