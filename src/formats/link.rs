//! Links to games. Only Gomocalc's are read: `https://www.gomocalc.com/#/h8i9`.

use anyhow::{Result, bail, ensure};

use super::text;
use crate::rules::{Notation, Rows, Size, Turn, quote};

const GOMOCALC: &str = "gomocalc.com";
const RENJU_NOTE: &str = "renju-note.com";
const RENJU_NET: &str = "renju.net";

pub(crate) fn is_link(text: &str) -> bool {
    host(text).is_some()
}

pub(super) fn parse(link: &str, size: Size) -> Result<Vec<Turn>> {
    let link = text::trim(link);
    match &*host(link).unwrap_or_default() {
        GOMOCALC => {}
        RENJU_NOTE => bail!("a renju-note link cannot be read: copy the game's moves instead"),
        RENJU_NET => bail!("a renju.net link names a game, and holds no moves: copy those instead"),
        other => bail!(
            "a link to {} cannot be read, only one to {GOMOCALC}",
            quote(other)
        ),
    }
    ensure!(
        !link.contains(char::is_whitespace),
        "a link must have a line to itself"
    );
    let moves = link.rsplit('/').next().unwrap_or_default();
    ensure!(
        !moves.is_empty() && moves != "#" && !moves.contains('.'),
        "the link holds no moves after its last /"
    );
    let rows = Rows::Bottom;
    Ok(Notation { size, rows }.parse_turns(moves)?)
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
