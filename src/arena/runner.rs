//! Plays games on several threads and hands them back as they finish.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::Result;

/// Calls `play` for each of `numbers` until `collect` breaks off or `stop` is set. No engine
/// outlives the call.
pub(crate) fn run<Played: Send>(
    concurrency: u16,
    stop: &AtomicBool,
    numbers: impl Iterator<Item = u32> + Send,
    play: impl Fn(u32) -> Result<Played> + Sync,
    mut collect: impl FnMut(Played) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let numbers = Mutex::new(numbers);
    let (next_number, play) = (|| numbers.lock().ok()?.next(), &play);
    let (sender, results) = mpsc::sync_channel(0);
    thread::scope(|scope| {
        for sender in vec![sender; concurrency.into()] {
            scope.spawn(move || {
                while let Some(number) = next_number() {
                    let played = play(number);
                    if stop.load(Ordering::Relaxed) || sender.send(played).is_err() {
                        break;
                    }
                }
            });
        }
        let mut steps = results.into_iter().map(|played| collect(played?));
        let last = steps.find(|step| !matches!(step, Ok(ControlFlow::Continue(()))));
        stop.store(true, Ordering::Relaxed);
        last.transpose().map(drop)
    })
}
