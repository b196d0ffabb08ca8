//! Turns lines into commands. A block of lines up to `DONE` becomes one command.

use super::info::Info;
use super::lines::{InputLine, MAX_LINE_BYTES};
use super::stones::{Owner, Stones};
use crate::rules::{ParseError, Point, Size, quote};

#[derive(Debug)]
pub(super) enum ManagerCommand {
    Start(Size),
    RectangularStart(Size),
    Restart,
    Begin,
    /// `YXNBEST`, with its number of lines.
    BestLines(usize),
    Turn(Point),
    Board(Stones),
    /// `YXBOARD`, which asks for no move.
    SetBoard(Stones),
    Swap2(Vec<Point>),
    Yixin(YixinSearch),
    /// Leave these moves out of the search.
    Exclude(Vec<Point>),
    /// Let them in again.
    Include(Vec<Point>),
    IncludeAll,
    Takeback(Point),
    Play(Point),
    Info(Info),
    About,
    End,
    Stop,
    ShowForbidden,
    ShowInfo,
    ClearHash,
    /// A message about a bad `INFO` value, which is sent before the next move.
    Notice(String),
    /// A known command that cannot be read, and why.
    Malformed(String),
    Unknown(String),
}

impl ManagerCommand {
    pub fn starts_a_search(&self) -> bool {
        matches!(
            self,
            Self::Begin
                | Self::BestLines(_)
                | Self::Turn(_)
                | Self::Board(_)
                | Self::Swap2(_)
                | Self::Yixin(_)
        )
    }
}

/// The searches that Yixin-Board adds to the protocol.
#[derive(Debug)]
pub(super) enum YixinSearch {
    Defences,
    Balance {
        target: i32,
        is_pair: bool,
    },
    Swap2 {
        step: u8,
    },
    Soosorv {
        step: u8,
        offers: usize,
        points: Vec<Point>,
    },
}

/// The commands whose block lists stones or points.
#[derive(Clone, Copy, PartialEq)]
enum PointList {
    Board,
    SetBoard,
    Swap2,
    Exclude,
    Include,
    /// The step, and how many fifth moves there are to be.
    Soosorv(u8, usize),
}

impl PointList {
    fn command(self, stones: Stones) -> ManagerCommand {
        let points = stones.points().collect();
        match self {
            Self::Board => ManagerCommand::Board(stones),
            Self::SetBoard => ManagerCommand::SetBoard(stones),
            Self::Swap2 => ManagerCommand::Swap2(points),
            Self::Exclude => ManagerCommand::Exclude(points),
            Self::Include => ManagerCommand::Include(points),
            Self::Soosorv(step, offers) => ManagerCommand::Yixin(YixinSearch::Soosorv {
                step,
                offers,
                points,
            }),
        }
    }
}

/// A command of several lines that has not ended yet.
enum Block {
    /// The stones so far, or the first error.
    Stones(PointList, Result<Stones, ParseError>),
    /// An unsupported command of Yixin-Board. Its lines are dropped, and `DONE` yields this command.
    Ignored(Option<ManagerCommand>),
    /// An ignored block, inside a quoted text, where not even `DONE` or `END` is a command.
    Quoted(ManagerCommand),
    /// An unsupported command that is followed by one line with a file's path.
    Path(ManagerCommand),
}

#[derive(Default)]
pub(super) struct Parser {
    block: Option<Block>,
}

