//! Positions that become the start of a record: `select --mistakes` and `edit --start-at`.

use super::scripted::queries;
use super::{review, sample};
use crate::support::*;

#[test]
fn a_mistake_becomes_a_problem_that_hides_its_answer() {
    let scratch = Scratch::with([("a.sgf", sample("PB[Ann]PW[Bea]DT[2026-02-14]RE[W+R]"))]);
    review(&scratch, "a.sgf --in-place");
    let run = scratch.ok("select a.sgf --mistakes --only-player Ann");
    let expected = "(;FF[4]GM[1]CA[UTF-8]SZ[9]RU[Japanese]PB[Ann]PW[Bea]KM[6.5]AB[ee]AW[ce]PL[B]ST[2]GN[Move 3]\
        DT[2026-02-14]C[Black to play.]CR[ce](;B[ia]TE[1]C[Correct. This is the engine's choice.];W[ib];B[ic])\
        (;B[aa]BM[2]C[The move of the game. It loses 9.0 points. Black's chance falls from 50% to 41%.]))";
    assert_eq!(run.stdout.replace('\n', ""), expected);
    assert_has(&run.stderr, &["1 problem written"]);
}

#[test]
fn in_a_folder_each_problem_has_a_file() {
    let sabaki = game("SBKS[0];B[aa]SBKS[-9]");
    let scratch = Scratch::with([("in/club/a.sgf", sample("PB[Ann]").repeat(2))]);
    review(&scratch, "in --in-place");
    scratch.write("in/b.sgf", sabaki + &sample(""));
    for _ in 0..2 {
        let run = scratch.ok("select in --mistakes --out-dir out --rejects rejects.csv");
        assert_has(&run.stderr, &["4 problems written", "1 mistake had no better move stored"]);
        let names = ["a-game-2-move-003", "a-game-2-move-004", "a-move-003", "a-move-004"];
        assert_eq!(scratch.list("out"), names.map(|name| format!("club/{name}.sgf")));
    }
    assert_eq!(cells(&parse_csv(&scratch.read("rejects.csv")), "game reason"), ["1|no-problem", "2|no-problem"]);
    assert!(scratch.rows("validate out --strict").is_empty());
    scratch.ok("select in --mistakes --unique --only-player Ann --name {black} --out-dir named");
    assert!(scratch.list("named").contains(&"Ann-move-003.sgf".to_owned()));
}

#[test]
fn a_start_keeps_the_ko_and_the_worth_of_prisoners_and_handicap() {
    let games = [
        (format!("RU[Japanese]KM[6.5]{KO};W[ae]"), 9, "KM[5.5]", "includes 1 point for the prisoners"),
        (format!("RU[Chinese]KM[7.5]{KO};W[ae]"), 9, "KM[7.5]", "The marked ko may not be retaken yet."),
        ("RU[Chinese]KM[0.5]HA[2]AB[cc][gg];W[ee];B[ff];W[ac]".to_owned(), 2, "KM[2.5]", "2 points for the handicap"),
        ("RU[Chinese]KM[0.5]HA[2]AB[cc][gg];W[];B[ff];W[ac]".to_owned(), 2, "KM[2.5]", "compensated-stones:0"),
    ];
    for (record, moves, komi, remark) in games {
        let scratch = Scratch::with([("a.sgf", game(&record))]);
        review(&scratch, "a.sgf --in-place");
        scratch.ok(&format!("edit a.sgf --start-at {moves} -o started.sgf"));
        scratch.ok("select a.sgf --mistakes -o problems.sgf");
        for file in ["started.sgf", "problems.sgf"] {
            assert_has(&scratch.read(file), &[komi, remark, "PL[W]"]);
            assert_eq!(scratch.read(file).contains("SQ[bb]"), moves == 9);
            assert!(!scratch.read(file).contains("HA["));
        }
    }
}

