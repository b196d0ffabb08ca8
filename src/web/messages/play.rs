//! A game against the computer, or against a friend on the same device.

use serde::{Deserialize, Serialize};

use super::board::{BoardView, ByMark};
use super::position::PositionQuery;
use super::reply::Refusal;
use crate::formats::tree::Facts;
use crate::rules::Mark;
use crate::session::{GameStatus, Opponent, Session, SessionCommand, SettingChanges};
use crate::{Level, Point, Rating, Rule, Side, Size};

/// `own` is this tab's save. `latest` is the last save of any tab, which has the shared score.
/// To confirm a command whose view `asksToGiveUp`, the page sends it again with `givesUp`.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(rename_all = "camelCase")]
pub(crate) struct PlayRequest {
    own: Option<String>,
    latest: Option<String>,
    command: Option<PlayCommand>,
    gives_up: Option<bool>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
enum PlayCommand {
    Play(Point),
    /// The computer's move.
    Answer(Point),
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
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct PlayView {
    saved: String,
    board: BoardView,
    position: PositionQuery,
    settings: SettingsView,
    computer: Option<Mark>,
    score: ScoreView,
    levels: Vec<LevelView>,
    next_rating: Option<Rating>,
    may_play: bool,
    may_undo: bool,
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

/// The `think` request that the page is to send, for the computer's move or for a hint.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SearchView {
    position: PositionQuery,
    level: Level,
}

impl PlayRequest {
    pub(super) fn answer(self) -> Result<PlayView, Refusal> {
        let saved = self.own.as_ref().or(self.latest.as_ref());
        let mut session = saved.map_or(Ok(Session::default()), |text| Session::load(text))?;
        if let Some(latest) = &self.latest {
            session.take_score_from(&Session::load(latest)?);
        }
        if let Some(command) = self.command {
            session.apply(command.for_session(&session))?;
        }
        if self.gives_up == Some(true) && session.view().question.is_some() {
            session.apply(SessionCommand::GiveUp(true))?;
        }
        Ok(play_view(&session))
    }
}

impl PlayCommand {
    fn for_session(self, session: &Session) -> SessionCommand {
        let mut settings = session.view().settings;
        let side = |goes_first| if goes_first { Side::Black } else { Side::White };
        match self {
            Self::Play(point) => SessionCommand::Play(point),
            Self::Answer(point) => SessionCommand::Answer(point),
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
            })),
        }
    }
}

fn play_view(session: &Session) -> PlayView {
    let view = session.view();
    let (settings, first_mark, score) = (view.settings, view.settings.first_mark, view.score);
    let (x, o) = (score.x_wins, score.o_wins);
    let mut facts = Facts {
        first_mark,
        ..Facts::default()
    };
    if let Some(side) = settings.computer() {
        facts.names[side.index()] = format!("Fivestone {}", settings.level);
    }
    PlayView {
        saved: session.save(),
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
        },
        computer: settings.computer().map(|side| first_mark.of(side)),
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
        may_undo: session.clone().apply(SessionCommand::Undo).is_ok(),
        asks_to_give_up: view.question.is_some(),
        search: view.request.map(|request| SearchView {
            position: PositionQuery::of(&request.game, first_mark),
            level: request.level,
        }),
    }
}
