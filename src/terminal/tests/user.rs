//! Someone at a test terminal, who knows only what is on the screen.

use std::path::Path;
use std::time::Duration;
use std::{fs, thread};

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Cell;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use crate::rules::parse_moves;
use crate::session::{Opponent, SettingChanges};
use crate::terminal::app::{App, Environment};
use crate::terminal::canvas::ClickAreas;
use crate::terminal::view;
use crate::{Level, Limits, Rule};

/// X makes h8 to l8 with the last move.
pub const X_WINS: &str = "h8 h9 i8 i9 j8 j9 k8 k9 l8";

pub fn friends(rule: Rule) -> SettingChanges {
    SettingChanges {
        opponent: Some(Opponent::Friend),
        rule: Some(rule),
        ..SettingChanges::default()
    }
}

pub fn against(level: Level) -> SettingChanges {
    SettingChanges {
        level: Some(level),
        ..SettingChanges::default()
    }
}

pub struct User {
    pub app: App,
    terminal: Terminal<TestBackend>,
    click_areas: ClickAreas,
}

impl User {
    /// Starts the program in a window of 80x24.
    pub fn start(home: &Path, changes: SettingChanges) -> Self {
        let environment = Environment {
            limits: Limits {
                nodes: Some(5000),
                ..Limits::default()
            },
            seed: Some(1),
            weights: None,
            has_colour: true,
            working_folder: home.to_owned(),
            review_command: "review",
        };
        let mut user = Self {
            app: App::new(home.to_owned(), changes, environment),
            terminal: Terminal::new(TestBackend::new(80, 24)).unwrap(),
            click_areas: ClickAreas::default(),
        };
        user.wait();
        user
    }

    /// Restarts with the computer in O's seat of a game that friends began.
    pub fn hand_over_to_easy(self) -> Self {
        let home = self.app.environment.working_folder.clone();
        let saved = self.app.session.save().replace("friend", "computer");
        drop(self);
        fs::write(home.join("play.json"), saved).unwrap();
        Self::start(&home, against(Level::Easy))
    }

    pub fn send(&mut self, event: Event) -> &mut Self {
        self.app.handle(&event, &self.click_areas);
        self.draw()
    }

    /// Waits for the computer. Until then its answer is not looked at, however soon it is ready.
    pub fn wait(&mut self) -> &mut Self {
        while self.app.search.is_some() {
            thread::sleep(Duration::from_millis(1));
            self.app.collect_answer();
        }
        self.draw()
    }

    pub fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.terminal.backend_mut().resize(width, height);
        self.send(Event::Resize(width, height))
    }

    /// Types letters, `\n` for Enter, `⎋` for Esc, and arrows.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            let code = match key {
                '\n' => KeyCode::Enter,
                '⎋' => KeyCode::Esc,
                '←' => KeyCode::Left,
                '→' => KeyCode::Right,
                '↑' => KeyCode::Up,
                '↓' => KeyCode::Down,
                letter => KeyCode::Char(letter),
            };
            self.send(Event::Key(code.into()));
        }
        self
    }

    /// Clicks each point, and waits for any reply.
    pub fn play(&mut self, moves: &str) -> &mut Self {
        for name in moves.split_whitespace() {
            self.click_point(name).wait();
        }
        self
    }

    pub fn click_point(&mut self, name: &str) -> &mut Self {
        self.click_at(self.locate(name))
    }

    pub fn click(&mut self, words: &str) -> &mut Self {
        self.click_at(self.find(words))
    }

    #[track_caller]
    pub fn sees(&mut self, words: &str) -> &mut Self {
        assert!(self.can_read(words), "no {words:?} in\n{}", self.screen());
        self
    }

    #[track_caller]
    pub fn does_not_see(&mut self, words: &str) -> &mut Self {
        assert!(!self.can_read(words), "{words:?} in\n{}", self.screen());
        self
    }

    /// Whether the screen shows `words`, however they are broken into lines.
    pub fn can_read(&self, words: &str) -> bool {
        let screen = self.screen();
        let all: Vec<_> = screen.split_whitespace().collect();
        all.join(" ").contains(words)
    }

    pub fn cell(&self, name: &str) -> &Cell {
        &self.terminal.backend().buffer()[self.locate(name)]
    }

    pub fn cells(&self) -> &[Cell] {
        self.terminal.backend().buffer().content()
    }

    pub fn screen(&self) -> String {
        let width = self.terminal.backend().buffer().area.width;
        let rows = self.cells().chunks(width.into());
        rows.flat_map(|row| row.iter().map(Cell::symbol).chain(["\n"]))
            .collect()
    }

    fn click_at(&mut self, (column, row): (u16, u16)) -> &mut Self {
        for kind in [MouseEventKind::Down, MouseEventKind::Up] {
            self.send(Event::Mouse(MouseEvent {
                kind: kind(MouseButton::Left),
                column,
                row,
                modifiers: KeyModifiers::NONE,
            }));
        }
        self
    }

    /// Finds a point from the letters above the board.
    fn locate(&self, name: &str) -> (u16, u16) {
        let point = parse_moves(name).unwrap()[0];
        let (scale, letters) = match self.screen().contains("a   b   c") {
            true => (2, "a   b   c"),
            false => (1, "a b c"),
        };
        let (x, y) = self.find(letters);
        let [right, down] = [point.x, point.y].map(|steps| scale * u16::from(steps));
        (x + 2 * right, y + 1 + down)
    }

    fn find(&self, words: &str) -> (u16, u16) {
        let screen = self.screen();
        let place = (0..).zip(screen.lines()).find_map(|(y, line)| {
            let (before, _) = line.split_once(words)?;
            Some((before.chars().count() as u16, y))
        });
        place.unwrap_or_else(|| panic!("no {words:?} in\n{screen}"))
    }

    fn draw(&mut self) -> &mut Self {
        let draw = |frame: &mut ratatui::Frame| self.click_areas = view::draw(frame, &self.app);
        self.terminal.draw(draw).unwrap();
        self
    }
}
