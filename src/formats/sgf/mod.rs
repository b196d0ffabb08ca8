//! Smart Game Format, version 4. Our own properties begin with `FS`.

mod encoding;
mod facts;
mod notes;
mod properties;
mod reader;
mod rule_names;
mod scanner;
mod values;
mod writer;

pub(super) use encoding::stated_encoding;
pub(super) use reader::parse;
pub(super) use rule_names::parse_rule;
pub(super) use scanner::{game_start, split_games};
pub(super) use values::escape;
