//! `select`.

mod adding;

use crate::support::*;

#[test]
fn every_game_is_kept_or_rejected_with_a_reason() {
    let games = [
        game(WALLS),
        game(&format!("PB[fuller]KM[650]{WALLS}(;B[aa])(;B[bb])")),
        game(";B[aa];W[aa]"),
        "(;SZ[13])".to_owned(),
    ];
    let games = games.concat().replace("PB[fuller]", "PB[a]PW[b]").replacen("SZ[9]", "SZ[9]PB[a]PW[b]", 1);
    let scratch = Scratch::with([("in/a.sgf", games.as_str()), ("in/b.sgf", "no game")]);
    let flags = "--valid --unique --fix --main-line --only-size 9";
    assert_has(
        &scratch.ok(&format!("select in {flags} --out-dir out --rejects left.csv")).stderr,
        &["5 games read", "1 kept, 4 rejected"],
    );
    assert_eq!(
        cells(&parse_csv(&scratch.read("left.csv")), "game reason"),
        ["1|duplicate", "3|invalid", "4|only-size", "1|unreadable"]
    );
    let kept = scratch.read("out/a.sgf");
    assert!(
        kept.contains("KM[6.5]") && kept.contains("B[aa]") && !kept.contains("B[bb]") && scratch.list("out").len() == 1
    );
    assert_eq!(scratch.pipe(&format!("select - {flags}"), games.as_bytes()).stdout, kept);
}

#[test]
fn a_folder_gets_exact_copies_and_a_collection_gets_whole_games() {
    for folder in ["quirks", "imports"] {
        let scratch = Scratch::with_fixtures(folder);
        let facts = |path: &str| scratch.table(&format!("export {path} --only-moves 0.."), "black komi result moves");
        let before = facts(".");
        scratch.ok("select . --out-dir out");
        let is_copy = |name: &String| {
            name.starts_with("utf16")
                || std::fs::read(scratch.path(name)).unwrap() == std::fs::read(scratch.path("out").join(name)).unwrap()
        };
        assert!(scratch.list("out").iter().all(is_copy));
        scratch.ok("select out -o all.sgf");
        assert_eq!(facts("all.sgf"), before);
        assert!(String::from_utf8(std::fs::read(scratch.path("all.sgf")).unwrap()).is_ok());
    }
}
