//! Turns lines into commands. A block of lines up to `DONE` becomes one command.

use super::info::Info;
use super::lines::{InputLine, LONGEST_LINE};
use super::stones::{Owner, Stones};
use super::yixin::YixinSearch;
use crate::rules::{ParseError, Point, Size, quote};

#[derive(Debug)]
pub(super) enum Command {
    Start(Size),
    RectangularStart(Size),
    Restart,
    Begin,
    /// `YXNBEST`, with its number of lines.
    BestLines(usize),
    Turn(Point),
    Board(Stones),
    SetBoard(Stones),
    Swap2(Vec<Point>),
    Yixin(YixinSearch),
    /// Leave these moves out of the search, or let them in again.
    Block(Vec<Point>),
    Unblock(Vec<Point>),
    UnblockAll,
    Takeback(Point),
    Play(Point),
    Info(Info),
    About,
    End,
    Stop,
    ShowForbidden,
    ShowInfo,
    ClearHash,
    /// A bad `INFO` value, to be named before the next move.
    Notice(String),
    /// A known command that cannot be read, and why.
    Malformed(String),
    Unknown(String),
}

impl Command {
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

/// The commands that list stones or points.
#[derive(Clone, Copy, PartialEq)]
enum Listing {
    Board,
    SetBoard,
    Swap2,
    Block,
    Unblock,
    /// The step, and how many fifth moves there are to be.
    Soosorv(u8, usize),
}

impl Listing {
    fn command(self, stones: Stones) -> Command {
        let points = stones.points().collect();
        match self {
            Self::Board => Command::Board(stones),
            Self::SetBoard => Command::SetBoard(stones),
            Self::Swap2 => Command::Swap2(points),
            Self::Block => Command::Block(points),
            Self::Unblock => Command::Unblock(points),
            Self::Soosorv(step, offers) => Command::Yixin(YixinSearch::Soosorv {
                step,
                offers,
                points,
            }),
        }
    }
}

enum Block {
    /// The stones so far, or the first fault.
    Stones(Listing, Result<Stones, ParseError>),
    /// One of Yixin-Board's that this engine has no use for, and its answer if it gets one.
    Swallowed(Option<Command>),
    /// Likewise, but what follows is one line with a file's path.
    Path(Command),
    /// Likewise, and inside a quoted text, where no line is a command.
    Quoted(Command),
}

#[derive(Default)]
pub(super) struct Parser {
    block: Option<Block>,
}

impl Parser {
    pub fn read(&mut self, line: InputLine) -> Option<Command> {
        let text = match line {
            InputLine::Text(text) => Ok(text),
            InputLine::TooLong => Err(format!("a line is longer than {} KiB", LONGEST_LINE >> 10)),
        };
        let (word, rest) = split_word(text.as_deref().unwrap_or_default());
        log::debug!("< {}", text.as_ref().unwrap_or_else(|fault| fault));
        match (word.as_str(), self.block.take()) {
            (_, Some(Block::Quoted(answer))) => {
                self.go_on_quoted(text.as_deref().unwrap_or_default(), answer)
            }
            ("end", _) => Some(Command::End),
            ("", None) => text.err().map(Command::Unknown),
            (_, None) => self.command(&word, rest).unwrap_or_else(|error| {
                Some(Command::Malformed(format!(
                    "{}: {error}",
                    word.to_ascii_uppercase()
                )))
            }),
            (_, Some(Block::Path(answer))) => Some(answer),
            ("done", Some(Block::Swallowed(answer))) => answer,
            ("done", Some(Block::Stones(listing, stones))) => Some(match stones {
                Ok(stones) => listing.command(stones),
                Err(error) => Command::Malformed(error.to_string()),
            }),
            (_, Some(Block::Stones(listing, Ok(stones)))) => {
                let stones = text
                    .map_err(ParseError)
                    .and_then(|text| add_stone(stones, listing, &text));
                self.block = Some(Block::Stones(listing, stones));
                None
            }
            (_, block) => {
                self.block = block;
                None
            }
        }
    }

