//! Ratings with their intervals, and an SPRT's likelihood ratio over time, as SVG. Lengths are in pixels.

use anyhow::{Context, Result};

use super::match_summary::Summary;
use crate::arena::statistics::{Pentanomial, Sprt};
use crate::formats::text::printable;
use crate::svg::{Anchor, Axes, Picture, Scale};

const ROW_HEIGHT: f64 = 32.0;
const TOP: f64 = 48.0;
const AXIS_WIDTH: f64 = 420.0;
const MARGIN: f64 = 20.0;
/// A generous width for a character, since the viewer chooses the font.
const CHARACTER_WIDTH: f64 = 9.0;
const SPRT_EXTENT: (f64, f64) = (560.0, 280.0);
const MAX_POINTS: usize = 1000;

pub(crate) fn draw_ratings(summary: &Summary) -> Result<String> {
    let rows = summary.ranking().into_iter();
    let rows = rows.filter(|player| !player.withdrawn);
    let rows: Option<Vec<_>> = rows.map(|player| Some((player, player.rating?))).collect();
    let rows = rows
        .filter(|rows| !rows.is_empty())
        .context("no ratings to draw: pairs of games must connect all the engines")?;

    let ends = rows
        .iter()
        .flat_map(|(_, rating)| [rating.low, rating.high]);
    // The axis is at least this long, so that its ticks are whole numbers.
    let origin = summary.anchor.as_ref().map_or(0.0, |anchor| anchor.elo);
    let scale = Scale::over(ends.chain([origin - 2.0, origin + 2.0]));
    let names = rows.iter().map(|(player, _)| printable(&player.name));
    let longest_name = names.map(|name| name.chars().count()).max();
    let left = 2.0 * MARGIN + CHARACTER_WIDTH * longest_name.unwrap_or(0) as f64;
    let x = |elo: f64| left + AXIS_WIDTH * scale.share(elo);
    let bottom = TOP + ROW_HEIGHT * rows.len() as f64;
    let width = left + AXIS_WIDTH + 2.0 * MARGIN + 21.0 * CHARACTER_WIDTH;
    let height = bottom + 2.0 * MARGIN;

    let Summary {
        games, rule, size, ..
    } = summary;
    let title = format!("Elo with 95% intervals: {games} games of {rule} on {size}");
    let mut picture = Picture::default();
    picture.text((MARGIN, TOP - MARGIN), Anchor::Start, &title, "black");
    for elo in scale.tick_values() {
        picture.line(&[(x(elo), TOP), (x(elo), bottom)], "gainsboro", 1.0);
        picture.text((x(elo), bottom + MARGIN), Anchor::Middle, elo, "black");
    }
    for (row, (player, rating)) in (0..).zip(rows) {
        let y = TOP + ROW_HEIGHT * (f64::from(row) + 0.5);
        let [value, low, high] = [rating.value, rating.low, rating.high].map(|elo| (x(elo), y));
        let (name, figures) = (printable(&player.name), summary.format_rating(player));
        picture.text((left - MARGIN, y), Anchor::End, name, "black");
        picture.line(&[low, high], "steelblue", 3.0);
        picture.disc(value, 4.0, "midnightblue");
        let right = left + AXIS_WIDTH + MARGIN;
        picture.text((right, y), Anchor::Start, figures, "black");
    }
    Ok(picture.finish(&title, (width, height)))
}

/// `pair_scores` holds the half points of each pair.
pub(crate) fn draw_sprt(test: Sprt, pair_scores: &[u8]) -> String {
    let (mut pairs, mut ratios) = (Pentanomial::default(), vec![(0.0, 0.0)]);
    for (count, &pair_score) in (1..).zip(pair_scores) {
        pairs.0[usize::from(pair_score)] += 1;
        if (pair_scores.len() - count).is_multiple_of(pair_scores.len().div_ceil(MAX_POINTS)) {
            ratios.push((count as f64, test.log_likelihood_ratio(pairs)));
        }
    }
    let title = format!(
        "Log-likelihood ratio of {} against {} Elo: {}",
        test.elo1,
        test.elo0,
        test.verdict(pairs)
    );
    let (mut picture, last) = (Picture::default(), pair_scores.len().max(6) as f64);
    let heights = ratios.iter().map(|&(_, ratio)| ratio).chain(test.bounds());
    let axes = Axes::draw(
        &mut picture,
        (3.0 * MARGIN, TOP),
        SPRT_EXTENT,
        last,
        heights,
    );
    axes.label(&mut picture, "Pairs of games");
    picture.text((MARGIN, TOP - MARGIN), Anchor::Start, &title, "black");
    for (bound, colour) in test.bounds().into_iter().zip(["crimson", "seagreen"]) {
        let ends = [0.0, last].map(|count| axes.spot(count, bound));
        picture.line(&ends, colour, 1.5);
    }
    let spots: Vec<_> = ratios
        .iter()
        .map(|&(count, ratio)| axes.spot(count, ratio))
        .collect();
    picture.line(&spots, "steelblue", 2.0);
    let (width, height) = SPRT_EXTENT;
    picture.finish(&title, (width + 5.0 * MARGIN, height + TOP + 3.0 * MARGIN))
}
