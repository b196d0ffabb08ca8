//! SGF goes in and out of the tree without loss.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{assert_refused, every_game, read, turns};
use crate::engine::Random;
use crate::formats::tree::{Continuation, Evaluation, Facts, GameTree, Glyph, MoveReview};
use crate::formats::tree::{MAX_DEPTH, MAX_NODES, Notes, SetUp, Step, Symbol};
use crate::rules::{Mark, Point, Rule, Score, Side, Size};
use crate::{Format, Game, Record};

struct TreeMaker {
    random: Random,
    size: Size,
}

impl TreeMaker {
    fn pick<Item: Clone>(&mut self, items: &[Item]) -> Item {
        items.choose(&mut self.random).unwrap().clone()
    }

    fn sometimes<Item: Default>(&mut self, make: impl FnOnce(&mut Self) -> Item) -> Item {
        match self.random.random_ratio(1, 4) {
            true => make(self),
            false => Item::default(),
        }
    }

    fn point(&mut self) -> Point {
        let x = self.random.random_range(0..self.size.width());
        Point::new(x, self.random.random_range(0..self.size.height()))
    }

    fn points(&mut self) -> Vec<Point> {
        (0..self.random.random_range(1..5))
            .map(|_| self.point())
            .collect()
    }

    fn text(&mut self) -> String {
        let parts = [
            "a",
            " ",
            "\n",
            "\n\n",
            "\\",
            "]",
            "[",
            ":",
            ";W[aa",
            ";CA[klingon",
            "(;",
            ")",
            "Đức",
            "表",
            "\t",
        ];
        (0..self.random.random_range(1..6))
            .map(|_| self.pick(&parts))
            .collect()
    }

    fn fact(&mut self) -> String {
        self.sometimes(|maker| maker.text().trim().into())
    }

    fn score(&mut self) -> Score {
        let number = self.random.random_range(-3000..3000);
        self.pick(&[Score::Estimate(number), Score::Mate(number)])
    }

    fn line(&mut self) -> Continuation {
        let (moves, score) = (self.points(), self.score());
        Continuation { moves, score }
    }

    fn notes(&mut self) -> Notes {
        let symbol = |maker: &mut Self| {
            let label = Symbol::Label(maker.text());
            maker.pick(&[
                Symbol::Circle,
                Symbol::Cross,
                Symbol::Square,
                Symbol::Triangle,
                label,
            ])
        };
        let others = [
            "XY[1][a\\]b\\:c]",
            "5A[aa][bb]",
            "BL[12.5]N[name]",
            "TR[]",
            "BM[7]",
        ];
        Notes {
            comment: self.sometimes(Self::text),
            glyph: self.sometimes(|maker| Some(maker.pick(&Glyph::ALL))),
            symbols: self
                .sometimes(|it| it.points().into_iter().map(|at| (symbol(it), at)).collect()),
            evaluation: self.sometimes(|maker| {
                Some(Evaluation {
                    milliseconds: maker.sometimes(|maker| Some(maker.random.random())),
                    depth: maker.sometimes(|maker| Some(maker.random.random())),
                    score: maker.sometimes(|maker| Some(maker.score())),
                    line: maker.sometimes(Self::points),
                })
            }),
            review: self.sometimes(|maker| {
                Some(MoveReview {
                    played: maker.line(),
                    best: maker.line(),
                    owns_glyph: maker.random.random(),
                })
            }),
            remark: self.sometimes(Self::text),
            other: self.sometimes(|maker| maker.pick(&others).into()),
        }
    }

    fn step(&mut self) -> Step {
        let (side, point) = (self.pick(&Side::BOTH), self.point());
        let owners = [Some(Side::Black), Some(Side::White), None];
        let stones = self.points().into_iter().map(|it| (it, self.pick(&owners)));
        let set_up = SetUp {
            stones: stones.collect(),
            to_move: self.pick(&owners),
        };
        let others = [
            Step::None,
            Step::Move(side, None),
            Step::SetUp(set_up.into()),
        ];
        match self.random.random_ratio(1, 5) {
            true => self.pick(&others),
            false => Step::Move(side, Some(point)),
        }
    }

    /// Its main line is legal, and its variations may be anything.
    fn tree(&mut self) -> GameTree {
        let mut tree = GameTree::new(self.size, self.pick(&Rule::ALL));
        let mut nodes = vec![GameTree::ROOT];
        for _ in 0..self.random.random_range(0..80) {
            let (last, any) = (nodes[nodes.len() - 1], self.pick(&nodes));
            let (parent, step) = (self.pick(&[last, last, any]), self.step());
            let node = tree.add(parent, step).unwrap();
            *tree[node].notes_mut() = self.sometimes(Self::notes);
            let last = std::iter::successors(Some(GameTree::ROOT), |&it| {
                tree[it].children().first().copied()
            })
            .last();
            match tree.position(last.unwrap()).is_ok() && tree.game().is_ok() {
                true => nodes.push(node),
                false => tree.cut_after(parent),
            }
        }
        *tree[GameTree::ROOT].notes_mut() = self.notes();
        let results = ["B+", "W+R", "B+T", "W+F", "B+3.5", "0", "Void"];
        tree.facts = Facts {
            names: [self.fact(), self.fact()],
            result: self.pick(&results).parse().ok(),
            title: self.fact(),
            event: self.fact(),
            date: self.fact(),
            comment: self.fact(),
            rule_name: self.sometimes(|maker| maker.pick(&["Soosyrv-8", "Swap2"]).into()),
            first_mark: self.pick(&[Mark::X, Mark::O]),
            is_draft: self.random.random(),
            review_nodes: self.sometimes(|maker| Some(maker.random.random())),
        };
        tree
    }
}

