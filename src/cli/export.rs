//! `fivestone export`: games from results files, for other programs.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};

use super::output;
use crate::arena::results::MergedResults;
use crate::files::{Output, Outputs};
use crate::formats::ReadOptions;
use crate::formats::psq::Psq;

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
    /// Replace files that exist
    #[arg(long)]
    force: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let mut outputs = Outputs::new(arguments.force, &arguments.files);
    let (psq, sgf) = (arguments.psq.as_deref(), arguments.sgf.as_deref());
    let folder = psq.map(|path| outputs.folder(path)).transpose()?;
    let sgf_file = sgf.map(|path| outputs.file(path)).transpose()?;
    let mut sgf = sgf_file.as_ref().map(Output::writer).transpose()?;
    let (mut psq_files, mut count) = (Vec::new(), 0);
    let mut absent: BTreeSet<_> = arguments.game.iter().collect();
    MergedResults::read(&arguments.files, |source, record| {
        if !arguments.game.is_empty() && !arguments.game.contains(&record.game) {
            return Ok(());
        }
        absent.remove(&record.game);
        let name = format!("{}-{:04}.psq", source.series + 1, record.game);
        let tree = record
            .into_record(source.settings, &ReadOptions::default())?
            .tree;
        if folder.is_some() {
            let mut psq = Psq::of(&tree)?;
            // As Gomocup writes it: all the names are engines', and the league is the last line.
            (psq.names, psq.result) = (tree.facts.names.clone(), None);
            psq_files.push((name, psq.to_string()));
        }
        if let Some(sgf) = &mut sgf {
            sgf.append(tree.to_sgf())?;
        }
        count += 1;
        Ok(())
    })?;
    let absent: Vec<_> = absent.iter().map(ToString::to_string).collect();
    ensure!(
        absent.is_empty(),
        "the files hold no game {}",
        absent.join(", ")
    );
    ensure!(count > 0, "the files hold no game");
    // A file with the same content is from an earlier try, which may have been cut short.
    if let Some(folder) = &folder {
        for (name, content) in &psq_files {
            outputs.check_in(folder, name, |old| old == content.as_bytes())?;
        }
        for (name, content) in &psq_files {
            folder.write(name, content, |old| old == content.as_bytes())?;
        }
    }
    sgf.map(|sgf| sgf.finish()).transpose()?;
    output::remark(format_args!("Games exported: {count}"));
    Ok(ExitCode::SUCCESS)
}
