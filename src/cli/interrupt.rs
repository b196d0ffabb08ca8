//! Ctrl-C, for the commands that stop cleanly on it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;

/// What shells report for Ctrl-C.
pub(super) const INTERRUPTED: u8 = 130;

/// A flag that Ctrl-C, a hang-up or a request to terminate will set.
pub(super) fn stop_on_interrupt() -> Result<Arc<AtomicBool>> {
    let stop = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&stop);
    ctrlc::set_handler(move || flag.store(true, Ordering::Relaxed))?;
    Ok(stop)
}
