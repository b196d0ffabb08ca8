//! A framed plot with a grid, which maps values to points of the picture.

use std::ops::RangeInclusive;

use super::picture::{Anchor, Picture, Spot};

const GAP: f64 = 16.0;

pub(crate) struct Axes {
    corner: Spot,
    extent: (f64, f64),
    x: Scale,
    y: Scale,
}

/// A range widened to whole ticks.
pub(crate) struct Scale {
    step: f64,
    ticks: RangeInclusive<i64>,
}

impl Axes {
    /// From 0 to `last_x`, and far enough up and down for all of `heights`.
    pub fn draw(
        picture: &mut Picture,
        corner: Spot,
        extent: (f64, f64),
        last_x: f64,
        heights: impl Iterator<Item = f64>,
    ) -> Self {
        let (x, y) = (Scale::over([0.0, last_x]), Scale::over(heights));
        let axes = Self {
            corner,
            extent,
            x,
            y,
        };
        let (left, right, bottom) = (corner.0, corner.0 + extent.0, corner.1 + extent.1);
        for value in axes.y.tick_values() {
            let (_, y) = axes.spot(0.0, value);
            picture.line(&[(left, y), (right, y)], "gainsboro", 1.0);
            picture.text((left - GAP, y), Anchor::End, value as f32, "black");
        }
        for value in axes.x.tick_values() {
            let (x, _) = axes.spot(value, 0.0);
            picture.text((x, bottom + GAP), Anchor::Middle, value as f32, "black");
        }
        axes
    }

    /// Under the horizontal axis.
    pub fn label(&self, picture: &mut Picture, words: &str) {
        let below = (
            self.corner.0 + self.extent.0 / 2.0,
            self.corner.1 + self.extent.1 + 2.5 * GAP,
        );
        picture.text(below, Anchor::Middle, words, "black");
    }

    pub fn spot(&self, x: f64, y: f64) -> Spot {
        (
            self.corner.0 + self.extent.0 * self.x.share(x),
            self.corner.1 + self.extent.1 * (1.0 - self.y.share(y)),
        )
    }
}

impl Scale {
    pub fn over(values: impl IntoIterator<Item = f64>) -> Self {
        let widen = |(low, high): (f64, f64), value| (low.min(value), high.max(value));
        let (lowest, highest) = values.into_iter().fold((f64::MAX, f64::MIN), widen);
        let step = tick_step(highest - lowest);
        let first = (lowest / step).floor() as i64;
        Self {
            step,
            ticks: first..=((highest / step).ceil() as i64).max(first + 1),
        }
    }

    pub fn tick_values(&self) -> impl Iterator<Item = f64> {
        self.ticks.clone().map(|tick| tick as f64 * self.step)
    }

    /// From 0 at the first tick to 1 at the last.
    pub fn share(&self, value: f64) -> f64 {
        (value / self.step - *self.ticks.start() as f64)
            / (self.ticks.end() - self.ticks.start()) as f64
    }
}

/// The smallest of 1, 2 or 5 times a power of ten that covers `range` in six steps of an axis.
fn tick_step(range: f64) -> f64 {
    let least = if range > 0.0 { range / 6.0 } else { 1.0 };
    let power = 10_f64.powf(least.log10().floor());
    let steps = [1.0, 2.0, 5.0].map(|digit| digit * power);
    steps
        .into_iter()
        .find(|&step| step >= least)
        .unwrap_or(10.0 * power)
}
