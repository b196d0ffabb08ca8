//! A game against the computer, or against a friend on the same device.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::board::{BoardView, ByMark};
use super::contest_view::ContestView;
use super::position::PositionQuery;
use super::reply::Refusal;
use crate::formats::tree::Facts;
use crate::rules::Mark;
use crate::session::contest::TimeControl;
use crate::session::{Decision, Effect, GameStatus, Opponent, Question, Seat};
use crate::session::{Session, SessionCommand, SettingChanges};
use crate::{Level, Point, Rating, Rule, Side, Size};

/// `own` is this tab's save. `latest` is the last save of any tab, which has the shared score.
/// To confirm a command whose view `asksToGiveUp`, the page sends it again with `givesUp`.
/// `elapsed` is the milliseconds to charge to the player on turn, before the command.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(rename_all = "camelCase")]
pub(crate) struct PlayRequest {
    own: Option<String>,
    latest: Option<String>,
    command: Option<PlayCommand>,
    gives_up: Option<bool>,
    elapsed: Option<u64>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
enum PlayCommand {
    Play(Point),
    /// The computer's move.
    Answer(Point),
    /// The computer's decision, or the answer to the user's offer of a draw.
    Decide(Decision),
    Take(Mark),
    AddTwo,
    OfferDraw,
    Resign,
    Hint,
    Undo,
    NewGame,
    ResetScore,
    ToggleBlocking,
    Configure(SettingsForm),
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
struct SettingsForm {
    opponent: Option<Opponent>,
    level: Option<Level>,
    size: Option<Size>,
    rule: Option<Rule>,
    goes_first: Option<bool>,
    first_mark: Option<Mark>,
    alternates: Option<bool>,
    tap_twice: Option<bool>,
    matches_strength: Option<bool>,
    swap2: Option<bool>,
    clock: Option<ClockChoice>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ClockChoice {
    control: Option<TimeControl>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct PlayView {
    saved: String,
    /// What is to replace `latest`, if anything is. A tab that changed no game leaves the last one.
    latest: Option<String>,
    board: BoardView,
    contest: ContestView,
    players: ByMark<PlayerScore>,
    position: PositionQuery,
    settings: SettingsView,
    computer: Option<Mark>,
    score: ScoreView,
    levels: Vec<LevelView>,
    next_rating: Option<Rating>,
    may_play: bool,
    may_undo: bool,
    may_offer_draw: bool,
    is_draw_declined: bool,
    asks_to_give_up: bool,
    search: Option<SearchView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct SettingsView {
    opponent: Opponent,
    level: Level,
    rating: Rating,
    matches_strength: bool,
    size: Size,
    rule: Rule,
    blocks_both_ends: bool,
    goes_first: bool,
    first_mark: Mark,
    alternates: bool,
    tap_twice: bool,
    swap2: bool,
    clock: Option<TimeControl>,
    usual_clocks: Vec<TimeControl>,
}

/// `homeMark` is the one that the player began with.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct PlayerScore {
    home_mark: Mark,
    wins: u32,
}

/// One of the named levels. `master` has no rating, since it is above the slider's end.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct LevelView {
    #[cfg_attr(test, ts(type = "Exclude<Level, `elo${number}`>"))]
    level: Level,
    elo: Option<u16>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ScoreView {
    wins: u32,
    losses: u32,
    #[serde(flatten)]
    friends: ByMark<u32>,
}

/// The request that the page is to send: `decide` if it has a question, and otherwise `think`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SearchView {
    position: PositionQuery,
    level: Level,
    question: Option<Question>,
    milliseconds: u64,
}

impl PlayRequest {
    pub(super) fn answer(self) -> Result<PlayView, Refusal> {
        let saved = self.own.as_ref().or(self.latest.as_ref());
        let mut session = saved.map_or(Ok(Session::default()), |text| Session::load(text))?;
        let latest = self.latest.as_deref().map(Session::load).transpose()?;
        session.take_score_from(&latest.clone().unwrap_or(session.clone()));
        let before = session.clone();
        session.apply(SessionCommand::Elapse(Duration::from_millis(
            self.elapsed.unwrap_or(0),
        )))?;
        let is_too_late = !session.has_same_game(&before);
        // A player who has moved in another tab has not run out of time.
        if let Some(latest) = &latest
            && is_too_late
            && before.is_continued_by(latest)
        {
            return Ok(play_view(latest));
        }
        // An offer is not saved, so its answer brings it along.
        if let Some(PlayCommand::Decide(Decision::Draw(_))) = self.command {
            session.apply(SessionCommand::OfferDraw).ok();
        }
        let command = self.command.map(|command| command.for_session(&session));
        let effect = match command.map(|command| session.apply(command)) {
            Some(Err(_)) if is_too_late => None,
            result => result.transpose()?,
        };
        if self.gives_up == Some(true) && session.view().question.is_some() {
            session.apply(SessionCommand::GiveUp(true))?;
        }
        let latest = match latest {
            Some(mut latest) if session.has_same_game(&before) => {
                latest.take_score_from(&session);
                (session.view().score != before.view().score).then_some(latest)
            }
            _ => Some(session.clone()),
        };
        Ok(PlayView {
            latest: latest
                .filter(|_| command.is_some() || is_too_late)
                .map(|it| it.save()),
            is_draw_declined: effect == Some(Effect::DrawDeclined),
            ..play_view(&session)
        })
    }
}

impl PlayCommand {
    fn for_session(self, session: &Session) -> SessionCommand {
        let mut settings = session.view().settings;
        let side = |goes_first| if goes_first { Side::Black } else { Side::White };
        match self {
            Self::Play(point) => SessionCommand::Play(point),
            Self::Answer(point) => SessionCommand::Answer(point),
            Self::Decide(decision) => SessionCommand::Decide(decision),
            Self::Take(mark) => SessionCommand::Take(settings.first_mark.owner_of(mark)),
            Self::AddTwo => SessionCommand::AddTwo,
            Self::OfferDraw => SessionCommand::OfferDraw,
            Self::Resign => SessionCommand::Resign,
            Self::Hint => SessionCommand::Hint,
            Self::Undo => SessionCommand::Undo,
            Self::NewGame => SessionCommand::NewGame,
            Self::ResetScore => SessionCommand::ResetScore,
            Self::ToggleBlocking => {
                settings.toggle_block_both_ends();
                SessionCommand::Configure(settings)
            }
            Self::Configure(form) => SessionCommand::Configure(settings.with(SettingChanges {
                opponent: form.opponent,
                level: form.level,
                side: form.goes_first.map(side),
                size: form.size,
                rule: form.rule,
                click_twice: form.tap_twice,
                first_mark: form.first_mark,
                alternates: form.alternates,
                matches_strength: form.matches_strength,
                swap2: form.swap2,
                clock: form.clock.map(|choice| choice.control),
            })),
        }
    }
}

fn play_view(session: &Session) -> PlayView {
    let view = session.view();
    let (settings, first_mark, score) = (view.settings, view.settings.first_mark, view.score);
    let (x, o) = (score.x_wins, score.o_wins);
    let facts = Facts {
        names: view.players.map(|player| match player.seat {
            Seat::Computer(level) => format!("Fivestone {level}"),
            Seat::Person => String::new(),
        }),
        result: view.contest.result(),
        first_mark,
        ..Facts::default()
    };
    let player = |mark| {
        let player = view.players[first_mark.owner_of(mark).index()];
        PlayerScore {
            home_mark: player.home_mark,
            wins: player.wins,
        }
    };
    let is_allowed = |command| session.clone().apply(command).is_ok();
    PlayView {
        saved: session.save(),
        latest: None,
        contest: ContestView::new(view.contest, first_mark, view.contest.running_clock()),
        players: ByMark::new(player),
        board: BoardView::new(view.game, first_mark),
        position: PositionQuery::with_facts(view.game, view.game, &facts),
        settings: SettingsView {
            opponent: settings.opponent,
            level: settings.level,
            rating: settings.rating(),
            matches_strength: settings.matches_strength,
            size: settings.size,
            rule: settings.rule,
            blocks_both_ends: settings.rule.is_caro(),
            goes_first: settings.side == Side::Black,
            first_mark,
            alternates: settings.alternates,
            tap_twice: settings.click_twice,
            swap2: settings.swap2,
            clock: settings.clock,
            usual_clocks: TimeControl::USUAL.into(),
        },
        computer: view.computer.map(|side| first_mark.of(side)),
        score: ScoreView {
            wins: score.wins,
            losses: score.losses,
            friends: ByMark { x, o },
        },
        levels: Vec::from(Level::ALL.map(|level| LevelView {
            level,
            elo: level.elo(),
        })),
        next_rating: view.next_rating,
        may_play: view.status == GameStatus::PersonToMove,
        may_undo: is_allowed(SessionCommand::Undo),
        may_offer_draw: is_allowed(SessionCommand::OfferDraw),
        is_draw_declined: false,
        asks_to_give_up: view.question.is_some(),
        search: view.request.map(|request| SearchView {
            position: PositionQuery::of(&request.game, first_mark),
            level: request.level,
            question: request.question,
            milliseconds: request.time.as_millis() as u64,
        }),
    }
}
