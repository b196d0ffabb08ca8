//! The positions that games start from: the built-in books, and the generator that made them.

mod book;
mod generator;

pub(crate) use book::Book;
pub(crate) use generator::{Generator, OpeningCriteria};
