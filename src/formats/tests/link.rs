use super::{assert_refused, read, turns};
use crate::formats::link::query;
use crate::{Rule, Side};

#[test]
fn links_of_version_1_open_whole() {
    for link in [
        "v=1&size=15x15&rule=renju",
        "v=1&size=15x15&rule=renju&moves=f8--g8--h6--h7--h8",
        "v=1&size=19x19&rule=caro&moves=h8i9j8&variation=h8i8k3&first_mark=O",
        "v=1&size=19x19&rule=caro&moves=h8i9j8&ply=2&result=W%2BR",
        "v=1&size=19x19&rule=caro&moves=h8&variation=h8i9",
        "v=1&size=30x9&rule=standard&black=0%2C0+29%2C8&white=1%2C1&white_begins=true\
         &moves=2%2C2&black_name=%C4%90%E1%BB%A9c+%26+co&white_name=%3Cb%3E",
    ] {
        let record = read(format!("https://example.org/caro/#study?{link}"));
        let shown = record.tree.position(record.shown.unwrap()).unwrap();
        assert_eq!(query::write(&record.game, &shown, &record.tree.facts), link);
    }
    let record = query::read("v=1&size=15&rule=caro&moves=h8i9j8&variation=h8i8k3&ply=2").unwrap();
    assert!(
        record
            .tree
            .to_sgf()
            .ends_with(";B[hh]\n(;W[ii]\n;B[jh])\n(;W[ih]\n;B[kc]))\n")
    );
    assert_eq!(
        record.shown.map(|it| record.tree[it].step.point()),
        Some("i8".parse().ok())
    );
}

#[test]
fn a_faulty_link_is_refused_by_cause() {
    assert_refused(&[
        ("#study?v=2&size=15&rule=caro", "version 2"),
        ("#study?v=1&size=15", "rule"),
        ("#review?v=1&size=15&rule=caro&moves=h8h8", "move 2 (h8)"),
        (
            "#study?v=1&size=15&rule=caro&variation=z9",
            "off the 15x15 board",
        ),
        ("#study?v=1&size=15&rule=caro&black=a1&white=a1", "taken"),
        ("renju-note.com/#gid:7", "holds no moves"),
        (
            "gomocalc.com/#/a1a1",
            "move 2 (a1): its point is already taken",
        ),
    ]);
}

#[test]
fn a_renju_note_link_has_its_own_board_and_may_show_an_earlier_move() {
    let record = read("Size: 19\nhttps://renju-note.com/#g:H8H9I9,c:2,p:A1");
    assert_eq!(
        (record.game.rule(), &*turns(&record)),
        (Rule::Renju, "h8h7i7")
    );
    let shown = &record.tree[record.shown.unwrap()];
    assert_eq!(
        (shown.step.point(), shown.notes().symbols.len()),
        ("h7".parse().ok(), 1)
    );

    let game = read("renju-note.com/#g:H8,o:i,b:A15").game;
    let owners = ["h8", "a1"].map(|name| game.owner(name.parse().unwrap()));
    assert_eq!(owners, [Some(Side::White), Some(Side::Black)]);
}
