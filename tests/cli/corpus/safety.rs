//! No command destroys a game that the user did not plainly ask it to replace.

use std::fs;

use crate::support::*;

/// It needs repair, for it has no FF.
fn record(player: &str) -> String {
    format!("(;SZ[9]PB[{player}];B[ee];W[cc])\n")
}

fn folder() -> Scratch {
    Scratch::with([("s/1.sgf", record("Ann")), ("s/2.sgf", record("Bo")), ("s/3.sgf", record("Cy"))])
}

#[test]
fn a_forgotten_output_name_replaces_no_record() {
    let scratch = folder();
    let commands = [
        "export -o",
        "export --format csv -o",
        "stats -o",
        "validate --write-baseline",
        "select --rejects",
        "select -o",
        "fix -o",
        "select --output",
    ];
    for command in commands {
        scratch.fails(&format!("{command} s/1.sgf s/2.sgf s/3.sgf"), "s/1.sgf");
        assert_eq!(scratch.read("s/1.sgf"), record("Ann"), "{command}");
    }
    scratch.write("unnamed", record("Di"));
    scratch.fails("export s -o unnamed", "holds game records");
    scratch.ok("select s/2.sgf -o s/1.sgf");
    assert_eq!(scratch.read("s/1.sgf"), record("Bo"));
}

#[test]
fn an_output_named_before_its_input_can_be_written_again() {
    let scratch = Scratch::with([("game.sgf", record("Ann")), ("other.sgf", record("Bo"))]);
    for command in ["fix -o fixed.sgf game.sgf", "select -o all.sgf game.sgf other.sgf", "fix -o tmp.sgf game.sgf"] {
        scratch.ok(command);
        scratch.ok(command);
    }
    scratch.ok("fix -o tmp.sgf other.sgf");
    assert_eq!(scratch.table("export tmp.sgf", "black"), ["Bo"]);
}

#[test]
fn two_outputs_cannot_be_one_file() {
    folder().fails("select s -o same --rejects ./s/../same", "the same file");
    folder().fails("validate s -o same --write-baseline ./same", "is the baseline");
}

#[test]
fn a_pattern_is_not_replaced_by_the_output() {
    let scratch = folder();
    scratch.write("shape.txt", "X .\n. O\n");
    for command in ["export s --only-pattern", "select s --only-pattern", "search s --pattern"] {
        scratch.fails(&format!("{command} shape.txt -o shape.txt"), "holds the pattern");
    }
}

#[test]
fn a_well_known_extension_gets_its_format_or_a_refusal() {
    let scratch = folder();
    for (command, file) in
        [("stats s", "a.xlsx"), ("show s/1.sgf", "a.PNG"), ("export s", "a.html"), ("fix s", "a.zip")]
    {
        scratch.fails(&format!("{command} -o {file}"), "only as");
        assert!(!scratch.path(file).exists());
    }
    scratch.fails("export s -o a.xlsx.gz", "only as csv, json, parquet");
    scratch.ok("export s -o a.xlsx --format csv");
    scratch.ok("validate s -o a.log");
}

#[test]
fn an_output_folder_keeps_other_games_and_replaces_its_own() {
    let scratch = folder();
    scratch.write("t/1.sgf", record("Di"));
    for command in ["select s", "select t", "fix s", "fix t", "select t"] {
        scratch.ok(&format!("{command} --out-dir o"));
    }
    assert_eq!(scratch.list("o"), ["1-2.sgf", "1.sgf", "2.sgf", "3.sgf"]);
    assert_eq!(scratch.table("export o", "black"), ["Di", "Ann", "Bo", "Cy"]);

    // A collection may grow, but not shrink.
    scratch.write("t/1.sgf", record("Di") + &record("Ed"));
    scratch.ok("select t --out-dir o");
    scratch.ok("select t --only-player Ed --out-dir o");
    assert_eq!(scratch.table("export o/1-2.sgf o/1-3.sgf", "black"), ["Di", "Ed", "Ed"]);
}

