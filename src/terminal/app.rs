//! Passes keys and clicks to the session, runs the searches that it asks for, and saves it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use ratatui::crossterm::event::Event;

use super::action::{Action, GAME_BUTTONS, SWAP2_BUTTONS};
use super::background_search::BackgroundSearch;
use super::canvas::ClickAreas;
use super::save_file::{Loaded, SaveFile};
use super::setup::SetupForm;
use super::wording;
use crate::formats::Format;
use crate::rules::{Point, format_moves};
use crate::session::{
    Decision, Effect, GameStatus, Marker, Session, SessionCommand, SettingChanges,
};
use crate::{Engine, Limits, Weights, files};

/// What the program is given from outside.
pub(super) struct Environment {
    pub limits: Limits,
    pub seed: Option<u64>,
    /// `None` for the built-in ones.
    pub weights: Option<Arc<Weights>>,
    pub has_colour: bool,
    /// Where .psq files go.
    pub working_folder: PathBuf,
    /// The command that reviews a .psq file, without the file's name.
    pub review_command: &'static str,
}

pub(super) struct App {
    pub environment: Environment,
    pub session: Session,
    /// The set-up screen, while it is shown in place of the board.
    pub form: Option<SetupForm>,
    pub cursor: Point,
    pub search: Option<BackgroundSearch>,
    /// The answer to the last action.
    pub notice: Option<String>,
    /// Why the last save failed.
    pub save_error: Option<String>,
    pub has_quit: bool,
    save_file: SaveFile,
    /// Notices that name a file. They are printed again on exit, where they can be copied.
    exit_messages: Vec<String>,
}

impl App {
    pub fn new(folder: PathBuf, changes: SettingChanges, environment: Environment) -> Self {
        let (save_file, loaded) = SaveFile::open(folder);
        let (is_returning, session, notice) = match loaded {
            Loaded::Saved(session) => (true, *session, None),
            Loaded::Nothing => (false, Session::default(), None),
            Loaded::Damaged(message) => (false, Session::default(), Some(message)),
        };
        let settings = session.view().settings;
        let mut app = Self {
            environment,
            session,
            form: None,
            cursor: settings.size.centre(),
            search: None,
            exit_messages: notice.iter().cloned().collect(),
            notice,
            save_error: None,
            has_quit: false,
            save_file,
        };
        if is_returning || changes != SettingChanges::default() {
            app.send(SessionCommand::Configure(settings.with(changes)));
        } else {
            app.form = Some(SetupForm::new(settings));
            app.save_error = app.save_file.check().err().map(|error| error.to_string());
        }
        app
    }

    pub fn handle(&mut self, event: &Event, click_areas: &ClickAreas) {
        let Some(action) = click_areas.action(event, &[&GAME_BUTTONS[..], &SWAP2_BUTTONS].concat())
        else {
            return;
        };
        if !matches!(action, Action::Step(_)) {
            self.notice = None;
        }
        let view = self.session.view();
        match action {
            Action::Quit => self.has_quit = true,
            _ if let Some(form) = self.form.take() => self.act_on_form(form, action),
            Action::SetUp => self.form = Some(SetupForm::new(view.settings)),
            Action::Export => self.export(),
            Action::Yes | Action::Back | Action::NewGame
                if view.offers_draw && view.computer.is_none() =>
            {
                self.send(SessionCommand::Decide(Decision::Draw(
                    action == Action::Yes,
                )));
            }
            _ if view.question.is_none() => self.act_on_board(action),
            Action::Yes => self.send(SessionCommand::GiveUp(true)),
            // The key for a new game is also the n of "no".
            Action::Back | Action::NewGame => self.send(SessionCommand::GiveUp(false)),
            _ => {}
        }
    }

    /// Whether a person's clock is running. It stands still while the board is not shown.
    pub fn is_timing(&self) -> bool {
        let view = self.session.view();
        let is_running = view.contest.running_clock().is_some();
        is_running && view.status == GameStatus::PersonToMove && self.form.is_none()
    }

    /// The clock is saved each second, so that closing the window gives no time back.
    pub fn pass_time(&mut self, time: Duration) {
        if !self.is_timing() {
            return;
        }
        let contest = self.session.view().contest;
        let left = contest.time_left(contest.on_turn()).unwrap_or_default();
        if time >= left || (left - time).as_secs() < left.as_secs() {
            self.send(SessionCommand::Elapse(time));
        } else {
            self.session.apply(SessionCommand::Elapse(time)).ok();
        }
    }

