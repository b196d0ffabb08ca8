//! `fivestone serve`: the page, the engine behind it, and the rooms.

mod database;
mod engine;
mod gate;
mod limit;
mod listener;
mod origin;
mod page;
mod pool;
mod rooms;
mod site_files;
mod socket;
mod store;
mod visitor;

use std::net::{SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use axum::Router;
use axum::http::HeaderName;
use axum::middleware::from_fn_with_state;

use crate::Weights;
use database::Database;
use gate::Gate;
pub(crate) use limit::Limit;
pub(crate) use origin::Origin;
use rooms::Rooms;
use site_files::SiteFiles;

/// As much as a main thread has, since the search recurses.
const STACK_BYTES: usize = 8 << 20;
/// Beside those of connections.
const SPARE_DESCRIPTORS: usize = 64;

pub(crate) struct Options {
    pub listen: SocketAddr,
    pub data: PathBuf,
    /// A static site to serve, in place of the embedded page and the engine.
    pub site: Option<PathBuf>,
    /// For the engine; `None` for the built-in ones.
    pub weights: Option<Arc<Weights>>,
    /// Its own public addresses, and those of other sites whose pages may connect.
    pub origins: Vec<Origin>,
    /// The header in which a proxy gives the visitor's address.
    pub visitor_header: Option<HeaderName>,
    pub rooms: Limit,
    /// To rooms.
    pub connections: Limit,
    pub searches: Limit,
}

/// Tells `ready` the address, and then serves until the process ends.
pub(crate) fn serve(options: Options, ready: impl FnOnce(SocketAddr)) -> Result<()> {
    let site = options.site.as_ref();
    let site = site
        .map(|folder| SiteFiles::new(folder, &options.data))
        .transpose()?;
    let listener = TcpListener::bind(options.listen).with_context(|| {
        format!(
            "cannot listen on {} (--listen sets another)",
            options.listen
        )
    })?;
    let database = Database::open(&options.data, options.rooms);
    let rooms = Rooms::start(database.context("cannot keep rooms (--data sets another folder)")?)?;
    // A file that is being sent takes one too.
    let descriptors = options.connections.total
        + socket::MAX_REFUSALS
        + 2 * listener::MAX_CONNECTIONS
        + SPARE_DESCRIPTORS;
    rlimit::increase_nofile_limit(descriptors as u64).ok();

    let content = match site {
        Some(files) => page::of_site(files),
        None => page::embedded().merge(engine::routes(options.searches, options.weights)),
    };
    let gate = Gate::new(options.listen.ip(), options.origins);
    let routes = Router::new()
        .merge(socket::routes(rooms, options.connections))
        .merge(content)
        .layer(from_fn_with_state(Arc::new(gate), gate::guard));
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .thread_stack_size(STACK_BYTES)
        .enable_all()
        .build()?;
    ready(listener.local_addr()?);
    runtime.block_on(listener::accept(
        listener,
        routes,
        options.connections.share,
        options.visitor_header,
    ))
}
