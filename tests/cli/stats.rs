//! `stats`.

mod totals;

use crate::support::*;

fn club() -> Scratch {
    let games = [
        "PB[甲方]PW[b]BR[2k]WR[1d]DT[2020-01-05]KM[6.5]RE[B+0.5];B[cc];W[gg]",
        "PB[b]PW[甲方]BR[1d]WR[2k]DT[2020-02-05]KM[6.5]RE[W+R];B[gc];W[cg];B[aa];W[bb]",
        "PB[甲方]PW[<i>c</i>]DT[2021]KM[5.5]RE[W+1.5];B[ee];W[cc]",
        "RE[0]KM[7]",
    ];
    Scratch::with([("a.sgf", games.map(game).concat()), ("b.sgf", "no game".to_owned())])
}

#[test]
fn groups_add_up_with_unknown_as_its_own() {
    let rows = club().table("stats . --by year", "year games black_wins white_wins draws other mean_moves mean_margin");
    assert_eq!(rows, ["2020|2|1|1|0|0|3|0.5", "2021|1|0|1|0|0|2|1.5", "|2|0|0|1|1|0|"]);
    for by in ["month", "komi,handicap", "size,rules", "rank", "rank-difference", "event", "opening"] {
        let games = club().table(&format!("stats . --by {by}"), "games");
        assert_eq!(games.iter().map(|games| games.parse::<u32>().unwrap()).sum::<u32>(), 5, "{by}");
    }
}

#[test]
fn players_have_wins_losses_and_a_wilson_interval() {
    let rows = club().table("stats . --by player", "player games wins losses win_rate win_rate_low win_rate_high");
    assert_eq!(rows[0], "甲方|3|2|1|0.6667|0.2077|0.9385");
    assert_eq!(club().table("stats . --by rank-difference", "rank-difference"), ["-2", "2", ""]);
}

#[test]
fn openings_are_the_same_under_symmetry() {
    assert_eq!(club().table("stats . --by opening --depth 2", "opening games")[0], "9x9 G7 C3|2");
}

#[test]
fn the_sweep_moves_margins_and_says_what_it_left_out() {
    let scratch = club();
    let rows = scratch.table("stats . --komi-sweep 3.5..7.5", "komi black_wins white_wins draws");
    assert_eq!([&rows[0], &rows[7], &rows[8]], ["3.5|2|0|0", "7|0|1|1", "7.5|0|2|0"]);
    assert_has(
        &scratch.ok("stats . --komi-sweep 3.5..7.5").stderr,
        &["2 counted games", "1 resigned game", "1 decided"],
    );
}

#[test]
fn text_has_an_overview_and_aligns_wide_names() {
    assert_has(
        &club().ok("stats .").stdout,
        &["2020-01-05 to 2021", "Black 33.3%", "resignation 1", "unreadable 1", "median"],
    );
    let table = club().ok("stats a.sgf --by player --only-date 2020").stdout;
    assert_has(&table, &["player  games", "\nb           2", "\n甲方        2"]);
}

#[test]
fn the_page_is_self_contained_and_names_stay_text() {
    let scratch = club();
    scratch.ok("stats . --by year --title 'A & B' -o report.html");
    let page = scratch.read("report.html");
    assert_has(
        &page,
        &["A &amp; B", "&lt;i&gt;c", "win rate by komi", "win rate by year", "Heat map", "no-game", "By year"],
    );
    assert!(!["<i>c", "<script", "http://", "https://", "src="].iter().any(|part| page.contains(part)));
}

#[test]
fn the_sweep_follows_the_record_unless_the_board_is_asked_for() {
    // The board gives Black 9 points before komi, and the record 6.
    let text = game(&format!("KM[6.5]RE[W+0.5]{WALLS};B[];W[]"));
    let sweep = |flags| table_of(&format!("stats --komi-sweep 5.5..6.5 {flags}"), &text, "black_wins draws white_wins");
    assert_eq!(sweep(""), ["1|0|0", "0|1|0", "0|0|1"]);
    assert_eq!(sweep("--basis board"), ["1|0|0"; 3]);
}

