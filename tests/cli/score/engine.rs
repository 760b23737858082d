//! `--engine`, against scripted engines and against GNU Go where it is installed.
#![cfg(unix)]

use crate::support::*;

fn games() -> String {
    game(&format!("RU[Japanese]KM[6.5]RE[B+3.5]{WALLS};B[];W[cc];B[];W[]")).repeat(3)
}

/// An engine that logs its starts, and runs `on_question` when it is first asked for dead stones.
fn scripted(on_question: &str) -> Scratch {
    let script = format!(
        "echo start >> starts; while read command rest; do case $command in\n\
         final_status_list) if [ ! -e asked ]; then touch asked; {on_question}; fi; printf '= C7\\n\\n';;\n\
         *) printf '=\\n\\n';; esac; done"
    );
    Scratch::with([("engine.sh", script), ("a.sgf", games())])
}

const SCORE: &str = "score a.sgf --jobs 1 --engine 'sh engine.sh'";

#[test]
fn one_process_serves_every_game_and_only_doubt_asks_it() {
    let scratch = scripted("true");
    assert_eq!(scratch.table(&format!("{SCORE} --dead-from engine"), "dead_from counted"), ["engine|B+3.5"; 3]);
    assert_eq!(scratch.read("starts"), "start\n");
    assert_eq!(scratch.table(SCORE, "dead_from"), ["estimate"; 3]);
}

#[test]
fn a_crash_a_refusal_nonsense_or_silence_costs_one_game() {
    for (failure, note) in [
        ("exit 1", "stopped"),
        ("printf '? no\\n\\n'", "refused"),
        ("printf '= A1\\n\\n'", "no stone"),
        ("read never", "timed out"),
    ] {
        let rows = scripted(failure)
            .table(&format!("{SCORE} --dead-from engine --engine-timeout 3"), "dead_from counted note");
        assert!(rows[0].starts_with("estimate|B+3.5|engine-failed") && rows[0].contains(note), "{rows:?}");
        assert_eq!(rows[1..], ["engine|B+3.5|"; 2]);
    }
    scripted("true").fails("score a.sgf --engine ./no-such-engine", "cannot start the engine");
}

#[test]
#[ignore = "needs GNU Go"]
fn gnu_go_finds_the_dead_stone() {
    let is_installed = |program: &&str| std::process::Command::new(program).arg("--version").output().is_ok();
    let gnugo = ["gnugo", "/usr/games/gnugo"].into_iter().find(is_installed).expect("GNU Go is installed");
    let rows =
        table_of(&format!("score --dead-from engine --engine '{gnugo} --mode gtp'"), games(), "dead_from counted");
    assert_eq!(rows, ["engine|B+3.5"; 3]);
}

/// An engine that knows these further commands, logs what it is told, and calls `dead` dead.
fn logging(commands: &str, dead: &str, games: String) -> Scratch {
    let script = format!(
        "while read line; do echo \"$line\" >> log; case $line in\n\
         list_commands) printf '= play\\n{commands}\\n\\n';;\n\
         final_status_list*) printf '= {dead}\\n\\n';;\n\
         *) printf '=\\n\\n';; esac; done"
    );
    Scratch::with([("engine.sh", script), ("a.sgf", games)])
}

#[test]
fn an_engine_is_told_the_rules_only_if_it_has_a_command_for_that() {
    let rules_told = |commands| {
        let games = ["Japanese", "Chinese"].map(|rules| game(&format!("RU[{rules}]{WALLS};B[];W[]")));
        let scratch = logging(commands, "", games.concat());
        scratch.ok(&format!("{SCORE} --dead-from engine"));
        scratch.read("log").lines().filter(|line| line.contains("rules")).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(rules_told("kata-set-rules"), "kata-set-rules japanese, kata-set-rules chinese");
    assert_eq!(rules_told("komi"), "");
}

#[test]
fn a_rectangular_board_needs_an_engine_that_has_them() {
    let board = crate::score::diagram(&["...XO..."; 5], "KM[0]", ";B[];W[]");
    let command = format!("{SCORE} --dead-from engine");
    let able = logging("rectangular_boardsize", "", board.clone());
    assert_eq!(able.table(&command, "dead_from note"), ["engine|"]);
    assert_has(&able.read("log"), &["rectangular_boardsize 8 5\n", "play B D5\n"]);
    assert_has(&logging("komi", "", board).table(&command, "dead_from note")[0], &["estimate|", "no command for"]);
}

#[test]
fn an_engine_overrules_only_the_doubtful_chains_unless_it_is_put_in_charge() {
    // At move 36 the stone at G7 could still be of use. The engine calls every stone alive.
    let scratch = logging("komi", "", std::fs::read_to_string(fixture("snapshots/dead-stones.sgf")).unwrap());
    let shown = |flags: &str| scratch.ok(&format!("show a.sgf --score {flags}")).stdout;
    assert_has(&shown("--move 36"), &["Dead stones: G7,F3,G3,E2\n"]);
    assert_has(&shown("--move 36 --engine 'sh engine.sh'"), &["Dead stones: F3,G3,E2\n"]);
    // At the end no chain is in doubt. In charge, the engine makes Black spend three points on capturing them.
    assert_has(&shown("--engine 'sh engine.sh'"), &["Counted B+7.5"]);
    assert_has(&shown("--engine 'sh engine.sh' --dead-from engine"), &["Counted B+4.5"]);
}

#[test]
fn the_end_of_standard_error_explains_a_failure() {
    let scratch = scripted("printf 'one\\ntwo\\nthree\\nno such network\\n' >&2; exit 1");
    let note = scratch.table(&format!("{SCORE} --dead-from engine"), "note").remove(0);
    assert!(note.ends_with("two / three / no such network") && !note.contains("one"), "{note}");
}

/// A wrapper script whose child outlives it unless it is stopped. The child holds the pipe `alive` open.
fn wrapped(on_question: &str) -> Scratch {
    let scratch = scripted(on_question);
    assert!(std::process::Command::new("mkfifo").arg(scratch.path("alive")).status().unwrap().success());
    scratch.write("wrapper.sh", "exec 3> alive; (sleep 60; echo survived >&3) & SGFKIT=$PPID sh engine.sh");
    scratch
}

#[test]
fn a_wrapper_script_leaves_no_process_behind() {
    // The second engine interrupts the run that started it.
    for on_question in ["true", "kill -TERM $SGFKIT; read never"] {
        let scratch = wrapped(on_question);
        let pipe = scratch.path("alive");
        // It returns when the last process that holds the pipe has ended.
        let reader = std::thread::spawn(move || std::fs::read_to_string(pipe).unwrap());
        let run = scratch.command("score a.sgf --jobs 1 --dead-from engine --engine 'sh wrapper.sh'").output().unwrap();
        assert_eq!(run.status.success(), on_question == "true");
        assert!(scratch.path("asked").exists());
        assert_eq!(reader.join().unwrap(), "", "{on_question}");
    }
}
