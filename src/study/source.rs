//! The game to study: typed moves, or a file of any kind that holds a game.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use crate::formats::psq::Psq;
use crate::formats::{sgf_reader, text};
use crate::rules::notation::{parse_moves, quote, replay};
use crate::rules::{Game, Point, Rule, Size};

/// Names that SGF files give the rules, beside the engine's own.
const RULE_ALIASES: [(&str, Rule); 3] = [
    ("rif", Rule::Renju),
    ("free", Rule::Freestyle),
    ("free-style", Rule::Freestyle),
];

/// Where the rule in force came from.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum RuleSource {
    File,
    Option,
    Default,
}

/// A legal game, and what else its input told.
pub(crate) struct Source {
    pub game: Game,
    pub rule_source: RuleSource,
    /// Black's name and White's.
    pub names: [Option<String>; 2],
    /// What the user should know about how the input was read.
    pub notes: Vec<String>,
}

/// What an input states, before the options fill in the rest.
#[derive(Default)]
struct Stated {
    size: Option<Size>,
    rule: Option<String>,
    names: [Option<String>; 2],
    moves: Vec<Point>,
    games: usize,
}

/// The user's options for reading a game.
#[derive(Clone, Copy)]
pub(crate) struct Reader {
    pub size: Option<Size>,
    pub rule: Option<Rule>,
    /// Which game of a file, counted from 1.
    pub game: usize,
    /// How many of its moves to keep.
    pub after: Option<usize>,
}

impl Reader {
    /// The words of a command line: one file, or moves.
    pub fn read(self, words: &[OsString]) -> Result<Source> {
        let is_file =
            |word: &&Path| word.is_file() || word.to_string_lossy().contains(['.', '/', '\\']);
        if let Some(path) = words.iter().map(Path::new).find(is_file) {
            ensure!(words.len() == 1, "give one file, or moves alone");
            return self.read_file(path);
        }
        let words: Vec<_> = words.iter().map(|word| word.to_string_lossy()).collect();
        self.read_moves(&words.join(" "))
    }

    pub fn read_file(self, path: &Path) -> Result<Source> {
        let content = text::read(path)?;
        self.parse_file(&content)
            .and_then(|stated| self.complete(stated))
            .with_context(|| path.display().to_string())
    }

    pub fn read_moves(self, moves: &str) -> Result<Source> {
        self.complete(Stated::of_moves(moves)?)
    }

    fn parse_file(self, content: &str) -> Result<Stated> {
        ensure!(!text::trim(content).is_empty(), "the file is empty");
        if Psq::is_format_of(content) {
            let Psq { size, moves, names } = Psq::parse(content)?;
            Ok(Stated {
                size: Some(size),
                rule: None,
                names: names.map(|names| names.map(Some)).unwrap_or_default(),
                moves: moves.into_iter().map(|(point, _)| point).collect(),
                games: 1,
            })
        } else if sgf_reader::is_format_of(content) {
            let (game, games) = sgf_reader::parse(content, self.game)?;
            Ok(Stated {
                size: game.size,
                rule: game.rule,
                names: game.names,
                moves: game.moves,
                games,
            })
        } else {
            Stated::of_moves(content).context("it is not .psq, SGF or a list of moves")
        }
    }

    fn complete(self, mut stated: Stated) -> Result<Source> {
        let (number, games) = (self.game, stated.games);
        ensure!(number <= games, "there is only one game, not {number}");
        let mut notes = Vec::new();
        if games > 1 {
            notes.push(format!(
                "this is game {number} of {games}; --game picks one"
            ));
        }
        if let Some(after) = self.after {
            let count = stated.moves.len();
            ensure!(
                after <= count,
                "--after {after}: the game ends at move {count}"
            );
            stated.moves.truncate(after);
        }
        let size = stated.size.or(self.size).unwrap_or_default();
        if self.size.is_some_and(|asked| asked != size) {
            notes.push(format!("the file states {size}, so --size is not used"));
        }
        let (rule, rule_source) = self.choose_rule(stated.rule.as_deref())?;
        if self.rule.is_some_and(|asked| asked != rule) {
            notes.push(format!("the file states {rule}, so --rule is not used"));
        }
        let game = replay(size, rule, &stated.moves)
            .with_context(|| format!("under the {rule} rule on {size}"))?;
        Ok(Source {
            game,
            rule_source,
            names: stated.names,
            notes,
        })
    }

    fn choose_rule(self, stated: Option<&str>) -> Result<(Rule, RuleSource)> {
        if let Some(rule) = stated.and_then(parse_rule) {
            return Ok((rule, RuleSource::File));
        }
        if let Some(rule) = self.rule {
            return Ok((rule, RuleSource::Option));
        }
        ensure!(
            stated.is_none(),
            "its rule {} is unknown: name one with --rule",
            quote(stated.unwrap_or_default())
        );
        Ok((Rule::Freestyle, RuleSource::Default))
    }
}

impl Stated {
    fn of_moves(moves: &str) -> Result<Self> {
        Ok(Self {
            moves: parse_moves(moves)?,
            games: 1,
            ..Self::default()
        })
    }
}

fn parse_rule(name: &str) -> Option<Rule> {
    let mut aliases = RULE_ALIASES.into_iter();
    let alias = aliases.find(|(alias, _)| alias.eq_ignore_ascii_case(name));
    alias.map(|(_, rule)| rule).or_else(|| name.parse().ok())
}
