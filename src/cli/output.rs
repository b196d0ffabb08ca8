//! Printing that survives a closed pipe: results to stdout, and everything else to stderr.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};

use crate::formats::text::printable;

/// Whether `error` means only that a reader such as `head` has had enough.
pub(super) fn is_closed(error: &anyhow::Error) -> bool {
    let cause = error.downcast_ref::<io::Error>();
    cause.is_some_and(|cause| cause.kind() == ErrorKind::BrokenPipe)
}

/// A closed pipe is no error here, so that the exit code still tells the verdict.
pub(super) fn print(text: impl Display) -> Result<()> {
    match write!(io::stdout(), "{text}").context("cannot write the output") {
        Err(error) if is_closed(&error) => Ok(()),
        result => result,
    }
}

/// A message may quote a name or a path, whose control characters must not reach the terminal.
pub(super) fn remark(message: impl Display) {
    let lines: Vec<_> = message.to_string().split('\n').map(printable).collect();
    writeln!(io::stderr(), "{}", lines.join("\n")).ok();
}
