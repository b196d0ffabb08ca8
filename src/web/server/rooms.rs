//! The rooms that someone is in. A change is stored before anyone hears of it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use anyhow::Result;
use serde_json::Value;
use tokio::sync::watch;

use super::database::Database;
use super::store::Store;
use super::visitor::Visitor;
use crate::session::room::{Action, Player, Room};
use crate::web::messages::room::{self, Greeting, Presence, Token};
use crate::web::messages::{Code, Refusal};

/// Counted apart, so that watchers cannot keep a player out.
const MAX_WATCHERS: usize = 50;
const MAX_CONNECTIONS_TO_A_SEAT: usize = 8;

pub(super) struct Rooms {
    store: Store,
    open: OpenRooms,
}

/// By name. A room is entered here before it is loaded, so the store never deletes one that is in use.
#[derive(Clone, Default)]
struct OpenRooms(Arc<Mutex<HashMap<String, Weak<OpenRoom>>>>);

struct OpenRoom {
    name: Token,
    rooms: Arc<Rooms>,
    /// Held from reading the room until its successor is stored and shown.
    turn: tokio::sync::Mutex<()>,
    /// The room is `None` until it has been loaded or made. A slow reader skips to the latest.
    state: watch::Sender<(Option<Room>, Presence)>,
}

/// One connection's stay in a room.
pub(super) struct Visit {
    room: Arc<OpenRoom>,
    visitor: Visitor,
    seat: Option<Player>,
    state: watch::Receiver<(Option<Room>, Presence)>,
}

impl Rooms {
    pub fn start(database: Database) -> Result<Arc<Self>> {
        let open = OpenRooms::default();
        let occupied = open.clone();
        let store = Store::start(database, move |name| occupied.lock().contains_key(name))?;
        Ok(Arc::new(Self { store, open }))
    }

    pub async fn join(
        self: &Arc<Self>,
        name: Token,
        visitor: Visitor,
        greeting: Greeting,
    ) -> Result<Visit, Refusal> {
        let Greeting::Join { secret, terms } = greeting;
        let open = self.open(name);
        let turn = open.turn.lock().await;
        let (mut stored, mut presence) = open.state.borrow().clone();
        if stored.is_none() {
            stored = self.store.load(&open.name).await?;
        }
        let room = stored.clone().or_else(|| Some(terms?.room(&secret)));
        let mut room =
            room.ok_or_else(|| Code::NoSuchRoom.because("it has expired, or never was"))?;
        let seat = room.seat(secret.as_str());
        let most = seat.map_or(MAX_WATCHERS, |_| MAX_CONNECTIONS_TO_A_SEAT);
        if *presence.of(seat) >= most {
            let kind = seat.map_or("watchers", |_| "connections to this seat");
            return Err(Code::Full.because(format!("the room has {most} {kind}")));
        }
        if stored.as_ref() != Some(&room) {
            self.store.save(&open.name, &room, visitor).await?;
        }
        open.state.send_modify(|(shown, presence)| {
            *shown = Some(room);
            *presence.of(seat) += 1;
        });
        drop(turn);
        let mut state = open.state.subscribe();
        state.mark_changed();
        Ok(Visit {
            room: open,
            visitor,
            seat,
            state,
        })
    }

    fn open(self: &Arc<Self>, name: Token) -> Arc<OpenRoom> {
        let mut open = self.open.lock();
        let entry = open.entry(name.as_str().to_owned()).or_default();
        entry.upgrade().unwrap_or_else(|| {
            let room = Arc::new(OpenRoom {
                name,
                rooms: Arc::clone(self),
                turn: tokio::sync::Mutex::default(),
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
        let mut open = self.rooms.open.lock();
        // Someone may have opened it afresh just now.
        if open
            .get(self.name.as_str())
            .is_some_and(|room| room.strong_count() == 0)
        {
            open.remove(self.name.as_str());
        }
    }
}

impl Visit {
    /// Waits until there is something that this visitor has not seen.
    pub async fn next_view(&mut self) -> Value {
        self.state
            .changed()
            .await
            .expect("the visit holds the sender");
        let (room, presence) = self.snapshot();
        room::view(&room, presence, self.seat)
    }

    pub async fn act(&self, action: Action) -> Result<(), Refusal> {
        let player = self
            .seat
            .ok_or_else(|| Code::Watching.because("both seats are others'"))?;
        let _turn = self.room.turn.lock().await;
        let (mut room, _) = self.snapshot();
        room.apply(player, action)?;
        self.room
            .rooms
            .store
            .save(&self.room.name, &room, self.visitor)
            .await?;
        self.room
            .state
            .send_modify(|(shown, _)| *shown = Some(room));
        Ok(())
    }

    fn snapshot(&self) -> (Room, Presence) {
        let (room, presence) = self.state.borrow().clone();
        (room.expect("a visit begins once there is a room"), presence)
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        self.room
            .state
            .send_modify(|(_, presence)| *presence.of(self.seat) -= 1);
    }
}
