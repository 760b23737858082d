//! The `search` command.

mod diagrams;
mod follow;
mod naive;

use crate::support::*;

/// White under Black's 4-4 stone, in the top left corner.
const INVASION: &str = "+--------\n| . . . .\n| . . . .\n| . . O .\n| . . . X\n";
const PONNUKI: &str = ". X .\nX . X\n. X .\n";

fn with_pattern(pattern: impl AsRef<[u8]>, games: &[&str]) -> Scratch {
    let scratch = Scratch::with([("a.sgf", games.iter().map(|rest| game(rest)).collect::<String>())]);
    scratch.write("p.txt", pattern);
    scratch
}

/// The invasion in three corners, the last with the colours swapped, and one game without it.
fn invasions() -> Scratch {
    with_pattern(
        INVASION,
        &[
            "PB[<i>a</i>]PW[b]DT[1999]RE[B+R];B[dd];W[cc];B[dc]",
            "DT[2021-03-04]RE[W+R];B[ff];W[gg];B[];W[aa];B[gf]",
            "DT[2005]RE[W+1.5];B[ii];W[fd];B[gc];W[fc]",
            "RE[B+R];B[dd];W[ee]",
        ],
    )
}

#[test]
fn hits_are_found_turned_and_swapped() {
    let scratch = invasions();
    let columns = "game move swapped next_color next_point next_move tenuki region result";
    assert_eq!(
        scratch.table("search a.sgf --pattern p.txt", columns),
        ["1|2|false|B|D2|3|false|A9:D6|B+R", "2|2|false|B|D2|5|true|F4:J1|W+R", "3|3|true|B|D2|4|false|F9:J6|W+1.5"]
    );
    assert_eq!(scratch.table("search a.sgf --pattern p.txt --same-colors", "game"), ["1", "2"]);
    let header = scratch.ok("search a.sgf --pattern p.txt --format csv").stdout;
    assert!(header.starts_with("file,game,move,swapped,next_color,next_point,black,white,date,result,"));
}

#[test]
fn continuations_are_merged_and_seen_from_their_player() {
    let columns = "next_color next_point games wins losses win_rate win_rate_low first_year last_year hits tenukis";
    let rows = invasions().table("search a.sgf --pattern p.txt --table next", columns);
    assert_eq!(rows, ["B|D2|3|2|1|0.6667|0.2077|1999|2021|3|1"]);
}

#[test]
fn a_game_counts_once_however_many_hits_it_has() {
    let scratch = with_pattern(INVASION, &["RE[B+R];B[dd];W[cc];B[ff];W[gg]", "RE[W+R];B[dd];W[cc];B[aa]"]);
    let next = "search a.sgf --pattern p.txt --table next";
    assert_eq!(scratch.table(next, "next_point games hits wins"), ["A4|1|1|0", "|1|2|1"]);
    assert_eq!(scratch.table(&format!("{next} --top 1"), "next_point"), ["A4"]);
    scratch.fails("search a.sgf --pattern p.txt --top 1 --format csv", "go with --table next");
}

#[test]
fn a_ko_does_not_make_a_second_hit() {
    let ko = "AB[dc][cd][de]AW[ec][fd][ee][dd];B[ed];W[hh];B[];W[dd];B[ah];W[];B[ed]";
    let scratch = with_pattern("* X *\nX . X\n* X *\n", &[ko]);
    assert_eq!(scratch.table("search a.sgf --pattern p.txt --same-colors", "move next_move next_point"), ["1|4|B2"]);
}

#[test]
fn a_side_without_an_edge_never_lies_on_the_first_line() {
    let scratch = with_pattern(PONNUKI, &["AB[ba][ab][cb][bc]", "AB[cb][bc][dc][cd]"]);
    assert_eq!(scratch.table("search a.sgf --pattern p.txt", "game move"), ["2|0"]);
}

