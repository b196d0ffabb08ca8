//! Reads a results file a game at a time, so that its length costs no memory.

use std::fs::File;
use std::io::{BufRead, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::builds::BuildHistory;
use super::game_record::GameRecord;
use super::header::Header;
use super::run_id::RunId;
use crate::arena::settings::{MatchSettings, check_unchanged};
use crate::files;
use crate::formats::text;

const MAX_LINE_MIB: u64 = 1;
const HEADER_START: &[u8] = br#"{"format":"fivestone-results""#;
const GAME_START: &[u8] = br#"{"game":"#;

pub(crate) struct ResultsReader {
    pub header: Header,
    /// A file without an id gets one from its first game, so that its copies count once.
    pub run: RunId,
    /// Up to the last game read.
    pub history: BuildHistory,
    first_game: Option<GameRecord>,
    lines: Lines,
}

impl ResultsReader {
    pub fn open(path: &Path) -> Result<Self> {
        Self::open_if_begun(path)?.with_context(|| format!("{} is empty", path.display()))
    }

    /// Judges by the first line. A pipe never is one, since a look would use up its text.
    pub fn is_results_file(path: &Path) -> bool {
        let first_line = || Lines::open(path).ok()?.next(HEADER_START).ok()?;
        path.is_file() && first_line().is_some_and(|line| Header::parse(&line).is_ok())
    }

    /// `None` if the file holds nothing, or no more than the start of its first line.
    pub fn open_if_begun(path: &Path) -> Result<Option<Self>> {
        let mut lines = Lines::open(path)?;
        let Some(first) = lines.next(HEADER_START)? else {
            return Ok(None);
        };
        let header = Header::parse(&first).with_context(|| lines.place())?;
        let mut reader = Self {
            run: header.run.clone().unwrap_or_else(RunId::random),
            history: BuildHistory::starting_with(&header.builds),
            header,
            first_game: None,
            lines,
        };
        reader.first_game = reader.next_game()?;
        if let (None, Some(game)) = (&reader.header.run, &reader.first_game) {
            let identity = serde_json::to_vec(&(&reader.header.settings.players, game))?;
            reader.run = u64::from(crc32fast::hash(&identity)).into();
        }
        Ok(Some(reader))
    }

    pub fn next_game(&mut self) -> Result<Option<GameRecord>> {
        if self.first_game.is_some() {
            return Ok(self.first_game.take());
        }
        let Some(line) = self.lines.next(GAME_START)? else {
            return Ok(None);
        };
        let record = serde_json::from_str(&line).context("this is not a game");
        let record = record.and_then(|record| self.check(record));
        let record = record.with_context(|| self.lines.place())?;
        self.history.update(&record.changed_builds);
        Ok(Some(record))
    }

    /// Whether the file, read to its end, breaks off within a game.
    pub(super) fn ends_cut_short(&self) -> bool {
        self.lines.ends_cut_short
    }

    /// Fails unless `settings` are those of the file's match, or of a longer one.
    pub fn check_continued_by(&self, settings: &MatchSettings) -> Result<()> {
        let mut begun = self.header.settings.clone();
        let name = self.lines.path.display();
        ensure!(
            begun.is_rating_run == settings.is_rating_run,
            "{name} holds the games of {}",
            if begun.is_rating_run {
                "a rating run"
            } else {
                "a match"
            }
        );
        begun.games = begun.games.max(settings.games);
        check_unchanged(&begun, settings)
            .with_context(|| format!("{name} belongs to a match with other settings"))
    }

    /// Whether the file, read to its end, is UTF-8 and ends with a whole line.
    pub(super) fn can_be_appended_to(&self) -> Result<bool> {
        let mut file = File::open(&self.lines.path)?;
        let (mut start, mut end) = ([0; 4], [0]);
        file.read_exact(&mut start)?;
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut end)?;
        Ok(!start.contains(&0) && end == *b"\n")
    }

    /// Calls `copy` with the line of each game, with whatever keys a later release has added.
    pub(super) fn copy_games(self, mut copy: impl FnMut(String) -> Result<()>) -> Result<()> {
        let mut lines = Lines::open(&self.lines.path)?;
        lines.next(HEADER_START)?;
        while let Some(line) = lines.next(GAME_START)? {
            copy(line)?;
        }
        Ok(())
    }

    fn check(&self, record: GameRecord) -> Result<GameRecord> {
        let (number, settings) = (record.game, &self.header.settings);
        ensure!(
            settings.is_scheduled(number),
            "game {number} is not in the schedule"
        );
        let [first, second] = settings.seats(number).map(|player| &player.name);
        let names = [&record.black, &record.white];
        ensure!(
            names == [first, second] || (settings.swap2 && names == [second, first]),
            "game {number} should be {first} against {second}"
        );
        ensure!(
            record.dial.is_some() || !settings.is_rating_run,
            "game {number} lacks the dial's rating"
        );
        Ok(record)
    }
}

/// Whether `line` begins like `start` and breaks off. After a power cut it may end in zeros.
fn is_cut_short(line: &[u8], start: &[u8]) -> bool {
    let written = line.split(|&byte| byte == 0).next().unwrap_or_default();
    !line.ends_with(b"\n")
        && written
            .iter()
            .zip(start)
            .all(|(byte, expected)| byte == expected)
        && serde_json::from_slice::<Value>(written)
            .map_or_else(|error| error.is_eof(), |_| written != line)
}

struct Lines {
    path: PathBuf,
    input: Box<dyn BufRead>,
    number: usize,
    ends_cut_short: bool,
}

impl Lines {
    fn open(path: &Path) -> Result<Self> {
        Ok(Self {
            path: path.to_owned(),
            input: Box::new(files::open_text(path)?),
            number: 0,
            ends_cut_short: false,
        })
    }

    /// The next line that is not blank. A last line that a kill cut short is passed over.
    fn next(&mut self, expected_start: &[u8]) -> Result<Option<String>> {
        let limit = MAX_LINE_MIB << 20;
        loop {
            self.number += 1;
            let mut bytes = Vec::new();
            let length = self
                .input
                .by_ref()
                .take(limit)
                .read_until(b'\n', &mut bytes);
            let length = length.with_context(|| self.place())? as u64;
            ensure!(
                length < limit,
                "{}: over the limit of {MAX_LINE_MIB} MiB",
                self.place()
            );
            // A file that begins with zeros is of some other kind.
            let is_binary = self.number == 1 && bytes.first() == Some(&0);
            if !is_binary && is_cut_short(&bytes, expected_start) {
                self.ends_cut_short |= !bytes.trim_ascii().is_empty();
                return Ok(None);
            }
            let line = str::from_utf8(&bytes).with_context(|| {
                format!("{}: this is not text in the encoding UTF-8", self.place())
            })?;
            match text::trim(line) {
                "" => {}
                line => return Ok(Some(line.to_owned())),
            }
        }
    }

    fn place(&self) -> String {
        format!("{}: line {}", self.path.display(), self.number)
    }
}
