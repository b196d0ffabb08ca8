//! A game with what its file says about it, and how it is written to a file again.

use super::error::FormatError;
use super::parsed_game::ParsedGame;
use super::psq::Psq;
use super::read_options::ReadOptions;
use super::sgf::{self, Node, Sgf};
use crate::rules::{Game, IllegalMove, Notation, Rule, Side};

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
    /// The encoding that the file was read in, if some of its bytes are invalid in that encoding.
    /// U+FFFD replaces them.
    pub lossy_encoding: Option<&'static str>,
    #[cfg_attr(not(any(feature = "tools", feature = "messages")), expect(dead_code))]
    pub(crate) rule_source: RuleSource,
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

    /// Settles the size and the rule, and checks the moves under them.
    pub(super) fn from_parsed(
        mut parsed: ParsedGame,
        options: &ReadOptions,
    ) -> Result<Self, FormatError> {
        parsed.keep_moves(options.after)?;
        let size = parsed.size.or(options.size).unwrap_or_default();
        let (first_mover, rows) = (parsed.mover(0), options.rows);
        let (rule, rule_source) = match (parsed.rule, options.rule) {
            (Some(name), _) if let Some(rule) = sgf::parse_rule(&name) => (rule, RuleSource::File),
            (_, Some(rule)) => (rule, RuleSource::Option),
            (Some(name), None) => return Err(FormatError::UnknownRule(name)),
            (None, None) => (Rule::Freestyle, RuleSource::Default),
        };
        let stones = (parsed.set_up.into_iter()).map(|(point, side)| (point, side.into()));
        let start = Game::from_stones(size, rule, stones, first_mover)
            .map_err(|error| FormatError::Malformed(format!("a set-up stone: {error}")))?;
        let error = |illegal: IllegalMove| FormatError::Illegal {
            rule,
            size,
            illegal: illegal.named_in(Notation { size, rows }),
        };
        Ok(Self {
            names: parsed.names,
            rule_source,
            ..Self::new(start.replay(&parsed.turns).map_err(error)?)
        })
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
            names: Psq::player_names(&self.names),
        })
    }
}
