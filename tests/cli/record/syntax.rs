//! Damaged files: everything that can be read is kept, and the damage is placed.

use crate::support::*;

#[test]
fn one_damaged_game_does_not_cost_the_next() {
    let next = game("PB[next];B[aa];W[bb];B[cc]");
    for (damaged, moves) in [
        ("(;GM[1]SZ[9];B[aa];W[b", "1"),
        ("(;GM[1]SZ[9];B[aa];W[bb]", "2"),
        ("(;GM[1]SZ[9];B[aa]C[cut in a comment", "1"),
        ("(;GM[1]SZ[9];B[aa])))", "1"),
        ("(;GM[1]SZ[9];B[aa]);W[bb])", "2"),
        ("(;GM[1]SZ[9];B[aa]C[a [1d]: :) hi];W[bb])\n-- \nsent by mail (twice)", "2"),
        ("(;GM[1]SZ[9];B[aa] (a remark) ;W[bb])", "2"),
    ] {
        assert_eq!(
            table_of("export", format!("{damaged}\n{next}"), "game black moves"),
            [format!("1||{moves}"), "2|next|3".to_owned()],
            "{damaged}"
        );
    }
}

#[test]
fn valid_oddities_raise_nothing() {
    for rest in [
        "C[(;GM[1\\]FF[4\\];B[aa\\])]",
        "C[\\\\]XY[a][b]MULTIGOGM[1]",
        " ; B [aa]\n; ( ; W[bb] ) (;)",
        "AR[aa:bb][bb:aa]LN[aa:bb]",
        "(;PB[a]PW[b];B[aa])(;PB[c]PW[d];B[bb])",
        "AB[aa:bb]VW[]LB[aa:a\\:b]",
    ] {
        assert!(table_of("validate --strict", game(rest), "code").is_empty(), "{rest}");
    }
    assert_eq!(
        table_of("export", "(;)(;B[aa])(;B[bb])", "game moves verdict"),
        ["1|0|valid", "2|1|valid", "3|1|valid"]
    );
}

#[test]
fn places_count_characters_and_every_kind_of_line_break() {
    for newline in ["\n", "\r\n", "\r"] {
        let text = format!("(;FF[4]GM[1];B[aa]){newline}{newline}(;CA[GBK]PB[黑方]{newline}C[围棋];B[aa];W[aa])");
        let bytes = encoding_rs::GBK.encode(&text).0;
        assert_eq!(table_of("validate", bytes, "game line column code"), ["2|4|13|occupied-point"], "{newline:?}");
    }
}

#[test]
fn strict_turns_departures_into_errors() {
    let scratch = Scratch::with([("a.sgf", game("KM[650];B[aa]"))]);
    assert_eq!([scratch.run("validate a.sgf").status, scratch.run("validate a.sgf --strict").status], [0, 1]);
}

#[test]
fn strict_holds_each_rule_of_the_standard_and_fix_meets_it() {
    for (text, code) in [
        (game("AR[aa:bb][cc:dd][aa:bb]"), "duplicate-point"),
        (game("LN[aa:bb][bb:aa]"), "duplicate-point"),
        (game(";TB[aa][bb]TW[bb];B[cc]"), "duplicate-point"),
        (game(";TB[aa:bb]TW[bb];B[cc]"), "duplicate-point"),
        (game(";TW[bb]TB[aa:bb];B[cc]"), "duplicate-point"),
        (game("VW[][aa]"), "empty-value"),
        (game("DD[][]"), "empty-value"),
        (game("LB[aa:1:2]"), "nonstandard-value"),
        (game("FG[1:Dia: 1]"), "nonstandard-value"),
        (game("AP[a:1:2]"), "nonstandard-value"),
        (game("AP[a\\:1]"), "nonstandard-value"),
        (game("DT[2004,03-04]"), "nonstandard-date"),
        (game("(;RE[B+R])(;RE[Black won])"), "bad-value"),
        ("(;FF[4]CA[Klingon])".to_owned(), "bad-value"),
        ("(;FF[4]SZ[9:25];B[tt])".to_owned(), "nonstandard-move"),
    ] {
        let scratch = Scratch::with([("a.sgf", &text)]);
        let found = scratch.table("validate a.sgf --strict", "code severity");
        assert!(found.contains(&format!("{code}|error")), "{text}: {found:?}");
        scratch.ok("fix a.sgf -o b.sgf");
        assert_eq!(scratch.run("validate b.sgf --strict").status, 0, "{}", scratch.read("b.sgf"));
    }
}

#[test]
fn text_counts_notes_and_can_show_the_source() {
    let scratch = Scratch::with([("a.sgf", game("KM[650]\n;B[aa];W[aa]"))]);
    let run = scratch.run("validate a.sgf --source always");
    assert_has(&run.stdout, &["a.sgf:2:8: error[occupied-point]: move 2 at A9", "2 | ;B[aa];W[aa])", "|        ^^^^^"]);
    assert!(!run.stdout.contains("scaled-komi"));
    assert_has(&run.stderr, &["scaled-komi", "1 game: 0 valid, 0 with warnings, 1 invalid, 0 unreadable"]);
    assert_has(&scratch.run("validate a.sgf --notes").stdout, &["note[scaled-komi]"]);
}

#[test]
fn record_text_cannot_steer_a_terminal() {
    let name = if cfg!(windows) { "a.sgf" } else { "a\u{1b}[2J.sgf" };
    let scratch = Scratch::with([(name, game("PB[\u{1b}[31mred]RE[\u{1b}[0m\u{9b}];B[aa]"))]);
    for command in [
        "validate . --source always",
        "export .",
        "score .",
        "stats . --by player",
        "fix . --diff",
        "validate . --format github",
    ] {
        let run = scratch.run(command);
        assert!(!run.stdout.is_empty() && !(run.stdout + &run.stderr).contains(['\u{1b}', '\u{9b}']), "{command}");
    }
}