#[test]
fn setup_is_searched_only_when_it_is_whole() {
    let games = ["AB[dd]AW[cc];AB[aa];W[ii]", ";B[dd];W[cc];AE[cc];B[ii]", ";B[dd];W[cc];B[aa]", ";B[dd];W[hh];AW[cc]"];
    let rows = with_pattern(INVASION, &games).table("search a.sgf --pattern p.txt", "game move next_point");
    assert_eq!(rows, ["2|2|", "3|2|A4", "4|2|"]);
}

#[test]
fn variations_are_searched_when_asked() {
    let scratch = with_pattern(INVASION, &[";B[dd](;W[ee])(;W[cc];B[cd])(;W[hh];B[];W[cc])"]);
    assert!(scratch.rows("search a.sgf --pattern p.txt").is_empty());
    let rows = scratch.table("search a.sgf --pattern p.txt --variations", "variation move next_point");
    assert_eq!(rows, ["1|2|D2", "2|4|"]);
}

#[test]
fn the_largest_board_is_searched_to_its_last_line() {
    let scratch = with_pattern(INVASION, &[]);
    scratch.write("a.sgf", "(;SZ[52];B[WW];W[XX];B[ZZ])(;SZ[3];B[aa])");
    assert_eq!(scratch.table("search a.sgf --pattern p.txt", "move region next_point"), ["2|AY4:BB1|A4"]);
}

#[test]
fn a_position_is_taken_from_a_game() {
    let scratch = invasions();
    let like = "search a.sgf --like a.sgf";
    assert_eq!(scratch.table(&format!("{like} --move 2"), "game next_point"), ["1|D7", "2|J1"]);
    let rows = scratch.table(&format!("{like} --game 2 --move 2 --region j1:f4"), "game next_point");
    assert_eq!(rows, ["1|G4", "2|G4", "3|G4"]);
    scratch.fails(&format!("{like} --move 4"), "the game has 3 moves");
    scratch.fails(&format!("{like} --move 0"), "no stone is on the board");
    scratch.fails(&format!("{like} --region A1:B2"), "no stone is in that region");
    scratch.fails(&format!("{like} --region A19:G13"), "`A19` is not a point of the 9x9 board");
    scratch.fails(&format!("{like} --game 5"), "there is no game 5");
}

#[test]
fn a_pattern_filters_the_other_commands() {
    let scratch = invasions();
    assert_eq!(scratch.table("export a.sgf --only-pattern p.txt", "game"), ["1", "2", "3"]);
    assert_eq!(scratch.table("stats a.sgf --only-pattern p.txt", "games white_wins"), ["3|2"]);
    assert_eq!(scratch.ok("select a.sgf --only-pattern p.txt").stdout.matches("(;").count(), 3);
}

#[test]
fn a_search_counts_a_repeated_game_once() {
    let scratch = with_pattern("X O\nX O\n", &[WALLS, WALLS]);
    let games = |flags: &str| scratch.table(&format!("search a.sgf --pattern p.txt --table next {flags}"), "games");
    assert_eq!(games("--keep-duplicates"), ["2"]);
    assert_eq!(games(""), ["1"]);
}

#[test]
fn text_letters_the_continuations() {
    let scratch = invasions();
    let text = scratch.ok("search a.sgf --pattern p.txt").stdout;
    assert_has(&text, &[" 7 | . . O a\n", "3 hits in 3 of 4 games", "a Black D7", "20.8%–93.9%  1999–2021"]);
    let lines = scratch.ok("search a.sgf --pattern p.txt --table hits").stdout;
    assert_eq!(
        lines.lines().last(),
        Some("a.sgf (game 3): move 3 at F9:J6, colours swapped, then White F7; 2005; W+1.5")
    );
    assert_has(&scratch.ok("search a.sgf --pattern p.txt --only-date 1900").stdout, &["Not found in 0 games"]);
}

