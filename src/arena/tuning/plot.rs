//! Each parameter's path, as SVG. Lengths are in pixels.

use super::run::TuningRun;
use crate::svg::{Anchor, Axes, Picture};

const COLUMNS: usize = 3;
const EXTENT: (f64, f64) = (250.0, 120.0);
/// Round each plot, for its labels.
const MARGIN: (f64, f64) = (80.0, 40.0);

pub(crate) fn draw(run: &TuningRun) -> String {
    let cell = (EXTENT.0 + MARGIN.0, EXTENT.1 + 2.0 * MARGIN.1);
    let mut picture = Picture::default();
    for (index, (parameter, value)) in run.current().enumerate() {
        let left = MARGIN.0 + cell.0 * (index % COLUMNS) as f64;
        let top = MARGIN.1 + cell.1 * (index / COLUMNS) as f64;
        let path = run
            .path
            .iter()
            .map(|(pairs, values)| (*pairs, values[index]));
        let path = path.chain([(run.pairs_played, value)]);
        // A drift of less than a step should look small.
        let near = [-1.0, 1.0].map(|sign| parameter.clamp(parameter.start + sign * parameter.step));
        let heights = path.clone().map(|(_, value)| value).chain(near);
        let pairs = run.pairs().max(run.pairs_played);
        let axes = Axes::draw(&mut picture, (left, top), EXTENT, pairs.into(), heights);
        let spots: Vec<_> = path
            .map(|(pairs, value)| axes.spot(pairs.into(), value))
            .collect();
        picture.line(&spots, "steelblue", 2.0);
        let caption = format!("{}: {}", parameter.name, parameter.format(value));
        let above = (left, top - MARGIN.1 / 2.0);
        picture.text(above, Anchor::Start, caption, "black");
    }
    let count = run.parameters.len();
    let extent = (
        cell.0 * count.min(COLUMNS) as f64 + MARGIN.1,
        cell.1 * count.div_ceil(COLUMNS) as f64,
    );
    picture.finish("Each parameter by pairs of games", extent)
}
