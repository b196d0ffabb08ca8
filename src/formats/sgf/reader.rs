//! Builds a game's tree from its tokens.
//!
//! The main line is the game, so whatever could change its moves is refused. A variation is kept
//! even if it cannot be understood.

use anyhow::{Context, Result, bail, ensure};

use super::scanner::{Property, Token, has_swallowed_a_move, scan, unescape};
use super::values::{parse_point, parse_range};
use super::{facts, notes, properties};
use crate::formats::ReadOptions;
use crate::formats::parsed_game::ParsedGame;
use crate::formats::text::{self, Excerpt};
use crate::formats::tree::{Ending, GameResult, GameTree, NodeId, Sequence, SetUp, Step};
use crate::rules::{Point, Side, Size, quote};

/// Without a limit, a file of nothing but large ranges would take minutes.
const MAX_POINTS_IN_RANGES: usize = 100_000;
/// `tt` is a pass on a board too small to have that point.
const TT_PASS: Point = Point::new(19, 19);

pub(in crate::formats) fn parse(excerpt: Excerpt, options: &ReadOptions) -> Result<ParsedGame> {
    let mut reader = Reader {
        game: ParsedGame::default(),
        node: GameTree::ROOT,
        nodes_begun: 0,
        is_in_node: false,
        forks: Vec::new(),
        main_line: Some(Sequence::default()),
        resigned: None,
        points_in_ranges: 0,
    };
    reader.game.tree.size = stated_size(excerpt).or(options.size).unwrap_or_default();
    scan(excerpt, 0, |token| reader.read(token))?;
    Ok(reader.finish())
}

/// A point's letters depend on the size, which may be stated after it.
fn stated_size(excerpt: Excerpt) -> Option<Size> {
    let mut game = ParsedGame::default();
    // The second scan reports any fault. An error only ends this one early.
    scan(excerpt, 0, |token| match token {
        Token::Property(property) if property.name == "SZ" => {
            facts::read(&mut game, &property)?;
            bail!("done")
        }
        Token::Close => bail!("done"),
        _ => Ok(()),
    })
    .ok();
    game.size
}

struct Reader {
    game: ParsedGame,
    /// A node of the file with several moves becomes several nodes. This is the last.
    node: NodeId,
    nodes_begun: usize,
    is_in_node: bool,
    /// The node before each open bracket.
    forks: Vec<NodeId>,
    /// `None` once it has ended.
    main_line: Option<Sequence>,
    resigned: Option<Side>,
    points_in_ranges: usize,
}

impl Reader {
    fn read(&mut self, token: Token) -> Result<()> {
        match token {
            Token::Open => {
                self.forks.push(self.node);
                self.is_in_node = false;
            }
            Token::Close => {
                let fork = self.forks.pop().unwrap_or(GameTree::ROOT);
                // Brackets with nothing between them end no line.
                self.main_line.take_if(|_| fork != self.node);
                (self.node, self.is_in_node) = (fork, false);
            }
            Token::Node => self.begin_node()?,
            Token::Property(property) => {
                if !self.is_in_node {
                    self.begin_node()?;
                }
                self.read_property(&property)?;
            }
        }
        Ok(())
    }

    fn finish(mut self) -> ParsedGame {
        let tree = &mut self.game.tree;
        let resignation = |loser: Side| GameResult::Win(!loser, Ending::Resignation);
        tree.facts.result = tree.facts.result.take().or(self.resigned.map(resignation));
        let has_remark = |&node: &NodeId| !tree[node].notes().remark.is_empty();
        for node in Vec::from_iter(tree.preorder().filter(has_remark)) {
            notes::separate_remark(tree[node].notes_mut());
        }
        self.game
    }

    fn begin_node(&mut self) -> Result<()> {
        if self.nodes_begun > 0 {
            self.node = self.game.tree.add(self.node, Step::None)?;
        }
        self.nodes_begun += 1;
        self.is_in_node = true;
        Ok(())
    }

    /// Where the notes of the file's present node go.
    fn noted_node(&self) -> NodeId {
        match self.nodes_begun {
            1 => GameTree::ROOT,
            _ => self.node,
        }
    }

    fn read_property(&mut self, property: &Property) -> Result<()> {
        let (name, is_main) = (&*property.name, self.main_line.is_some());
        ensure!(
            !is_main || !property.spelled_values().any(has_swallowed_a_move),
            "{name} has no ] of its own, and runs on into a move"
        );
        if matches!(name, "B" | "W" | "AB" | "AW" | "AE" | "PL" | "QPR" | "QSLW") {
            return (property.spelled_values()).try_for_each(|it| self.read_step(name, it));
        }
        // These describe the file, and the writer states its own.
        if matches!(name, "FF" | "CA") {
            return Ok(());
        }
        if is_main && facts::read(&mut self.game, property)? {
            return Ok(());
        }
        if notes::is_symbol(name) {
            property.values().try_for_each(|it| self.count_range(&it))?;
        }
        let (node, size) = (self.noted_node(), self.game.tree.size);
        if notes::read(self.game.tree[node].notes_mut(), property, size).is_some() {
            return Ok(());
        }
        if is_main
            && let Some(points) = property.values().find(|value| self.is_points(value))
            && !properties::is_known(name)
        {
            let (name, points) = (quote(name), quote(&points));
            bail!("the property {name} is unknown, and its points {points} may be moves");
        }
        self.keep(&[name, property.spelled]);
        Ok(())
    }

