//! The results file: JSON Lines, with the settings first and then a line for each game.

use std::fs::{File, TryLockError};
use std::io::{BufRead, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::builds::Builds;
use super::game_record::GameRecord;
use super::settings::MatchSettings;
use crate::files::{self, Draft};
use crate::formats::text;

const FORMAT: &str = "fivestone-results";
const VERSION: u32 = 1;
const LONGEST_LINE_MIB: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Header<S> {
    format: String,
    version: u32,
    settings: S,
    #[serde(default)]
    builds: Builds,
}

/// Reads a file a game at a time, so that its length costs no memory.
pub(crate) struct ResultsReader {
    pub settings: MatchSettings,
    pub builds: Builds,
    lines: Lines,
}

impl ResultsReader {
    pub fn open(path: &Path) -> Result<Self> {
        let mut lines = Lines::open(path)?;
        let first = lines.next()?;
        let first = first.with_context(|| format!("{} is empty", path.display()))?;
        let (settings, builds) = parse_header(&first).with_context(|| lines.place())?;
        Ok(Self {
            settings,
            builds,
            lines,
        })
    }

    /// The next game. A last line that a kill cut short is passed over.
    pub fn next_game(&mut self) -> Result<Option<GameRecord>> {
        let Some(line) = self.lines.next()? else {
            return Ok(None);
        };
        let record = match serde_json::from_str(&line) {
            Ok(record) => self.check(record),
            Err(_) if is_torn(&self.lines.bytes) => return Ok(None),
            Err(error) => Err(error).context("this is not a game"),
        };
        record.map(Some).with_context(|| self.lines.place())
    }

    fn check(&self, record: GameRecord) -> Result<GameRecord> {
        let number = record.game;
        ensure!(
            self.settings.is_scheduled(number),
            "game {number} is not in the schedule"
        );
        let [first, second] = self.settings.seats(number).map(|player| &player.name);
        let names = [&record.black, &record.white];
        ensure!(
            names == [first, second] || (self.settings.swap2 && names == [second, first]),
            "game {number} should be {first} against {second}"
        );
        Ok(record)
    }
}

fn parse_header(line: &str) -> Result<(MatchSettings, Builds)> {
    let header = serde_json::from_str::<Header<Value>>(line).ok();
    let header = header.filter(|header| header.format == FORMAT);
    let Header {
        version,
        settings,
        builds,
        ..
    } = header.context("this is not the first line of a results file")?;
    ensure!(
        version == VERSION,
        "the file has version {version}, and this program reads version {VERSION}"
    );
    let settings: MatchSettings = serde_json::from_value(settings)?;
    settings.check()?;
    Ok((settings, builds))
}

/// Whether `line` is the start of a game's line and no more. A power cut may leave zeros.
fn is_torn(line: &[u8]) -> bool {
    let written = line.split(|&byte| byte == 0).next().unwrap_or_default();
    !line.ends_with(b"\n")
        && written
            .iter()
            .zip(b"{\"game\":")
            .all(|(byte, expected)| byte == expected)
        && serde_json::from_slice::<Value>(line).is_err()
}

struct Lines {
    path: PathBuf,
    input: Box<dyn BufRead>,
    number: usize,
    /// The last line read, as it stands in the file.
    bytes: Vec<u8>,
}

impl Lines {
    fn open(path: &Path) -> Result<Self> {
        Ok(Self {
            path: path.to_owned(),
            input: Box::new(files::open_text(path)?),
            number: 0,
            bytes: Vec::new(),
        })
    }

    /// The next line that is not blank.
    fn next(&mut self) -> Result<Option<String>> {
        let limit = LONGEST_LINE_MIB << 20;
        loop {
            self.number += 1;
            self.bytes.clear();
            let mut limited = self.input.by_ref().take(limit);
            let length = limited.read_until(b'\n', &mut self.bytes);
            match length.with_context(|| self.place())? as u64 {
                0 => return Ok(None),
                length if length == limit => {
                    bail!("{}: over the limit of {LONGEST_LINE_MIB} MiB", self.place())
                }
                _ => {}
            }
            match text::trim(&String::from_utf8_lossy(&self.bytes)) {
                "" => {}
                line => return Ok(Some(line.to_owned())),
            }
        }
    }

    fn place(&self) -> String {
        format!("{}: line {}", self.path.display(), self.number)
    }
}

/// Appends games to a file that no other match can write to meanwhile.
pub(crate) struct Writer {
    path: PathBuf,
    file: File,
}

impl Writer {
    /// Starts the file, or goes on with one of the same settings and shows `recall` its games.
    /// The match may have grown longer.
    pub fn open(
        path: &Path,
        settings: &MatchSettings,
        builds: Builds,
        mut recall: impl FnMut(GameRecord),
    ) -> Result<Self> {
        let name = path.display();
        let mut file = lock(path).with_context(|| format!("cannot write {name}"))?;
        let mut header = Header {
            format: FORMAT.to_owned(),
            version: VERSION,
            settings,
            builds,
        };
        let first_line = to_line(&header)?;
        let mut start = Vec::new();
        (&file)
            .take(first_line.len() as u64)
            .read_to_end(&mut start)?;
        if start.len() < first_line.len() && first_line.starts_with(&start) {
            file.write_all(&first_line[start.len()..])?;
            return Ok(Self {
                path: path.to_owned(),
                file,
            });
        }
        let mut reader = ResultsReader::open(path)?;
        ensure!(
            !start.contains(&0),
            "{name} is UTF-16: save it as UTF-8 to go on with it"
        );
        let games = reader.settings.games;
        let as_long = MatchSettings {
            games: games.min(settings.games),
            ..settings.clone()
        };
        if let Some(change) = difference(
            "",
            &serde_json::to_value(&reader.settings)?,
            &serde_json::to_value(as_long)?,
        ) {
            bail!("{name} belongs to a match with other settings: {change}");
        }
        header.builds.join(&reader.builds)?;
        while let Some(record) = reader.next_game()? {
            recall(record);
        }
        let torn_length = reader.lines.bytes.len() as u64;
        drop(reader);
        file.set_len(file.metadata()?.len() - torn_length)?;
        end_last_line(&mut file)?;
        if settings.games > games {
            file = replace_first_line(path, file, &to_line(&header)?)?;
        }
        Ok(Self {
            path: path.to_owned(),
            file,
        })
    }

    pub fn append(&mut self, record: &GameRecord) -> Result<()> {
        let written = self.file.write_all(&to_line(record)?);
        written.with_context(|| format!("cannot write {}", self.path.display()))
    }
}

/// In one step, so that a kill leaves the old file or the new.
fn replace_first_line(path: &Path, locked: File, first_line: &[u8]) -> Result<File> {
    let mut draft = Draft::replacing(path)?;
    draft.append(first_line)?;
    let mut lines = Lines::open(path)?;
    lines.next()?;
    while lines.next()?.is_some() {
        draft.append(&lines.bytes)?;
    }
    // Windows cannot replace a file that is open.
    let _locked = cfg!(unix).then_some(locked);
    drop(lines);
    draft.replace()?;
    let mut file = lock(path)?;
    file.seek(SeekFrom::End(0))?;
    Ok(file)
}

fn to_line(value: &impl Serialize) -> Result<Vec<u8>> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    Ok(line)
}

