//! The rooms that someone is connected to. A change is stored before anyone is told of it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use tokio::sync::watch;

use super::database::{Database, DatabaseThread};
use super::visitor::Visitor;
use crate::session::room::{Role, Room, RoomCommand};
use crate::web::messages::room::{Greeting, NewRoom, Presence, RandomId, RoomView};
use crate::web::messages::{Refusal, RefusalCode};

/// Counted apart, so that watchers cannot keep a player out.
const MAX_WATCHERS: usize = 50;
const MAX_CONNECTIONS_TO_A_SEAT: usize = 8;

pub(super) struct Rooms {
    database: DatabaseThread,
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
    /// The room is `None` until it has been loaded or made. A slow reader skips to the newest state.
    state: watch::Sender<(Option<Room>, Presence)>,
}

/// One connection's stay in a room.
pub(super) struct RoomVisit {
    room: Arc<OpenRoom>,
    visitor: Visitor,
    seat: Option<Role>,
    state: watch::Receiver<(Option<Room>, Presence)>,
}

impl Rooms {
    pub fn start(database: Database) -> Arc<Self> {
        let open = OpenRooms::default();
        let occupied = open.clone();
        let is_occupied = move |name: &str| occupied.lock().contains_key(name);
        let database = DatabaseThread::start(database, is_occupied);
        Arc::new(Self { database, open })
    }

    pub async fn join(
        self: &Arc<Self>,
        name: RandomId,
        visitor: Visitor,
        greeting: Greeting,
    ) -> Result<RoomVisit, Refusal> {
        let Greeting::Join { secret, terms } = greeting;
        let open = self.open(name);
        let lock = open.update_lock.lock().await;
        let (mut stored, mut presence) = open.state.borrow().clone();
        if stored.is_none() {
            stored = self.database.load(&open.name).await?;
        }
        let make = |new: NewRoom| Room::new(new.size, new.rule, new.first, secret.as_str().into());
        let room = stored.clone().or_else(|| terms.map(make));
        let mut room =
            room.ok_or_else(|| RefusalCode::NoSuchRoom.because("it has expired, or never was"))?;
        let seat = room.join(secret.as_str());
        let max = seat.map_or(MAX_WATCHERS, |_| MAX_CONNECTIONS_TO_A_SEAT);
        if *presence.count(seat) >= max {
            let kind = seat.map_or("watchers", |_| "connections to this seat");
            return Err(RefusalCode::Full.because(format!("the room has {max} {kind}")));
        }
        if stored.as_ref() != Some(&room) {
            self.database.save(&open.name, &room, visitor).await?;
        }
        open.state.send_modify(|(shown, presence)| {
            *shown = Some(room);
            *presence.count(seat) += 1;
        });
        drop(lock);
        let mut state = open.state.subscribe();
        state.mark_changed();
        Ok(RoomVisit {
            room: open,
            visitor,
            seat,
            state,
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
    /// Waits for a state of the room that this connection has not been sent.
    pub async fn next_view(&mut self) -> RoomView {
        let changed = self.state.changed().await;
        changed.expect("the visit holds the sender");
        let (room, presence) = self.snapshot();
        RoomView::new(&room, presence, self.seat)
    }

    pub async fn apply(&self, command: RoomCommand) -> Result<(), Refusal> {
        let Some(player) = self.seat else {
            return Err(RefusalCode::Watching.because("both seats are others'"));
        };
        let (open, database) = (&self.room, &self.room.rooms.database);
        let _lock = open.update_lock.lock().await;
        let (mut room, _) = self.snapshot();
        room.apply(player, command)?;
        database.save(&open.name, &room, self.visitor).await?;
        open.state.send_modify(|(shown, _)| *shown = Some(room));
        Ok(())
    }

    fn snapshot(&self) -> (Room, Presence) {
        let (room, presence) = self.state.borrow().clone();
        (room.expect("a visit begins once there is a room"), presence)
    }
}

impl Drop for RoomVisit {
    fn drop(&mut self) {
        let state = &self.room.state;
        state.send_modify(|(_, presence)| *presence.count(self.seat) -= 1);
    }
}
