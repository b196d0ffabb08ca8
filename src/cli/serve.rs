//! `fivestone serve`, and the step of `scripts/site` that needs the program.

use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use axum::http::HeaderName;
use clap::value_parser;
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

use super::output::remark;
use super::parse_seconds;
use super::weights::WeightsOption;
use crate::files;
use crate::web::origin::Origin;
use crate::web::server::{Database, Guard, Quota, Server, SiteFiles};
use crate::web::site;

/// The caps on a visitor's default share. A classroom of 40 on one address fits several times over.
const VISITOR_ROOMS: usize = 1000;
const VISITOR_CONNECTIONS: usize = 250;

const NO_ROOMS: &str =
    "this address has its share of rooms (see --visitor-rooms, --visitor-header)";
const NO_CONNECTIONS: &str =
    "this address has its share of connections (see --visitor-connections, --visitor-header)";
const NO_SEARCHES: &str =
    "this address has its share of searches (see --visitor-searches, --visitor-header)";

/// Play in a browser: the computer, a friend beside you, or a friend online
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fivestone serve --open
  fivestone serve --listen 0.0.0.0:5515     (also for phones on the same network)
  fivestone serve --site public --origin https://example.org --visitor-header X-Real-IP     (behind a proxy)")]
pub(super) struct Serve {
    /// The address and port; port 0 takes a free one
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:5515")]
    listen: SocketAddr,
    /// Open the page in the browser
    #[arg(long)]
    open: bool,
    /// Serve this output of scripts/site, and leave all thinking to the browsers
    #[arg(long, value_name = "FOLDER", conflicts_with = "weights")]
    site: Option<PathBuf>,
    #[command(flatten)]
    weights: WeightsOption,
    /// Where the rooms are kept [default: the data folder]
    #[arg(long, value_name = "FOLDER")]
    data: Option<PathBuf>,
    /// Answer to this site's name and let its pages connect, such as https://example.org; may be repeated
    #[arg(long = "origin", value_name = "ADDRESS")]
    origins: Vec<Origin>,
    /// For how long a player may be away before the other can claim the game
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds)]
    away_wait: Duration,
    /// The most rooms to keep
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    max_rooms: usize,
    /// The most connections to rooms
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = value_parser!(u32).range(..=1_000_000))]
    max_connections: u32,
    /// The most searches at a time; each takes a core and 32 MiB
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u16).range(1..=256))]
    max_searches: u16,
    /// The most rooms made from one address [default: 3/4 of --max-rooms, up to 1000]
    #[arg(long, value_name = "N")]
    visitor_rooms: Option<NonZeroUsize>,
    /// The most connections to rooms from one address [default: 3/4 of --max-connections, up to 250]
    #[arg(long, value_name = "N")]
    visitor_connections: Option<NonZeroUsize>,
    /// The most searches at a time for one address [default: 3/4 of --max-searches]
    #[arg(long, value_name = "N")]
    visitor_searches: Option<NonZeroUsize>,
    /// Trust this header of your proxy for a visitor's address, such as X-Real-IP or X-Forwarded-For
    #[arg(long, value_name = "NAME")]
    visitor_header: Option<HeaderName>,
}

#[derive(clap::Args)]
pub(super) struct Site {
    folder: PathBuf,
    /// The folder with the output of wasm-bindgen, and licences.txt
    #[arg(long)]
    engine: PathBuf,
    /// The address of the server with the rooms
    #[arg(long)]
    server: Option<String>,
    /// Also write among other files, and replace those that were changed
    #[arg(long)]
    force: bool,
}

impl Serve {
    pub fn run(self) -> Result<()> {
        let (address, weights) = (self.listen, self.weights.read()?);
        let data = self.data.map_or_else(files::data_folder, Ok)?;
        let site = self.site.map(|folder| SiteFiles::new(&folder, &data));
        let site = site.transpose()?;
        let listener = TcpListener::bind(address)
            .with_context(|| format!("cannot listen on {address} (--listen sets another)"))?;
        let rooms = quota(self.max_rooms, self.visitor_rooms, VISITOR_ROOMS, NO_ROOMS);
        let database = Database::open(&data, rooms)
            .context("cannot keep rooms (--data sets another folder)")?;
        let (connections, share) = (self.max_connections as usize, self.visitor_connections);
        let searches = self.max_searches.into();
        let server = Server {
            listener,
            database,
            site,
            weights,
            guard: Guard::new(address.ip(), self.origins, "--origin"),
            visitor_header: self.visitor_header,
            room_connections: quota(connections, share, VISITOR_CONNECTIONS, NO_CONNECTIONS),
            away_wait: self.away_wait,
            searches: quota(searches, self.visitor_searches, searches, NO_SEARCHES),
        };
        announce(server.listener.local_addr()?, self.open);
        server.run()
    }
}

/// Without a `share`, a visitor gets the default one, up to `cap`.
fn quota(total: usize, share: Option<NonZeroUsize>, cap: usize, refusal: &'static str) -> Quota {
    Quota {
        total,
        share: share.map_or(Quota::new(total).share.min(cap), NonZeroUsize::get),
        share_refusal: refusal,
    }
}

impl Site {
    pub fn run(self) -> Result<()> {
        let server = self.server.as_deref();
        site::write(&self.folder, &self.engine, server, self.force)
    }
}

fn announce(address: SocketAddr, opens_browser: bool) {
    let link = |host: IpAddr| format!("http://{}/", SocketAddr::new(host, address.port()));
    let hosts = match address.ip() {
        any if any.is_unspecified() => network_hosts(),
        host => vec![host],
    };
    // The browser opens this address, so that the links made there work on other devices.
    let main = link(*hosts.first().unwrap_or(&Ipv4Addr::LOCALHOST.into()));
    let mut text = format!("{main}\n");
    for &host in hosts.iter().skip(1) {
        text += &(link(host) + "\n");
    }
    if hosts.iter().any(|host| !host.is_loopback()) {
        text += &qr_code(&main);
    }
    io::stdout().write_all(text.as_bytes()).ok();
    remark("Fivestone is at that address until Ctrl-C.");
    if opens_browser {
        // Some openers return only when the browser ends.
        thread::spawn(move || {
            open::that(main).map_err(|error| remark(format_args!("cannot open a browser: {error}")))
        });
    }
}

/// This machine's IPv4 addresses, the likeliest to be on a home network first.
fn network_hosts() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let mut hosts: Vec<_> = interfaces
        .filter(|interface| !interface.is_loopback() && !interface.is_link_local())
        .map(|interface| interface.ip())
        .filter(IpAddr::is_ipv4)
        .collect();
    hosts.sort_by_key(|host| match host {
        IpAddr::V4(host) if host.is_private() => [192, 10, 172]
            .iter()
            .position(|&first| host.octets()[0] == first),
        _ => Some(usize::MAX),
    });
    hosts
}

/// Drawn for a terminal with light text on a dark background.
fn qr_code(link: &str) -> String {
    let code = QrCode::new(link).expect("an address is short");
    let mut renderer = code.render();
    renderer
        .dark_color(Dense1x2::Light)
        .light_color(Dense1x2::Dark)
        .build()
        + "\n"
}