#[test]
fn one_player_has_the_tables_from_their_side() {
    let scratch = club();
    let rows = |rest: &str, columns| scratch.table(&format!("stats . --only-player 甲方 {rest}"), columns);
    assert_eq!(
        rows("--by year", "year wins losses win_rate black_wins white_wins"),
        ["2020|2|0|1|1|1", "2021|0|1|0|0|1"]
    );
    assert_eq!(rows("--by color", "color wins losses"), ["B|1|1", "W|1|0"]);
    assert_eq!(rows("--by opponent", "opponent wins losses"), ["b|2|0", "<i>c</i>|0|1"]);
    assert_eq!(rows("--by rank,rank-difference", "rank rank-difference games"), ["2k|-2|2", "||1"]);
    assert_eq!(rows("--by player", "player games"), ["甲方|3"]);
    assert_has(&scratch.ok("stats . --only-player 甲方").stdout, &["wins 2 (66.7%)", "甲方 66.7%"]);
    assert_has(&scratch.ok("stats . --only-player B --format html").stdout, &["won by B<", "Opponents with"]);
    let both = scratch.ok("stats . --only-player 甲方 --only-player b --by year --format csv").stdout;
    assert!(both.starts_with("year,games,black_wins,") && !both.contains("losses"));
}

#[test]
fn games_are_grouped_by_decade_ending_source_and_color() {
    let scratch = club();
    scratch.write("c.sgf", game("PC[The KGS Go Server]DT[1999]RE[B+T]"));
    assert_eq!(scratch.table("stats . --by decade", "decade games"), ["1990|1", "2020|3", "|2"]);
    let endings = scratch.table("stats . --by ending", "ending games");
    assert_eq!(endings, ["count|2", "draw|1", "resignation|1", "time|1", "|1"]);
    assert_eq!(scratch.table("stats . --by source", "source games"), ["kgs|1", "|5"]);
    assert_eq!(scratch.table("stats a.sgf --by color", "color games wins"), ["B|4|1", "W|4|2"]);
}

#[test]
fn filters_pick_by_colour_winner_and_event() {
    let scratch = club();
    scratch.write("c.sgf", game("PB[d]EV[3rd Spring Cup, final]"));
    for (filter, games) in [
        ("--only-black 甲方", &["a.sgf|1", "a.sgf|3"][..]),
        ("--only-white B", &["a.sgf|1"]),
        ("--only-winner White", &["a.sgf|2", "a.sgf|3"]),
        ("--only-winner 甲方", &["a.sgf|1", "a.sgf|2"]),
        ("--only-event 'spring cup, f'", &["c.sgf|1"]),
    ] {
        assert_eq!(scratch.table(&format!("export a.sgf b.sgf c.sgf {filter}"), "file game"), games, "{filter}");
    }
}

#[test]
fn rows_are_cut_and_sorted_with_unknown_last() {
    let players = |flags: &str| club().table(&format!("stats . --by player {flags}"), "player");
    assert_eq!(players("--min-games 2"), ["甲方", "b", ""]);
    assert_eq!(players("--sort win_rate"), ["<i>c</i>", "甲方", "b", ""]);
    assert_eq!(players("--sort win-rate --ascending --top 2"), ["b", "甲方"]);
    assert_eq!(club().table("stats . --by ending --top 1", "ending"), ["count"]);
    club().fails("stats . --top 3", "go with --by");
}

#[test]
fn a_name_that_nobody_has_gets_the_nearest() {
    let scratch = Scratch::with([("a.sgf", game("PB[North Wind]PW[Quay]RE[W+R]") + &game("PB[North Wing]PW[x]"))]);
    let warning = |filter: &str| scratch.ok(&format!("stats a.sgf -q {filter}")).stderr;
    assert_has(
        &warning("--only-player 'north wimd'"),
        &["no player is called `north wimd`; did you mean `North Wind`"],
    );
    assert_has(&warning("--only-black 'Wing North'"), &["did you mean `North Wing`"]);
    assert_has(&warning("--only-winner north"), &["`North Wind` or `North Wing`?"]);
    assert_eq!(warning("--only-white zzz"), "warning: no player is called `zzz`\n");
    assert_eq!(warning("--only-verdict invalid --only-player x --only-player quay --only-black quay"), "");
}

#[test]
fn the_sweep_says_what_it_pooled_and_lets_resignations_stand() {
    let scratch = club();
    let columns = "komi games win_rate winners_changed all_games all_win_rate least_own_komi most_own_komi";
    let rows = scratch.table("stats . --komi-sweep 3.5..7.5", columns);
    assert_eq!([&rows[0], &rows[8]], ["3.5|2|1|1|4|0.6667|5.5|6.5", "7.5|2|0|1|4|0|5.5|6.5"]);
    let pooled = ["Pooled: komi was 5.5 in 1, 6.5 in 1; counting was by territory"];
    assert_has(&scratch.ok("stats . --komi-sweep 6.5").stdout, &pooled);
    assert_has(&scratch.ok("stats . --komi-sweep 6.5 --format html").stdout, &pooled);
    assert_has(&scratch.ok("stats . --komi-sweep 6.5 --format csv").stderr, &pooled);
    assert_eq!(
        scratch.table("stats . --komi-sweep 7.5 --only-player 甲方", "wins losses all_win_rate"),
        ["0|2|0.3333"]
    );
}

