//! Ends an engine even if the arena is killed outright. Where the system refuses, play goes on without.

#[cfg(unix)]
pub(super) use unix::Guard;
#[cfg(windows)]
pub(super) use windows::Guard;

#[cfg(unix)]
mod unix {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    /// A shell in the engine's process group. Its input closes when the arena ends, however it
    /// ends, and it then kills the group.
    pub(in crate::arena) struct Guard(Child);

    impl Guard {
        pub fn over(engine: u32) -> Option<Self> {
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", "trap '' HUP INT TERM; read -r _; kill -s KILL 0"]);
            shell
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .stderr(Stdio::null());
            shell
                .process_group(engine.try_into().ok()?)
                .spawn()
                .ok()
                .map(Self)
        }
    }

    impl Drop for Guard {
        fn drop(&mut self) {
            self.0.kill().ok();
            self.0.wait().ok();
        }
    }
}

#[cfg(windows)]
mod windows {
    use std::sync::LazyLock;

    use win32job::{ExtendedLimitInfo, Job};

    /// The arena joins it, and so does every later child. It closes when the arena ends.
    static JOB: LazyLock<Option<Job>> = LazyLock::new(|| {
        let job =
            Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close()).ok()?;
        job.assign_current_process().ok().map(|()| job)
    });

    pub(in crate::arena) struct Guard;

    impl Guard {
        /// The first engine is missed, but that one is only the trial start.
        pub fn over(_engine: u32) -> Option<Self> {
            JOB.as_ref().map(|_| Self)
        }
    }
}
