//! The progress bar. Where stderr is no terminal, only forfeits are shown.

use indicatif::{ProgressBar, ProgressStyle};

use crate::arena::game_record::GameRecord;
use crate::arena::settings::MatchSettings;
use crate::arena::summary::format_elo;
use crate::arena::tally::Tally;
use crate::cli::output;

pub(super) struct Progress<'a> {
    bar: ProgressBar,
    settings: &'a MatchSettings,
}

impl<'a> Progress<'a> {
    pub fn new(settings: &'a MatchSettings, played: usize) -> Self {
        let style = ProgressStyle::with_template("{bar:20} {pos}/{len}, {eta} left  {wide_msg}");
        let bar = ProgressBar::new(settings.schedule().count() as u64)
            .with_style(style.expect("the template is valid"))
            .with_position(played as u64);
        bar.reset_eta();
        bar.tick();
        Self { bar, settings }
    }

    /// Shows a game that `tally` already counts.
    pub fn advance(&self, record: &GameRecord, tally: &Tally) {
        if let Some(loser) = record.loser()
            && record.reason.is_forfeit()
        {
            let GameRecord {
                game,
                reason,
                detail,
                ..
            } = record;
            let line = format!(
                "game {game}: {} forfeits: {reason} ({detail})",
                record.name(loser)
            );
            self.bar.suspend(|| output::remark(line));
        }
        self.bar.set_message(self.running_score(tally));
        self.bar.inc(1);
    }

    /// The first engine's results.
    fn running_score(&self, tally: &Tally) -> String {
        let duels = tally.duels.iter().filter(|([first, _], _)| *first == 0);
        let total = |index: usize| {
            duels
                .clone()
                .map(|(_, duel)| duel.games[index])
                .sum::<u32>()
        };
        let name = &self.settings.players[0].name;
        let mut score = format!("{name} +{} ={} -{}", total(2), total(1), total(0));
        let pairs = tally.first_duel().pairs;
        if let Some(sprt) = self.settings.sprt {
            score += &format!(", LLR {:.2}", sprt.log_likelihood_ratio(pairs));
        }
        if let Some(elo) = pairs.elo().filter(|_| tally.entrants.len() == 2) {
            score += &format!(", Elo {}", format_elo(elo));
        }
        score
    }
}

impl Drop for Progress<'_> {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
