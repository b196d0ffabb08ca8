//! An outline as text, as JSON and as a game tree.

use std::fmt::{self, Formatter};

use anyhow::Result;
use serde_json::{Value, json};

use super::outline::{Outline, Row};
use crate::formats::tree::{GameTree, Step};
use crate::study::ResultCount;

/// Keys may be added to the JSON; any other change needs a new version.
const VERSION: u32 = 1;

impl Outline {
    pub fn json(&self) -> Value {
        let names =
            |points: &[_]| Value::from_iter(points.iter().map(|&it| self.notation.name(it)));
        let counted = |count: ResultCount, mut object: Value| {
            let keys = ["games", "black_wins", "draws", "white_wins"];
            for (key, number) in keys.into_iter().zip(numbers(count)) {
                object[key] = number.into();
            }
            object
        };
        let row = |(index, row): (usize, &Row)| {
            let same_as = row.same_as.map(|row| names(&self.line_to(row)));
            counted(
                row.count,
                json!({"line": names(&self.line_to(index)), "same_as": same_as}),
            )
        };
        let document = json!({
            "format": "fivestone-explorer",
            "version": VERSION,
            "size": self.start.size(),
            "rule": self.start.rule(),
            "start": names(self.start.moves()),
            "min_games": self.min_games,
            "moves": Value::from_iter(self.rows.iter().enumerate().map(row)),
        });
        counted(self.count, document)
    }

    pub fn tree(&self) -> Result<GameTree> {
        let mut tree = GameTree::of_game(&self.start)?;
        let (start, mut nodes) = (tree.main_end(), Vec::new());
        tree[start].notes_mut().comment = in_words(self.count);
        for row in &self.rows {
            let parent = row.parent.map_or(start, |parent| nodes[parent]);
            let node = tree.add(parent, Step::Move(row.side, Some(row.point)))?;
            let mut lines = vec![in_words(row.count)];
            lines.extend(self.transposition(row));
            tree[node].notes_mut().comment = lines.join("\n");
            nodes.push(node);
        }
        Ok(tree)
    }

    fn transposition(&self, row: &Row) -> Option<String> {
        let line = self.notation.list(&self.line_to(row.same_as?));
        Some(format!("as after {line}"))
    }
}

impl fmt::Display for Outline {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        let (size, rule, moves) = (self.start.size(), self.start.rule(), self.start.moves());
        write!(formatter, "Board {size}, rule {rule}")?;
        if !moves.is_empty() {
            write!(formatter, ", after {}", self.notation.list(moves))?;
        }
        writeln!(formatter, "\n{}", in_words(self.count))?;
        if !self.rows.is_empty() {
            writeln!(formatter, "\n  Games  X won  Drawn  O won  Move")?;
        }
        for row in &self.rows {
            for number in numbers(row.count) {
                write!(formatter, "{number:7}")?;
            }
            let (indent, number) = ("  ".repeat(row.depth + 1), moves.len() + row.depth + 1);
            let (mark, name) = (row.side.mark(), self.notation.name(row.point));
            write!(formatter, "{indent}{number}. {mark} {name}")?;
            match self.transposition(row) {
                Some(words) => writeln!(formatter, ", {words}")?,
                None => writeln!(formatter)?,
            }
        }
        if self.has_rarer_moves {
            let least = self.min_games;
            writeln!(
                formatter,
                "\nMoves with fewer than {least} games are left out; --min-games sets that."
            )?;
        }
        Ok(())
    }
}

fn numbers(count: ResultCount) -> [u32; 4] {
    [count.games, count.wins, count.draws, count.losses]
}

fn in_words(count: ResultCount) -> String {
    let [games, black, draws, white] = numbers(count);
    let open = match games - black - draws - white {
        0 => String::new(),
        open => format!(", {open} without a result"),
    };
    let noun = if games == 1 { "game" } else { "games" };
    format!("{games} {noun}: X won {black}, {draws} drawn, O won {white}{open}")
}