#[test]
fn the_page_has_diagrams_and_names_stay_text() {
    let scratch = invasions();
    scratch.ok("search a.sgf --pattern p.txt --title 'A & B' -o found.html");
    let page = scratch.read("found.html");
    assert_has(
        &page,
        &["A &amp; B", "&lt;i&gt;a", "a Black D7", "<td class=\"label \">White F7", "66.7%", ">a</text>"],
    );
    assert_eq!(page.matches("<svg").count(), 2);
    assert!(!["<i>a", "<script", "http://", "https://", "src="].iter().any(|part| page.contains(part)));
}

#[test]
fn numbered_stones_tell_an_invasion_from_a_shoulder_hit() {
    let games = [";B[dd];W[cc];B[dc]", ";B[ii];W[cc];B[dd];W[dc]", "AB[dd]AW[cc]PL[W];W[dc]", "AB[dd]AW[cc];B[dc]"];
    let scratch = with_pattern(INVASION, &games);
    let hits = |flags: &str| scratch.table(&format!("search a.sgf {flags}"), "game last_color");
    assert_eq!(hits("--pattern p.txt"), ["1|W", "2|B", "3|", "4|"]);
    assert_eq!(hits("--pattern p.txt --to-play black"), ["1|W", "4|"]);
    assert_eq!(hits("--pattern p.txt --to-play White"), ["2|B", "3|"]);
    scratch.write("invasion.txt", format!("$$W\n{}", INVASION.replace('O', "1")));
    assert_eq!(hits("--pattern invasion.txt"), ["1|W"]);
    scratch.write("shoulder.txt", INVASION.replace('X', "1"));
    assert_eq!(hits("--pattern shoulder.txt"), ["2|B"]);
    assert_has(
        &scratch.ok("search a.sgf --pattern invasion.txt").stdout,
        &["| . . 1 a", "Black plays the even numbers."],
    );
}

#[test]
fn a_diagram_may_show_the_stones_that_its_moves_capture() {
    let taken = "$$ +--------\n$$ | . X O .\n$$ | X O 1 O\n$$ | . X O .\n";
    let scratch = with_pattern(taken, &[KO, ";B[ba];W[ca];B[ab];W[db];B[bc];W[cc];B[cb]"]);
    assert_eq!(scratch.table("search a.sgf --pattern p.txt --same-colors", "game move"), ["1|9"]);
}

#[test]
fn an_oblong_pattern_finds_the_same_stones_once() {
    let wide = "+----------\n| . . . . .\n| . . . . .\n| . . O . .\n| . . . X .\n";
    let scratch = with_pattern(wide, &[";B[dd];W[cc];B[dc]", ";B[dd];W[cc];B[cd]", ";B[dd];W[cc];B[ce];W[dc]"]);
    let rows = scratch.table("search a.sgf --pattern p.txt", "game next_point played_point");
    assert_eq!(rows, ["1|D2|D7", "2|D2|C6", "3|E2|C5"]);
}

#[test]
fn a_pattern_on_an_edge_is_named_as_the_board_names_it() {
    let scratch = Scratch::with([("a.sgf", "(;SZ[19];B[pp];W[qq];B[qp])")]);
    for (pattern, in_pattern, on_board) in [
        (INVASION, "D2", "D17"),
        ("X . . . |\n. O . . |\n. . . . |\n. . . . |\n--------+\n", "B4", "R4"),
        (". X .\n. . O\n", "C2", "C2"),
    ] {
        scratch.write("p.txt", pattern);
        assert_eq!(
            scratch.table("search a.sgf --pattern p.txt --table next", "next_point board_point"),
            [format!("{in_pattern}|{on_board}")]
        );
        assert_has(
            &scratch.ok("search a.sgf --pattern p.txt").stdout,
            &[&format!("a Black {on_board}"), "then Black R4"],
        );
    }
}

