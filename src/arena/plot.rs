//! Ratings and their intervals as an SVG picture. Lengths are in pixels.

use anyhow::{Context, Result};

use super::summary::{Summary, format_elo};
use crate::svg::{Anchor, Picture, tick_step};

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
    let mut picture = Picture::default();
    picture.text((MARGIN, TOP - MARGIN), Anchor::Start, &title, "black");
    for tick in first_tick as i32..=last_tick as i32 {
        let elo = f64::from(tick) * step;
        picture.line(&[(x(elo), TOP), (x(elo), bottom)], "gainsboro", 1.0);
        picture.text((x(elo), bottom + MARGIN), Anchor::Middle, elo, "black");
    }
    for (row, (name, rating)) in (0..).zip(rows) {
        let y = TOP + ROW_HEIGHT * (f64::from(row) + 0.5);
        let [value, low, high] = [rating.value, rating.low, rating.high].map(|elo| (x(elo), y));
        picture.text((left - MARGIN, y), Anchor::End, name, "black");
        picture.line(&[low, high], "steelblue", 3.0);
        picture.disc(value, 4.0, "midnightblue");
        let right = left + AXIS_WIDTH + MARGIN;
        picture.text((right, y), Anchor::Start, format_elo(rating), "black");
    }
    Ok(picture.finish(&title, (width, height)))
}
