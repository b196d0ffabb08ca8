//! The choices of Renju's Soosyrv opening that are not plain searches.

use super::Engine;
use super::board::Cell;
use super::order::sort_by_int;
use super::search::{Limits, Observer, Report, Score, Task, value};
use super::symmetry::Symmetry;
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

    /// Black's best `count` fifth moves, of which the rule allows no two to be symmetric.
    pub(crate) fn soosorv_offers(
        &mut self,
        game: &Game,
        count: usize,
        limits: &Limits,
        observer: &mut dyn Observer,
    ) -> Result<Report<Score>, MoveError> {
        let (size, symmetries) = (game.size(), Symmetry::all_of(game));
        let mut moves: Vec<_> = game.legal_moves().collect();
        // Of symmetric moves, the one with the most room stays.
        sort_by_int(&mut moves, |point| point.distance(size.centre()).into());
        let mut excluded = self.task.excluded;
        for point in moves {
            if !excluded.contains(point.into()) {
                let images = symmetries.iter().filter_map(|it| it.image(point));
                let twins = images.filter(|&image| image != point && size.contains(image));
                excluded.extend(twins.map(Cell::from));
            }
        }
        let task = Task {
            multi_pv: count,
            excluded,
            wants_score: true,
            ..Task::default()
        };
        self.with_task(task, |engine| engine.search(game, limits, observer))
    }

    /// Whether Black should swap rather than offer `count` fifth moves, of which White keeps the worst.
    pub(crate) fn soosorv_swaps(
        &mut self,
        game: &Game,
        count: usize,
        limits: &Limits,
        observer: &mut dyn Observer,
    ) -> Result<bool, MoveError> {
        let offers = self.soosorv_offers(game, count, limits, observer)?;
        Ok(offers.lines.iter().any(|line| line.score.is_worse()))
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
