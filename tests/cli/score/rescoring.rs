//! Rescoring from the record, and the audit of recorded results.

use crate::support::*;

/// Black leads by 10 points of territory and by 9 of area, before komi.
fn finished(root: &str) -> String {
    game(&format!("{root}{WALLS};B[];W[cc];B[];W[]"))
}

/// Black leads by 9 points before komi, and the record has no passes.
fn stopped(root: &str) -> String {
    game(&format!("{root}{WALLS}"))
}

#[test]
fn the_recorded_margin_is_moved_even_where_the_count_disagrees() {
    let text = finished("KM[6.5]RE[W+0.5]");
    let rows = table_of("score --komi 5.5,6.5", &text, "counted agreement rescored basis winner_changed");
    assert_eq!(rows, ["B+3.5|mismatch|B+0.5|record|true", "B+3.5|mismatch|W+0.5|record|false"]);
    assert_eq!(
        table_of("score --komi 6.5 --basis board", &text, "rescored basis winner_changed"),
        ["B+3.5|board|true"]
    );
}

#[test]
fn a_sure_count_stands_in_for_a_missing_margin_or_komi() {
    let games = finished("KM[6.5]RE[B+]") + &finished("RE[B+3.5]") + &game("RE[B+3.5];B[cc];W[gg]");
    let rows = table_of("score --komi 7.5", games, "rescored basis note");
    assert_eq!(rows[0], "B+2.5|board|");
    assert!(rows[1].starts_with("B+2.5|board|"), "{rows:?}");
    assert!(rows[2].starts_with("||") && rows[2].contains("own komi is unknown"), "{rows:?}");
}

#[test]
fn a_conversion_starts_from_the_record_and_has_its_own_confidence() {
    let games = ["B+3.5", "B+4.5", "B+13.5"].map(|result| finished(&format!("RU[Japanese]KM[6.5]RE[{result}]")));
    let rows = table_of("score --to-rules chinese", games.concat(), "rescored basis rescored_confidence");
    assert_eq!(rows, ["B+2.5|record|high", "B+3.5|record|medium", "B+12.5|record|low"]);
    let opening = game("RU[Japanese]KM[6.5]RE[B+3.5];B[cc];W[gg]");
    assert_has(
        &table_of("score --to-rules chinese", opening, "rescored note")[0],
        &["|not rescored", "far from finished"],
    );
}

#[test]
fn no_count_uses_the_margins_alone() {
    let games = finished("KM[6.5]RE[W+0.5]") + &finished("KM[6.5]") + &finished("KM[6.5]RE[W+R]");
    let scratch = Scratch::with([("a.sgf", games)]);
    let rows = scratch.table("score a.sgf --no-count --komi 5.5", "counted dead rescored basis");
    assert_eq!(rows, ["||B+0.5|record", "|||", "||W+R|record"]);
    assert_has(&scratch.table("score a.sgf --no-count --to-rules chinese", "note")[0], &["takes a count of the board"]);
    scratch.fails("score a.sgf --no-count --komi 5.5 --basis board", "--no-count contradicts");
}

#[test]
fn the_dead_column_can_be_given_back_as_it_is_or_corrected() {
    let scratch = Scratch::with_fixtures("snapshots");
    let columns = "counted black_territory white_territory dead";
    let dead = scratch.table("score dead-stones.sgf", "dead").remove(0);
    assert_eq!(dead, "G7,F3,G3,E2");
    let given = scratch.table(&format!("score dead-stones.sgf --dead {dead}"), columns);
    assert_eq!(given, scratch.table("score dead-stones.sgf", columns));
    assert_eq!(scratch.table("score dead-stones.sgf --dead G7,E2", "dead_from dead"), ["given|G7,E2"]);
}

#[test]
fn the_audit_of_a_record_that_stops_weighs_the_size_of_the_difference() {
    let games = ["B+2.5", "B+3.5", "B+0.5", "B+8.5", "W+2.5"].map(|result| stopped(&format!("KM[6.5]RE[{result}]")));
    let scratch = Scratch::with([("a.sgf", games.concat())]);
    assert_eq!(
        scratch.table("score a.sgf", "agreement"),
        ["match", "unverified", "unverified", "mismatch", "mismatch"]
    );
    assert_eq!(scratch.table("validate a.sgf --check-scores", "game code"), ["4|result-mismatch", "5|result-mismatch"]);
}

#[test]
fn a_doubted_komi_is_blamed_only_if_a_usual_one_explains_the_result() {
    let findings = |root: &str| table_of("validate --check-scores", finished(root), "code message").join("\n");
    let fox = "AP[GNU Go:3.8]GN[]RU[Japanese]KM[0]";
    let explained = findings(&format!("{fox}RE[B+3.5]"));
    assert_has(&explained, &["komi-mismatch", "komi 6.5"]);
    assert!(!explained.contains("result-mismatch"), "{explained}");
    for root in [&format!("{fox}RE[W+30]"), "RU[Japanese]KM[0]RE[B+30]"] {
        let unexplained = findings(root);
        assert!(unexplained.contains("result-mismatch") && !unexplained.contains("komi-mismatch"), "{unexplained}");
    }
}

#[test]
fn sources_that_count_every_stone_alive_are_counted_so() {
    let games = finished("PC[CGOS]RU[Chinese]KM[0]") + &finished("RU[Chinese]KM[0]");
    assert_eq!(table_of("score", games, "dead_from counted"), ["none|W+28", "estimate|B+9"]);
}

#[test]
fn a_stone_of_the_second_cleanup_phase_costs_nothing() {
    let passes = ";B[];W[]";
    let counted = |moves: String| {
        let text = game(&format!("RU[koSIMPLEscoreTERRITORYtaxSEKIsui0]KM[0]{WALLS}{moves}"));
        table_of("score", text, "counted").remove(0)
    };
    assert_eq!(counted(format!("{passes};B[aa];W[];B[]{passes}")), "B+8");
    assert_eq!(counted(format!("{passes}{passes};B[aa];W[];B[]")), "B+9");
}

#[test]
fn katago_takes_a_group_beside_a_neutral_point_to_be_in_seki() {
    // Black has 27 points and White 18 behind their walls, and F1 is left between them.
    let board = "AB[da:ei]AW[fa:fh][ga:gi]";
    let counted = |rules: &str, pairs_of_passes: usize| {
        let text = game(&format!("RU[koSIMPLEscore{rules}sui0]KM[0]{board}{}", ";B[];W[]".repeat(pairs_of_passes)));
        table_of("score", text, "counted").remove(0)
    };
    assert_eq!(counted("TERRITORYtaxSEKI", 3), "Draw");
    assert_eq!(counted("TERRITORYtaxNONE", 3), "B+9");
    assert_eq!(counted("AREAtaxSEKI", 1), "B+1");
    assert_eq!(counted("AREAtaxNONE", 1), "B+10");
    // Before the cleanup the players could still fill it.
    assert_eq!(counted("TERRITORYtaxSEKI", 1), "B+9");
}
