//! Smart Game Format, version 4.

mod encoding;
mod properties;
mod reader;
mod rule_names;
mod scanner;
mod writer;

pub(super) use encoding::stated_encoding;
pub(super) use reader::parse;
pub(super) use rule_names::parse_rule;
pub(super) use scanner::{game_start, split_games};
pub(crate) use writer::{Node, Sgf};
