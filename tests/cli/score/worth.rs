//! What a recorded result is worth, wherever a game is rescored.

use crate::support::*;

/// Black leads by 9 points before komi, by territory and by area.
fn finished(root: &str) -> String {
    game(&format!("{root}{WALLS};B[];W[]"))
}

fn opening(root: &str) -> String {
    format!("(;SZ[19]PB[alder]PW[birch]{root};B[pd];W[dp];B[pp];W[dd])\n")
}

/// Long enough to have been a whole game, with the lower side of the board still empty.
fn middle_game(root: &str) -> String {
    let stones = ('a'..='s').flat_map(|column| ["ac", "bd"].map(|rows| (column, rows.as_bytes().to_vec())));
    let moves: String = stones
        .map(|(column, rows)| format!(";B[{column}{}];W[{column}{}]", rows[0] as char, rows[1] as char))
        .collect();
    format!("(;SZ[19]{root}{moves})\n")
}

/// The new result by `score`, which `show`, the standings, the sweep and the library must agree with.
#[track_caller]
fn rescored(record: &str, komi: &str) -> String {
    let scratch = Scratch::with([("a.sgf", record)]);
    let row = scratch.rows(&format!("score a.sgf --komi {komi}")).remove(0);
    let is_sure = !row["rescored"].is_empty() && row["rescored_confidence"] != "low";
    let counts = &row[if is_sure { "rescored" } else { "recorded" }];
    let wins = ["B+", "W+", "Draw"].map(|start| u8::from(counts.starts_with(start)).to_string()).join("|");
    assert_eq!(scratch.table(&format!("stats a.sgf --komi {komi}"), "black_wins white_wins draws"), [&*wins]);
    for swept in scratch.table(&format!("stats a.sgf --komi-sweep {komi}"), "black_wins white_wins draws") {
        assert_eq!(swept, wins);
    }
    let by_library = record.parse::<sgfkit::Game>().unwrap().rescore(komi.parse().ok(), None);
    assert_eq!(by_library.map(|new| new.outcome.to_string()).unwrap_or_default(), row["rescored"]);
    let shown = scratch.ok(&format!("show a.sgf --komi {komi}")).stdout;
    let said = shown.lines().find(|line| line.starts_with("Rescored")).unwrap().to_lowercase();
    assert_has(
        &said,
        &[&if row["rescored"].is_empty() { "unknown".to_owned() } else { row["rescored"].to_lowercase() }],
    );
    cells(&[row], "rescored basis rescored_confidence winner_changed").remove(0)
}

#[test]
fn a_draw_is_a_margin_only_if_the_game_was_counted() {
    let stands = "Draw|record|high|false";
    for result in ["Draw", "0", "Jigo", "和棋"] {
        assert_eq!(rescored(&opening(&format!("KM[0]RE[{result}]")), "7.5"), stands);
        assert_eq!(rescored(&finished(&format!("KM[9]RE[{result}]")), "7.5"), "B+1.5|record|high|true");
    }
    assert_eq!(rescored(&middle_game("KM[0]RE[Draw]"), "7.5"), stands);
    assert_eq!(rescored(&finished("KM[0]RE[Draw]"), "7.5"), stands);
    assert_eq!(rescored(&finished("KM[6.5]RE[Draw]"), "7.5"), stands);
    assert_has(&table_of("score --komi 7.5", opening("KM[0]RE[Draw]"), "note")[0], &["did not come from a count"]);
    let margins = finished("KM[9]RE[0]") + &opening("KM[0]RE[0]") + &opening("KM[0]RE[B+4]DT[2020]");
    assert_eq!(table_of("stats", margins, "draws mean_margin"), ["2|2"]);
}

#[test]
fn a_jigo_whose_record_stops_early_is_rescored_also_after_a_repair() {
    let scratch = Scratch::with([("a.sgf", middle_game("KM[0]RE[Jigo]"))]);
    assert_eq!(rescored(&scratch.read("a.sgf"), "7.5"), "W+7.5|record|medium|true");
    assert_eq!(rescored(&scratch.ok("fix a.sgf -o -").stdout, "7.5"), "W+7.5|record|medium|true");
    assert_eq!(scratch.table("score a.sgf --komi 7.5 --no-count", "rescored"), ["W+7.5"]);
    let draw = table_of("score --komi 7.5 --no-count", middle_game("KM[0]RE[Draw]"), "rescored note");
    assert_eq!(draw, ["|not rescored: that takes a count of the board"]);
}

