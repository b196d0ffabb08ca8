//! The network in floats: its weights, or their gradients.

use crate::engine::nnue::Weights;
use crate::engine::nnue::features::{FIRST_MIX_ROW, colours, row_count};
use crate::engine::nnue::kernels::Aligned;
use crate::engine::nnue::network::{HEAD_UNIT, Head, LANES, ROW_UNIT};
use crate::rules::Rule;

pub(super) type Row = [f32; LANES];

#[derive(Clone)]
pub(super) struct Network {
    pub rule: Rule,
    pub rows: Vec<Aligned<Row>>,
    /// By colour.
    pub heads: Vec<Head<f32>>,
}

impl Network {
    pub fn zero(rule: Rule) -> Self {
        Self {
            rule,
            rows: vec![Aligned([0.0; _]); row_count(rule)],
            heads: vec![Head::zero(); colours(rule)],
        }
    }

    /// `weights` may be for another rule. Renju's two colours then start alike.
    pub fn import(rule: Rule, weights: &Weights) -> Self {
        let rows = weights.rows();
        let again = &rows[FIRST_MIX_ROW..];
        let row = |row: &[i8; LANES]| row.map(|weight| f32::from(weight) / ROW_UNIT as f32);
        let head = |head: &Head<i16>| {
            let numbers = head.numbers().into_iter();
            Head::from_numbers(numbers.map(|weight| f32::from(weight) / HEAD_UNIT as f32))
        };
        Self {
            rule,
            rows: rows
                .iter()
                .chain(again)
                .take(row_count(rule))
                .map(row)
                .map(Aligned)
                .collect(),
            heads: weights
                .heads()
                .cycle()
                .take(colours(rule))
                .map(head)
                .collect(),
        }
    }

    pub fn export(&self) -> Weights {
        let row = |row: &Aligned<Row>| row.0.map(|weight| (weight * ROW_UNIT as f32).round() as i8);
        let head = |head: &Head<f32>| {
            let numbers = head.numbers().into_iter();
            Head::from_numbers(numbers.map(|weight| (weight * HEAD_UNIT as f32).round() as i16))
        };
        let rows: Vec<_> = self.rows.iter().map(row).collect();
        Weights::new(self.rule, &rows, self.heads.iter().map(head).collect())
    }
}
