//! Reviews that fail, are interrupted, or are split, and then go on.

use super::scripted::{engine, queries};
use super::{review, sample};
use crate::support::*;

/// Four games that differ in their komi, two of them in one file.
fn games() -> Scratch {
    let with_komi = |komi: &str| sample("").replace("6.5", komi);
    Scratch::with([
        ("in/a.sgf", with_komi("1")),
        ("in/b.sgf", with_komi("2") + &with_komi("3")),
        ("in/c.sgf", with_komi("4")),
    ])
}

fn komi_sent(scratch: &Scratch) -> Vec<f64> {
    queries(scratch).iter().map(|query| query["komi"].as_f64().unwrap()).collect()
}

fn visits(scratch: &Scratch, path: &str) -> Vec<String> {
    scratch.table(&format!("stats {path} --keep-duplicates --by komi"), "most_visits")
}

#[cfg(unix)]
fn assert_engine_is_gone(scratch: &Scratch) {
    let pid = rustix::process::Pid::from_raw(scratch.read("engine.pid").parse().unwrap()).unwrap();
    assert!(rustix::process::test_kill_process(pid).is_err());
}

const TARGETS: [(&str, &str); 3] = [("--in-place", "in"), ("--out-dir out", "out"), ("-o out.sgf", "out.sgf")];

#[test]
fn what_is_done_is_kept_and_not_sent_again() {
    for (target, written) in TARGETS {
        let scratch = games();
        let run = scratch.run(&format!("review in {target} {}", engine("dies-after=2")));
        assert_eq!(run.status, 2);
        assert_has(&run.stderr, &["the engine stopped; it last said: Loading / Out of memory", "2 games to go"]);
        assert_eq!(visits(&scratch, written), ["10", "10", "", ""], "{target}");
        queries(&scratch);
        assert_has(&review(&scratch, &format!("in {target}")).stderr, &["2 reviewed", "2 had as deep a review"]);
        assert_eq!(komi_sent(&scratch), [3.0, 4.0], "{target}");

        let everything = || scratch.ok(&format!("select {written} -o -")).stdout;
        let done = everything();
        scratch.ok(&format!("review in {target} --visits 5 --engine ./no-such-engine"));
        assert_eq!(everything(), done, "{target}");

        // A deeper review that fails leaves the first where it has not replaced it.
        scratch.run(&format!("review in {target} --visits 200 {}", engine("dies-after=2")));
        assert_eq!(visits(&scratch, written), ["200", "200", "10", "10"], "{target}");
        assert_eq!(scratch.table(&format!("stats {written} --keep-duplicates"), "games"), ["4"], "{target}");
    }
}

#[test]
fn an_engine_that_hangs_is_stopped() {
    let scratch = games();
    scratch.fails(&format!("review in --in-place --engine-timeout 3 {}", engine("hangs-after=1")), "no answer in 3 s");
    assert_eq!(visits(&scratch, "in"), ["10", "", "", ""]);
    #[cfg(unix)]
    assert_engine_is_gone(&scratch);
}

#[test]
fn an_unsound_reply_costs_only_its_game() {
    for (habit, message) in [("raves-after=0", "gave no sound win rate"), ("stammers-after=0", "is faulty")] {
        let scratch = games();
        let run = scratch.refuses(&format!("review in --in-place {}", engine(habit)), message);
        assert_has(&run.stderr, &["in/a.sgf: the engine", "3 reviewed", "1 skipped"]);
        assert_eq!(visits(&scratch, "in"), ["", "10", "10", "10"]);
    }
}

#[test]
fn a_failed_run_says_how_to_go_on() {
    let scratch = games();
    let fails = |flags, advice| scratch.fails(&format!("review in {flags} {}", engine("dies-after=2")), advice);
    fails("-o -", "2 games reviewed, 2 games to go; no file has them");
    fails("--diff", "2 games reviewed, 2 games to go; no file has them");
    fails("--in-place --force", "starts over, so leave out --force to go on from here");
    assert_has(&review(&scratch, "in --in-place").stderr, &["2 reviewed"]);
    fails("--in-place --force", "any other leaves the old reviews");
}

#[test]
fn an_engine_that_never_answers_leaves_no_output() {
    let scratch = games();
    scratch.fails("review in -o out.sgf --engine ./no-such-engine", "Get KataGo from");
    scratch.fails("review in -o out.sgf --engine 'katago gtp -model a'", "speaks GTP");
    scratch.fails("review in -o out.sgf --engine 'katago -model a'", "the word `analysis` is missing");
    scratch.fails("review in -o out.sgf --engine 'katago analysis -model a'", "-model names `a`, and there is no");
    #[cfg(unix)]
    scratch.fails("review in -o out.sgf --engine '~/no-such-engine'", "cannot start the engine `/");
    scratch.fails(&format!("review in -o out.sgf {}", engine("dies-after=0")), "Out of memory");
    assert!(!scratch.path("out.sgf").exists());
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_has_written_each_game_that_was_done() {
    use std::os::unix::process::ExitStatusExt;

    use rustix::process::{Pid, Signal, kill_process};

    // Under `nohup` the tests ignore a hangup, and so would all that they start.
    signal_hook::flag::register(Signal::HUP.as_raw(), Default::default()).unwrap();
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let scratch = games();
        let child = scratch.command(&format!("review in --in-place {}", engine("hangs-after=1"))).spawn().unwrap();
        let is_written = |_| {
            std::thread::sleep(std::time::Duration::from_millis(20));
            scratch.read("in/a.sgf").contains("SBKV")
        };
        let was_written = (0..3000).any(is_written);
        kill_process(Pid::from_child(&child), signal).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(was_written);
        assert_eq!(output.status.signal(), Some(signal.as_raw()));
        assert_has(&String::from_utf8_lossy(&output.stderr), &["interrupted. 1 game reviewed and kept, 3 games to go"]);
        assert_eq!(scratch.list("in"), ["a.sgf", "b.sgf", "c.sgf"]);
        assert_engine_is_gone(&scratch);
    }
}

