//! A game file of any format: bytes in, a game out, and back.

use anyhow::Context;

use super::error::FormatError;
use super::psq::Psq;
use super::sgf::Sgf;
use super::stated::Stated;
use super::{sgf_reader, text};
use crate::rules::{Game, Rule, Side, Size, parse_moves};

/// Names that SGF files give the rules, beside the engine's own.
const RULE_ALIASES: [(&str, Rule); 3] = [
    ("rif", Rule::Renju),
    ("free", Rule::Freestyle),
    ("free-style", Rule::Freestyle),
];

/// A game and its players, as a file holds them.
///
/// ```
/// use fivestone::{Format, ReadOptions, Record, Rule};
///
/// let mut options = ReadOptions::default();
/// options.rule = Some(Rule::Caro);
/// let mut record = Record::read(b"Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n9,9,0\r\n", &options)?;
/// record.names[0] = Some("Fivestone".into());
///
/// let sgf = record.write(Format::Sgf)?;
/// let again = Record::read(&sgf, &ReadOptions::default())?;
/// assert_eq!((again.game, again.names), (record.game, record.names));
/// # Ok::<(), fivestone::FormatError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// The game.
    pub game: Game,
    /// Black's name and White's.
    pub names: [Option<String>; 2],
    /// How many games the file held.
    pub games_in_file: usize,
    pub(crate) rule_source: RuleSource,
}

/// Which game of a file to [read](Record::read), and what to assume where the file is silent.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The board, unless the file states it. The default is 15x15.
    pub size: Option<Size>,
    /// The rule, unless the file states it. The default is freestyle.
    pub rule: Option<Rule>,
    /// Which game, counted from 0.
    pub index: usize,
    /// How many of its moves to keep.
    pub after: Option<usize>,
}

/// A format that a [`Record`] can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Piskvork's .psq, which does not store the rule.
    Psq,
    /// Smart Game Format.
    Sgf,
}

/// Where the rule in force came from.
#[derive(Clone, Copy, Debug)]
pub(crate) enum RuleSource {
    File,
    Option,
    Default,
}

impl Record {
    /// A game without names.
    pub fn new(game: Game) -> Self {
        Self {
            game,
            names: [None, None],
            games_in_file: 1,
            rule_source: RuleSource::Option,
        }
    }

    /// Reads .psq, SGF or a list of moves, of at most 8 MiB. The content tells the format.
    pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Self, FormatError> {
        let parsed = parse(&text::decode(bytes)?, options.index);
        let (stated, games_in_file) = parsed.map_err(FormatError::malformed)?;
        Self::complete(stated, games_in_file, options)
    }

    /// Reads moves that were typed.
    pub(crate) fn read_moves(moves: &str, options: &ReadOptions) -> Result<Self, FormatError> {
        let stated = parse_move_list(moves).map_err(FormatError::malformed)?;
        Self::complete(stated, 1, options)
    }

    /// The content of a file in `format`.
    pub fn write(&self, format: Format) -> Result<Vec<u8>, FormatError> {
        let game = &self.game;
        let start = game.rewound_to(0);
        let set_up = start
            .stones()
            .map(|(point, _)| Some((point, start.owner(point)?)));
        // No format has dead stones.
        let set_up = set_up
            .collect::<Option<Vec<_>>>()
            .ok_or(FormatError::SetUpStones)?;
        if format == Format::Psq && (!set_up.is_empty() || start.to_move() != Side::Black) {
            return Err(FormatError::SetUpStones);
        }
        let names = self.names.each_ref().map(Option::as_deref);
        let moves = game.moves().iter();
        let text = match format {
            Format::Psq => Psq {
                size: game.size(),
                moves: moves.map(|&point| (point, 0)).collect(),
                names: (names != [None, None])
                    .then(|| names.map(|name| name.unwrap_or("Unknown").into())),
            }
            .to_string(),
            Format::Sgf => Sgf {
                size: game.size(),
                rule: game.rule(),
                names: names.map(Option::unwrap_or_default),
                set_up,
                first_mover: start.to_move(),
                result: match game.winner() {
                    Some(Side::Black) => "B+",
                    Some(Side::White) => "W+",
                    None if game.is_over() => "0",
                    None => "?",
                }
                .into(),
                comment: String::new(),
                moves: moves.map(|&point| (point, String::new())).collect(),
            }
            .to_string(),
        };
        Ok(text.into_bytes())
    }

    fn complete(stated: Stated, count: usize, options: &ReadOptions) -> Result<Self, FormatError> {
        if options.index >= count {
            let wanted = options.index.saturating_add(1);
            return Err(FormatError::NoSuchGame { wanted, count });
        }
        let length = stated.moves.len();
        let moves = stated.moves.get(..options.after.unwrap_or(length));
        let moves = moves.ok_or(FormatError::TooFewMoves(length))?;
        let size = stated.size.or(options.size).unwrap_or_default();
        let (rule, rule_source) = match (stated.rule, options.rule) {
            (Some(name), _) if let Some(rule) = parse_rule(&name) => (rule, RuleSource::File),
            (_, Some(rule)) => (rule, RuleSource::Option),
            (Some(name), None) => return Err(FormatError::UnknownRule(name)),
            (None, None) => (Rule::Freestyle, RuleSource::Default),
        };
        let stones = stated
            .set_up
            .into_iter()
            .map(|(point, side)| (point, side.into()));
        let start = Game::from_stones(
            size,
            rule,
            stones,
            stated.first_mover.unwrap_or(Side::Black),
        );
        let start =
            start.map_err(|error| FormatError::Malformed(format!("a set-up stone: {error}")))?;
        let game = start.followed_by(moves);
        Ok(Self {
            game: game.map_err(|illegal| FormatError::Illegal {
                rule,
                size,
                illegal,
            })?,
            names: stated.names,
            games_in_file: count,
            rule_source,
        })
    }
}

/// Hands the text to its format's reader. Returns the game at `index`, and how many there are.
fn parse(content: &str, index: usize) -> anyhow::Result<(Stated, usize)> {
    anyhow::ensure!(!text::trim(content).is_empty(), "the file is empty");
    if Psq::is_format_of(content) {
        Ok((Psq::parse(content)?.into(), 1))
    } else if sgf_reader::is_format_of(content) {
        sgf_reader::parse(content, index.saturating_add(1))
    } else {
        let stated = parse_move_list(content);
        Ok((stated.context("it is not .psq, SGF or a list of moves")?, 1))
    }
}

fn parse_move_list(text: &str) -> anyhow::Result<Stated> {
    Ok(Stated {
        moves: parse_moves(text)?,
        ..Stated::default()
    })
}

fn parse_rule(name: &str) -> Option<Rule> {
    let mut aliases = RULE_ALIASES.into_iter();
    let alias = aliases.find(|(alias, _)| alias.eq_ignore_ascii_case(name));
    alias.map(|(_, rule)| rule).or_else(|| name.parse().ok())
}
