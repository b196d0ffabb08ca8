//! A whole proof: the attacker's answer to every defence.

use crate::rules::{Game, Point};

/// One move of the attacker in a [`Proof`]. Steps refer to each other by their index in it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ProofStep {
    /// The attacker's move.
    pub attack: Point,
    /// The defences that need an answer of their own, each with the step that answers it.
    pub defences: Vec<(Point, usize)>,
    /// The step that answers any other defence. `None` if there is no other, as after a five.
    pub otherwise: Option<usize>,
    /// The five comes within this many plies, this move included.
    pub plies: usize,
}

/// A forced win, with the attacker's answer to every defence.
///
/// ```
/// use fivestone::{Game, Rule, Size, SolveOptions, parse_moves, solve};
///
/// let moves = parse_moves("h8a1i8a15j7o1j6o15")?;
/// let mut game = Game::from_moves(Size::default(), Rule::Freestyle, &moves)?;
/// let (attacker, report) = (game.to_move(), solve(&game, &SolveOptions::default())?);
///
/// // Follow the proof against a defender that plays its first legal move.
/// let steps = &report.proofs[0].steps;
/// let mut step = &steps[0];
/// game.play(step.attack)?;
/// while !game.is_over() {
///     let defence = game.legal_moves().next().unwrap();
///     let listed = step.defences.iter().find(|(point, _)| *point == defence);
///     step = &steps[listed.map(|&(_, next)| next).or(step.otherwise).unwrap()];
///     game.play(defence)?;
///     game.play(step.attack)?;
/// }
/// assert_eq!(game.winner(), Some(attacker));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Proof {
    /// The first step is the first move. Defences that transpose share a step.
    pub steps: Vec<ProofStep>,
}

impl Proof {
    /// The five comes within this many plies.
    pub fn plies(&self) -> usize {
        self.steps[0].plies
    }

    /// The moves from `game`, which was solved, to its end, against the longest defence.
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
