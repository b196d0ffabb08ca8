//! The set-up screen.

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;

use super::action::{Action, Field};
use super::canvas::Canvas;
use super::wording;
use crate::rules::{Rule, Side, Size};
use crate::session::contest::TimeControl;
use crate::session::{Opponent, PlaySettings};
use crate::{Level, Rating};

/// The width and height in characters.
pub(super) const EXTENT: (u16, u16) = (64, 19);
const LABEL_WIDTH: u16 = 22;
const VALUE_WIDTH: u16 = 12;
const USUAL_SIDES: [u8; 3] = [15, 19, 20];
const SLIDER_STEP: u16 = 100;

const FIELDS: [(Field, &str); 13] = [
    (Field::Opponent, "Opponent"),
    (Field::Level, "Level"),
    (Field::Rating, "  rating"),
    (Field::Side, "You play"),
    (Field::Board, "Board"),
    (Field::Width, "  width"),
    (Field::Height, "  height"),
    (Field::Rule, "Rule"),
    (Field::BlockBothEnds, "Block both ends"),
    (Field::Swap2, "Swap2 opening"),
    (Field::Clock, "Clock"),
    (Field::ClickTwice, "Click twice to place"),
    (Field::ResetScore, "Reset the score"),
];

/// Choices that take effect when the user leaves with Enter.
#[derive(Clone, Copy)]
pub(super) struct SetupForm {
    pub settings: PlaySettings,
    pub resets_score: bool,
    selected: Field,
}

impl SetupForm {
    pub fn new(settings: PlaySettings) -> Self {
        Self {
            settings,
            resets_score: false,
            selected: Field::Opponent,
        }
    }

