//! What the user can ask for, by key or by click.

use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};

use super::canvas::Targets;
use crate::rules::Point;

/// A line of the set-up screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Field {
    Opponent,
    Level,
    Side,
    Board,
    Width,
    Height,
    Rule,
    BlockBothEnds,
    ClickTwice,
    ResetScore,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    /// An arrow key, as (x, y).
    Step((i8, i8)),
    Choose,
    /// The space bar: it places a mark like Enter, but changes a field of the set-up screen.
    Toggle,
    Back,
    Click(Point),
    /// A click that steps a field of the set-up screen.
    Adjust(Field, i8),
    Undo,
    Redo,
    Resign,
    /// In a review: to the next remark, and along the lines behind it.
    NextRemark,
    BetterLine,
    Refutation,
    Hint,
    NewGame,
    SetUp,
    Export,
    Yes,
    Quit,
}

/// Its key, its label and what it does.
pub(super) type Button = (char, &'static str, Action);

pub(super) const COMMANDS: [Button; 8] = [
    ('u', "Undo", Action::Undo),
    ('r', "Redo", Action::Redo),
    ('h', "Hint", Action::Hint),
    ('g', "Resign", Action::Resign),
    ('n', "New game", Action::NewGame),
    ('o', "Set-up", Action::SetUp),
    ('s', "Save .psq", Action::Export),
    ('q', "Quit", Action::Quit),
];

impl Action {
    /// `targets` is what the user was looking at.
    pub fn of_event(event: &Event, targets: &Targets, buttons: &[Button]) -> Option<Self> {
        let action = match *event {
            Event::Key(key) => Self::of_key(key, buttons),
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                targets.at(mouse.column, mouse.row)
            }
            _ => None,
        };
        action.filter(|&action| targets.allows(action))
    }

    fn of_key(key: KeyEvent, buttons: &[Button]) -> Option<Self> {
        // Windows reports releases too.
        if key.kind == KeyEventKind::Release {
            return None;
        }
        if key.modifiers.contains(KeyModifiers::CONTROL) {
            return matches!(key.code, KeyCode::Char('c' | 'C')).then_some(Self::Quit);
        }
        Some(match key.code {
            KeyCode::Left => Self::Step((-1, 0)),
            KeyCode::Right => Self::Step((1, 0)),
            KeyCode::Up => Self::Step((0, -1)),
            KeyCode::Down => Self::Step((0, 1)),
            KeyCode::Enter => Self::Choose,
            KeyCode::Char(' ') => Self::Toggle,
            KeyCode::Esc => Self::Back,
            KeyCode::Char('y' | 'Y') => Self::Yes,
            KeyCode::Char(letter) => {
                let mut commands = buttons.iter();
                commands
                    .find(|(key, ..)| key.eq_ignore_ascii_case(&letter))?
                    .2
            }
            _ => return None,
        })
    }
}
