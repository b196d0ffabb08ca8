//! What the real binary cannot be made to do. The rest is in `tests/protocol`.

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;

use super::{Options, command_loop};
use crate::{Rule, Weights};

/// Panics at the first line of live analysis, which is written from inside the search.
#[derive(Clone, Default)]
struct PanickingOutput(Rc<RefCell<(String, bool)>>);

impl Write for PanickingOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let is_first =
            bytes.starts_with(b"INFO PV") && !std::mem::replace(&mut self.0.borrow_mut().1, true);
        assert!(!is_first, "a planned panic");
        self.0
            .borrow_mut()
            .0
            .push_str(std::str::from_utf8(bytes).unwrap());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_search_that_panics_still_gives_a_legal_move_and_says_so() {
    let script = "START 15\nINFO thread_num 2\nINFO max_depth 2\nINFO show_detail 2\nTURN 7,7\nINFO show_detail 0\nTURN 8,8\n";
    let output = PanickingOutput::default();
    command_loop::run(Options::default(), script.as_bytes(), output.clone());
    let text = output.0.borrow().0.clone();
    let answers: Vec<_> = text
        .lines()
        .filter(|line| !line.starts_with("MESSAGE"))
        .collect();
    assert_eq!(answers[..2], ["OK", "6,6"]);
    assert_eq!(answers.len(), 3, "{text}");
    assert_eq!(text.matches("MESSAGE internal error").count(), 1, "{text}");
}

#[test]
fn every_search_under_a_rule_that_the_weights_lack_is_an_error_and_changes_nothing() {
    let requests = [
        "TURN 7,7",
        "BEGIN",
        "SWAP2BOARD\nDONE",
        "yxnbest 2",
        "yxsearchdefend",
        "yxbalancetwo 0",
        "yxswap2step1",
        "yxsoosorvstep1",
        "yxsoosorvstep4 2\n7,7\n7,8\n8,8\n9,9\ndone",
    ];
    let script = format!(
        "START 15\nINFO max_node 100\n{}\nINFO rule caro\nTURN 7,7\n",
        requests.join("\n")
    );
    let mut options = Options::default();
    options.weights = Some(Weights::built_in(&[Rule::Caro]));
    let output = PanickingOutput::default();
    command_loop::run(options, io::Cursor::new(script), output.clone());
    let text = output.0.borrow().0.clone();
    let lines: Vec<_> = text.lines().collect();
    let ["OK", errors @ .., summary, _] = &lines[..] else {
        panic!("{text}")
    };
    let error = "ERROR the weights were not trained for freestyle";
    assert_eq!(errors, requests.map(|_| error));
    assert!(summary.starts_with("MESSAGE level master rule caro"));
}
