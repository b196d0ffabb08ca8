//! A whole proof: the attacker's answer to every defence.

use fxhash::FxHashMap;

use super::vcf::{Answer, Effort};
use super::zone::zone;
use super::{Budget, Findings, Solver};
use crate::engine::board::Cell;
use crate::engine::board::pattern::Class;
use crate::rules::{Game, Point};

/// The memory for a step and for a listed defence, with room for their text in SGF or JSON.
const STEP_BYTES: u64 = 1024;
const DEFENCE_BYTES: u64 = 256;
const EVERY_FOUR: Effort = Effort::Thorough(u64::MAX);

/// One move of the attacker. Steps refer to each other by their place in the proof.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub attack: Point,
    /// The defences that need an answer of their own.
    pub defences: Vec<(Point, usize)>,
    /// The answer to any other move. `None` if there is none, as after a five.
    pub otherwise: Option<usize>,
    /// The five comes within this many, this move included.
    pub plies: usize,
}

/// The first step is the first move. Defences that transpose share a step.
#[derive(Clone, Debug)]
pub(crate) struct Proof {
    pub steps: Vec<Step>,
}

impl Proof {
    pub fn plies(&self) -> usize {
        self.steps[0].plies
    }

    /// From `game` to its end, against the defence that holds out longest.
    pub fn line(&self, game: &Game) -> Vec<Point> {
        let (mut played, mut step) = (game.clone(), &self.steps[0]);
        while played.play(step.attack).is_ok() {
            let is_listed = |point| step.defences.iter().any(|&(listed, _)| listed == point);
            let others = played.legal_moves().filter(|&point| !is_listed(point));
            let idle = others.min_by_key(|point| point.distance(step.attack));
            let defences = idle
                .zip(step.otherwise)
                .into_iter()
                .chain(step.defences.clone());
            let open = defences.filter(|&(point, _)| played.check(point).is_ok());
            let Some((point, next)) = open.max_by_key(|&(_, next)| self.steps[next].plies) else {
                break;
            };
            played.play(point).expect("it was checked");
            step = &self.steps[next];
        }
        played.moves()[game.moves().len()..].to_vec()
    }
}

/// Each of its methods gives `None` once the budget is over.
struct Writer<'a, 'weights, 'budget> {
    solver: &'a mut Solver<'weights>,
    budget: &'a mut Budget<'budget>,
    steps: Vec<Step>,
    /// By the hash of the position before it.
    places: FxHashMap<u64, usize>,
    /// The fives by their cell: they need no position.
    fives: FxHashMap<Cell, usize>,
}

impl Solver<'_> {
    /// Adds the proof of a first move that has been shown to win. That takes searches of its own,
    /// and if they are stopped, the move is undecided.
    pub(super) fn prove(&mut self, cell: Cell, found: &mut Findings, budget: &mut Budget) {
        let nodes = self.position.nodes();
        let steps = budget.without_node_limit(|budget| {
            let mut writer = Writer {
                solver: self,
                budget,
                steps: Vec::new(),
                places: FxHashMap::default(),
                fives: FxHashMap::default(),
            };
            writer.attack(cell).and(Some(writer.steps))
        });
        self.position.set_nodes(nodes);
        match steps {
            Some(steps) => found.proofs.push(Proof { steps }),
            None => found.undecided.push(cell.point()),
        }
    }
}

impl Writer<'_, '_, '_> {
    /// The place of the step for the attacker's position.
    fn step(&mut self) -> Option<usize> {
        let hash = self.solver.position.hash();
        if let Some(&place) = self.places.get(&hash) {
            return Some(place);
        }
        if self.budget.is_over(self.solver.position.nodes()) {
            return None;
        }
        let cell = self.winning_move()?;
        let place = self.attack(cell)?;
        self.places.insert(hash, place);
        Some(place)
    }

    /// In a position that has been shown to be won.
    fn winning_move(&mut self) -> Option<Cell> {
        let solver = &mut *self.solver;
        let by_threats = solver.nodes.get(&solver.position.hash());
        let known = solver.vcfs.next_move(&solver.position);
        let known = known.or_else(|| by_threats?.win());
        known.or_else(|| match solver.vcf(EVERY_FOUR, self.budget) {
            Answer::Win(cell) => Some(cell),
            Answer::Unknown => None,
            Answer::None => unreachable!("a defence that was not searched loses to a VCF"),
        })
    }

    fn attack(&mut self, cell: Cell) -> Option<usize> {
        let (place, position) = (self.steps.len(), &mut self.solver.position);
        let is_five = position.combo(cell, position.to_move()).is(Class::Five);
        if is_five && *self.fives.entry(cell).or_insert(place) != place {
            return Some(self.fives[&cell]);
        }
        self.budget.memory += STEP_BYTES;
        self.steps.push(Step {
            attack: cell.point(),
            defences: Vec::new(),
            otherwise: None,
            plies: 1,
        });
        if !is_five {
            self.steps[place] = self.after(cell, |writer| writer.answer_defences(cell))?;
        }
        Some(place)
    }

    /// The whole step, once `attack` is on the board.
    fn answer_defences(&mut self, attack: Cell) -> Option<Step> {
        let solver = &mut *self.solver;
        let (cells, is_threat_in_time) = match solver.threat(EVERY_FOUR, self.budget) {
            Answer::Win(_) => (zone(&mut solver.position, &solver.vcfs), true),
            Answer::None => (*solver.position.empty_cells(), false),
            Answer::Unknown => return None,
        };
        let mut defences = Vec::new();
        for cell in cells.iter() {
            if self.solver.position.is_legal(cell) {
                self.budget.memory += DEFENCE_BYTES;
                defences.push((cell.point(), self.after(cell, Self::step)?));
            }
        }
        let otherwise = match is_threat_in_time {
            true => Some(self.step_after_pass()?),
            false => None,
        };
        let next = defences.iter().map(|&(_, next)| next).chain(otherwise);
        let longest = next.map(|next| self.steps[next].plies).max();
        Some(Step {
            attack: attack.point(),
            defences,
            otherwise,
            plies: 2 + longest.unwrap_or(1),
        })
    }

    fn after<T>(&mut self, cell: Cell, write: impl FnOnce(&mut Self) -> T) -> T {
        self.solver.position.make(cell);
        let written = write(self);
        self.solver.position.undo();
        written
    }

    fn step_after_pass(&mut self) -> Option<usize> {
        // The pass takes a ply that the position does not count.
        self.solver.position.pass();
        self.solver.horizon -= 1;
        let place = self.step();
        self.solver.horizon += 1;
        self.solver.position.pass();
        place
    }
}
