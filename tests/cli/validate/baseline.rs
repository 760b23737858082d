//! A baseline while the database is rearranged.

use std::fs;

use crate::corpus::archives::zip;
use crate::support::*;

/// A game that is out of turn at its first move, and is told from others by its second.
fn faulty(point: &str) -> String {
    game(&format!(";W[aa];B[{point}]"))
}

/// Two faulty games and a web page, all in the baseline.
fn database() -> Scratch {
    let scratch =
        Scratch::with([("g/1.sgf", faulty("bb")), ("g/2.sgf", faulty("cc")), ("g/page.sgf", "<html>".into())]);
    scratch.ok("validate g --write-baseline known.jsonl");
    scratch
}

fn rename(scratch: &Scratch, from: &str, to: &str) {
    fs::create_dir_all(scratch.path(to).parent().unwrap()).unwrap();
    fs::rename(scratch.path(from), scratch.path(to)).unwrap();
}

fn new_findings(scratch: &Scratch, paths: &str) -> Vec<String> {
    scratch.table(&format!("validate {paths} --baseline known.jsonl"), "file game code")
}

#[test]
fn files_may_be_moved_and_renamed() {
    let scratch = database();
    rename(&scratch, "g/1.sgf", "g/1998/final.sgf");
    rename(&scratch, "g/page.sgf", "g/junk.sgf");
    rename(&scratch, "g", "games");
    for paths in [".", "games", "games/1998/final.sgf"] {
        assert_eq!(new_findings(&scratch, paths), [""; 0], "{paths}");
    }
}

#[test]
fn files_may_be_renumbered_joined_and_packed() {
    let scratch = database();
    rename(&scratch, "g/2.sgf", "g/3.sgf");
    rename(&scratch, "g/1.sgf", "g/2.sgf");
    assert_eq!(new_findings(&scratch, "g"), [""; 0]);
    let joined = scratch.read("g/3.sgf") + &scratch.read("g/2.sgf");
    scratch.write("g/2.sgf", game(""));
    scratch.write("g/3.sgf", game(""));
    scratch.write("g/all.zip", zip(&[("both.sgf", joined.as_bytes())]));
    assert_eq!(new_findings(&scratch, "g"), [""; 0]);
}

#[test]
fn a_file_stays_known_when_moves_are_added() {
    let scratch = database();
    scratch.write("g/1.sgf", faulty("bb];W[dd"));
    assert_eq!(new_findings(&scratch, "g"), [""; 0]);
}

#[test]
fn a_copy_or_another_game_with_the_same_fault_is_new() {
    let scratch = database();
    scratch.write("g/0.sgf", faulty("bb"));
    assert_eq!(new_findings(&scratch, "g"), ["g/0.sgf|1|turn-order"]);
    assert_eq!(new_findings(&scratch, "g/0.sgf"), ["g/0.sgf|1|turn-order"]);
    scratch.write("g/0.sgf", faulty("dd"));
    scratch.write("g/2.sgf", faulty("ee") + &faulty("cc"));
    fs::remove_file(scratch.path("g/1.sgf")).unwrap();
    assert_eq!(
        new_findings(&scratch, "g"),
        ["g/0.sgf|1|turn-order", "g/2.sgf|1|turn-order", "known.jsonl|1|stale-baseline"]
    );
}

#[test]
fn a_member_may_be_renamed_inside_its_archive() {
    let scratch = Scratch::with([("g.zip", zip(&[("a.sgf", faulty("bb").as_bytes())]))]);
    scratch.ok("validate g.zip --write-baseline known.jsonl");
    scratch.write("copy.sgf", faulty("bb"));
    assert_eq!(new_findings(&scratch, "copy.sgf"), ["copy.sgf|1|turn-order"]);
    scratch.write("g.zip", zip(&[("b.sgf", faulty("bb").as_bytes())]));
    assert_eq!(new_findings(&scratch, "g.zip"), [""; 0]);
}

#[test]
fn a_version_1_baseline_holds_for_its_files_and_is_left_as_it_is() {
    let scratch = Scratch::with([("g/1.sgf", faulty("bb"))]);
    let baseline = "{\"sgfkit_baseline\":1}\n{\"file\":\"g/1.sgf\",\"code\":\"turn-order\",\"move\":1,\"point\":\"A9\",\"count\":1}\n";
    scratch.write("known.jsonl", baseline);
    assert_eq!(new_findings(&scratch, "g"), [""; 0]);
    rename(&scratch, "g/1.sgf", "g/2.sgf");
    assert_eq!(new_findings(&scratch, "g/2.sgf"), ["g/2.sgf|1|turn-order", "known.jsonl|1|stale-baseline"]);
    assert_eq!(scratch.read("known.jsonl"), baseline);
}
