//! What each command does to a session.

use std::time::Duration;

use super::commands::{Effect, GameStatus, Marker, PlayerState};
use super::commands::{SessionCommand, SessionError, SessionView};
use super::contest::{Act, Contest, EarlyEnd, Stage};
use super::scoreboard::{Column, Ledger, Scoreboard};
use super::search::{Decision, Question, SearchRequest, THINKING_TIME};
use super::settings::{PlaySettings, Seat};
use crate::engine::levels::{Level, Rating};
use crate::formats::Record;
use crate::rules::{MoveError, Point, Side};

/// On a clock, the computer spends at most one part in so many of its time on a move.
const CLOCK_SHARE: u32 = 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Session {
    pub(super) settings: PlaySettings,
    /// Includes the game on the board while that has a winner, so an undo takes the win back.
    pub(super) score: Scoreboard,
    /// Only in a browser.
    pub(super) ledger: Option<Ledger>,
    pub(super) contest: Contest,
    /// The acts that each `Undo` took back, as a stack for `Redo`. A new act empties it.
    undone: Vec<Vec<Act>>,
    marker: Option<(Point, Marker)>,
    wants_hint: bool,
    offers_draw: bool,
    question: Option<PlaySettings>,
}

impl Default for Session {
    fn default() -> Self {
        Self::new(PlaySettings::default(), Scoreboard::default(), None)
    }
}

impl Session {
    pub(super) fn new(settings: PlaySettings, score: Scoreboard, ledger: Option<Ledger>) -> Self {
        Self {
            settings,
            score,
            ledger,
            contest: Contest::new(settings.terms()),
            undone: Vec::new(),
            marker: None,
            wants_hint: false,
            offers_draw: false,
            question: None,
        }
    }

    pub fn apply(&mut self, command: SessionCommand) -> Result<Effect, SessionError> {
        let before = self.column();
        let effect = self.obey(command)?;
        let now = self.column();
        if effect != Effect::Started
            && now != before
            && (self.ledger.as_mut()).is_none_or(|it| it.recount(before, now))
        {
            self.score.recount(before, now);
        }
        Ok(effect)
    }

