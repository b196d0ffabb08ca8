//! Finds problems in games. A position is kept only if the solver decides every move in it.

use std::fmt;

use super::problem::Problem;
use crate::rules::{Game, Point, Rule};
use crate::{Attack, Engine, Goal, Limits, Proof, Solution, SolveOptions, SolveReport, solve};

/// With more winning moves, a guess would often be right.
const MAX_WINNING_MOVES: usize = 4;
/// The opponent threatens to win in this many plies, as with an open three.
const THREAT_PLIES: usize = 3;
/// Most positions hold no win, so the first look at one gets one node in this many.
const FIRST_LOOK_SHARE: u64 = 3;
/// In a game that is lost anyway, a strong engine rightly sees little to choose between the moves.
/// So a search of this many nodes must leave the attacker at most this chance after a defence.
const DEFENCE_CHECK_NODES: u64 = 100_000;
const MAX_ATTACKER_CHANCE: f64 = 0.85;
/// The fewest plies of each grade of win.
const GRADES: [usize; 4] = [3, 7, 11, 15];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    /// With an index into [`GRADES`].
    Win(usize),
    Defence,
    BlockedFive,
    Foul,
}

impl Kind {
    fn of_win(plies: usize) -> Option<Self> {
        let grade = GRADES.iter().rposition(|&fewest| fewest <= plies);
        grade.map(Self::Win)
    }

    /// The kind whose answer hangs on what sets `rule` apart, and the rule without that.
    fn special(rule: Rule) -> Option<(Self, Rule)> {
        match rule {
            Rule::Freestyle | Rule::Standard => None,
            Rule::Caro => Some((Self::BlockedFive, Rule::Freestyle)),
            Rule::CaroExact => Some((Self::BlockedFive, Rule::Standard)),
            Rule::Renju => Some((Self::Foul, Rule::Freestyle)),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Win(grade) => match GRADES.get(grade + 1) {
                Some(next) => write!(formatter, "win-{}-{}", GRADES[grade], next - 2),
                None => write!(formatter, "win-{}+", GRADES[grade]),
            },
            Self::Defence => formatter.write_str("defence"),
            Self::BlockedFive => formatter.write_str("blocked-five"),
            Self::Foul => formatter.write_str("foul"),
        }
    }
}

/// What the solver has proven of a position.
struct Finding {
    kind: Kind,
    best: Vec<Point>,
    id: String,
}

pub(crate) struct SuiteMaker {
    /// For each rule and kind.
    count: usize,
    /// For each question to the solver.
    nodes: u64,
    found: Vec<(Kind, Problem)>,
}

impl SuiteMaker {
    pub fn new(count: usize, nodes: u64) -> Self {
        Self {
            count,
            nodes,
            found: Vec::new(),
        }
    }

    pub fn found(&self) -> usize {
        self.found.len()
    }

    /// Takes at most one problem of each kind from `game`, since its positions are much alike.
    pub fn add_game(&mut self, game: &Game) {
        let (mut game, mut wanted) = (game.clone(), self.wanted(game.rule()));
        while !wanted.is_empty() && game.undo().is_some() {
            if self.found.iter().all(|(_, old)| old.game != game)
                && let Some(Finding { kind, best, id }) = self.study(&game, &wanted)
            {
                wanted.retain(|&other| other != kind);
                let problem = Problem {
                    game: game.clone(),
                    best,
                    avoid: Vec::new(),
                    kind: Some(kind.to_string()),
                    id: Some(id),
                };
                self.found.push((kind, problem));
            }
        }
    }

    /// The names of the kinds that `rule` has too few of.
    pub fn short_kinds(&self, rule: Rule) -> Vec<String> {
        self.wanted(rule).iter().map(Kind::to_string).collect()
    }

    /// By rule, and then by kind.
    pub fn into_problems(mut self) -> impl Iterator<Item = Problem> {
        (self.found).sort_by_key(|(kind, problem)| (problem.game.rule() as usize, *kind));
        self.found.into_iter().map(|(_, problem)| problem)
    }

    /// In the order of [`Kind`].
    fn wanted(&self, rule: Rule) -> Vec<Kind> {
        let special = Kind::special(rule).map(|(kind, _)| kind);
        let kinds = (0..GRADES.len()).map(Kind::Win).chain([Kind::Defence]);
        let is_short = |kind: &Kind| {
            let found = self.found.iter();
            let alike = found.filter(|(other, old)| other == kind && old.game.rule() == rule);
            alike.count() < self.count
        };
        kinds.chain(special).filter(is_short).collect()
    }

