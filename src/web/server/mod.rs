//! `fivestone serve`: serves the page, runs the engine for it, and keeps the rooms.

mod attendance;
mod database;
mod engine;
mod guard;
mod listener;
mod page;
mod quota;
mod rooms;
mod site_files;
mod slots;
mod socket;
mod uptime;
mod visitor;
mod watch;

use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use axum::Router;
use axum::http::HeaderName;
use axum::middleware::from_fn_with_state;

use crate::Weights;
use crate::jobs::STACK_BYTES;
pub(crate) use database::Database;
pub(crate) use guard::Guard;
pub(crate) use quota::Quota;
use rooms::Rooms;
pub(crate) use site_files::SiteFiles;
pub(crate) use watch::WatchedMatch;

/// File descriptors for everything but connections.
const SPARE_DESCRIPTORS: usize = 64;

pub(crate) struct Server {
    pub listener: TcpListener,
    pub database: Database,
    /// A static site to serve, in place of the embedded page and the engine.
    pub site: Option<SiteFiles>,
    /// The engine's network, or `None` for the built-in one.
    pub weights: Option<Arc<Weights>>,
    pub guard: Guard,
    /// The header in which a proxy gives the visitor's address.
    pub visitor_header: Option<HeaderName>,
    pub room_connections: Quota,
    pub searches: Quota,
    /// For how long a player may be away before the other can claim the game.
    pub away_wait: Duration,
}

impl Server {
    /// Serves until the process ends.
    pub fn run(self) -> Result<()> {
        // An HTTP connection takes a second descriptor while it sends a file.
        let descriptors = self.room_connections.total
            + socket::MAX_REFUSALS
            + 2 * listener::MAX_CONNECTIONS
            + SPARE_DESCRIPTORS;
        rlimit::increase_nofile_limit(descriptors as u64).ok();

        let content = match self.site {
            Some(files) => page::of_site(files),
            None => page::embedded().merge(engine::routes(self.searches, self.weights)),
        };
        let rooms = Rooms::start(self.database, self.away_wait);
        let routes = Router::new()
            .merge(socket::routes(rooms, self.room_connections))
            .merge(content)
            .layer(from_fn_with_state(Arc::new(self.guard), guard::middleware));
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .thread_stack_size(STACK_BYTES)
            .enable_all()
            .build()?;
        let (share, header) = (self.room_connections.share, self.visitor_header);
        runtime.block_on(listener::accept(self.listener, routes, share, header))
    }
}
