//! What each command does to a session.

use std::time::Duration;

use super::commands::{
    Effect, GameStatus, Marker, SearchRequest, SessionCommand, SessionError, SessionView,
};
use super::scoreboard::Scoreboard;
use super::settings::{PlaySettings, Seat};
use crate::engine::levels::{Level, Rating};
use crate::formats::Record;
use crate::rules::{Game, MoveError, Point, Side};

/// How long `master` thinks about a move or a hint.
pub(crate) const THINKING_TIME: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Session {
    settings: PlaySettings,
    /// Includes the game on the board while that has a winner, so an undo takes the win back.
    score: Scoreboard,
    game: Game,
    resigned: Option<Side>,
    /// The moves that each `Undo` took back, as a stack for `Redo`. A new move empties it.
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

    pub fn apply(&mut self, command: SessionCommand) -> Result<Effect, SessionError> {
        match command {
            SessionCommand::Answer(point) => return self.answer(point),
            SessionCommand::Configure(settings) => return Ok(self.configure(settings)),
            SessionCommand::ResetScore => self.score = Scoreboard::default(),
            SessionCommand::ClearMarker => self.marker = None,
            SessionCommand::GiveUp(agrees) => {
                let settings = self.question.take().ok_or(SessionError::NotNow)?;
                if agrees {
                    return Ok(self.start_game(settings));
                }
            }
            _ if self.question.is_some() => return Err(SessionError::NotNow),
            SessionCommand::NewGame => return Ok(self.new_game()),
            SessionCommand::Undo => return self.undo(),
            _ if self.is_over() => return Err(SessionError::Illegal(MoveError::GameOver)),
            SessionCommand::Redo => self.redo()?,
            SessionCommand::Resign => self.resign(),
            _ if self.status() == GameStatus::ComputerToMove => return Err(SessionError::NotNow),
            SessionCommand::Hint => self.wants_hint = true,
            SessionCommand::Click(point) => return self.click(point),
            SessionCommand::Play(point) => return self.play(point),
        }
        Ok(Effect::Quiet)
    }

    pub fn view(&self) -> SessionView<'_> {
        let game = &self.game;
        // The computer replies at once, so the person's move is explained along with the reply.
        let recent = 1 + usize::from(self.settings.computer().is_some());
        SessionView {
            game,
            settings: self.settings,
            score: self.score,
            status: self.status(),
            resigned: self.resigned,
            next_rating: self.next_rating(),
            marker: self.marker,
            void_rows: game.void_rows(recent),
            question: self.question,
            request: self.request(),
        }
    }

    /// Lets several browser tabs share one score.
    #[cfg(feature = "messages")]
    pub fn take_score_from(&mut self, other: &Self) {
        self.score = other.score;
    }

    /// The game on the board, with a name for each seat.
    #[cfg_attr(not(feature = "tools"), expect(dead_code))]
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

    fn next_rating(&self) -> Option<Rating> {
        self.settings.rating_after(self.winner()?)
    }

    fn is_over(&self) -> bool {
        self.resigned.is_some() || self.game.is_over()
    }

    fn status(&self) -> GameStatus {
        match (self.winner(), self.settings.seat(self.game.to_move())) {
            (Some(winner), _) => GameStatus::Won(winner),
            _ if self.game.is_over() => GameStatus::Drawn,
            (_, Seat::Person) => GameStatus::PersonToMove,
            (_, Seat::Computer(_)) => GameStatus::ComputerToMove,
        }
    }

    fn request(&self) -> Option<SearchRequest> {
        let level = match self.status() {
            GameStatus::ComputerToMove => self.settings.level,
            GameStatus::PersonToMove if self.wants_hint => Level::Master,
            _ => return None,
        };
        let game = self.game.clone();
        Some(SearchRequest { game, level })
    }

    fn answer(&mut self, point: Point) -> Result<Effect, SessionError> {
        match self.status() {
            GameStatus::ComputerToMove => self.play(point),
            GameStatus::PersonToMove if self.wants_hint => {
                let effect = self.mark(point, Marker::Hint)?;
                self.wants_hint = false;
                Ok(effect)
            }
            _ => Err(SessionError::NotNow),
        }
    }

    fn click(&mut self, point: Point) -> Result<Effect, SessionError> {
        if self.settings.click_twice && self.marker != Some((point, Marker::Preview)) {
            self.mark(point, Marker::Preview)
        } else {
            self.play(point)
        }
    }

    fn mark(&mut self, point: Point, marker: Marker) -> Result<Effect, SessionError> {
        self.game.check(point).map_err(SessionError::Illegal)?;
        self.marker = Some((point, marker));
        Ok(Effect::Marked(point, marker))
    }

    fn play(&mut self, point: Point) -> Result<Effect, SessionError> {
        self.game.play(point).map_err(SessionError::Illegal)?;
        self.count_result(1);
        self.clear_marker();
        self.undone.clear();
        Ok(Effect::Quiet)
    }

    fn undo(&mut self) -> Result<Effect, SessionError> {
        if self.resigned.is_some() {
            self.count_result(-1);
            self.resigned = None;
            return Ok(Effect::Quiet);
        }
        let index = self.last_human_move().ok_or(SessionError::NothingToUndo)?;
        let point = self.game.moves()[index];
        self.count_result(-1);
        self.undone.push(self.game.moves()[index..].to_vec());
        self.game = self.game.rewound_to(index);
        self.clear_marker();
        Ok(Effect::Undone(point))
    }

    fn redo(&mut self) -> Result<(), SessionError> {
        for point in self.undone.pop().ok_or(SessionError::NothingToRedo)? {
            self.game.play(point).expect("it was played here before");
        }
        self.count_result(1);
        self.clear_marker();
        Ok(())
    }

    fn resign(&mut self) {
        let person = self.settings.computer().map(|computer| !computer);
        self.resigned = Some(person.unwrap_or(self.game.to_move()));
        self.count_result(1);
        self.clear_marker();
    }

    fn configure(&mut self, settings: PlaySettings) -> Effect {
        self.clear_marker();
        if !self.settings.can_continue_under(settings) {
            return self.ask_or_start_game(settings);
        }
        (self.settings, self.question) = (settings, None);
        Effect::Quiet
    }

    fn new_game(&mut self) -> Effect {
        match self.last_human_move() {
            Some(_) => self.ask_or_start_game(self.settings.for_next_game()),
            None => self.start_game(self.settings),
        }
    }

    /// Asks first, if a new game would throw away something that a person played.
    fn ask_or_start_game(&mut self, settings: PlaySettings) -> Effect {
        if self.last_human_move().is_none() || self.is_over() {
            return self.start_game(settings);
        }
        self.question = Some(settings);
        Effect::Quiet
    }

    fn start_game(&mut self, mut settings: PlaySettings) -> Effect {
        if settings.matches_strength && settings.level == self.settings.level {
            settings.level = self.next_rating().map_or(settings.level, Level::Rated);
        }
        *self = Self::new(settings, self.score);
        Effect::Started
    }

    fn clear_marker(&mut self) {
        (self.marker, self.wants_hint) = (None, false);
    }

    fn last_human_move(&self) -> Option<usize> {
        (0..self.game.moves().len())
            .rfind(|&index| self.settings.seat(self.game.mover(index)) == Seat::Person)
    }

    fn count_result(&mut self, change: i32) {
        if let Some(winner) = self.winner() {
            self.score.count(winner, self.settings, change);
        }
    }
}