    /// Keeps the parts of a property as they are spelled.
    fn keep(&mut self, parts: &[&str]) {
        let node = self.noted_node();
        self.game.tree[node].notes_mut().other += &parts.concat();
    }

    fn read_step(&mut self, name: &str, spelled: &str) -> Result<()> {
        let value = unescape(spelled);
        let value = text::trim(&value);
        let side = match name {
            "B" | "AB" => Some(Side::Black),
            "W" | "AW" | "QSLW" => Some(Side::White),
            _ => None,
        };
        let step = match name {
            "B" | "W" if value.eq_ignore_ascii_case("resign") => {
                self.resigned = self.main_line.as_ref().and(side).or(self.resigned);
                None
            }
            // Gomoku Quest: the stones that are proposed, and the one played on choosing White.
            "QPR" | "QSLW" if self.main_line.is_some() => {
                return list(value).try_for_each(|it| self.add_step(self.parse_move(side, it)?));
            }
            "QPR" | "QSLW" => None,
            "B" | "W" => Some(self.parse_move(side, value)),
            "PL" => Some(parse_turn(value)),
            _ if value.is_empty() => return Ok(()),
            _ => {
                self.count_range(value)?;
                Some(self.parse_stones(side, value))
            }
        };
        match step {
            Some(Ok(step)) => return self.add_step(step),
            Some(Err(error)) if self.main_line.is_some() => return Err(error),
            _ => self.keep(&[name, "[", spelled, "]"]),
        }
        Ok(())
    }

    fn add_step(&mut self, step: Step) -> Result<()> {
        if let Some(main_line) = &mut self.main_line {
            main_line.apply(&step)?;
            // A game that went on was not resigned.
            self.resigned = None;
        }
        let (tree, is_root) = (&mut self.game.tree, self.node == GameTree::ROOT);
        match (&mut tree[self.node].step, step) {
            (own @ (Step::None | Step::SetUp(_)), Step::SetUp(more)) => own.add_set_up(*more),
            (own @ Step::None, step) if !is_root => *own = step,
            (_, step) => self.node = tree.add(self.node, step)?,
        }
        Ok(())
    }

    /// Without a `side`, it is the move of the side whose turn it is.
    fn parse_move(&self, side: Option<Side>, value: &str) -> Result<Step> {
        let (size, line) = (self.game.tree.size, self.main_line.as_ref());
        let turn = match parse_point(value.as_bytes(), size) {
            Some(TT_PASS) if !size.contains(TT_PASS) => None,
            Some(point) => Some(point),
            None if value.is_empty() || value.eq_ignore_ascii_case("pass") => None,
            None => bail!(
                "move {}: {} is not a point like hh",
                line.map_or(0, |line| line.moves().count()) + 1,
                quote(value)
            ),
        };
        let side = side.or(line.map(Sequence::to_move));
        Ok(Step::Move(side.unwrap_or(Side::Black), turn))
    }

    /// Stones of `side`, or points to clear for `None`.
    fn parse_stones(&self, side: Option<Side>, value: &str) -> Result<Step> {
        let tree = &self.game.tree;
        let points = parse_range(value, tree.size).with_context(|| {
            let value = quote(value);
            format!("{value} is not a point like hh, nor a range like aa:cb")
        })?;
        let mut set_up = SetUp::default();
        for point in points {
            if let (Step::SetUp(earlier), Some(side)) = (&tree[self.node].step, side) {
                ensure!(
                    earlier.stones.get(&point) != Some(&Some(!side)),
                    "AB and AW give {} two colours",
                    point.name(tree.size)
                );
            }
            set_up.stones.insert(point, side);
        }
        Ok(Step::SetUp(set_up.into()))
    }

    fn count_range(&mut self, value: &str) -> Result<()> {
        if value.contains(':') {
            let points = parse_range(value.trim(), self.game.tree.size);
            self.points_in_ranges += points.map_or(0, Iterator::count);
        }
        ensure!(
            self.points_in_ranges <= MAX_POINTS_IN_RANGES,
            "its ranges hold over {MAX_POINTS_IN_RANGES} points"
        );
        Ok(())
    }

    fn is_points(&self, value: &str) -> bool {
        let size = self.game.tree.size;
        let point = |item: &str| parse_point(item.as_bytes(), size);
        let is_point = |item| point(item).is_some_and(|it| size.contains(it));
        list(value).next().is_some() && list(value).all(is_point)
    }
}

fn parse_turn(value: &str) -> Result<Step> {
    let to_move = Some(match &*value.to_ascii_uppercase() {
        "B" | "1" => Side::Black,
        "W" | "2" => Side::White,
        _ => bail!("PL is {}, and must be B or W", quote(value)),
    });
    let stones = Default::default();
    Ok(Step::SetUp(SetUp { stones, to_move }.into()))
}

/// The items of a value such as `hh,ig`.
fn list(value: &str) -> impl Iterator<Item = &str> {
    value
        .split([',', ' ', '\n'])
        .filter(|item| !item.is_empty())
}
