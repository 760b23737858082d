//! Counting and rescoring.

mod engine;
mod finishing;
mod league;
mod rescoring;
mod seki;
mod worth;

use crate::support::*;

fn finished(root: &str) -> String {
    game(&format!("{root}{WALLS};B[];W[cc];B[];W[]"))
}

/// A position from a drawing, with `last` as its moves.
pub fn diagram(rows: &[&str], root: &str, last: &str) -> String {
    let stones = |symbol| {
        let of_row = |(row, y): (&&str, char)| {
            row.chars().zip('a'..).filter(|(c, _)| *c == symbol).map(|(_, x)| format!("[{x}{y}]")).collect::<String>()
        };
        rows.iter().zip('a'..).map(of_row).collect::<String>()
    };
    format!("(;SZ[{}:{}]{root}AB{}AW{}{last})", rows[0].len(), rows.len(), stones('X'), stones('O'))
}

#[test]
fn the_sample_game_is_even_on_the_board_and_won_on_komi() {
    let scratch = Scratch::with_fixtures("games");
    let row = scratch.table("score won-on-komi.sgf", "black_territory white_territory counted agreement confidence");
    assert_eq!(row, ["27|27|W+6.5|match|high"]);
    let rescored = scratch.table("score won-on-komi.sgf --komi -0.5,0,7.5", "new_komi rescored basis winner_changed");
    assert_eq!(rescored, ["-0.5|B+0.5|record|true", "0|Draw|record|true", "7.5|W+7.5|record|false"]);
    assert_has(&scratch.ok("score won-on-komi.sgf --komi=-0.5").stderr, &["the winner changes in 1 of 1 game"]);
}

#[test]
fn dead_stones_come_from_marks_the_estimate_or_the_user() {
    let (plain, columns) =
        (finished("RU[Japanese]KM[6.5]"), "dead_from counted black_territory black_prisoners black_area");
    assert_eq!(table_of("score", &plain, columns), ["estimate|B+3.5|36|1|45"]);
    assert_eq!(table_of("score --dead C7", &plain, columns), ["given|B+3.5|36|1|45"]);
    assert_eq!(
        table_of("score --dead-from none", game(&format!("KM[6.5]{WALLS};B[];W[]")), columns),
        ["none|B+2.5|36|0|45"]
    );
    let marked = plain.replace(")\n", "TB[aa:dh]TW[ga:ii])");
    assert_eq!(table_of("score", &marked, columns), ["marks|W+0.5|32|1|41"]);
    assert_eq!(table_of("score --to-rules chinese", &marked, "rescored"), ["B+2.5"]);
    assert_has(&table_of("score --dead A1", &plain, "note")[0], &["A1, where there is no stone"]);
}

#[test]
fn each_rule_set_has_its_own_sum() {
    for (rules, counted) in
        [("Japanese", "B+6.5"), ("Chinese", "B+6.5"), ("AGA", "B+7.5"), ("NZ", "B+8.5"), ("stone-scoring", "B+8.5")]
    {
        let text = game(&format!("RU[{rules}]KM[0.5]HA[2]AB[cc][cg];W[]{WALLS};B[];W[]"));
        assert_eq!(table_of("score", text, "counted"), [counted], "{rules}");
    }
    assert_eq!(table_of("score", finished("RU[Tromp-Taylor]KM[0]"), "dead_from counted"), ["none|W+28"]);
    assert_eq!(table_of("score", finished("RU[Ing]KM[9]"), "counted"), ["B+0.5"]);
}

#[test]
fn eyes_in_seki_count_by_area_only() {
    let seki = std::fs::read(fixture("quirks/seki-eyes-japanese.sgf")).unwrap();
    assert_eq!(table_of("score", &seki, "counted black_territory"), ["W+18.5|6"]);
    assert_eq!(table_of("score --rules chinese", &seki, "black_area"), ["31"]);
}

#[test]
fn four_dead_stones_in_a_row_are_worth_two_eyes() {
    let rows = [".OOOO.XO.", "XXXXXXXO.", "OOOOOOOO.", "........."];
    assert_eq!(table_of("score --dead B4,C4,D4,E4", diagram(&rows, "", ""), "black_territory"), ["6"]);
}

#[test]
fn a_false_eye_scores_nothing_except_where_ogs_counted_it() {
    let rows = ["...X.XO..", "...XXOO..", "...XO....", "...XO....", "...XO...."];
    let territory =
        |root| table_of("score --dead-from none", diagram(&rows, root, ";B[];W[]"), "black_territory").remove(0);
    assert_eq!([territory(""), territory("PC[OGS]DT[2014-01-01]")], ["15", "16"]);
}

#[test]
fn a_record_that_stops_gets_its_forced_defence() {
    // Once the neutral point at G5 is filled, the stone at F5 is in atari and Black must connect at E5.
    let rows = [
        "....XO...",
        "....XO...",
        "....XO...",
        "....XOOO.",
        ".....X.O.",
        "....XOOO.",
        "....XO...",
        "....XO...",
        "....XO...",
    ];
    let count = |last| table_of("score", diagram(&rows, "KM[0]PC[OGS]DT[2014]", last), "black_territory").remove(0);
    assert_eq!([count(";W[];B[]"), count(";W[if]")], ["37", "36"]);
}