    pub fn view(&self) -> SessionView<'_> {
        let (contest, mut score) = (&self.contest, self.score);
        // The computer replies at once, so the person's move is explained along with the reply.
        let recent = 1 + usize::from(self.settings.computer().is_some());
        SessionView {
            game: contest.game(),
            contest,
            settings: self.settings,
            score: self.score,
            players: Side::BOTH.map(|side| PlayerState {
                seat: self.seat(side),
                home_mark: self.settings.first_mark.of(contest.home(side)),
                wins: *score.count(Column::of(contest.home(side), self.settings)),
            }),
            computer: self.computer(),
            status: self.status(),
            next_rating: self.next_rating(),
            marker: self.marker,
            void_rows: contest.game().void_rows(recent),
            offers_draw: self.offers_draw,
            question: self.question,
            request: self.request(),
        }
    }

    /// Lets several browser tabs share one score.
    #[cfg(feature = "messages")]
    pub fn take_score_from(&mut self, other: &Self) {
        let mut ledger = other.ledger.clone().unwrap_or_else(|| {
            let mut ledger = Ledger::default();
            ledger.recount(None, other.column());
            ledger
        });
        ledger.game = self.ledger.as_ref().map_or(0, |own| own.game);
        (self.score, self.ledger) = (other.score, Some(ledger));
    }

    /// Whether the two differ in no more than their scores and their clocks' times.
    #[cfg(feature = "messages")]
    pub fn has_same_game(&self, other: &Self) -> bool {
        let game = |it: &Self| (it.settings, it.contest.stage(), it.contest.early_end());
        game(self) == game(other) && self.contest.game() == other.contest.game()
    }

    /// Whether another tab began with this game, and has played on.
    #[cfg(feature = "messages")]
    pub fn is_continued_by(&self, other: &Self) -> bool {
        let number = |it: &Self| it.ledger.as_ref().map_or(0, |ledger| ledger.game);
        let moves = (other.contest.game().moves()).strip_prefix(self.contest.game().moves());
        let has_played_on = moves.is_some_and(|it| !it.is_empty() || other.contest.is_over());
        number(self) == number(other) && has_played_on
    }

    /// The game on the board, with a name for each seat and its result.
    #[cfg_attr(not(feature = "tools"), expect(dead_code))]
    pub fn record(&self) -> Record {
        let mut record = Record::new(self.contest.game().clone());
        record.names = Side::BOTH.map(|side| match self.seat(side) {
            Seat::Person => Some("Human".into()),
            Seat::Computer(level) => Some(format!("Fivestone {level}")),
        });
        record.tree.facts.result = self.contest.result();
        record
    }

    fn obey(&mut self, command: SessionCommand) -> Result<Effect, SessionError> {
        match command {
            SessionCommand::Answer(point) => return self.answer(point),
            SessionCommand::Decide(decision) => return self.decide(decision),
            SessionCommand::Configure(settings) => return Ok(self.configure(settings)),
            SessionCommand::Elapse(time) => self.elapse(time),
            SessionCommand::ResetScore => {
                self.score = Scoreboard::default();
                self.ledger.iter_mut().for_each(Ledger::forget_results);
            }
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
            _ if self.contest.is_over() => return Err(SessionError::Illegal(MoveError::GameOver)),
            SessionCommand::Redo => self.redo()?,
            SessionCommand::Resign => {
                let person = self.computer().map(|computer| !computer);
                self.end(EarlyEnd::Resigned(person.unwrap_or(self.contest.on_turn())));
            }
            _ if self.status() == GameStatus::ComputerToMove => return Err(SessionError::NotNow),
            SessionCommand::Click(point) => return self.click(point),
            SessionCommand::Play(point) => self.act(Act::Play(point))?,
            SessionCommand::Take(side) => self.act(Act::Take(side))?,
            SessionCommand::AddTwo => self.act(Act::AddTwo)?,
            _ if self.contest.stage() != Stage::Play => return Err(SessionError::InOpening),
            SessionCommand::Hint => (self.wants_hint, self.offers_draw) = (true, false),
            SessionCommand::OfferDraw => (self.wants_hint, self.offers_draw) = (false, true),
        }
        Ok(Effect::Quiet)
    }

    fn seat(&self, side: Side) -> Seat {
        self.settings.seat(self.contest.home(side))
    }

    fn computer(&self) -> Option<Side> {
        self.settings.computer().map(|home| self.contest.home(home))
    }

    /// Where the game on the board counts.
    fn column(&self) -> Option<Column> {
        let winner = self.contest.home(self.contest.winner()?);
        Some(Column::of(winner, self.settings))
    }

    fn next_rating(&self) -> Option<Rating> {
        (self.settings).rating_after(self.contest.home(self.contest.winner()?))
    }

    fn status(&self) -> GameStatus {
        match (self.contest.winner(), self.seat(self.contest.on_turn())) {
            (Some(winner), _) => GameStatus::Won(winner),
            _ if self.contest.is_over() => GameStatus::Drawn,
            (_, Seat::Person) => GameStatus::PersonToMove,
            (_, Seat::Computer(_)) => GameStatus::ComputerToMove,
        }
    }

    fn request(&self) -> Option<SearchRequest> {
        let (contest, mut time) = (&self.contest, THINKING_TIME);
        let (level, question) = match self.status() {
            GameStatus::ComputerToMove => {
                let left = contest.time_left(contest.on_turn());
                time = left.map_or(time, |left| time.min(left / CLOCK_SHARE));
                let question = match contest.stage() {
                    Stage::Place {
                        number: 1,
                        count: 3,
                    } => Some(Question::Opening),
                    Stage::Choose { .. } => Some(Question::Colour),
                    _ => None,
                };
                (self.settings.level, question)
            }
            GameStatus::PersonToMove if self.wants_hint => (Level::Master, None),
            GameStatus::PersonToMove if self.offers_draw && self.computer().is_some() => {
                (Level::Master, Some(Question::Draw))
            }
            _ => return None,
        };
        Some(SearchRequest {
            game: contest.game().clone(),
            level,
            question,
            time,
        })
    }

    fn answer(&mut self, point: Point) -> Result<Effect, SessionError> {
        match self.status() {
            GameStatus::ComputerToMove => self.act(Act::Play(point)).map(|()| Effect::Quiet),
            GameStatus::PersonToMove if self.wants_hint => {
                let effect = self.mark(point, Marker::Hint)?;
                self.wants_hint = false;
                Ok(effect)
            }
            _ => Err(SessionError::NotNow),
        }
    }

    fn decide(&mut self, decision: Decision) -> Result<Effect, SessionError> {
        match (
            decision,
            self.request().and_then(|request| request.question),
        ) {
            (Decision::Opening(stones), Some(Question::Opening)) => {
                let mut opened = self.contest.clone();
                (stones.into_iter()).try_for_each(|point| opened.act(Act::Play(point)))?;
                self.contest = opened;
                self.undone.clear();
            }
            (Decision::TakesBlack(takes_black), Some(Question::Colour)) => {
                self.act(Act::Take(Side::BOTH[usize::from(!takes_black)]))?;
            }
            (Decision::Draw(true), _) if self.offers_draw => self.end(EarlyEnd::Drawn),
            (Decision::Draw(false), _) if self.offers_draw => {
                self.offers_draw = false;
                return Ok(Effect::DrawDeclined);
            }
            _ => return Err(SessionError::NotNow),
        }
        Ok(Effect::Quiet)
    }

    fn click(&mut self, point: Point) -> Result<Effect, SessionError> {
        let is_choosing = matches!(self.contest.stage(), Stage::Choose { .. });
        if self.settings.click_twice
            && !is_choosing
            && self.marker != Some((point, Marker::Preview))
        {
            return self.mark(point, Marker::Preview);
        }
        self.act(Act::Play(point)).map(|()| Effect::Quiet)
    }

    fn mark(&mut self, point: Point, marker: Marker) -> Result<Effect, SessionError> {
        (self.contest.game().check(point)).map_err(SessionError::Illegal)?;
        self.marker = Some((point, marker));
        Ok(Effect::Marked(point, marker))
    }

    fn act(&mut self, act: Act) -> Result<(), SessionError> {
        self.contest.act(act)?;
        self.drop_pending();
        self.undone.clear();
        Ok(())
    }

    fn end(&mut self, end: EarlyEnd) {
        self.contest.end(end);
        self.drop_pending();
    }

    fn elapse(&mut self, time: Duration) {
        self.contest.elapse(time);
        if self.contest.is_over() {
            self.drop_pending();
        }
    }

    fn undo(&mut self) -> Result<Effect, SessionError> {
        if self.contest.take_back_end() {
            return Ok(Effect::Quiet);
        } else if self.contest.early_end().is_some() {
            return Err(SessionError::Illegal(MoveError::GameOver));
        }
        let (earlier, acts) = self
            .before_last_human_act()
            .ok_or(SessionError::NothingToUndo)?;
        let first = self
            .contest
            .game()
            .moves()
            .get(earlier.game().moves().len());
        let effect = first.map_or(Effect::Quiet, |&point| Effect::Undone(point));
        self.contest = earlier;
        self.undone.push(acts);
        self.drop_pending();
        Ok(effect)
    }

    fn redo(&mut self) -> Result<(), SessionError> {
        for act in self.undone.pop().ok_or(SessionError::NothingToRedo)? {
            self.contest.act(act).expect("it was done here before");
        }
        self.drop_pending();
        Ok(())
    }

    fn configure(&mut self, settings: PlaySettings) -> Effect {
        self.drop_pending();
        if !self.settings.can_continue_under(settings) {
            return self.ask_or_start_game(settings);
        }
        (self.settings, self.question) = (settings, None);
        Effect::Quiet
    }

    fn new_game(&mut self) -> Effect {
        match self.before_last_human_act() {
            Some(_) => self.ask_or_start_game(self.settings.for_next_game()),
            None => self.start_game(self.settings),
        }
    }

    /// Asks first, if a new game would throw away something that a person played.
    fn ask_or_start_game(&mut self, settings: PlaySettings) -> Effect {
        if self.before_last_human_act().is_none() || self.contest.is_over() {
            return self.start_game(settings);
        }
        self.question = Some(settings);
        Effect::Quiet
    }

    fn start_game(&mut self, mut settings: PlaySettings) -> Effect {
        if settings.matches_strength && settings.level == self.settings.level {
            settings.level = self.next_rating().map_or(settings.level, Level::Rated);
        }
        self.ledger.iter_mut().for_each(Ledger::begin_game);
        *self = Self::new(settings, self.score, self.ledger.take());
        Effect::Started
    }

    /// Drops what was meant for the position until now: a marker, a wish for a hint, and an offer.
    fn drop_pending(&mut self) {
        (self.marker, self.wants_hint, self.offers_draw) = (None, false, false);
    }

    fn before_last_human_act(&self) -> Option<(Contest, Vec<Act>)> {
        (self.contest).undone(|home| self.settings.seat(home) == Seat::Person)
    }
}
