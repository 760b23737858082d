//! Every rewrite is read back: it changes what was asked, and keeps the meaning of the rest.

use std::collections::BTreeMap;

use crate::support::*;

const FOX: &str = "(;GM[1]FF[4]CA[UTF-8]SZ[19]AP[GNU Go:3.8]AP[foxwq]";

/// The named cells of a record after some flags of `edit`, and its text.
fn edited(record: &str, flags: &str, columns: &str) -> (String, String) {
    let scratch = Scratch::with([("a.sgf", record)]);
    scratch.ok(&format!("edit a.sgf {flags} --in-place"));
    (scratch.table("export a.sgf", columns).join("\n"), scratch.read("a.sgf"))
}

#[test]
fn what_a_habit_implied_is_written_out_when_its_clue_goes() {
    let terms = "komi komi_assumed result source";
    for (rest, flags, wanted, written) in [
        ("KM[0]RU[Japanese]RE[B+R];B[pd])", "--remove AP", "6.5|true|B+R|fox", "KM[6.5]"),
        ("KM[50]HA[1];B[pd])", "--strip AP", "0.5|false||fox", "KM[0.5]"),
        ("KM[375]RU[Chinese]RE[W+4.25];B[pd])", "--remove AP", "7.5|false|W+8.5|fox", "RE[W+8.5]"),
        ("KM[700]RU[Japanese]RE[B+3];B[pd])", "--set RU=Chinese", "7|false|B+3|fox", "RE[B+3]"),
        ("KM[0]RU[Japanese];B[pd])", "--set RU=Chinese", "6.5|true||fox", "KM[6.5]"),
        ("KM[0]RU[Chinese];B[pd])", "--remove RU", "7.5|true||fox", "KM[7.5]"),
        ("KM[650];B[pd])", "--set KM=0", "0|false||fox", "KM[0]"),
        ("KM[350]RU[Chinese]RE[B+2];B[pd])", "--remove KM", "|false|B+4|fox", "RE[B+4]"),
        ("KM[350]RU[Chinese];B[pd])", "--set RE=B+2", "7|false|B+2|fox", "RE[B+2]"),
    ] {
        let (found, text) = edited(&format!("{FOX}{rest}"), flags, terms);
        assert_eq!(found, wanted, "{flags}: {text}");
        assert_has(&text, &[written]);
    }
    let quest = "(;SZ[9]PB[ann (1500)]PW[bo (1600)];B[ee])";
    assert_eq!(edited(quest, "--set PC=Tokyo", "black white place").0, "ann|bo|Tokyo");
    assert_eq!(edited(quest, "--set PB=Cy", "black white").0, "Cy|bo");
    let club = "(;SZ[9]PC[Club]PB[ann (1500)]PW[bo (1600)];B[ee])";
    assert_eq!(edited(club, "--remove PC", "black source").0, "ann (1500)|");
    assert_eq!(edited("(;PC[CGOS]KM[7];B[ee])", "--remove PC", "rules rules_assumed source").0, "chinese|true|cgos");
    assert_eq!(edited("(;KM[7.5];B[ee])", "--set KM=6.5", "rules rules_assumed").0, "chinese|true");
    assert_eq!(edited("(;HA[2];W[dd];B[cc])", "--remove HA", "handicap moves").0, "2|2");
    assert_eq!(edited("(;TE[Cup]RD[2001-02-03]KO[6.5];B[dd])", "--remove EV", "event date").0, "|2001-02-03");
    assert_eq!(edited("(;PB[a];B[dd];W[pp]PW[b]GC[late])", "--stop-after 1", "white moves").0, "b|1");
    assert_eq!(edited("(;PC[The KGS Go Server];B[dd])", "--remove PC", "source").1, "(;;B[dd])");
}

#[test]
fn a_name_is_changed_everywhere_and_keeps_its_rating_or_rank() {
    let branches = "(;SZ[9](;PB[Ann]GC[Original PB[Ann:nick\\]];B[cc])(;PB[Ann];B[dd]))";
    for flags in ["--remove PB", "--set PB=Black"] {
        assert!(!edited(branches, flags, "black").1.contains("Ann"), "{flags}");
    }
    let scratch = Scratch::with([
        ("a.sgf", "(;PB[orla (2104)]PW[bo (1999)];B[cc])(;PB[云杉客 七段];B[dd])"),
        ("names.csv", "name,alias\nOrla K,orla\nSpruce,云杉客\n"),
    ]);
    scratch.ok("edit a.sgf --players names.csv --write-names --in-place");
    assert_eq!(scratch.table("export a.sgf", "raw_black black_rank"), ["Orla K (2104)|", "Spruce|7d"]);
}

