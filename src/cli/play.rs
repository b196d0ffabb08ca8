//! `fivestone play`: the full-screen game.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::process::ExitCode;

use anyhow::Result;

use super::input::{Input, Selection};
use super::output;
use super::weights::{self, WeightsOption};
use crate::rules::{ParseError, Rows, Rule, Side, Size};
use crate::session::contest::TimeControl;
use crate::session::{Opponent, SettingChanges};
use crate::{Level, Rating, terminal};

/// Play in the terminal, against the computer or a friend
#[derive(clap::Args)]
#[command(after_help = "\
Settings, score and game are saved after every move. A setting left out stays as it was.

Examples:
  fivestone play
  fivestone play --level hard --side o --size 19 --rule caro
  fivestone play game.sgf")]
pub(super) struct Arguments {
    /// A game to step through with its review, in place of playing
    #[arg(value_name = "FILE|MOVES")]
    #[arg(conflicts_with_all = ["opponent", "level", "elo", "side", "swap2", "clock", "click_twice", "seed"])]
    words: Vec<OsString>,
    /// Which game of the file
    #[arg(long, value_name = "N", requires = "words")]
    game: Option<NonZeroUsize>,
    /// Where row 1 of that game is [default: top]
    #[arg(long, requires = "words", ignore_case = true)]
    rows: Option<Rows>,
    /// The computer, or a friend at the same keyboard
    #[arg(long, ignore_case = true)]
    opponent: Option<OpponentName>,
    /// beginner, easy, medium, hard, expert or master
    #[arg(long)]
    level: Option<Level>,
    /// Play an opponent of this rating, from 800 to 2400, in place of a level
    #[arg(long, value_name = "N", conflicts_with = "level")]
    elo: Option<Rating>,
    /// Your side against the computer: x moves first, o second
    #[arg(long, ignore_case = true)]
    side: Option<MarkName>,
    /// Such as 15, 19 or 30x12; each side from 5 to 32
    #[arg(long)]
    size: Option<Size>,
    /// freestyle, standard, caro ("block both ends"), caro-exact or renju
    #[arg(long)]
    rule: Option<Rule>,
    /// Open by Swap2: one player places three stones, and the other picks a side
    #[arg(long, value_name = "on|off", num_args = 0..=1, default_missing_value = "on")]
    #[arg(value_parser = clap::builder::BoolishValueParser::new(), hide_possible_values = true)]
    swap2: Option<bool>,
    /// Each player's minutes, and the seconds that a move adds, such as 5+3; or off
    #[arg(long, value_name = "MINUTES+SECONDS", value_parser = parse_clock)]
    clock: Option<ClockOrOff>,
    /// Show the mark at the first click, and place it at the second
    #[arg(long, value_name = "on|off", num_args = 0..=1, default_missing_value = "on")]
    #[arg(value_parser = clap::builder::BoolishValueParser::new(), hide_possible_values = true)]
    click_twice: Option<bool>,
    /// Make the computer choose the same moves again
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    weights: WeightsOption,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum OpponentName {
    Computer,
    Friend,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum MarkName {
    X,
    O,
}

#[derive(Clone, Copy)]
struct ClockOrOff(Option<TimeControl>);

fn parse_clock(text: &str) -> Result<ClockOrOff, ParseError> {
    let is_on = !text.eq_ignore_ascii_case("off");
    is_on.then(|| text.parse()).transpose().map(ClockOrOff)
}

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    if !arguments.words.is_empty() {
        let input = Input {
            words: arguments.words.clone(),
            rule: arguments.rule,
            size: arguments.size,
            after: None,
            game: arguments.game.map(Selection::One),
            rows: arguments.rows.unwrap_or_default(),
        };
        let record = input.read(&input.files()?)?;
        let notation = input.notation(&record);
        let weights = arguments.weights.read_for(record.game.rule())?;
        return terminal::step_through(record, notation, weights).map(|()| ExitCode::SUCCESS);
    }
    let weights = arguments.weights.read()?;
    if let Some(rule) = arguments.rule {
        weights::for_rule(weights.as_ref(), rule)?;
    }
    let changes = SettingChanges {
        opponent: arguments.opponent.map(|name| match name {
            OpponentName::Computer => Opponent::Computer,
            OpponentName::Friend => Opponent::Friend,
        }),
        level: arguments.level.or(arguments.elo.map(Level::Rated)),
        side: arguments.side.map(|mark| match mark {
            MarkName::X => Side::Black,
            MarkName::O => Side::White,
        }),
        size: arguments.size,
        rule: arguments.rule,
        click_twice: arguments.click_twice,
        swap2: arguments.swap2,
        clock: arguments.clock.map(|choice| choice.0),
        ..SettingChanges::default()
    };
    let review_command = "fivestone analyze --review";
    for line in terminal::play(changes, arguments.seed, weights, review_command)? {
        output::remark(line);
    }
    Ok(ExitCode::SUCCESS)
}
