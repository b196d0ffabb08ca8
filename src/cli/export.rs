//! `fivestone export`: games from results files, for other programs.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use super::output;
use crate::arena::export::{to_psq, to_sgf};
use crate::arena::merge::Merged;
use crate::formats::text;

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
    // Made with the first game, so that a bad argument leaves no empty file behind.
    let mut sgf_file = None;
    let mut count = 0;
    Merged::read(&arguments.files, |match_index, settings, record| {
        if !arguments.game.is_empty() && !arguments.game.contains(&record.game) {
            return Ok(());
        }
        if let Some(folder) = &arguments.psq {
            let name = format!("{}-{:04}.psq", match_index + 1, record.game);
            write_into(folder, &name, &to_psq(settings, &record)?.to_string())?;
        }
        if let Some(path) = &arguments.sgf {
            let tree = to_sgf(settings, &record)?.to_string();
            let file = match &mut sgf_file {
                Some(file) => file,
                None => sgf_file.insert(text::create(path)?),
            };
            let written = file.write_all(tree.as_bytes());
            written.with_context(|| format!("cannot write {}", path.display()))?;
        }
        count += 1;
        Ok(())
    })?;
    ensure!(count > 0, "the files hold no such game");
    output::remark(format_args!("Games exported: {count}"));
    Ok(ExitCode::SUCCESS)
}

fn write_into(folder: &Path, name: &str, content: &str) -> Result<()> {
    let failure = || format!("cannot write into {}", folder.display());
    fs::create_dir_all(folder).with_context(failure)?;
    let mut file = text::create(&folder.join(name))?;
    file.write_all(content.as_bytes()).with_context(failure)
}
