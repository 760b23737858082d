//! Inputs that would hang a quadratic reader or overflow a recursive one.

use crate::support::*;

fn survives(text: String, moves: &str) {
    let scratch = Scratch::with([("a.sgf", text)]);
    assert_eq!(scratch.table("export a.sgf", "moves"), [moves]);
    assert!(scratch.rows("validate a.sgf").len() <= 101);
    scratch.ok("fix a.sgf -o b.sgf");
    assert_eq!(scratch.table("export b.sgf", "moves"), [moves]);
}

#[test]
fn half_a_million_nested_nodes() {
    survives(format!("(;SZ[9]{}{})", "(;B[](;W[]".repeat(250_000), ")".repeat(500_000)), "500000");
}

#[test]
fn three_hundred_thousand_variations() {
    survives(format!("(;SZ[9];B[aa]{})", "(;W[bb];B[aa])".repeat(300_000)), "3");
}

#[test]
fn a_million_unescaped_brackets() {
    survives(format!("(;SZ[9]C[{}];B[aa])", "] x".repeat(1_000_000)), "1");
}

#[test]
fn fifty_thousand_games_that_are_never_closed() {
    assert_eq!(table_of("export", "(;SZ[9];B[aa]".repeat(50_000), "moves"), vec!["1"; 50_000]);
}

#[test]
fn an_endless_ko_fight() {
    survives(game(&format!("RU[AGA]{KO}{}", ";W[];B[];W[bb];B[];W[];B[cb]".repeat(30_000))), "180009");
}

#[test]
fn the_worst_hundred_findings_are_listed_and_the_rest_counted() {
    let found = table_of("validate", game(&format!("{};B[aa];W[aa]", ";BL[1,5]".repeat(150))), "code severity message");
    assert_eq!(found.len(), 101);
    assert!(found[99].starts_with("occupied-point|error") && found[100].starts_with("too-many-findings|note|51 more"));
}

#[test]
fn an_oversize_game_is_skipped_and_the_next_is_read() {
    let text = format!("{}(;GM[1]C[{}])\n{}", game(""), "x".repeat(65 << 20), game(";B[aa];W[aa]"));
    assert_eq!(table_of("validate", text, "game line code"), ["2|2|game-too-large", "3|3|occupied-point"]);
}
