//! What to repair first: the table of games, the next steps and the page.

use crate::support::*;

const FORFEIT: &str = ";B[ba];W[ca];B[ab];W[db];B[bc];W[cc];B[gg];W[bb];B[cb];W[bb]";

fn faulty() -> Scratch {
    Scratch::with([
        ("in/1.sgf", game("PB[odd]KM[65]")),
        ("in/2.sgf", game("PB[sound]")),
        ("in/3.sgf", game(&format!("PB[foul]RE[B+F]{FORFEIT}"))),
        ("in/4.sgf", game("PB[<i>slip]DT[soon];B[ee];W[cc];B[gg];W[ee]")),
        ("in/5.sgf", "(;SZ[9]PB[cut];B[ee];W[c".to_owned()),
        ("in/6.sgf", "no game".to_owned()),
        ("in/7.sgf", format!("From: a mail\n{}", game("PB[mail]"))),
    ])
}

#[test]
fn faulty_games_come_worst_first_with_their_remedies() {
    assert_eq!(
        faulty().table("validate in --table games", "black verdict errors warnings code move remedy"),
        [
            "|unreadable|1|0|no-game||edit",
            "<i>slip|invalid|1|1|occupied-point|4|mend",
            "cut|invalid|1|0|cut-off||fix",
            "foul|invalid|1|0|ko|10|none",
            "odd|warning|0|1|unlikely-komi||edit",
            "mail|warning|0|1|text-outside-game||fix",
        ]
    );
    let crowded = game(&";B[aa];W[aa]".repeat(80));
    assert_eq!(table_of("validate --table games", crowded, "errors code"), ["159|occupied-point"]);
}

#[test]
fn what_fix_is_named_for_it_repairs() {
    let scratch = Scratch::with_fixtures("findings");
    let named = scratch.rows("validate . --table games").into_iter().filter(|row| row["remedy"] == "fix");
    let mut tried = 0;
    for row in named.filter(|row| row["file"].ends_with(".sgf")) {
        let fixed = scratch.ok(&format!("fix {} -o -", row["file"])).stdout;
        assert!(!table_of("validate --table games", fixed, "code").contains(&row["code"]), "{row:?}");
        tried += 1;
    }
    assert!(tried > 8, "{tried}");
}

#[test]
fn the_summary_ends_with_the_next_steps_and_sends_no_forfeit_to_mend() {
    let scratch = faulty();
    let summary = scratch.run("validate in").stderr;
    let steps = summary.split("Next:\n").nth(1).unwrap();
    assert_has(
        steps,
        &["2 games (1 invalid) that sgfkit can repair: sgfkit fix in --out-dir", "1 game with a miscopied"],
    );
    let run = scratch.run("validate in/3.sgf");
    assert!(run.stdout.contains("--allow-forfeits") && !(run.stdout + &run.stderr).contains("mend"));
}

#[test]
fn an_excused_game_is_not_valid() {
    let scratch = faulty();
    scratch.ok("validate in --write-baseline known.jsonl");
    assert_has(&scratch.ok("validate in --baseline known.jsonl").stderr, &["7 games: 1 valid,", "5 excused"]);
    assert!(scratch.rows("validate in --baseline known.jsonl --table games").is_empty());
}

#[test]
fn the_page_draws_illegal_moves_and_sums_up_habits() {
    let scratch = faulty();
    scratch.write("in/fox.sgf", game("AP[foxwq]KM[0]RU[Japanese];B[ee]").repeat(40));
    let folder = scratch.path("in").display().to_string();
    let run = scratch.run(&format!("validate '{folder}' --format html --check-duplicates"));
    assert_eq!((run.status, run.stdout.matches("<svg").count()), (1, 2));
    assert_has(&run.stdout, &["&lt;i&gt;slip", "occupied-point", "White 4 at E5", "sgfkit mend PATH", "cut-off"]);
    assert_eq!(run.stdout.matches("assumed-komi").count(), 1);
    let parent = scratch.path("").components().next_back().unwrap().as_os_str().to_str().unwrap().to_owned();
    assert!(!run.stdout.contains("<script") && !run.stdout.contains(&parent));
    let piped = scratch.pipe("validate - --format html", scratch.read("in/4.sgf").as_bytes());
    assert_has(&piped.stdout, &["<svg"]);
}

#[test]
fn reports_stay_small_however_many_games_fail() {
    let wordy: String = (0..40).map(|number| format!(";B[aa]TR[{}{number}];W[]", "x".repeat(30))).collect();
    let scratch = Scratch::with([("a.sgf", game(&format!("SZ[9]{wordy}")).repeat(3000) + &game(""))]);
    let junit = scratch.run("validate a.sgf --format junit");
    assert!((17_000_000..30_000_000).contains(&junit.stdout.len()), "{}", junit.stdout.len());
    assert_has(&junit.stdout, &["more games failed", "a.sgf (game 3001)"]);

    let scratch = Scratch::with([("a.sgf", "(;SZ[9]PB[&&&&&&&&&&&&&&&&&&&&];B[ee];W[c\n".repeat(5000))]);
    let page = scratch.run("validate a.sgf --format html").stdout;
    assert!(page.len() < 2_000_000 && page.contains("more are left out"), "{}", page.len());
}

#[test]
fn a_problem_with_a_slip_is_reported() {
    let found = |rest: &str| table_of("validate", format!("(;GM[1]FF[4]SZ[19]{rest})"), "severity code");
    assert_eq!(found("AB[ba][ab]AW[aa][cc]PL[B];B[dd]"), ["warning|no-liberty"]);
    assert_eq!(found("AB[np]AW[oq](;B[pq];W[pr])(;B[ps];B[pr])"), ["warning|moves-twice"]);
    assert_eq!(found("AB[np]AW[oq];B[pq](;W[pr])(;B[ps])"), ["note|moves-twice"]);
    for sound in ["AB[np]AW[oq](;B[pq];W[pr])(;W[ps];B[pr])", ";B[pd](;W[dp])(;W[dd];W[dc])", "AB[ba]AW[aa]"] {
        assert!(found(sound).is_empty(), "{sound}");
    }
}
