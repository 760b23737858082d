//! The keeper of an archive loses no game, comment or known finding, and gets no wrong repair.

use std::io::Read;

use crate::support::*;

const PLAYERS: &str = "PB[Ann]PW[Bo]";

/// Legal moves on 19x19: Black keeps to the left, and White to the right.
fn moves(seed: u64, count: usize) -> Vec<String> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut side = |color: char, columns: &str| {
        let mut points: Vec<_> =
            columns.chars().flat_map(|x| ('a'..='s').map(move |y| format!(";{color}[{x}{y}]"))).collect();
        rng.shuffle(&mut points);
        points
    };
    side('B', "abcdefghi").into_iter().zip(side('W', "klmnopqrs")).flat_map(<[_; 2]>::from).take(count).collect()
}

fn record(header: &str, moves: &[String]) -> String {
    format!("(;GM[1]FF[4]CA[UTF-8]SZ[19]{header}{})\n", moves.concat())
}

fn groups(records: &[String]) -> Vec<String> {
    table_of("dedupe", records.concat(), "group game")
}

#[test]
fn a_date_or_a_winner_that_conflicts_keeps_a_short_record_apart() {
    let long = moves(1, 120);
    let with = |rest: &str, count: usize| record(&format!("{PLAYERS}{rest}"), &long[..count]);
    let march = with("DT[2024-03-01]RE[B+F]", 6);
    let october = with("DT[2024-10-11]", 120);
    for other in [&october, &with("DT[2024-10-11]RE[B+F]", 6), &with("RE[W+F]", 6), &with("RE[W+R]", 120)] {
        assert_eq!(groups(&[march.clone(), other.clone()]), [""; 0], "{other}");
    }
    assert_eq!(groups(&[with("DT[2024-03-01]", 40), october.clone()]), [""; 0]);
    assert_eq!(
        groups(&[march.clone(), october.clone(), march.clone(), with("DT[2024-10]", 6)]),
        ["1|1", "1|3", "2|2", "2|4"]
    );

    let scratch =
        Scratch::with([("archive/march.sgf", &march), ("new.sgf", &october), ("undated.sgf", &with("RE[B+F]", 6))]);
    assert_eq!(scratch.ok("select new.sgf --not-in archive --similar").stdout, october);
    assert_eq!(scratch.ok("select new.sgf undated.sgf --unique --fill-headers").stdout, october);
}

#[test]
fn problems_differ_by_who_is_to_play_and_by_their_lines() {
    let problem = |rest: &str| format!("(;SZ[9]AB[aa][ba]AW[ab]{rest})");
    let different = ["", "PL[W]", ";B[cb]", ";W[cb]", "(;B[cb])(;B[bb])", "(;B[cb])(;B[bb];W[cc])"].map(problem);
    assert_eq!(groups(&different), [""; 0]);
    let turned = "(;SZ[9]DT[1999]AB[ia][ha]AW[ib](;B[gb])(;B[hb]))".to_owned();
    assert_eq!(groups(&[problem("DT[2001](;B[cb])(;B[bb])"), turned, problem(""), problem("PL[B]")]).len(), 4);

    let book = |chapter: &str| format!("(;C[Chapter](;C[intro])(;AB[dd]AW[ee];B[{chapter}]))");
    let scratch = Scratch::with([("old/book.sgf", book("cc")), ("new/book.sgf", book("ff"))]);
    assert_has(&scratch.ok("select new --not-in old").stderr, &["1 kept"]);
}

