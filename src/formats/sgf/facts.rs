//! Reads the properties that are about a game as a whole.

use anyhow::{Result, ensure};

use super::properties::{DRAFT, FIRST_MARK, REVIEW_NODES, RULE};
use super::scanner::Property;
use crate::formats::parsed_game::ParsedGame;
use crate::formats::text;
use crate::rules::{Mark, Size, quote};

/// Five in a row is game 4, but Renju programs write these others too.
const GAME_NUMBERS: [&str; 3] = ["4", "1", "5"];

/// Returns whether the property was taken in. A second text for a fact is not.
pub(super) fn read(game: &mut ParsedGame, property: &Property) -> Result<bool> {
    let text = property.text();
    let (value, facts) = (text::trim(&text), &mut game.tree.facts);
    let fill = |fact: &mut String| {
        let is_free = fact.is_empty();
        is_free.then(|| value.clone_into(fact)).is_some()
    };
    match &*property.name {
        "GM" => ensure!(
            GAME_NUMBERS.contains(&value),
            "GM is {}: five in a row is game 4",
            quote(value)
        ),
        "SZ" => {
            let size: Size = value.replace(':', "x").parse()?;
            let earlier = game.size.replace(size);
            ensure!(earlier.is_none_or(|it| it == size), "SZ states two sizes");
            game.tree.size = size;
        }
        "RU" => ensure!(
            fill(&mut facts.rule_name) || facts.rule_name == value,
            "RU states two rules"
        ),
        "PB" => return Ok(fill(&mut facts.names[0])),
        "PW" => return Ok(fill(&mut facts.names[1])),
        "GN" => return Ok(fill(&mut facts.title)),
        "EV" => return Ok(fill(&mut facts.event)),
        "DT" => return Ok(fill(&mut facts.date)),
        "GC" => return Ok(fill(&mut facts.comment)),
        // If a second result were kept, it would take over when the game is cut or changed.
        "RE" if matches!(value, "" | "?") || facts.result.is_some() => {}
        "RE" => facts.result = value.parse().ok(),
        RULE => game.rule = Some(value.parse()?),
        FIRST_MARK if value.eq_ignore_ascii_case("O") => facts.first_mark = Mark::O,
        DRAFT => facts.is_draft = true,
        REVIEW_NODES => facts.review_nodes = value.parse().ok(),
        _ => return Ok(false),
    }
    Ok(true)
}
