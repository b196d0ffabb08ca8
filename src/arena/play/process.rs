//! A child process as a source of lines. Dropping it ends it and all that it started.

use std::io::{self, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::process_group::ProcessGroup;
use super::stopwatch::Stopwatch;
use crate::formats::text;

pub(super) const MAX_LINE_BYTES: usize = 64 << 10;

/// Past this many unread lines the child has to wait, which bounds our memory.
const MAX_WAITING_LINES: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stream {
    Stdin,
    Stdout,
    Stderr,
}

/// A line carries the time of its arrival, which is when the engine's clock stops.
pub(super) enum Event {
    Line(Stream, Instant, String),
    LineTooLong,
    /// Its standard output and its standard error are both closed.
    Closed,
}

pub(super) struct Process {
    child: Child,
    group: Option<ProcessGroup>,
    input: Option<Sender<String>>,
    events: Receiver<Event>,
}

impl Process {
    /// Each pipe gets a thread, so that a child that neither reads nor writes blocks nobody.
    pub fn spawn(mut command: Command, stopwatch: &Stopwatch) -> io::Result<Self> {
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let (child, group) = ProcessGroup::spawn(command)?;
        let (input, commands) = mpsc::channel::<String>();
        let (sender, events) = mpsc::sync_channel(MAX_WAITING_LINES);
        let mut process = Self {
            child,
            group,
            input: Some(input),
            events,
        };
        let missing = || io::Error::other("a pipe is missing");
        let mut stdin = process.child.stdin.take().ok_or_else(missing)?;
        let stdout = process.child.stdout.take().ok_or_else(missing)?;
        let stderr = process.child.stderr.take().ok_or_else(missing)?;
        thread::Builder::new().spawn(move || {
            let mut commands = commands.into_iter();
            commands.try_for_each(|text| stdin.write_all(text.as_bytes()))
        })?;
        forward_lines(stdout, sender.clone(), stopwatch.clone(), Stream::Stdout)?;
        forward_lines(stderr, sender, stopwatch.clone(), Stream::Stderr)?;
        Ok(process)
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// If the child has died, the events will show it.
    pub fn send(&self, text: String) {
        if let Some(input) = &self.input {
            input.send(text).ok();
        }
    }

    pub fn is_input_open(&self) -> bool {
        self.input.is_some()
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// The next event, or `None` if there is none within `timeout`.
    pub fn next(&self, timeout: Duration) -> Option<Event> {
        match self.events.recv_timeout(timeout) {
            Ok(event) => Some(event),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Event::Closed),
        }
    }

    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok()?
    }

    /// Ends the whole group. A child that was already exiting keeps its own status.
    pub fn kill(&mut self) -> io::Result<ExitStatus> {
        self.group = None;
        // The child itself may have left the group.
        self.child.kill().ok();
        self.child.wait()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill().ok();
    }
}

fn forward_lines(
    pipe: impl Read + Send + 'static,
    events: SyncSender<Event>,
    stopwatch: Stopwatch,
    stream: Stream,
) -> io::Result<()> {
    let mut line = Vec::new();
    thread::Builder::new().spawn(move || {
        // CR and LF each end a line, and so does the end of the output. Engines write their messages
        // in any encoding, but moves and keywords are ASCII, so a stray byte does no harm.
        for byte in BufReader::new(pipe)
            .bytes()
            .map_while(Result::ok)
            .chain(*b"\n")
        {
            let event = match byte {
                b'\r' | b'\n' => Event::Line(
                    stream,
                    stopwatch.now(),
                    text::trim(&String::from_utf8_lossy(&line)).into(),
                ),
                _ if line.len() == MAX_LINE_BYTES => Event::LineTooLong,
                _ => {
                    line.push(byte);
                    continue;
                }
            };
            line.clear();
            if events.send(event).is_err() {
                return;
            }
        }
    })?;
    Ok(())
}