#[test]
fn a_komi_that_cannot_give_the_margin_is_not_charged_again() {
    assert_eq!(rescored(&opening("KM[0]RE[B+2.5]"), "6.5"), "|||");
    let record = finished("KM[0]RE[B+2.5]");
    assert_eq!(rescored(&record, "6.5"), "B+2.5|board|high|false");
    assert_eq!(rescored(&record, "0"), "B+9|board|high|false");
    assert_eq!(rescored(&record, "9.5"), "W+0.5|board|high|true");
    assert_eq!(table_of("score", &record, "agreement note"), ["unverified|the result points to komi 6.5"]);
    assert_eq!(table_of("score --to-rules chinese", &record, "new_komi rescored"), ["6.5|B+2.5"]);
    // Fox's games have its usual komi, even if the count is a point out.
    assert_eq!(rescored(&finished("AP[foxwq]HA[1]KM[0]RE[B+3.5]"), "9.5"), "B+0.5|record|medium|false");
}

#[test]
fn a_count_that_no_komi_reconciles_with_the_record_does_not_stand_in() {
    for root in ["KM[6.5]RE[W+]", "RE[W+30.5]", "KM[0]RE[W+30.5]"] {
        assert_eq!(rescored(&finished(root), "7.5"), "|||", "{root}");
    }
    assert_eq!(rescored(&finished("AP[foxwq]KM[0]RE[W+30.5]"), "7.5"), "W+31.5|record|low|false");
}

#[test]
fn a_win_that_fox_gives_a_code_was_not_counted() {
    let scratch = Scratch::with([("a.sgf", finished("AP[foxwq]KM[650]RE[B+0.02]"))]);
    for record in [scratch.read("a.sgf"), scratch.ok("fix a.sgf -o -").stdout] {
        assert_eq!(rescored(&record, "9.5"), "B+|record|high|false");
    }
}

#[test]
fn a_result_of_low_confidence_changes_no_winner_in_a_total() {
    let record = opening("AP[foxwq]KM[0]RE[B+0.5]");
    assert_eq!(rescored(&record, "7.5"), "W+0.5|record|low|true");
    let scratch = Scratch::with([("a.sgf", record)]);
    let summary = scratch.ok("score a.sgf --komi 7.5").stderr;
    assert_has(&summary, &["changes in 0 of 1 game, and with low confidence in 1 more"]);
    assert_eq!(scratch.table("stats a.sgf --komi-sweep 7.5", "black_wins winners_changed"), ["1|0"]);
    assert_has(&scratch.ok("stats a.sgf --komi 7.5").stdout, &["a.sgf: alder – birch, B+0.5; the new result has low"]);
}

#[test]
fn a_game_that_cannot_be_converted_keeps_its_winner_and_is_named() {
    let scratch = Scratch::with([("private/a.sgf", opening("KM[6.5]RE[B+54.5]") + &finished("KM[6.5]RE[B+2.5]"))]);
    let stats = |flags: &str| scratch.ok(&format!("stats private --to-rules chinese {flags}"));
    assert_eq!(
        scratch.table("stats private --by player --to-rules chinese", "player wins")[..2],
        ["alder|1", "birch|0"]
    );
    assert_eq!(scratch.table("stats private --to-rules chinese --komi-sweep 9.5", "all_games all_win_rate"), ["2|0.5"]);
    let page = stats("--by player --format html").stdout;
    assert!(!page.contains("private"));
    for report in [stats("").stdout, stats("--komi-sweep 7.5").stdout, stats("--format csv").stderr, page] {
        assert_has(&report, &["a.sgf: alder – birch, B+54.5; the board is too far from finished"]);
    }
    let many: String = (1..=30).map(|day| opening(&format!("DT[2020-01-{day:02}]RE[B+]"))).collect();
    let report = Scratch::with([("a.sgf", many)]).ok("stats a.sgf --komi 7.5").stdout;
    assert_has(&report, &["stands in 30 games", "a.sgf (game 20)"]);
    assert!(!report.contains("game 21"));
}

#[test]
fn the_dead_stones_that_are_named_are_the_basis() {
    let scratch = Scratch::with([("a.sgf", game(&format!("KM[6.5]RU[Japanese]RE[W+20.5]{WALLS};B[];W[bb];B[];W[]")))]);
    let new = |flags: &str| scratch.table(&format!("score a.sgf --komi 0.5 {flags}"), "rescored basis").remove(0);
    assert_eq!(new("--dead B8"), "B+9.5|board");
    assert_eq!(new("--dead ''"), "W+27.5|board");
    assert_eq!(new("--dead B8 --basis record"), "W+14.5|record");
    assert_eq!(new("--dead A1"), "|");
    assert_has(&scratch.ok("show a.sgf --dead B8 --komi 0.5").stdout, &["Rescored at komi 0.5: B+9.5 (from the board"]);
}

#[test]
fn a_program_s_board_is_counted_as_it_stands_when_the_dead_are_given() {
    for rules in ["RU[Tromp-Taylor]", "RU[koPOSITIONALscoreAREAtaxNONEsui1]", "PC[CGOS]"] {
        // Black's wall has a gap, so its side is nobody's.
        let record = game(&format!("{rules}KM[0.5]{}", WALLS.replace(";B[ei]", ";B[aa]")));
        assert_eq!(table_of("score --dead ''", &record, "counted"), ["W+27.5"], "{rules}");
        let count = record.parse::<sgfkit::Game>().unwrap().count_with_dead(&[]).unwrap();
        assert_eq!(count.outcome.to_string(), "W+27.5", "{rules}");
    }
}