#[test]
fn a_file_is_replaced_only_by_one_that_has_all_of_it() {
    let line = moves(2, 80);
    let bare = record(PLAYERS, &line);
    let with = |addition: &str| bare.replacen(&line[70], &[&line[70], addition].concat(), 1);
    let branched = format!("(;GM[1]FF[4]{PLAYERS}{}({})(;B[jj]))", line[..70].concat(), line[70..].concat());
    for fuller in [with("C[Slow]"), with("TR[aa]"), with("SBKV[50]"), bare.replace("PB", "EV[Cup]PB"), branched] {
        let scratch = Scratch::with([("bare/a.sgf", &bare), ("full/a.sgf", &fuller)]);
        scratch.ok("select bare --out-dir out");
        scratch.ok("fix full --out-dir out");
        assert_eq!(scratch.list("out"), ["a.sgf"], "{fuller}");
        let kept = scratch.read("out/a.sgf");
        scratch.ok("select bare --out-dir out");
        assert_eq!((scratch.read("out/a.sgf"), scratch.read("out/a-2.sgf")), (kept, bare.clone()));
    }
}

#[test]
fn commentary_wins_over_a_few_moves_and_is_never_dropped_in_silence() {
    let line = moves(3, 120);
    let reviewed = |count: usize| record(PLAYERS, &[&line[..5], &["C[Too slow]".to_owned()], &line[5..count]].concat());
    let scratch =
        Scratch::with([("bare.sgf", record(PLAYERS, &line)), ("near.sgf", reviewed(117)), ("far.sgf", reviewed(60))]);
    assert_eq!(scratch.ok("select bare.sgf near.sgf --unique").stdout, reviewed(117));
    let run = scratch.ok("select bare.sgf far.sgf --unique --quiet --rejects r.csv");
    assert_has(&run.stderr, &["far.sgf is left out, but has commentary that bare.sgf lacks"]);
    assert_eq!(cells(&parse_csv(&scratch.read("r.csv")), "file more_commentary"), ["far.sgf|true"]);
    assert_has(&scratch.ok("select near.sgf --not-in bare.sgf").stderr, &["has commentary"]);
    assert_eq!(scratch.table("dedupe bare.sgf far.sgf", "keep more_commentary"), ["true|false", "false|true"]);
}

#[test]
fn headers_are_filled_from_stated_values_of_the_same_players_only() {
    let line = moves(9, 120);
    let filled = |kept: &str, other: &str| {
        let scratch = Scratch::with([("a.sgf", record(kept, &line) + &record(other, &line[..118]))]);
        scratch.ok("select a.sgf --unique --fill-headers -o b.sgf");
        scratch.table("export b.sgf", "white result komi komi_assumed")
    };
    assert_eq!(filled("PB[Ann]", "PB[Bo]PW[Ann]RE[B+R]"), ["|||false"]);
    assert_eq!(filled("AP[foxwq]KM[0]", "RU[Chinese]KM[7.5]"), ["||7.5|false"]);
}

#[test]
fn a_team_or_a_name_of_several_generations_is_no_alias() {
    let line = moves(4, 100);
    let aliases = |black: &str, other: &str| {
        let pair = [black, "Ann"].map(|name| record(&format!("PB[{name}]PW[Bo]DT[1840-01-02]"), &line));
        table_of("dedupe --table aliases", pair.concat() + other, "games").len()
    };
    for team in ["Ann & Cy", "Ann and Cy", "Ann Lee, Cy Park", "安、西", "Club team"] {
        assert_eq!(aliases(team, ""), 0, "{team}");
    }
    assert_eq!(aliases("Lee, Ann", &record("PW[Ann]DT[1880]", &moves(5, 10))), 1);
    assert_eq!(aliases("Lee, Ann", &record("PW[Ann]DT[1660]", &moves(5, 10))), 0);
}

fn many_games(first_seed: u64) -> String {
    (0..300).map(|index| record(&format!("PB[p{index}]"), &moves(first_seed + index, 20))).collect()
}

