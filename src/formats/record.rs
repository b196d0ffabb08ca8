//! A game file of any format: bytes in, a game out, and back.

use super::error::FormatError;
use super::game_file::GameFile;
use super::psq::Psq;
use super::sgf::{Node, Sgf};
use crate::rules::{Game, Rows, Rule, Side, Size};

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
    /// The encoding that the file was read in, if some of its bytes were no character in it.
    /// U+FFFD stands in their place.
    pub lossy_encoding: Option<&'static str>,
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
    /// For a list of moves.
    pub(crate) rows: Rows,
}

/// A format that a [`Record`] can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Piskvork's .psq, with the rule as a Gomocup league.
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
            lossy_encoding: None,
            rule_source: RuleSource::Option,
        }
    }

    /// Reads .psq, SGF, PlayOK, .rec, .sav, Gomocalc links or lists of moves, of at most 8 MiB.
    /// The content tells the format.
    pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Self, FormatError> {
        GameFile::decode(bytes)?
            .games(options.size)?
            .record(options)
    }

    /// The content of a file in `format`.
    pub fn write(&self, format: Format) -> Result<Vec<u8>, FormatError> {
        let text = match format {
            Format::Psq => self.to_psq()?.to_string(),
            Format::Sgf => self.to_sgf()?.to_string(),
        };
        Ok(text.into_bytes())
    }

    pub(crate) fn to_sgf(&self) -> Result<Sgf<'_>, FormatError> {
        let (game, start) = (&self.game, self.game.rewound_to(0));
        let set_up = start
            .stones()
            .map(|(point, _)| Some((point, start.owner(point)?)));
        // No format has dead stones.
        let set_up = set_up.collect::<Option<_>>();
        Ok(Sgf {
            size: game.size(),
            rule: game.rule(),
            names: self
                .names
                .each_ref()
                .map(|name| name.as_deref().unwrap_or_default()),
            set_up: set_up.ok_or(FormatError::SetUpStones)?,
            first_mover: start.to_move(),
            result: match game.winner() {
                Some(Side::Black) => "B+",
                Some(Side::White) => "W+",
                None if game.is_over() => "0",
                None => "?",
            }
            .into(),
            comment: String::new(),
            line: game.turns().into_iter().map(Node::new).collect(),
        })
    }

    fn to_psq(&self) -> Result<Psq, FormatError> {
        let (game, moves) = (&self.game, self.game.moves());
        if game.stones().count() != moves.len()
            || game.turns().len() != moves.len()
            || game.mover(0) != Side::Black
        {
            return Err(FormatError::SetUpStones);
        }
        Ok(Psq {
            size: game.size(),
            rule: game.rule(),
            moves: moves.iter().map(|&point| (point, 0)).collect(),
            names: Psq::players(&self.names),
        })
    }
}
