//! Exchanges in the manner of the two Yixin-Boards, accreator's original and dhbloo's.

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
    assert_eq!(brain.reported("rule"), Some("renju"));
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
        "yxblockpath\n7,7\ndone",
        "yxedittextdatabase \"say \\\"\nbegin\ndone\nend\nthere\\\\\"7,7\n8,8\ndone",
        "yxedittextdatabase \"on an empty board\"done",
        "yxedittvddatabase 2 -1 5 0\n7,7\n8,8\ndone",
        "yxsetdatabase\nC:\\start here.db",
    ] {
        let answers = answers(format!("{command}\nstart 15\n"));
        assert!(
            answers[0].starts_with("UNKNOWN ") && answers[1..] == ["OK"],
            "{answers:?}"
        );
    }
}

/// Every line that a script brings, after a greeting.
fn transcript(greeting: &str, script: &str) -> Vec<String> {
    let mut brain = Brain::new();
    brain.send(format!("{greeting}INFO max_node 60000\n{script}about\n"));
    let lines = std::iter::from_fn(|| brain.line().filter(|line| !line.starts_with("name=")));
    lines.collect()
}

fn after<'a>(lines: &'a [String], start: &str) -> Vec<&'a str> {
    lines
        .iter()
        .filter_map(|line| line.strip_prefix(start))
        .collect()
}

#[test]
fn the_original_gets_only_messages_and_moves_on_its_rectangle() {
    // Rows 0 to 8 and columns 0 to 19. The opponent has four in row 2, open at column 19.
    let four = "2,15,2\n2,14,1\n2,16,2\n8,0,1\n2,17,2\n8,5,1\n2,18,2\ndone\n";
    let three = "8,8,2\n0,0,1\n8,9,2\n0,19,1\n8,10,2\ndone\n";
    let script = format!(
        "start 20 9\nboard\n{four}start 20 9\nyxboard\n{three}yxsearchdefend\nstart 20 9\nyxswap2step1\n\
         start 20 9\nyxboard\n4,9,2\n0,0,1\n4,10,2\n0,19,1\n4,11,2\n8,0,1\n4,12,2\ndone\nyxswap2step2\n\
         start 20 9\nyxboard\n0,0,2\n4,9,1\n0,19,2\n4,10,1\n8,0,2\ndone\nyxswap2step3\n"
    );
    let lines = transcript("info show_detail 1\nyxshowinfo\nSTART 20 9\n", &script);
    let moves: Vec<_> = lines
        .iter()
        .filter(|line| !line.starts_with("MESSAGE ") && *line != "OK")
        .collect();
    assert!(
        moves.len() == 2 && moves[0] == "2,19" && ["8,7", "8,11"].contains(&&**moves[1]),
        "{moves:?}"
    );
    for kind in ["BEST 2,19", "VAL ", "PV 2,19", "LOSE 8,6"] {
        assert!(
            !after(&lines, &format!("MESSAGE REALTIME {kind}")).is_empty(),
            "{kind}"
        );
    }
    let swap2 = after(&lines, "MESSAGE SWAP2 ");
    assert!((0..3).all(|index| swap2[index].starts_with(&format!("MOVE{} ", index + 1))));
    assert_eq!(swap2[3..], ["SWAP1 YES", "SWAP2 NO"]);
}

#[test]
fn dhbloos_blocks_moves_and_asks_for_balance() {
    let five = "start 15\nboard\n0,0,1\n9,9,2\n0,1,1\n5,9,2\n0,2,1\n9,5,2\n0,3,1\n14,14,2\ndone\n";
    let opening = "start 15\nyxboard\n7,7,2\ndone\n";
    let script = format!(
        "yxblock\n0,4\ndone\n{five}yxblockundo\n0,4\ndone\n{five}yxblock\n0,4\ndone\nyxblockreset\n{five}\
         {opening}yxbalanceone -300\n{opening}yxbalancetwo 0\n"
    );
    let lines = transcript("info show_detail 3\nyxshowinfo\nSTART 15\n", &script);
    let answers: Vec<_> = lines
        .iter()
        .filter(|line| line.starts_with(char::is_numeric))
        .collect();
    assert!(
        answers[0] != "0,4" && answers[1..3] == ["0,4"; 2],
        "{answers:?}"
    );
    assert!(
        is_move(answers[3]) && answers[4].split(' ').filter(|point| is_move(point)).count() == 2
    );
    let score = after(&lines, "INFO EVAL ").pop().unwrap();
    assert!(score.parse::<i32>().unwrap().abs() < 100, "{score}");
}

