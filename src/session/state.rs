//! The rules of play: what each command does.

use std::time::Duration;

use super::messages::{Command, Effect, Marker, Refusal, Request, Status, View};
use super::scoreboard::Scoreboard;
use super::settings::{PlaySettings, Seat};
use crate::engine::levels::Level;
use crate::formats::Record;
use crate::rules::{Game, MoveError, Point, Side};

/// How long `master` thinks about a move or a hint.
pub(crate) const THINKING_TIME: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Session {
    settings: PlaySettings,
    /// It includes the game on the board for as long as that has a winner.
    score: Scoreboard,
    game: Game,
    resigned: Option<Side>,
    /// What each `Undo` since the last new move has taken back, the latest last.
    undone: Vec<Vec<Point>>,
    marker: Option<(Point, Marker)>,
    wants_hint: bool,
    question: Option<PlaySettings>,
}

impl Default for Session {
    fn default() -> Self {
        Self::new(PlaySettings::default(), Scoreboard::default())
    }
}

impl Session {
    fn new(settings: PlaySettings, score: Scoreboard) -> Self {
        Self::resume(
            settings,
            score,
            Game::new(settings.size, settings.rule),
            None,
        )
    }

    pub(super) fn resume(
        settings: PlaySettings,
        score: Scoreboard,
        game: Game,
        resigned: Option<Side>,
    ) -> Self {
        Self {
            settings,
            score,
            game,
            resigned,
            undone: Vec::new(),
            marker: None,
            wants_hint: false,
            question: None,
        }
    }

    pub fn apply(&mut self, command: Command) -> Result<Effect, Refusal> {
        match command {
            Command::Answer(point) => return self.answer(point),
            Command::Configure(settings) => return Ok(self.configure(settings)),
            Command::ResetScore => self.score = Scoreboard::default(),
            Command::ClearMarker => self.marker = None,
            Command::GiveUp(agrees) => {
                let settings = self.question.take().ok_or(Refusal::NotNow)?;
                if agrees {
                    return Ok(self.start_game(settings));
                }
            }
            _ if self.question.is_some() => return Err(Refusal::NotNow),
            Command::NewGame => return Ok(self.new_game()),
            Command::Undo => return self.undo(),
            _ if self.is_over() => return Err(Refusal::Illegal(MoveError::GameOver)),
            Command::Redo => self.redo()?,
            Command::Resign => self.resign(),
            _ if self.status() == Status::ComputerToMove => return Err(Refusal::NotNow),
            Command::Hint => self.wants_hint = true,
            Command::Click(point) => return self.click(point),
            Command::Play(point) => return self.play(point),
        }
        Ok(Effect::Quiet)
    }