    /// The block's first line follows the closing quote at once.
    fn go_on_quoted(&mut self, text: &str, answer: Command) -> Option<Command> {
        self.block = Some(match after_closing_quote(text) {
            None => Block::Quoted(answer),
            Some(rest) if rest.trim().eq_ignore_ascii_case("done") => return Some(answer),
            Some(_) => Block::Swallowed(Some(answer)),
        });
        None
    }

    fn command(&mut self, word: &str, rest: &str) -> Result<Option<Command>, ParseError> {
        let unknown = || Command::Unknown(format!("command {}", quote(word)));
        let list = |listing| Block::Stones(listing, Ok(Stones::default()));
        let mut open = |block| {
            self.block = Some(block);
            Ok(None)
        };
        Ok(Some(match word {
            "start" => Command::Start(rest.parse()?),
            "rectstart" => Command::RectangularStart(rest.parse()?),
            "restart" => Command::Restart,
            "begin" => Command::Begin,
            "turn" => Command::Turn(Point::from_pair(rest)?),
            "takeback" => Command::Takeback(Point::from_pair(rest)?),
            "play" => Command::Play(Point::from_pair(rest)?),
            "about" => Command::About,
            "info" => return Ok(info(rest)),
            "board" => return open(list(Listing::Board)),
            "yxboard" => return open(list(Listing::SetBoard)),
            "swap2board" => return open(list(Listing::Swap2)),
            "yxblock" => return open(list(Listing::Block)),
            "yxblockundo" => return open(list(Listing::Unblock)),
            "yxblockreset" => Command::UnblockAll,
            "yxsearchdefend" => Command::Yixin(YixinSearch::Defences),
            "yxbalanceone" | "yxbalancetwo" => Command::Yixin(YixinSearch::Balance {
                target: parse_score(rest)?,
                is_pair: word.ends_with("two"),
            }),
            _ if let Some(step @ 1..=3) = step_of(word, "yxswap2step") => {
                Command::Yixin(YixinSearch::Swap2 { step })
            }
            "yxsoosorvstep1" => Listing::Soosorv(1, 1).command(Stones::default()),
            _ if let Some(step @ 2..=6) = step_of(word, "yxsoosorvstep") => {
                // What is not a number is refused like 0, after the block.
                let offers = rest.parse().unwrap_or(usize::from(rest.is_empty()));
                return open(list(Listing::Soosorv(step, offers)));
            }
            "stop" | "yxstop" => Command::Stop,
            "yxshowforbid" => Command::ShowForbidden,
            "yxshowinfo" => Command::ShowInfo,
            "yxhashclear" => Command::ClearHash,
            "yxnbest" => match rest.parse() {
                Ok(lines @ 1..) => Command::BestLines(lines),
                _ => {
                    return Err(ParseError(format!(
                        "{} is not a number of lines",
                        quote(rest)
                    )));
                }
            },
            "yxquerydatabaseall" | "yxquerydatabaseallt" => return open(Block::Swallowed(None)),
            _ if opens_a_block(word)
                && let Some(text) = rest.strip_prefix('"') =>
            {
                return Ok(self.go_on_quoted(text, unknown()));
            }
            _ if opens_a_block(word) => return open(Block::Swallowed(Some(unknown()))),
            _ if TAKE_A_PATH.contains(&word) => return open(Block::Path(unknown())),
            _ => unknown(),
        }))
    }
}

/// Yixin-Board's commands that are followed by a line with a path.
const TAKE_A_PATH: [&str; 10] = [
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
fn opens_a_block(word: &str) -> bool {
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

fn info(text: &str) -> Option<Command> {
    let (key, value) = split_word(text);
    match Info::parse(&key, value) {
        Ok(info) => info.map(Command::Info),
        Err(error) => Some(Command::Notice(format!("ignored INFO {key}: {error}"))),
    }
}

fn add_stone(mut stones: Stones, listing: Listing, text: &str) -> Result<Stones, ParseError> {
    if !matches!(listing, Listing::Board | Listing::SetBoard) {
        stones.list(Point::from_pair(text)?, Owner::Nobody)?;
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
    let (point, owner) = stone.ok_or_else(|| {
        ParseError(format!(
            "{} is not x,y and a field of 1, 2 or 3",
            quote(text)
        ))
    })?;
    stones.list(point, owner)?;
    Ok(stones)
}
