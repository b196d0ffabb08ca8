use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{Event, KeyCode};

use crate::terminal::canvas::ClickAreas;
use crate::terminal::viewer::Viewer;
use crate::{Limits, ReadOptions, Record, Size};

#[test]
fn a_file_is_stepped_through_with_its_review() {
    let record = Record::read(
        b"a1 a15 b1 b15 c1 c15 d1 d15 o8 e15",
        &ReadOptions::default(),
    );
    let limits = Limits {
        nodes: Some(2000),
        ..Limits::default()
    };
    let mut viewer = Viewer::open(
        record.unwrap(),
        Size::default().into(),
        crate::Engine::new(),
        limits,
    )
    .unwrap();
    while viewer.review.is_none() {
        std::thread::yield_now();
        viewer.collect_review();
    }
    let mut terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
    for (key, words) in [
        (KeyCode::Right, "Move 1 of 10: X a1"),
        (KeyCode::Down, "O won at move 10"),
        (
            KeyCode::Left,
            "Move 9, X o8, missed a win and lost the game",
        ),
        (KeyCode::Char('b'), "X won at move 9"),
        (KeyCode::Esc, "Move 9 of 10: X o8"),
        (KeyCode::Up, "Faults found"),
        (KeyCode::Char('n'), "Better: "),
    ] {
        viewer.handle(&Event::Key(key.into()), &ClickAreas::default());
        terminal
            .draw(|frame| drop(viewer.draw(frame, true)))
            .unwrap();
        let screen = terminal.backend().to_string();
        assert!(screen.contains(words), "no {words:?} in\n{screen}");
    }
}