impl Parser {
    pub fn read(&mut self, line: InputLine) -> Option<ManagerCommand> {
        let text = match line {
            InputLine::Text(text) => Ok(text),
            InputLine::TooLong => Err(format!(
                "a line is longer than {} KiB",
                MAX_LINE_BYTES >> 10
            )),
        };
        let (word, rest) = split_word(text.as_deref().unwrap_or_default());
        log::debug!("< {}", text.as_ref().unwrap_or_else(|error| error));
        match (word.as_str(), self.block.take()) {
            (_, Some(Block::Quoted(answer))) => {
                self.read_quoted(text.as_deref().unwrap_or_default(), answer)
            }
            ("end", _) => Some(ManagerCommand::End),
            ("", None) => text.err().map(ManagerCommand::Unknown),
            (_, None) => self.command(&word, rest).unwrap_or_else(|error| {
                let name = word.to_ascii_uppercase();
                Some(ManagerCommand::Malformed(format!("{name}: {error}")))
            }),
            (_, Some(Block::Path(answer))) => Some(answer),
            ("done", Some(Block::Ignored(answer))) => answer,
            ("done", Some(Block::Stones(list_kind, stones))) => Some(match stones {
                Ok(stones) => list_kind.command(stones),
                Err(error) => ManagerCommand::Malformed(error.to_string()),
            }),
            (_, Some(Block::Stones(list_kind, Ok(stones)))) => {
                let stones = text
                    .map_err(ParseError)
                    .and_then(|text| add_stone(stones, list_kind, &text));
                self.block = Some(Block::Stones(list_kind, stones));
                None
            }
            (_, block) => {
                self.block = block;
                None
            }
        }
    }

    /// Yixin-Board sends the block's next line right after the closing quote, without a line end.
    fn read_quoted(&mut self, text: &str, answer: ManagerCommand) -> Option<ManagerCommand> {
        self.block = Some(match after_closing_quote(text) {
            None => Block::Quoted(answer),
            Some(rest) if rest.trim().eq_ignore_ascii_case("done") => return Some(answer),
            Some(_) => Block::Ignored(Some(answer)),
        });
        None
    }

    fn command(&mut self, word: &str, rest: &str) -> Result<Option<ManagerCommand>, ParseError> {
        let unknown = || ManagerCommand::Unknown(format!("command {}", quote(word)));
        let list = |list_kind| Block::Stones(list_kind, Ok(Stones::default()));
        let mut open = |block| {
            self.block = Some(block);
            Ok(None)
        };
        Ok(Some(match word {
            "start" => ManagerCommand::Start(rest.parse()?),
            "rectstart" => ManagerCommand::RectangularStart(rest.parse()?),
            "restart" => ManagerCommand::Restart,
            "begin" => ManagerCommand::Begin,
            "turn" => ManagerCommand::Turn(Point::from_pair(rest)?),
            "takeback" => ManagerCommand::Takeback(Point::from_pair(rest)?),
            "play" => ManagerCommand::Play(Point::from_pair(rest)?),
            "about" => ManagerCommand::About,
            "info" => return Ok(parse_info(rest)),
            "board" => return open(list(PointList::Board)),
            "yxboard" => return open(list(PointList::SetBoard)),
            "swap2board" => return open(list(PointList::Swap2)),
            "yxblock" => return open(list(PointList::Exclude)),
            "yxblockundo" => return open(list(PointList::Include)),
            "yxblockreset" => ManagerCommand::IncludeAll,
            "yxsearchdefend" => ManagerCommand::Yixin(YixinSearch::Defences),
            "yxbalanceone" | "yxbalancetwo" => ManagerCommand::Yixin(YixinSearch::Balance {
                target: parse_score(rest)?,
                is_pair: word.ends_with("two"),
            }),
            _ if let Some(step @ 1..=3) = step_of(word, "yxswap2step") => {
                ManagerCommand::Yixin(YixinSearch::Swap2 { step })
            }
            "yxsoosorvstep1" => PointList::Soosorv(1, 1).command(Stones::default()),
            _ if let Some(step @ 2..=6) = step_of(word, "yxsoosorvstep") => {
                // Text that is not a number becomes 0, which is refused once the block has ended.
                let offers = rest.parse().unwrap_or(usize::from(rest.is_empty()));
                return open(list(PointList::Soosorv(step, offers)));
            }
            "stop" | "yxstop" => ManagerCommand::Stop,
            "yxshowforbid" => ManagerCommand::ShowForbidden,
            "yxshowinfo" => ManagerCommand::ShowInfo,
            "yxhashclear" => ManagerCommand::ClearHash,
            "yxnbest" => ManagerCommand::BestLines(parse_line_count(rest)?),
            "yxquerydatabaseall" | "yxquerydatabaseallt" => return open(Block::Ignored(None)),
            _ if has_ignored_block(word)
                && let Some(text) = rest.strip_prefix('"') =>
            {
                return Ok(self.read_quoted(text, unknown()));
            }
            _ if has_ignored_block(word) => return open(Block::Ignored(Some(unknown()))),
            _ if PATH_COMMANDS.contains(&word) => return open(Block::Path(unknown())),
            _ => unknown(),
        }))
    }
}