#[test]
fn text_fits_the_terminal_and_loses_no_name() {
    let scratch = Scratch::with([("a.sgf", game(&format!("PB[{}end]PW[short]RE[B+R]", "long name ".repeat(25))))]);
    for (columns, widest) in [("", 120), ("80", 80), ("60", 60)] {
        for flags in ["--by player", "--komi-sweep 6.5", ""] {
            let output = scratch.command(&format!("stats a.sgf {flags}")).env("COLUMNS", columns).output().unwrap();
            let text = String::from_utf8(output.stdout).unwrap();
            assert!(text.lines().all(|line| line.chars().count() <= widest), "{text}");
            if flags == "--by player" {
                assert_eq!(text.matches("long").count(), 25);
                assert_eq!(text.contains("No room for"), !columns.is_empty());
            }
        }
    }
}

#[test]
fn a_position_is_one_group_in_any_order_and_orientation() {
    let games = [
        ";B[gc];W[cg];B[gh];W[cc]",
        ";B[gh];W[cc];B[gc];W[cg]",
        ";B[cc];W[gg];B[hc];W[cg]",
        ";B[gc];W[gh];B[cg];W[cc]",
        ";B[gc]",
    ];
    let scratch = Scratch::with([("a.sgf", games.map(game).concat())]);
    assert_eq!(
        scratch.table("stats a.sgf --by position", "position games"),
        ["9x9 B H7 C7; W G3 C3|3", "9x9 B G7 C3; W H3 C7|1", "|1"]
    );
    assert_eq!(scratch.table("stats a.sgf --by opening", "games"), ["2", "1", "1", "1"]);
    let page = scratch.ok("stats a.sgf --by position --format html").stdout;
    assert_eq!(page.matches(r#"class="stone""#).count(), 8);
    assert_has(&scratch.ok("stats a.sgf --by opening --format html").stdout, &[r##"fill="#1a1a1a">4</text>"##]);
    assert_has(&scratch.ok("stats a.sgf --format html").stdout, &["The commonest positions after 4 moves"]);
}

#[test]
fn standings_under_new_terms_have_the_results_that_score_gives() {
    let scratch = club();
    let counted = |rest| game(&format!("PB[d]PW[b]RU[Japanese]{rest}{WALLS};B[];W[]"));
    scratch.write("c.sgf", counted("KM[8.5]RE[B+0.5]") + &counted("KM[6.5]") + &game("PB[d]PW[b]RE[B+];B[aa]"));
    for terms in
        ["--komi 7.5", "--komi -1", "--komi 9 --basis board", "--to-rules chinese", "--to-rules aga --komi 9.5"]
    {
        let in_totals = |row: Row| {
            let is_unsure = row["rescored_confidence"] == "low" && row["winner_changed"] != "false";
            row[if is_unsure || row["rescored"].is_empty() { "recorded" } else { "rescored" }].clone()
        };
        let rescored: Vec<_> = scratch.rows(&format!("score . {terms}")).into_iter().map(in_totals).collect();
        let count = |start| rescored.iter().filter(|result| result.starts_with(start)).count();
        let expected = format!("8|{}|{}|{}", count("B+"), count("W+"), count("Draw"));
        assert_eq!(
            scratch.table(&format!("stats . {terms} --keep-duplicates"), "games black_wins white_wins draws"),
            [expected],
            "{terms}"
        );
    }
    assert_eq!(scratch.table("stats a.sgf --by player --komi 7.5", "player wins losses")[..2], ["甲方|1|2", "b|1|1"]);
    assert_eq!(
        scratch.table("stats a.sgf --by ending --komi 7", "ending games"),
        ["draw|2", "count|1", "resignation|1"]
    );
    let said = ["rescored at komi 7.5: the winner changes in 1 of 2 counted games."];
    assert_has(&scratch.ok("stats a.sgf --komi 7.5").stdout, &said);
    assert_has(&scratch.ok("stats a.sgf --komi 7.5 --format html").stdout, &said);
    assert_has(&scratch.ok("stats a.sgf --komi 7.5 --format csv").stderr, &said);
    scratch.fails("stats . --komi 7 --komi-sweep 6..7", "cannot be used with");
    scratch.fails("stats . --basis board", "--komi");
}

#[test]
fn per_keeps_the_top_of_each_value() {
    let games = [
        "PB[a]PW[b]DT[2001]RE[B+R]",
        "PB[b]DT[1991]RE[W+R]",
        "PB[b]PW[c]DT[1992]RE[W+R]",
        "PB[d]DT[1993]RE[W+R]",
        "PB[b]PW[a]RE[B+R]",
    ];
    let scratch = Scratch::with([("a.sgf", games.map(game).concat())]);
    for by in ["decade,player", "player,decade", "player"] {
        let rows = scratch.table(&format!("stats a.sgf --by {by} --sort wins --top 1 --per decade"), "decade player");
        assert_eq!(rows, ["1990|c", "2000|a", "|b"], "{by}");
    }
    assert_eq!(scratch.table("stats a.sgf --by decade --top 1 --per player", "player decade")[0], "b|1990");
    scratch.fails("stats a.sgf --per decade", "--per needs --by");
}

#[test]
fn a_name_is_one_group_in_its_commonest_spelling() {
    let games = ["PB[åsa]PW[Bo]EV[cup]DT[1999]", "PB[ÅSA]PW[bo]EV[Cup]DT[2001]", "PB[Cy]PW[åsa]DT[2001]"];
    let scratch = Scratch::with([("a.sgf", games.map(game).concat())]);
    assert_eq!(scratch.table("stats a.sgf --by player", "player games"), ["åsa|3", "Bo|2", "Cy|1"]);
    assert_eq!(scratch.table("stats a.sgf --by year,opponent", "opponent"), ["Bo", "åsa", "Bo", "Cy", "åsa"]);
    assert_eq!(scratch.table("stats a.sgf --by event", "event games"), ["Cup|2", "|1"]);
}

#[test]
fn a_median_between_two_values_is_halfway() {
    let margins = |margins: &[&str]| {
        let games: String = margins.iter().map(|margin| game(&format!("RE[B+{margin}]"))).collect();
        let text = Scratch::with([("a.sgf", games)]).ok("stats a.sgf").stdout;
        let line = text.lines().find(|line| line.starts_with("Margin")).unwrap();
        line.split_whitespace().skip(1).take(5).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(margins(&["0.5", "20.5"]), "0.5 0.5 10.5 20.5 20.5");
    assert_eq!(margins(&["1", "2", "7"]), "1 1 2 7 7");
    assert_eq!(margins(&["1", "2", "2.5", "9"]), "1 1.5 2.25 5.75 9");
}

#[test]
fn a_page_says_which_games_it_is_about_and_opens_with_its_table() {
    let scratch = club();
    scratch.write("p.txt", "X .\n");
    let filters = "--only-winner black --only-winner '<i>c</i>' --only-komi 5..7 --only-date 2020.. --only-pattern p.txt --unique";
    let page = scratch.ok(&format!("stats . --by player {filters} --format html")).stdout;
    let (header, rest) = page.split_once("</header>").unwrap();
    assert_has(
        header,
        &["2 of 5 games", "won by Black, or &lt;i&gt;c", "komi 5 to 7", "date 2020 or later", "<svg", "unique"],
    );
    assert!(
        rest.trim_start().starts_with("<h2>By player</h2>")
            && rest.contains(r#"class="bars""#)
            && !page.contains("<i>c")
    );
    let sweep = scratch.ok("stats . --komi-sweep 6..7 --format html").stdout;
    assert_has(
        &sweep,
        &["5 games, all that were read", "<h2>What if the komi had been different?</h2>", "rescored, by komi"],
    );
    assert!(!sweep.contains("By komi"));
}

#[test]
fn a_result_stands_under_its_own_rules_even_without_a_komi() {
    let scratch = Scratch::with([("a.sgf", "(;SZ[9]RU[Japanese]PB[a]PW[b]RE[B+3];B[ee];W[cc])")]);
    assert_eq!(scratch.table("stats a.sgf --by player --to-rules korean", "player wins"), ["a|1", "b|0"]);
    assert_has(
        &scratch.ok("stats a.sgf --komi 7.5").stdout.replace('\n', " "),
        &["a.sgf: a – b, B+3; the game's own komi is unknown"],
    );
}

#[test]
fn a_narrow_table_still_adds_up_and_a_long_chart_has_the_largest_rows() {
    let early: String = (1900..1950).map(|year| game(&format!("DT[{year}]KM[0]RE[B+R]"))).collect();
    let scratch = Scratch::with([("a.sgf", early + &game("DT[2020]KM[6.5]RE[B+R]").repeat(3) + &game("DT[2020]"))]);
    let narrow = scratch.command("stats a.sgf --by year --keep-duplicates").env("COLUMNS", "40").output().unwrap();
    assert!(String::from_utf8(narrow.stdout).unwrap().lines().take(3).any(|line| line.contains("other")));
    let page = scratch.ok("stats a.sgf --by year,komi --keep-duplicates --format html").stdout;
    assert_has(&page, &["class=\"name\">2020 · 6.5<", "The rows with the most games."]);
}
