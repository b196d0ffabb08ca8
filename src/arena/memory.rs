//! How much memory a process and its descendants use.

pub(super) use system::{INTERVAL, bytes_used};

/// The kernel keeps each process's peak, so no burst goes unseen, and asking is cheap.
#[cfg(target_os = "linux")]
mod system {
    use std::fs;
    use std::time::Duration;

    /// The least time between two measurements.
    pub const INTERVAL: Duration = Duration::ZERO;

    pub fn bytes_used(id: u32) -> u64 {
        let read = |file: &str| fs::read_to_string(format!("/proc/{id}/{file}"));
        let status = read("status").unwrap_or_default();
        let kibibytes = status.lines().find_map(|line| {
            let peak = line.strip_prefix("VmHWM:")?.strip_suffix("kB")?;
            peak.trim().parse::<u64>().ok()
        });
        let children = read(&format!("task/{id}/children")).unwrap_or_default();
        let children = children.split_whitespace().filter_map(|id| id.parse().ok());
        (kibibytes.unwrap_or(0) << 10) + children.map(bytes_used).sum::<u64>()
    }
}

/// Elsewhere only the present use can be sampled, and that means listing every process.
#[cfg(not(target_os = "linux"))]
mod system {
    use std::time::Duration;

    use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

    /// The least time between two measurements.
    pub const INTERVAL: Duration = Duration::from_millis(500);

    pub fn bytes_used(id: u32) -> u64 {
        let mut system = System::new();
        let wanted = ProcessRefreshKind::nothing().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
        let mut unclaimed: Vec<_> = system.processes().values().collect();
        let root = Pid::from_u32(id);
        let mut family: Vec<_> = unclaimed
            .extract_if(.., |process| process.pid() == root)
            .collect();
        let mut bytes = 0;
        while let Some(parent) = family.pop() {
            bytes += parent.memory();
            // Windows reuses ids, so an older process may name this one as its parent.
            family.extend(unclaimed.extract_if(.., |process| {
                process.parent() == Some(parent.pid())
                    && process.start_time() >= parent.start_time()
            }));
        }
        bytes
    }
}
