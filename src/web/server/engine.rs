//! `POST /engine` takes one request and streams its replies, one a line. Disconnecting cancels it.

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

use super::quota::{Quota, QuotaExceeded};
use super::slots::Slots;
use super::visitor::Visitor;
use crate::web::messages::{MAX_STUDY_MIB, PageRequest, Refusal, RefusalCode, Request};
use crate::{Engine, Weights};

/// Enough for the largest game file in Base64.
const MAX_REQUEST_MIB: usize = MAX_STUDY_MIB * 3 / 2;
/// A larger request counts as an upload. Uploads are limited, to bound the memory that they take.
const MAX_ORDINARY_BYTES: u64 = 64 << 10;
const MAX_UPLOADS: usize = 2;
const UPLOAD_TIME: Duration = Duration::from_secs(30);
/// Threads for the requests that do not search.
const MAX_QUICK_REQUESTS: usize = 8;
/// Long enough for a cancelled search to free its slot.
const SLOT_WAIT: Duration = Duration::from_millis(500);

#[derive(Clone)]
struct EngineRoute {
    weights: Option<Arc<Weights>>,
    searches: Slots,
    quick_requests: Slots,
    uploads: Slots,
}

pub(super) fn routes(searches: Quota, weights: Option<Arc<Weights>>) -> Router {
    let route = post(answer).with_state(EngineRoute {
        weights,
        searches: Slots::new(searches),
        quick_requests: Slots::new(Quota::new(MAX_QUICK_REQUESTS)),
        uploads: Slots::new(Quota::new(MAX_UPLOADS)),
    });
    Router::new().route("/engine", route)
}

async fn answer(
    State(route): State<EngineRoute>,
    Extension(visitor): Extension<Visitor>,
    body: Body,
) -> Result<impl IntoResponse, Refusal> {
    let take = async |slots: Slots| slots.take_within(SLOT_WAIT, visitor).await.map_err(busy);
    let upload_slot = match body.size_hint().upper() {
        Some(..=MAX_ORDINARY_BYTES) => None,
        _ => Some(take(route.uploads).await?),
    };
    let request = PageRequest::parse(&read(body).await?)?;
    let slot = match request.is_search() {
        true => take(route.searches).await?,
        false => take(route.quick_requests).await?,
    };
    // Unbounded, so that a slow reader cannot hold a slot. A request has few replies.
    let (sender, replies) = mpsc::unbounded_channel::<Result<_, Infallible>>();
    tokio::task::spawn_blocking(move || {
        let engine = Engine::with_weights(route.weights);
        let send = |reply: String| drop(sender.send(Ok(reply + "\n")));
        request.answer(engine, &|| sender.is_closed(), &send);
        drop((slot, upload_slot));
    });
    let headers = [
        (header::CONTENT_TYPE.as_str(), "application/x-ndjson"),
        // Otherwise nginx holds the progress back.
        ("x-accel-buffering", "no"),
    ];
    let body = Body::from_stream(UnboundedReceiverStream::new(replies));
    Ok((headers, body))
}

fn busy(exceeded: QuotaExceeded) -> Refusal {
    RefusalCode::Busy.because(match exceeded {
        QuotaExceeded::Total => "the server is doing as much as it may",
        QuotaExceeded::Share(cause) => cause,
    })
}

async fn read(body: Body) -> Result<Bytes, Refusal> {
    let too_large = format!("a request may have {MAX_REQUEST_MIB} MiB");
    let max_bytes = MAX_REQUEST_MIB << 20;
    if body.size_hint().lower() > max_bytes as u64 {
        return Err(RefusalCode::TooLarge.because(too_large));
    }
    let Ok(bytes) = timeout(UPLOAD_TIME, to_bytes(body, max_bytes)).await else {
        let cause = format!("a request must arrive within {UPLOAD_TIME:?}");
        return Err(RefusalCode::TooSlow.because(cause));
    };
    bytes.map_err(|_| RefusalCode::TooLarge.because(too_large))
}
