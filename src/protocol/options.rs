//! The command line, the executable's name, and logging.

use std::ffi::OsString;
use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use lexopt::prelude::*;
use log::LevelFilter;

use super::info::LevelChoice;
use super::search_messages::MessageFormat;
use crate::engine::levels::Level;
use crate::engine::nnue::Weights;
use crate::files;
use crate::rules::{ParseError, quote};

const HELP: &str = "\
A five-in-a-row engine. It speaks the Gomocup protocol on standard input and output.

Usage: pbrain-fivestone [OPTIONS]

Options:
      --level <NAME>    beginner, easy, medium, hard, expert, master, or auto to go by the turn time
      --elo <N>         Play at this rating, from 800 to 2400, in place of a level
      --seed <N>        Make the levels and ratings repeat their games
      --weights <FILE>  Let master use these weights, and refuse a rule that they lack
      --messages <FORM> normal, or ucilike for the search lines that pygomo-lib reads
      --log <FILE>      Append the whole exchange to FILE (RUST_LOG=debug sends it to stderr)
  -h, --help            Print help
  -V, --version         Print the version

Example:
  printf 'START 15\\nINFO rule caro\\nTURN 7,7\\n' | pbrain-fivestone --level hard
";
const VERSION: &str = concat!("pbrain-fivestone ", env!("CARGO_PKG_VERSION"), "\n");

/// How each line of the log begins. Managers skip such lines.
const LOG_PREFIX: &str = "DEBUG ";
/// The executable of the Gomocup zip. It plays `master` even if the manager says that the opponent is
/// a human.
const TOURNAMENT_NAME: &str = "pbrain-fivestone64";

pub(super) enum Invocation {
    Play(Options),
    Print(String),
}

#[derive(Default)]
pub(super) struct Options {
    pub level: Option<LevelChoice>,
    pub seed: Option<u64>,
    pub messages: MessageFormat,
    pub weights: Option<Weights>,
    /// For the user to see before the first move.
    pub notices: Vec<String>,
    log: Option<PathBuf>,
}

impl Options {
    pub fn parse(arguments: impl IntoIterator<Item = OsString>) -> Result<Invocation> {
        let mut options = Self::default();
        let mut parser = lexopt::Parser::from_args(arguments);
        while let Some(argument) = parser.next()? {
            match argument {
                Long("level") => options.level = Some(value(&mut parser, "--level")?),
                Long("elo") => {
                    let level = Level::Rated(value(&mut parser, "--elo")?);
                    options.level = Some(LevelChoice::Fixed(level));
                }
                Long("seed") => {
                    options.seed = Some(value(&mut parser, "--seed needs a whole number")?)
                }
                Long("weights") => {
                    options.weights = Some(files::read_weights(parser.value()?.as_ref())?)
                }
                Long("messages") => options.messages = value(&mut parser, "--messages")?,
                Long("log") => options.log = Some(parser.value()?.into()),
                Short('h') | Long("help") => return Ok(Invocation::Print(HELP.into())),
                #[cfg(feature = "tune")]
                Long("parameters") => {
                    let lines = crate::engine::search::tunable::ALL
                        .iter()
                        .map(ToString::to_string);
                    return Ok(Invocation::Print(lines.collect()));
                }
                Short('V') | Long("version") => return Ok(Invocation::Print(VERSION.into())),
                // Managers add arguments of their own, and refusing them would stop the game.
                Long("force-utf8") => drop(parser.optional_value()),
                unknown => {
                    let name = match unknown {
                        Short(letter) => format!("-{letter}"),
                        Long(name) => format!("--{name}"),
                        Value(value) => value.to_string_lossy().into_owned(),
                    };
                    parser.optional_value();
                    let notice = format!("ignored the unknown argument {}", quote(&name));
                    options.notices.push(notice);
                }
            }
        }
        if options.level.is_none() {
            let level = level_from_own_name().transpose();
            options.level = level.context("the program's file name")?;
        }
        Ok(Invocation::Play(options))
    }

    /// Without `--log` or `RUST_LOG` nothing is logged.
    pub fn start_logging(&self) -> Result<()> {
        // env_logger would report a bad value on stderr, and under Piskvork that loses the game.
        let level = match std::env::var("RUST_LOG") {
            _ if self.log.is_some() => LevelFilter::Debug,
            Ok(value) if !value.is_empty() => value.parse().unwrap_or(LevelFilter::Debug),
            _ => LevelFilter::Off,
        };
        let mut logger = env_logger::Builder::new();
        logger.filter_level(level);
        if let Some(path) = &self.log {
            let failure = || format!("cannot write the log to {}", path.display());
            let file = open_log(path).with_context(failure)?;
            logger.target(env_logger::Target::Pipe(Box::new(file)));
        }
        let started = std::time::Instant::now();
        logger.format(move |buffer, record| {
            let seconds = started.elapsed().as_secs_f64();
            let text = record.args().to_string();
            text.lines()
                .try_for_each(|line| writeln!(buffer, "{LOG_PREFIX}{seconds:.3} {line}"))
        });
        Ok(logger.try_init()?)
    }
}

fn value<T>(parser: &mut lexopt::Parser, context: &'static str) -> Result<T>
where
    T: FromStr<Err: std::error::Error + Send + Sync + 'static>,
{
    parser.value()?.string()?.parse().context(context)
}

/// Refuses an existing file that is not a log, since appending would damage it.
fn open_log(path: &Path) -> Result<File> {
    if path.is_file() {
        let mut start = Vec::new();
        let mut old = File::open(path)?.take(LOG_PREFIX.len() as u64);
        old.read_to_end(&mut start)?;
        let is_log = start.is_empty() || start == LOG_PREFIX.as_bytes();
        ensure!(is_log, "it exists and is not a log: name another file");
    }
    Ok(File::options().append(true).create(true).open(path)?)
}

/// The name that it was started by comes first, so that a link can choose a level as a copy does.
fn level_from_own_name() -> Option<Result<LevelChoice, ParseError>> {
    let started_as = std::env::args_os().take(1).map(PathBuf::from);
    let mut names = started_as.chain(std::env::current_exe());
    names.find_map(|path| level_in_name(&path))
}

fn level_in_name(executable: &Path) -> Option<Result<LevelChoice, ParseError>> {
    if (executable.file_stem()?).eq_ignore_ascii_case(TOURNAMENT_NAME) {
        return Some(Ok(LevelChoice::Tournament));
    }
    let name = executable.file_name()?.to_string_lossy().to_lowercase();
    let name = name.replace("elo-", "elo").replace("elo_", "elo");
    let level = name
        .rsplit(|character: char| !character.is_alphanumeric())
        .find_map(|word| match Level::rating_in(word) {
            Some(rating) => Some(rating.map(Level::Rated)),
            None => word
                .rsplit(char::is_numeric)
                .find_map(|part| part.parse().ok().map(Ok)),
        });
    level.map(|level| level.map(LevelChoice::Fixed))
}
