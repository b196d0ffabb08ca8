//! A game's names, result and other facts, as the page shows them.

use serde::Serialize;

use super::board::ByMark;
use crate::formats::tree::{Ending, Facts, GameResult};
use crate::rules::Mark;

/// The rest of a longer text is in the file.
const MAX_CHARACTERS: usize = 300;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct FactsView {
    names: ByMark<String>,
    result: Option<ResultView>,
    title: String,
    /// The event, the date and the comment on the game, as far as they are known.
    details: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase", tag = "kind")]
enum ResultView {
    Win { winner: Mark },
    Resignation { winner: Mark },
    Time { winner: Mark },
    Forfeit { winner: Mark },
    Draw,
}

impl FactsView {
    pub fn new(facts: &Facts) -> Self {
        let name = |mark| shortened(&facts.names[facts.first_mark.owner_of(mark).index()]);
        let result = facts.result.as_ref().and_then(|result| {
            let GameResult::Win(side, ending) = result else {
                return (*result == GameResult::Draw).then_some(ResultView::Draw);
            };
            let winner = facts.first_mark.of(*side);
            Some(match ending {
                Ending::Play | Ending::Other(_) => ResultView::Win { winner },
                Ending::Resignation => ResultView::Resignation { winner },
                Ending::Time => ResultView::Time { winner },
                Ending::Forfeit => ResultView::Forfeit { winner },
            })
        });
        let details = [&facts.event, &facts.date, &facts.comment].into_iter();
        let details = details.filter(|text| !text.is_empty());
        Self {
            names: ByMark::new(name),
            result,
            title: shortened(&facts.title),
            details: details.map(|text| shortened(text)).collect(),
        }
    }
}

pub(super) fn shortened(text: &str) -> String {
    match text.char_indices().nth(MAX_CHARACTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
