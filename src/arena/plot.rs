//! Ratings with their intervals, and an SPRT's course, as SVG. Lengths are in pixels.

use anyhow::{Context, Result};

use super::statistics::{Pentanomial, Sprt};
use super::summary::{Summary, format_elo};
use crate::formats::text::printable;
use crate::svg::{Anchor, Axes, Picture, tick_step};

const ROW_HEIGHT: f64 = 32.0;
const TOP: f64 = 48.0;
const AXIS_WIDTH: f64 = 420.0;
const MARGIN: f64 = 20.0;
/// A generous width for a character, since the viewer chooses the font.
const CHARACTER_WIDTH: f64 = 9.0;
const COURSE_EXTENT: (f64, f64) = (560.0, 280.0);
const MAX_POINTS: usize = 1000;

pub(crate) fn draw(summary: &Summary) -> Result<String> {
    let rows = summary.ranking().into_iter();
    let rows = rows.filter(|player| !player.withdrawn);
    let rows: Option<Vec<_>> = rows
        .map(|player| Some((printable(&player.name), player.rating?)))
        .collect();
    let rows = rows
        .filter(|rows| !rows.is_empty())
        .context("no ratings to draw: pairs of games must connect all the engines")?;

    let lowest = rows
        .iter()
        .fold(-1.0, |lowest, (_, rating)| rating.low.min(lowest));
    let highest = rows
        .iter()
        .fold(1.0, |highest, (_, rating)| rating.high.max(highest));
    let step = tick_step(highest - lowest).max(1.0);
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

/// `course` holds the half points of each pair.
pub(crate) fn draw_sprt(test: Sprt, course: &[u8]) -> String {
    let (mut pairs, mut ratios) = (Pentanomial::default(), vec![(0.0, 0.0)]);
    for (count, &ending) in (1..).zip(course) {
        pairs.0[usize::from(ending)] += 1;
        if (course.len() - count).is_multiple_of(course.len().div_ceil(MAX_POINTS)) {
            ratios.push((count as f64, test.log_likelihood_ratio(pairs)));
        }
    }
    let title = format!(
        "Log-likelihood ratio of {} against {} Elo: {}",
        test.elo1,
        test.elo0,
        test.verdict(pairs)
    );
    let (mut picture, last) = (Picture::default(), course.len().max(6) as f64);
    let heights = ratios.iter().map(|&(_, ratio)| ratio).chain(test.bounds());
    let axes = Axes::draw(
        &mut picture,
        (3.0 * MARGIN, TOP),
        COURSE_EXTENT,
        last,
        heights,
    );
    axes.label(&mut picture, "Pairs of games");
    picture.text((MARGIN, TOP - MARGIN), Anchor::Start, &title, "black");
    for (bound, colour) in test.bounds().into_iter().zip(["crimson", "seagreen"]) {
        picture.line(
            &[axes.spot(0.0, bound), axes.spot(last, bound)],
            colour,
            1.5,
        );
    }
    let spots: Vec<_> = ratios
        .iter()
        .map(|&(count, ratio)| axes.spot(count, ratio))
        .collect();
    picture.line(&spots, "steelblue", 2.0);
    picture.finish(
        &title,
        (
            COURSE_EXTENT.0 + 5.0 * MARGIN,
            COURSE_EXTENT.1 + TOP + 3.0 * MARGIN,
        ),
    )
}
