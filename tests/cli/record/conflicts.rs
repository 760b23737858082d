//! Git's conflict markers.

use crate::support::*;

fn conflict(ours: &str, theirs: &str) -> String {
    format!("<<<<<<< HEAD\n{ours}\n=======\n{theirs}\n>>>>>>> other\n")
}

fn is_found(name: &'static str, text: &str) -> bool {
    let findings = Scratch::with([(name, text)]).table(&format!("validate {name}"), "severity code");
    findings.contains(&"error|merge-conflict".to_owned())
}

#[test]
fn a_conflict_is_an_error_wherever_it_falls() {
    let [a, b, c] = ["aa", "bb", "cc"].map(|point| game(&format!(";B[{point}]")));
    let among_moves = game(&format!("\n{};B[eg]", conflict(";B[ee];W[cf]", ";B[ee];W[cc]")));
    for text in [
        among_moves.replace('\n', "\r\n"),
        among_moves.replace("=======", "||||||| base\n;B[ee]\n======="),
        among_moves.replace("=======\n;B[ee];W[cc]\n>>>>>>> other\n", ""),
        game(&format!("\n{}", conflict("PB[a]", "PB[b]"))),
        game(&format!("C[Before\n{}after]", conflict("good", "bad"))),
        game(&format!("C[Before\n{}", conflict("good];B[aa]", "bad];B[bb]"))),
        game("C[Before\n<<<<<<<<< inner\ngood\n=========\nbad\n>>>>>>>>> outer\n]"),
        conflict(&a, &b),
        format!("\u{FEFF}{}", conflict(&a, "")),
        format!("{a}{}{a}", conflict(&format!("{b}{c}"), &c)),
        among_moves.clone(),
    ] {
        assert!(is_found("a.sgf", &text), "{text}");
    }
    assert_has(&table_of("score", among_moves, "counted note")[0], &["|not counted: the record has a merge conflict"]);
    let gib = Scratch::with_fixtures("imports").read("tygem.gib");
    assert!(is_found("a.gib", &gib.replace("\\GE", &(conflict("STO 0 9 1 3 3", "STO 0 9 1 4 4") + "\\GE"))));
}

#[test]
fn lines_and_quotations_in_text_are_no_conflict() {
    for text in [
        game("C[Title\n=======\nText\n=======\n]"),
        game("C[He wrote:\n>>>>>>> a long time ago\n>>>>>>> and more\n]"),
        game("C[\n<<<<<<< look here >>>>>>>\n]"),
        game("C[a <<<<<<< HEAD\nb\n=======\n]"),
        game("C[\n<<<<<<<<<<<<\n=======\n]"),
        format!("Game 12\n=======\n{}", game("")),
    ] {
        assert!(!is_found("a.sgf", &text), "{text}");
    }
}

#[test]
fn no_command_rewrites_a_file_with_a_conflict() {
    let [a, b] = ["aa", "bb"].map(|point| game(&format!("KM[6,5];B[{point}];B[cc]")));
    let text = format!("{a}{}", conflict(&format!("{a}{b}{a}"), &b));
    for command in ["fix", "edit --set EV=Cup", "mend --accept 1"] {
        let scratch = Scratch::with([("a.sgf", &text)]);
        assert_ne!(scratch.run(&format!("{command} a.sgf --in-place")).status, 0, "{command}");
        assert_eq!(scratch.read("a.sgf"), text, "{command}");
    }
    let scratch = Scratch::with([("a.sgf", &text)]);
    scratch.run("fix a.sgf --out-dir out");
    assert_has(&scratch.read("out/a.sgf"), &["\n<<<<<<< HEAD\n", "\n=======\n", "\n>>>>>>> other\n"]);
}

#[test]
fn a_conflict_between_games_is_one_record_without_a_result() {
    let [a, b, c] = ["aa", "bb", "cc"].map(|point| game(&format!("RE[B+3.5];B[{point}]")));
    for (ours, theirs) in [(format!("{b}{c}{b}"), format!("{c}{b}")), (String::new(), b.clone()), (b, String::new())] {
        let text = format!("{a}{}{a}", conflict(&ours, &theirs).replace("\n\n", "\n"));
        assert_eq!(table_of("export", &text, "verdict result"), ["valid|B+3.5", "invalid|", "valid|B+3.5"], "{text}");
    }
}