#[test]
fn the_habits_of_counting_outlast_the_header() {
    let handicap = format!("(;SZ[9]PC[OGS]DT[2020-01-01]RU[Chinese]HA[1]KM[0.5]{WALLS};B[];W[])");
    let scratch = Scratch::with([("a.sgf", handicap)]);
    let counted = scratch.table("score a.sgf", "counted");
    for command in ["edit a.sgf --remove PC,DT,HA", "fix a.sgf"] {
        scratch.ok(&format!("{command} -o b.sgf --overwrite"));
        assert_eq!(scratch.table("score b.sgf", "counted"), counted, "{}", scratch.read("b.sgf"));
    }
}

#[test]
fn fix_keeps_the_evidence_until_the_komi_is_stated() {
    let scratch = Scratch::with([("a.sgf", format!("{FOX}KM[0]RU[Japanese];B[pd])"))]);
    let evidence = || scratch.table("export a.sgf", "komi komi_assumed source verdict");
    scratch.ok("fix a.sgf --in-place");
    assert_eq!(evidence(), ["6.5|true|fox|valid"]);
    scratch.ok("fix a.sgf --check");
    scratch.ok("validate a.sgf --strict");
    let fixed = scratch.read("a.sgf");
    scratch.ok("edit a.sgf --set KM=6.5 --in-place");
    assert_eq!(evidence(), ["6.5|false|fox|valid"]);
    scratch.write("a.sgf", fixed.replace("KM[6.5]", "KM[50]"));
    assert_eq!(evidence(), ["50|false|fox|warning"]);
}

#[test]
fn damaged_text_neither_stops_an_edit_nor_is_changed_by_it() {
    let utf8: &[u8] = b"\xE6\x9F\xAF\xE6?\x81\xE4\xB9\x9D\xE6\xAE\xB5\xE6\xA3";
    let shift_jis: &[u8] = b"\x94\x5C\x8D\x5D\x88\xE4\x8E\x52\x97\x54\x91\xBE\x87\x90\xFF\x8B\xE3\x92\x69";
    for (label, text) in [("UTF-8", utf8), ("Shift_JIS", shift_jis)] {
        let record = |event: &str, point: &str| {
            let parts: [&[u8]; 13] = [
                b"(;CA[",
                label.as_bytes(),
                b"]PB[",
                text,
                b"]EV[",
                event.as_bytes(),
                text,
                event.as_bytes(),
                b"];B[",
                point.as_bytes(),
                b"]C[",
                text,
                b"])",
            ];
            parts.concat()
        };
        let scratch = Scratch::with([("a.sgf", record("old", "pd"))]);
        let run = scratch.ok("edit a.sgf --replace EV old new --rotate 180 --in-place");
        assert_has(&run.stderr, &["1 changed, 0 left alone"]);
        assert_eq!(std::fs::read(scratch.path("a.sgf")).unwrap(), record("new", "dp"), "{label}");
    }
}

#[test]
fn a_conversion_from_a_guessed_charset_is_reported() {
    let record = b"(;PB[\x88\xE4\x8E\x52\x97\x54\x91\xBE]PW[\x82\xA0\x82\xE8\x82\xAA\x82\xC6\x82\xA4];B[pd])";
    let scratch = Scratch::with([("a.sgf", record)]);
    let run = scratch.ok("edit a.sgf --set PC=서울 --in-place");
    assert_has(&run.stdout, &["from Shift_JIS, a charset that was guessed"]);
    assert_has(&run.stderr, &["1 converted from a guessed charset"]);
}

