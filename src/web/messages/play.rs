//! A game against the computer, or a friend on the same device.

use serde::Deserialize;
use serde_json::{Value, json};
use serde_with::{As, DisplayFromStr};

use super::position::Position;
use super::{Refusal, board};
use crate::Level;
use crate::rules::{Point, Rule, Side, Size};
use crate::session::{Changes, Command, Mark, Opponent, Session, Status};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Request {
    /// This tab's save, and the one that any tab wrote last, which has the score.
    own: Option<String>,
    latest: Option<String>,
    command: Option<PageCommand>,
    /// The answer to the question that the same command raised before.
    #[serde(default)]
    gives_up: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum PageCommand {
    Play(#[serde(with = "As::<DisplayFromStr>")] Point),
    /// The computer's move.
    Answer(#[serde(with = "As::<DisplayFromStr>")] Point),
    Hint,
    Undo,
    NewGame,
    ResetScore,
    ToggleBlocking,
    Configure(Form),
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Form {
    opponent: Option<Opponent>,
    #[serde(with = "As::<Option<DisplayFromStr>>")]
    level: Option<Level>,
    #[serde(with = "As::<Option<DisplayFromStr>>")]
    size: Option<Size>,
    #[serde(with = "As::<Option<DisplayFromStr>>")]
    rule: Option<Rule>,
    goes_first: Option<bool>,
    first_mark: Option<Mark>,
    alternates: Option<bool>,
    tap_twice: Option<bool>,
}

impl Request {
    pub(super) fn answer(self) -> Result<Value, Refusal> {
        let saved = self.own.as_ref().or(self.latest.as_ref());
        let mut session = saved.map_or(Ok(Session::default()), |text| Session::load(text))?;
        if let Some(latest) = &self.latest {
            session.take_score_from(&Session::load(latest)?);
        }
        if let Some(command) = self.command {
            let command = command.for_session(&session);
            session.apply(command)?;
        }
        if self.gives_up && session.view().question.is_some() {
            session.apply(Command::GiveUp(true))?;
        }
        Ok(view(&session))
    }
}

impl PageCommand {
    fn for_session(self, session: &Session) -> Command {
        let mut settings = session.view().settings;
        match self {
            Self::Play(point) => Command::Play(point),
            Self::Answer(point) => Command::Answer(point),
            Self::Hint => Command::Hint,
            Self::Undo => Command::Undo,
            Self::NewGame => Command::NewGame,
            Self::ResetScore => Command::ResetScore,
            Self::ToggleBlocking => {
                settings.toggle_block_both_ends();
                Command::Configure(settings)
            }
            Self::Configure(form) => Command::Configure(
                settings.with(Changes {
                    opponent: form.opponent,
                    level: form.level,
                    side: form
                        .goes_first
                        .map(|is_first| if is_first { Side::Black } else { Side::White }),
                    size: form.size,
                    rule: form.rule,
                    click_twice: form.tap_twice,
                    first_mark: form.first_mark,
                    alternates: form.alternates,
                }),
            ),
        }
    }
}

fn view(session: &Session) -> Value {
    let view = session.view();
    let (settings, first_mark, score) = (view.settings, view.settings.first_mark, view.score);
    let search = view.request.map(|request| {
        json!({
            "position": Position::of(&request.game, first_mark).to_query(),
            "level": request.level.name(),
        })
    });
    json!({
        "saved": session.save(),
        "board": board::view(view.game, first_mark),
        "position": Position::of(view.game, first_mark).to_query(),
        "settings": {
            "opponent": settings.opponent.name(),
            "level": settings.level.name(),
            "size": settings.size.to_string(),
            "rule": settings.rule.name(),
            "blocksBothEnds": settings.rule.is_caro(),
            "goesFirst": settings.side == Side::Black,
            "firstMark": first_mark,
            "alternates": settings.alternates,
            "tapTwice": settings.click_twice,
        },
        "computer": settings.computer().map(|side| first_mark.of(side)),
        "score": { "wins": score.wins, "losses": score.losses, "X": score.x_wins, "O": score.o_wins },
        "mayPlay": view.status == Status::PersonToMove,
        "mayUndo": session.clone().apply(Command::Undo).is_ok(),
        "asksToGiveUp": view.question.is_some(),
        "search": search,
    })
}
