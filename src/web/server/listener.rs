//! Accepts HTTP connections, up to a limit, and closes those that are idle.

use std::io::Write;
use std::time::Duration;

use anyhow::Result;
use axum::Router;
use axum::http::{HeaderName, Request};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::time::{sleep, timeout};

use super::quota::Quota;
use super::slots::Slots;
use super::visitor::Visitor;

/// A connection stops counting here when it becomes a WebSocket.
pub(super) const MAX_CONNECTIONS: usize = 1024;
/// A browser opens up to six connections, so a classroom of 40 takes 240.
const MIN_SHARE: usize = 512;
const IDLE_TIME: Duration = Duration::from_secs(15);
/// Longer than any answer takes. It ends a connection whose peer has stopped reading.
const LIFETIME: Duration = Duration::from_secs(1800);
const MAX_HEADER_BYTES: usize = 32 << 10;
const FULL_RESPONSE: &[u8] =
    b"HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\ncontent-length: 21\r\n\r\ntoo many connections\n";

/// Every request reaches `routes` with its `Visitor` as an extension.
pub(super) async fn accept(
    listener: std::net::TcpListener,
    routes: Router,
    share: usize,
    visitor_header: Option<HeaderName>,
) -> Result<()> {
    listener.set_nonblocking(true)?;
    let listener = TcpListener::from_std(listener)?;
    let mut quota = Quota::new(MAX_CONNECTIONS);
    quota.share = match visitor_header {
        // A proxy connects for all its visitors from one address.
        Some(_) => MAX_CONNECTIONS,
        None => share.max(MIN_SHARE),
    };
    let slots = Slots::new(quota);
    loop {
        let (stream, peer) = match listener.accept().await {
            Ok((stream, address)) => (stream, Visitor::at(address.ip())),
            Err(error) => {
                // Such errors are temporary, as when no file descriptor is free.
                log::error!("cannot accept a connection: {error}");
                sleep(Duration::from_millis(50)).await;
                continue;
            }
        };
        let Ok(slot) = slots.take(peer) else {
            if let Ok(mut stream) = stream.into_std() {
                stream.write_all(FULL_RESPONSE).ok();
            }
            continue;
        };
        stream.set_nodelay(true).ok();
        let routes = TowerToHyperService::new(routes.clone());
        let header = visitor_header.clone();
        let service = service_fn(move |mut request: Request<Incoming>| {
            let forwarded = |header| Visitor::forwarded(request.headers(), header);
            let visitor = header.as_ref().and_then(forwarded).unwrap_or(peer);
            request.extensions_mut().insert(visitor);
            routes.call(request)
        });
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(IDLE_TIME)
            .max_buf_size(MAX_HEADER_BYTES)
            .serve_connection(TokioIo::new(stream), service)
            .with_upgrades();
        tokio::spawn(async move {
            timeout(LIFETIME, connection).await.ok();
            drop(slot);
        });
    }
}
