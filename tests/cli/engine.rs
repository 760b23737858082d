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
fn gnu_go_finds_the_dead_stone() {
    let is_installed = |program: &&str| std::process::Command::new(program).arg("--version").output().is_ok();
    let Some(gnugo) = ["gnugo", "/usr/games/gnugo"].into_iter().find(is_installed) else {
        assert!(std::env::var_os("SGFKIT_REQUIRE_GNUGO").is_none(), "GNU Go is required but not installed");
        return;
    };
    let rows =
        table_of(&format!("score --dead-from engine --engine '{gnugo} --mode gtp'"), games(), "dead_from counted");
    assert_eq!(rows, ["engine|B+3.5"; 3]);
}
