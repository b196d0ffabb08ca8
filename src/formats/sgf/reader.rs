//! What the properties of a game mean.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};

use super::properties;
use super::scanner::{has_swallowed_a_move, scan};
use crate::formats::ReadOptions;
use crate::formats::parsed_game::ParsedGame;
use crate::formats::text::Excerpt;
use crate::rules::{Point, Side, Size, quote};

const MAX_SET_UP_POINTS: usize = 100_000;
/// Five in a row is game 4, but Renju programs write these others too.
const GAME_NUMBERS: [&str; 3] = ["4", "1", "5"];
/// `tt` is a pass on a board too small to have that point.
const TT_PASS: Point = Point::new(19, 19);

pub(in crate::formats) fn parse(excerpt: Excerpt, options: &ReadOptions) -> Result<ParsedGame> {
    let mut reader = Reader {
        game: ParsedGame::default(),
        size: options.size.unwrap_or_default(),
        set_up_points: 0,
        set_up_in_node: BTreeMap::new(),
        is_turn_stated: false,
    };
    scan(excerpt, 0, |node, name, value| {
        reader.read_property(node, name, value)
    })?;
    reader.infer_turn();
    Ok(reader.game)
}

struct Reader {
    game: ParsedGame,
    /// The size that the file states, or else the one from the options.
    size: Size,
    /// How many points have been set up or cleared, counting repeats.
    set_up_points: usize,
    /// The node that last set up a stone on each point, and its colour.
    set_up_in_node: BTreeMap<Point, (usize, Side)>,
    /// Whether a `PL` has come since the last move.
    is_turn_stated: bool,
}

impl Reader {
    fn read_property(&mut self, node: usize, name: &str, value: &str) -> Result<()> {
        ensure!(
            !has_swallowed_a_move(value),
            "{name} has no ] of its own, and runs on into a move"
        );
        let text = || (!value.is_empty()).then(|| value.to_owned());
        match name {
            "GM" => ensure!(
                GAME_NUMBERS.contains(&value),
                "GM is {}: five in a row is game 4",
                quote(value)
            ),
            "SZ" => {
                self.size = value.replace(':', "x").parse()?;
                let earlier = self.game.size.replace(self.size);
                ensure!(
                    earlier.is_none_or(|size| size == self.size),
                    "SZ states two sizes"
                );
            }
            "RU" => {
                let earlier = std::mem::replace(&mut self.game.rule, text());
                ensure!(
                    earlier.is_none_or(|rule| rule == value),
                    "RU states two rules"
                );
            }
            "PB" => self.game.names[0] = text(),
            "PW" => self.game.names[1] = text(),
            "B" => self.add_move(Side::Black, value)?,
            "W" => self.add_move(Side::White, value)?,
            "AB" => self.set_up(node, value, Some(Side::Black))?,
            "AW" => self.set_up(node, value, Some(Side::White))?,
            "AE" => self.set_up(node, value, None)?,
            "PL" => {
                self.is_turn_stated = true;
                self.set_turn(match &*value.to_ascii_uppercase() {
                    "B" | "1" => Side::Black,
                    "W" | "2" => Side::White,
                    _ => bail!("PL is {}, and must be B or W", quote(value)),
                });
            }
            // Gomoku Quest: the stones that are proposed, and the one played on choosing White.
            "QPR" => {
                for point in list(value) {
                    self.add_move(self.game.to_move(), point)?;
                }
            }
            "QSLW" => list(value).try_for_each(|point| self.add_move(Side::White, point))?,
            _ => ensure!(
                !self.is_points(value) || properties::is_known(name),
                "the property {} is unknown, and its points {} may be moves",
                quote(name),
                quote(value)
            ),
        }
        Ok(())
    }

    fn is_points(&self, value: &str) -> bool {
        let is_point = |item| self.point(item).is_some_and(|it| self.size.contains(it));
        list(value).next().is_some() && list(value).all(is_point)
    }

    /// In a diagram that does not say, White is to move when Black has one stone more.
    fn infer_turn(&mut self) {
        let stones = |side| self.game.set_up.values().filter(|&&it| it == side).count();
        let is_black_ahead = stones(Side::Black) == stones(Side::White) + 1;
        if is_black_ahead && self.game.turns.is_empty() && !self.is_turn_stated {
            self.set_turn(Side::White);
        }
    }

