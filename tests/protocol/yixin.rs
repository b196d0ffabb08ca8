//! An exchange in Yixin-Board's manner.

use crate::brain::{Brain, answers, is_move};

const POSITION: &str = "start 15\nyxboard\n2,2,2\n3,3,1\n12,12,2\ndone\n";

fn introduced() -> Brain {
    let mut brain = Brain::new();
    brain.send("info show_detail 3\ninfo usedatabase 1\nyxshowinfo\nSTART 15 15\nINFO rule 2\nINFO caution_factor 4\nINFO hash_size 8192\n");
    brain.send("INFO max_node -1\nINFO timeout_match 100000000\nINFO time_left 100000000\nINFO timeout_turn 2000000\nINFO max_depth 225\n");
    assert_eq!(brain.answer().unwrap(), "OK");
    brain
}

#[test]
fn each_search_gets_exactly_one_move_through_stops_and_undos() {
    let mut brain = introduced();
    assert!(
        brain.messages[0].starts_with("INFO MAX_THREAD_NUM ")
            && brain.messages[1].starts_with("INFO MAX_HASH_SIZE ")
    );

    assert_eq!(brain.ask(format!("yxstop\n{POSITION}yxnbest 3\n")), "OK");
    brain.await_search();
    assert!(is_move(&brain.ask("yxstop\n")));
    assert_eq!(brain.told("rule"), Some("renju"));
    assert_eq!(
        brain
            .messages
            .iter()
            .filter(|message| message.starts_with("line "))
            .count(),
        3
    );

    assert_eq!(
        brain.ask("yxquerydatabaseallt\n2,2\n3,3\ndone\nstart 15\nboard\n2,2,1\n3,3,2\ndone\n"),
        "OK"
    );
    brain.await_search();
    // An undo in mid-search: the stop, and then the shorter game.
    brain.send("yxstop\nyxstop\nyxhashclear\nstart 15\nyxboard\ndone\nyxshowforbid\nyxquerydatabaseall\ndone\nend\n");
    let rest = brain.finish();
    assert!(is_move(&rest[0]));
    assert_eq!(rest[1..], ["OK", "FORBID ."]);
}

#[test]
fn live_analysis_gives_every_line_in_the_windows_form() {
    let mut brain = introduced();
    brain.ask("start 15\nyxboard\n5,7,1\n0,0,2\n6,7,1\n0,5,2\n7,7,1\n0,10,2\ndone\nINFO max_depth 2\nyxnbest 2\n");
    let lines: Vec<_> = (0..15).map(|_| brain.line().unwrap()).collect();
    for (index, block) in lines.chunks_exact(7).enumerate() {
        let head = [
            format!("INFO PV {index}"),
            "INFO NUMPV 2".into(),
            "INFO DEPTH 1".into(),
            "INFO EVAL +M3".into(),
            "INFO WINRATE 1.00".into(),
        ];
        assert_eq!(block[..5], head);
        assert!(block[5].starts_with("INFO BESTLINE ") && block[6] == "INFO PV DONE");
    }
    assert!(lines[14].starts_with("MESSAGE REALTIME BEST "));
}

#[test]
fn without_show_detail_there_is_no_live_analysis() {
    let mut brain = Brain::new();
    brain.ask("START 15\nINFO max_depth 3\nTURN 7,7\n");
    assert!(
        brain
            .line()
            .unwrap()
            .starts_with("MESSAGE level master rule freestyle depth 3 score ")
    );
    assert!(is_move(&brain.line().unwrap()));
}

#[test]
fn the_human_sees_blacks_fouls_after_the_engines_move() {
    let stones = "5,7,2\n0,0,1\n6,7,2\n0,5,1\n7,5,2\n0,10,1\n7,6,2\n";
    let answers = answers(format!(
        "yxshowinfo\ninfo rule 2\nstart 15\nyxboard\n{stones}done\nplay 14,14\nyxshowforbid\n"
    ));
    assert_eq!(answers, ["OK", "14,14", "FORBID 0707."]);
}

#[test]
fn other_commands_of_several_lines_are_answered_once() {
    for command in [
        "yxblock\n7,7\ndone",
        "yxedittvddatabase 2 -1 5 0\n7,7\n8,8\ndone",
        "yxsoosorvstep5 2\n7,7\ndone",
        "yxsetdatabase\nC:\\start here.db",
    ] {
        let answers = answers(format!("{command}\nstart 15\n"));
        assert!(
            answers[0].starts_with("UNKNOWN ") && answers[1..] == ["OK"],
            "{answers:?}"
        );
    }
}
