//! A folder with a transcript of each game.
//! A log's first line names its run, and only that run may replace it.

use anyhow::Result;

use crate::arena::results::RunId;
use crate::files::{OutputFolder, Outputs};

pub(crate) struct Logs {
    folder: OutputFolder,
    run: RunId,
}

impl Logs {
    /// Checks that the logs of these `games` can be written.
    pub fn claim(
        outputs: &Outputs,
        folder: OutputFolder,
        run: &RunId,
        mut games: impl Iterator<Item = u32>,
    ) -> Result<Self> {
        let run = run.clone();
        let logs = Self { folder, run };
        games.try_for_each(|game| {
            outputs.check_in(&logs.folder, &name(game), |old| logs.is_own(game, old))
        })?;
        Ok(logs)
    }

    pub(super) fn write(&self, game: u32, transcript: &str) -> Result<()> {
        let content = self.title(game) + transcript;
        self.folder
            .write(&name(game), content, |old| self.is_own(game, old))
    }

    fn title(&self, game: u32) -> String {
        format!("Game {game} of run {}\n", self.run)
    }

    fn is_own(&self, game: u32, content: &[u8]) -> bool {
        content.starts_with(self.title(game).as_bytes())
    }
}

fn name(game: u32) -> String {
    format!("game-{game:04}.log")
}