    /// Sets up stones of `side`, or clears points for `None`. `value` is a point, or a rectangle
    /// such as `aa:cb`.
    fn set_up(&mut self, node: usize, value: &str, side: Option<Side>) -> Result<()> {
        if value.is_empty() {
            return Ok(());
        }
        self.turn_moves_into_set_up()?;
        let (first, last) = value.split_once(':').unwrap_or((value, value));
        let corners = self.point(first).zip(self.point(last));
        let (first, last) = corners
            .filter(|(first, last)| first.x <= last.x && first.y <= last.y)
            .with_context(|| {
                format!(
                    "{} is not a point like hh, nor a range like aa:cb",
                    quote(value)
                )
            })?;
        // Without a limit, a file of nothing but large ranges would take minutes.
        self.set_up_points += usize::from(last.x - first.x + 1) * usize::from(last.y - first.y + 1);
        ensure!(
            self.set_up_points <= MAX_SET_UP_POINTS,
            "it sets up over {MAX_SET_UP_POINTS} points"
        );
        for (x, y) in (first.x..=last.x).flat_map(|x| (first.y..=last.y).map(move |y| (x, y))) {
            let point = Point::new(x, y);
            let Some(side) = side else {
                self.game.set_up.remove(&point);
                continue;
            };
            let earlier = self.set_up_in_node.insert(point, (node, side));
            ensure!(
                earlier != Some((node, !side)),
                "AB and AW give {} two colours",
                point.name(self.size)
            );
            self.game.set_up.insert(point, side);
        }
        Ok(())
    }

    /// Once the board is edited, the game begins again from that diagram.
    fn turn_moves_into_set_up(&mut self) -> Result<()> {
        let game = &mut self.game;
        let (turns, first_mover) = (game.turns.clone(), game.to_move());
        for (index, turn) in turns.into_iter().enumerate() {
            let Some(point) = turn else { continue };
            let was_empty = game.set_up.insert(point, game.mover(index)).is_none();
            ensure!(was_empty, "move {}: its point is already taken", index + 1);
        }
        (game.turns, game.first_mover) = (Vec::new(), Some(first_mover));
        Ok(())
    }

    fn set_turn(&mut self, side: Side) {
        if self.game.turns.is_empty() {
            self.game.first_mover = Some(side);
        } else if side != self.game.to_move() {
            self.game.turns.push(None);
        }
    }

    fn add_move(&mut self, side: Side, value: &str) -> Result<()> {
        if value.eq_ignore_ascii_case("resign") {
            return Ok(());
        }
        if self.game.turns.is_empty() {
            self.set_turn(side);
        }
        let location = || format!("move {}", self.game.moves().count() + 1);
        ensure!(
            side == self.game.to_move(),
            "{}: {side} moves out of turn",
            location()
        );
        let turn = match self.point(value) {
            Some(TT_PASS) if !self.size.contains(TT_PASS) => None,
            Some(point) => Some(point),
            None if value.is_empty() || value.eq_ignore_ascii_case("pass") => None,
            None => bail!("{}: {} is not a point like hh", location(), quote(value)),
        };
        self.game.turns.push(turn);
        self.is_turn_stated = false;
        Ok(())
    }

    fn point(&self, value: &str) -> Option<Point> {
        // Capitals stand for 26 and up. On a board too small for that, they can only mean a to z.
        let is_large = self.size.width().max(self.size.height()) > 26;
        let first_capital = if is_large { 26 } else { 0 };
        let coordinate = |letter: u8| match letter {
            b'a'..=b'z' => Some(letter - b'a'),
            b'A'..=b'Z' => Some(letter - b'A' + first_capital),
            _ => None,
        };
        let &[x, y] = value.as_bytes() else {
            return None;
        };
        Some(Point::new(coordinate(x)?, coordinate(y)?))
    }
}

/// The items of a value such as `hh,ig`.
fn list(value: &str) -> impl Iterator<Item = &str> {
    value
        .split([',', ' ', '\n'])
        .filter(|item| !item.is_empty())
}