    pub fn view(&self) -> View<'_> {
        let game = &self.game;
        // The computer may reply before there is time to read about the move before.
        let recent = 1 + usize::from(self.settings.computer().is_some());
        View {
            game,
            settings: self.settings,
            score: self.score,
            status: self.status(),
            resigned: self.resigned,
            marker: self.marker,
            void_rows: game.void_rows(recent),
            question: self.question,
            request: self.request(),
        }
    }

    /// For a front end that has several games open, and one score for them all.
    pub fn take_score_from(&mut self, other: &Self) {
        self.score = other.score;
    }

    /// The game on the board, with a name for each seat.
    pub fn record(&self) -> Record {
        let mut record = Record::new(self.game.clone());
        record.names = Side::BOTH.map(|side| match self.settings.seat(side) {
            Seat::Person => Some("Human".into()),
            Seat::Computer(level) => Some(format!("Fivestone {level}")),
        });
        record
    }

    fn winner(&self) -> Option<Side> {
        self.resigned
            .map(|loser| !loser)
            .or_else(|| self.game.winner())
    }

    fn is_over(&self) -> bool {
        self.resigned.is_some() || self.game.is_over()
    }

    fn status(&self) -> Status {
        match (self.winner(), self.settings.seat(self.game.to_move())) {
            (Some(winner), _) => Status::Won(winner),
            _ if self.game.is_over() => Status::Drawn,
            (_, Seat::Person) => Status::PersonToMove,
            (_, Seat::Computer(_)) => Status::ComputerToMove,
        }
    }

    fn request(&self) -> Option<Request> {
        let level = match self.status() {
            Status::ComputerToMove => self.settings.level,
            Status::PersonToMove if self.wants_hint => Level::Master,
            _ => return None,
        };
        let game = self.game.clone();
        Some(Request { game, level })
    }

    fn answer(&mut self, point: Point) -> Result<Effect, Refusal> {
        match self.status() {
            Status::ComputerToMove => self.play(point),
            Status::PersonToMove if self.wants_hint => {
                let effect = self.mark(point, Marker::Hint)?;
                self.wants_hint = false;
                Ok(effect)
            }
            _ => Err(Refusal::NotNow),
        }
    }

    fn click(&mut self, point: Point) -> Result<Effect, Refusal> {
        if self.settings.click_twice && self.marker != Some((point, Marker::Preview)) {
            self.mark(point, Marker::Preview)
        } else {
            self.play(point)
        }
    }

    fn mark(&mut self, point: Point, marker: Marker) -> Result<Effect, Refusal> {
        self.game.check(point).map_err(Refusal::Illegal)?;
        self.marker = Some((point, marker));
        Ok(Effect::Marked(point, marker))
    }

    fn play(&mut self, point: Point) -> Result<Effect, Refusal> {
        self.game.play(point).map_err(Refusal::Illegal)?;
        self.count_result(1);
        self.clear_hints();
        self.undone.clear();
        Ok(Effect::Quiet)
    }

    fn undo(&mut self) -> Result<Effect, Refusal> {
        if self.resigned.is_some() {
            self.count_result(-1);
            self.resigned = None;
            return Ok(Effect::Quiet);
        }
        let index = self.last_move_of_a_person().ok_or(Refusal::NothingToUndo)?;
        let point = self.game.moves()[index];
        self.count_result(-1);
        self.undone.push(self.game.moves()[index..].to_vec());
        self.game = self.game.rewound_to(index);
        self.clear_hints();
        Ok(Effect::Undone(point))
    }

    fn redo(&mut self) -> Result<(), Refusal> {
        for point in self.undone.pop().ok_or(Refusal::NothingToRedo)? {
            self.game.play(point).expect("it was played here before");
        }
        self.count_result(1);
        self.clear_hints();
        Ok(())
    }

    fn resign(&mut self) {
        let person = self.settings.computer().map(|computer| !computer);
        self.resigned = Some(person.unwrap_or(self.game.to_move()));
        self.count_result(1);
        self.clear_hints();
    }

    fn configure(&mut self, settings: PlaySettings) -> Effect {
        self.clear_hints();
        if !self.settings.suits_same_game(settings) {
            return self.offer_game(settings);
        }
        (self.settings, self.question) = (settings, None);
        Effect::Quiet
    }

    fn new_game(&mut self) -> Effect {
        match self.last_move_of_a_person() {
            Some(_) => self.offer_game(self.settings.for_next_game()),
            None => self.start_game(self.settings),
        }
    }

    /// Asks first, if a new game would throw away something that a person played.
    fn offer_game(&mut self, settings: PlaySettings) -> Effect {
        if self.last_move_of_a_person().is_none() || self.is_over() {
            return self.start_game(settings);
        }
        self.question = Some(settings);
        Effect::Quiet
    }

    fn start_game(&mut self, settings: PlaySettings) -> Effect {
        *self = Self::new(settings, self.score);
        Effect::Started
    }

    fn clear_hints(&mut self) {
        (self.marker, self.wants_hint) = (None, false);
    }

    fn last_move_of_a_person(&self) -> Option<usize> {
        (0..self.game.moves().len())
            .rfind(|&index| self.settings.seat(self.game.mover(index)) == Seat::Person)
    }

    fn count_result(&mut self, change: i32) {
        if let Some(winner) = self.winner() {
            self.score.count(winner, self.settings, change);
        }
    }
}
