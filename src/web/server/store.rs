//! The thread that owns the database. Saves that wait together share one write to the disk.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;
use tokio::sync::oneshot;

use super::database::Database;
use crate::session::room::Room;
use crate::web::messages::room::Token;
use crate::web::messages::{Code, Refusal};

const SWEEP_INTERVAL: Duration = Duration::from_secs(3600);

type Answer<Content> = oneshot::Sender<Result<Content, Refusal>>;

/// Each connection waits for one job at a time, which bounds the queue.
pub(super) struct Store(Sender<Job>);

enum Job {
    Load(Token, Answer<Option<String>>),
    Save(Token, String, Answer<()>),
}

impl Store {
    pub fn start(database: Database) -> Result<Self> {
        let (sender, jobs) = mpsc::channel();
        thread::Builder::new().spawn(move || work(database, &jobs))?;
        Ok(Self(sender))
    }

    pub async fn load(&self, name: &Token) -> Result<Option<Room>, Refusal> {
        let saved = self.ask(|answer| Job::Load(name.clone(), answer)).await?;
        saved
            .map(|text| Room::load(&text))
            .transpose()
            .map_err(failure)
    }

    /// Returns once the room is on the disk.
    pub async fn save(&self, name: &Token, room: &Room) -> Result<(), Refusal> {
        self.ask(|answer| Job::Save(name.clone(), room.save(), answer))
            .await
    }

    async fn ask<Content>(
        &self,
        job: impl FnOnce(Answer<Content>) -> Job,
    ) -> Result<Content, Refusal> {
        let (answer, answered) = oneshot::channel();
        self.0.send(job(answer)).ok();
        answered.await.map_err(|error| failure(error.into()))?
    }
}

fn work(mut database: Database, jobs: &Receiver<Job>) {
    let mut next_sweep = Instant::now();
    loop {
        if Instant::now() >= next_sweep {
            database.expire(SystemTime::now()).map_err(failure).ok();
            next_sweep = Instant::now() + SWEEP_INTERVAL;
        }
        match jobs.recv_timeout(next_sweep.duration_since(Instant::now())) {
            Ok(first) => do_together(
                &mut database,
                [first].into_iter().chain(jobs.try_iter()).collect(),
            ),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

fn do_together(database: &mut Database, jobs: Vec<Job>) {
    let mut saves = Vec::new();
    for job in jobs {
        match job {
            Job::Load(name, answer) => {
                drop(answer.send(database.load(name.as_str()).map_err(failure)))
            }
            Job::Save(name, room, answer) => saves.push((name, room, answer)),
        }
    }
    if saves.is_empty() {
        return;
    }
    let rooms = saves
        .iter()
        .map(|(name, room, _)| (name.as_str(), room.as_str()));
    let fitted = database.save(rooms, SystemTime::now()).map_err(failure);
    for (index, (_, _, answer)) in saves.into_iter().enumerate() {
        let result = match &fitted {
            Ok(fitted) if fitted[index] => Ok(()),
            Ok(_) => Err(Code::Full.because("the server has as many rooms as it may")),
            Err(refusal) => Err(refusal.clone()),
        };
        answer.send(result).ok();
    }
}

/// The log gets the path, and the player only the cause.
fn failure(error: anyhow::Error) -> Refusal {
    log::error!("{error:#}");
    Code::Storage.because(error.root_cause())
}
