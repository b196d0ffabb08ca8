//! An engine with all the processes that it starts.
//!
//! A group does not hear a Ctrl-C that is meant for the arena. It ends when it is dropped, and also
//! when the arena is killed outright. Where the system refuses a group, play goes on without one.

#[cfg(unix)]
pub(super) use unix::ProcessGroup;
#[cfg(windows)]
pub(super) use windows::ProcessGroup;

#[cfg(unix)]
mod unix {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    use rustix::process::{Pid, Signal, kill_process_group};

    pub(in crate::arena::play) struct ProcessGroup {
        id: Pid,
        /// A shell in the group. Its input closes however the arena ends, and it then kills the group.
        watchdog: Option<Child>,
    }

    impl ProcessGroup {
        pub fn spawn(mut command: Command) -> io::Result<(Child, Option<Self>)> {
            let child = command.process_group(0).spawn()?;
            let id = Pid::from_child(&child);
            let watchdog = Command::new("/bin/sh")
                .args(["-c", "trap '' HUP INT TERM; read -r _; kill -s KILL 0"])
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .process_group(id.as_raw_pid())
                .spawn()
                .ok();
            Ok((child, Some(Self { id, watchdog })))
        }
    }

    impl Drop for ProcessGroup {
        fn drop(&mut self) {
            kill_process_group(self.id, Signal::KILL).ok();
            if let Some(watchdog) = &mut self.watchdog {
                watchdog.wait().ok();
            }
        }
    }
}

#[cfg(windows)]
mod windows {
    use std::io;
    use std::os::windows::io::AsRawHandle;
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};

    use win32job::{ExtendedLimitInfo, Job};

    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

    /// Windows ends a job's processes when the last handle to the job is closed.
    pub(in crate::arena::play) struct ProcessGroup {
        _job: Job,
    }

    impl ProcessGroup {
        pub fn spawn(mut command: Command) -> io::Result<(Child, Option<Self>)> {
            let job =
                Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close());
            let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
            let handle = child.as_raw_handle() as isize;
            let job = job.ok().filter(|job| job.assign_process(handle).is_ok());
            Ok((child, job.map(|_job| Self { _job })))
        }
    }
}
