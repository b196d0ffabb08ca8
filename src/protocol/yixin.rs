//! Answers the searches that Yixin-Board adds. It waits for a different form of answer to each.

use anyhow::{Context, Result, ensure};

use super::command::YixinSearch;
use super::outbox::join_points;
use super::responder::Responder;
use super::stones::Owner;
use crate::engine::levels::Level;
use crate::engine::search::{Limits, Observer, Report, Score};
use crate::engine::{Engine, Swap2};
use crate::rules::{Game, MoveError, Point};

/// The most fifth moves that the Soosyrv rule allows.
const MAX_OFFERS: usize = 8;

impl Responder {
    pub fn answer_yixin(&mut self, search: YixinSearch) -> Result<()> {
        let game = self.stones.game(self.size()?, self.settings.rule)?;
        match search {
            YixinSearch::Defences => {
                let report = self
                    .analyse(|engine, limits, observer| engine.defences(&game, limits, observer))?;
                if let Some(report) = report.as_ref().filter(|it| !it.unexamined.is_empty()) {
                    let points = join_points(&report.unexamined);
                    self.outbox.message(format_args!("not looked at {points}"));
                }
                self.play(self.stones.clone(), &game, Level::Master, report)
            }
            YixinSearch::Balance { target, is_pair } => self.balance(&game, target, is_pair),
            YixinSearch::Swap2 { step: 1 } => {
                let empty = Game::new(game.size(), game.rule());
                let Some(Swap2::Propose(points)) = self.choose_colour(&empty)? else {
                    anyhow::bail!("no opening was found");
                };
                self.announce_opening("SWAP2", &points);
                Ok(())
            }
            YixinSearch::Swap2 { step } => {
                let swaps = matches!(self.choose_colour(&game)?, Some(Swap2::Swap));
                self.announce_swap("SWAP2", step - 1, swaps);
                Ok(())
            }
            YixinSearch::Soosorv {
                step,
                offers,
                points,
            } => self.soosorv(step, offers, &points),
        }
    }

    fn balance(&mut self, game: &Game, target: i32, is_pair: bool) -> Result<()> {
        let report = self.analyse(|engine, limits, observer| {
            engine.balance(game, target, is_pair, limits, observer)
        })?;
        let pair = report
            .as_ref()
            .and_then(|report| Some((report, report.lines[0].moves.get(..2)?)));
        let Some((report, pair)) = pair.filter(|_| is_pair) else {
            return self.play(self.stones.clone(), game, Level::Master, report);
        };
        self.stones.place(game.size(), pair[0], Owner::Engine)?;
        self.stones.place(game.size(), pair[1], Owner::Opponent)?;
        self.send_summary(Level::Master, report);
        self.outbox.line(join_points(pair));
        Ok(())
    }

    /// Step 1 opens, 2 and 4 may swap, 3 makes move 4, 5 offers fifth moves, and 6 picks one.
    fn soosorv(&mut self, step: u8, offers: usize, points: &[Point]) -> Result<()> {
        ensure!(
            !matches!(step, 4 | 5) || (1..=MAX_OFFERS).contains(&offers),
            "the number of fifth moves must be from 1 to {MAX_OFFERS}"
        );
        let (played, offered) = points.split_at(points.len().min(4));
        let game = &Game::from_moves(self.size()?, self.settings.rule, played)?;
        if step == 2 {
            let swaps = matches!(self.choose_colour(game)?, Some(Swap2::Swap));
            self.announce_swap("SOOSORV", 1, swaps);
            return Ok(());
        }
        if step == 4 {
            let swaps = self.think(Level::Master, 1, |engine, limits, observer| {
                engine.soosorv_swaps(game, offers, limits, observer)
            })?;
            self.announce_swap("SOOSORV", 2, swaps == Some(true));
            return Ok(());
        }
        ensure!(step != 6 || !offered.is_empty(), "no fifth move is offered");
        let report = self.analyse(|engine, limits, observer| match step {
            1 => engine.soosorv_opening(game, limits, observer),
            3 => engine.balance(game, 0, false, limits, observer),
            5 => engine.soosorv_offers(game, offers, limits, observer),
            _ => engine.soosorv_choice(game, offered, limits, observer),
        })?;
        let report = report.context("there is no legal move to choose")?;
        let best = spaced(report.best_move());
        match step {
            1 => self.announce_opening("SOOSORV", &report.lines[0].moves[..3]),
            // A balanced position calls for no more than one fifth move.
            3 => self.outbox.message(format_args!("SOOSORV MOVE4 {best} 1")),
            5 => {
                self.outbox.message("SOOSORV MOVE5 REFRESH");
                for line in &report.lines {
                    self.outbox
                        .message(format_args!("SOOSORV MOVE5 {}", spaced(line.moves[0])));
                }
                self.outbox.message("SOOSORV MOVE5 DONE");
            }
            _ => self.outbox.message(format_args!("SOOSORV MOVE5C {best}")),
        }
        Ok(())
    }

    /// These searches need scores, which only `master` has for every move.
    fn analyse(
        &mut self,
        search: impl FnOnce(&mut Engine, &Limits, &mut dyn Observer) -> Result<Report<Score>, MoveError>,
    ) -> Result<Option<Report>, MoveError> {
        Ok(self.think(Level::Master, 1, search)?.map(Into::into))
    }

    fn choose_colour(&mut self, game: &Game) -> Result<Option<Swap2>, MoveError> {
        self.think(self.level(), 1, |engine, limits, observer| {
            engine.swap2(game, limits, observer)
        })
    }

    fn announce_opening(&mut self, opening_rule: &str, points: &[Point]) {
        for (number, &point) in (1..).zip(points) {
            self.outbox.message(format_args!(
                "{opening_rule} MOVE{number} {}",
                spaced(point)
            ));
        }
    }

    fn announce_swap(&mut self, opening_rule: &str, number: u8, swaps: bool) {
        let answer = if swaps { "YES" } else { "NO" };
        self.outbox
            .message(format_args!("{opening_rule} SWAP{number} {answer}"));
    }
}

fn spaced(Point { x, y }: Point) -> String {
    format!("{x} {y}")
}
