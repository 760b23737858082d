//! Wherever games are added up, each counts once, and a figure says what it rests on.

use crate::support::*;

fn walls(root: &str) -> String {
    game(&format!("{root}{WALLS}"))
}

#[test]
fn a_game_counts_once_unless_duplicates_are_kept() {
    let twice = walls("PB[a]PW[b]DT[2020]RE[B+9]").repeat(2);
    let scratch = Scratch::with([("a.sgf", &twice)]);
    for (flags, games) in [("", "1"), ("--unique", "1"), ("--similar", "1"), ("--keep-duplicates", "2")] {
        assert_eq!(scratch.table(&format!("stats a.sgf {flags}"), "games"), [games], "{flags}");
        let search = format!("search a.sgf --like a.sgf --move 3 --by year {flags}");
        assert_eq!(scratch.table(&search, "all_games"), [games], "{flags}");
    }
    for command in ["stats a.sgf", "search a.sgf --like a.sgf", "score a.sgf --unique", "export a.sgf --unique"] {
        assert_has(&scratch.ok(command).stderr, &["1 duplicate left out"]);
    }
    for command in ["export a.sgf", "export a.sgf --keep-duplicates", "score a.sgf"] {
        assert_eq!(scratch.table(command, "game"), ["1", "2"]);
    }
    assert_eq!(cells(&parse_csv(&scratch.pipe("stats - --format csv", twice.as_bytes()).stdout), "games"), ["1"]);
    let in_shards = (0..2).flat_map(|shard| scratch.table(&format!("stats a.sgf --shard {shard}/2"), "games"));
    assert_eq!(in_shards.map(|games| games.parse::<u32>().unwrap()).sum::<u32>(), 1);
    let corpus = sgfkit::Corpus::new([scratch.path("a.sgf")]).unwrap();
    assert_eq!(sgfkit::stats(&corpus, &Default::default()).unwrap().totals.duplicates, 1);
    scratch.fails("stats a.sgf --unique --keep-duplicates", "cannot be used with");
}

/// The second pass takes the end of each valid game from the first.
#[test]
fn looking_for_duplicates_changes_no_figure_of_the_other_games() {
    let capture = ";B[ba];W[aa];B[ab]";
    let games = [capture, ";B[ee];W[]", &format!("{capture};W[ab]"), &format!("KM[six]{capture};W[ee];B[]")];
    let games = games.iter().enumerate().map(|(number, rest)| game(&format!("PB[{number}]PW[w]DT[2020]{rest}")));
    let scratch = Scratch::with([("a.sgf", games.collect::<String>())]);
    assert_eq!(scratch.table("stats a.sgf --only-player 0", "mean_moves mean_captures"), ["3|1"]);
    for flags in ["", "--by player --format csv", "--only-verdict valid", "--only-verdict warning,invalid"] {
        let figures = |more| scratch.ok(&format!("stats a.sgf {flags} {more}")).stdout;
        assert_eq!(figures(""), figures("--keep-duplicates"), "{flags}");
    }
}

#[test]
fn programs_that_repeat_their_moves_play_two_games() {
    let long: String =
        ('a'..='s').flat_map(|x| ["ak", "bl", "cm"].map(|y| format!(";B[{x}{}];W[{x}{}]", &y[..1], &y[1..]))).collect();
    let games = |headers: [&str; 2]| {
        let records = [0, 1, 0].map(|index| format!("(;SZ[19]{}{long})", headers[index])).concat();
        table_of("stats", records, "games").remove(0)
    };
    let hashes = ["0", "1"].map(|digit| format!("PB[a]PW[b]C[startTurnIdx=0,gameHash={}]", digit.repeat(32)));
    for two in [
        ["PB[a]PW[b]RO[1]", "PB[a]PW[b]RO[2]"],
        ["PB[a]PW[b]GN[match-17]", "PB[a]PW[b]GN[match-18]"],
        ["PB[a]PW[b]DT[2020-01-01 10:00]", "PB[a]PW[b]DT[2020-01-01 10:20]"],
        ["PB[a]PW[b]PC[CGOS]DT[2020-01-01]", "PB[a]PW[b]PC[CGOS]DT[2020-01-02]"],
        ["PB[a]PW[b]PC[CGOS]", "PB[a]PW[c]PC[CGOS]"],
        ["PB[GNU Go]PW[Pachi]KM[6.5]", "PB[GNU Go]PW[Pachi]KM[7.5]"],
        ["PB[a]PW[b];BL[299]", "PB[a]PW[b];BL[298.5]"],
        [&hashes[0], &hashes[1]],
    ] {
        assert_eq!(games(two), "2", "{two:?}");
    }
    for one in [
        ["PB[a]PW[b]RO[1]", "PB[a]PW[b]RO[Game 2]"],
        ["PB[a]PW[b]RO[1]", "PB[a]PW[b]RO[01]"],
        ["PB[a]PW[b]RO[1]EV[Cup]", "PB[a]PW[b]RO[3]EV[The Cup]"],
        ["PB[a]PW[b]DT[1992-07-01]KM[5]", "PB[a]PW[b]DT[1992-07-04]KM[5.5]"],
        ["PB[a]PW[b];BL[299]", "PB[a]PW[b]"],
    ] {
        assert_eq!(games(one), "1", "{one:?}");
    }
}

