//! Ctrl-C, for the commands that stop cleanly on it.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use signal_hook::consts::{SIGINT, SIGTERM};

/// What shells report for Ctrl-C.
pub(super) const INTERRUPTED: u8 = 130;

/// A flag that Ctrl-C or a request to terminate will set. A hang-up is left alone, so that `nohup` holds.
pub(super) fn stop_on_interrupt() -> Result<Arc<AtomicBool>> {
    let stop = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&stop))?;
    }
    Ok(stop)
}
