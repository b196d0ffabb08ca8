//! The save file. One that cannot be understood is never written over.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::files::{self, Lock};
use crate::formats::text;
use crate::session::{LoadError, Session};

const SAVE: &str = "play.json";

pub(super) struct Store {
    pub folder: PathBuf,
    /// Held while this program may save; otherwise the reason why it must not.
    lock: Result<Lock>,
    /// What this program last wrote.
    saved: String,
}

/// What was in the folder at the start.
pub(super) enum Found {
    Nothing,
    Saved(Session),
    /// A damaged file was set aside, as the message tells.
    Damaged(String),
}

impl Store {
    /// Never fails: trouble shows when saving, and the game can be played all the same.
    pub fn open(folder: PathBuf) -> (Self, Found) {
        let mut store = Self {
            lock: lock(&folder),
            folder,
            saved: String::new(),
        };
        let found = store.load().unwrap_or_else(|error| {
            store.lock = Err(error);
            Found::Nothing
        });
        (store, found)
    }

    /// Fails if nothing will be saved.
    pub fn check(&self) -> Result<()> {
        match &self.lock {
            Ok(_) => Ok(()),
            Err(reason) => bail!("{reason:#}"),
        }
    }

    pub fn save(&mut self, session: &Session) -> Result<()> {
        self.check()?;
        let content = session.save();
        if content != self.saved {
            files::write(&self.folder.join(SAVE), &content)?;
            self.saved = content;
        }
        Ok(())
    }

    fn load(&self) -> Result<Found> {
        let path = self.folder.join(SAVE);
        let session = files::read_text(&path).and_then(|text| Ok(Session::load(&text)?));
        let damage = match session {
            Ok(session) => return Ok(Found::Saved(session)),
            Err(ref error) if let Some(newer @ LoadError::Newer(_)) = error.downcast_ref() => {
                bail!("{SAVE} is {newer}, so it is left as it is")
            }
            Err(_) if is_absent(&path) => return Ok(Found::Nothing),
            // A file that cannot be read may well be sound.
            Err(error) if error.is::<io::Error>() => return Err(error),
            Err(damage) => damage,
        };
        ensure!(
            self.lock.is_ok(),
            "{SAVE} is damaged, and cannot be set aside"
        );
        let aside = files::unused_path(&self.folder, "play-damaged", "json");
        fs::rename(&path, &aside)
            .with_context(|| format!("cannot set the damaged {SAVE} aside"))?;
        Ok(Found::Damaged(format!(
            "The save was damaged, so it was set aside as {}: {}",
            aside.display(),
            text::printable(&format!("{damage:#}"))
        )))
    }
}

fn lock(folder: &Path) -> Result<Lock> {
    fs::create_dir_all(folder).with_context(|| format!("cannot write in {}", folder.display()))?;
    Lock::beside(&folder.join(SAVE))
}

fn is_absent(path: &Path) -> bool {
    matches!(path.try_exists(), Ok(false))
}
