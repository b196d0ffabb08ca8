//! Serves the page for a match that is being played. The page asks for the new lines of the results
//! file every so often, so the match itself knows nothing of it. This server runs no search.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread;

use anyhow::Result;
use axum::Router;
use axum::extract::{Path as Parameter, State};
use axum::http::StatusCode;
use axum::middleware::from_fn_with_state;
use axum::response::IntoResponse;
use axum::routing::get;

use super::guard::{self, Guard};
use super::quota::Quota;
use super::{engine, listener, page};

/// At least a line of the results file.
const MAX_REPLY_BYTES: u64 = 1 << 20;
/// It says `over` once the reply holds the end of a match that has ended.
const STATE_HEADER: &str = "x-match";

pub(crate) struct WatchedMatch {
    path: PathBuf,
    is_over: AtomicBool,
    /// Whether a page has asked for games, and has not yet been told that they are all.
    is_awaited: AtomicBool,
}

impl WatchedMatch {
    /// Serves from another thread, until the process ends.
    pub fn serve(listener: TcpListener, path: &Path) -> Result<Arc<Self>> {
        let watched = Arc::new(Self {
            path: path.into(),
            is_over: false.into(),
            is_awaited: false.into(),
        });
        let guard = Guard::new(
            listener.local_addr()?.ip(),
            Vec::new(),
            "fivestone serve --origin",
        );
        let routes = Router::new()
            .route(
                "/results/{start}",
                get(results).with_state(Arc::clone(&watched)),
            )
            .merge(engine::routes(Quota::new(0), None))
            .merge(page::for_watching())
            .layer(from_fn_with_state(Arc::new(guard), guard::middleware));
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        thread::spawn(move || {
            // On Linux a priority belongs to one thread, and to those that it starts.
            #[cfg(target_os = "linux")]
            rustix::process::nice(19).ok();
            runtime.block_on(listener::accept(listener, routes, 0, None))
        });
        Ok(watched)
    }

    pub fn end(&self) {
        self.is_over.store(true, SeqCst);
    }

    pub fn is_awaited(&self) -> bool {
        self.is_awaited.load(SeqCst)
    }

    /// The whole lines from byte `start` of those after the first line, with the first line before
    /// them. A match that stops rewrites its first line, which must not move the others.
    fn lines_from(&self, start: u64) -> io::Result<(Vec<u8>, bool)> {
        let mut file = io::BufReader::new(File::open(&self.path)?);
        let (mut reply, mut games) = (Vec::new(), Vec::new());
        io::BufRead::read_until(&mut file, b'\n', &mut reply)?;
        file.seek(SeekFrom::Start(start.saturating_add(reply.len() as u64)))?;
        let is_all = (file.take(MAX_REPLY_BYTES).read_to_end(&mut games)? as u64) < MAX_REPLY_BYTES;
        let whole = games.iter().rposition(|&byte| byte == b'\n');
        reply.extend(&games[..whole.map_or(0, |last| last + 1)]);
        Ok((reply, is_all))
    }
}

async fn results(
    State(watched): State<Arc<WatchedMatch>>,
    Parameter(start): Parameter<u64>,
) -> Result<impl IntoResponse, StatusCode> {
    let was_over = watched.is_over.load(SeqCst);
    let (lines, is_all) = watched
        .lines_from(start)
        .map_err(|_| StatusCode::NOT_FOUND)?;
    let state = match (is_all, was_over) {
        (false, _) => "more",
        (true, false) => "playing",
        (true, true) => "over",
    };
    // After the last games, the page asks once more, when it has listed them.
    let has_games = lines.iter().filter(|&&byte| byte == b'\n').count() > 1;
    watched
        .is_awaited
        .store(state != "over" || has_games, SeqCst);
    Ok(([(STATE_HEADER, state)], lines))
}
