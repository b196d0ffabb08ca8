//! Turns lines into commands. A block of lines up to `DONE` becomes one command.

use super::info::Info;
use super::lines::{LONGEST_LINE, Line};
use super::stones::{Owner, Stones};
use crate::game::notation::quote;
use crate::game::{ParseError, Point, Size};

#[derive(Debug)]
pub(super) enum Command {
    Start(Size),
    Restart,
    /// `BEGIN`, or `YXNBEST` with its number of lines.
    Think {
        lines: usize,
    },
    Turn(Point),
    Board(Stones),
    SetBoard(Stones),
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
        matches!(self, Self::Think { .. } | Self::Turn(_) | Self::Board(_))
    }
}

enum Block {
    /// The stones so far or the first fault, and what to make of them.
    Stones(Result<Stones, ParseError>, fn(Stones) -> Command),
    /// One of Yixin-Board's that this engine has no use for, and its answer if it gets one.
    Swallowed(Option<Command>),
}

#[derive(Default)]
pub(super) struct Parser {
    block: Option<Block>,
}

impl Parser {
    pub fn read(&mut self, line: Line) -> Option<Command> {
        let text = match line {
            Line::Text(text) => text,
            Line::TooLong => {
                let fault = format!("a line is longer than {} KiB", LONGEST_LINE >> 10);
                match &mut self.block {
                    Some(Block::Stones(stones, _)) => *stones = Err(ParseError(fault)),
                    Some(Block::Swallowed(_)) => {}
                    None => return Some(Command::Unknown(fault)),
                }
                return None;
            }
        };
        log::debug!("< {text}");
        let (word, rest) = split_word(&text);
        match (word.as_str(), &mut self.block) {
            ("end", _) => Some(Command::End),
            (_, None) => self.command(&word, rest).unwrap_or_else(|error| {
                Some(Command::Malformed(format!(
                    "{}: {error}",
                    word.to_ascii_uppercase()
                )))
            }),
            ("done", _) => match self.block.take()? {
                Block::Stones(Ok(stones), command) => Some(command(stones)),
                Block::Stones(Err(error), _) => Some(Command::Malformed(format!("BOARD: {error}"))),
                Block::Swallowed(answer) => answer,
            },
            (_, Some(Block::Stones(stones, _))) => {
                if let Ok(Err(error)) = stones.as_mut().map(|stones| add_stone(stones, &text)) {
                    *stones = Err(error);
                }
                None
            }
            (_, Some(Block::Swallowed(_))) => None,
        }
    }

    fn command(&mut self, word: &str, rest: &str) -> Result<Option<Command>, ParseError> {
        let unknown = || Command::Unknown(format!("command {}", quote(word)));
        let mut open = |block| {
            self.block = Some(block);
            Ok(None)
        };
        Ok(Some(match word {
            "start" | "rectstart" => Command::Start(rest.parse()?),
            "restart" => Command::Restart,
            "begin" => Command::Think { lines: 1 },
            "turn" => Command::Turn(rest.parse()?),
            "takeback" => Command::Takeback(rest.parse()?),
            "play" => Command::Play(rest.parse()?),
            "about" => Command::About,
            "info" => return Ok(info(rest)),
            "board" => return open(Block::Stones(Ok(Stones::default()), Command::Board)),
            "yxboard" => return open(Block::Stones(Ok(Stones::default()), Command::SetBoard)),
            "yxstop" => Command::Stop,
            "yxshowforbid" => Command::ShowForbidden,
            "yxshowinfo" => Command::ShowInfo,
            "yxhashclear" => Command::ClearHash,
            "yxnbest" => match rest.parse() {
                Ok(lines @ 1..) => Command::Think { lines },
                _ => {
                    return Err(ParseError(format!(
                        "{} is not a number of lines",
                        quote(rest)
                    )));
                }
            },
            "yxquerydatabaseall" | "yxquerydatabaseallt" => return open(Block::Swallowed(None)),
            _ if opens_a_block(word) => return open(Block::Swallowed(Some(unknown()))),
            _ => unknown(),
        }))
    }
}

/// Yixin-Board's other commands that are followed by points and `DONE`.
fn opens_a_block(word: &str) -> bool {
    const FAMILIES: [&str; 5] = [
        "yxquerydatabase",
        "yxedit",
        "yxdeletedatabase",
        "yxsetbestmove",
        "yxclearbestmove",
    ];
    matches!(
        word,
        "yxblock" | "yxblockundo" | "yxblockpath" | "yxblockpathundo" | "yxsoosorvstep3"
    ) || FAMILIES.iter().any(|family| word.starts_with(family))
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

fn add_stone(stones: &mut Stones, text: &str) -> Result<(), ParseError> {
    let stone = text.rsplit_once(',').and_then(|(point, field)| {
        let owner = match field.trim() {
            "1" => Owner::Engine,
            "2" => Owner::Opponent,
            "3" => Owner::Nobody,
            _ => return None,
        };
        Some((point.parse().ok()?, owner))
    });
    let (point, owner) = stone.ok_or_else(|| {
        ParseError(format!(
            "{} is not x,y and a field of 1, 2 or 3",
            quote(text)
        ))
    })?;
    stones.list(point, owner)
}
