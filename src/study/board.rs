//! The analysis board: a game to step through, one variation beside it, and stones to set up.

use crate::rules::{Game, IllegalMove, MoveError, Point, Rule, Side, Size, Stone};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct AnalysisBoard {
    game: Game,
    /// From the game's start, so it shares the moves before it branches off.
    variation: Option<Game>,
    /// How many moves of the line are on the board.
    ply: usize,
}

#[cfg_attr(not(feature = "messages"), expect(dead_code))]
impl AnalysisBoard {
    /// Starts at the game's end.
    pub fn new(game: Game) -> Self {
        Self {
            ply: game.moves().len(),
            game,
            variation: None,
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn variation(&self) -> Option<&Game> {
        self.variation.as_ref()
    }

    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The variation, or else the game.
    pub fn line(&self) -> &Game {
        self.variation().unwrap_or(&self.game)
    }

    pub fn position(&self) -> Game {
        self.line().rewound_to(self.ply)
    }

    /// How many moves the line has in common with the game.
    pub fn shared_plies(&self) -> usize {
        let pairs = self.game.moves().iter().zip(self.line().moves());
        pairs.take_while(|(played, tried)| played == tried).count()
    }

    pub fn go_to(&mut self, ply: usize) {
        self.ply = ply.min(self.line().moves().len());
    }

    /// Drops the variation, and goes back to where it branched off.
    pub fn return_to_game(&mut self) {
        self.ply = self.ply.min(self.shared_plies());
        self.variation = None;
    }

    /// Follows the line or the game if it goes on with this move, and otherwise branches off.
    pub fn play(&mut self, point: Point) -> Result<(), MoveError> {
        let mut position = self.position();
        position.play(point)?;
        if self.line().moves().starts_with(position.moves()) {
            self.ply += 1;
        } else {
            self.follow(position);
        }
        Ok(())
    }

    /// Shows `moves` in place of the game's own from `ply` on.
    pub fn branch(&mut self, ply: usize, moves: &[Point]) -> Result<(), IllegalMove> {
        self.show(self.game.rewound_to(ply).followed_by(moves)?);
        Ok(())
    }

    /// Goes to the end of a line that has the game's start. The game stays as it is.
    pub fn show(&mut self, line: Game) {
        self.ply = line.moves().len();
        self.variation = (!self.game.moves().starts_with(line.moves())).then_some(line);
    }

    /// Starts afresh from the position, with `point` holding this side's stone or none.
    pub fn put(&mut self, point: Point, side: Option<Side>) -> Result<(), MoveError> {
        let position = self.position();
        let others = position.stones().filter(|&(other, _)| other != point);
        let stones = others.chain(side.map(|side| (point, Stone::from(side))));
        self.set_up(stones, position.to_move())
    }

    /// Starts afresh from the position, with `side` to move.
    pub fn give_move(&mut self, side: Side) -> Result<(), MoveError> {
        self.set_up(self.position().stones(), side)
    }

    /// The same stones and moves on another board or under another rule.
    pub fn transferred(&self, size: Size, rule: Rule) -> anyhow::Result<Self> {
        let start = self.game.rewound_to(0);
        let start = Game::from_stones(size, rule, start.stones(), start.to_move())?;
        let replay = |line: &Game| start.clone().replay(&line.turns());
        Ok(Self {
            game: replay(&self.game)?,
            variation: self.variation().map(replay).transpose()?,
            ply: self.ply,
        })
    }

    fn set_up(
        &mut self,
        stones: impl Iterator<Item = (Point, Stone)>,
        to_move: Side,
    ) -> Result<(), MoveError> {
        let (size, rule) = (self.game.size(), self.game.rule());
        *self = Self::new(Game::from_stones(size, rule, stones, to_move)?);
        Ok(())
    }

    /// A line that goes on from the game's end becomes the game.
    fn follow(&mut self, line: Game) {
        if self.variation.is_none() && line.moves().starts_with(self.game.moves()) {
            self.game.clone_from(&line);
        }
        self.show(line);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{format_moves, parse_moves};

    fn board(moves: &str) -> AnalysisBoard {
        let game = Game::from_moves(Size::default(), Rule::Caro, &parse_moves(moves).unwrap());
        AnalysisBoard::new(game.unwrap())
    }

    fn lines(board: &AnalysisBoard) -> [String; 2] {
        [board.game(), board.line()].map(|line| format_moves(line.moves(), line.size()))
    }

    #[test]
    fn other_moves_are_tried_without_harm_to_the_game() {
        let mut board = board("h8i9j8");
        board.go_to(1);
        for name in ["i9", "a1", "b2"] {
            board.play(name.parse().unwrap()).unwrap();
        }
        assert_eq!(lines(&board), ["h8i9j8", "h8i9a1b2"]);
        board.return_to_game();
        assert_eq!((board.ply(), board.variation()), (2, None));
        for name in ["j8", "k8"] {
            board.play(name.parse().unwrap()).unwrap();
        }
        assert_eq!(lines(&board), ["h8i9j8k8"; 2]);
    }

    #[test]
    fn setting_up_starts_from_the_position_shown() {
        let mut board = board("h8i9j8");
        board.go_to(2);
        board.put("h8".parse().unwrap(), Some(Side::White)).unwrap();
        board.put("i9".parse().unwrap(), None).unwrap();
        board.give_move(Side::White).unwrap();
        let position = board.position();
        let stones: Vec<_> = position.stones().collect();
        assert_eq!(stones, [(Point::new(7, 7), Stone::White)]);
        assert_eq!((position.to_move(), board.ply()), (Side::White, 0));
        assert!(
            board
                .transferred(Size::new(5, 5).unwrap(), Rule::Caro)
                .is_err()
        );
    }
}