#[test]
fn a_text_that_quotes_a_record_is_not_rewritten() {
    let notes = format!("# Notes\n\n    {}\nMore.\n", record("Ann"));
    let scratch = Scratch::with([("notes.md", notes.clone()), ("bare", record("Bo"))]);
    scratch.refuses("fix notes.md bare --in-place", "quotes a record");
    assert_eq!(scratch.read("notes.md"), notes);
    assert_has(&scratch.read("bare"), &["FF[4]"]);
}

#[test]
fn a_read_only_file_is_left_alone() {
    let scratch = folder();
    let mut permissions = fs::metadata(scratch.path("s/1.sgf")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(scratch.path("s/1.sgf"), permissions).unwrap();
    scratch.refuses("fix s --in-place", "s/1.sgf: the file is left alone: it is read-only");
    scratch.fails("select s/2.sgf -o s/1.sgf", "read-only");
    assert_eq!((scratch.read("s/1.sgf"), scratch.list("s").len()), (record("Ann"), 3));
}

#[test]
fn a_game_too_large_to_repair_is_copied_as_it_is() {
    let huge = format!("(;SZ[9]{})", ";".repeat(1_000_000));
    let scratch = Scratch::with([("a.sgf", &huge)]);
    scratch.refuses("fix a.sgf --out-dir o", "copied as it is: it has more than 1,000,000 nodes");
    assert!(scratch.read("o/a.sgf") == huge);
    scratch.refuses("edit a.sgf --rotate 90 --check", "more than 1,000,000 nodes");
}

#[cfg(unix)]
#[test]
fn no_line_is_a_command_to_a_ci_runner() {
    let names = "PB[::error title=x::boom]PW[a ##[error\\]b]KM[##[group\\]]\n  ::warning::x";
    let names = &format!("{names}{};B[aa];W[aa]", WALLS.repeat(3));
    let scratch =
        Scratch::with([("::error title=x::boom.sgf", game(names)), (" ::a.sgf", game(names)), (":", game(names))]);
    let commands = [
        "validate --source always --notes",
        "validate --format csv",
        "validate --format json",
        "validate --format junit",
        "validate --format sarif",
        "export",
        "export --format json",
        "score",
        "stats --by player",
        "dedupe",
        "fix --diff",
        "fix --check",
    ];
    let batch = commands.map(|command| format!("{command} '::error title=x::boom.sgf' ' ::a.sgf' :"));
    for command in batch.into_iter().chain(["show :".to_owned()]) {
        let run = scratch.run(&command);
        assert!(run.status < 2 && !run.stdout.is_empty(), "{command}: {}", run.stderr);
        for line in run.stdout.lines().chain(run.stderr.lines()) {
            assert!(!line.trim_start().starts_with("::") && !line.contains("##["), "{command}: {line}");
        }
    }
    let json = scratch.ok("export : --format json").stdout;
    assert_eq!(serde_json::from_str::<serde_json::Value>(&json).unwrap()["white"], "a ##[error]b");
}

#[cfg(unix)]
#[test]
fn a_pipe_can_be_read_twice() {
    let games = record("Ann") + &game(WALLS);
    assert_eq!(Scratch::new().pipe("select /dev/stdin --unique", games.as_bytes()).stdout, games);
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_owner_and_permissions() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    let scratch = folder();
    let path = scratch.path("s/1.sgf");
    // Only root can give a file away; anyone else checks their own.
    _ = chown(&path, Some(1234), Some(1234));
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    let identity = || fs::metadata(&path).map(|file| (file.uid(), file.gid(), file.mode())).unwrap();
    let before = identity();
    scratch.ok("fix s --in-place");
    assert_has(&scratch.read("s/1.sgf"), &["FF[4]"]);
    assert_eq!(identity(), before);
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_leaves_no_file() {
    use rustix::process::{Pid, Signal, kill_process};
    for signal in [Signal::INT, Signal::TERM] {
        let scratch = Scratch::new();
        // It waits for input, with its output open.
        let mut child = scratch.command("export - -o out.csv").spawn().unwrap();
        let _input = child.stdin.take();
        while scratch.list("").is_empty() {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::yield_now();
        }
        kill_process(Pid::from_child(&child), signal).unwrap();
        assert!(!child.wait().unwrap().success());
        assert_eq!(scratch.list(""), [""; 0]);
    }
}
