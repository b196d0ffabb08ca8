//! Steps through a game from a file and its variations, while another thread reviews it. The saved game is not touched.

use std::sync::mpsc::{self, Receiver};
use std::thread;

use anyhow::Result;
use ratatui::Frame;
use ratatui::crossterm::event::Event;
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};

use super::action::{Action, Button};
use super::board::{self, BoardScene};
use super::canvas::{Canvas, ClickAreas};
use super::{panel, view};
use crate::formats::Record;
use crate::formats::text::printable;
use crate::formats::tree::{GameTree, Glyph};
use crate::jobs::STACK_BYTES;
use crate::rules::{Game, Mark, Notation, Side};
use crate::study::wording::{describe, describe_result, remark, standing};
use crate::study::{AnalysisBoard, Analyst, Judgement, Review, ReviewedMove, Way};
use crate::{Engine, Limits};

const BUTTONS: [Button; 7] = [
    (',', "Back", Action::Step((-1, 0))),
    ('.', "Forward", Action::Step((1, 0))),
    ('b', "Better", Action::BetterLine),
    ('w', "Why", Action::Refutation),
    ('n', "Next fault", Action::NextRemark),
    ('v', "Variation", Action::Variation),
    ('q', "Quit", Action::Quit),
];

enum ReviewEvent {
    MoveReviewed,
    Done(Review),
}

pub(super) struct Viewer {
    board: AnalysisBoard,
    notation: Notation,
    /// While a better line or a refutation is shown, the number of the move that it is about.
    line_about: Option<usize>,
    events: Receiver<ReviewEvent>,
    moves_reviewed: usize,
    pub review: Option<Review>,
    pub has_quit: bool,
}

impl Viewer {
    pub fn open(
        record: Record,
        notation: Notation,
        engine: Engine,
        limits: Limits,
    ) -> Result<Self> {
        let (Record { game, tree, .. }, (sender, events)) = (record, mpsc::channel());
        let facts = tree.facts.clone();
        thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(move || {
                let observer = &mut ();
                let analyst = &mut Analyst::new(engine, limits, observer);
                let mut review = Review::new(&game, analyst, || {
                    drop(sender.send(ReviewEvent::MoveReviewed))
                });
                review.take_result(&game, &facts);
                sender.send(ReviewEvent::Done(review)).ok();
            })?;
        let node = GameTree::ROOT;
        Ok(Self {
            board: AnalysisBoard { tree, node },
            notation,
            line_about: None,
            events,
            moves_reviewed: 0,
            review: None,
            has_quit: false,
        })
    }

    pub fn collect_review(&mut self) {
        for event in self.events.try_iter() {
            match event {
                ReviewEvent::MoveReviewed => self.moves_reviewed += 1,
                ReviewEvent::Done(review) => self.review = Some(review),
            }
        }
    }

    pub fn handle(&mut self, event: &Event, click_areas: &ClickAreas) {
        match click_areas.action(event, &BUTTONS) {
            Some(Action::Quit) => self.has_quit = true,
            Some(Action::Step((-1, _))) => self.go(Way::Back),
            Some(Action::Step((1, _))) => self.go(Way::Forward),
            Some(Action::Step((_, ..0))) => self.go(Way::Start),
            Some(Action::Step(_)) => self.go(Way::End),
            Some(Action::Variation) => {
                self.line_about = None;
                self.go(Way::Alternative);
            }
            Some(Action::Back) => {
                let way = self.line_about.take().map_or(Way::Game, Way::Ply);
                self.go(way);
            }
            Some(Action::NextRemark) => {
                // After the last comes the first again.
                let now = self.move_number().unwrap_or(0);
                let numbers = self.remarks().map(|(reviewed, _)| reviewed.number);
                if let Some(next) = numbers.min_by_key(|&number| (number <= now, number)) {
                    self.line_about = None;
                    self.go(Way::Ply(next));
                }
            }
            Some(Action::BetterLine) => self.show_line(false),
            Some(Action::Refutation) => self.show_line(true),
            _ => {}
        }
    }

