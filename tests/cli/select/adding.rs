//! Adding games to an archive, and checking it for duplicates.

use crate::dedupe::similar::{MEETING, misplaced, points, record, turned};
use crate::support::*;

const WEEKLY: &str = "select downloads/ --valid --unique --not-in archive/ --similar --fix \
    --name '{year}/{date}-{black}-{white}' --out-dir archive/ --rejects left-out.csv";

fn contents(scratch: &Scratch, folder: &str) -> Vec<(String, String)> {
    scratch.list(folder).into_iter().map(|name| (scratch.read(&format!("{folder}/{name}")), name)).collect()
}

#[test]
fn the_weekly_command_adds_each_new_game_once_and_says_what_it_left_out() {
    let [old, short, new, namesake] = [1, 2, 3, 4].map(|seed| points(seed, 120));
    let downloads = [
        record("", &turned(&old, 3)),
        record("", &old[..50]),
        record(MEETING, &misplaced(&old, 20)),
        record("PB[c]EV[Cup]RO[2]", &short),
        record("PB[c]PW[d]DT[2021/3/4]", &new),
        record("", &misplaced(&new, 7)),
        record(MEETING, &namesake),
        game(";B[aa];W[aa]"),
        game(";B[aa]"),
    ];
    let scratch = Scratch::with([
        ("archive/2020/2020-01-02-a-b.sgf", record(MEETING, &old)),
        ("archive/short.sgf", record("PB[c]", &short[..100])),
        ("downloads/week.sgf", downloads.concat()),
    ]);
    let before = contents(&scratch, "archive");
    assert_has(&scratch.ok(WEEKLY).stderr, &["3 kept, 6 rejected (4 already in the archive)"]);
    let rejects = parse_csv(&scratch.read("left-out.csv"));
    assert_eq!(
        cells(&rejects, "game reason kind kept_file more_moves more_header"),
        [
            "1|in-archive|symmetric|archive/2020/2020-01-02-a-b.sgf|0|",
            "2|in-archive|truncated|archive/2020/2020-01-02-a-b.sgf|0|",
            "3|in-archive|similar|archive/2020/2020-01-02-a-b.sgf|0|",
            "4|in-archive|longer|archive/short.sgf|20|event round",
            "6|duplicate|similar|downloads/week.sgf|0|",
            "8|invalid||||",
        ]
    );
    assert_has(&rejects[3]["detail"], &["archive/short.sgf", "longer by 20 moves", "its header: event, round"]);
    let fingerprint = &scratch.table("export downloads", "fingerprint")[6][..8];
    assert_eq!(
        scratch.list("archive"),
        [
            &format!("2020/2020-01-02-a-b-{fingerprint}.sgf"),
            "2020/2020-01-02-a-b.sgf",
            "2021/2021-03-04-c-d.sgf",
            "short.sgf",
            "unknown/unknown-unknown-unknown.sgf"
        ]
    );
    let after = contents(&scratch, "archive");
    assert!(before.iter().all(|file| after.contains(file)));
    assert_has(&scratch.ok(WEEKLY).stderr, &["0 kept"]);
    assert_eq!(contents(&scratch, "archive"), after);
}

#[test]
fn a_second_run_adds_nothing_whatever_the_dialect_or_format() {
    for folder in ["quirks", "imports"] {
        let scratch = Scratch::new();
        for entry in std::fs::read_dir(fixture(folder)).unwrap().map(Result::unwrap) {
            scratch.write(&format!("downloads/{}", entry.file_name().display()), std::fs::read(entry.path()).unwrap());
        }
        scratch.ok(WEEKLY);
        let once = contents(&scratch, "archive");
        scratch.ok(WEEKLY);
        assert!(!once.is_empty() && contents(&scratch, "archive") == once, "{folder}");
    }
}

#[test]
fn nothing_in_the_archive_is_replaced() {
    let scratch = Scratch::with([
        ("archive/a.sgf", record("", &points(1, 70))),
        ("archive/b.sgf", "not a game".to_owned()),
        ("downloads/a.sgf", record("", &points(2, 70))),
        ("downloads/b.sgf", record("", &points(3, 70)) + &record("", &points(3, 70))),
    ]);
    let before = contents(&scratch, "archive");
    scratch.fails("select downloads --not-in archive -o archive/a.sgf", "a.sgf");
    scratch.fails("select downloads --not-in achrive --out-dir archive", "achrive");
    let run = scratch.ok("select downloads --not-in archive --out-dir archive");
    assert_has(&run.stderr, &["1 game of the archive cannot be read", "3 kept"]);
    assert_eq!(scratch.list("archive"), ["a-2.sgf", "a.sgf", "b-2.sgf", "b.sgf"]);
    assert!(before.iter().all(|file| contents(&scratch, "archive").contains(file)));
    // What is excluded from the input still counts as archived.
    assert_has(&scratch.ok("select . --exclude archive --not-in archive --out-dir archive").stderr, &["0 kept"]);
}

#[test]
fn an_abandoned_game_of_other_players_does_not_keep_a_new_one_out() {
    let opening = points(1, 120);
    let scratch = Scratch::with([
        ("archive/a.sgf", record("PB[c]PW[d]DT[2019-05-05]", &opening[..40])),
        ("downloads/a.sgf", record(MEETING, &opening)),
    ]);
    assert_has(&scratch.ok(WEEKLY).stderr, &["1 kept"]);
}