#[test]
fn a_table_by_komi_or_rules_says_how_many_were_guessed() {
    let games = "(;AP[foxwq]RU[Japanese]KM[0]RE[B+R];B[pd])(;KM[6.5]RE[B+0.5];B[qd])(;KM[0]RE[B+2.5];B[qc])";
    let scratch = Scratch::with([("a.sgf", games)]);
    assert_eq!(scratch.table("stats a.sgf --by komi", "komi games assumed_komi_games"), ["0|1|1", "6.5|2|1"]);
    assert_eq!(scratch.table("stats a.sgf --by rules", "games assumed_rules_games"), ["3|2"]);
    for command in
        ["stats a.sgf --by komi", "stats a.sgf --by komi --format html", "search a.sgf --like a.sgf --by komi"]
    {
        assert_has(&scratch.ok(command).stdout, &["guessed"]);
    }
    assert!(!scratch.ok("stats a.sgf --by size").stdout.contains("guessed"));
}

#[test]
fn an_event_is_not_found_in_the_middle_of_a_number() {
    let events = ["5th Cup", "15th Cup", "Cup 5", "Cup 51", "第五届名人战", "第十五届名人战", "V Open", "XV Open"];
    let scratch = Scratch::with([("a.sgf", events.map(|event| game(&format!("EV[{event}]"))).concat())]);
    let found = |part: &str| scratch.table(&format!("export a.sgf --only-event '{part}'"), "event").join(", ");
    assert_eq!(["5th cup", "cup 5", "五届", "v open"].map(found), ["5th Cup", "Cup 5", "第五届名人战", "V Open"]);
    assert_eq!(found("th cu"), "5th Cup, 15th Cup");
}

#[test]
fn a_game_against_oneself_is_a_win_and_a_loss() {
    let scratch = Scratch::with([("a.sgf", game("PB[bot]PW[Bot]RE[W+R];B[aa]") + &walls("PB[bot]PW[b]RE[B+R]"))]);
    for flags in ["--by player", "--only-player bot", "--only-player bot --by size"] {
        assert_eq!(scratch.table(&format!("stats a.sgf {flags}"), "games wins losses")[0], "3|2|1", "{flags}");
    }
    let overview = scratch.ok("stats a.sgf --only-player bot").stdout;
    assert_has(&overview, &["2 (the player had both colours in 1", "wins 2 (66.7%)", "9x9 2 (100.0%)"]);
}

#[test]
fn a_game_does_not_follow_itself_or_its_copies() {
    let mine = game("PB[a]PW[b]DT[2020-01-02];B[ee];W[cf];B[eg];W[cc];B[gc];W[gg]");
    let scratch = Scratch::with([
        ("mine.sgf", mine.clone()),
        ("turned.sgf", game("PB[a]PW[b]DT[2020-01-02];B[ee];W[gf];B[eg];W[gc];B[cc];W[cg];B[aa]")),
        ("other.sgf", game("PB[c]PW[d];B[ee];W[cf];B[aa]")),
    ]);
    for flags in ["", "--keep-duplicates"] {
        assert_eq!(scratch.table(&format!("search . --follow mine.sgf {flags}"), "games same"), ["1|1", "1|1", "1|0"]);
    }
    assert_has(&scratch.ok("search . --follow mine.sgf").stderr, &["the followed game left out"]);
    scratch.write("replayed.sgf", mine.replace("PB[a]", "PB[e]"));
    assert_eq!(scratch.table("search . --follow mine.sgf", "same").last().unwrap(), "1");
}

#[test]
fn a_spreadsheet_gets_a_plain_day_and_the_sides_of_the_board() {
    let games = "(;SZ[13:7]DT[1930-10-08,09])(;DT[1975-03])(;DT[14 March 2021])";
    assert_eq!(table_of("export", games, "first_day width height"), ["1930-10-08|13|7", "|19|19", "2021-03-14|19|19"]);
}

#[test]
fn no_page_names_a_folder() {
    let scratch = Scratch::with([("private/games/a.sgf", walls("PB[a]RE[B+]"))]);
    let [folder, file] = ["private", "private/games/a.sgf"].map(|name| scratch.path(name).display().to_string());
    for command in [
        format!("search '{folder}' --like '{file}' --move 3"),
        format!("search '{folder}' --follow '{file}'"),
        format!("stats '{folder}' --komi 7.5 --basis record"),
        format!("show '{file}'"),
    ] {
        let page = scratch.ok(&format!("{command} --format html")).stdout;
        assert!(page.contains(".sgf") && !page.contains("private"), "{command}");
    }
}
