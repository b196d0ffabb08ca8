//! A game with what its file says about it, and how it is written to a file again.

use super::error::FormatError;
use super::parsed_game::ParsedGame;
use super::psq::Psq;
use super::read_options::ReadOptions;
use super::sgf;
use super::text::{self, Excerpt};
use super::tree::{GameResult, GameTree, NodeId};
use crate::rules::{Game, Notation, Rule};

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
    /// All that the file held. Its main line is `game`, as that was read.
    pub(crate) tree: GameTree,
    /// Where to begin looking at it, if not at the game's end.
    #[cfg_attr(not(feature = "messages"), allow(dead_code))]
    pub(crate) shown: Option<NodeId>,
    /// Whether its lines are all alike, with none that was played.
    #[cfg_attr(not(any(feature = "tools", feature = "messages")), allow(dead_code))]
    pub(crate) is_library: bool,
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
            tree: GameTree::of_game(&game)
                .unwrap_or_else(|_| GameTree::new(game.size(), game.rule())),
            game,
            names: [None, None],
            games_in_file: 1,
            lossy_encoding: None,
            rule_source: RuleSource::Option,
            shown: None,
            is_library: false,
        }
    }

    #[cfg(feature = "messages")]
    pub(crate) fn states_rule(&self) -> bool {
        matches!(self.rule_source, RuleSource::File)
    }

    /// Checks the main line. Its size and rule count as stated.
    fn of_tree(mut tree: GameTree) -> Result<Self, FormatError> {
        let game = tree.game()?;
        tree.facts.result = tree.facts.result.take().or_else(|| GameResult::of(&game));
        let known = |name: String| Some(name).filter(|name| !name.is_empty());
        Ok(Self {
            game,
            names: tree.facts.names.clone().map(known),
            games_in_file: 1,
            lossy_encoding: None,
            rule_source: RuleSource::File,
            tree,
            shown: None,
            is_library: false,
        })
    }

    /// Reads the first game of a text that is known to be SGF.
    #[cfg_attr(not(feature = "messages"), expect(dead_code))]
    pub(crate) fn of_sgf(text: &str) -> Result<Self, FormatError> {
        let (excerpt, options) = (Excerpt::whole(text::trim(text)), &ReadOptions::default());
        let parsed = sgf::parse(excerpt, options).map_err(FormatError::malformed)?;
        Self::from_parsed(parsed, options)
    }

    /// Settles the size and the rule, and checks the main line under them.
    pub(super) fn from_parsed(
        mut parsed: ParsedGame,
        options: &ReadOptions,
    ) -> Result<Self, FormatError> {
        parsed.keep_moves(options.after)?;
        let (mut tree, rows) = (parsed.tree, options.rows);
        let size = parsed.size.or(options.size).unwrap_or_default();
        let name = &mut tree.facts.rule_name;
        let (rule, rule_source) =
            match (parsed.rule.or_else(|| sgf::parse_rule(name)), options.rule) {
                (Some(rule), _) => (rule, RuleSource::File),
                (None, Some(rule)) => (rule, RuleSource::Option),
                (None, None) if name.is_empty() => (Rule::Freestyle, RuleSource::Default),
                (None, None) => return Err(FormatError::UnknownRule(name.clone())),
            };
        if name == rule.name() {
            name.clear();
        }
        (tree.size, tree.rule) = (size, rule);
        let notation = parsed.notation.unwrap_or(Notation { size, rows });
        let record = Self::of_tree(tree).map_err(|error| error.named_in(notation))?;
        Ok(Self {
            rule_source,
            shown: parsed.shown,
            is_library: parsed.is_library,
            ..record
        })
    }

    /// The content of a file in `format`. SGF keeps the variations, the comments and all else that
    /// was read, unless [`game`](Self::game) has been changed.
    pub fn write(&self, format: Format) -> Result<Vec<u8>, FormatError> {
        let mut tree = match self.tree.game().is_ok_and(|game| game == self.game) {
            true => self.tree.clone(),
            false => GameTree::of_game(&self.game)?,
        };
        tree.facts.names = self.names.clone().map(Option::unwrap_or_default);
        let text = match format {
            Format::Psq => Psq::of(&tree)?.to_string(),
            Format::Sgf => tree.to_sgf(),
        };
        Ok(text.into_bytes())
    }
}
