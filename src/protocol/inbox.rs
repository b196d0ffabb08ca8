//! Reads input on its own thread, and keeps commands in order until their turn.

use std::collections::VecDeque;
use std::io::{ErrorKind, Read};
use std::sync::mpsc::{self, Receiver, SyncSender, TryRecvError};
use std::time::{Duration, Instant};

use super::command::{ManagerCommand, Parser};
use super::lines::LineSplitter;

/// Input without a pause this long counts as one script, even if the pipe delivers it in parts.
const PAUSE: Duration = Duration::from_millis(5);
/// Past this many, further commands wait in the pipe.
const MAX_WAITING: usize = 4096;
const READ_BYTES: usize = 4096;

/// The commands from one read.
struct Batch {
    commands: Vec<ManagerCommand>,
    follows_a_pause: bool,
}

pub(super) struct Inbox {
    receiver: Receiver<Batch>,
    waiting: VecDeque<ManagerCommand>,
    /// Whether input has paused since the search began. Commands after a pause may interrupt it.
    is_interactive: bool,
    is_closed: bool,
}

impl Inbox {
    pub fn open(input: impl Read + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::sync_channel(4);
        std::thread::spawn(move || read_all(input, &sender));
        Self {
            receiver,
            waiting: VecDeque::new(),
            is_interactive: false,
            is_closed: false,
        }
    }

    /// Waits for the next command; `None` at the end of input.
    pub fn next(&mut self) -> Option<ManagerCommand> {
        while self.waiting.is_empty() {
            self.waiting.extend(self.receiver.recv().ok()?.commands);
        }
        self.waiting.pop_front()
    }

    /// Marks what has come so far as sent before the search, so that it does not interrupt it.
    pub fn begin_search(&mut self) {
        self.receive(|_| {});
        self.is_interactive = false;
    }

    /// Queues what has come, and calls `interrupt` with each command that was sent during the search.
    pub fn receive(&mut self, mut interrupt: impl FnMut(&ManagerCommand)) {
        while self.waiting.len() < MAX_WAITING {
            match self.receiver.try_recv() {
                Ok(batch) => {
                    self.is_interactive |= batch.follows_a_pause;
                    if self.is_interactive {
                        batch.commands.iter().for_each(&mut interrupt);
                    }
                    self.waiting.extend(batch.commands);
                }
                Err(error) => {
                    self.is_closed = error == TryRecvError::Disconnected;
                    break;
                }
            }
        }
    }

    pub fn waiting(&self) -> impl Iterator<Item = &ManagerCommand> {
        self.waiting.iter()
    }

    /// Whether nothing more can come until the search ends: the input is closed, or the queue is full.
    pub fn is_stalled(&self) -> bool {
        self.is_closed || self.waiting.len() >= MAX_WAITING
    }
}

fn read_all(mut input: impl Read, sender: &SyncSender<Batch>) {
    let (mut splitter, mut parser) = (LineSplitter::default(), Parser::default());
    let mut buffer = [0; READ_BYTES];
    let mut was_drained = true;
    loop {
        let asked = Instant::now();
        let length = match input.read(&mut buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            result => result.unwrap_or(0),
        };
        let follows_a_pause = was_drained && asked.elapsed() >= PAUSE;
        was_drained = length < READ_BYTES;
        // The last line needs no line end.
        let is_end = length == 0;
        let bytes = if is_end { b"\n" } else { &buffer[..length] };
        let lines = bytes.iter().filter_map(|&byte| splitter.push(byte));
        let commands = lines.filter_map(|line| parser.read(line)).collect();
        let sent = sender.send(Batch {
            commands,
            follows_a_pause,
        });
        if is_end || sent.is_err() {
            return;
        }
    }
}
