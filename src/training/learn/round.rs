//! Shares out the games of a round among threads.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;

use anyhow::{Result, anyhow};

/// Runs `job` on the numbers from 0, at least `count` of them, and returns the results in order.
/// This thread does `first` before it joins in, and the others go on until that is done.
pub(super) fn run<Outcome: Send>(
    threads: usize,
    count: u64,
    first: Option<&mut dyn FnMut()>,
    job: impl Fn(u64) -> Result<Outcome> + Sync,
) -> Result<Vec<Outcome>> {
    let (next, is_busy) = (AtomicU64::new(0), AtomicBool::new(first.is_some()));
    let work = || {
        let is_wanted = |number| (number < count || is_busy.load(Relaxed)).then_some(number + 1);
        let numbers = std::iter::from_fn(|| next.try_update(Relaxed, Relaxed, is_wanted).ok());
        numbers
            .map(|number| Ok((number, job(number)?)))
            .collect::<Result<Vec<_>>>()
    };
    let mut outcomes = thread::scope(|scope| {
        let busy = Busy(&is_busy);
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, work);
        let helpers: Vec<_> = (1..threads).map(spawn).collect::<Result<_, _>>()?;
        if let Some(first) = first {
            first();
        }
        drop(busy);
        let mut outcomes = work()?;
        for helper in helpers {
            outcomes.extend(
                helper
                    .join()
                    .map_err(|_| anyhow!("a self-play thread failed"))??,
            );
        }
        anyhow::Ok(outcomes)
    })?;
    outcomes.sort_by_key(|&(number, _)| number);
    Ok(outcomes.into_iter().map(|(_, outcome)| outcome).collect())
}

/// Lets the helpers end when it is dropped, so also after an error or a panic.
struct Busy<'a>(&'a AtomicBool);

impl Drop for Busy<'_> {
    fn drop(&mut self) {
        self.0.store(false, Relaxed);
    }
}
