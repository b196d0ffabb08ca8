//! Test suites: positions with known best moves, like the EPD suites of chess.

mod exam;
mod file;
mod maker;
mod problem;

pub(crate) use exam::{Answer, Verdict, examine};
pub(crate) use file::{VERSION_LINE, built_in, format_problem, parse_suite};
pub(crate) use maker::SuiteMaker;
pub(crate) use problem::Problem;
