//! `POST /engine`: one request in, and its replies out, a line each. Hanging up cancels it.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::{Body, Bytes, HttpBody, to_bytes};
use axum::extract::{Extension, State};
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::post;
use tokio::sync::mpsc;
use tokio::time::timeout;
use tokio_stream::wrappers::UnboundedReceiverStream;

use super::limit::{Limit, Shortage, share_is_used};
use super::pool::Pool;
use super::visitor::Visitor;
use crate::formats::LARGEST_FILE_MIB;
use crate::web::messages::{Code, Host, Refusal, Reply, Request};
use crate::{Engine, Weights};

/// Room for the largest file in Base64.
const LARGEST_REQUEST_MIB: usize = LARGEST_FILE_MIB * 3 / 2;
/// Anything larger is an upload, and few of those are in memory at once.
const ORDINARY_REQUEST_BYTES: u64 = 64 << 10;
const MAX_UPLOADS: usize = 2;
const UPLOAD_TIME: Duration = Duration::from_secs(30);
/// Threads for the requests that do not search.
const MAX_QUICK_REQUESTS: usize = 8;
/// Long enough for a cancelled search to free its place.
const PATIENCE: Duration = Duration::from_millis(500);

#[derive(Clone)]
struct Pools {
    searches: Pool,
    quick_requests: Pool,
    uploads: Pool,
}

pub(super) fn routes(searches: Limit, weights: Option<Arc<Weights>>) -> Router {
    Router::new()
        .route("/engine", post(answer))
        .layer(Extension(weights))
        .with_state(Pools {
            searches: Pool::new(searches),
            quick_requests: Pool::new(Limit::new(MAX_QUICK_REQUESTS)),
            uploads: Pool::new(Limit::new(MAX_UPLOADS)),
        })
}

async fn answer(
    State(pools): State<Pools>,
    Extension(visitor): Extension<Visitor>,
    Extension(weights): Extension<Option<Arc<Weights>>>,
    body: Body,
) -> Result<impl IntoResponse, Refusal> {
    let upload = match body.size_hint().upper() {
        Some(..=ORDINARY_REQUEST_BYTES) => None,
        _ => Some(
            pools
                .uploads
                .take_within(PATIENCE, visitor)
                .await
                .map_err(|_| busy())?,
        ),
    };
    let request = Request::parse(&read(body).await?)?;
    let pool = if request.is_search() {
        pools.searches
    } else {
        pools.quick_requests
    };
    let place = match pool.take_within(PATIENCE, visitor).await {
        Ok(place) => place,
        Err(Shortage::Share) if request.is_search() => {
            return Err(Code::Busy.because(share_is_used("searches")));
        }
        Err(_) => return Err(busy()),
    };
    // A request has only so many replies, and must not wait for a slow reader.
    let (sender, replies) = mpsc::unbounded_channel::<Result<_, Infallible>>();
    tokio::task::spawn_blocking(move || {
        request.answer(Host {
            engine: Engine::with_weights(weights),
            send: &|reply: Reply| drop(sender.send(Ok(reply.to_json() + "\n"))),
            is_cancelled: &|| sender.is_closed(),
        });
        drop((place, upload));
    });
    // The second keeps nginx from holding the progress back.
    let headers = [
        (header::CONTENT_TYPE.as_str(), "application/x-ndjson"),
        ("x-accel-buffering", "no"),
    ];
    Ok((
        headers,
        Body::from_stream(UnboundedReceiverStream::new(replies)),
    ))
}

fn busy() -> Refusal {
    Code::Busy.because("the server is doing as much as it may")
}

async fn read(body: Body) -> Result<Bytes, Refusal> {
    let too_large =
        || Code::TooLarge.because(format!("a request may have {LARGEST_REQUEST_MIB} MiB"));
    let limit = LARGEST_REQUEST_MIB << 20;
    if body.size_hint().lower() > limit as u64 {
        return Err(too_large());
    }
    let too_slow =
        |_| Code::TooSlow.because(format!("a request must arrive within {UPLOAD_TIME:?}"));
    let bytes = timeout(UPLOAD_TIME, to_bytes(body, limit))
        .await
        .map_err(too_slow)?;
    bytes.map_err(|_| too_large())
}
