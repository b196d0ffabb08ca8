//! Files of games. They are only ever appended to, so a kill can cost at most the game that was
//! being written. `docs/games-format.md` gives the layout.

use std::fs::File;
use std::io::{BufReader, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::record::{self, FIRST_VERSION, Fields, VERSION};
use super::{GamesHeader, PlayedGame};
use crate::files::Output;
use crate::rules::{Game, MoveError, Side, Size};
use crate::training::checksum::{checked_body, with_checksum};

const MAGIC: &[u8] = b"FIVEGAME";
const HEADER_BYTES: u64 = 36;

fn encode_header(header: GamesHeader) -> Vec<u8> {
    let GamesHeader { rule, size, .. } = header;
    let fields = [
        MAGIC,
        &[VERSION, rule.code(), size.width(), size.height()],
        &header.nodes.to_le_bytes(),
        &header.seed.to_le_bytes(),
        &header.weights_checksum.to_le_bytes(),
    ];
    with_checksum(fields.concat())
}

/// With the file's version.
fn read_header(input: &mut impl Read) -> Result<(u8, GamesHeader)> {
    let mut bytes = Vec::new();
    input.take(HEADER_BYTES).read_to_end(&mut bytes)?;
    let Some(&[version, rule, width, height, ref rest @ ..]) = bytes.strip_prefix(MAGIC) else {
        bail!("it is not a Fivestone self-play file");
    };
    ensure!(
        (FIRST_VERSION..=VERSION).contains(&version),
        "its format is version {version}, and this program reads {FIRST_VERSION} to {VERSION}"
    );
    ensure!(
        bytes.len() as u64 == HEADER_BYTES && checked_body(&bytes).is_some(),
        "its header is damaged"
    );
    let mut fields = Fields(rest);
    let header = GamesHeader {
        rule: rule.to_string().parse()?,
        size: Size::new(width, height).context("its board size is impossible")?,
        nodes: u64::from_le_bytes(fields.take()?),
        seed: u64::from_le_bytes(fields.take()?),
        weights_checksum: u32::from_le_bytes(fields.take()?),
    };
    Ok((version, header))
}

/// Hands each whole game to `take`, and returns the version, the header and the length of
/// the file without a last game that is cut short.
fn scan(path: &Path, mut take: impl FnMut(PlayedGame)) -> Result<(u8, GamesHeader, u64)> {
    let mut input = BufReader::new(File::open(path)?);
    let (version, header) = read_header(&mut input)?;
    let mut length = HEADER_BYTES;
    while let Some((game, bytes)) = record::read(&mut input, version, header)
        .with_context(|| format!("the game at byte {length}"))?
    {
        take(game);
        length += bytes as u64;
    }
    Ok((version, header, length))
}

pub(in crate::training) fn read(path: &Path) -> Result<(GamesHeader, Vec<PlayedGame>)> {
    let mut games = Vec::new();
    let scanned = scan(path, |mut game| {
        game.shrink_to_fit();
        games.push(game);
    });
    let (_, header, _) = scanned.with_context(|| format!("cannot read {}", path.display()))?;
    Ok((header, games))
}

/// For files from elsewhere: also refuses games that would teach nothing, or something false.
pub(in crate::training) fn read_to_learn(path: &Path) -> Result<(GamesHeader, Vec<PlayedGame>)> {
    let (header, games) = read(path)?;
    for (number, game) in (1..).zip(&games) {
        referee(header, game).with_context(|| {
            format!(
                "game {number} of {} breaks the rule {}",
                path.display(),
                header.rule
            )
        })?;
    }
    ensure!(
        games.is_empty() || games.iter().any(|game| game.positions() > 0),
        "no move in {} was searched: each has 0 nodes",
        path.display()
    );
    Ok((header, games))
}

/// A game may stop early, with any result. If the rules end it, it must end there, as they say.
fn referee(header: GamesHeader, played: &PlayedGame) -> Result<()> {
    let (mut game, mut foul_winner) = (Game::new(header.size, header.rule), None);
    for (earlier, ply) in played.plies().iter().enumerate() {
        match game.play(ply.played) {
            Ok(()) if foul_winner.is_none() => {}
            Err(MoveError::Forbidden(_)) if foul_winner.is_none() => {
                foul_winner = Some(Side::White)
            }
            _ => bail!("it goes on after move {earlier}, which ends it"),
        }
    }
    let has_ended = foul_winner.is_some() || game.is_over();
    ensure!(
        !has_ended || played.winner == foul_winner.or(game.winner()),
        "its result is not the one that its last move gives"
    );
    Ok(())
}

/// A whole file.
pub(in crate::training) fn encode<'a>(
    header: GamesHeader,
    games: impl IntoIterator<Item = &'a PlayedGame>,
) -> Vec<u8> {
    let mut bytes = encode_header(header);
    for game in games {
        bytes.extend(record::encode(game));
    }
    bytes
}

pub(in crate::training) struct Writer(File);

impl Writer {
    /// Starts a file or goes on with one, and tells `found` the number of each game already in it.
    pub fn open(output: &Output, header: GamesHeader, mut found: impl FnMut(u64)) -> Result<Self> {
        let path = output.path();
        let mut open = || {
            if !path.exists() || path.metadata()?.len() == 0 {
                output.write(encode_header(header))?;
            }
            let (version, mut existing, length) = scan(path, |game| found(game.number))?;
            // The built-in weights that played its games are no longer to be had.
            if version == FIRST_VERSION {
                existing.weights_checksum = header.weights_checksum;
            }
            let GamesHeader {
                rule,
                size,
                nodes,
                seed,
                ..
            } = existing;
            ensure!(
                existing == header,
                "its games were played with other settings or weights (--rule {rule} --size {size} --nodes {nodes} --seed {seed})"
            );
            if version == VERSION {
                File::options().write(true).open(path)?.set_len(length)?;
            } else {
                output.write(encode(header, &read(path)?.1))?;
            }
            anyhow::Ok(Self(File::options().append(true).open(path)?))
        };
        open().with_context(|| format!("cannot add games to {}", path.display()))
    }

    pub fn append(&mut self, game: &PlayedGame) -> Result<()> {
        let written = self.0.write_all(&record::encode(game));
        written.context("cannot save a game")
    }
}
