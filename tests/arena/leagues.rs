//! Matches under the terms of Gomocup's leagues.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::workspace::{IDLE, Workspace, column};

const SHORT: &str = "match --games 2 --draw-after 14 --pause 0 --out r.jsonl";

fn settings(workspace: &Workspace) -> Value {
    let text = workspace.read("r.jsonl");
    serde_json::from_str::<Value>(text.lines().next().unwrap()).unwrap()["settings"].take()
}

fn data_folders(workspace: &Workspace) -> Vec<PathBuf> {
    let entries = fs::read_dir(workspace.path("")).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.to_string_lossy().contains("engine-data-"))
        .collect()
}

#[test]
fn each_league_has_its_terms() {
    for (league, terms) in [
        (
            "freestyle20",
            json!(["freestyle", "20x20", 30_000, 180_000, null]),
        ),
        (
            "freestyle15",
            json!(["freestyle", "15x15", 30_000, 180_000, null]),
        ),
        (
            "fastgame",
            json!(["freestyle", "20x20", 5000, 120_000, null]),
        ),
        (
            "standard",
            json!(["standard", "15x15", 30_000, 180_000, null]),
        ),
        ("renju", json!(["renju", "15x15", 300_000, 1_000_000, 200])),
        (
            "caro",
            json!(["caro-exact", "15x15", 300_000, 1_000_000, null]),
        ),
    ] {
        let workspace = Workspace::new();
        let line = "match easy beginner --shard 1/12 --seed 1 --out r.jsonl --league";
        let summary = workspace.summary(0, &format!("{line} {league}"), &[]);
        assert_eq!(
            summary["league"],
            json!({"name": league, "changed_terms": []})
        );
        let all = settings(&workspace);
        let one = &all["players"][1];
        assert_eq!(
            json!([
                all["rule"],
                all["size"],
                one["turn_time"],
                one["match_time"],
                all["draw_after"]
            ]),
            terms
        );
        assert_eq!((&all["games"], &one["memory"]), (&json!(24), &json!(350)));
        assert!(data_folders(&workspace).is_empty());
    }
}

#[test]
fn flags_outrank_the_league_and_the_summary_says_so() {
    let workspace = Workspace::new();
    let line = format!("{SHORT} --league Standard --time-scale 0.5 --match-time 70000 --size 15");
    let engines = ["easy", "turn-time=9000 memory=0 beginner"];
    let text = workspace.run(0, &format!("{line} --openings book.txt"), &engines);
    let league = "League: standard, with changes to: clocks, memory, draw rule, openings\n";
    assert!(text.contains(league), "{text}");
    assert!(workspace.run(0, "report r.jsonl", &[]).contains(league));
    let players = settings(&workspace)["players"].as_array().unwrap().clone();
    assert_eq!(column(&players, "turn_time"), json!([15_000, 9000]));
    assert_eq!(column(&players, "match_time"), json!([70_000, 70_000]));

    workspace.run(
        0,
        "match hard medium --rule standard --games 2 --draw-after 7 --tolerance 600000",
        &[],
    );
    let mixed = workspace.summary(0, "report r.jsonl match-1.jsonl", &[]);
    assert_eq!(mixed.get("league"), None);
}

#[test]
fn bad_terms_are_refused_and_nothing_is_written() {
    let workspace = Workspace::new();
    for (options, cause) in [
        ("--league chess", "the leagues are freestyle20, "),
        ("--league caro --rule caro", "plays caro-exact on 15x15"),
        ("--league fastgame --size 15", "plays freestyle on 20x20"),
        ("--time-scale 0.1", "--league"),
        ("--league caro --time-scale 0", "at least 1 ms"),
        ("--league caro --time-scale -1", "at least 1 ms"),
        ("--league caro --time-scale NaN", "at least 1 ms"),
        ("--league caro --time-scale inf", "at most"),
        ("--league caro ./absent", "cannot start"),
    ] {
        workspace.refuse(&format!("match easy beginner {options}"), &[], cause);
        assert_eq!(fs::read_dir(workspace.path("")).unwrap().count(), 2);
    }
}

#[test]
fn each_engine_keeps_a_folder_of_its_own_for_as_long_as_the_match() {
    let workspace = Workspace::new();
    fs::create_dir(workspace.path("home")).unwrap();
    let engines = [
        "name=../a sh engine.sh learning",
        "name=..?a folder=home sh ../engine.sh learning",
    ];
    let line = "match --league freestyle15 --openings book.txt --draw-after 4 --pause 0";
    for games in [2, 4] {
        workspace.run(
            0,
            &format!("{line} --out r.jsonl --games {games}"),
            &engines,
        );
    }
    let [folder] = &data_folders(&workspace)[..] else {
        panic!("one match has one folder");
    };
    for engine in ["1-___a", "2-___a"] {
        let memory = fs::read_to_string(folder.join(engine).join("memory")).unwrap();
        assert_eq!(memory, "moved\n".repeat(4));
    }
    assert!(!workspace.read("r.jsonl").contains("engine-data"));
    workspace.run(0, &format!("{line} --games 2"), &engines);
    assert_eq!(data_folders(&workspace).len(), 2);

    let chosen = format!("{line} --games 2 --info folder=mine");
    workspace.run(0, &chosen, &[IDLE, IDLE]);
    let heard = workspace.read("heard-plain");
    assert!(heard.contains("INFO folder mine\n") && !heard.contains("engine-data"));
}

#[test]
fn a_match_goes_on_only_under_the_same_league_and_clocks() {
    let workspace = Workspace::new();
    let line = format!("{SHORT} easy beginner --league");
    workspace.run(0, &format!("{line} fastgame"), &[]);
    let before = workspace.read("r.jsonl");
    workspace.refuse(&format!("{line} freestyle20"), &[], "league was");
    workspace.refuse(
        &format!("{line} fastgame --time-scale 0.5"),
        &[],
        "match_time was",
    );
    assert_eq!(workspace.read("r.jsonl"), before);
}
