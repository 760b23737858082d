//! Which mistakes are marked, and the table of them.

use super::scripted::engine;
use super::{review, sample};
use crate::support::*;

/// A 9x9 game of 36 moves. Each of these moves loses so many points, which all differ.
fn with_losses(losses: &[(usize, u8)]) -> String {
    let harmless = ('a'..='i').flat_map(|row| ['d', 'e', 'g', 'h'].map(|column| format!("{column}{row}")));
    let node = |(point, number): (String, usize)| {
        let loss = losses.iter().find(|loss| loss.0 == number);
        let point = loss.map_or(point, |&(_, points)| format!("a{}", char::from(b'j' - points)));
        format!(";{}[{point}]", ["W", "B"][number % 2])
    };
    game(&format!("KM[6.5]PB[Ann]PW[Bea]{}", harmless.zip(1..).map(node).collect::<String>()))
}

fn mistakes(record: &str, flags: &str, habits: &str, columns: &str) -> Vec<String> {
    let scratch = Scratch::with([("a.sgf", record)]);
    scratch.ok(&format!("review a.sgf --in-place {flags} {}", engine(habits)));
    scratch.table("export a.sgf --table mistakes", columns)
}

#[test]
fn a_row_has_the_figures_from_the_side_of_its_player() {
    let scratch = Scratch::with([("a.sgf", sample("PB[Ann]PW[Bea]"))]);
    assert_has(&scratch.ok("export a.sgf --table mistakes").stderr, &["no game has a review"]);
    review(&scratch, "a.sgf --in-place");
    let columns = "move color player point best loss win_rate_before win_rate_loss marked program";
    let rows = ["3|B|Ann|A9|J9|9|0.5|0.09|true|sgfkit", "4|W|Bea|A3|J9|3|0.59|0.03|true|sgfkit"];
    assert_eq!(scratch.table("export a.sgf --table mistakes", columns), rows);
    assert_eq!(scratch.table("export a.sgf --table mistakes --only-player bea", columns), rows[1..]);
}

#[test]
fn a_fight_gets_one_mark_and_the_table_has_its_large_mistakes() {
    let record = with_losses(&[(5, 9), (7, 8), (9, 4), (21, 3), (31, 2)]);
    let rows = ["5|J9|true", "7|J9|false", "21|J9|true", "31|J9|true"];
    assert_eq!(mistakes(&record, "", "", "move best marked"), rows);
}

#[test]
fn a_mistake_in_a_decided_game_is_not_marked() {
    let record = with_losses(&[(3, 3), (13, 7), (21, 9), (28, 2)]);
    assert_eq!(mistakes(&record, "", "is-sharp", "move marked"), ["3|true", "13|true", "21|false"]);
    let never_in_doubt = record.replace("KM[6.5]", "KM[30]");
    assert_eq!(
        mistakes(&never_in_doubt, "--mistakes 1", "is-sharp", "move marked"),
        ["13|false", "21|true", "28|true"]
    );
}

#[test]
fn a_point_that_both_overlook_is_one_mistake_for_each() {
    let expected = ["2|W|J9", "3|B|C3", "4|W|C3"];
    for flags in ["", "--mistakes 0"] {
        assert_eq!(mistakes(&with_losses(&[]), flags, "overlooked", "move color best"), expected);
    }
    // Sabaki stores no moves, but the swings show the same.
    let swings = game("SBKS[0];B[aa]SBKS[-9];W[bb]SBKS[0];B[cc]SBKS[-9];W[dd]SBKS[0];B[ee]SBKS[-9];W[ff]SBKS[0]");
    assert_eq!(table_of("export --table mistakes", swings, "move best"), ["1|", "2|"]);
}

#[test]
fn the_better_move_turns_with_the_board() {
    let scratch = Scratch::with([("a.sgf", "(;SZ[9:11]KM[6.5];B[ed];W[ac];B[cc])")]);
    review(&scratch, "a.sgf --in-place --mistakes 0");
    scratch.ok("edit a.sgf --rotate 90 --swap-colors --in-place");
    assert_eq!(scratch.table("export a.sgf --table mistakes", "color point best"), ["B|J9|J1"]);
}

#[test]
fn the_analysis_of_other_programs_has_mistakes_too() {
    let lizzie =
        |rate, lead, pv| format!("LZ[0.7.4 {rate} 1k\nmove A1 visits 9 winrate 1 {lead} pv {pv} info move B1 pv B1]");
    let (even, lost) = (lizzie(50, "scoreMean 0", "C3 D3"), lizzie(10, "scoreMean 8", "G7"));
    // {"moves": {"A1": {"order": 1}, "C3": {"order": 0, "pv": ["C3", "D3"]}}, "root": {"scoreLead": 0}}, and then -6.
    let before = "KT[][][H4sIAAAAAAACA6tWys0vSy1WsqpWcjQEkflFKalFSlaGtTpKzsZIAgY6SgVlSlbRIFEdJR\
                  djpdhaoJKi/PwSkKLi5PyiVJ/UxBSgwtpaAF8nL5lVAAAA]";
    let after = "KT[][][H4sIAAAAAAACA6tWys0vSy1WsqpWcjQEkflFKalFSlaGtTpKzsZIAgY6SgVlSlbRIFEdJR\
                 djpdhaoJKi/PwSkKLi5PyiVJ/UxBQlK12z2loALWxH2VYAAAA=]";
    let games = [
        format!("{even};B[aa]{lost}"),
        format!("{even};B[cg]{lost}"),
        format!("{};B[aa]{}", lizzie(50, "", "C3"), lizzie(20, "", "G7")),
        format!("{before};B[aa]{after}"),
        "SBKV[50];B[aa]SBKV[45]BM[1];W[bb]SBKV[50]".to_owned(),
    ];
    let rows =
        table_of("export --table mistakes", games.map(|it| game(&it)).concat(), "game best loss win_rate_loss program");
    assert_eq!(rows, ["1|C3|8|0.4|Lizzie", "3|C3||0.3|Lizzie", "4|C3|6||KaTrain", "5|||0.05|Sabaki"]);
}