#[test]
fn the_engine_is_told_a_ko_at_the_start() {
    let scratch = Scratch::with([("a.sgf", game(&format!("RU[Japanese]KM[6.5]{KO};W[ae]BM[1]C[Slow];B[hh]")))]);
    scratch.ok("edit a.sgf --start-at 9 --in-place");
    review(&scratch, "a.sgf --in-place");
    let query = &queries(&scratch)[0];
    assert_eq!(query["moves"].to_string(), r#"[["B","C8"],["W","A5"],["B","H2"]]"#);
    assert_eq!((query["analyzeTurns"].to_string().as_str(), query["komi"].as_f64()), ("[1,2,3]", Some(6.5)));
    let stones = query["initialStones"].to_string();
    assert!(stones.contains(r#"["W","B8"]"#) && !stones.contains("C8"), "{stones}");
    assert_eq!(scratch.table("export a.sgf --table mistakes", "move loss"), ["1|5"]);
    assert_has(&scratch.ok("select a.sgf --mistakes").stdout, &["SQ[bb]", "may not be retaken", "\n\nSlow]"]);
}

#[test]
fn a_later_start_keeps_all_that_follows() {
    let record = "PB[Ann]C[First]VW[aa:ee](;B[ba]TR[ba];W[aa];B[ab]BL[9]BM[1]C[White to play]MA[ab]\
        (;W[ee]C[Right];B[ff])(;W[cc]))(;B[gg])";
    let scratch = Scratch::with([("a.sgf", game(&format!("RU[Chinese]KM[7]{record}")))]);
    let expected = "RU[Chinese]KM[7]PB[Ann]VW[aa:ee]C[White to play]MA[ab]GC[The record starts after move 3 of the game.\
        Its first comment was: First]\
        AB[ba][ab]PL[W]SGFKIT[compensated-stones:0](;W[ee]C[Right];B[ff])(;W[cc])";
    assert_eq!(scratch.ok("edit a.sgf --start-at 3 -o -").stdout.replace('\n', ""), game(expected).trim());
    assert_has(&scratch.ok("edit a.sgf --start-at 0 -o -").stdout, &["C[First]", "PL[B]", "B[gg]"]);
    assert_has(&scratch.ok("edit a.sgf --start-at 5 -o -").stdout, &["PL[W]"]);
    scratch.ok("edit a.sgf --start-at 2 --stop-after 4 -o part.sgf");
    assert_eq!(scratch.table("export part.sgf --table moves", "point"), ["A8", "E5"]);
    scratch.refuses("edit a.sgf --start-at 6 --in-place", "it has fewer moves");
    scratch.write("taken.sgf", game(";B[ee];W[ee];B[cc]"));
    scratch.refuses("edit taken.sgf --start-at 2 --in-place", "a move before that start is impossible");
    scratch.write("button.sgf", game("RU[aga-button];B[ee];W[];B[cc]"));
    scratch.refuses("edit button.sgf --start-at 2 --in-place", "a pass before that start changes the count");
}

#[test]
fn a_later_start_changes_no_count() {
    for terms in ["RU[Japanese]KM[6.5]", "RU[Chinese]KM[0.5]HA[2];B[cc];B[cg];W[hh]", "AP[foxwq]KM[650]", "KM[7]"] {
        let scratch = Scratch::with([("a.sgf", game(&format!("{terms};B[ba];W[aa];B[ab];W[gc]{WALLS};B[];W[]")))]);
        scratch.ok("edit a.sgf --start-at 6 -o b.sgf");
        let counts = scratch.table("score a.sgf b.sgf --dead-from none", "counted");
        assert!(!counts[0].is_empty() && counts[0] == counts[1], "{terms}: {counts:?}");
    }
}

#[test]
fn a_review_holds_from_a_later_start() {
    let scratch = Scratch::with([("new.sgf", game(&format!("RU[Japanese]KM[6.5]{KO};W[ae];B[hh];W[hg];B[ac]")))]);
    review(&scratch, "new.sgf --in-place");
    scratch.write("turned.sgf", scratch.ok("edit new.sgf --rotate 90 --swap-colors -o -").stdout);
    scratch.write("old.sgf", std::fs::read(fixture("reviews/format-1.sgf")).unwrap());
    for file in ["new.sgf", "turned.sgf", "old.sgf"] {
        scratch.ok(&format!("edit {file} --start-at 9 -o later.sgf --overwrite"));
        let figures = |file| scratch.table(&format!("export {file} --table moves"), "point win_rate lead loss");
        assert_eq!(figures("later.sgf"), figures(file)[9..], "{file}");
        let marks = |file| scratch.table(&format!("export {file} --table mistakes"), "point best marked");
        assert!(marks("later.sgf").len() > 1 && marks(file).ends_with(&marks("later.sgf")), "{file}");
        assert!(!scratch.ok("edit later.sgf --strip review -o -").stdout.contains("engine"), "{file}");
    }
}
