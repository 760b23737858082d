//! Who would have won: the games that change, the standings and the page.

use crate::support::*;

fn league() -> Scratch {
    let games = [
        format!("PB[alder]PW[<b>birch]RO[1]KM[6.5]RE[B+2.5]{WALLS};B[];W[]"),
        "PB[<b>birch]PW[cedar]RO[2]KM[6.5]RE[B+R];B[aa]".to_owned(),
        "PB[cedar]PW[alder]RO[3]KM[6.5]RE[W+1.5];B[bb]".to_owned(),
        "PB[cedar]PW[elm]RO[4]RE[B+3.5];B[cc]".to_owned(),
    ];
    Scratch::with([("a.sgf", games.map(|rest| game(&rest)).concat())])
}

#[test]
fn only_the_games_whose_winner_changes_are_listed() {
    let scratch = league();
    let rows = scratch.table("score a.sgf --komi 4.5,9.5 --changed", "black round new_komi rescored");
    assert_eq!(rows, ["alder|1|9.5|W+0.5", "cedar|3|4.5|B+0.5"]);
    scratch.fails("score a.sgf --changed", "--changed needs --komi or --to-rules");
}

#[test]
fn standings_have_points_and_places_before_and_after() {
    let columns = "place player points recorded_place recorded_points";
    assert_eq!(
        league().table("stats a.sgf --by player --komi 9 --sort points", columns),
        ["1|<b>birch|1.5|2|1", "1|alder|1.5|1|2", "3|cedar|1|2|1", "4|elm|0|4|0"]
    );
    assert_eq!(league().table("stats a.sgf --by color,player --sort points --top 1", "points place"), ["1|1"]);
    assert!(!league().rows("stats a.sgf --by player")[0].contains_key("recorded_place"));
}

#[test]
fn the_page_has_the_standings_the_changed_games_and_those_that_could_not_be_rescored() {
    let scratch = league();
    scratch.write("copy.sgf", scratch.read("a.sgf").lines().next().unwrap());
    let page = scratch.ok("score . --komi 9.5 --format html").stdout;
    assert_has(&page, &["1 duplicate left out", "B+2.5 → W+0.5", "high confidence", "own komi is unknown", "round 4"]);
    assert!(page.matches("<svg").count() == 1 && !page.contains("<script") && !page.contains("<b>birch"));
    assert_has(
        &page,
        &["▲</span> 1</td> <td class=\"label\">&lt;b&gt;birch</td> <td>2</td> <td>2</td> <td>2</td> <td>1</td>"],
    );
}

#[test]
fn without_new_terms_the_page_is_the_audit() {
    let games =
        ["B+2.5", "W+20.5", "B+30.5"].map(|result| game(&format!("KM[6.5]RU[Japanese]RE[{result}]{WALLS};B[];W[]")));
    let page = Scratch::with([("a.sgf", games.concat())]).ok("score a.sgf --keep-duplicates --format html").stdout;
    let (winner, margin) = page.split_once("another margin").unwrap();
    assert!(
        winner.contains("W+20.5 → B+2.5") && margin.contains("B+30.5 → B+2.5") && page.matches("<svg").count() == 2
    );
}

#[test]
fn a_game_that_a_count_decides_is_named_and_so_is_a_wrong_winner_without_a_margin() {
    let finished = |result: &str| game(&format!("PB[a]PW[b]KM[6.5]RU[Japanese]{result}{WALLS};B[];W[]"));
    let scratch = Scratch::with([
        ("open.sgf", finished("")),
        ("wrong.sgf", finished("RE[W+]")),
        ("right.sgf", finished("RE[B+]")),
    ]);
    assert_has(&scratch.ok("score open.sgf --komi 6.5 --format html").stdout, &["No result → B+2.5"]);
    assert_has(&scratch.ok("stats open.sgf --komi 6.5").stdout, &["decides: 1"]);
    assert_eq!(scratch.table("score wrong.sgf right.sgf", "agreement"), ["mismatch", ""]);
    assert_eq!(scratch.table("validate . --check-scores", "file code"), ["./wrong.sgf|result-mismatch"]);
}