fn written(file: &str) -> String {
    String::from_utf8(read(file).write(Format::Sgf).unwrap()).unwrap()
}

#[test]
fn random_trees_are_read_back_equal() {
    let mut forks = 0;
    for seed in 0..1000 {
        let mut random = Random::seed_from_u64(seed);
        let size = Size::new(random.random_range(5..=32), random.random_range(5..=32)).unwrap();
        let tree = TreeMaker { random, size }.tree();
        let sgf = tree.to_sgf();
        let again = read(&sgf).tree;
        assert!(again == tree, "seed {seed}:\n{sgf}\n{}", again.to_sgf());
        assert!(
            again
                .preorder()
                .enumerate()
                .all(|(place, node)| node.index() == place)
        );
        forks += tree
            .preorder()
            .filter(|&it| tree.begins_variation(it))
            .count();
    }
    assert!(forks > 3000, "{forks}");
}

#[test]
fn whatever_a_file_held_is_written_again() {
    let file = "(;GM[1]AP[Some\\:thing:2]RU[Soosyrv-8]PB[Ann]BR[3d]RE[W+Resign]DT[2024-05-01]C[ first ]\
        ;B[hh]BL[30]TR[aa:ab]LB[cc:x\\]y](;W[ii]TE[1];B[resign])(;W[hh];W[a1]ZZ[aa]))";
    let expected = "(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[Soosyrv-8]PB[Ann]DT[2024-05-01]RE[W+R]C[ first ]\
        AP[Some\\:thing:2]BR[3d]\n;B[hh]TR[aa][ab]LB[cc:x\\]y]BL[30]\n(;W[ii]TE[1]\n;B[resign])\n\
        (;W[hh]\n;W[a1]ZZ[aa]))\n";
    assert_eq!(written(file), expected);
    assert_eq!(written(expected), expected);
    assert!(written("(;B[hh];W[resign])").contains("RE[B+R]"));
    assert!(!written("(;B[hh];W[resign];W[ii])").contains("RE["));
}

#[test]
fn a_remark_that_someone_has_changed_becomes_their_comment() {
    let notes = |comment| {
        let tree = read(format!("(;;B[hh]C[{comment}]FSREMARK[X: 55%])")).tree;
        let notes = tree[tree.main_end()].notes();
        (notes.comment.clone(), notes.remark.clone())
    };
    assert_eq!(notes("Mine\n\nX: 55%"), ("Mine".into(), "X: 55%".into()));
    assert_eq!(
        notes("X: 55% seems low"),
        ("X: 55% seems low".into(), "".into())
    );
}

#[test]
fn a_record_whose_game_was_changed_writes_that_game() {
    let mut record = read("(;B[hh]C[note];W[ii])");
    record.game.undo();
    assert_eq!(turns(&read(record.write(Format::Sgf).unwrap())), "h8");
    record.game = Game::new(Size::LARGEST, Rule::Caro);
    assert_eq!(read(record.write(Format::Sgf).unwrap()).game, record.game);
}

#[test]
fn a_game_keeps_its_marks_its_rule_and_its_result_in_both_formats() {
    let record = read("x/#study?v=1&size=19&rule=caro&moves=h8i9&first_mark=O&result=0");
    for format in [Format::Sgf, Format::Psq] {
        let Record { tree, .. } = read(record.write(format).unwrap());
        assert_eq!(tree, record.tree);
    }
}

#[test]
fn a_five_that_was_set_up_has_won() {
    assert_eq!(
        read("(;AB[aa:ea]AW[ab:db])").game.winner(),
        Some(Side::Black)
    );
    assert_eq!(read("(;RU[caro]AB[ba:fa]AW[aa][ga])").game.winner(), None);
}

#[test]
fn a_game_with_broken_syntax_does_not_hide_the_others() {
    for broken in ["(;GM[4];B[aa];W)", "(;GM[4];B[aa]", "(;GM[4];B[aa];W[aa])"] {
        let games = every_game(&format!("{broken}\n(;GM[4];B[bb])\n(;SZ[9];B[cc]"), "15");
        assert!(
            matches!(&games[..], [Err(_), Ok(moves), Err(_)] if moves == "b2"),
            "{games:?}"
        );
    }
}

#[test]
fn a_tree_past_a_limit_is_refused() {
    let nested = |depth| format!("{}B[aa]{}", "(;".repeat(depth), ")".repeat(depth));
    assert_eq!(turns(&read(nested(MAX_DEPTH))), "a1");
    assert_refused(&[
        (&nested(200_000), "over the limit of 5000"),
        (
            &format!("({})", ";".repeat(MAX_DEPTH + 2)),
            "over the limit of 5000",
        ),
        (
            &format!("(;{})", "(;)".repeat(MAX_NODES + 1)),
            "over the limit of 1000000 moves",
        ),
        (&"(;)".repeat(1_000_001), "over the limit of 1000000 games"),
        (&"-- ".repeat(MAX_DEPTH + 1), "over the limit of 5000"),
    ]);
}
