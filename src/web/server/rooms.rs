//! The rooms that someone is connected to. A change is stored before anyone is told of it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use tokio::sync::watch;
use tokio::time::timeout_at;

use super::attendance::Attendance;
use super::database::{Database, DatabaseThread};
use super::uptime::Uptime;
use super::visitor::Visitor;
use crate::session::room::Room;
use crate::web::messages::room::{Greeting, NewRoom, RandomId, RoomMessage, RoomView, Seating};
use crate::web::messages::{Refusal, RefusalCode};

/// The wait before another try, if a loss on time cannot be stored.
const RETRY_TIME: Duration = Duration::from_secs(2);

pub(super) struct Rooms {
    database: DatabaseThread,
    uptime: Uptime,
    /// For how long a player may be away before the other can claim the game.
    wait: Duration,
    open: OpenRooms,
}

/// By name. A room is added here before it is loaded, so the database never deletes one in use.
#[derive(Clone, Default)]
struct OpenRooms(Arc<Mutex<HashMap<String, Weak<OpenRoom>>>>);

struct OpenRoom {
    name: RandomId,
    rooms: Arc<Rooms>,
    /// Held from reading the room until the changed room is stored and published.
    update_lock: tokio::sync::Mutex<()>,
    /// A slow reader skips to the newest state.
    state: watch::Sender<Attendance>,
}

/// One connection's stay in a room.
pub(super) struct RoomVisit {
    room: Arc<OpenRoom>,
    visitor: Visitor,
    secret: RandomId,
    state: watch::Receiver<Attendance>,
    /// When the last view goes out of date by itself: a clock runs out, or the wait for a player does.
    due: Option<Instant>,
}

impl Rooms {
    pub fn start(database: Database, wait: Duration) -> Arc<Self> {
        let (open, uptime) = (OpenRooms::default(), database.uptime());
        let occupied = open.clone();
        let is_occupied = move |name: &str| occupied.lock().contains_key(name);
        Arc::new(Self {
            database: DatabaseThread::start(database, is_occupied),
            uptime,
            wait,
            open,
        })
    }

    pub async fn join(
        self: &Arc<Self>,
        name: RandomId,
        visitor: Visitor,
        greeting: Greeting,
    ) -> Result<RoomVisit, Refusal> {
        let Greeting::Join {
            secret,
            terms,
            look,
        } = greeting;
        let open = self.open(name);
        let lock = open.update_lock.lock().await;
        let mut stored = open.state.borrow().room().cloned();
        if stored.is_none() {
            stored = self.database.load(&open.name).await?;
        }
        let make = |new: NewRoom| Room::new(new.terms, new.first);
        let room = stored.clone().or_else(|| terms.map(make));
        let mut room =
            room.ok_or_else(|| RefusalCode::NoSuchRoom.because("it has expired, or never was"))?;
        if stored.is_none() || (!look && !room.seats.are_taken()) {
            room.advance_to(self.uptime.at(Instant::now()));
            room.seats.sit(secret.as_str(), None);
        }
        room.seats.provide_key(secret.as_str(), new_key);
        open.state.borrow().admit(&room, &secret)?;
        if stored.as_ref() != Some(&room) {
            self.database.save(&open.name, &room, visitor).await?;
        }
        open.state.send_modify(|state| state.enter(&secret, room));
        drop(lock);
        let mut state = open.state.subscribe();
        state.mark_changed();
        Ok(RoomVisit {
            room: open,
            visitor,
            secret,
            state,
            due: None,
        })
    }

    fn open(self: &Arc<Self>, name: RandomId) -> Arc<OpenRoom> {
        let mut open = self.open.lock();
        let entry = open.entry(name.as_str().to_owned()).or_default();
        entry.upgrade().unwrap_or_else(|| {
            let room = Arc::new(OpenRoom {
                name,
                rooms: Arc::clone(self),
                update_lock: tokio::sync::Mutex::default(),
                state: watch::Sender::default(),
            });
            *entry = Arc::downgrade(&room);
            room
        })
    }
}

