//! Plays games on several threads and hands them back as they finish.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::Result;

use super::book::Book;
use super::brain::Brain;
use super::game_record::GameRecord;
use super::referee;
use super::settings::MatchSettings;

pub(crate) struct Runner<'a> {
    pub settings: &'a MatchSettings,
    pub book: &'a Book,
    pub concurrency: u16,
    /// Setting this abandons the games in progress.
    pub stop: &'a AtomicBool,
}

impl Runner<'_> {
    /// Starts each engine once, so that a wrong path is an error before any file is made.
    pub fn try_engines(&self) -> Result<()> {
        let mut players = self.settings.players.iter();
        players.try_for_each(|player| Brain::launch(player, self.stop).map(drop))
    }

    /// Plays the games `numbers` until `collect` breaks off. No engine outlives the call.
    pub fn run(
        &self,
        numbers: impl Iterator<Item = u32> + Send,
        mut collect: impl FnMut(GameRecord) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let numbers = Mutex::new(numbers);
        let next_number = || numbers.lock().ok()?.next();
        let (sender, records) = mpsc::sync_channel(0);
        thread::scope(|scope| {
            for sender in vec![sender; self.concurrency.into()] {
                scope.spawn(move || {
                    while let Some(number) = next_number() {
                        let opening = self.book.opening(self.settings.round(number));
                        let record = referee::play(self.settings, number, opening, self.stop);
                        if self.stop.load(Ordering::Relaxed) || sender.send(record).is_err() {
                            break;
                        }
                    }
                });
            }
            let mut steps = records.into_iter().map(|record| collect(record?));
            let last = steps.find(|step| !matches!(step, Ok(ControlFlow::Continue(()))));
            self.stop.store(true, Ordering::Relaxed);
            last.transpose().map(drop)
        })
    }
}
