//! A game file of any format: bytes in, a game out, and back.

use super::error::FormatError;
use super::game_file::GameFile;
use super::move_list;
use super::psq::Psq;
use super::sgf::{self, Node, Sgf};
use super::stated::Stated;
use crate::rules::{Game, Notation, Rows, Rule, Side, Size};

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
    /// For a list of moves.
    pub(crate) rows: Rows,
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

    /// Reads .psq, SGF, PlayOK, .rec, .sav, a Gomocalc link or a list of moves, of at most 8 MiB.
    /// The content tells the format.
    pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Self, FormatError> {
        GameFile::decode(bytes)?.record(options)
    }

    /// Reads moves that were typed, or a link.
    pub(crate) fn read_moves(moves: &str, options: &ReadOptions) -> Result<Self, FormatError> {
        let stated = move_list::parse(moves, options).map_err(FormatError::malformed)?;
        Self::complete(stated, 1, options)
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
        let player = |name: &Option<String>| Psq::player(name.as_deref().unwrap_or("Unknown"));
        Ok(Psq {
            size: game.size(),
            moves: moves.iter().map(|&point| (point, 0)).collect(),
            names: (self.names != [None, None]).then(|| self.names.each_ref().map(player)),
            league_rule: None,
        })
    }

    pub(super) fn complete(
        mut stated: Stated,
        count: usize,
        options: &ReadOptions,
    ) -> Result<Self, FormatError> {
        if options.index >= count {
            let wanted = options.index.saturating_add(1);
            return Err(FormatError::NoSuchGame { wanted, count });
        }
        let length = stated.moves().count();
        let after = options.after.unwrap_or(length);
        if after > length {
            return Err(FormatError::TooFewMoves(length));
        }
        let mut moves = (0..stated.turns.len()).filter(|&index| stated.turns[index].is_some());
        let end = moves.nth(after).unwrap_or(usize::MAX);
        stated.turns.truncate(end);
        let size = stated.size.or(options.size).unwrap_or_default();
        let (rule, rule_source) = match (stated.rule, options.rule) {
            (Some(name), _) if let Some(rule) = sgf::parse_rule(&name) => (rule, RuleSource::File),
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
        let (game, rows) = (start.replay(&stated.turns), options.rows);
        Ok(Self {
            game: game.map_err(|illegal| FormatError::Illegal {
                rule,
                size,
                illegal: illegal.named_in(Notation { size, rows }),
            })?,
            names: stated.names,
            games_in_file: count,
            rule_source,
        })
    }
}
