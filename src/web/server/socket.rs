//! `GET /rooms/NAME` opens a WebSocket to a room, with limits on its messages' size and rate.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::Bytes;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Extension, Path, State};
use axum::response::Response;
use axum::routing::get;
use tokio::time::{Instant, MissedTickBehavior, interval_at, sleep, timeout, timeout_at};

use super::quota::{Quota, QuotaExceeded};
use super::rooms::Rooms;
use super::slots::{Slot, Slots};
use super::visitor::Visitor;
use crate::web::messages::room::RandomId;
use crate::web::messages::{Refusal, RefusalCode, Reply, parse};

const MAX_MESSAGE_BYTES: usize = 1024;
const MAX_MESSAGES_A_SECOND: u32 = 20;
/// The time allowed for the greeting to arrive, and for sending any message.
const MESSAGE_TIMEOUT: Duration = Duration::from_secs(10);
const HEARTBEAT: Duration = Duration::from_secs(10);
/// A connection that has answered no ping for this long counts as lost.
const MAX_SILENCE: Duration = Duration::from_secs(25);
/// The wait before closing after a refusal. Closing at once with unread input would reset the
/// connection, and the refusal would be lost.
const LINGER: Duration = Duration::from_millis(250);
/// A page cannot read why a handshake failed. So up to this many connections past a visitor's
/// share are accepted, only to send them the refusal.
pub(super) const MAX_REFUSALS: usize = 64;

#[derive(Clone)]
struct RoomsRoute {
    rooms: Arc<Rooms>,
    connections: Slots,
    refusals: Slots,
}

enum Disconnect {
    Lost,
    Refused(Refusal),
}

struct RoomSocket {
    socket: WebSocket,
    last_heard: Instant,
    /// The start of the current second, and the number of messages in it.
    rate: (Instant, u32),
}

pub(super) fn routes(rooms: Arc<Rooms>, connections: Quota) -> Router {
    let route = get(upgrade).with_state(RoomsRoute {
        rooms,
        connections: Slots::new(connections),
        refusals: Slots::new(Quota::new(MAX_REFUSALS)),
    });
    Router::new().route("/rooms/{name}", route)
}

async fn upgrade(
    State(route): State<RoomsRoute>,
    Extension(visitor): Extension<Visitor>,
    Path(name): Path<String>,
    upgrade: WebSocketUpgrade,
) -> Result<Response, Refusal> {
    let name = RandomId::try_from(name).map_err(|cause| RefusalCode::NoSuchRoom.because(cause))?;
    let (slot, refusal) = route.admit(visitor)?;
    let upgrade = upgrade
        .read_buffer_size(MAX_MESSAGE_BYTES)
        .max_frame_size(MAX_MESSAGE_BYTES)
        .max_message_size(MAX_MESSAGE_BYTES);
    Ok(upgrade.on_upgrade(async move |socket| {
        let now = Instant::now();
        let mut connection = RoomSocket {
            socket,
            last_heard: now,
            rate: (now, 0),
        };
        let ending = match refusal {
            Some(refusal) => Err(refusal.into()),
            None => connection.serve(&route.rooms, name, visitor).await,
        };
        if let Err(Disconnect::Refused(refusal)) = ending {
            connection.reply(refusal.into_json()).await.ok();
            connection.send(Message::Close(None)).await.ok();
            sleep(LINGER).await;
        }
        drop(slot);
    }))
}

impl RoomsRoute {
    /// A slot for the connection. If a refusal comes with it, the connection is only to be told that.
    fn admit(&self, visitor: Visitor) -> Result<(Slot, Option<Refusal>), Refusal> {
        match self.connections.take(visitor) {
            Ok(slot) => Ok((slot, None)),
            Err(QuotaExceeded::Total) => {
                Err(RefusalCode::Full.because("the server has as many connections as it may"))
            }
            Err(QuotaExceeded::Share(cause)) => {
                let refusal = RefusalCode::TooManyConnections.because(cause);
                match self.refusals.take(visitor) {
                    Ok(slot) => Ok((slot, Some(refusal))),
                    Err(_) => Err(refusal),
                }
            }
        }
    }
}

impl RoomSocket {
    async fn serve(
        &mut self,
        rooms: &Arc<Rooms>,
        name: RandomId,
        visitor: Visitor,
    ) -> Result<(), Disconnect> {
        let too_slow = |_| RefusalCode::TooSlow.because(format!("join within {MESSAGE_TIMEOUT:?}"));
        let greeting = timeout(MESSAGE_TIMEOUT, self.receive()).await;
        let greeting = parse(&greeting.map_err(too_slow)??)?;
        let mut visit = rooms.join(name, visitor, greeting).await?;
        let mut heartbeat = interval_at(Instant::now() + HEARTBEAT, HEARTBEAT);
        heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                // Views go first, so a move is acknowledged before the next message is answered.
                biased;
                () = visit.outdated() => {
                    let view = visit.view().await;
                    self.reply(view.map_or_else(Reply::Refusal, Reply::Result).to_json()).await?;
                }
                message = self.receive() => {
                    let result = match parse(&message?) {
                        Ok(command) => visit.apply(command).await,
                        Err(refusal) => Err(refusal),
                    };
                    if let Err(refusal) = result {
                        self.reply(refusal.into_json()).await?;
                    }
                }
                _ = heartbeat.tick() => {
                    self.send(Message::Ping(Bytes::new())).await?;
                    // A page cannot see pings, so it gets an empty reply as well.
                    self.reply(Reply::Progress(()).to_json()).await?;
                }
            }
        }
    }

    async fn receive(&mut self) -> Result<Bytes, Disconnect> {
        loop {
            let received = timeout_at(self.last_heard + MAX_SILENCE, self.socket.recv()).await;
            let received = received.ok().flatten().ok_or(Disconnect::Lost)?;
            let message = received.map_err(|error| RefusalCode::Malformed.because(error))?;
            self.count_message()?;
            if let Message::Text(_) | Message::Binary(_) = message {
                return Ok(message.into_data());
            }
        }
    }

    fn count_message(&mut self) -> Result<(), Refusal> {
        self.last_heard = Instant::now();
        let (began, count) = &mut self.rate;
        if began.elapsed() >= Duration::from_secs(1) {
            (*began, *count) = (self.last_heard, 0);
        }
        *count += 1;
        if *count > MAX_MESSAGES_A_SECOND {
            let cause = format!("the limit is {MAX_MESSAGES_A_SECOND} messages a second");
            return Err(RefusalCode::TooFast.because(cause));
        }
        Ok(())
    }

    async fn reply(&mut self, json: String) -> Result<(), Disconnect> {
        self.send(Message::text(json)).await
    }

    async fn send(&mut self, message: Message) -> Result<(), Disconnect> {
        let sent = timeout(MESSAGE_TIMEOUT, self.socket.send(message)).await;
        sent.ok().and_then(Result::ok).ok_or(Disconnect::Lost)
    }
}

impl From<Refusal> for Disconnect {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}