    /// Hands the session the answer that it asked for, if that is ready.
    pub fn collect_answer(&mut self) {
        let done = self.search.take_if(|search| search.is_done());
        if let Some(search) = &done
            && self.session.view().status == GameStatus::ComputerToMove
        {
            (self
                .session
                .apply(SessionCommand::Elapse(search.started.elapsed())))
            .ok();
        }
        match done.and_then(BackgroundSearch::answer) {
            Some(Ok(command)) => self.send(command),
            Some(Err(error)) => self.notice = Some(format!("The computer cannot move: {error}.")),
            None => {}
        }
    }

    /// What to print once the full screen is gone.
    pub fn into_exit_messages(mut self) -> Vec<String> {
        let game = self.session.view().game;
        if let Some(error) = self.save_error {
            self.exit_messages.push(format!("Not saved: {error}"));
            if !game.moves().is_empty() {
                let moves = format_moves(game.moves(), game.size());
                self.exit_messages.push(format!("The moves were: {moves}"));
            }
        }
        self.exit_messages
    }

    fn act_on_board(&mut self, action: Action) {
        match action {
            Action::Step(direction) => self.move_cursor(self.cursor.step(direction, 1)),
            Action::Click(point) => {
                self.move_cursor(point);
                self.send(SessionCommand::Click(point));
            }
            Action::Confirm | Action::Toggle => self.send(SessionCommand::Play(self.cursor)),
            Action::Back => self.send(SessionCommand::ClearMarker),
            Action::Undo => self.send(SessionCommand::Undo),
            Action::Redo => self.send(SessionCommand::Redo),
            Action::Resign => self.send(SessionCommand::Resign),
            Action::OfferDraw => self.send(SessionCommand::OfferDraw),
            Action::Take(side) => self.send(SessionCommand::Take(side)),
            Action::AddTwo => self.send(SessionCommand::AddTwo),
            Action::Hint => self.send(SessionCommand::Hint),
            Action::NewGame => self.send(SessionCommand::NewGame),
            _ => {}
        }
    }

    fn act_on_form(&mut self, mut form: SetupForm, action: Action) {
        match action {
            Action::Back => self.send(SessionCommand::Configure(self.session.view().settings)),
            Action::Confirm => {
                if form.resets_score {
                    self.send(SessionCommand::ResetScore);
                }
                self.send(SessionCommand::Configure(form.settings));
            }
            _ => {
                form.act(action);
                self.form = Some(form);
            }
        }
    }

    fn move_cursor(&mut self, point: Point) {
        if point != self.cursor && self.session.view().settings.size.contains(point) {
            self.cursor = point;
            self.send(SessionCommand::ClearMarker);
        }
    }

    /// Applies a command, shows what it did, and saves the session. Starts or stops the search if the
    /// session now needs another.
    fn send(&mut self, command: SessionCommand) {
        let stones = self.session.view().game.moves().len();
        let result = self.session.apply(command);
        let view = self.session.view();
        let size = view.settings.size;
        match result {
            Ok(Effect::Quiet) => {}
            Ok(Effect::Started) => self.cursor = size.centre(),
            Ok(Effect::Undone(point)) => {
                self.cursor = point;
                self.notice = Some(wording::taken_back(stones - view.game.moves().len()));
            }
            Ok(Effect::DrawDeclined) => self.notice = Some("The draw is declined.".into()),
            Ok(Effect::Marked(point, marker)) => {
                self.cursor = point;
                self.notice = Some(match marker {
                    Marker::Preview => "Click the mark again to place it.".into(),
                    Marker::Hint => format!("Hint: {}. Enter plays it.", point.name(size)),
                });
            }
            Err(refusal) => self.notice = wording::refusal(refusal, &view),
        }
        let saved = self.save_file.save(&self.session);
        self.save_error = saved.err().map(|error| format!("{error:#}"));
        if self.search.as_ref().map(|search| &search.request) != view.request.as_ref() {
            let mut engine = Engine::with_weights(self.environment.weights.clone());
            engine.set_seed(self.environment.seed);
            self.search = view
                .request
                .map(|request| BackgroundSearch::start(request, engine, self.environment.limits));
        }
    }

    fn export(&mut self) {
        let record = self.session.record();
        if record.game.moves().is_empty() {
            self.notice = Some("There are no moves to save yet.".into());
            return;
        }
        let write_in = |folder: &Path| -> Result<PathBuf> {
            let path = files::unused_path(folder, "fivestone", "psq");
            files::create(&path, record.write(Format::Psq)?)?;
            Ok(path)
        };
        let written = write_in(&self.environment.working_folder)
            .or_else(|error| write_in(&self.save_file.folder).or(Err(error)));
        self.notice = Some(match written {
            Ok(path) => {
                let message = wording::exported(&path, self.environment.review_command);
                self.exit_messages.push(message.clone());
                message
            }
            Err(error) => format!("{error:#}"),
        });
    }
}
