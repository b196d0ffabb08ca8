//! Reads every game of the files and folders that a user names.

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use walkdir::WalkDir;

use super::output;
use crate::arena::results::{MergedResults, ResultsReader};
use crate::files;
use crate::formats::{FormatError, GameFile, ReadOptions, Record};

/// In a folder, only files that end so are read.
const EXTENSIONS: [&str; 9] = [
    "psq", "sgf", "pgn", "txt", "rec", "sav", "pos", "lib", "jsonl",
];

/// Where a game is from. As text it is `games.sgf: game 2`.
#[derive(Clone)]
pub(super) struct GamePlace {
    /// `None` for moves that were typed.
    pub file: Option<PathBuf>,
    /// Counted from 1. In a results file, it is the game's number in its match.
    pub number: usize,
    /// How many games the file holds, unless it is a results file.
    pub count: Option<usize>,
}

/// Prints each of its notes once.
pub(super) struct GameReader {
    options: ReadOptions,
    notes: BTreeSet<String>,
}

/// Gets each game with its place, or else the error of a game or of a whole file.
pub(super) type Visit<'a> = &'a mut dyn FnMut(Result<(GamePlace, Record)>) -> Result<()>;

/// The paths, with the game files in and below each folder in its place, sorted by name.
pub(super) fn list_files(paths: &[impl AsRef<Path>]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths.iter().map(AsRef::as_ref) {
        if !path.is_dir() {
            files.push(path.to_owned());
            continue;
        }
        let (count, mut others) = (files.len(), 0);
        let entries = WalkDir::new(path)
            .min_depth(1)
            .sort_by_file_name()
            .into_iter();
        for entry in entries.filter_entry(|it| !it.file_name().as_encoded_bytes().starts_with(b"."))
        {
            let found = entry?.into_path();
            let extension = found.extension().unwrap_or_default();
            match found.is_file()
                && EXTENSIONS
                    .iter()
                    .any(|it| extension.eq_ignore_ascii_case(it))
            {
                true => files.push(found),
                false => others += usize::from(!found.is_dir()),
            }
        }
        let (name, kinds) = (path.display(), EXTENSIONS.join(", ."));
        ensure!(
            files.len() > count,
            "{name} holds no file that ends in .{kinds}"
        );
        if others > 0 {
            output::remark(format_args!(
                "note: files in {name} that are left out, since they end in none of .{kinds}: {others}"
            ));
        }
    }
    let mut seen = BTreeSet::new();
    files.retain(|file| seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())));
    Ok(files)
}

impl GameReader {
    pub fn new(options: ReadOptions) -> Self {
        let notes = BTreeSet::new();
        Self { options, notes }
    }

    /// Results files come first, and a game that two of them hold counts once. With a `number`,
    /// only that game of each file is read.
    pub fn read_files(
        &mut self,
        paths: &[PathBuf],
        number: Option<usize>,
        visit: Visit,
    ) -> Result<()> {
        let is_results = |path: &PathBuf| ResultsReader::is_results_file(path);
        let (results, others): (Vec<_>, Vec<_>) = paths.iter().cloned().partition(is_results);
        let merged = MergedResults::read(&results, |source, game| {
            let place = GamePlace {
                file: Some(source.file.into()),
                number: game.game as usize,
                count: None,
            };
            if number.is_some_and(|wanted| wanted != place.number) {
                return Ok(());
            }
            let record = game.into_record(source.settings, &self.options);
            visit(self.checked(place, record))
        })?;
        for path in merged.cut_short {
            let name = path.display();
            self.note(format!(
                "{name} breaks off within its last game, which is left out"
            ));
        }
        for path in &others {
            let open = |bytes: Vec<u8>| {
                let file = GameFile::open(&bytes, self.options.size);
                file.map_err(|error| anyhow!(error).context(path.display().to_string()))
            };
            match files::read_bytes(path).and_then(open) {
                Ok(file) => self.read_games(&file, Some(path), number, visit)?,
                Err(error) => visit(Err(error))?,
            }
        }
        Ok(())
    }

    pub fn read_games(
        &mut self,
        file: &GameFile,
        path: Option<&Path>,
        number: Option<usize>,
        visit: Visit,
    ) -> Result<()> {
        for number in number.map_or(1..=file.count(), |number| number..=number) {
            let place = GamePlace {
                file: path.map(Path::to_owned),
                number,
                count: Some(file.count()),
            };
            let index = number - 1;
            let record = file.record(&ReadOptions {
                index,
                ..self.options
            });
            visit(self.checked(place, record))?;
        }
        Ok(())
    }

    /// Adds to an error its place and the option that has to do with it. Notes an option that the
    /// file overrules, and characters that were lost.
    fn checked(
        &mut self,
        place: GamePlace,
        record: Result<Record, FormatError>,
    ) -> Result<(GamePlace, Record)> {
        let ReadOptions {
            size, rule, after, ..
        } = self.options;
        let record = record.map_err(|error| {
            let (place, cause) = match (&error, after) {
                (FormatError::TooFewMoves(_), Some(after)) => {
                    (place.clone(), format!("--after {after}: {error}"))
                }
                (FormatError::UnknownRule(_), _) => {
                    (place.clone(), format!("{error}: name one with --rule"))
                }
                (FormatError::NoSuchGame { .. }, _) => (
                    GamePlace {
                        count: Some(1),
                        ..place.clone()
                    },
                    error.to_string(),
                ),
                _ => (place.clone(), error.to_string()),
            };
            match place.to_string() {
                place if place.is_empty() => anyhow!(cause),
                place => anyhow!("{place}: {cause}"),
            }
        })?;
        let (stated_size, stated_rule) = (record.game.size(), record.game.rule());
        if size.is_some_and(|asked| asked != stated_size) {
            self.note(format!(
                "the file states {stated_size}, so --size is not used"
            ));
        }
        if rule.is_some_and(|asked| asked != stated_rule) {
            self.note(format!(
                "the file states {stated_rule}, so --rule is not used"
            ));
        }
        if let Some((path, encoding)) = place.file.as_deref().zip(record.lossy_encoding) {
            self.note(describe_loss(path, encoding));
        }
        Ok((place, record))
    }

    fn note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            output::remark(format_args!("note: {note}"));
            self.notes.insert(note);
        }
    }
}

pub(super) fn describe_loss(path: &Path, encoding: &str) -> String {
    format!(
        "{} has bytes that are not in the encoding {encoding}, and \u{fffd} stands for them: save \
         it as UTF-8 to keep those characters",
        path.display()
    )
}

impl fmt::Display for GamePlace {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let file = self.file.as_ref().map(|path| path.display().to_string());
        let game = (self.count != Some(1)).then(|| format!("game {}", self.number));
        formatter.write_str(&Vec::from_iter(file.into_iter().chain(game)).join(": "))
    }
}
