//! The save file. One that cannot be understood is never written over.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::files::{self, Lock};
use crate::formats::text;
use crate::session::{LoadError, Session};

const FILE_NAME: &str = "play.json";

pub(super) struct SaveFile {
    pub folder: PathBuf,
    /// The lock that lets this program save, or the reason why it must not.
    lock: Result<Lock>,
    /// What this program last wrote.
    saved: String,
}

/// What was in the folder at the start.
pub(super) enum Loaded {
    Nothing,
    Saved(Box<Session>),
    /// A damaged file was set aside, as the message tells.
    Damaged(String),
}

impl SaveFile {
    /// Never fails: a problem is reported on saving, and the game can be played all the same.
    pub fn open(folder: PathBuf) -> (Self, Loaded) {
        let mut save_file = Self {
            lock: lock(&folder),
            folder,
            saved: String::new(),
        };
        let loaded = save_file.load().unwrap_or_else(|error| {
            save_file.lock = Err(error);
            Loaded::Nothing
        });
        (save_file, loaded)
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
            files::write(&self.folder.join(FILE_NAME), &content)?;
            self.saved = content;
        }
        Ok(())
    }

    fn load(&self) -> Result<Loaded> {
        let path = self.folder.join(FILE_NAME);
        let session = files::read_text(&path).and_then(|text| Ok(Session::load(&text)?));
        let damage = match session {
            Ok(session) => return Ok(Loaded::Saved(session.into())),
            Err(ref error) if let Some(newer @ LoadError::Newer(_)) = error.downcast_ref() => {
                bail!("{FILE_NAME} is {newer}, so it is left as it is")
            }
            Err(_) if matches!(path.try_exists(), Ok(false)) => return Ok(Loaded::Nothing),
            // A file that cannot be read need not be damaged.
            Err(error) if error.is::<io::Error>() => return Err(error),
            Err(damage) => damage,
        };
        ensure!(
            self.lock.is_ok(),
            "{FILE_NAME} is damaged, and cannot be set aside"
        );
        let aside = files::unused_path(&self.folder, "play-damaged", "json");
        fs::rename(&path, &aside)
            .with_context(|| format!("cannot set the damaged {FILE_NAME} aside"))?;
        Ok(Loaded::Damaged(format!(
            "The save was damaged, so it was set aside as {}: {}",
            aside.display(),
            text::printable(&format!("{damage:#}"))
        )))
    }
}

fn lock(folder: &Path) -> Result<Lock> {
    fs::create_dir_all(folder).with_context(|| format!("cannot write in {}", folder.display()))?;
    Lock::beside(&folder.join(FILE_NAME))
}
