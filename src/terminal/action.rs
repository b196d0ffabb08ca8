//! What the user can ask for, by key or by click.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use crate::rules::{Point, Side};

/// A line of the set-up screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Field {
    Opponent,
    Level,
    Rating,
    Side,
    Board,
    Width,
    Height,
    Rule,
    Swap2,
    Clock,
    BlockBothEnds,
    ClickTwice,
    ResetScore,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    /// An arrow key, as (x, y).
    Step((i8, i8)),
    Confirm,
    /// The space bar: it places a mark like Enter, but changes a field of the set-up screen.
    Toggle,
    Back,
    Click(Point),
    /// A click that steps a field of the set-up screen.
    Adjust(Field, i8),
    Undo,
    Redo,
    Resign,
    OfferDraw,
    /// The choices of Swap2.
    Take(Side),
    AddTwo,
    /// In a review: go to the next faulty move.
    NextRemark,
    /// In a review: show the line that was better.
    BetterLine,
    /// In a review: show why the move was bad.
    Refutation,
    /// In a review: go to the next variation.
    Variation,
    Hint,
    NewGame,
    SetUp,
    Export,
    Yes,
    Quit,
}

/// A key, a label and what they do.
pub(super) type Button = (char, &'static str, Action);

pub(super) const GAME_BUTTONS: [Button; 9] = [
    ('u', "Undo", Action::Undo),
    ('r', "Redo", Action::Redo),
    ('h', "Hint", Action::Hint),
    ('g', "Resign", Action::Resign),
    ('d', "Offer draw", Action::OfferDraw),
    ('n', "New game", Action::NewGame),
    ('o', "Set-up", Action::SetUp),
    ('s', "Save .psq", Action::Export),
    ('q', "Quit", Action::Quit),
];

/// The last is only for the first choice.
pub(super) const SWAP2_BUTTONS: [Button; 3] = [
    ('1', "Take X", Action::Take(Side::Black)),
    ('2', "Take O", Action::Take(Side::White)),
    ('3', "Add two stones", Action::AddTwo),
];

impl Action {
    pub fn of_key(key: KeyEvent, buttons: &[Button]) -> Option<Self> {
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
            KeyCode::Enter => Self::Confirm,
            KeyCode::Char(' ') => Self::Toggle,
            KeyCode::Esc => Self::Back,
            KeyCode::Char('y' | 'Y') => Self::Yes,
            KeyCode::Char(letter) => {
                let has_letter = |(key, ..): &&Button| key.eq_ignore_ascii_case(&letter);
                buttons.iter().find(has_letter)?.2
            }
            _ => return None,
        })
    }
}