#[test]
fn every_step_of_soosyrv_gets_its_answer() {
    let (three, four) = ("7,7\n6,7\n5,9\n", "7,7\n6,7\n5,9\n6,8\n");
    let script = format!(
        "yxsoosorvstep1\nyxsoosorvstep2\n{three}done\nyxsoosorvstep3\n{three}done\n\
         yxsoosorvstep4 2\n{four}done\nyxsoosorvstep5 2\n{four}done\nyxsoosorvstep6\n{four}6,9\n0,0\ndone\n"
    );
    let lines = transcript("yxshowinfo\nINFO rule 2\nSTART 15\n", &script);
    let answers = after(&lines, "MESSAGE SOOSORV ");
    let starts = [
        "MOVE1 7 7",
        "MOVE2",
        "MOVE3",
        "SWAP1",
        "MOVE4",
        "SWAP2",
        "MOVE5 REFRESH",
        "MOVE5 ",
        "MOVE5 ",
        "MOVE5 DONE",
        "MOVE5C 0 0",
    ];
    assert_eq!(answers.len(), starts.len(), "{answers:?}");
    assert!(
        answers
            .iter()
            .zip(starts)
            .all(|(answer, start)| answer.starts_with(start)),
        "{answers:?}"
    );
}

/// The points that step 5 of Soosyrv offers.
fn fifth_moves(stones: &str) -> Vec<(i32, i32)> {
    let script = format!("yxsoosorvstep5 8\n{}\ndone\n", stones.replace(' ', "\n"));
    let lines = transcript("INFO rule renju\nSTART 15\n", &script);
    let offers = after(&lines, "MESSAGE SOOSORV MOVE5 ").into_iter();
    let pairs = offers.filter_map(|offer| offer.split_once(' '));
    pairs
        .map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap()))
        .collect()
}

#[test]
fn no_two_fifth_moves_are_symmetric() {
    let check = |stones, image: fn(i32, i32) -> (i32, i32)| {
        let offers = fifth_moves(stones);
        assert_eq!(offers.len(), 8);
        for &(x, y) in &offers {
            let twin = image(x, y);
            assert!(twin == (x, y) || !offers.contains(&twin), "{offers:?}");
        }
    };
    check("7,7 8,7 5,7 6,7", |x, y| (x, 14 - y));
    check("7,7 8,8 9,9 6,6", |x, y| (y, x));
    check("7,7 8,6 6,8 5,9", |x, y| (14 - y, 14 - x));
    // A half turn about a point that is not the board's centre.
    check("7,7 8,7 9,8 8,8", |x, y| (16 - x, 15 - y));
}

#[test]
fn black_swaps_if_it_has_fewer_good_fifth_moves_than_it_must_offer() {
    // Only a few moves keep Black ahead.
    let answer = |offers| {
        let script = format!("yxsoosorvstep4 {offers}\n7,7\n8,7\n6,6\n8,8\ndone\n");
        transcript("INFO rule renju\nSTART 15\n", &script).pop()
    };
    assert_eq!(answer("1").unwrap(), "MESSAGE SOOSORV SWAP2 NO");
    assert_eq!(answer("8").unwrap(), "MESSAGE SOOSORV SWAP2 YES");
    for offers in ["0", "9", "two"] {
        assert!(answer(offers).unwrap().starts_with("ERROR the number of"));
    }
}

#[test]
fn scripts_get_uci_like_lines_and_can_stop() {
    let three = "BOARD\n5,14,1\n0,0,2\n6,14,1\n0,5,2\n7,14,1\n3,14,2\nDONE\n";
    let lines = transcript("INFO messages ucilike\nSTART 15\n", three);
    let [.., message, played] = &lines[..] else {
        panic!("{lines:?}")
    };
    assert!(
        message.starts_with("MESSAGE depth 1-3 ev +M3 n ") && message.contains(" pv i15 "),
        "{message}"
    );
    assert_eq!(played, "8,14");

    let mut brain = introduced();
    brain.send("TURN 7,7\n");
    brain.await_search();
    assert!(is_move(&brain.ask("STOP\n")));
}

#[test]
fn the_best_lines_are_masters_at_any_level() {
    let mut brain = Brain::new();
    brain.send("START 15\nINFO level easy\nINFO max_depth 2\nyxboard\n7,7,2\ndone\nyxnbest 3\n");
    brain.finish();
    let lines = brain.messages.iter().filter(|it| it.starts_with("line "));
    assert_eq!(
        (lines.count(), brain.reported("level")),
        (3, Some("master"))
    );
}
