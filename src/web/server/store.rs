//! The thread that owns the database. Saves that wait together share one write to the disk.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Instant, SystemTime};

use anyhow::Result;
use tokio::sync::oneshot;

use super::database::{Change, Database, IsOccupied, SWEEP_INTERVAL};
use super::limit::{Shortage, share_is_used};
use super::visitor::Visitor;
use crate::session::room::Room;
use crate::web::messages::room::Token;
use crate::web::messages::{Code, Refusal};

type Answer<Content> = oneshot::Sender<Result<Content, Refusal>>;

/// Each connection waits for one job at a time, which bounds the queue.
pub(super) struct Store(Sender<Job>);

enum Job {
    Load(Token, Answer<Option<String>>),
    Save(Change, Answer<()>),
}

impl Store {
    pub fn start(
        database: Database,
        is_occupied: impl Fn(&str) -> bool + Send + 'static,
    ) -> Result<Self> {
        let (sender, jobs) = mpsc::channel();
        thread::Builder::new().spawn(move || work(database, &jobs, &is_occupied))?;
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
    pub async fn save(&self, name: &Token, room: &Room, by: Visitor) -> Result<(), Refusal> {
        let change = Change {
            name: name.as_str().to_owned(),
            json: room.save(),
            has_moves: !room.game().moves().is_empty(),
            by,
        };
        self.ask(|answer| Job::Save(change, answer)).await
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

fn work(mut database: Database, jobs: &Receiver<Job>, is_occupied: IsOccupied) {
    let mut next_sweep = Instant::now();
    loop {
        if Instant::now() >= next_sweep {
            database
                .expire(SystemTime::now(), is_occupied)
                .map_err(failure)
                .ok();
            next_sweep = Instant::now() + SWEEP_INTERVAL;
        }
        match jobs.recv_timeout(next_sweep.duration_since(Instant::now())) {
            Ok(first) => do_together(
                &mut database,
                [first].into_iter().chain(jobs.try_iter()).collect(),
                is_occupied,
            ),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

fn do_together(database: &mut Database, jobs: Vec<Job>, is_occupied: IsOccupied) {
    let (mut changes, mut answers) = (Vec::new(), Vec::new());
    for job in jobs {
        match job {
            Job::Load(name, answer) => {
                drop(answer.send(database.load(name.as_str()).map_err(failure)))
            }
            Job::Save(change, answer) => {
                changes.push(change);
                answers.push(answer);
            }
        }
    }
    if changes.is_empty() {
        return;
    }
    let saved = database
        .save(&changes, SystemTime::now(), is_occupied)
        .map_err(failure);
    for (index, answer) in answers.into_iter().enumerate() {
        let result = match &saved {
            Ok(admissions) => admissions[index].map_err(no_place),
            Err(refusal) => Err(refusal.clone()),
        };
        answer.send(result).ok();
    }
}

fn no_place(shortage: Shortage) -> Refusal {
    match shortage {
        Shortage::Total => Code::Full.because("the server has as many rooms as it may"),
        Shortage::Share => Code::TooManyRooms.because(share_is_used("rooms")),
    }
}

/// The log gets the path, and the player only the cause.
fn failure(error: anyhow::Error) -> Refusal {
    log::error!("{error:#}");
    Code::Storage.because(error.root_cause())
}
