//! Guarding a database: configuration, baselines and the formats of CI systems.

use crate::support::*;

#[test]
fn the_nearest_configuration_applies_and_flags_win() {
    let config = "exclude = ['drafts']\nrules = 'nz'\n[severity]\nturn-order = 'error'\n\
                  [[overrides]]\npaths = ['games/old']\nseverity = { turn-order = 'off' }";
    let (turn, suicide) = (game(";W[aa]"), game(";B[ba];W[ee];B[ab];W[aa]"));
    let scratch = Scratch::with([
        ("games/a.sgf", &turn),
        ("games/old/b.sgf", &turn),
        ("games/drafts/c.sgf", &turn),
        ("games/d.sgf", &suicide),
    ]);
    scratch.write("sgfkit.toml", config);
    assert_eq!(scratch.table("validate .", "file severity"), ["./games/a.sgf|error"]);
    assert_eq!(scratch.table("validate . --rules japanese --ignore turn-order", "code"), ["suicide"]);
    assert_eq!(scratch.rows("validate . --no-config").len(), 4);
    let below = scratch.command("validate . -q").current_dir(scratch.path("games/old")).output().unwrap();
    assert!(below.status.success() && below.stdout.is_empty());
}

#[test]
fn house_policy_and_fail_on() {
    let scratch = Scratch::with([("a.sgf", game("PB[b]KM[5.5]RU[AGA];W[aa]"))]);
    assert_eq!(
        ["error", "warning", "never"].map(|level| scratch.run(&format!("validate . --fail-on {level}")).status),
        [0, 1, 0]
    );
    scratch.write(
        "house.toml",
        "[policy]\nrequired = ['PB', 'DT']\nsizes = [19, '13x7']\nkomi = [6.5, 0]\nrules = ['japanese']",
    );
    let messages = scratch.table("validate . --config house.toml --ignore turn-order", "message");
    assert_eq!(
        messages,
        [
            "DT is required",
            "size 9 is not one of 19, 13x7",
            "komi 5.5 is not one of 6.5, 0",
            "rules AGA is not one of japanese"
        ]
    );
}

#[test]
fn mistakes_in_the_configuration_are_placed_and_get_a_suggestion() {
    let scratch = Scratch::with([("a.sgf", game(""))]);
    for (config, message) in [
        ("\nexclud = []", "sgfkit.toml:2:1: unknown key `exclud`; did you mean `exclude`?"),
        ("[severity]\nsuperco = 'off'", "did you mean `superko`?"),
        ("[severity]\nko = 'warn'", "did you mean `warning`?"),
        ("[policy]\nsize = [19]", "did you mean `sizes`?"),
        ("[[overrides]]\nstrict = true", "override 1 has no `paths`"),
    ] {
        scratch.write("sgfkit.toml", config);
        scratch.fails("validate .", message);
    }
}

