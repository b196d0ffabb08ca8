//! `GET /rooms/NAME`: one WebSocket, held to its limits.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::Bytes;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Extension, Path, State};
use axum::response::Response;
use axum::routing::get;
use serde_json::Value;
use tokio::time::{Instant, MissedTickBehavior, interval_at, sleep, timeout, timeout_at};

use super::limit::{Limit, Shortage, share_is_used};
use super::pool::{Place, Pool};
use super::rooms::Rooms;
use super::visitor::Visitor;
use crate::web::messages::room::{self, Command, Token};
use crate::web::messages::{Code, Refusal, Reply};

const LARGEST_MESSAGE_BYTES: usize = 1024;
const MAX_MESSAGES_A_SECOND: u32 = 20;
/// For the first message to come, and for any to be sent.
const PATIENCE: Duration = Duration::from_secs(10);
const HEARTBEAT: Duration = Duration::from_secs(10);
/// A connection that has answered no ping for this long is gone.
const SILENCE: Duration = Duration::from_secs(25);
/// Closing with input unread would reset the connection, and lose the refusal.
const LINGER: Duration = Duration::from_millis(250);
/// A page cannot read why a handshake failed. So this many connections past a visitor's share
/// are opened, only to be told.
pub(super) const MAX_REFUSALS: usize = 64;

#[derive(Clone)]
struct Pools {
    connections: Pool,
    refusals: Pool,
}

enum Ending {
    Gone,
    Refused(Refusal),
}

struct Connection {
    socket: WebSocket,
    last_heard: Instant,
    /// When the second that is being counted began, and its messages.
    rate: (Instant, u32),
}

pub(super) fn routes(rooms: Arc<Rooms>, connections: Limit) -> Router {
    let pools = Pools {
        connections: Pool::new(connections),
        refusals: Pool::new(Limit::new(MAX_REFUSALS)),
    };
    Router::new()
        .route("/rooms/{name}", get(upgrade))
        .with_state((rooms, pools))
}

async fn upgrade(
    State((rooms, pools)): State<(Arc<Rooms>, Pools)>,
    Extension(visitor): Extension<Visitor>,
    Path(name): Path<String>,
    upgrade: WebSocketUpgrade,
) -> Result<Response, Refusal> {
    let name = Token::try_from(name).map_err(|cause| Code::NoSuchRoom.because(cause))?;
    let (place, refusal) = pools.admit(visitor)?;
    let upgrade = upgrade
        .read_buffer_size(LARGEST_MESSAGE_BYTES)
        .max_frame_size(LARGEST_MESSAGE_BYTES)
        .max_message_size(LARGEST_MESSAGE_BYTES);
    Ok(upgrade.on_upgrade(async move |socket| {
        let now = Instant::now();
        let mut connection = Connection {
            socket,
            last_heard: now,
            rate: (now, 0),
        };
        let ending = match refusal {
            Some(refusal) => Err(refusal.into()),
            None => connection.attend(&rooms, name, visitor).await,
        };
        if let Err(Ending::Refused(refusal)) = ending {
            connection.reply(refusal.into()).await.ok();
            connection.send(Message::Close(None)).await.ok();
            sleep(LINGER).await;
        }
        drop(place);
    }))
}

impl Pools {
    /// A place for the connection, and the refusal that it is only to hear, if any.
    fn admit(&self, visitor: Visitor) -> Result<(Place, Option<Refusal>), Refusal> {
        match self.connections.take(visitor) {
            Ok(place) => Ok((place, None)),
            Err(Shortage::Total) => {
                Err(Code::Full.because("the server has as many connections as it may"))
            }
            Err(Shortage::Share) => {
                let refusal = Code::TooManyConnections.because(share_is_used("connections"));
                match self.refusals.take(visitor) {
                    Ok(place) => Ok((place, Some(refusal))),
                    Err(_) => Err(refusal),
                }
            }
        }
    }
}

impl Connection {
    async fn attend(
        &mut self,
        rooms: &Arc<Rooms>,
        name: Token,
        visitor: Visitor,
    ) -> Result<(), Ending> {
        let too_slow = |_| Code::TooSlow.because(format!("join within {PATIENCE:?}"));
        let greeting = timeout(PATIENCE, self.receive())
            .await
            .map_err(too_slow)??;
        let mut visit = rooms.join(name, visitor, room::parse(&greeting)?).await?;
        let mut heartbeat = interval_at(Instant::now() + HEARTBEAT, HEARTBEAT);
        heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                // So that a move is acknowledged before the next message is answered.
                biased;
                view = visit.next_view() => self.reply(Reply::Result(view)).await?,
                message = self.receive() => {
                    let result = match room::parse::<Command>(&message?) {
                        Ok(command) => visit.act(command.into()).await,
                        Err(refusal) => Err(refusal),
                    };
                    if let Err(refusal) = result {
                        self.reply(refusal.into()).await?;
                    }
                }
                _ = heartbeat.tick() => {
                    self.send(Message::Ping(Bytes::new())).await?;
                    // A page cannot see pings.
                    self.reply(Reply::Progress(Value::Null)).await?;
                }
            }
        }
    }

    async fn receive(&mut self) -> Result<Bytes, Ending> {
        loop {
            let received = timeout_at(self.last_heard + SILENCE, self.socket.recv()).await;
            let received = received.ok().flatten().ok_or(Ending::Gone)?;
            let message = received.map_err(|error| Code::Malformed.because(error))?;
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
            return Err(Code::TooFast.because(cause));
        }
        Ok(())
    }

    async fn reply(&mut self, reply: Reply) -> Result<(), Ending> {
        self.send(Message::text(reply.to_json())).await
    }

    async fn send(&mut self, message: Message) -> Result<(), Ending> {
        let sent = timeout(PATIENCE, self.socket.send(message)).await;
        sent.ok().and_then(Result::ok).ok_or(Ending::Gone)
    }
}

impl From<Refusal> for Ending {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}