#[test]
fn a_name_from_a_record_is_one_harmless_part_of_a_path() {
    let long = "長".repeat(200);
    let names = [
        ("../../up", "_.._.._up"),
        ("..", "_.._"),
        ("/etc/x", "etc_x"),
        ("C:\\\\a*b?<c>|\"", "C_a_b_c"),
        ("nul", "_nul"),
        ("Com1.x", "_Com1.x"),
        ("-rf $(x)", "_-rf_x"),
        ("Jr.", "Jr._"),
        ("a\u{202e}b\u{1b}c", "ab_c"),
        ("Go Seigen", "Go_Seigen"),
        ("?", "unknown"),
        (&long, &long[..60]),
    ];
    for (name, part) in names {
        let scratch = Scratch::with([("a.sgf", game(&format!("PB[{name}]")))]);
        scratch.ok("select a.sgf --out-dir out --name '{black}/{black}.sgf'");
        assert_eq!(scratch.list(""), ["a.sgf".to_owned(), format!("out/{part}/{part}.sgf")]);
    }
}

#[test]
fn names_never_differ_only_in_case_and_a_second_run_makes_no_more_files() {
    let games =
        [("Cup", 1), ("cup", 2), ("CUP", 2)].map(|(name, seed)| record(&format!("EV[{name}]"), &points(seed, 70)));
    let scratch = Scratch::with([("a.sgf", games.concat())]);
    let suffix = scratch.table("export a.sgf", "fingerprint")[1][..8].to_owned();
    for _ in 0..2 {
        scratch.ok("select a.sgf --out-dir out --name '{event}/{event}'");
        assert_eq!(
            scratch.list("out"),
            [format!("Cup/CUP-{suffix}-2.sgf"), "Cup/Cup.sgf".to_owned(), format!("Cup/cup-{suffix}.sgf")]
        );
    }
    assert_eq!(scratch.read("out/Cup/Cup.sgf"), games[0]);
}

#[test]
fn a_bad_template_is_refused_before_anything_is_written() {
    let scratch = Scratch::with([("a.sgf", game(""))]);
    let templates = [
        ("{blak}", "did you mean `black`"),
        ("{black", "brace"),
        ("../x", "down to"),
        ("/x", "down to"),
        ("a:b", "':'"),
    ];
    for (template, message) in templates {
        scratch.fails(&format!("select a.sgf --out-dir out --name '{template}'"), message);
    }
    scratch.fails("select a.sgf --name x", "--out-dir");
    scratch.fails("select a.sgf --name x -o b.sgf", "--output");
    assert!(!scratch.path("out").exists());
}

#[test]
fn empty_header_fields_are_filled_where_the_duplicates_agree() {
    let moves = points(1, 100);
    let games = [
        record("PB[a]PW[]RE[B+R]", &moves),
        record("PB[other]PW[b]DT[2020-01]EV[Cup]KM[6.5]PC[a\\]b]", &moves[..90]),
        record("PW[b]DT[2020/1/2]EV[League]RE[B+T]", &moves[..80]),
    ];
    for flags in ["", "--fix"] {
        let scratch = Scratch::with([("a.sgf", games.concat())]);
        let run = scratch
            .ok(&format!("select a.sgf --unique --fill-headers {flags} --out-dir out --name {{date}}-{{white}}"));
        assert_has(&run.stderr, &["1 header filled in"]);
        assert_eq!(
            scratch.table("export out/2020-01-02-b.sgf", "black white date event komi result place moves"),
            ["a|b|2020-01-02||6.5|B+R|a]b|100"]
        );
        let note = "GC[Filled in from other records of this game: PW, DT, KM, PC]";
        assert_has(&scratch.read("out/2020-01-02-b.sgf").replace("\\:", ":"), &[note]);
    }
}

#[test]
fn validate_reports_a_game_that_the_rest_of_the_archive_has() {
    let [first, second] = [1, 2].map(|seed| points(seed, 120));
    let scratch = Scratch::with([
        ("games/old.sgf", record("", &first[..110]) + &record("", &second) + &record("", &second)),
        ("games/new.sgf", record("", &points(3, 70)) + "\n" + &record(MEETING, &turned(&first, 1))),
        ("games/slip.sgf", record("", &misplaced(&second, 9))),
    ]);
    let found = |arguments: &str| {
        let mut rows = scratch.rows(&format!("validate {arguments}"));
        rows.retain(|row| row["code"] == "duplicate-game");
        cells(&rows, "file game line message")
    };
    assert!(found("games").is_empty() && found("games/new.sgf games/new.sgf --check-duplicates").is_empty());
    assert_eq!(
        found("games --check-duplicates"),
        [
            "games/old.sgf|1|1|games/new.sgf (game 2) has the same game; this record stops earlier",
            "games/old.sgf|3|3|games/old.sgf (game 2) has the same game"
        ]
    );
    assert_eq!(
        found("./games/new.sgf games/slip.sgf --check-duplicates --against games --similar"),
        [
            "./games/new.sgf|2|3|games/old.sgf has the same game; this record goes on longer",
            "games/slip.sgf|1|1|games/old.sgf (game 2) has the same game; move 9 is the first to differ"
        ]
    );
    let changed = "validate --files-from - --check-duplicates --against games";
    assert_eq!(scratch.pipe(changed, b"games/new.sgf\n").status, 1);
    assert_eq!(scratch.pipe(changed, b"games/slip.sgf\n").status, 0);
    scratch.ok("validate games --check-duplicates --ignore duplicate-game");
    scratch.ok("validate games --check-duplicates --write-baseline known.jsonl");
    scratch.ok("validate games --check-duplicates --baseline known.jsonl");
}
