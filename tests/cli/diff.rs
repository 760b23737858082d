//! `diff`.

mod databases;
mod since;

use serde_json::{Value, json};

use crate::corpus::archives::zip;
use crate::dedupe::similar::{MEETING, misplaced, points, record, turned};
use crate::support::*;

fn diff(a: &str, b: &str, flags: &str) -> Run {
    Scratch::with([("a.sgf", a), ("b.sgf", b)]).run(&format!("diff a.sgf b.sgf {flags}"))
}

fn diff_json(a: &str, b: &str) -> Value {
    serde_json::from_str(&diff(a, b, "--format json").stdout).unwrap()
}

/// Each run as its kind, and each side's first move and length.
fn runs(found: &Value) -> Vec<String> {
    let side = |side: &Value| format!("{}+{}", side["move"], side["moves"].as_array().unwrap().len());
    let run = |run: &Value| format!("{} {} {}", run["kind"].as_str().unwrap(), side(&run["a"]), side(&run["b"]));
    found["runs"].as_array().unwrap().iter().map(run).collect()
}

#[test]
fn a_turned_copy_does_not_differ() {
    let original = points(1, 40);
    for symmetry in 0..8 {
        let run = diff(&record(MEETING, &original), &record(MEETING, &turned(&original, symmetry)), "");
        assert_eq!((run.status, run.stdout.contains("to match A")), (0, symmetry > 0));
        assert_has(&run.stdout, &["The moves are the same.", "The final boards agree."]);
    }
    let clockwise = diff("(;SZ[5:3];B[ba];W[ea])", "(;SZ[3:5];B[ad];W[aa])", "");
    assert_eq!(clockwise.status, 0);
    assert_has(&clockwise.stdout, &["turned a quarter clockwise"]);
}

#[test]
fn each_run_is_named_with_the_move_numbers_of_both_records() {
    let original = points(2, 150);
    let mut copy = misplaced(&original, 10);
    copy[29..35].rotate_left(2);
    copy.swap(49, 99);
    copy.drain(119..121);
    copy.truncate(140);
    let (a, b) = (record("", &original), record("", &turned(&copy, 6)));
    assert_eq!(
        runs(&diff_json(&a, &b)),
        [
            "differs 10+1 10+1",
            "reordered 30+6 30+6",
            "reordered 50+1 50+1",
            "reordered 100+1 100+1",
            "missing 120+2 120+0",
            "missing 143+8 141+0"
        ]
    );
    let text = diff(&a, &b, "");
    assert_eq!(text.status, 1);
    let sentences = ["differ at move 10.", "order differs at moves 30 to 35.", "B is missing moves 120 to 121 of A."];
    assert_has(&text.stdout, &sentences);
    assert_has(&text.stdout, &["B ends before moves 143 to 150 of A.", "The final boards differ at"]);
}

#[test]
fn applying_the_runs_to_one_record_gives_the_other() {
    let mut random = fastrand::Rng::with_seed(3);
    for seed in 0..12 {
        let original = points(seed, 100);
        let mut copy = original.clone();
        for _ in 0..random.usize(1..8) {
            let at = random.usize(1..copy.len() - 10);
            match random.u8(0..3) {
                0 => copy = misplaced(&copy, at),
                1 => copy[at..at + 8].rotate_left(2),
                _ => _ = copy.drain(at..at + 2),
            }
        }
        let name = |&(x, y): &(u8, u8)| json!(format!("{}{}", &"ABCDEFGHJKLMNOPQRST"[x.into()..=x.into()], 19 - y));
        let mut names: Vec<Value> = original.iter().map(name).collect();
        for run in diff_json(&record("", &original), &record("", &copy))["runs"].as_array().unwrap().iter().rev() {
            let start = run["a"]["move"].as_u64().unwrap() as usize - 1;
            let new = run["b"]["moves"].as_array().unwrap().iter().map(|played| played["point"].clone());
            names.splice(start..start + run["a"]["moves"].as_array().unwrap().len(), new);
        }
        assert_eq!(names, copy.iter().map(name).collect::<Vec<_>>());
    }
}

#[test]
fn headers_are_compared_by_meaning_and_boards_after_captures() {
    let a = game("PB[a]KM[6.5]RE[B+Resign]DT[2020-01-02];B[ba];W[aa];B[ab];W[ee]");
    let b = game("PB[\u{1b}b]KM[6.50]RE[B+R]DT[2020/1/2]C[a comment];B[ba];W[];B[ab];W[ee]");
    let found = diff_json(&a, &b);
    assert_eq!(found["header"].as_array().unwrap().len(), 1);
    assert_eq!((&found["header"][0]["field"], &found["header"][0]["a"]), (&json!("black"), &json!("a")));
    assert_eq!(found["runs"][0]["b"]["moves"], json!([{ "color": "W", "point": "pass" }]));
    assert_eq!(found["final_boards_agree"], true);
    assert!(!diff(&a, &b, "").stdout.contains('\u{1b}'));
    let setup = diff_json(&game("AB[aa][bc]AW[ed]"), &game("AB[aa]AW[ed]"));
    assert_eq!(setup["starting_stones"], json!([{ "point": "B7", "a": "B", "b": null }]));
    let sizes = diff(&game(""), "(;SZ[13])", "");
    assert!(sizes.status == 1 && sizes.stdout.contains("different sizes"));
}

#[test]
fn diagrams_show_each_side_of_a_run() {
    let (a, b) = (game(";B[aa];W[ba];B[cb];W[gh]"), game(";B[aa];W[ba];B[bb];W[gh]"));
    assert!(!diff(&a, &b, "").stdout.contains("X3"));
    let drawn = diff(&a, &b, "--diagrams always").stdout;
    let rows = drawn.lines().filter(|line| line.contains("X3"));
    let rows: Vec<String> = rows.map(|row| row.split_whitespace().collect()).collect();
    assert_eq!(rows, ["8..X3...8", "8.X3...8"]);
}

#[test]
fn a_game_of_a_collection_must_be_chosen_and_no_input_is_overwritten() {
    let one = game(";B[aa]");
    let scratch = Scratch::with([("two.sgf", game(";B[ee]") + &one), ("one.sgf", one.clone()), ("no.sgf", "?".into())]);
    scratch.write("a.zip", zip(&[("x.sgf", b"(;)"), ("y.sgf", one.as_bytes())]));
    scratch.fails("diff one.sgf two.sgf --game 1", "two.sgf has 2 games; choose one with --other-game");
    scratch.fails("diff two.sgf one.sgf --game 3", "no game 3");
    scratch.fails("diff one.sgf no.sgf", "no.sgf");
    scratch.ok("diff two.sgf a.zip!/y.sgf --game 2");
    assert_eq!(scratch.pipe("diff - one.sgf", one.as_bytes()).status, 0);
    assert_eq!(scratch.run("diff one.sgf one.sgf --format text -o one.sgf").status, 2);
    assert_eq!(scratch.read("one.sgf"), one);
    scratch.write("long.sgf", game(&";B[];W[]".repeat(10_001)));
    scratch.fails("diff long.sgf one.sgf", "more than 20,000 moves");
}
