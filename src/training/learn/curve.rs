//! Elo against processor time, as an SVG picture. Lengths are in pixels.

use super::gate::GateResult;
use crate::svg::{Anchor, Axes, Picture};

const TITLE: &str = "Elo over the first weights, with 95% intervals; a dark point was promoted";
const LEFT: f64 = 64.0;
const TOP: f64 = 48.0;
const WIDTH: f64 = 560.0;
const HEIGHT: f64 = 280.0;
const GAP: f64 = 16.0;

pub(super) fn draw(gates: &[GateResult]) -> String {
    let seconds = gates.last().map_or(0.0, |gate| gate.processor_seconds);
    let (unit, unit_seconds) = if seconds < 4.0 * 3600.0 {
        ("minutes", 60.0)
    } else {
        ("hours", 3600.0)
    };
    let mut picture = Picture::default();
    picture.text((LEFT, TOP / 2.0), Anchor::Start, TITLE, "black");
    let heights = gates
        .iter()
        .flat_map(|gate| [gate.rating.low, gate.rating.high]);
    let axes = Axes::draw(
        &mut picture,
        (LEFT, TOP),
        (WIDTH, HEIGHT),
        seconds / unit_seconds,
        heights.chain([0.0]),
    );
    axes.label(&mut picture, &format!("Processor {unit}"));
    let y = |elo| axes.spot(0.0, elo).1;
    let spots = gates
        .iter()
        .map(|gate| axes.spot(gate.processor_seconds / unit_seconds, gate.rating.value));
    let spots: Vec<_> = [axes.spot(0.0, 0.0)].into_iter().chain(spots).collect();
    picture.line(&spots, "steelblue", 2.0);
    for (gate, &(x, middle)) in gates.iter().zip(&spots[1..]) {
        picture.line(
            &[(x, y(gate.rating.low)), (x, y(gate.rating.high))],
            "steelblue",
            1.0,
        );
        let colour = if gate.is_promoted {
            "midnightblue"
        } else {
            "lightsteelblue"
        };
        picture.disc((x, middle), 4.0, colour);
    }
    picture.finish(TITLE, (LEFT + WIDTH + 2.0 * GAP, TOP + HEIGHT + 4.0 * GAP))
}
