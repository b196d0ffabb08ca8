//! The choices of Renju's Soosyrv opening that are not plain searches.

use super::Engine;
use super::search::{Limits, Observer, Report, Score, value};
use crate::rules::{Game, MoveError, Point};

impl Engine {
    /// The most balanced first three moves: the centre, a point beside it, and one within two of it.
    pub(crate) fn soosorv_opening(
        &mut self,
        empty: &Game,
        limits: &Limits,
        observer: &mut dyn Observer,
    ) -> Result<Report<Score>, MoveError> {
        let centre = empty.size().centre();
        let mut openings = Vec::new();
        for second in [(0, -1), (1, -1)].map(|direction| centre.step(direction, 1)) {
            let is_free = |third: &Point| ![centre, second].contains(third);
            let thirds = empty
                .size()
                .points()
                .filter(|third| third.distance(centre) <= 2);
            openings.extend(
                thirds
                    .filter(is_free)
                    .map(|third| vec![centre, second, third]),
            );
        }
        self.nearest_to(0, empty, openings, limits, observer)
    }

    /// Of the fifth moves that Black offers, the one that is worst for Black.
    pub(crate) fn soosorv_choice(
        &mut self,
        game: &Game,
        offers: &[Point],
        limits: &Limits,
        observer: &mut dyn Observer,
    ) -> Result<Report<Score>, MoveError> {
        offers.iter().try_for_each(|&point| game.check(point))?;
        let offers = offers.iter().map(|&point| vec![point]).collect();
        self.nearest_to(value::loss_at(0), game, offers, limits, observer)
    }
}
