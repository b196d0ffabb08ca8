//! Where the program keeps what belongs to its user.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result};
use directories::ProjectDirs;

pub(crate) fn data_folder() -> Result<PathBuf> {
    if let Some(folder) = env::var_os("FIVESTONE_HOME").filter(|folder| !folder.is_empty()) {
        return Ok(folder.into());
    }
    let folders = ProjectDirs::from("", "", "fivestone");
    let folders = folders.context("there is no home folder to save in: set FIVESTONE_HOME")?;
    Ok(folders.data_dir().to_owned())
}