#[test]
fn shards_review_each_game_once_though_their_bytes_change() {
    let with_komi =
        |komi: usize| game(&format!("KM[{komi}];B[{}{}]", &"abcde"[komi % 5..][..1], &"abcdef"[komi % 6..][..1]));
    let many: String = (1..=30).map(with_komi).collect();
    for (target, written) in [TARGETS[0], TARGETS[1]] {
        let scratch = Scratch::with([("in/a.sgf", &many)]);
        scratch.run(&format!("review in {target} --shard 1/3 {}", engine("dies-after=2")));
        let mut sent = komi_sent(&scratch)[..2].to_vec();
        for shard in [0, 1, 2, 0] {
            review(&scratch, &format!("in {target} --shard {shard}/3"));
            sent.extend(komi_sent(&scratch));
        }
        sent.sort_by(f64::total_cmp);
        assert_eq!(sent, (1..=30).map(f64::from).collect::<Vec<_>>(), "{target}");
        assert_eq!(
            scratch.table(&format!("stats {written} --keep-duplicates"), "games reviewed_games"),
            ["30|30"],
            "{target}"
        );
    }
}

#[test]
fn a_game_stays_in_its_shard_when_it_is_reviewed_in_place() {
    let scratch = Scratch::new();
    for komi in 0..12 {
        let text = format!("(;SZ[9]KM[{komi}]\n;B[ee]\n;W[aa]\n;B[cc])\n");
        let utf16 = "\u{FEFF}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes);
        scratch.write(&format!("in/{komi}-wide.sgf"), utf16.collect::<Vec<_>>());
        scratch.write(&format!("in/{komi}.sgf"), text.repeat(2));
    }
    let shards = |visits| {
        [0, 1, 2]
            .map(|index| review(&scratch, &format!("in --in-place --force --visits {visits} --shard {index}/3")).stdout)
    };
    let first = shards(5);
    assert_eq!(first.concat().lines().count(), 36);
    assert_eq!(shards(200), first);
}

#[test]
fn a_check_names_the_games_that_have_changed_since_their_review() {
    let scratch = games();
    review(&scratch, "in --in-place");
    scratch.ok("edit in/a.sgf --set KM=7 --in-place");
    scratch.write("in/c.sgf", scratch.read("in/c.sgf").replace(";W[gc]", ";W[gg];B[gc]"));
    let run = scratch.run("review in --check --engine ./no-such-engine");
    assert_eq!((run.status, &*run.stdout), (1, "in/a.sgf: would review 6 moves\nin/c.sgf: would review 7 moves\n"));
}

#[cfg(unix)]
#[test]
fn a_configuration_is_made_unless_the_command_has_one() {
    let scratch = games();
    scratch.write("engine.sh", "echo \"$@\" > words; cp \"$3\" used.cfg");
    scratch.write("own.cfg", "own");
    scratch.fails("review in --in-place --jobs 3 --engine 'sh engine.sh analysis'", "the engine stopped");
    assert_has(&scratch.read("used.cfg"), &["numAnalysisThreads = 16\n", "numEigenThreadsPerModel = 3\n"]);
    let words = scratch.read("words");
    assert!(!std::path::Path::new(words.trim().strip_prefix("analysis -config ").unwrap()).exists());
    scratch.write("last.sh", "for last; do :; done; cp \"$last\" used.cfg");
    for name in ["numSearchThreads", "numSearchThreadsPerAnalysisThread"] {
        scratch.run(&format!("review in --in-place --engine 'sh last.sh analysis -override-config a=1,{name}=2'"));
        assert!(!scratch.read("used.cfg").contains("numSearchThreads"));
    }
    scratch.fails("review in --in-place --engine 'sh engine.sh analysis -config own.cfg'", "the engine stopped");
    assert_eq!(scratch.read("words"), "analysis -config own.cfg\n");
}

#[test]
fn a_problem_or_a_tiny_game_keeps_its_place_in_the_folder() {
    let scratch = Scratch::with([("in/a.sgf", game("AB[cc]AW[dd];B[aa]")), ("in/b.sgf", game(";B[aa]"))]);
    scratch.ok("select in --out-dir out");
    for visits in [10, 200] {
        review(&scratch, &format!("in --out-dir out --visits {visits}"));
        assert_eq!(scratch.list("out"), ["a.sgf", "b.sgf"]);
    }
}
