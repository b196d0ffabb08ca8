//! Accepts connections: a bounded number, none of which may sit idle for long.

use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

/// A connection stops counting here when it becomes a WebSocket.
pub(super) const MOST_CONNECTIONS: usize = 1024;
const IDLE_TIME: Duration = Duration::from_secs(15);
/// Longer than any answer takes. It ends a connection whose peer has stopped reading.
const LIFETIME: Duration = Duration::from_secs(1800);
const LARGEST_HEAD_BYTES: usize = 32 << 10;
const FULL: &[u8] =
    b"HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\ncontent-length: 21\r\n\r\ntoo many connections\n";

pub(super) async fn accept(listener: std::net::TcpListener, routes: Router) -> Result<()> {
    listener.set_nonblocking(true)?;
    let listener = TcpListener::from_std(listener)?;
    let places = Arc::new(Semaphore::new(MOST_CONNECTIONS));
    loop {
        let stream = match listener.accept().await {
            Ok((stream, _)) => stream,
            Err(error) => {
                // Such as having no descriptor left, which passes.
                log::error!("cannot accept a connection: {error}");
                sleep(Duration::from_millis(50)).await;
                continue;
            }
        };
        let Ok(place) = Arc::clone(&places).try_acquire_owned() else {
            stream
                .into_std()
                .and_then(|mut stream| stream.write(FULL))
                .ok();
            continue;
        };
        stream.set_nodelay(true).ok();
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(IDLE_TIME)
            .max_buf_size(LARGEST_HEAD_BYTES)
            .serve_connection(
                TokioIo::new(stream),
                TowerToHyperService::new(routes.clone()),
            )
            .with_upgrades();
        tokio::spawn(async move {
            timeout(LIFETIME, connection).await.ok();
            drop(place);
        });
    }
}