#[test]
fn games_without_their_edit_are_counted_and_listed() {
    let scratch = Scratch::with([
        ("in/a.sgf", game(";B[cc]") + &game(";B[cd]LZ[move D4]")),
        ("in/b.sgf", "not a game".to_owned()),
        ("in/c.sgfs", game(";B[ce]") + &game(";B[cf]")),
    ]);
    let run = scratch.refuses("edit in --rotate 90 --in-place --rejects r.csv", "add --strip analysis");
    assert_has(&run.stderr, &["1 changed, 4 left alone"]);
    assert!(!run.stdout.contains("c.sgfs: turned"), "{}", run.stdout);
    assert_eq!(
        cells(&parse_csv(&scratch.read("r.csv")), "file game reason"),
        [
            "in/a.sgf|2|not-changed",
            "in/b.sgf|1|unreadable",
            "in/c.sgfs|1|file-left-alone",
            "in/c.sgfs|2|file-left-alone"
        ]
    );
    scratch.refuses("edit in/a.sgf --swap-colors --out-dir out", "1 copied without the change");
    assert_has(&scratch.ok("edit in/a.sgf --rotate 90 --strip analysis --in-place").stderr, &["2 changed"]);
    assert_has(&scratch.run("edit in/a.sgf --set PC=x --check").stdout, &["would set PC"]);
    scratch.refuses("edit in/a.sgf --remove SZ --in-place --quiet", "would alter what the rest");
}

#[test]
fn swapping_the_colours_twice_gives_the_game_back() {
    let columns = "black white black_rank komi komi_assumed rules handicap result moves fingerprint";
    for record in [
        "(;SZ[19]RU[Chinese]HA[2]KM[0.5]PB[a]PW[b]BR[3k]RE[W+3.5]AB[pd][dp];W[dd];B[pp])",
        "(;SZ[19]RU[AGA]HA[3]KM[0.5]RE[B+Resign];B[pd];B[dp];B[dd];W[pp];B[qq])",
        "(;SZ[19]RU[Chinese]HA[4]KM[0]RE[B+1];W[cc];B[qq])",
        "(;HA[2]AB[pd][dp]AW[dd]RU[Chinese]KM[0.5];W[qq])",
        "(;HA[4]AB[pd][dp][dd]RU[Chinese]KM[0.5 (agreed)];W[qq])",
        "(;SZ[9]AW[cc][gg];B[ee];W[ce])",
        "(;SZ[9]KM[7.5]AB[aa]AW[bb];B[ee])",
        &format!("{FOX}KM[0]RU[Chinese]RE[B+1.25];B[pd];W[dd])"),
    ] {
        let scratch = Scratch::with([("a.sgf", record)]);
        let before = scratch.table("export a.sgf", columns);
        for _ in 0..2 {
            assert_has(&scratch.ok("edit a.sgf --swap-colors --in-place").stderr, &["1 changed"]);
            assert!(!scratch.table("validate a.sgf", "code").contains(&"turn-order".to_owned()), "{record}");
        }
        assert_eq!(scratch.table("export a.sgf", columns), before, "{}", scratch.read("a.sgf"));
    }
}

#[test]
fn stored_analysis_follows_a_swap_and_stale_comments_are_counted() {
    let record = game(";B[cc]SBKV[90.25]SBKS[12.5]C[Black should play D4];W[dd]SBKS[-1]C[Good]C[white];B[ee]C[E5!]");
    let scratch = Scratch::with([("a.sgf", &record)]);
    let run = scratch.ok("edit a.sgf --swap-colors --in-place");
    assert_has(&scratch.read("a.sgf"), &["SBKV[9.75]SBKS[-12.5]", "SBKS[1]"]);
    assert_has(&run.stderr, &["2 comments name a point or a colour"]);
    scratch.ok("edit a.sgf --swap-colors --in-place");
    assert_eq!(scratch.read("a.sgf"), record);
    assert_has(&scratch.ok("edit a.sgf --rotate 90 --in-place").stderr, &["2 comments name"]);
}

#[test]
fn a_file_of_several_games_reads_back_as_that_many() {
    for open in
        ["(;GM[1]FF[4]PB[A]PW[B];B[pd];W[d", "(;FF[4];B[pd]C[half a comm", "(;FF[4];B[pd](;W[dd]", ";B[pd];W[dd])"]
    {
        let scratch = Scratch::with([("in/1.sgf", open), ("in/2.sgf", "(;B[qd];W[dp];B[pq])"), ("in/3.sgf", open)]);
        let moves = scratch.table("export in", "moves");
        for command in ["edit in --set PC=x", "mend in", "fix in --only nonstandard-date", "fix in", "select in"] {
            scratch.ok(&format!("{command} -o all.sgf --overwrite"));
            assert_eq!(scratch.table("export all.sgf", "moves"), moves, "{command}: {}", scratch.read("all.sgf"));
        }
    }
    let joined = "(;GM[1]FF[4];B[pd];W[dd]\n(;GM[1]FF[4];B[qd])";
    let scratch = Scratch::with([("a.sgf", joined)]);
    scratch.refuses("edit a.sgf --remove GM,FF --in-place", "would swallow the next");
    assert_eq!(scratch.read("a.sgf"), joined);
    scratch.ok("edit a.sgf --remove GM,FF --out-dir out");
    let mut moves = scratch.table("export out", "moves");
    moves.sort();
    assert_eq!(moves, ["1", "2"]);
}

