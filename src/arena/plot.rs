//! Ratings and their intervals as an SVG picture. Lengths are in pixels.

use anyhow::{Context, Result};

use super::summary::{Summary, format_elo};
use crate::formats::text;

const ROW_HEIGHT: f64 = 32.0;
const TOP: f64 = 48.0;
const AXIS_WIDTH: f64 = 420.0;
const MARGIN: f64 = 20.0;
/// A generous width for a character, since the viewer chooses the font.
const CHARACTER_WIDTH: f64 = 9.0;

pub(crate) fn draw(summary: &Summary) -> Result<String> {
    let rows = summary.ranking().into_iter();
    let rows: Option<Vec<_>> = rows
        .map(|player| Some((&player.name, player.rating?)))
        .collect();
    let rows = rows.context("no ratings to draw: pairs of games must connect all the engines")?;

    let lowest = rows
        .iter()
        .fold(-1.0, |lowest, (_, rating)| rating.low.min(lowest));
    let highest = rows
        .iter()
        .fold(1.0, |highest, (_, rating)| rating.high.max(highest));
    let step = tick_step(highest - lowest);
    let (first_tick, last_tick) = ((lowest / step).floor(), (highest / step).ceil());
    let longest_name = rows.iter().map(|(name, _)| name.chars().count()).max();
    let left = 2.0 * MARGIN + CHARACTER_WIDTH * longest_name.unwrap_or(0) as f64;
    let x = |elo: f64| left + AXIS_WIDTH * (elo / step - first_tick) / (last_tick - first_tick);
    let bottom = TOP + ROW_HEIGHT * rows.len() as f64;
    let width = left + AXIS_WIDTH + 2.0 * MARGIN + 21.0 * CHARACTER_WIDTH;
    let height = bottom + 2.0 * MARGIN;

    let Summary {
        games, rule, size, ..
    } = summary;
    let title = format!("Elo with 95% intervals: {games} games of {rule} on {size}");
    let mut shapes = vec![
        format!("<title>{title}</title>"),
        format!(r#"<rect width="{width}" height="{height}" fill="white"/>"#),
        label(MARGIN, TOP - MARGIN, "start", &title),
    ];
    for tick in first_tick as i32..=last_tick as i32 {
        let elo = f64::from(tick) * step;
        let x = x(elo);
        shapes.push(format!(
            r#"<path d="M{x:.1} {TOP}V{bottom}" stroke="gainsboro"/>"#
        ));
        shapes.push(label(x, bottom + MARGIN, "middle", &elo.to_string()));
    }
    for (row, (name, rating)) in (0..).zip(rows) {
        let y = TOP + ROW_HEIGHT * (f64::from(row) + 0.5);
        let [value, low, high] = [rating.value, rating.low, rating.high].map(x);
        shapes.extend([
            label(left - MARGIN, y + 5.0, "end", name),
            format!(r#"<path d="M{low:.1} {y}H{high:.1}" stroke="steelblue" stroke-width="3"/>"#),
            format!(r#"<circle cx="{value:.1}" cy="{y}" r="4" fill="midnightblue"/>"#),
            label(
                left + AXIS_WIDTH + MARGIN,
                y + 5.0,
                "start",
                &format_elo(rating),
            ),
        ]);
    }
    Ok(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" font-size=\"14\">\n\
         {}\n</svg>\n",
        shapes.join("\n")
    ))
}

/// The smallest of 1, 2, 5, 10, 20... that covers `range` in six steps.
fn tick_step(range: f64) -> f64 {
    let steps = (0..6).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
    steps
        .into_iter()
        .find(|step| step * 6.0 >= range)
        .unwrap_or(range)
}

fn label(x: f64, y: f64, anchor: &str, words: &str) -> String {
    let words = text::printable(words)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;");
    format!(r#"<text x="{x:.1}" y="{y}" text-anchor="{anchor}">{words}</text>"#)
}
