//! Limits, and commands that come during a search.

use crate::brain::{Brain, QUIET, RACE, is_move};

/// In a search that would take 20 minutes.
fn thinking() -> Brain {
    let mut brain = Brain::new();
    brain.ask(format!(
        "START 15\nINFO show_detail 1\nINFO timeout_turn 1200000\n{QUIET}"
    ));
    brain.await_search();
    brain
}

#[test]
fn limits_and_stop_act_at_once_and_other_commands_wait() {
    for command in [
        "INFO timeout_turn 0",
        "INFO time_left -5",
        "INFO max_node 1",
        "INFO max_depth 1",
        "YXSTOP",
    ] {
        let mut brain = thinking();
        assert!(
            is_move(&brain.ask(format!("ABOUT\n{command}\n"))),
            "{command}"
        );
        assert!(brain.answer().unwrap().starts_with("name="));
    }
}

#[test]
fn end_stops_the_search_and_each_request_is_still_answered() {
    let mut brain = thinking();
    brain.send(format!("{QUIET}END\nABOUT\n"));
    let answers = brain.finish();
    assert!(
        answers.len() == 2 && answers.iter().all(|answer| is_move(answer)),
        "{answers:?}"
    );
}

#[test]
fn a_piped_script_runs_each_search_in_full() {
    let mut brain = Brain::new();
    let padding = "INFO folder x\n".repeat(2000);
    brain.send(format!("START 15\nINFO timeout_turn 0\nINFO max_node 20000\n{QUIET}INFO max_node 30000\n{QUIET}{padding}END\n"));
    brain.answer();
    for nodes in ["20000", "30000"] {
        brain.answer();
        assert_eq!(brain.reported("nodes"), Some(nodes));
    }
}

#[test]
fn a_waiting_stop_ends_only_the_search_before_it() {
    let mut brain = Brain::new();
    brain.ask(format!(
        "START 15\nINFO max_node 20000\n{QUIET}INFO max_node 900000000\n{QUIET}YXSTOP\n"
    ));
    brain.answer();
    assert_eq!(brain.reported("nodes"), Some("20000"));
    assert_eq!(brain.finish().len(), 1);
}

#[test]
fn the_end_of_input_stops_a_search_without_a_limit() {
    let mut brain = Brain::new();
    brain.ask(format!(
        "START 15\nINFO timeout_turn 2000000\nINFO max_depth 225\nINFO max_node -1\n{QUIET}"
    ));
    assert_eq!(brain.finish().len(), 1);
}

#[test]
fn no_time_left_means_no_search() {
    let mut brain = Brain::new();
    brain.ask(format!(
        "START 15\nINFO timeout_turn 1200000\nINFO time_left 0\n{QUIET}"
    ));
    assert!(is_move(&brain.answer().unwrap()));
    assert_eq!(
        (brain.reported("level"), brain.reported("depth")),
        (Some("master"), None)
    );
}

#[test]
fn the_summary_gives_a_forced_result_in_plies() {
    let mut brain = Brain::new();
    brain.ask("START 15\nINFO max_depth 4\n");
    for (stones, score) in [
        (RACE, "score mate 1 "),
        ("5,7,1\n6,7,1\n7,7,1\n", "score mate 3 "),
        ("5,7,2\n6,7,2\n7,7,2\n8,7,2\n", "score mate -2 "),
    ] {
        brain.ask(format!("BOARD\n{stones}DONE\n"));
        assert!(
            brain.messages.last().unwrap().contains(score),
            "{:?}",
            brain.messages
        );
    }
}

#[test]
fn threads_and_pondering_leave_one_answer_for_each_request() {
    let mut brain = Brain::new();
    brain.ask("START 15\nINFO thread_num 3\nINFO pondering 1\nINFO max_depth 5\n");
    for request in [QUIET, "TURN 14,0\n", "TURN 0,14\n"] {
        assert!(is_move(&brain.ask(request)));
    }
    assert!(brain.finish().is_empty());
}

#[test]
fn threads_share_a_node_limit() {
    let mut brain = Brain::new();
    brain.ask("START 15\nINFO thread_num 2\nINFO max_node 50000\n");
    brain.ask(QUIET);
    let nodes: u64 = brain.reported("nodes").unwrap().parse().unwrap();
    assert!((50_000..55_000).contains(&nodes), "{nodes}");
}

#[cfg(unix)]
#[test]
fn closed_output_is_a_quiet_exit() {
    use std::io::Write;
    use std::process::{Command, Stdio};

    let mut command = Command::new(crate::brain::ENGINE);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    child
        .stdin
        .as_mut()
        .unwrap()
        .write_all(b"START 15\n")
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_level_with_a_time_cap_keeps_to_it_and_is_not_stopped_by_the_end_of_input() {
    let mut brain = Brain::new();
    brain.ask(format!(
        "START 15\nINFO level expert\nINFO max_depth 100\n{QUIET}"
    ));
    assert!(is_move(&brain.answer().unwrap()));
    brain.send(format!("INFO level hard\n{QUIET}END\n"));
    brain.finish();
    assert!(brain.reported("depth").is_some());
}

#[test]
fn move_now_ends_the_search_for_a_swap2_opening() {
    let mut brain = Brain::new();
    brain.ask("START 15\nINFO timeout_turn 1200000\nSWAP2BOARD\nDONE\n");
    std::thread::sleep(std::time::Duration::from_millis(300));
    assert_eq!(
        brain
            .ask("INFO timeout_turn 0\n")
            .split(' ')
            .filter(|point| is_move(point))
            .count(),
        3
    );
}
