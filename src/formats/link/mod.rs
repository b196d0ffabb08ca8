//! Links that hold a game: our own, Gomocalc's and renju-note's.
//!
//! ```text
//! https://example.org/#study?v=1&size=15x15&rule=caro&moves=h8i9
//! https://www.gomocalc.com/#/h8i9
//! https://renju-note.com/#g:H8H9I9,c:3
//! ```

pub(crate) mod query;
mod renju_note;

use anyhow::{Result, bail, ensure};

use super::parsed_game::ParsedGame;
use super::text;
use crate::rules::{Notation, Rows, Size, quote};

const GOMOCALC: &str = "gomocalc.com";
const RENJU_NOTE: &str = "renju-note.com";
const RENJU_NET: &str = "renju.net";
/// In a link to our page, on whatever host, the query follows one of these.
const OWN_ROUTES: [&str; 2] = ["#study?", "#review?"];

pub(crate) fn is_link(text: &str) -> bool {
    host(text).is_some() || own_query(text).is_some()
}

/// `size` is the board of a link that does not state one.
pub(super) fn parse(link: &str, size: Size) -> Result<ParsedGame> {
    let link = text::trim(link);
    ensure!(
        !link.contains(char::is_whitespace),
        "a link must have a line to itself"
    );
    if let Some(query) = own_query(link) {
        return query::parse(query);
    }
    match &*host(link).unwrap_or_default() {
        GOMOCALC => parse_gomocalc(link, size),
        RENJU_NOTE => renju_note::parse(link),
        RENJU_NET => bail!("a renju.net link names a game, and holds no moves: copy those instead"),
        other => bail!("a link to {} cannot be read", quote(other)),
    }
}

fn parse_gomocalc(link: &str, size: Size) -> Result<ParsedGame> {
    let moves = link.rsplit('/').next().unwrap_or_default();
    ensure!(
        !moves.is_empty() && moves != "#" && !moves.contains('.'),
        "the link holds no moves"
    );
    let rows = Rows::Bottom;
    let notation = Notation { size, rows };
    Ok(ParsedGame {
        notation: Some(notation),
        ..ParsedGame::of_turns(None, notation.parse_turns(moves)?)?
    })
}

/// Only the first word counts, so that a comment may hold a link.
fn own_query(text: &str) -> Option<&str> {
    let word = text::trim(text).split_whitespace().next()?;
    let query = |route| Some(word.split_once(route)?.1);
    OWN_ROUTES.into_iter().find_map(query)
}

/// The link's host in lower case, without `www.`. A known host needs no `https://`, since address
/// bars hide that.
fn host(text: &str) -> Option<String> {
    let lower = text::trim(text).to_ascii_lowercase();
    let after_scheme = ["http://", "https://"]
        .iter()
        .find_map(|scheme| lower.strip_prefix(scheme));
    let address = after_scheme.unwrap_or(&lower);
    let host = address.split(['/', '?', '#', ':']).next()?;
    let host = host.strip_prefix("www.").unwrap_or(host);
    let is_link = after_scheme.is_some() || [GOMOCALC, RENJU_NOTE, RENJU_NET].contains(&host);
    is_link.then(|| host.to_owned())
}
