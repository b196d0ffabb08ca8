//! Shares out jobs, such as games to play, among threads.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread;

use anyhow::Result;

/// The search recurses, so a thread that may run one gets the stack of a main thread.
pub(crate) const STACK_BYTES: usize = 8 << 20;

/// Does `work` for each of `jobs`, and passes the results to `collect` as they come, one at a time.
/// A thread takes its next job only after that, since the job may depend on the result.
///
/// An error, a panic or a break sets `stop`, so that long jobs can give up. Once `stop` is set,
/// no job starts and no result is collected.
pub(crate) fn run<Job, Done>(
    threads: usize,
    stop: &AtomicBool,
    jobs: impl Iterator<Item = Job> + Send,
    work: impl Fn(Job) -> Result<Done> + Sync,
    collect: impl FnMut(Done) -> Result<ControlFlow<()>> + Send,
) -> Result<()> {
    let (jobs, collect) = (Mutex::new(jobs), Mutex::new(collect));
    let next_job = || jobs.lock().ok()?.next().filter(|_| !stop.load(Relaxed));
    let worker = || {
        let _guard = StopOnPanic(stop);
        while let Some(job) = next_job() {
            let done = work(job);
            let mut collect = collect.lock().unwrap_or_else(PoisonError::into_inner);
            if stop.load(Relaxed) {
                break;
            }
            let flow = done.and_then(&mut *collect);
            if !matches!(flow, Ok(ControlFlow::Continue(()))) {
                stop.store(true, Relaxed);
                return flow.map(drop);
            }
        }
        Ok(())
    };
    thread::scope(|scope| {
        let spawn = |_| {
            thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, worker)
        };
        let workers: Result<Vec<_>, _> = (0..threads).map(spawn).collect();
        let workers = workers.inspect_err(|_| stop.store(true, Relaxed))?;
        let mut workers = workers.into_iter();
        workers.try_for_each(|worker| worker.join().unwrap_or_else(|panic| resume_unwind(panic)))
    })
}

/// Like [`run`], but `collect` gets the results in the jobs' order.
pub(crate) fn run_in_order<Job, Done: Send>(
    threads: usize,
    jobs: impl Iterator<Item = Job> + Send,
    work: impl Fn(Job) -> Result<Done> + Sync,
    mut collect: impl FnMut(Done) -> Result<ControlFlow<()>> + Send,
) -> Result<()> {
    let (stop, mut early, mut due) = (AtomicBool::new(false), BTreeMap::new(), 0);
    let work = |(index, job)| Ok((index, work(job)?));
    run(threads, &stop, jobs.enumerate(), work, |(index, done)| {
        early.insert(index, done);
        while let Some(done) = early.remove(&due) {
            due += 1;
            if collect(done)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    })
}

/// Does `work` for each of `jobs`, and returns the results in the jobs' order.
pub(crate) fn map<Job, Done: Send>(
    threads: usize,
    jobs: impl Iterator<Item = Job> + Send,
    work: impl Fn(Job) -> Result<Done> + Sync,
) -> Result<Vec<Done>> {
    let mut results = Vec::new();
    run_in_order(threads, jobs, work, |result| {
        results.push(result);
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(results)
}

struct StopOnPanic<'a>(&'a AtomicBool);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        self.0.fetch_or(thread::panicking(), Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU32;
    use std::time::Duration;

    use anyhow::ensure;

    use super::*;

    #[test]
    fn a_lone_thread_sees_every_earlier_result_however_slowly_it_is_collected() {
        let (collected, mut seen) = (AtomicU32::new(0), Vec::new());
        let work = |_| Ok(collected.load(Relaxed));
        run(1, &AtomicBool::new(false), 0..4, work, |count| {
            thread::sleep(Duration::from_millis(20));
            collected.fetch_add(1, Relaxed);
            seen.push(count);
            Ok(ControlFlow::Continue(()))
        })
        .unwrap();
        assert_eq!(seen, [0, 1, 2, 3]);
    }

    #[test]
    fn results_come_in_the_order_of_their_jobs() {
        let work = |job: u64| {
            thread::sleep(Duration::from_millis(20 - job));
            Ok(job)
        };
        assert_eq!(map(4, 0..20, work).unwrap(), Vec::from_iter(0..20));
    }

    #[test]
    fn an_error_ends_an_endless_run() {
        let work = |job: u64| {
            ensure!(job != 5, "job 5 failed");
            Ok(())
        };
        assert_eq!(map(3, 0.., work).unwrap_err().to_string(), "job 5 failed");
    }

    #[test]
    #[should_panic(expected = "job 5 failed")]
    fn a_panic_ends_an_endless_run() {
        let work = |job: u64| {
            assert!(job != 5, "job 5 failed");
            Ok(())
        };
        map(3, 0.., work).unwrap();
    }
}
