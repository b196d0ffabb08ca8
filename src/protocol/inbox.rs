//! Reads input on its own thread, and keeps commands in order until their turn.

use std::collections::VecDeque;
use std::io::{ErrorKind, Read};
use std::sync::mpsc::{self, Receiver, SyncSender, TryRecvError};
use std::time::{Duration, Instant};

use super::command::{Command, Parser};
use super::lines::LineSplitter;

/// Input that comes without a pause this long is one script, however the pipe cuts it up.
const PAUSE: Duration = Duration::from_millis(5);
/// Past this many, further commands wait in the pipe.
const MAX_WAITING: usize = 4096;
const READ_BYTES: usize = 4096;

/// The commands from one read.
struct Batch {
    commands: Vec<Command>,
    follows_a_pause: bool,
}

pub(super) struct Inbox {
    receiver: Receiver<Batch>,
    waiting: VecDeque<Command>,
    /// Whether input has paused since the search began, so that what comes now is about it.
    is_live: bool,
    is_closed: bool,
}

impl Inbox {
    pub fn open(input: impl Read + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::sync_channel(4);
        std::thread::spawn(move || read_all(input, &sender));
        Self {
            receiver,
            waiting: VecDeque::new(),
            is_live: false,
            is_closed: false,
        }
    }

    /// Waits for the next command; `None` at the end of input.
    pub fn next(&mut self) -> Option<Command> {
        while self.waiting.is_empty() {
            self.waiting.extend(self.receiver.recv().ok()?.commands);
        }
        self.waiting.pop_front()
    }

    /// Whatever has come by now was sent before the search, and waits its turn.
    pub fn begin_search(&mut self) {
        self.receive(|_| {});
        self.is_live = false;
    }

    /// Takes in what has come, and shows `interrupt` each command that was sent during the search.
    pub fn receive(&mut self, mut interrupt: impl FnMut(&Command)) {
        while self.waiting.len() < MAX_WAITING {
            match self.receiver.try_recv() {
                Ok(batch) => {
                    self.is_live |= batch.follows_a_pause;
                    batch
                        .commands
                        .iter()
                        .filter(|_| self.is_live)
                        .for_each(&mut interrupt);
                    self.waiting.extend(batch.commands);
                }
                Err(error) => {
                    self.is_closed = error == TryRecvError::Disconnected;
                    break;
                }
            }
        }
    }

    pub fn waiting(&self) -> impl Iterator<Item = &Command> {
        self.waiting.iter()
    }

    /// Whether nothing more can come until the search ends.
    pub fn is_exhausted(&self) -> bool {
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
        let bytes = if length == 0 {
            b"\n"
        } else {
            &buffer[..length]
        };
        let commands = bytes
            .iter()
            .filter_map(|&byte| parser.read(splitter.push(byte)?))
            .collect();
        if sender
            .send(Batch {
                commands,
                follows_a_pause,
            })
            .is_err()
            || length == 0
        {
            return;
        }
    }
}