/// Yixin-Board's commands that are followed by a line with a path.
const PATH_COMMANDS: [&str; 10] = [
    "yxhashdump",
    "yxhashload",
    "yxsetdatabase",
    "yxdbmerge",
    "yxdbsplit",
    "yxdbtopos",
    "yxdbtotxt",
    "yxdbtotxtall",
    "yxlibtodb",
    "yxtxttodb",
];

/// Yixin-Board's other commands that are followed by points and `DONE`.
fn has_ignored_block(word: &str) -> bool {
    const FAMILIES: [&str; 5] = [
        "yxquerydatabase",
        "yxedit",
        "yxdeletedatabase",
        "yxsetbestmove",
        "yxclearbestmove",
    ];
    matches!(word, "yxblockpath" | "yxblockpathundo")
        || FAMILIES.iter().any(|family| word.starts_with(family))
}

fn step_of(word: &str, family: &str) -> Option<u8> {
    word.strip_prefix(family)?.parse().ok()
}

fn parse_score(text: &str) -> Result<i32, ParseError> {
    let score = if text.is_empty() { Ok(0) } else { text.parse() };
    score.map_err(|_| ParseError(format!("{} is not a score", quote(text))))
}

fn parse_line_count(text: &str) -> Result<usize, ParseError> {
    let count = text.parse().ok().filter(|&count| count > 0);
    count.ok_or_else(|| ParseError(format!("{} is not a number of lines", quote(text))))
}

/// A backslash escapes the character after it.
fn after_closing_quote(text: &str) -> Option<&str> {
    let mut characters = text.chars();
    loop {
        match characters.next()? {
            '"' => return Some(characters.as_str()),
            '\\' => drop(characters.next()),
            _ => {}
        }
    }
}

/// The first word in lower case, and the rest.
fn split_word(text: &str) -> (String, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word.to_ascii_lowercase(), rest.trim())
}

fn parse_info(text: &str) -> Option<ManagerCommand> {
    let (key, value) = split_word(text);
    match Info::parse(&key, value) {
        Ok(info) => info.map(ManagerCommand::Info),
        Err(error) => Some(ManagerCommand::Notice(format!(
            "ignored INFO {key}: {error}"
        ))),
    }
}

fn add_stone(mut stones: Stones, list_kind: PointList, text: &str) -> Result<Stones, ParseError> {
    if !matches!(list_kind, PointList::Board | PointList::SetBoard) {
        stones.add_listed(Point::from_pair(text)?, Owner::Nobody)?;
        return Ok(stones);
    }
    let stone = text.rsplit_once(',').and_then(|(point, field)| {
        let owner = match field.trim() {
            "1" => Owner::Engine,
            "2" => Owner::Opponent,
            "3" => Owner::Nobody,
            _ => return None,
        };
        Some((Point::from_pair(point).ok()?, owner))
    });
    let error = || format!("{} is not x,y and a field of 1, 2 or 3", quote(text));
    let (point, owner) = stone.ok_or_else(error).map_err(ParseError)?;
    stones.add_listed(point, owner)?;
    Ok(stones)
}
