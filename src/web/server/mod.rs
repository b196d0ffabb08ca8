//! `fivestone serve`: the page, the engine behind it, and the rooms.

mod database;
mod engine;
mod gate;
mod listener;
mod page;
mod rooms;
mod socket;
mod store;

use std::net::{SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use axum::Router;
use axum::middleware::from_fn_with_state;

use super::site;
use database::Database;
pub(crate) use gate::Origin;
use rooms::Rooms;
use store::Store;

/// As much as a main thread has, since the search recurses.
const STACK_BYTES: usize = 8 << 20;
/// Beside those of connections.
const SPARE_DESCRIPTORS: usize = 64;

pub(crate) struct Options {
    pub listen: SocketAddr,
    pub data: PathBuf,
    /// A static site to serve, in place of the embedded page and the engine.
    pub site: Option<PathBuf>,
    /// Those of other sites whose pages may connect.
    pub origins: Vec<Origin>,
    pub most_rooms: u64,
    /// To rooms.
    pub most_connections: usize,
    pub most_searches: usize,
}

/// Tells `ready` the address, and then serves until the process ends.
pub(crate) fn serve(options: Options, ready: impl FnOnce(SocketAddr)) -> Result<()> {
    if let Some(folder) = &options.site {
        ensure!(
            site::is_site(folder),
            "{} is not a site that scripts/site built",
            folder.display()
        );
    }
    let listener = TcpListener::bind(options.listen).with_context(|| {
        format!(
            "cannot listen on {} (--listen sets another)",
            options.listen
        )
    })?;
    let database = Database::open(&options.data, options.most_rooms);
    let store = Store::start(database.context("cannot keep rooms (--data sets another folder)")?)?;
    // A file that is being sent takes one too.
    let descriptors = options.most_connections + 2 * listener::MOST_CONNECTIONS + SPARE_DESCRIPTORS;
    rlimit::increase_nofile_limit(descriptors as u64).ok();

    let content = match &options.site {
        Some(folder) => page::of_site(folder),
        None => page::embedded().merge(engine::routes(options.most_searches)),
    };
    let routes = Router::new()
        .merge(socket::routes(Rooms::new(store), options.most_connections))
        .merge(content)
        .layer(from_fn_with_state(Arc::from(options.origins), gate::guard));
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .thread_stack_size(STACK_BYTES)
        .enable_all()
        .build()?;
    ready(listener.local_addr()?);
    runtime.block_on(listener::accept(listener, routes))
}
