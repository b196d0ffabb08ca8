//! The files that `analyze` writes. They hold only reviews that were finished.

use anyhow::Result;

use super::analysis::Analysis;
use super::picture;
use crate::files::{Output, OutputWriter};

/// The first error is reported at the end, so that the other outputs are still written.
pub(super) struct ReviewFiles<'a> {
    svg: Option<&'a Output>,
    sgf: Option<&'a Output>,
    /// The SGF so far. It is begun with its first game, so that no file is replaced by an empty one.
    games: Option<OutputWriter<'a>>,
    failure: Option<anyhow::Error>,
}

impl<'a> ReviewFiles<'a> {
    pub fn new(svg: Option<&'a Output>, sgf: Option<&'a Output>) -> Self {
        Self {
            svg,
            sgf,
            games: None,
            failure: None,
        }
    }

    pub fn wants_more_games(&self) -> bool {
        self.sgf.is_some()
    }

    pub fn add(&mut self, analysis: &Analysis) {
        let Analysis {
            record,
            notation,
            review: Some(review),
            review_nodes,
            was_interrupted: false,
            ..
        } = analysis
        else {
            return;
        };
        if let Some(svg) = self.svg
            && let Err(error) = svg.write(picture::draw(record, review, *notation))
        {
            self.failure.get_or_insert(error);
        }
        if let Some(sgf) = self.sgf {
            let mut append = || {
                let mut games = self.games.take().map_or_else(|| sgf.writer(), Ok)?;
                let mut tree = record.tree.clone();
                review.write_into(&mut tree, *notation)?;
                tree.facts.review_nodes = *review_nodes;
                games.append(tree.to_sgf())?;
                anyhow::Ok(games)
            };
            match append() {
                Ok(games) => self.games = Some(games),
                Err(error) => {
                    self.sgf = None;
                    self.failure.get_or_insert(error);
                }
            }
        }
    }

    pub fn finish(self) -> Result<()> {
        self.games.map_or(Ok(()), OutputWriter::finish)?;
        self.failure.map_or(Ok(()), Err)
    }
}
