//! What holds for every command and every table. The lists come from the binary, so a new one cannot be missed.

use crate::corpus::tables::parquet_rows;
use crate::review::scripted::engine;
use crate::support::*;

/// How each command that reads many games is run. They write to standard output.
const RUNS: [&str; 22] = [
    "validate --check-duplicates --format csv",
    "export --unique",
    "export --table moves",
    "score --komi 5.5,7.5 --only-black Ann --only-black 3",
    "stats --by player",
    "stats --komi-sweep 5..7 --basis record --format html",
    "search --pattern ../pattern.txt --table hits",
    "search --pattern ../pattern.txt",
    "stats --by opening --komi 7.5 --basis record --depth 2 --format html",
    "search --pattern ../pattern.txt --by player --format html",
    "search --follow in/other.sgf --format csv",
    "export --table setup",
    "export --table mistakes",
    "fix -o -",
    "fix --diff",
    "mend",
    "mend --format sgf",
    "edit --rotate 90 --only-black 3 -o -",
    "select --unique --fix",
    "dedupe --similar",
    "diff --format csv in/games",
    "review --only-black 3 -o - ENGINE",
];

/// What a table needs beyond the words that name it in the manual. `FILE` stands for the file that it goes to.
const FLAGS: [(&str, &str); 11] = [
    ("diff", "-o FILE in/games"),
    ("score", "--komi 7 --only-black Ann --only-black 3 -o FILE"),
    ("stats --by player --komi", "7 --basis record -o FILE"),
    ("stats --only-player", "3 -o FILE"),
    ("stats --komi-sweep", "5..6 --basis record -o FILE"),
    ("search", "--pattern ../pattern.txt -o FILE"),
    ("search --table next", "--pattern ../pattern.txt -o FILE"),
    ("search --by", "year,player --pattern ../pattern.txt -o FILE"),
    ("search --follow", "in/other.sgf -o FILE"),
    ("dedupe --table aliases", "--prefer in/many.sgf -o FILE"),
    ("select --rejects", "FILE --unique --valid -o ../selected.sgf"),
];

/// Faulty, odd and repeated games, and enough of them for many jobs.
fn corpus() -> Scratch {
    let scratch = Scratch::with([("pattern.txt", "X O\n")]);
    for folder in ["findings", "quirks", "games"] {
        for entry in sound_fixtures(folder) {
            let name = format!("work/in/{folder}/{}", entry.file_name().display());
            scratch.write(&name, std::fs::read(entry.path()).unwrap());
        }
    }
    let short = |number: usize| {
        let comment = "x".repeat(number % 300);
        game(&format!("PB[{}]KM[6.5]RE[B+R]C[{comment}];B[ee];W[{}e]", number % 7, ["d", "c", "f"][number % 3]))
    };
    // Only a long game under two names makes an alias.
    let stones =
        |column| ["ab", "cd", "ef", "gh"].map(|rows| format!(";B[{column}{}];W[{column}{}]", &rows[..1], &rows[1..]));
    let moves: String = ('a'..='o').flat_map(stones).collect();
    let long =
        |black| format!("(;PB[{black}]PW[Bea]RE[B+R]{moves})") + &game(&format!("PB[Ann]KM[6.5]RE[B+2.5]{WALLS}"));
    scratch.write("work/in/many.sgf", (0..1500).map(short).collect::<String>() + &long("Ann"));
    scratch.write("work/in/other.sgf", long("Anne"));
    scratch
}

fn run_in_work(scratch: &Scratch, arguments: &str) -> std::process::Output {
    let output = scratch.command(arguments).current_dir(scratch.path("work")).output().unwrap();
    assert!(output.status.code() < Some(2), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    output
}

#[test]
fn any_number_of_jobs_gives_the_same_bytes() {
    let scratch = corpus();
    let help = scratch.ok("--help").stdout;
    let listed = help.lines().filter_map(|line| line.strip_prefix("  ")?.split_once("  "));
    let commands: Vec<_> = listed.map(|(name, _)| name).filter(|name| name.starts_with(char::is_alphabetic)).collect();
    assert!(commands.contains(&"validate") && commands.contains(&"dedupe"), "{commands:?}");
    // A server writes no results, and `browse.rs` runs it on several threads.
    for command in commands.into_iter().filter(|&command| command != "browse") {
        let has_jobs = scratch.run(&format!("{command} --help")).stdout.contains("--jobs");
        assert!(!has_jobs || RUNS.iter().any(|run| run.split(' ').next() == Some(command)), "{command} is not run");
    }
    for run in RUNS.map(|run| run.replace("ENGINE", &engine(""))) {
        let [one, many] = [1, 5].map(|jobs| run_in_work(&scratch, &format!("{run} in --jobs {jobs}")));
        assert!(!one.stdout.is_empty() && one == many, "{run}");
    }
}

#[test]
fn csv_json_and_parquet_hold_the_same_values() {
    let scratch = corpus();
    let manual = scratch.ok("explain --columns").stdout;
    for section in manual.split("\n## ").skip(1) {
        let table = section.lines().next().unwrap();
        let flags = FLAGS.iter().find(|(name, _)| *name == table).map_or("-o FILE", |(_, flags)| flags);
        for file in ["../t.csv", "../t.jsonl", "../t.parquet"] {
            run_in_work(&scratch, &format!("{table} {} in", flags.replace("FILE", file)));
        }
        let parquet = parquet_rows(&scratch, "t.parquet");
        assert!(!parquet.is_empty(), "{table} has no rows");
        for column in section.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next()) {
            assert!(parquet[0].contains_key(column), "{table} lacks {column}");
        }
        assert_eq!(scratch.read("t.jsonl").lines().map(json_row).collect::<Vec<_>>(), parquet, "{table}");
        let csv = parse_csv(&scratch.read("t.csv"));
        assert_eq!(csv.len(), parquet.len(), "{table}");
        for (guarded, plain) in csv.iter().zip(&parquet) {
            // CSV guards the text that a spreadsheet or a terminal would run.
            let is_same = |(name, cell): (&String, &String)| {
                guarded[name].trim_start_matches('\'') == cell.trim_start_matches('\'')
                    || cell.contains(char::is_control)
            };
            assert!(guarded.keys().eq(plain.keys()) && plain.iter().all(is_same), "{table}: {guarded:?} {plain:?}");
        }
    }
}

fn json_row(line: &str) -> Row {
    let cells: serde_json::Map<_, _> = serde_json::from_str(line).unwrap();
    let text = |value| match value {
        serde_json::Value::Null => String::new(),
        serde_json::Value::String(text) => text,
        other => other.to_string(),
    };
    cells.into_iter().map(|(name, value)| (name, text(value))).collect()
}
