//! Takes over the terminal, and gives it back however the program ends.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{env, panic, process, thread};

use anyhow::{Context, Result, ensure};
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::cursor::Show;
use ratatui::crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::execute;
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::{DefaultTerminal, Frame, Terminal};
use signal_hook::consts::{self, TERM_SIGNALS};

use super::canvas::ClickAreas;

const EXIT_AFTER_PANIC: i32 = 101;
const EXIT_AFTER_SIGNAL: i32 = 130;
const SIGNAL_POLL: Duration = Duration::from_millis(50);

pub(super) struct Console {
    terminal: DefaultTerminal,
}

impl Console {
    pub fn open() -> Result<Self> {
        ensure!(
            io::stdin().is_terminal() && io::stdout().is_terminal(),
            "`fivestone play` needs a terminal: run it without a pipe or a redirection"
        );
        ensure!(
            env::var_os("TERM").is_none_or(|name| name != "dumb"),
            "`fivestone play` needs a terminal that can move its cursor, and TERM is \"dumb\""
        );
        // Every move is saved already, so any thread may end the program on the spot.
        // Holding stdout keeps the main thread from drawing on the restored screen.
        let report_panic = panic::take_hook();
        panic::set_hook(Box::new(move |information| {
            let _stdout = io::stdout().lock();
            restore();
            report_panic(information);
            process::exit(EXIT_AFTER_PANIC);
        }));
        exit_on_signal()?;
        Self::enter().context("cannot set up the terminal")
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame) -> ClickAreas) -> Result<ClickAreas> {
        let mut click_areas = ClickAreas::default();
        let drawn = self.terminal.draw(|frame| click_areas = draw(frame));
        drawn.context("cannot draw on the terminal")?;
        Ok(click_areas)
    }

    fn enter() -> io::Result<Self> {
        // Made first, so that a failure below is undone.
        let console = Self {
            terminal: Terminal::new(CrosstermBackend::new(io::stdout()))?,
        };
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        Ok(console)
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        restore();
    }
}

/// A thread of its own watches, since the main one may wait for ever on a terminal that has hung up.
fn exit_on_signal() -> io::Result<()> {
    #[cfg(unix)]
    let hang_up = consts::SIGHUP;
    #[cfg(windows)]
    let hang_up = consts::SIGBREAK;
    let is_signalled = Arc::new(AtomicBool::new(false));
    for &signal in TERM_SIGNALS.iter().chain([&hang_up]) {
        signal_hook::flag::register(signal, Arc::clone(&is_signalled))?;
    }
    thread::Builder::new().spawn(move || {
        while !is_signalled.load(Ordering::Relaxed) {
            thread::sleep(SIGNAL_POLL);
        }
        let _stdout = io::stdout().lock();
        restore();
        process::exit(EXIT_AFTER_SIGNAL);
    })?;
    Ok(())
}

/// On Windows the mouse must go first: releasing it brings back the raw mode that it found.
fn restore() {
    execute!(io::stdout(), DisableMouseCapture).ok();
    execute!(io::stdout(), LeaveAlternateScreen, Show).ok();
    terminal::disable_raw_mode().ok();
}
