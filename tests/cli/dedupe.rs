//! `dedupe`.

pub mod similar;

use crate::support::*;

/// `count` moves that capture nothing; `turn` maps each point, and `seed` changes the moves after the 35th.
fn record(root: &str, count: u8, seed: u8, turn: fn(u8, u8) -> (u8, u8)) -> String {
    let stone = |index: u8| {
        let (x, y) = turn(index % 16, index / 16 * 2 + if index >= 35 { seed * 6 } else { 0 });
        format!(";{}[{}{}]", ["B", "W"][usize::from(index % 2)], char::from(b'a' + x), char::from(b'a' + y))
    };
    format!("(;{root}{})\n", (0..count).map(stone).collect::<String>())
}

fn same(x: u8, y: u8) -> (u8, u8) {
    (x, y)
}

#[test]
fn copies_are_grouped_by_kind_and_the_fullest_is_kept() {
    let games = [
        record("", 50, 0, same),
        record("PB[a]PW[b]RE[B+R]", 50, 0, same),
        record("RE[W+R]", 50, 0, |x, y| (18 - y, x)),
        record("", 40, 0, |x, y| (18 - x, y)),
        record("PB[a]PW[b]", 50, 1, same),
    ];
    let scratch = Scratch::with([("a.sgf", games.concat())]);
    let rows = scratch.table("dedupe a.sgf", "group game kind keep conflicts");
    assert_eq!(
        rows,
        ["1|1|identical|false|", "1|2|identical|true|", "1|3|symmetric|false|result", "1|4|truncated|false|"]
    );
    assert_eq!([scratch.run("dedupe a.sgf").status, scratch.run("dedupe a.sgf --check").status], [0, 1]);
    let prints = scratch.table("export a.sgf", "fingerprint");
    assert!(prints[0] == prints[2] && prints[0] != prints[3] && prints[0] != prints[4]);
    assert_eq!(scratch.table("export a.sgf", "dyer_signature")[0], "dche??oc????");
}

#[test]
fn handicap_games_match_when_turned_and_however_recorded() {
    let games = "(;HA[2]AB[pd][dp];W[qp];B[dd];W[fq];B[op];W[mp])(;HA[2];B[dd];B[pp];W[cp];B[pd];W[nq];B[ep];W[gp])";
    assert_eq!(table_of("dedupe", games, "kind").len(), 2);
}

#[test]
fn shared_openings_and_different_problems_are_not_duplicates() {
    let games = [record("", 12, 0, same), record("", 34, 0, same), record("", 50, 0, same), record("", 50, 1, same)];
    assert!(
        table_of("dedupe", games.concat() + "(;AB[aa]AW[bb])(;AB[aa]AW[cc])(;)(;)(;B[pd])(;B[pd])", "game").is_empty()
    );
    assert_eq!(table_of("dedupe", "(;AB[aa]AW[bb])(;AW[rr]AB[ss])", "kind"), ["identical", "symmetric"]);
    assert_eq!(
        table_of("dedupe", record("PB[a]PW[b]", 12, 0, same) + &record("PB[a]PW[b]", 50, 0, same), "kind"),
        ["truncated", "identical"]
    );
}

#[test]
fn a_short_game_on_other_terms_is_not_the_beginning_of_another() {
    let record = |root, more| format!("(;PB[Ann]PW[Bob]{root};B[pd];W[dp];B[pp];W[dd];B[fq];W[cn]{more})");
    let long = record("KM[0.5]RE[B+R]", ";B[jp];W[qf]");
    assert_eq!(table_of("stats", record("KM[6.5]RE[B+T]", "") + &long, "games"), ["2"]);
    assert_eq!(table_of("stats", record("KM[0.5]", "") + &long, "games"), ["1"]);
}