#[test]
fn a_hit_says_how_to_turn_its_game() {
    let scratch = with_pattern("+------\n| . . .\n| . . X\n| O . .\n", &[]);
    let size = sgfkit::Size::new(9, 9).unwrap();
    let [black, white] = ["C8", "A7"].map(|name| size.point_named(name).unwrap());
    let letters =
        |point: sgfkit::Point| String::from_iter([point.column(), point.row()].map(|at| char::from(b'a' + at)));
    let turned = |symmetry: sgfkit::rules::Symmetry| {
        game(&format!(";B[{}];W[{}]", letters(symmetry.apply(size, black)), letters(symmetry.apply(size, white))))
    };
    scratch.write("a.sgf", sgfkit::rules::Symmetry::all().map(turned).collect::<String>());
    let pattern = sgfkit::search::Pattern::from_diagram(scratch.read("p.txt").as_bytes()).unwrap();
    let search = sgfkit::search::Search::new(pattern, Default::default());
    let mut found = Vec::new();
    let corpus = sgfkit::Corpus::new([scratch.path("a.sgf")]).unwrap();
    let take = |some| {
        found.extend(some);
        Ok(())
    };
    sgfkit::search(&corpus, &search, |hit, some: &mut Vec<_>| some.push(hit.symmetry()), take).unwrap();
    assert_eq!(found.len(), 8);
    for (there, back) in sgfkit::rules::Symmetry::all().zip(found) {
        assert_eq!(back.apply(size, there.apply(size, black)), black);
    }
}

#[test]
fn groups_give_the_share_of_their_games_with_a_hit() {
    let scratch = invasions();
    scratch.write("b.sgf", game("PB[B]PW[c]DT[1999]RE[W+R];B[aa]") + &game("DT[2010];B[aa]"));
    let rows = |flags: &str, columns| scratch.table(&format!("search a.sgf b.sgf --pattern p.txt {flags}"), columns);
    let by_year = rows("--by year", "year games all_games share wins losses");
    assert_eq!(by_year, ["1999|1|2|0.5|1|0", "2005|1|1|1|1|0", "2010|0|1|0|0|0", "2021|1|1|1|0|1", "|0|1|0|0|0"]);
    assert_eq!(rows("--by year --sort share --ascending --top 2", "year"), ["2010", "1999"]);
    assert_eq!(
        rows("--by year --top 1 --per decade", "decade year"),
        ["1990|1999", "2000|2005", "2010|2010", "2020|2021", "|"]
    );
    assert_eq!(rows("--by player --min-games 1", "player games all_games wins")[..2], ["<i>a</i>|1|1|1", "B|1|2|0"]);
    assert_has(&scratch.ok("search a.sgf b.sgf --pattern p.txt --by year").stdout, &["all games   share", "50.0%"]);
    let page = scratch
        .ok("search a.sgf b.sgf --pattern p.txt --by year --format html --only-date ..2020 --to-play black")
        .stdout;
    assert_has(&page, &["1999: 50.0% of 2 games", "date 2020 or earlier", "4 of 6 games", "Black to play"]);
    scratch.fails("search a.sgf --pattern p.txt --by year --table hits", "cannot be used with");
    scratch.fails("search a.sgf --pattern p.txt --sort share", "only a search by groups has shares");
}

#[test]
fn the_least_games_of_a_share_are_all_those_of_its_group() {
    let scratch = with_pattern(INVASION, &["DT[2001];B[dd];W[cc]", "DT[2002];B[ee]", "DT[2002];B[dd]"]);
    assert_eq!(scratch.table("search a.sgf --pattern p.txt --by year --min-games 2", "year share"), ["2002|0"]);
}

#[test]
fn a_quoted_diagram_may_name_its_colour_after_other_options() {
    let quoted = "> $$cW Title\n> $$ +--------\n> $$ | . . . .\n> $$ | . . . .\n> $$ | . . 1 .\n> $$ | . . . X\n";
    let scratch = with_pattern(quoted, &[";B[dd];W[cc]", ";B[dd];W[];B[cc]"]);
    assert_eq!(scratch.table("search a.sgf --pattern p.txt", "game"), ["1"]);
}
