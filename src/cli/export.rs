//! `fivestone export`: games from results files, for other programs.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use super::output;
use crate::arena::export::{to_psq, to_sgf};
use crate::arena::merge::Merged;
use crate::files::{self, Draft};

/// Write the games of results files as .psq or SGF
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("format").required(true).multiple(true),
    after_help = "Example:\n  fivestone export match-1.jsonl --psq games --sgf games.sgf"
)]
pub(super) struct Arguments {
    /// Files written by `fivestone match`
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write a .psq file for each game into this folder
    #[arg(long, value_name = "FOLDER", group = "format")]
    psq: Option<PathBuf>,
    /// Write all the games into this new SGF file
    #[arg(long, value_name = "FILE", group = "format")]
    sgf: Option<PathBuf>,
    /// Only the games with these numbers
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    game: Vec<u32>,
}

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let mut sgf_file = arguments.sgf.as_deref().map(Draft::new).transpose()?;
    let mut count = 0;
    Merged::read(&arguments.files, |match_index, settings, record| {
        if !arguments.game.is_empty() && !arguments.game.contains(&record.game) {
            return Ok(());
        }
        if let Some(folder) = &arguments.psq {
            let name = format!("{}-{:04}.psq", match_index + 1, record.game);
            write_into(folder, &name, &to_psq(settings, &record)?.to_string())?;
        }
        if let Some(file) = &mut sgf_file {
            file.append(to_sgf(settings, &record)?.to_string())?;
        }
        count += 1;
        Ok(())
    })?;
    ensure!(count > 0, "the files hold no such game");
    sgf_file.map(Draft::create).transpose()?;
    output::remark(format_args!("Games exported: {count}"));
    Ok(ExitCode::SUCCESS)
}

fn write_into(folder: &Path, name: &str, content: &str) -> Result<()> {
    let failure = || format!("cannot write into {}", folder.display());
    fs::create_dir_all(folder).with_context(failure)?;
    // An earlier try, which a full disk cut short, may have written it already.
    let path = folder.join(name);
    if files::read_bytes(&path).is_ok_and(|old| old == content.as_bytes()) {
        return Ok(());
    }
    files::create(&path, content)
}
