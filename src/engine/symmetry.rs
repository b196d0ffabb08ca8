//! The reflections and rotations that leave a position's stones as they are.

use crate::rules::{Game, Point};

/// The matrices of the square's symmetries, without the identity.
const MATRICES: [[[i32; 2]; 2]; 7] = [
    [[-1, 0], [0, 1]],
    [[1, 0], [0, -1]],
    [[0, 1], [1, 0]],
    [[0, -1], [-1, 0]],
    [[0, -1], [1, 0]],
    [[-1, 0], [0, -1]],
    [[0, 1], [-1, 0]],
];

/// One about the middle of the stones, wherever they are. That takes in the board's own symmetries.
pub(super) struct Symmetry {
    matrix: [[i32; 2]; 2],
    /// Doubled, since it may lie between points.
    centre: [i32; 2],
}

impl Symmetry {
    pub fn all_of(game: &Game) -> Vec<Self> {
        let size = game.size();
        let middle = |coordinate: fn(Point) -> u8, length: u8| {
            let all = || game.stones().map(|(point, _)| coordinate(point));
            i32::from(all().min().unwrap_or(0) + all().max().unwrap_or(length - 1))
        };
        let centre = [
            middle(|point| point.x, size.width()),
            middle(|point| point.y, size.height()),
        ];
        let keeps_stones = |symmetry: &Self| {
            game.stones().all(|(point, stone)| {
                symmetry.image(point).and_then(|image| game.stone(image)) == Some(stone)
            })
        };
        let all = MATRICES.into_iter().map(|matrix| Self { matrix, centre });
        all.filter(keeps_stones).collect()
    }

    /// `None` if it falls between points, or before the first row or column.
    pub fn image(&self, point: Point) -> Option<Point> {
        let x = 2 * i32::from(point.x) - self.centre[0];
        let y = 2 * i32::from(point.y) - self.centre[1];
        let coordinate = |axis: usize| {
            let [by_x, by_y] = self.matrix[axis];
            let doubled = self.centre[axis] + by_x * x + by_y * y;
            u8::try_from(doubled / 2).ok().filter(|_| doubled % 2 == 0)
        };
        Some(Point::new(coordinate(0)?, coordinate(1)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::fixtures::Drawing;
    use crate::rules::{Rule, Side};

    #[test]
    fn the_images_of_a_point_are_those_drawn() {
        for rows in [
            ". ? . . .
             . X O . .
             . . X . .
             . O . . .",
            ". . . . . . . .
             ? . X . * . . .
             . . O . . . . .
             . . X . . . . .
             . . O . . . . .",
            ". . ? . . .
             . X O * . .
             * O X . . .
             . * . . . .",
            "? . . . . .
             . X O . . .
             . . O X . .
             . . . . * .",
            ". ? . . . * .
             . . . X . . .
             . . O . O . .
             . . . X . . .
             . * . . . * .",
        ] {
            let drawing = Drawing::new(rows);
            let symmetries = Symmetry::all_of(&drawing.game(Rule::Renju, Side::Black));
            let point = drawing.marked('?')[0];
            let mut images: Vec<_> = symmetries.iter().flat_map(|it| it.image(point)).collect();
            images.sort_by_key(|image| (image.y, image.x));
            assert_eq!(images, drawing.marked('*'), "{rows}");
        }
    }
}
