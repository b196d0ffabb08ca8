//! Files of self-play games. They are only ever appended to, so a kill can cost at most the
//! game that was being written. `docs/training.md` gives the layout.

use std::fs::File;
use std::io::{BufReader, ErrorKind, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::rules::{Point, Rule, Side, Size};

const MAGIC: &[u8] = b"FIVEGAME";
const VERSION: u8 = 1;
const HEADER_BYTES: usize = 36;
const GAME_HEAD_BYTES: usize = 12;

/// Everything that the games depend on but their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub rule: Rule,
    pub size: Size,
    /// For each move.
    pub nodes: u64,
    pub seed: u64,
    pub weights_checksum: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct PlayedGame {
    pub number: u64,
    /// The first plies were not searched.
    pub opening: u8,
    pub winner: Option<Side>,
    /// Each with the search's value for the side that played it.
    pub moves: Vec<(Point, i16)>,
}

pub(super) fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

pub(super) fn unsealed(bytes: &[u8]) -> Option<&[u8]> {
    let (body, checksum) = bytes.split_last_chunk()?;
    (crc32fast::hash(body) == u32::from_le_bytes(*checksum)).then_some(body)
}

fn number(bytes: &[u8]) -> u64 {
    bytes
        .iter()
        .rfold(0, |number, &byte| number << 8 | u64::from(byte))
}

impl Header {
    fn encode(self) -> Vec<u8> {
        let small = [
            VERSION,
            self.rule.code(),
            self.size.width(),
            self.size.height(),
        ];
        sealed(
            [
                MAGIC,
                &small,
                &self.nodes.to_le_bytes(),
                &self.seed.to_le_bytes(),
                &self.weights_checksum.to_le_bytes(),
            ]
            .concat(),
        )
    }

    fn read(input: &mut impl Read) -> Result<Self> {
        let mut bytes = Vec::new();
        input.take(HEADER_BYTES as u64).read_to_end(&mut bytes)?;
        let Some(&[version, rule, width, height, ..]) = bytes.strip_prefix(MAGIC) else {
            bail!("it is not a Fivestone self-play file");
        };
        ensure!(
            version == VERSION,
            "its format is version {version}, and this program reads version {VERSION}"
        );
        ensure!(
            bytes.len() == HEADER_BYTES && unsealed(&bytes).is_some(),
            "its header is damaged"
        );
        Ok(Self {
            rule: rule.to_string().parse()?,
            size: Size::new(width, height).context("its board size is impossible")?,
            nodes: number(&bytes[12..20]),
            seed: number(&bytes[20..28]),
            weights_checksum: number(&bytes[28..32]) as u32,
        })
    }
}

impl PlayedGame {
    /// Black's share of the point, in halves.
    pub fn half_points(&self) -> u8 {
        self.winner
            .map_or(1, |winner| if winner == Side::Black { 2 } else { 0 })
    }

    /// The plies that were searched.
    pub fn positions(&self) -> u64 {
        self.moves.len().saturating_sub(self.opening.into()) as u64
    }

    fn encode(&self) -> Vec<u8> {
        let plies = self.moves.len() as u16;
        let mut bytes = [
            &plies.to_le_bytes()[..],
            &[self.opening, self.half_points()],
            &self.number.to_le_bytes(),
        ]
        .concat();
        for (point, score) in &self.moves {
            bytes.extend([point.x, point.y].into_iter().chain(score.to_le_bytes()));
        }
        sealed(bytes)
    }

    /// The game and its length in bytes; `None` at the end of the file, even in mid-game.
    fn read(input: &mut impl Read, size: Size) -> Result<Option<(Self, usize)>> {
        let mut bytes = vec![0; GAME_HEAD_BYTES];
        let mut fill = |bytes: &mut [u8]| match input.read_exact(bytes) {
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => Ok(false),
            result => result.map(|()| true),
        };
        if !fill(&mut bytes)? {
            return Ok(None);
        }
        let plies = number(&bytes[..2]) as usize;
        ensure!(plies <= size.area(), "it is damaged");
        bytes.resize(GAME_HEAD_BYTES + 4 * plies + 4, 0);
        if !fill(&mut bytes[GAME_HEAD_BYTES..])? {
            return Ok(None);
        }
        let body = unsealed(&bytes).context("it is damaged")?;
        let moves = body[GAME_HEAD_BYTES..]
            .as_chunks()
            .0
            .iter()
            .map(|&[x, y, low, high]| (Point::new(x, y), i16::from_le_bytes([low, high])));
        let winner = *[Some(Side::White), None, Some(Side::Black)]
            .get(usize::from(body[3]))
            .context("its result is impossible")?;
        let game = Self {
            number: number(&body[4..12]),
            opening: body[2],
            winner,
            moves: moves.collect(),
        };
        let mut seen = fxhash::FxHashSet::default();
        ensure!(
            game.moves
                .iter()
                .all(|&(point, _)| size.contains(point) && seen.insert(point)),
            "it has an impossible move"
        );
        Ok(Some((game, bytes.len())))
    }
}

/// Hands each whole game to `take`, and returns the header and the bytes that were of use.
fn scan(file: &File, mut take: impl FnMut(PlayedGame)) -> Result<(Header, u64)> {
    let mut input = BufReader::new(file);
    let header = Header::read(&mut input)?;
    let mut length = HEADER_BYTES as u64;
    while let Some((game, bytes)) = PlayedGame::read(&mut input, header.size)
        .with_context(|| format!("the game at byte {length}"))?
    {
        take(game);
        length += bytes as u64;
    }
    Ok((header, length))
}

pub(super) fn read(path: &Path) -> Result<(Header, Vec<PlayedGame>)> {
    let mut games = Vec::new();
    let scanned = File::open(path)
        .map_err(Into::into)
        .and_then(|file| scan(&file, |game| games.push(game)));
    let (header, _) = scanned.with_context(|| format!("cannot read {}", path.display()))?;
    Ok((header, games))
}

/// A whole file.
pub(super) fn encode<'a>(
    header: Header,
    games: impl IntoIterator<Item = &'a PlayedGame>,
) -> Vec<u8> {
    let mut bytes = header.encode();
    for game in games {
        bytes.extend(game.encode());
    }
    bytes
}

pub(super) struct Writer(File);

impl Writer {
    /// Starts a file or goes on with one, and tells `found` the number of each game already in it.
    pub fn open(path: &Path, header: Header, mut found: impl FnMut(u64)) -> Result<Self> {
        let mut open = || {
            let mut file = File::options()
                .read(true)
                .write(true)
                .create(true)
                .truncate(false)
                .open(path)?;
            file.try_lock().context("another run is writing to it")?;
            if file.metadata()?.len() == 0 {
                file.write_all(&header.encode())?;
                return Ok(Self(file));
            }
            let (existing, length) = scan(&file, |game| found(game.number))?;
            let Header {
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
            file.set_len(length)?;
            std::io::Seek::seek(&mut file, std::io::SeekFrom::End(0))?;
            anyhow::Ok(Self(file))
        };
        open().with_context(|| format!("cannot add games to {}", path.display()))
    }

    pub fn append(&mut self, game: &PlayedGame) -> Result<()> {
        self.0
            .write_all(&game.encode())
            .context("cannot save a game")
    }
}