fn lock(path: &Path) -> Result<File> {
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);
    // A Windows lock would shut out readers too, so there the file is shared for reading only.
    #[cfg(windows)]
    std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, 1);
    let file = options.open(path)?;
    ensure!(file.metadata()?.is_file(), "it is not a plain file");
    // Some network file systems have no locks, which is no reason to refuse them.
    if cfg!(unix) && matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
        bail!("another match is writing to it");
    }
    Ok(file)
}

fn end_last_line(file: &mut File) -> Result<()> {
    let mut last = [0];
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut last)?;
    if last != *b"\n" {
        file.write_all(b"\n")?;
    }
    Ok(())
}

/// The first place where two JSON values differ, in words.
pub(super) fn difference(place: &str, old: &Value, new: &Value) -> Option<String> {
    match (old, new) {
        _ if old == new => None,
        (Value::Object(keys), Value::Object(more)) => (keys.keys().chain(more.keys()))
            .find_map(|key| difference(&format!("{place}.{key}"), &old[key], &new[key])),
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => (0..old.len())
            .find_map(|index| difference(&format!("{place}[{index}]"), &old[index], &new[index])),
        _ => {
            let place = place.trim_start_matches('.');
            Some(format!("{place} was {old} and is now {new}"))
        }
    }
}
