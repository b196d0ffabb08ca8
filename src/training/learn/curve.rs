//! Elo against processor time, as an SVG picture. Lengths are in pixels.

use super::gate::GateResult;
use crate::svg::{Anchor, Picture, tick_step};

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
    let time_step = tick_step(seconds / unit_seconds);
    let times = (seconds / unit_seconds / time_step).ceil().max(1.0);
    let lowest = gates
        .iter()
        .fold(0.0, |lowest, gate| gate.rating.low.min(lowest));
    let highest = gates
        .iter()
        .fold(1.0, |highest, gate| gate.rating.high.max(highest));
    let elo_step = tick_step(highest - lowest);
    let (bottom, top) = ((lowest / elo_step).floor(), (highest / elo_step).ceil());
    let x = |seconds: f64| LEFT + WIDTH * seconds / unit_seconds / time_step / times;
    let y = |elo: f64| TOP + HEIGHT * (top - elo / elo_step) / (top - bottom);

    let mut picture = Picture::default();
    picture.text((LEFT, TOP / 2.0), Anchor::Start, TITLE, "black");
    for tick in bottom as i32..=top as i32 {
        let elo = f64::from(tick) * elo_step;
        picture.line(&[(LEFT, y(elo)), (LEFT + WIDTH, y(elo))], "gainsboro", 1.0);
        picture.text((LEFT - GAP, y(elo)), Anchor::End, elo, "black");
    }
    for tick in 0..=times as i32 {
        let time = f64::from(tick) * time_step;
        picture.text(
            (x(time * unit_seconds), TOP + HEIGHT + GAP),
            Anchor::Middle,
            time,
            "black",
        );
    }
    let below = (LEFT + WIDTH / 2.0, TOP + HEIGHT + 2.5 * GAP);
    picture.text(
        below,
        Anchor::Middle,
        format_args!("Processor {unit}"),
        "black",
    );
    let spots = gates
        .iter()
        .map(|gate| (x(gate.processor_seconds), y(gate.rating.value)));
    let spots: Vec<_> = [(x(0.0), y(0.0))].into_iter().chain(spots).collect();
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
