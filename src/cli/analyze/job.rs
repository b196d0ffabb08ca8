//! The searches for one game.

use std::sync::Arc;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::analysis::Analysis;
use super::arguments::Arguments;
use super::text;
use crate::cli::game_files::GamePlace;
use crate::engine::search::StopWhen;
use crate::formats::Record;
use crate::study::{Analyst, Continuation, Review};
use crate::{Engine, Limits, Observer, Report, Weights};

const DEFAULT_NODES: u64 = 200_000;
/// The defences get as many nodes as this many lines.
const DEFENCE_LINES: u64 = 10;
/// Under `--time`. A search of a second or more would overfill a table of the usual size.
const HASH_BYTES_PER_THREAD: usize = 128 << 20;
const MAX_HASH_BYTES: usize = 1 << 30;

pub(super) struct GameJob<'a> {
    pub arguments: &'a Arguments,
    pub weights: Arc<Weights>,
    /// Whether no other game is analysed meanwhile. It then has all the threads, and the terminal.
    pub is_alone: bool,
    pub is_interrupted: &'a dyn Fn() -> bool,
}

impl GameJob<'_> {
    pub fn analyse(&self, record: Record, place: Option<GamePlace>, names_file: bool) -> Analysis {
        let (arguments, game) = (self.arguments, &record.game);
        let notation = arguments.input.notation(&record);
        let style = ProgressStyle::with_template("{msg}").expect("it is a template");
        let live = self.progress_bar(None).with_style(style);
        let show = |report: &Report| live.set_message(text::live_lines(report, notation));
        let observer = &mut StopWhen(self.is_interrupted).on_progress(show);
        let (lines, unexamined) = if arguments.defences {
            let (lines, unexamined) = self.analyst(DEFENCE_LINES, observer).defences(game);
            (lines, Some(unexamined))
        } else {
            let mut analyst = self.analyst(arguments.lines.into(), observer);
            (analyst.lines(game, arguments.lines.into()), None)
        };
        live.finish_and_clear();
        let engine = Engine::with_weights(Some(Arc::clone(&self.weights)));
        let draw_chance = |line: &Continuation| engine.draw_chance(game, &line.moves, line.score);
        let has_files = arguments.svg.is_some() || arguments.sgf.is_some();
        let wants_review = arguments.review || arguments.player.is_some() || has_files;
        Analysis {
            draw_chances: lines.iter().map(draw_chance).collect(),
            review: wants_review.then(|| self.review(&record)),
            review_nodes: self.nodes().filter(|_| arguments.time.is_none()),
            was_interrupted: (self.is_interrupted)(),
            record,
            notation,
            place,
            names_file,
            lines,
            unexamined,
        }
    }

    fn review(&self, Record { game, tree, .. }: &Record) -> Review {
        let bar = self.progress_bar(Some(game.moves().len() as u64));
        let observer = &mut StopWhen(self.is_interrupted);
        let mut review = Review::new(game, &mut self.analyst(1, observer), || bar.inc(1));
        bar.finish_and_clear();
        review.take_result(game, &tree.facts);
        review
    }

    fn progress_bar(&self, length: Option<u64>) -> ProgressBar {
        let target = match self.is_alone {
            true => ProgressDrawTarget::stderr(),
            false => ProgressDrawTarget::hidden(),
        };
        ProgressBar::with_draw_target(length, target)
    }

    fn nodes(&self) -> Option<u64> {
        let Arguments { nodes, time, .. } = self.arguments;
        nodes.or(time.is_none().then_some(DEFAULT_NODES))
    }

    /// With enough nodes for this many lines.
    fn analyst<'a>(&self, lines: u64, observer: &'a mut dyn Observer) -> Analyst<'a> {
        let mut engine = Engine::with_weights(Some(Arc::clone(&self.weights)));
        let threads = match self.is_alone {
            true => usize::from(self.arguments.threads),
            false => 1,
        };
        engine.set_threads(threads);
        if self.arguments.time.is_some() {
            engine
                .set_hash_bytes(MAX_HASH_BYTES.min(threads.saturating_mul(HASH_BYTES_PER_THREAD)));
        }
        let limits = Limits {
            nodes: self.nodes().map(|nodes| nodes.saturating_mul(lines)),
            turn: self.arguments.time,
            ..Limits::default()
        };
        Analyst::new(engine, limits, observer)
    }
}
