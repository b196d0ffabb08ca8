//! The save file. One that cannot be understood is never written over.

use std::env;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use directories::ProjectDirs;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::export::unused_path;
use super::settings::{Opponent, Settings};
use super::sitting::{Sitting, Tally};
use crate::formats::text;
use crate::rules::Side;
use crate::rules::notation::{format_moves, parse_moves, quote, replay};
use crate::study::labels::mark;

const VERSION: u64 = 1;
const SAVE: &str = "play.json";
const DRAFT: &str = "play.json.new";
const LOCK: &str = "play.lock";

#[derive(Serialize, Deserialize)]
struct SaveFile {
    version: u64,
    opponent: String,
    level: String,
    side: String,
    size: String,
    rule: String,
    click_twice: bool,
    score: Tally,
    moves: String,
}

pub(super) struct Store {
    pub folder: PathBuf,
    /// The lock that entitles this program to save, or the reason why it must not.
    licence: Result<File>,
}

/// What was in the folder at the start.
pub(super) enum Found {
    Nothing,
    Saved(Sitting),
    /// A damaged file was set aside, as the message tells.
    Damaged(String),
}

impl Store {
    pub fn default_folder() -> Result<PathBuf> {
        if let Some(folder) = env::var_os("FIVESTONE_HOME").filter(|folder| !folder.is_empty()) {
            return Ok(folder.into());
        }
        let folders = ProjectDirs::from("", "", "fivestone");
        let folders = folders.context("there is no home folder to save in: set FIVESTONE_HOME")?;
        Ok(folders.data_dir().to_owned())
    }

    /// Never fails: trouble shows when saving, and the game can be played all the same.
    pub fn open(folder: PathBuf) -> (Self, Found) {
        let mut store = Self {
            licence: lock(&folder),
            folder,
        };
        let found = store.load().unwrap_or_else(|error| {
            store.licence = Err(error);
            Found::Nothing
        });
        (store, found)
    }

    /// Fails if nothing will be saved.
    pub fn check(&self) -> Result<()> {
        match &self.licence {
            Ok(_) => Ok(()),
            Err(reason) => bail!("{reason:#}"),
        }
    }

    /// After a crash at any point, the file holds either the old state or the new.
    pub fn save(&self, sitting: &Sitting) -> Result<()> {
        self.check()?;
        let content = serde_json::to_string_pretty(&SaveFile::from(sitting))? + "\n";
        let draft = self.folder.join(DRAFT);
        write_to_disk(&draft, &content)
            .and_then(|()| fs::rename(&draft, self.folder.join(SAVE)))
            .with_context(|| format!("cannot write in {}", self.folder.display()))
    }

    fn load(&self) -> Result<Found> {
        let path = self.folder.join(SAVE);
        let document = text::read(&path).and_then(|text| Ok(serde_json::from_str(&text)?));
        if let Ok(document) = &document {
            check_not_newer(document)?;
        }
        let sitting = document.and_then(|document| SaveFile::deserialize(document)?.try_into());
        let damage = match sitting {
            Ok(sitting) => return Ok(Found::Saved(sitting)),
            Err(_) if is_absent(&path) => return Ok(Found::Nothing),
            // A file that cannot be read may well be sound.
            Err(error) if error.is::<io::Error>() => return Err(error),
            Err(damage) => damage,
        };
        ensure!(
            self.licence.is_ok(),
            "{SAVE} is damaged, and cannot be set aside"
        );
        let aside = unused_path(&self.folder, "play-damaged", "json");
        fs::rename(&path, &aside)
            .with_context(|| format!("cannot set the damaged {SAVE} aside"))?;
        Ok(Found::Damaged(format!(
            "The save was damaged, so it was set aside as {}: {}",
            aside.display(),
            text::printable(&format!("{damage:#}"))
        )))
    }
}

/// The system lets go of the lock when the program ends, however it ends.
fn lock(folder: &Path) -> Result<File> {
    let file = fs::create_dir_all(folder)
        .and_then(|()| {
            File::options()
                .create(true)
                .read(true)
                .append(true)
                .open(folder.join(LOCK))
        })
        .with_context(|| format!("cannot write in {}", folder.display()))?;
    // Where the file system has no locks, saving matters more than keeping a second copy out.
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        bail!("another `fivestone play` was using the save when this one started");
    }
    Ok(file)
}

fn is_absent(path: &Path) -> bool {
    matches!(path.try_exists(), Ok(false))
}

fn check_not_newer(document: &Value) -> Result<()> {
    let version = document["version"].as_u64().unwrap_or(VERSION);
    ensure!(
        version <= VERSION,
        "{SAVE} is from a newer Fivestone (format {version}), so it is left as it is"
    );
    Ok(())
}

fn write_to_disk(path: &Path, content: &str) -> io::Result<()> {
    let mut file = File::create(path)?;
    file.write_all(content.as_bytes())?;
    file.sync_all()
}

impl From<&Sitting> for SaveFile {
    fn from(sitting: &Sitting) -> Self {
        let settings = sitting.settings;
        Self {
            version: VERSION,
            opponent: settings.opponent.name().into(),
            level: settings.level.to_string(),
            side: mark(settings.side).into(),
            size: settings.size.to_string(),
            rule: settings.rule.to_string(),
            click_twice: settings.click_twice,
            score: sitting.tally,
            moves: format_moves(sitting.game.moves(), settings.size),
        }
    }
}

impl TryFrom<SaveFile> for Sitting {
    type Error = anyhow::Error;

    fn try_from(file: SaveFile) -> Result<Self> {
        ensure!(
            file.version == VERSION,
            "there is no format {}",
            file.version
        );
        let settings = Settings {
            opponent: named(&file.opponent, Opponent::ALL, Opponent::name)?,
            level: file.level.parse()?,
            side: named(&file.side, Side::BOTH, mark)?,
            size: file.size.parse()?,
            rule: file.rule.parse()?,
            click_twice: file.click_twice,
        };
        Ok(Self {
            settings,
            tally: file.score,
            game: replay(settings.size, settings.rule, &parse_moves(&file.moves)?)?,
        })
    }
}

/// The one of two choices that `text` names, in any letter case.
fn named<T: Copy, Name: ToString>(text: &str, choices: [T; 2], name: fn(T) -> Name) -> Result<T> {
    let names = choices.map(|choice| name(choice).to_string());
    let index = names
        .iter()
        .position(|name| name.eq_ignore_ascii_case(text.trim()));
    let index = index.with_context(|| format!("{} is not {}", quote(text), names.join(" or ")))?;
    Ok(choices[index])
}
