//! The league that games were played in, and how far they kept to its terms.

use serde::Serialize;

use crate::arena::openings::Book;
use crate::arena::settings::{EngineLimits, League, MatchSettings};

#[derive(Serialize)]
pub(crate) struct LeagueSummary {
    pub name: String,
    /// The terms that were not the league's, for any engine in any match.
    pub changed_terms: Vec<&'static str>,
}

impl LeagueSummary {
    /// `None` unless all the matches are of one league.
    pub fn of(matches: &[MatchSettings]) -> Option<Self> {
        let league = matches.first()?.league?;
        let all_matches = |holds: &dyn Fn(&MatchSettings) -> bool| matches.iter().all(holds);
        let all_engines = |holds: &dyn Fn(&EngineLimits) -> bool| {
            all_matches(&|settings| settings.players.iter().all(|player| holds(&player.limits)))
        };
        let clock = (league.turn_time, Some(league.match_time), 0);
        let has_its_clock = |limits: &EngineLimits| {
            (limits.turn_time, limits.match_time, limits.increment) == clock
                && !limits.replaces(&["timeout_turn", "timeout_match"])
        };
        let has_no_search_limit = |limits: &EngineLimits| {
            limits.nodes.or(limits.depth).is_none() && !limits.replaces(&["max_node", "max_depth"])
        };
        let has_its_memory = |limits: &EngineLimits| {
            limits.memory == League::MEMORY && !limits.replaces(&["max_memory"])
        };
        let has_its_draw_rule = |settings: &MatchSettings| settings.draw_after == league.draw_after;
        let is_played_out = |settings: &MatchSettings| {
            settings
                .adjudicate_win
                .or(settings.adjudicate_draw)
                .is_none()
        };
        let has_its_book = |settings: &MatchSettings| Book::is_of_league(&settings.openings);
        let terms = [
            ("rule", all_engines(&|limits| !limits.replaces(&["rule"]))),
            ("clocks", all_engines(&has_its_clock)),
            ("search limits", all_engines(&has_no_search_limit)),
            ("memory", all_engines(&has_its_memory)),
            ("draw rule", all_matches(&has_its_draw_rule)),
            ("adjudication", all_matches(&is_played_out)),
            ("openings", all_matches(&has_its_book)),
        ];
        let changed = terms.into_iter().filter(|(_, is_kept)| !is_kept);
        all_matches(&|settings| settings.league == Some(league)).then(|| Self {
            name: league.to_string(),
            changed_terms: changed.map(|(term, _)| term).collect(),
        })
    }
}
