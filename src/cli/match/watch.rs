//! `--watch`: a page on this machine that shows the match while it plays.

use std::io::{IsTerminal, stderr, stdin};
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::cli::interrupt::stop_on_interrupt;
use crate::cli::output::remark;
use crate::web::server::WatchedMatch;

/// An open page asks for games every second.
const LAST_WAIT: Duration = Duration::from_secs(3);
const POLL_TIME: Duration = Duration::from_millis(50);

pub(super) struct Watch {
    listener: Option<TcpListener>,
    watched: Option<Arc<WatchedMatch>>,
}

impl Watch {
    /// Takes the port before the match begins. Port 0 takes a free one.
    pub fn new(port: Option<u16>) -> Result<Self> {
        let bind = |port| {
            TcpListener::bind((Ipv4Addr::LOCALHOST, port))
                .with_context(|| format!("--watch cannot listen on port {port}"))
        };
        Ok(Self {
            listener: port.map(bind).transpose()?,
            watched: None,
        })
    }

    pub fn begin(&mut self, results: &Path) -> Result<()> {
        if let Some(listener) = self.listener.take() {
            let address = listener.local_addr()?;
            self.watched = Some(WatchedMatch::serve(listener, results)?);
            remark(format_args!("Watch it at http://{address}/"));
        }
        Ok(())
    }

    /// A person at a terminal may look on for as long as they like. A script waits only until an
    /// open page has the last games.
    pub fn end(self, is_finished: bool) -> Result<()> {
        let Some(watched) = self.watched else {
            return Ok(());
        };
        watched.end();
        let (stop, ended) = (stop_on_interrupt()?, Instant::now());
        let stays = is_finished && stdin().is_terminal() && stderr().is_terminal();
        if stays {
            remark("The match is over. Its page stays until Ctrl-C.");
        }
        while !stop.load(Ordering::Relaxed)
            && (stays || (watched.is_awaited() && ended.elapsed() < LAST_WAIT))
        {
            thread::sleep(POLL_TIME);
        }
        Ok(())
    }
}
