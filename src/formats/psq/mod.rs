//! Piskvork's game file. It stores no winner.
//!
//! ```text
//! Piskvorky 15x15, 11:11, 0    size, the players' levels, and which of them began
//! 8,8,120                      x and y counted from 1, and milliseconds
//! pbrain-one.exe               optional: two names
//! homo-Ann                     a person
//! -1                           a status number
//! 1,Renju                      Gomocup's: a digit and the league, which tells the rule
//! O begins                     ours, and optional: Black's stones are drawn as noughts
//! Result W+R                   ours, and optional: a result that the board does not show
//! ```
//!
//! Piskvork takes the two lines after the moves for the names, and reads no further.

mod reader;
mod writer;

pub(super) use reader::{
    has_signature, is_header, is_move, is_status, parse, resembles_move, split_games,
};
pub(crate) use writer::Psq;

use crate::rules::Rule;

const SIGNATURE: &str = "Piskvorky";
/// Piskvork treats a name without this prefix as the path of an engine.
const PERSON_PREFIX: &str = "homo-";
/// What Piskvork calls two people whose names it does not know.
const NAMELESS: [&str; 2] = ["homo-1", "homo-2"];
/// Piskvork would read a name that begins with a number as one more move, so this goes before it.
const NAME_GUARD: char = '_';
const RESULT_PREFIX: &str = "Result ";
const NOUGHTS_FIRST: &str = "O begins";

/// The start of the name of the rule's league. Gomocup has no league for `caro`, so that name is ours.
fn league(rule: Rule) -> &'static str {
    match rule {
        Rule::Freestyle => "Freestyle",
        Rule::Standard => "Standard",
        Rule::Renju => "Renju",
        Rule::CaroExact => "Caro",
        Rule::Caro => "OverlineCaro",
    }
}