#[test]
fn two_runs_into_one_folder_lose_nothing() {
    let scratch = Scratch::with([("x.sgf", many_games(0)), ("y.sgf", many_games(1000))]);
    let start =
        |name| scratch.command(&format!("select {name}.sgf --name {{black}} --out-dir out -j1")).spawn().unwrap();
    for run in ["x", "y"].map(start) {
        assert!(run.wait_with_output().unwrap().status.success());
    }
    assert_eq!(scratch.list("out").len(), 600);

    let import = || scratch.command("select x.sgf --not-in db --name {black} --out-dir db -j1").spawn().unwrap();
    for run in [import(), import()] {
        assert!(run.wait_with_output().unwrap().status.success());
    }
    assert_eq!(scratch.list("db").len(), 300);
}

#[test]
fn a_closed_pipe_on_a_report_does_not_cancel_the_games() {
    let scratch = Scratch::with([("a.sgf", record("", &moves(6, 40)).repeat(3000))]);
    for command in
        ["select a.sgf --unique --out-dir one --rejects -", "edit a.sgf --remove SZ --set PC=x --out-dir all"]
    {
        let mut run = scratch.command(command).spawn().unwrap();
        run.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        assert!(run.wait_with_output().unwrap().status.success());
    }
    assert_eq!([scratch.rows("export one").len(), scratch.rows("export all").len()], [1, 3000]);
}

#[cfg(unix)]
#[test]
fn a_file_that_is_reached_twice_is_edited_once() {
    for jobs in [1, 2] {
        let scratch = Scratch::with([("in/z/a.sgf", game("PB[p]"))]);
        std::os::unix::fs::symlink("z/a.sgf", scratch.path("in/best.sgf")).unwrap();
        let run = scratch.ok(&format!("edit in in/z/a.sgf --replace PB p pp --in-place -j{jobs}"));
        assert_has(&run.stderr, &["1 changed", "2 reached a second time"]);
        assert_eq!(scratch.read("in/best.sgf"), game("PB[pp]"));
    }
}

