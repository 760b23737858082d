//! `export`, and the filters that it shares.

use crate::support::*;

#[test]
fn a_row_has_normal_and_raw_values() {
    let text = game(&format!("PB[a \\] b]DT[2021/3/14]KM[-5,5]RE[Black wins by 3]EV[Cup]{KO};W[]"));
    let columns = "black date raw_date komi result raw_result winner margin ending event moves passes black_captures white_captures";
    assert_eq!(
        table_of("export", text, columns),
        ["a ] b|2021-03-14|2021/3/14|-5.5|B+3|Black wins by 3|B|3|count|Cup|10|1|1|0"]
    );
    assert_eq!(table_of("export", "no game", "verdict size komi moves errors"), ["unreadable||||1"]);
}

#[test]
fn formulas_are_defused_in_csv_only() {
    let scratch = Scratch::with([("a.sgf", game("PB[=1+1]PW[@x]EV[-a]KM[-3]"))]);
    assert_eq!(scratch.table("export a.sgf", "black white event komi raw_komi"), ["'=1+1|'@x|'-a|-3|-3"]);
    assert_eq!(scratch.table("export a.sgf --raw-text", "black"), ["=1+1"]);
    assert_has(
        &scratch.ok("export a.sgf --format json").stdout,
        &[r#""black":"=1+1""#, r#""komi":-3,"#, r#""date":null"#],
    );
    assert!(scratch.ok("export a.sgf --bom").stdout.starts_with("\u{FEFF}file,"));
}

#[test]
fn the_moves_table_has_captures_kos_and_time() {
    let rows =
        table_of("export --table moves", game(&format!("{KO}BL[12.5];W[]")), "move color point captures ko time_left");
    assert_eq!(rows[7..], ["8|W|B8|0|false|", "9|B|C8|1|true|12.5", "10|W|pass|0|false|"]);
}

#[test]
fn filters_select_the_same_games_in_every_command() {
    let first = game("PB[One]BR[3k]WR[1d]DT[2020-05-01]KM[6.5]RU[Japanese]RE[B+R];B[aa]");
    let second = "(;SZ[13]PW[Two]BR[5d]WR[2p]DT[2021-12-31]KM[-0.5]RU[AGA]HA[2]AB[dd][jj]RE[W+2.5];W[aa];B[aa])";
    let scratch = Scratch::with([("a.sgf", first + second + &game(""))]);
    for (filter, game) in [
        ("player one", "1"),
        ("date ..2020-05", "1"),
        ("date 2021", "2"),
        ("size 13,19", "2"),
        ("rules aga", "2"),
        ("komi -1..0", "2"),
        ("handicap 2..", "2"),
        ("rank 5k..2d", "1"),
        ("ending resignation", "1"),
        ("moves 2..5", "2"),
        ("verdict invalid", "2"),
    ] {
        for command in ["export", "score"] {
            assert_eq!(scratch.table(&format!("{command} a.sgf --only-{filter}"), "game"), [game], "{filter}");
        }
        assert_eq!(scratch.table(&format!("stats a.sgf --only-{filter}"), "games"), ["1"]);
    }
    scratch.fails("export a.sgf --only-moves 9..3", "starts above its end");
}
