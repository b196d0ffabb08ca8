//! A whole proof: the attacker's answer to every defence.

use fxhash::FxHashMap;

use super::vcf::{Answer, Effort};
use super::zone::zone;
use super::{Budget, Solver};
use crate::engine::board::Cell;
use crate::engine::board::pattern::Class;
use crate::rules::{Game, Point};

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

struct Writer<'a, 'weights> {
    solver: &'a mut Solver<'weights>,
    steps: Vec<Step>,
    /// By the hash of the position before it.
    places: FxHashMap<u64, usize>,
    /// The fives by their cell: they need no position.
    fives: FxHashMap<Cell, usize>,
}

impl Solver<'_> {
    /// For a first move that has been shown to win.
    pub(super) fn proof(&mut self, cell: Cell) -> Proof {
        let mut writer = Writer {
            solver: self,
            steps: Vec::new(),
            places: FxHashMap::default(),
            fives: FxHashMap::default(),
        };
        writer.attack(cell);
        Proof {
            steps: writer.steps,
        }
    }

    /// In a position that has been shown to be won.
    fn winning_move(&mut self) -> Cell {
        let by_threats = self.nodes.get(&self.position.hash());
        let known = self.vcfs.next_move(&self.position);
        known.or_else(|| by_threats?.win()).unwrap_or_else(|| {
            match unlimited(|effort, budget| self.vcf(effort, budget)) {
                Answer::Win(cell) => cell,
                _ => unreachable!("a defence that was not searched loses to a VCF"),
            }
        })
    }
}

fn unlimited(search: impl FnOnce(Effort, &mut Budget) -> Answer) -> Answer {
    search(
        Effort::Thorough(u64::MAX),
        &mut Budget::new(u64::MAX, &mut |_| false),
    )
}

impl Writer<'_, '_> {
    /// The place of the step for the attacker's position.
    fn step(&mut self) -> usize {
        let hash = self.solver.position.hash();
        if let Some(&place) = self.places.get(&hash) {
            return place;
        }
        let cell = self.solver.winning_move();
        let place = self.attack(cell);
        self.places.insert(hash, place);
        place
    }

    fn attack(&mut self, cell: Cell) -> usize {
        let (place, position) = (self.steps.len(), &mut self.solver.position);
        let is_five = position.mix(cell, position.to_move()).is(Class::Five);
        if is_five && *self.fives.entry(cell).or_insert(place) != place {
            return self.fives[&cell];
        }
        self.steps.push(Step {
            attack: cell.point(),
            defences: Vec::new(),
            otherwise: None,
            plies: 1,
        });
        if !is_five {
            position.make(cell);
            self.answer_defences(place);
            self.solver.position.undo();
        }
        place
    }

    fn answer_defences(&mut self, place: usize) {
        let solver = &mut *self.solver;
        let threat = unlimited(|effort, budget| solver.threat(effort, budget));
        let is_threat_in_time = matches!(threat, Answer::Win(_));
        let cells = match is_threat_in_time {
            true => zone(&mut solver.position, &solver.vcfs),
            false => *solver.position.empty_cells(),
        };
        let mut defences = Vec::new();
        for cell in cells.iter() {
            if self.solver.position.is_legal(cell) {
                self.solver.position.make(cell);
                defences.push((cell.point(), self.step()));
                self.solver.position.undo();
            }
        }
        let otherwise = is_threat_in_time.then(|| self.step_after_pass());
        let next = defences.iter().map(|&(_, next)| next).chain(otherwise);
        let longest = next.map(|next| self.steps[next].plies).max();
        let step = &mut self.steps[place];
        (step.defences, step.otherwise) = (defences, otherwise);
        step.plies = 2 + longest.unwrap_or(1);
    }

    fn step_after_pass(&mut self) -> usize {
        // The pass takes a ply that the position does not count.
        self.solver.position.pass();
        self.solver.horizon -= 1;
        let place = self.step();
        self.solver.horizon += 1;
        self.solver.position.pass();
        place
    }
}
