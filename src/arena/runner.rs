//! Plays games on several threads and hands them back as they finish.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::Result;

/// Calls `play` for each of `numbers` until `collect` breaks off or `stop` is set. No engine
/// outlives the call. A thread plays on only once its last result is collected, since what it plays
/// next may depend on that.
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
                    let (receipt, collected) = mpsc::channel::<()>();
                    if stop.load(Ordering::Relaxed) || sender.send((played, receipt)).is_err() {
                        break;
                    }
                    // Returns when the receipt is dropped.
                    collected.recv().ok();
                }
            });
        }
        let mut steps = results
            .into_iter()
            .map(|(played, _receipt)| collect(played?));
        let last = steps.find(|step| !matches!(step, Ok(ControlFlow::Continue(()))));
        stop.store(true, Ordering::Relaxed);
        last.transpose().map(drop)
    })
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU32;
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_lone_thread_sees_every_earlier_result_however_slowly_it_is_collected() {
        let (collected, mut seen) = (AtomicU32::new(0), Vec::new());
        let play = |_| Ok(collected.load(Ordering::SeqCst));
        run(1, &AtomicBool::new(false), 0..4, play, |count| {
            thread::sleep(Duration::from_millis(20));
            collected.fetch_add(1, Ordering::SeqCst);
            seen.push(count);
            Ok(ControlFlow::Continue(()))
        })
        .unwrap();
        assert_eq!(seen, [0, 1, 2, 3]);
    }
}
