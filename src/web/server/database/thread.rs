//! The thread that owns the database. Saves that wait together share one write to the disk.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use tokio::sync::oneshot;

use super::file::Database;
use super::tables::{IsOccupied, RoomUpdate, SWEEP_INTERVAL};
use crate::session::room::Room;
use crate::web::messages::room::RandomId;
use crate::web::messages::{Refusal, RefusalCode};
use crate::web::server::quota::QuotaExceeded;
use crate::web::server::visitor::Visitor;

/// While a clock runs, the uptime is stored this often. A crash gives back at most so much time.
const UPTIME_INTERVAL: Duration = Duration::from_secs(2);

type Responder<Content> = oneshot::Sender<Result<Content, Refusal>>;

/// Each connection waits for one task at a time, which bounds the queue.
pub(crate) struct DatabaseThread(Sender<DiskTask>);

enum DiskTask {
    Load(RandomId, Responder<Option<String>>),
    Save(RoomUpdate, Responder<()>),
}

impl DatabaseThread {
    pub fn start(database: Database, is_occupied: impl Fn(&str) -> bool + Send + 'static) -> Self {
        let (sender, tasks) = mpsc::channel();
        thread::spawn(move || run(database, &tasks, &is_occupied));
        Self(sender)
    }

    pub async fn load(&self, name: &RandomId) -> Result<Option<Room>, Refusal> {
        let json = self
            .submit(|reply| DiskTask::Load(name.clone(), reply))
            .await?;
        let room = json.as_deref().map(serde_json::from_str).transpose();
        room.map_err(storage_refusal)
    }

    /// Returns once the room is on the disk.
    pub async fn save(&self, name: &RandomId, room: &Room, by: Visitor) -> Result<(), Refusal> {
        let update = RoomUpdate {
            name: name.as_str().to_owned(),
            json: serde_json::to_string(room).expect("its keys are all text"),
            has_moves: !room.contest().game().moves().is_empty(),
            deadline: room.deadline(),
            by,
        };
        self.submit(|reply| DiskTask::Save(update, reply)).await
    }

    async fn submit<T>(&self, task: impl FnOnce(Responder<T>) -> DiskTask) -> Result<T, Refusal> {
        let (responder, response) = oneshot::channel();
        self.0.send(task(responder)).ok();
        response.await.map_err(storage_refusal)?
    }
}

fn run(mut database: Database, tasks: &Receiver<DiskTask>, is_occupied: IsOccupied) {
    let mut next_sweep = Instant::now();
    loop {
        if Instant::now() >= next_sweep {
            if let Err(error) = database.expire(SystemTime::now(), is_occupied) {
                log::error!("{error:#}");
            }
            next_sweep = Instant::now() + SWEEP_INTERVAL;
        }
        let (is_timing, until_sweep) = (database.has_running_clocks(), next_sweep - Instant::now());
        match tasks.recv_timeout(if is_timing {
            UPTIME_INTERVAL
        } else {
            until_sweep
        }) {
            Ok(first) => {
                let batch = [first].into_iter().chain(tasks.try_iter()).collect();
                run_batch(&mut database, batch, is_occupied);
            }
            Err(RecvTimeoutError::Timeout) if is_timing => {
                (database
                    .save(&[], SystemTime::now(), is_occupied)
                    .map_err(storage_refusal))
                .ok();
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

fn run_batch(database: &mut Database, tasks: Vec<DiskTask>, is_occupied: IsOccupied) {
    let (mut updates, mut responders) = (Vec::new(), Vec::new());
    for task in tasks {
        match task {
            DiskTask::Load(name, responder) => {
                drop(responder.send(database.load(name.as_str()).map_err(storage_refusal)))
            }
            DiskTask::Save(update, responder) => {
                updates.push(update);
                responders.push(responder);
            }
        }
    }
    if updates.is_empty() && !database.has_running_clocks() {
        return;
    }
    let saved = database.save(&updates, SystemTime::now(), is_occupied);
    let saved = saved.map_err(storage_refusal);
    for (index, responder) in responders.into_iter().enumerate() {
        let result = saved.as_ref().map_err(Refusal::clone);
        let result = result.and_then(|results| results[index].map_err(quota_refusal));
        responder.send(result).ok();
    }
}

fn quota_refusal(exceeded: QuotaExceeded) -> Refusal {
    match exceeded {
        QuotaExceeded::Total => RefusalCode::Full.because("the server has as many rooms as it may"),
        QuotaExceeded::Share(cause) => RefusalCode::TooManyRooms.because(cause),
    }
}

/// Logs the whole error. The player is told only its cause, without the file's path.
fn storage_refusal(error: impl Into<anyhow::Error>) -> Refusal {
    let error = error.into();
    log::error!("{error:#}");
    RefusalCode::Storage.because(error.root_cause())
}