    fn study(&self, game: &Game, wanted: &[Kind]) -> Option<Finding> {
        let mut passed = game.clone();
        passed.pass();
        // Without a threat to answer, the solver can seldom refute every quiet move.
        let threat = self.look(&passed, Attack::Vcf)?.proofs.pop()?;
        if threat.plies() != THREAT_PLIES {
            return None;
        }
        let special = Kind::special(game.rule()).filter(|(kind, _)| wanted.contains(kind));
        let mut finding = match self.look(game, Attack::Vct)?.proofs.first() {
            Some(win) => {
                let longest = Kind::of_win(win.plies())?;
                (special.is_some() || wanted[0] <= longest).then(|| self.find_wins(game))??
            }
            None if wanted.contains(&Kind::Defence) => {
                self.find_defence(game, threat.steps[0].attack)?
            }
            None => return None,
        };
        // The longest wins are the rarest, so they fill their own grade first.
        let is_rare = finding.kind == Kind::Win(GRADES.len() - 1) && wanted.contains(&finding.kind);
        if let Some((kind, plain_rule)) = special
            && !is_rare
            && self.differs_under(plain_rule, game, &finding) == Some(true)
        {
            finding.kind = kind;
        }
        wanted.contains(&finding.kind).then_some(finding)
    }

    fn find_wins(&self, game: &Game) -> Option<Finding> {
        let wins = self.decide(game, Goal::EveryFirstMove)?.proofs;
        if wins.len() > MAX_WINNING_MOVES {
            return None;
        }
        let shortest = self.solve(game, Goal::ShortestWin)?.proofs;
        let plies = wins.iter().chain(&shortest).map(Proof::plies).min()?;
        let mut best: Vec<_> = wins.iter().map(|win| win.steps[0].attack).collect();
        best.sort();
        Some(Finding {
            kind: Kind::of_win(plies)?,
            best,
            id: format!("{} wins within {plies} plies", game.to_move()),
        })
    }

    /// The one move after which the opponent, who threatens `attack`, has no win.
    fn find_defence(&self, game: &Game, attack: Point) -> Option<Finding> {
        let mut moves: Vec<_> = game.legal_moves().collect();
        // A second defence ends the work, and is most likely near the threat.
        moves.sort_by_key(|point| point.distance(attack));
        let mut defence = None;
        for point in moves {
            if !self.loses(game, point)? && defence.replace(point).is_some() {
                return None;
            }
        }
        Some(Finding {
            kind: Kind::Defence,
            best: vec![defence.filter(|&point| saves_the_game(game, point))?],
            id: format!("{} has one defence", game.to_move()),
        })
    }

    /// Whether the solver, given the same stones under `rule`, comes to a wrong answer.
    fn differs_under(&self, rule: Rule, game: &Game, finding: &Finding) -> Option<bool> {
        let twin = Game::from_stones(game.size(), rule, game.stones(), game.to_move()).ok()?;
        if finding.kind == Kind::Defence {
            return self.loses(&twin, finding.best[0]);
        }
        Some(match self.decide(&twin, Goal::AnyWin)?.solution {
            Solution::Win(line) => !finding.best.contains(&line[0]),
            _ => true,
        })
    }

    fn loses(&self, game: &Game, point: Point) -> Option<bool> {
        let after = game.clone().followed_by(&[point]).ok()?;
        Some(!self.decide(&after, Goal::AnyWin)?.proofs.is_empty())
    }

    fn look(&self, game: &Game, attack: Attack) -> Option<SolveReport> {
        let options = SolveOptions {
            attack,
            nodes: self.nodes.div_ceil(FIRST_LOOK_SHARE),
            ..SolveOptions::default()
        };
        solve(game, &options).ok()
    }

    /// `None` if any move is left undecided.
    fn decide(&self, game: &Game, goal: Goal) -> Option<SolveReport> {
        let report = self.solve(game, goal)?;
        report.undecided.is_empty().then_some(report)
    }

    fn solve(&self, game: &Game, goal: Goal) -> Option<SolveReport> {
        let options = SolveOptions {
            goal,
            nodes: self.nodes,
            ..SolveOptions::default()
        };
        solve(game, &options).ok()
    }
}

fn saves_the_game(game: &Game, defence: Point) -> bool {
    let attacker_chance = || {
        let after = game.clone().followed_by(&[defence]).ok()?;
        let limits = Limits::of_nodes(DEFENCE_CHECK_NODES);
        let report = Engine::new().think(&after, &limits, &mut ()).ok()?;
        Some(report.score()?.winning_chance())
    };
    attacker_chance().is_some_and(|chance| chance <= MAX_ATTACKER_CHANCE)
}