#[test]
fn a_decimal_comma_is_told_from_a_list() {
    let scratch = Scratch::with([("a.sgf", opening("KM[6.5]RE[B+0.5]"))]);
    let komi = |text: &str| scratch.table(&format!("score a.sgf --no-count --komi {text}"), "new_komi").join(" ");
    let read = ["7,5", "6,50", "0,7.5", "6,7", "4,5,6", "0,5.5", "4,5.0"].map(komi);
    assert_eq!(read, ["7.5", "6.5", "0 7.5", "6 7", "4 5 6", "0 5.5", "4 5"]);
    for text in ["0,5", "4,5", "5,5,6,5", "6,5,7.5"] {
        scratch.fails(&format!("score a.sgf --komi {text}"), "decimal comma");
    }
    for filter in ["6,5", "5,5..7,5", "6,5..", "0..1,6.5"] {
        assert_eq!(scratch.table(&format!("export a.sgf --only-komi {filter}"), "komi"), ["6.5"], "{filter}");
    }
    assert_eq!(scratch.table("stats a.sgf --komi 7,5", "white_wins"), ["1"]);
    assert_eq!(scratch.table("stats a.sgf --komi-sweep 6,5..7,5", "komi"), ["6.5", "7", "7.5"]);
}

#[test]
fn guessed_rules_make_no_mismatch_and_no_second_conversion() {
    let by_area = |root: &str| game(&format!("KM[6.5]{root}{WALLS};B[bb];W[];B[bg];W[];B[]"));
    let games = by_area("RE[B+2.5]") + &by_area("RU[Japanese]RE[B+2.5]") + &by_area("RE[B+8.5]");
    assert_eq!(
        table_of("score", &games, "agreement note"),
        ["unverified|the result points to chinese rules", "mismatch|", "mismatch|"]
    );
    assert_eq!(table_of("validate --check-scores", &games, "game code"), ["2|result-mismatch", "3|result-mismatch"]);
    assert_eq!(table_of("score --to-rules chinese", by_area("RE[B+2.5]"), "rescored"), ["B+2.5"]);
    assert_eq!(table_of("score --to-rules japanese", by_area("RE[B+2.5]"), "rescored"), ["B+0.5"]);
    assert_eq!(table_of("stats --to-rules japanese", by_area("RE[B+2.5]"), "mean_margin"), ["0.5"]);
}

#[test]
fn a_penalty_is_no_mismatch_and_stays_in_the_margin() {
    let roots = [
        "RU[Ing]KM[8]RE[W+3]",
        "KM[8]RE[B+3]",
        "RU[Japanese]KM[6.5]RE[B+0.5]GC[Black got a 2-point penalty]",
        "RU[Ing]KM[8]RE[B+21]",
        "RU[Chinese]KM[8]RE[W+3]",
    ];
    let games = roots.map(finished).concat();
    assert_eq!(
        table_of("score", games, "agreement"),
        ["unverified", "unverified", "unverified", "mismatch", "mismatch"]
    );
    let converted =
        table_of("score --to-rules japanese --komi 6.5", finished(roots[0]), "rescored rescored_confidence");
    assert_eq!(converted, ["W+1.5|medium"]);
    let marked = game(&format!("{}{WALLS};B[];W[]TB[aa:di]TW[ga:ii]", roots[0]));
    assert!(table_of("validate", marked, "code").is_empty());
}

#[test]
fn an_ing_margin_with_a_half_point_is_moved_from_a_komi_of_seven_and_a_half() {
    assert_eq!(rescored(&opening("RU[Ing]KM[8]RE[B+1.5]"), "6.5"), "B+2.5|record|high|false");
}

#[test]
fn more_komi_never_helps_black() {
    for root in ["KM[6.5]RE[W+3]", "KM[6.5]RE[B+4]", "KM[0]RE[B+2.5]", "AP[foxwq]KM[0]RE[B+0.5]", "RE[B+8]"] {
        let rows =
            table_of("score --komi 5.0,6.0,6.5,7.0,7.5", finished(root), "new_komi rescored rescored_confidence");
        let lead = |row: &String| {
            let (winner, margin) = row.split('|').nth(1)?.split_once('+')?;
            Some(margin.parse::<f64>().ok()? * if winner == "B" { 1.0 } else { -1.0 })
        };
        let leads: Vec<_> = rows.iter().filter_map(lead).collect();
        assert!(leads.is_sorted_by(|less, more| less > more), "{root}: {rows:?}");
    }
}

#[test]
fn a_jigo_that_the_rules_award_has_a_margin_of_0() {
    assert_eq!(rescored(&finished("KM[9]RE[B+0]"), "9.5"), "W+0.5|record|medium|true");
}
