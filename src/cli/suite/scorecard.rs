//! An engine's answers to a suite, as text and as JSON.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};

use crate::arena::play::Reply;
use crate::arena::results::quote_stderr;
use crate::arena::settings::Player;
use crate::arena::suite::{Answer, Problem, Verdict, format_problem};
use crate::rules::{Point, Rule, format_moves};

pub(super) struct Scorecard<'a> {
    player: &'a Player,
    /// Each with the number of its line.
    problems: &'a [(usize, Problem)],
    /// By the problem's index. A run that was cut short lacks some.
    answers: BTreeMap<usize, Answer>,
}

/// The problems of one rule and kind.
#[derive(Serialize)]
struct Group<'a> {
    rule: Rule,
    kind: Option<&'a str>,
    positions: usize,
    solved: usize,
}

impl<'a> Scorecard<'a> {
    pub fn new(player: &'a Player, problems: &'a [(usize, Problem)]) -> Self {
        Self {
            player,
            problems,
            answers: BTreeMap::new(),
        }
    }

    pub fn add(&mut self, index: usize, answer: Answer) {
        self.answers.insert(index, answer);
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        let answers = self.answers.values();
        answers.filter(|answer| answer.verdict == verdict).count()
    }

    pub fn text(&self) -> String {
        let failures = self.results();
        let failures = failures.filter(|(_, answer)| answer.verdict != Verdict::Solved);
        let mut text: String = failures.map(describe_failure).collect();
        if !text.is_empty() {
            text.push('\n');
        }
        if let groups @ [_, _, ..] = &self.groups()[..] {
            for group in groups {
                let name = format!("{} {}", group.rule, group.kind.unwrap_or_default());
                text += &format!("{name:<24} {:>3} of {}\n", group.solved, group.positions);
            }
        }
        let (name, solved) = (&self.player.name, self.count(Verdict::Solved));
        text += &format!("{name} solved {solved} of {}", self.problems.len());
        for (label, count) in [
            ("Misses", self.count(Verdict::Missed)),
            ("Faults", self.count(Verdict::Fault)),
            ("Not asked", self.unasked()),
        ] {
            if count > 0 {
                text += &format!(". {label}: {count}");
            }
        }
        text + ".\n"
    }

    pub fn json(&self) -> Value {
        json!({
            "version": 1,
            "engine": self.player,
            "positions": self.problems.len(),
            "solved": self.count(Verdict::Solved),
            "missed": self.count(Verdict::Missed),
            "faults": self.count(Verdict::Fault),
            "unasked": self.unasked(),
            "groups": self.groups(),
            "results": Value::from_iter(self.results().map(result_json)),
        })
    }

    fn unasked(&self) -> usize {
        self.problems.len() - self.answers.len()
    }

    fn results(&self) -> impl Iterator<Item = (&(usize, Problem), &Answer)> {
        let answers = self.answers.iter();
        answers.map(|(&index, answer)| (&self.problems[index], answer))
    }

    /// In the order of their first problems.
    fn groups(&self) -> Vec<Group<'a>> {
        let mut groups: Vec<Group> = Vec::new();
        for (index, (_, problem)) in self.problems.iter().enumerate() {
            let (rule, kind) = (problem.game.rule(), problem.kind.as_deref());
            let verdict = self.answers.get(&index).map(|answer| answer.verdict);
            let solved = usize::from(verdict == Some(Verdict::Solved));
            match groups
                .iter_mut()
                .find(|it| (it.rule, it.kind) == (rule, kind))
            {
                Some(group) => {
                    group.positions += 1;
                    group.solved += solved;
                }
                None => groups.push(Group {
                    rule,
                    kind,
                    positions: 1,
                    solved,
                }),
            }
        }
        groups
    }
}

fn describe_failure(((line, problem), answer): (&(usize, Problem), &Answer)) -> String {
    let failure = match &answer.reply {
        Reply::Move(point, note) => {
            format!(
                "miss: it played {} ({note})",
                point.name(problem.game.size())
            )
        }
        Reply::Fault {
            reason,
            detail,
            stderr,
        } => format!("fault: {reason} ({detail}){}", quote_stderr(stderr)),
    };
    format!("line {line}: {failure}\n  {}\n", format_problem(problem))
}

fn result_json(((line, problem), answer): (&(usize, Problem), &Answer)) -> Value {
    let size = problem.game.size();
    let names = |points: &[Point]| Value::from_iter(points.iter().map(|point| point.name(size)));
    let mut result = json!({
        "line": line,
        "rule": problem.game.rule(),
        "size": size,
        "moves": format_moves(problem.game.moves(), size),
        "best": names(&problem.best),
        "avoid": names(&problem.avoid),
        "kind": problem.kind,
        "id": problem.id,
        "verdict": answer.verdict,
    });
    match &answer.reply {
        Reply::Move(point, note) => {
            result["move"] = point.name(size).into();
            result["note"] = json!(note);
        }
        Reply::Fault {
            reason,
            detail,
            stderr,
        } => result["fault"] = json!({"reason": reason, "detail": detail, "stderr": stderr}),
    }
    result
}