#[test]
fn a_baseline_excuses_old_faults_only() {
    let old = game("C[first];B[aa];W[aa]");
    let scratch = Scratch::with([("g/a.sgf", &old), ("g/b.sgf", &game(";B[aa];W[aa];B[bb]"))]);
    scratch.ok("validate g --write-baseline known.jsonl");
    let entry = |file: &str| {
        let fingerprint = scratch.table(&format!("export g/{file}.sgf"), "fingerprint").remove(0);
        let fault = r#""code":"occupied-point","move":2,"point":"A9""#;
        format!(r#"{{"file":"g/{file}.sgf",{fault},"fingerprint":"{fingerprint}","count":1}}"#)
    };
    assert_eq!(scratch.read("known.jsonl"), format!("{{\"sgfkit_baseline\":2}}\n{}\n{}\n", entry("a"), entry("b")));

    scratch.write("g/a.sgf", old.replace("first", "edited\n\nand longer"));
    for format in ["text", "github", "csv --no-header"] {
        assert_eq!(scratch.ok(&format!("validate ./g --baseline known.jsonl --format {format}")).stdout, "");
    }
    assert_eq!(scratch.ok("validate g/a.sgf --baseline known.jsonl").stdout, "");
    scratch.write("g/a.sgf", old.repeat(2));
    scratch.write("g/b.sgf", game(""));
    assert_eq!(
        scratch.table("validate g --baseline known.jsonl", "game code"),
        ["2|occupied-point", "1|stale-baseline"]
    );
    assert_has(&scratch.run("validate g --baseline known.jsonl").stdout, &["no longer occurs in g/b.sgf"]);
    scratch.write("known.jsonl", "{\"sgfkit_baseline\":3}");
    scratch.fails("validate g --baseline known.jsonl", "needs a newer sgfkit");
}

#[test]
fn github_sarif_and_junit_escape_what_records_say() {
    let scratch = Scratch::with([("a,b%.sgf", game("RE[<&%\n::error::x>];B[aa];W[aa]") + &game(""))]);
    let github = scratch.run("validate . --format github").stdout;
    assert_eq!(github.lines().count(), 2);
    assert_has(
        &github,
        &["\n::warning file=a%2Cb%25.sgf,line=1,col=27,title=bad-result::RE[<&%25 ::error::x>]", "::error file="],
    );

    scratch.run("validate . -o report.sarif");
    let sarif: serde_json::Value = serde_json::from_str(&scratch.read("report.sarif")).unwrap();
    let (run, result) = (&sarif["runs"][0], &sarif["runs"][0]["results"][0]);
    let rule = &run["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize];
    assert!(sarif["version"] == "2.1.0" && rule["id"] == "occupied-point" && rule["help"]["text"].is_string());
    assert_eq!(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "a%2Cb%25.sgf");

    scratch.run("validate . -o report.xml");
    assert_has(
        &scratch.read("report.xml"),
        &[r#"tests="2" failures="1""#, r#"<failure type="occupied-point""#, "RE[&lt;&amp;%"],
    );
}

#[test]
fn a_baseline_tells_missing_properties_apart() {
    let scratch = Scratch::with([("g.sgf", game("")), ("sgfkit.toml", "[policy]\nrequired = [\"DT\"]".to_owned())]);
    scratch.ok("validate g.sgf --write-baseline known.jsonl");
    assert_has(&scratch.read("known.jsonl"), &[r#""code":"missing-property","subject":"DT""#]);
    scratch.write("sgfkit.toml", "[policy]\nrequired = [\"EV\", \"DT\"]");
    assert_eq!(scratch.table("validate g.sgf --baseline known.jsonl", "message"), ["EV is required"]);
}

/// Games with this many warnings, and then with this many errors.
fn faulty(warnings: usize, errors: usize) -> Scratch {
    Scratch::with([("a.sgf", game(";W[aa]").repeat(warnings) + &game(";B[aa];W[aa]").repeat(errors))])
}

#[test]
fn annotations_stop_at_githubs_limit_and_the_log_has_the_rest() {
    let run = faulty(12, 11).run("validate . --format github");
    let kinds: Vec<_> = run.stdout.lines().map(|line| line.split([' ', '[']).next().unwrap()).collect();
    let rest = ["::notice", "a.sgf:23:34:", "a.sgf:11:28:", "a.sgf:12:28:"];
    assert_eq!(kinds, [&["::error"; 10][..], &["::warning"; 10], &rest].concat());
    assert_has(&run.stdout, &["::1 error, 2 warnings left out"]);
    assert_eq!(run.status, 1);
    assert_eq!(faulty(10, 10).run("validate . --format github").stdout.lines().count(), 20);
}

#[test]
fn the_job_summary_is_appended_to_and_record_text_stays_text_in_it() {
    let scratch = faulty(250, 1);
    scratch.write("0.sgf", game("RE[<img src=x> | [a\\](b)]"));
    scratch.write("summary.md", "earlier step\n");
    let run =
        |summary| scratch.command("validate . --format github").env("GITHUB_STEP_SUMMARY", summary).output().unwrap();
    run("summary.md");
    assert_has(
        &scratch.read("summary.md"),
        &[
            "earlier step\n### sgfkit: 1 error, 251 warnings\n",
            "---|\n| a\\.sgf | 251 | error | occupied-point | game 251",
            r"RE\[\<img src\=x\> \| \[a\\\]\(b\)\]",
            "52 more findings left out",
        ],
    );
    let without = run("no/such/folder");
    assert_eq!(without.status.code(), Some(1));
    assert_has(&String::from_utf8_lossy(&without.stdout), &["the job summary cannot be written"]);
}

#[test]
fn sarif_keeps_the_errors_when_there_are_too_many_findings() {
    let run = faulty(5001, 2).run("validate . --format sarif");
    let sarif: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    let results = sarif["runs"][0]["results"].as_array().unwrap();
    assert_eq!(results.len(), 5000);
    assert_eq!([0, 1, 2].map(|index| results[index]["level"].as_str().unwrap()), ["error", "error", "warning"]);
    assert_has(&sarif["runs"][0]["invocations"].to_string(), &["3 findings left out"]);
    assert_has(&run.stderr, &["3 findings left out"]);
}

#[test]
fn a_required_value_must_say_something() {
    let unknown = game("DT[?]BR[?]PB[unknown]RE[?]KM[much]EV[-]XX[ ]");
    let known = game("DT[2020]PB[云杉客 九段]RE[B+R]KM[0]EV[Cup]XX[1]");
    let policy = "[policy]\nrequired = ['DT', 'BR', 'PB', 'RE', 'KM', 'EV', 'XX']".to_owned();
    let findings =
        Scratch::with([("a.sgf", unknown + &known), ("sgfkit.toml", policy)]).table("validate a.sgf", "game code");
    let missing: Vec<_> = findings.iter().filter(|finding| finding.ends_with("missing-property")).collect();
    assert_eq!(missing, ["1|missing-property"; 7]);
}