impl OpenRooms {
    fn lock(&self) -> MutexGuard<'_, HashMap<String, Weak<OpenRoom>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for OpenRoom {
    fn drop(&mut self) {
        let (mut open, name) = (self.rooms.open.lock(), self.name.as_str());
        // Another connection may have just replaced the entry with a live one.
        if open.get(name).is_some_and(|room| room.strong_count() == 0) {
            open.remove(name);
        }
    }
}

impl RoomVisit {
    /// Waits until the last view is out of date. It changes nothing, so it can be cancelled.
    pub async fn outdated(&mut self) {
        let changed = self.state.changed();
        match self.due {
            Some(due) => drop(timeout_at(due.into(), changed).await),
            None => drop(changed.await),
        }
    }

    /// The room as it is now. If a clock has run out, that is stored first.
    pub async fn view(&mut self) -> Result<RoomView, Refusal> {
        let Rooms { uptime, wait, .. } = *self.room.rooms;
        let now = Instant::now();
        let is_late = |room: Room| room.deadline().is_some_and(|it| it <= uptime.at(now));
        if is_late(self.stored_room()) {
            self.due = Some(now + RETRY_TIME);
            let _lock = self.room.update_lock.lock().await;
            // Another connection may have stored it meanwhile.
            if is_late(self.stored_room()) {
                self.update(|_| Ok(())).await?;
            }
        }
        let state = self.state.borrow_and_update();
        let (room, presence) = (state.room().cloned(), state.presence(now, wait));
        let mut room = room.expect("a visit begins once there is a room");
        room.advance_to(uptime.at(now));
        let seat = room.seats.role_of(self.secret.as_str());
        let wait_left = seat.and_then(|player| presence.wait_left[player.other() as usize]);
        let wait_end = wait_left.filter(|left| !left.is_zero() && room.seats.are_taken());
        let deadline = room.deadline().and_then(|time| uptime.instant_of(time));
        self.due = deadline
            .into_iter()
            .chain(wait_end.map(|left| now + left))
            .min();
        Ok(RoomView::new(&room, presence, seat, uptime.pause_at(now)))
    }

    pub async fn apply(&self, message: RoomMessage) -> Result<(), Refusal> {
        let (secret, _lock) = (self.secret.as_str(), self.room.update_lock.lock().await);
        self.update(|room| match message {
            RoomMessage::Command(command) => {
                let player = room.seats.role_of(secret);
                let player =
                    player.ok_or_else(|| RefusalCode::Watching.because("you have no seat"))?;
                let presence = self
                    .state
                    .borrow()
                    .presence(Instant::now(), self.room.rooms.wait);
                Ok(room.apply(player, command, presence.absence(player.other()))?)
            }
            RoomMessage::Seating(Seating::Sit { key }) => {
                let seat = room.seats.sit(secret, key.as_ref().map(RandomId::as_str));
                room.seats.provide_key(secret, new_key);
                seat.map(drop).ok_or_else(|| match key {
                    Some(_) => {
                        RefusalCode::WrongKey.because("it opens no seat that you could take")
                    }
                    None => RefusalCode::SeatsTaken.because("both seats are others'"),
                })
            }
        })
        .await
    }

    /// The caller holds the room's lock.
    async fn update(
        &self,
        change: impl FnOnce(&mut Room) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let (open, rooms) = (&self.room, &self.room.rooms);
        let mut room = self.stored_room();
        room.advance_to(rooms.uptime.at(Instant::now()));
        change(&mut room)?;
        rooms.database.save(&open.name, &room, self.visitor).await?;
        open.state.send_modify(|state| state.set_room(room));
        Ok(())
    }

    fn stored_room(&self) -> Room {
        let room = self.state.borrow().room().cloned();
        room.expect("a visit begins once there is a room")
    }
}

impl Drop for RoomVisit {
    fn drop(&mut self) {
        (self.room.state).send_modify(|state| state.leave(&self.secret));
    }
}

fn new_key() -> String {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).expect("the system has random numbers");
    format!("{:032x}", u128::from_le_bytes(bytes))
}
