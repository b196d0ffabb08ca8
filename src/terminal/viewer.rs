//! Steps through a game from a file, while another thread reviews it. The saved game is not touched.

use std::sync::mpsc::{self, Receiver};
use std::thread;

use anyhow::Result;
use ratatui::Frame;
use ratatui::crossterm::event::Event;
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};

use super::action::{Action, Button};
use super::background_search::STACK_BYTES;
use super::board::{self, BoardScene};
use super::canvas::{Canvas, ClickAreas};
use super::{panel, view};
use crate::formats::Record;
use crate::formats::text::printable;
use crate::rules::{Notation, Side};
use crate::study::wording::{describe, remark, shown, standing};
use crate::study::{AnalysisBoard, Analyst, Judgement, Review, ReviewedMove};
use crate::{Engine, Limits};

const BUTTONS: [Button; 6] = [
    (',', "Back", Action::Step((-1, 0))),
    ('.', "Forward", Action::Step((1, 0))),
    ('b', "Better", Action::BetterLine),
    ('w', "Why", Action::Refutation),
    ('n', "Next fault", Action::NextRemark),
    ('q', "Quit", Action::Quit),
];

enum ReviewEvent {
    MoveReviewed,
    Done(Review),
}

pub(super) struct Viewer {
    board: AnalysisBoard,
    names: [Option<String>; 2],
    notation: Notation,
    /// While a better line or a refutation is shown, the number of the move that it is about.
    branched_at: Option<usize>,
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
        let (game, (sender, events)) = (record.game.clone(), mpsc::channel());
        thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(move || {
                let observer = &mut ();
                let analyst = &mut Analyst::new(engine, limits, observer);
                let review = Review::new(&game, analyst, || {
                    drop(sender.send(ReviewEvent::MoveReviewed))
                });
                sender.send(ReviewEvent::Done(review)).ok();
            })?;
        let mut board = AnalysisBoard::new(record.game);
        board.go_to(0);
        Ok(Self {
            board,
            names: record.names,
            notation,
            branched_at: None,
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
        let ply = self.board.ply();
        match click_areas.action(event, &BUTTONS) {
            Some(Action::Quit) => self.has_quit = true,
            Some(Action::Step((step, 0))) => self.go_to(ply.saturating_add_signed(step.into())),
            Some(Action::Step((_, ..0))) => self.go_to(0),
            Some(Action::Step(_)) => self.go_to(usize::MAX),
            Some(Action::Back) => self.go_to_game(self.move_number()),
            Some(Action::NextRemark) => {
                // After the last comes the first again.
                let numbers = self.remarks().map(|(reviewed, _)| reviewed.number);
                let next = numbers.min_by_key(|&number| (number <= self.move_number(), number));
                self.go_to_game(next.unwrap_or(ply));
            }
            Some(action @ (Action::BetterLine | Action::Refutation)) => self.show_line(action),
            _ => {}
        }
    }

    pub fn draw(&self, frame: &mut Frame, has_colour: bool) -> ClickAreas {
        let (mut canvas, position) = (Canvas::new(frame.buffer_mut()), self.board.position());
        let scene = BoardScene {
            game: &position,
            notation: self.notation,
            marker: None,
            cursor: None,
        };
        if let Some((side, messages)) =
            view::draw_board(&mut canvas, &scene, "Enlarge it, or press q to quit.")
        {
            panel::draw_lines(&mut canvas, side, self.panel_lines(), &BUTTONS);
            let remark = self
                .remark()
                .map(|(reviewed, judgement)| remark(reviewed, judgement, self.notation));
            let result = position
                .is_over()
                .then(|| standing(&position, self.notation));
            canvas.paragraph(messages, remark.into_iter().chain(result).collect::<Text>());
        }
        canvas.finish(has_colour)
    }

    /// Stepping back out of a line returns to the game.
    fn go_to(&mut self, ply: usize) {
        if self.branched_at.is_some_and(|number| ply < number) {
            self.go_to_game(ply);
        }
        self.board.go_to(ply);
    }

    fn go_to_game(&mut self, ply: usize) {
        self.branched_at = None;
        self.board.return_to_game();
        self.board.go_to(ply);
    }

    fn show_line(&mut self, action: Action) {
        let Some((reviewed, _)) = self.remark() else {
            return;
        };
        let moves = match action {
            Action::BetterLine => shown(&reviewed.line, reviewed.before).to_vec(),
            _ => [&[reviewed.played], shown(&reviewed.reply, reviewed.after)].concat(),
        };
        let number = reviewed.number;
        if self.board.branch(number - 1, &moves).is_ok() {
            self.board.go_to(number);
            self.branched_at = Some(number);
        }
    }

    /// The number of the game's move that the screen is about.
    fn move_number(&self) -> usize {
        self.branched_at.unwrap_or(self.board.ply())
    }

    fn remarks(&self) -> impl Iterator<Item = (&ReviewedMove, Judgement)> {
        self.review.iter().flat_map(Review::judgements)
    }

    fn remark(&self) -> Option<(&ReviewedMove, Judgement)> {
        self.remarks()
            .find(|(reviewed, _)| reviewed.number == self.move_number())
    }

    fn panel_lines(&self) -> Vec<Line<'static>> {
        let (line, ply) = (self.board.line(), self.board.ply());
        let length = line.moves().len();
        let [black, white] = Side::BOTH.map(|side| {
            let name = self.names[side.index()].as_deref().unwrap_or_default();
            let name: String = printable(name).chars().take(24).collect();
            Line::styled(format!("{} {name}", side.mark()), board::style(side))
        });
        let last = ply.checked_sub(1).map_or(String::new(), |index| {
            let name = self.notation.name(line.moves()[index]);
            format!(": {} {name}", line.mover(index).mark())
        });
        let review_line = match (&self.review, self.branched_at) {
            (None, _) => format!("Reviewing: {} of {length}", self.moves_reviewed),
            (_, Some(_)) => "A line; Esc returns".into(),
            (Some(review), None) => match ply.checked_sub(1).map(|index| &review.moves[index]) {
                Some(reviewed) => format!("{}: {}", reviewed.side.mark(), describe(reviewed.after)),
                None => format!("Faults found: {}", self.remarks().count()),
            },
        };
        vec![
            "Fivestone".bold().into(),
            black,
            white,
            format!("Rule: {}", line.rule()).into(),
            Line::default(),
            format!("Move {ply} of {length}{last}").bold().into(),
            review_line.into(),
            Line::default(),
            "Arrows step; up, down: ends".dim().into(),
        ]
    }
}