#[cfg(unix)]
#[test]
fn a_file_that_changes_during_the_run_is_not_replaced() {
    let scratch = Scratch::with([("a.sgf", game("PB[old]"))]);
    // The run waits for this lock after it has written its replacement.
    let held = std::fs::File::open(scratch.path("a.sgf")).unwrap();
    held.lock().unwrap();
    let run = scratch.command("edit a.sgf --set PC=x --in-place").spawn().unwrap();
    while scratch.list("").len() < 2 {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    scratch.write("a.sgf", game("PB[new]"));
    drop(held);
    let output = run.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_has(&String::from_utf8_lossy(&output.stderr), &["it has changed since it was read"]);
    assert_eq!((scratch.read("a.sgf"), scratch.list("").len()), (game("PB[new]"), 1));
}

fn database() -> Scratch {
    let twice = record(PLAYERS, &moves(7, 60));
    let faulty = game("DT[2999/1/2]KM[6,5]RE[Black wins by 3 points];B[cc];W[gg];B[cg];W[gc];B[ee];W[cc]");
    let scratch = Scratch::with([("db/a.sgf", &twice), ("db/b.sgf", &twice), ("db/bad.sgf", &faulty)]);
    scratch.ok("validate db --check-duplicates --write-baseline known");
    scratch
}

#[test]
fn writing_a_baseline_keeps_what_the_run_did_not_look_for() {
    let scratch = database();
    let whole = scratch.read("known");
    for run in [
        "db/a.sgf",
        "db",
        "db --exclude bad.sgf --check-duplicates",
        "db --ignore occupied-point",
        "db/b.sgf --check-duplicates",
        "db/a.sgf --check-duplicates --against db",
    ] {
        assert_eq!(scratch.table(&format!("validate {run} --baseline known"), "code"), [""; 0], "{run}");
        scratch.ok(&format!("validate {run} --write-baseline known"));
        assert_eq!(scratch.read("known"), whole, "{run}");
    }
    scratch.write("db/bad.sgf", game(""));
    scratch.write("db/a.sgf", game(";B[aa]"));
    assert!(
        scratch.table("validate db --check-duplicates --baseline known", "message").concat().contains("duplicate-game")
    );
    scratch.ok("validate db --check-duplicates --write-baseline known");
    assert_eq!(scratch.read("known").lines().count(), 1);
}

#[test]
fn a_known_duplicate_is_known_from_either_side_but_a_third_copy_is_new() {
    let scratch = database();
    let status =
        |file: &str| scratch.run(&format!("validate {file} --baseline known --check-duplicates --against db")).status;
    for baseline in [
        scratch.read("known"),
        "{\"sgfkit_baseline\":1}\n{\"file\":\"db/b.sgf\",\"code\":\"duplicate-game\",\"count\":1}".into(),
    ] {
        scratch.write("known", baseline);
        scratch.write("c.sgf", scratch.read("db/a.sgf"));
        assert_eq!(["db/a.sgf", "db/b.sgf", "c.sgf"].map(status), [0, 0, 1]);
    }
}

#[test]
fn a_known_fault_stays_known_when_its_game_is_turned_or_repaired() {
    let scratch = database();
    for command in ["edit db/bad.sgf --rotate 90", "fix db/bad.sgf"] {
        scratch.ok(&format!("{command} --in-place"));
        scratch.ok("validate db --baseline known --fail-on warning");
    }
    scratch.ok("edit db/bad.sgf --set DT=2998-01-01 --in-place");
    assert_eq!(scratch.run("validate db --baseline known --fail-on warning").status, 1);
}

#[test]
fn mend_follows_a_legal_record_of_the_game() {
    let line = moves(8, 120);
    let point = |index: usize| &line[index][3..5];
    let mut miscopied = line.clone();
    miscopied[40] = format!(";B[{}]", point(101));
    miscopied[60] = ";B[jj]".to_owned();
    let scratch = Scratch::with([("in/a.sgf", record(PLAYERS, &miscopied)), ("b.sgf", record(PLAYERS, &line))]);
    scratch.ok("edit b.sgf --rotate 90 --in-place");
    for arguments in ["in b.sgf", "in --against b.sgf"] {
        let best = &scratch.rows(&format!("mend {arguments}"))[0];
        assert_eq!(cells(std::slice::from_ref(best), "kind move confidence"), ["misplaced|41|high"]);
        assert_has(&best["message"], &["as in the legal record b.sgf"]);
    }
    let mut rival = line.clone();
    rival[40] = ";B[jk]".to_owned();
    scratch.write("c.sgf", record(PLAYERS, &rival));
    assert_eq!(scratch.table("mend in b.sgf c.sgf", "move confidence")[..2], ["41|medium", "41|medium"]);
    scratch.ok("mend in --against b.sgf --in-place");
    miscopied[40] = line[40].clone();
    assert_has(&scratch.read("in/a.sgf"), &[&miscopied.concat()]);
}

#[test]
fn mend_is_never_sure_about_a_problem() {
    let problem =
        "(;AB[od][nc][oc]AW[pc][qd][kc];B[lc];W[nd];B[kd];W[jc];B[ne];W[md];B[me];W[mc];B[mb];W[nb];B[ld];W[nc])";
    let confidences = table_of("mend", problem, "confidence");
    assert!(!confidences.is_empty() && !confidences.contains(&"high".to_owned()), "{confidences:?}");
}

#[test]
fn names_from_an_archive_are_safe_on_every_system() {
    let mut archive = tar::Builder::new(Vec::new());
    for name in ["aux.sgf", "Who wins?.sgf", "end./a.sgf"] {
        let mut header = tar::Header::new_gnu();
        header.set_size(game("").len() as u64);
        archive.append_data(&mut header, name, game("").as_bytes()).unwrap();
    }
    let scratch = Scratch::with([("a.tar", archive.into_inner().unwrap())]);
    scratch.ok("select a.tar --out-dir out");
    assert_eq!(scratch.list("out"), ["Who wins_.sgf", "_aux.sgf", "end._/a.sgf"]);
}
