//! What the user can ask for, by key or by click.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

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
    Hint,
    NewGame,
    SetUp,
    Export,
    Yes,
    Quit,
}

/// The board's buttons, each with its key.
pub(super) const COMMANDS: [(char, &str, Action); 6] = [
    ('u', "Undo", Action::Undo),
    ('h', "Hint", Action::Hint),
    ('n', "New game", Action::NewGame),
    ('o', "Set-up", Action::SetUp),
    ('s', "Save .psq", Action::Export),
    ('q', "Quit", Action::Quit),
];

impl Action {
    pub fn of_key(key: KeyEvent) -> Option<Self> {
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
                let mut commands = COMMANDS.into_iter();
                commands
                    .find(|(key, ..)| key.eq_ignore_ascii_case(&letter))?
                    .2
            }
            _ => return None,
        })
    }
}
