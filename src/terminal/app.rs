//! What each action does.

use std::path::PathBuf;

use ratatui::crossterm::event::{Event, MouseButton, MouseEventKind};

use super::action::Action;
use super::export::write_psq;
use super::settings::{Changes, Settings};
use super::setup::Form;
use super::sitting::{Sitting, Tally};
use super::store::{Found, Store};
use super::thinker::Thinker;
use super::view::Targets;
use super::wording;
use crate::rules::Point;
use crate::rules::notation::{format_move, format_moves};
use crate::{Level, Limits};

/// What the program is given from outside.
pub(super) struct Environment {
    pub limits: Limits,
    pub seed: Option<u64>,
    pub has_colour: bool,
    /// Where .psq files go.
    pub working_folder: PathBuf,
}

#[derive(Clone, Copy)]
pub(super) enum Screen {
    Board,
    SetUp(Form),
    /// The board, asking whether to give up its game for one with these settings.
    Question(Settings),
}

/// What is shown on the empty point under the cursor.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sign {
    /// The first of two clicks.
    Preview,
    Hint,
}

pub(super) struct App {
    pub environment: Environment,
    pub sitting: Sitting,
    pub screen: Screen,
    pub cursor: Point,
    pub sign: Option<Sign>,
    /// At work on the computer's move if it is its turn, and otherwise on a hint.
    pub thinker: Option<Thinker>,
    /// The answer to the last action.
    pub notice: Option<String>,
    /// Why the last save failed.
    pub save_trouble: Option<String>,
    pub has_quit: bool,
    store: Store,
    /// Notices that name a file, to be repeated where they can be copied.
    keepsakes: Vec<String>,
}

impl App {
    pub fn new(folder: PathBuf, changes: Changes, environment: Environment) -> Self {
        let (store, found) = Store::open(folder);
        let fresh = Sitting::new(Settings::default(), Tally::default());
        let (is_returning, sitting, notice) = match found {
            Found::Saved(sitting) => (true, sitting, None),
            Found::Nothing => (false, fresh, None),
            Found::Damaged(message) => (false, fresh, Some(message)),
        };
        let settings = sitting.settings.with(changes);
        let mut app = Self {
            environment,
            cursor: sitting.settings.size.centre(),
            sitting,
            screen: Screen::Board,
            sign: None,
            thinker: None,
            keepsakes: notice.iter().cloned().collect(),
            notice,
            save_trouble: None,
            has_quit: false,
            store,
        };
        if is_returning || changes != Changes::default() {
            app.adopt(settings);
        } else {
            app.screen = Screen::SetUp(Form::new(settings));
            app.save_trouble = app.store.check().err().map(|error| error.to_string());
        }
        app
    }