#[test]
fn a_game_that_was_cut_off_gets_no_sure_count_once_it_is_closed() {
    let scratch = Scratch::with([("a.sgf", format!("(;FF[4]SZ[9]KM[6.5]RE[B+2.5]{WALLS};B[a"))]);
    for command in ["fix a.sgf", "edit a.sgf --set PC=x", "select a.sgf"] {
        scratch.ok(&format!("{command} -o b.sgf --overwrite"));
        assert_eq!(scratch.table("score b.sgf", "confidence"), ["low"], "{}", scratch.read("b.sgf"));
    }
}

/// Flags of `edit`, and the columns of `export` that they may change.
const EDITS: [(&str, &str); 22] = [
    ("--remove AP", ""),
    ("--remove GN,US,GC", ""),
    ("--remove PC", "place source"),
    ("--remove RU", "rules rules_assumed"),
    ("--remove KM", "komi komi_assumed"),
    ("--remove DT", "date year"),
    ("--remove HA", "handicap"),
    ("--remove PB", "black black_rank"),
    ("--set PC=Tokyo", "place source"),
    ("--set RU=Chinese", "rules rules_assumed"),
    ("--set RU=Japanese", "rules rules_assumed"),
    ("--set KM=7.5", "komi komi_assumed"),
    ("--set KM=0", "komi komi_assumed"),
    ("--set RE=W+3", "result"),
    ("--set DT=2016-03-09", "date year"),
    ("--set PW=李世石", "white"),
    ("--set AP=Editor:1", ""),
    ("--replace PB a o", "black"),
    ("--strip comments,times,markup", ""),
    ("--strip variations", ""),
    ("--mirror left-right", ""),
    ("--standard-corner", ""),
];

#[test]
fn random_edits_of_the_quirks_change_only_what_they_name() {
    const COLUMNS: &str = "black white black_rank white_rank size rules rules_assumed komi komi_assumed handicap date \
        result event place source moves black_captures white_captures fingerprint";
    let mut rng = fastrand::Rng::with_seed(20);
    let by_name = |rows: Vec<Row>| -> BTreeMap<_, _> {
        let name = |row: &Row| row["file"].rsplit('/').next().unwrap().split('.').next().unwrap().to_owned();
        rows.into_iter().map(|row| ((name(&row), row["game"].clone()), row)).collect()
    };
    let scratch = Scratch::new();
    let quirks = fixture("quirks").display().to_string().replace('\\', "/");
    let before = by_name(scratch.rows(&format!("export '{quirks}'")));
    let mut compared = 0;
    for round in 0..60 {
        let edits = rng.choose_multiple(EDITS, 1 + round % 3);
        let flags = edits.iter().map(|edit| edit.0).collect::<Vec<_>>().join(" ");
        if flags.contains("--mirror") && flags.contains("--standard-corner") {
            continue;
        }
        // Reference diagrams cannot be turned.
        scratch.ok(&format!(
            "edit '{quirks}' --exclude 'reference-diagram*' {flags} --out-dir {round} --rejects {round}.csv"
        ));
        let refused = parse_csv(&scratch.read(&format!("{round}.csv")));
        assert!(refused.iter().all(|row| row["reason"] == "unreadable"), "{flags}: {refused:?}");
        let is_named = |column: &str| edits.iter().any(|edit| edit.1.split(' ').any(|named| named == column));
        for (name, row) in by_name(scratch.rows(&format!("export {round}"))) {
            for column in COLUMNS.split_whitespace().filter(|column| !is_named(column)) {
                assert_eq!(row[column], before[&name][column], "{column} of {name:?} after {flags}");
            }
            compared += 1;
        }
    }
    assert!(compared > 2000, "{compared}");
}
