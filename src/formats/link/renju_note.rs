//! The fields after the `#` of a renju-note link. Rows count from the bottom.

use anyhow::{Context, Result, bail};

use crate::formats::parsed_game::ParsedGame;
use crate::formats::tree::{GameTree, SetUp, Step, Symbol};
use crate::rules::{Notation, Point, Rows, Rule, Side, Size};

pub(super) fn parse(link: &str) -> Result<ParsedGame> {
    let (size, rows) = (Size::default(), Rows::Bottom);
    let notation = Notation { size, rows };
    let (_, fields) = link.split_once('#').unwrap_or_default();
    let field = |name: &str| {
        let mut fields = fields.split(',').filter_map(|field| field.split_once(':'));
        let found = fields.find(|(key, _)| key.eq_ignore_ascii_case(name));
        found.map_or("", |(_, value)| value)
    };
    let points = |name| -> Result<Vec<Point>> {
        let turns = notation.parse_turns(field(name))?;
        Ok(turns.into_iter().flatten().collect())
    };
    let mut game = ParsedGame {
        size: Some(size),
        rule: Some(Rule::Renju),
        notation: Some(notation),
        ..ParsedGame::default()
    };
    let tree = &mut game.tree;

    let mut set_up = SetUp::default();
    for (name, side) in [("b", Side::Black), ("w", Side::White)] {
        let stones = points(name)?.into_iter();
        set_up.stones.extend(stones.map(|it| (it, Some(side))));
    }
    let turns = notation.parse_turns(field("g"))?;
    match (set_up.stones.is_empty(), turns.is_empty()) {
        (true, true) => bail!("the link holds no moves"),
        (true, false) => {}
        (false, _) => tree[GameTree::ROOT].step = Step::SetUp(set_up.into()),
    }
    // The option `i` inverts the colours.
    let first = Side::BOTH[usize::from(field("o").contains(['i', 'I']))];
    let end = tree.add_line(GameTree::ROOT, first, turns)?;

    let ply = match field("c") {
        "" => usize::MAX,
        text => text
            .parse()
            .ok()
            .context("the link's move number is not a number")?,
    };
    let shown = tree.path(end).get(ply).copied().unwrap_or(end);
    let markers = points("p")?.into_iter().filter(|&it| size.contains(it));
    for (letter, point) in ('A'..='Z').cycle().zip(markers) {
        let label = (Symbol::Label(letter.into()), point);
        tree[shown].notes_mut().symbols.insert(label);
    }
    game.shown = Some(shown);
    Ok(game)
}