    /// `targets` is what the user was looking at.
    pub fn handle(&mut self, event: &Event, targets: &Targets) {
        let action = match *event {
            Event::Key(key) => Action::of_key(key),
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                targets.at(mouse.column, mouse.row)
            }
            _ => None,
        };
        let Some(action) = action.filter(|&action| targets.allows(action)) else {
            return;
        };
        if !matches!(action, Action::Step(_)) {
            self.notice = None;
        }
        match (self.screen, action) {
            (_, Action::Quit) => self.has_quit = true,
            (Screen::SetUp(form), _) => self.act_on_form(form, action),
            (_, Action::SetUp) => self.screen = Screen::SetUp(Form::new(self.sitting.settings)),
            (_, Action::Export) => self.export(),
            (Screen::Board, _) => self.act_on_board(action),
            (Screen::Question(settings), Action::Yes) => self.start_game(settings),
            // The key for a new game is also the n of "no".
            (Screen::Question(_), Action::Back | Action::NewGame) => self.screen = Screen::Board,
            (Screen::Question(_), _) => {}
        }
    }

    /// Plays the computer's move or shows the hint, if one is ready.
    pub fn collect_answer(&mut self) {
        let done = self.thinker.take_if(|thinker| thinker.is_done());
        let Some(point) = done.and_then(Thinker::answer) else {
            return;
        };
        if self.sitting.is_computers_turn() {
            self.play(point);
        } else {
            let name = format_move(point, self.sitting.settings.size);
            self.notice = Some(format!("Hint: {name}. Enter plays it."));
            (self.cursor, self.sign) = (point, Some(Sign::Hint));
        }
    }

    /// What to print once the full screen is gone.
    pub fn farewell(mut self) -> Vec<String> {
        let game = &self.sitting.game;
        if let Some(trouble) = self.save_trouble {
            self.keepsakes.push(format!("Not saved: {trouble}"));
            if !game.moves().is_empty() {
                let moves = format_moves(game.moves(), game.size());
                self.keepsakes.push(format!("The moves were: {moves}"));
            }
        }
        self.keepsakes
    }

    fn act_on_board(&mut self, action: Action) {
        match action {
            Action::Step(direction) => {
                let point = self.cursor.step(direction, 1);
                if self.sitting.settings.size.contains(point) {
                    (self.cursor, self.sign) = (point, None);
                }
            }
            Action::Click(point) => self.click(point),
            Action::Choose | Action::Toggle => self.place(),
            Action::Back => self.sign = None,
            Action::Undo => self.undo(),
            Action::Hint if self.thinker.is_none() && !self.sitting.is_over() => {
                self.think(Level::Master);
            }
            Action::NewGame => self.offer_game(self.sitting.settings),
            _ => {}
        }
    }

    fn act_on_form(&mut self, mut form: Form, action: Action) {
        match action {
            Action::Back => return self.adopt(self.sitting.settings),
            Action::Choose => {
                if form.resets_score {
                    self.sitting.tally = Tally::default();
                }
                return self.adopt(form.settings);
            }
            _ => form.act(action),
        }
        self.screen = Screen::SetUp(form);
    }

    fn click(&mut self, point: Point) {
        let is_second = self.cursor == point && self.sign == Some(Sign::Preview);
        (self.cursor, self.sign) = (point, None);
        let is_playable =
            !self.sitting.is_computers_turn() && self.sitting.game.check(point).is_ok();
        if self.sitting.settings.click_twice && is_playable && !is_second {
            self.sign = Some(Sign::Preview);
            self.notice = Some("Click the mark again to place it.".into());
        } else {
            self.place();
        }
    }

    fn place(&mut self) {
        if !self.sitting.is_computers_turn() {
            self.play(self.cursor);
        }
    }

    fn play(&mut self, point: Point) {
        match self.sitting.play(point) {
            Ok(()) => self.commit(),
            Err(error) => self.notice = Some(wording::refusal(error, &self.sitting)),
        }
    }

    fn undo(&mut self) {
        if let Some(point) = self.sitting.undo() {
            self.cursor = point;
            self.commit();
        } else {
            self.notice = Some("There is no move of yours to take back.".into());
        }
    }

    /// Keeps the game on the board if `settings` allow it.
    fn adopt(&mut self, settings: Settings) {
        if self.sitting.settings.suits_same_game(settings) {
            (self.sitting.settings, self.screen) = (settings, Screen::Board);
        } else {
            self.offer_game(settings);
        }
        self.commit();
    }

    fn offer_game(&mut self, settings: Settings) {
        if self.sitting.is_in_progress() {
            self.screen = Screen::Question(settings);
        } else {
            self.start_game(settings);
        }
    }

    fn start_game(&mut self, settings: Settings) {
        self.sitting = Sitting::new(settings, self.sitting.tally);
        (self.cursor, self.screen) = (settings.size.centre(), Screen::Board);
        self.commit();
    }

    /// Follows every change: saves it, and drops any thought about the old position.
    fn commit(&mut self) {
        let saved = self.store.save(&self.sitting);
        self.save_trouble = saved.err().map(|error| format!("{error:#}"));
        (self.sign, self.thinker) = (None, None);
        if self.sitting.is_computers_turn() {
            self.think(self.sitting.settings.level);
        }
    }

    fn think(&mut self, level: Level) {
        let Environment { limits, seed, .. } = self.environment;
        self.thinker = Some(Thinker::start(
            self.sitting.game.clone(),
            level,
            limits,
            seed,
        ));
    }

    fn export(&mut self) {
        if self.sitting.game.moves().is_empty() {
            self.notice = Some("There are no moves to save yet.".into());
            return;
        }
        let written = write_psq(&self.sitting, &self.environment.working_folder)
            .or_else(|error| write_psq(&self.sitting, &self.store.folder).or(Err(error)));
        self.notice = Some(match written {
            Ok(path) => {
                let message = wording::exported(&path, self.sitting.settings.rule);
                self.keepsakes.push(message.clone());
                message
            }
            Err(error) => format!("{error:#}"),
        });
    }
}
