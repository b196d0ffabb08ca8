//! How much memory a process and its descendants use.

use std::time::Instant;

/// In bytes.
#[derive(Default)]
struct Usage {
    current: u64,
    peak: u64,
}

/// Watches a process from now on. Engines allocate a default table before they hear their
/// limit, so an earlier peak is not held against them.
pub(super) struct MemoryGauge {
    id: u32,
    earlier_peak: u64,
    next_reading: Instant,
}

impl MemoryGauge {
    pub fn new(id: u32) -> Self {
        Self {
            id,
            earlier_peak: system::usage(id).peak,
            next_reading: Instant::now(),
        }
    }

    /// The most MiB known to have been in use, or `None` if it is too soon to look again.
    pub fn read(&mut self) -> Option<u64> {
        if Instant::now() < self.next_reading {
            return None;
        }
        let Usage { current, peak } = system::usage(self.id);
        self.next_reading = Instant::now() + system::INTERVAL;
        let bytes = if peak > self.earlier_peak {
            peak
        } else {
            current
        };
        Some(bytes.div_ceil(1 << 20))
    }
}

/// The kernel keeps each process's peak, and asking is cheap.
#[cfg(target_os = "linux")]
mod system {
    use std::fs;
    use std::time::Duration;

    use super::Usage;

    pub const INTERVAL: Duration = Duration::ZERO;

    pub fn usage(id: u32) -> Usage {
        let read =
            |file: &str| fs::read_to_string(format!("/proc/{id}/{file}")).unwrap_or_default();
        let status = read("status");
        let bytes = |key| {
            let value = status
                .lines()
                .find_map(|line| line.strip_prefix(key)?.strip_suffix("kB"));
            value
                .and_then(|value| value.trim().parse::<u64>().ok())
                .unwrap_or(0)
                << 10
        };
        let mut total = Usage {
            current: bytes("VmRSS:"),
            peak: bytes("VmHWM:"),
        };
        let children = read(&format!("task/{id}/children"));
        for child in children.split_whitespace().flat_map(str::parse).map(usage) {
            total.current += child.current;
            total.peak += child.peak;
        }
        total
    }
}

/// Elsewhere only the current use can be sampled, and that means listing every process.
#[cfg(not(target_os = "linux"))]
mod system {
    use std::time::Duration;

    use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

    use super::Usage;

    pub const INTERVAL: Duration = Duration::from_millis(500);

    pub fn usage(id: u32) -> Usage {
        let mut system = System::new();
        let wanted = ProcessRefreshKind::nothing().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
        let mut others: Vec<_> = system.processes().values().collect();
        let root = Pid::from_u32(id);
        let mut family: Vec<_> = others
            .extract_if(.., |process| process.pid() == root)
            .collect();
        let mut total = Usage::default();
        while let Some(parent) = family.pop() {
            total.current += parent.memory();
            // Windows reuses ids, so an older process may name this one as its parent.
            family.extend(others.extract_if(.., |process| {
                process.parent() == Some(parent.pid())
                    && process.start_time() >= parent.start_time()
            }));
        }
        total
    }
}