    pub fn draw(&self, frame: &mut Frame, has_colour: bool) -> ClickAreas {
        let mut canvas = Canvas::new(frame.buffer_mut());
        let position = self.board.last_legal_position();
        let scene = BoardScene {
            game: &position,
            notation: self.notation,
            marker: None,
            cursor: None,
        };
        if let Some((side, messages)) =
            view::draw_board(&mut canvas, &scene, "Enlarge it, or press q to quit.")
        {
            panel::draw_lines(&mut canvas, side, self.panel_lines(&position), &BUTTONS);
            canvas.paragraph(messages, Text::from_iter(self.messages(&position)));
        }
        canvas.finish(has_colour)
    }

    /// Stepping back out of a line ends it.
    fn go(&mut self, way: Way) {
        self.board.go(way);
        self.line_about = self.line_about.filter(|&number| self.ply() >= number);
    }

    /// Goes to the line's first move.
    fn show_line(&mut self, is_refutation: bool) {
        let Some(reviewed) = self.remark().map(|(reviewed, _)| reviewed.clone()) else {
            return;
        };
        if self.board.show_remark(&reviewed, is_refutation).is_ok() {
            self.board.node = self.board.tree.move_nodes(self.board.node)[reviewed.number - 1];
            self.line_about = Some(reviewed.number);
        }
    }

    fn ply(&self) -> usize {
        self.board.tree.move_nodes(self.board.node).len()
    }

    /// The number of the game's move that the screen is about.
    fn move_number(&self) -> Option<usize> {
        let (tree, node) = (&self.board.tree, self.board.node);
        let moves = tree.move_nodes(tree.main_end());
        let index = moves.iter().position(|&other| other == node);
        self.line_about.or(index.map(|index| index + 1))
    }

    fn remarks(&self) -> impl Iterator<Item = (&ReviewedMove, Judgement)> {
        self.review.iter().flat_map(Review::judgements)
    }

    fn remark(&self) -> Option<(&ReviewedMove, Judgement)> {
        let number = self.move_number()?;
        self.remarks().find(|(it, _)| it.number == number)
    }

    fn messages(&self, position: &Game) -> impl Iterator<Item = String> {
        let (tree, node) = (&self.board.tree, self.board.node);
        let problem = self.board.position().err();
        let stated = tree
            .facts
            .result
            .as_ref()
            .filter(|_| node == tree.main_end());
        let comment = printable(&tree[node].notes().comment);
        let messages = [
            problem.map(|error| format!("This line cannot be played: {error}")),
            (self.remark()).map(|(it, judgement)| remark(it, judgement, self.notation, Mark::X)),
            match position.is_over() {
                true => Some(standing(position, self.notation)),
                false => stated.map(describe_result),
            },
            Some(comment).filter(|comment| !comment.is_empty()),
        ];
        messages.into_iter().flatten()
    }

    fn panel_lines(&self, position: &Game) -> Vec<Line<'static>> {
        let (tree, node, ply) = (&self.board.tree, self.board.node, position.moves().len());
        let length = tree
            .move_nodes(tree.line_from(node).last().unwrap_or(node))
            .len();
        let [black, white] = Side::BOTH.map(|side| {
            let name = printable(&tree.facts.names[side.index()]);
            let name: String = name.chars().take(24).collect();
            Line::styled(format!("{} {name}", side.mark()), board::style(side))
        });
        let last = ply.checked_sub(1).map_or(String::new(), |index| {
            let name = self.notation.name(position.moves()[index]);
            let sign = tree[node].notes().glyph.map_or("", Glyph::sign);
            format!(": {} {name}{sign}", position.mover(index).mark())
        });
        let is_in_line = self.line_about.is_some() || self.board.branch().is_some();
        let review_line = match (&self.review, self.move_number()) {
            _ if is_in_line => "A line; Esc returns".into(),
            (None, _) => format!("Reviewing: {} of {length}", self.moves_reviewed),
            (Some(review), Some(number)) => {
                let reviewed = &review.moves[number - 1];
                format!("{}: {}", reviewed.side.mark(), describe(reviewed.after))
            }
            (Some(_), None) => format!("Faults found: {}", self.remarks().count()),
        };
        let variations = match self.board.alternative().filter(|&other| other != node) {
            Some(_) => "There is a variation here",
            None => "",
        };
        vec![
            "Fivestone".bold().into(),
            black,
            white,
            format!("Rule: {}", tree.rule).into(),
            Line::default(),
            format!("Move {ply} of {length}{last}").bold().into(),
            review_line.into(),
            variations.into(),
            "Arrows step; up, down: ends".dim().into(),
        ]
    }
}