#[test]
fn a_corner_that_loses_its_last_outside_liberty_needs_a_move_to_live() {
    let rows = [
        "...XO....",
        "...XO....",
        "XXXXO....",
        ".OOOO....",
        "OOOOOOOOO",
        "XXXXXXXXX",
        ".........",
        ".........",
        ".........",
    ];
    assert_eq!(table_of("score --dead-from none", diagram(&rows, "KM[0]", ";W[hb]"), "black_territory"), ["32"]);
}

#[test]
fn a_stone_thrown_in_between_two_living_chains_need_not_be_captured() {
    let (eye, wall) = ("...XO.OX...", "...XOOOX...");
    let rows = [eye, wall, eye, wall, "...XXXXO...", wall, eye, wall, eye];
    assert_eq!(table_of("score --dead H5", diagram(&rows, "KM[0]", ""), "black_territory"), ["55"]);
}

#[test]
fn marks_that_contradict_the_board_are_reported() {
    let conflict = |rules, marks| {
        table_of("validate", game(&format!("RU[{rules}]{WALLS};B[];W[cc];B[];W[]{marks}")), "code point")
    };
    assert_eq!(conflict("Japanese", "TB[cb]"), ["territory-conflict|C7"]);
    assert_eq!(conflict("Japanese", "TB[aa:ei]"), ["territory-conflict|E9"]);
    assert!(conflict("Chinese", "TB[aa:ei]TW[fa:ii]").is_empty());
}

#[test]
fn the_count_ignores_the_result_and_only_contradicts_it_when_sure() {
    let games = finished("KM[6.5]RE[W+20.5]") + &game("KM[6.5]RE[W+20.5];B[cc];W[gg]") + &finished("RE[W+20.5]");
    let rows = table_of("score", games, "confidence agreement");
    assert_eq!(rows, ["high|mismatch", "low|unverified", "high|unverified"]);
}

#[test]
fn a_remark_that_moves_are_missing_rules_out_a_mismatch() {
    let agreement = |remark: &str| table_of("score", finished(&format!("KM[6.5]RE[W+20.5]GC[{remark}]")), "agreement");
    for remark in [
        "Moves after 200 not recorded",
        "No further moves known",
        "12 further moves not published",
        "Final ko fight omitted",
        "Game record incomplete",
        "Incomplete record",
        "The record omits moves 3 and 4",
    ] {
        assert_eq!(agreement(remark), ["unverified"], "{remark}");
    }
    for remark in ["Black has no further ko threats", "White has no more moves", "The wall is incomplete"] {
        assert_eq!(agreement(remark), ["mismatch"], "{remark}");
    }
}

#[test]
fn games_that_did_not_reach_a_count_are_left_alone() {
    let games = finished("KM[6.5]RE[W+R]")
        + &game("KM[6.5]RE[B+2.5 (later moves not recorded)];B[cc]")
        + &game("RE[B+2.5];B[cc];W[cc]");
    let rows = table_of("score --komi 9.5", &games, "counted rescored basis winner_changed");
    assert_eq!(rows, ["|W+R|record|false", "|W+0.5|record|true", "|||"]);
    assert_eq!(table_of("score --all", &games, "counted")[0], "B+3.5");
    assert_eq!(table_of("score --komi 7.5 --to-rules chinese", &games, "rescored")[1], "");
    assert_eq!(
        table_of("score --komi 7.5 --basis record", finished("KM[6.5]RE[B+9.5]"), "rescored basis"),
        ["B+8.5|record"]
    );
}

#[test]
fn check_scores_names_the_likely_cause() {
    for (root, cause) in [
        ("RU[Japanese]KM[6.5]RE[W+3.5]", "winner may be swapped"),
        ("RU[Japanese]KM[6.5]RE[B+4.5]", "komi 5.5 would"),
        ("RU[Japanese]KM[6.5]RE[B+2.5]", "area counting would"),
        ("RU[Chinese]KM[0.5]HA[2]AB[cg][bb]RE[B+8.5];W[]", "compensation of 0 would"),
    ] {
        assert_has(
            &table_of("validate --check-scores", finished(root), "code message").join("\n"),
            &["result-mismatch", cause],
        );
        assert!(table_of("validate", finished(root), "code").is_empty());
    }
}

#[test]
fn boards_of_any_size_are_counted() {
    let wide = [".".repeat(12) + "XO" + &".".repeat(11)].map(|row| diagram(&[row.as_str(); 5], "KM[0]", ";B[];W[]"));
    assert_eq!(table_of("score", &wide[0], "counted"), ["B+5"]);
    assert_eq!(table_of("score", "(;SZ[1];B[];W[])(;SZ[52];B[ZZ];W[aa])", "confidence"), ["low", "low"]);
}