    pub fn act(&mut self, action: Action) {
        match action {
            Action::Step((0, step)) => {
                let fields: Vec<_> = self.fields().map(|(field, _)| field).collect();
                self.selected = cycle(&fields, self.selected, step);
            }
            Action::Step((step, _)) => self.adjust(self.selected, step),
            Action::Toggle => self.adjust(self.selected, 1),
            Action::Adjust(field, step) => self.adjust(field, step),
            _ => {}
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        canvas.put(area.x, area.y, "Fivestone: five in a row".bold());
        for (y, (field, label)) in (area.y + 2..).zip(self.fields()) {
            let (value, meaning) = self.describe(field);
            let (pointer, style) = if field == self.selected {
                ('>', Style::new().reversed())
            } else {
                (' ', Style::new())
            };
            let width = usize::from(VALUE_WIDTH);
            let x = area.x + LABEL_WIDTH + 1;
            canvas.put(area.x, y, format!("{pointer} {label}"));
            canvas.button(x, y, Line::styled("< ", style), Action::Adjust(field, -1));
            let rest = Line::styled(format!("{value:^0$}>", width - 2), style);
            canvas.button(x + 2, y, rest, Action::Adjust(field, 1));
            canvas.put(x + VALUE_WIDTH + 2, y, meaning.dim());
            if field == Field::Rating {
                self.draw_slider(canvas, x + VALUE_WIDTH + 2, y);
            }
        }
        let y = area.y + FIELDS.len() as u16 + 3;
        canvas.button(area.x + 2, y, "[Enter] Play".bold(), Action::Confirm);
        canvas.button(area.x + 18, y, "[Esc] Cancel", Action::Back);
        canvas.button(area.x + 34, y, "[q] Quit", Action::Quit);
        let help = "Change a setting with the arrow keys or a click.";
        canvas.put(area.x + 2, y + 1, help.dim());
    }

    /// `800 ------O---------- 2400`, where a click on a dash picks its rating.
    fn draw_slider(&self, canvas: &mut Canvas, x: u16, y: u16) {
        let (min, max) = (Rating::MIN.get(), Rating::MAX.get());
        let rating = self.settings.rating();
        let knob = notch_before(rating, true);
        let notches = min / SLIDER_STEP..=max / SLIDER_STEP;
        canvas.put(x, y, min.to_string().dim());
        canvas.put(x + notches.len() as u16 + 5, y, max.to_string().dim());
        for (x, notch) in (x + 4..).zip(notches) {
            let symbol = if notch == knob { "O".bold() } else { "-".dim() };
            let step = notch as i8 - notch_before(rating, notch > knob) as i8;
            canvas.button(x, y, symbol, Action::Adjust(Field::Rating, step));
        }
    }

    /// Between friends there is no level or side to choose.
    fn fields(&self) -> impl Iterator<Item = (Field, &'static str)> {
        let has_computer = self.settings.computer().is_some();
        let is_shown = move |field| {
            has_computer || !matches!(field, Field::Level | Field::Rating | Field::Side)
        };
        FIELDS
            .into_iter()
            .filter(move |&(field, _)| is_shown(field))
    }

    fn adjust(&mut self, field: Field, step: i8) {
        self.selected = field;
        let settings = &mut self.settings;
        let (width, height) = (settings.size.width(), settings.size.height());
        let size = settings.size;
        let resized = |width, height| Size::new(width, height).unwrap_or(size);
        match field {
            Field::Opponent => {
                settings.opponent = cycle(&Opponent::ALL, settings.opponent, step);
            }
            Field::Level => settings.level = cycle(&Level::ALL, settings.level, step),
            Field::Rating => {
                let notch = notch_before(settings.rating(), step > 0);
                let elo = (i32::from(notch) + i32::from(step)) * i32::from(SLIDER_STEP);
                settings.level = Level::Rated(Rating::nearest(elo));
            }
            Field::Side => settings.side = !settings.side,
            Field::Board => {
                settings.size = cycle(&USUAL_SIDES.map(|side| resized(side, side)), size, step);
            }
            Field::Width => settings.size = resized(width.wrapping_add_signed(step), height),
            Field::Height => settings.size = resized(width, height.wrapping_add_signed(step)),
            Field::Rule => {
                (settings.rule, settings.was_renju) =
                    (cycle(&Rule::ALL, settings.rule, step), false);
            }
            Field::Swap2 => settings.swap2 ^= true,
            Field::Clock => {
                let clocks = [&[None][..], &TimeControl::USUAL.map(Some)].concat();
                settings.clock = cycle(&clocks, settings.clock, step);
            }
            Field::BlockBothEnds => settings.toggle_block_both_ends(),
            Field::ClickTwice => settings.click_twice ^= true,
            Field::ResetScore => self.resets_score ^= true,
        }
    }

    /// A field's value, and what that means.
    fn describe(&self, field: Field) -> (String, &'static str) {
        let settings = self.settings;
        let switch = |is_on| wording::switch(is_on).to_owned();
        match field {
            Field::Opponent => match settings.opponent {
                opponent @ Opponent::Computer => (opponent.name().into(), ""),
                opponent @ Opponent::Friend => (opponent.name().into(), "at this keyboard"),
            },
            Field::Level => (settings.level.to_string(), wording::level(settings.level)),
            Field::Rating => match settings.level.elo() {
                Some(elo) => (elo.to_string(), ""),
                None => (format!("{}+", Rating::MAX), ""),
            },
            Field::Side => match settings.side {
                side @ Side::Black => (side.mark().into(), "you move first"),
                side @ Side::White => (side.mark().into(), "you move second"),
            },
            Field::Board => (settings.size.to_string(), ""),
            Field::Width => (settings.size.width().to_string(), ""),
            Field::Height => (settings.size.height().to_string(), ""),
            Field::Rule => (settings.rule.to_string(), wording::rule(settings.rule)),
            Field::BlockBothEnds => (switch(settings.rule.is_caro()), "Caro: OXXXXXO is no win"),
            Field::Swap2 => (switch(settings.swap2), "one opens, the other picks"),
            Field::Clock => match settings.clock {
                Some(clock) => (clock.to_string(), "minutes + seconds a move"),
                None => (switch(false), ""),
            },
            Field::ClickTwice => (switch(settings.click_twice), "shows the mark first"),
            Field::ResetScore => (if self.resets_score { "yes" } else { "no" }.into(), ""),
        }
    }
}

/// The notch that steps are counted from, so that one between two notches reaches the next.
fn notch_before(rating: Rating, is_rising: bool) -> u16 {
    match is_rising {
        true => rating.get() / SLIDER_STEP,
        false => rating.get().div_ceil(SLIDER_STEP),
    }
}

/// The value `step` places from `current`, wrapping round. If `current` is not listed, the first.
fn cycle<T: Copy + PartialEq>(values: &[T], current: T, step: i8) -> T {
    let index = values.iter().position(|&value| value == current);
    let next = index.map_or(0, |index| index as isize + isize::from(step));
    values[next.rem_euclid(values.len() as isize) as usize]
}
