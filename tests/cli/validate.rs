//! What is legal, under which rules, and how it is reported.

mod baseline;
mod ci;
mod reports;

use crate::support::*;

fn findings(flags: &str, rest: &str) -> Vec<String> {
    table_of(&format!("validate {flags}"), game(rest), "code severity move point variation")
}

#[test]
fn every_fault_is_placed_and_none_hides_the_next() {
    let text = game(&format!("\n{KO}\n;W[bb];B[gg]\n;W[zz]"));
    let found = table_of("validate", text, "code line column move point");
    assert_eq!(found, ["ko|3|2|10|B8", "occupied-point|3|8|11|G3", "off-board|4|2|12|"]);
}

#[test]
fn a_ko_may_be_retaken_after_a_threat_or_passes() {
    assert!(findings("", &format!("{KO};W[ii];B[ih];W[bb]")).is_empty());
    assert_eq!(findings("--rules japanese", &format!("{KO};W[];B[];W[bb]")), ["play-after-end|note|12|B8|"]);
    assert_eq!(findings("--rules tromp-taylor", &format!("{KO};W[];B[];W[bb]"))[1], "superko|error|12|B8|");
}

#[test]
fn faults_in_variations_are_warnings_and_leave_no_trace() {
    let rest = format!("{KO}(;W[ii];B[bb])(;W[bb])(;W[ii](;B[ii])(;AE[ii];B[ii]))");
    assert_eq!(findings("", &rest), ["ko|warning|10|B8|1", "occupied-point|warning|11|J1|2"]);
}

#[test]
fn superko_follows_the_rules_and_names_the_earlier_move() {
    let text = std::fs::read_to_string(fixture("findings/superko.sgf")).unwrap();
    let severities =
        |rules: &str, flags: &str| table_of(&format!("validate {flags}"), text.replace("RU[AGA]", rules), "severity");
    for rules in
        ["RU[AGA]", "RU[NZ]", "RU[BGA]", "RU[French]", "RU[Tromp-Taylor]", "RU[koSITUATIONALscoreAREAtaxNONEsui0]"]
    {
        assert_eq!(severities(rules, ""), ["error"], "{rules}");
    }
    for rules in ["", "RU[Chinese]", "RU[GOE]"] {
        assert_eq!(severities(rules, ""), ["warning"], "{rules}");
    }
    assert!(severities("RU[Korean]", "").is_empty() && severities("RU[AGA]", "--ko simple").is_empty());
    assert_has(&table_of("validate", &text, "message")[0], &["after move 22"]);
}

#[test]
fn suicide_follows_the_rules_and_gives_prisoners() {
    let (single, double) = (";B[ba];W[ee];B[ab];W[aa]", ";B[aa];W[ab];B[gg];W[bb];B[gc];W[ca];B[ba]");
    assert_eq!(findings("", double), ["suicide|error|7|B9|"]);
    assert!(findings("--rules ing", double).is_empty() && findings("--suicide multi-stone", double).is_empty());
    assert_eq!(findings("--rules ing", single), ["suicide|error|4|A9|"]);
    assert!(findings("--rules nz", single).is_empty());
    assert_eq!(table_of("export", game(&format!("RU[NZ]{double}")), "black_captures white_captures"), ["0|2"]);
}

#[test]
fn a_forfeit_by_the_offender_makes_the_record_probably_faithful() {
    let message = |result: &str| table_of("validate", game(&format!("RE[{result}]{KO};W[bb]")), "message").remove(0);
    assert!(message("B+F").contains("probably faithful") && !message("W+F").contains("faithful"));
}

#[test]
fn white_starts_a_handicap_game_and_setup_leaves_the_turn_open() {
    assert_eq!(findings("", ";W[ee]"), ["turn-order|warning|1|E5|"]);
    assert_eq!(findings("", "HA[2]AB[cc][gg];B[ee]"), ["turn-order|warning|1|E5|"]);
    assert_eq!(findings("", ";B[aa];B[bb];W[cc]"), ["turn-order|warning|2|B8|"]);
    for rest in ["HA[2]AB[cc][gg];W[ee]", "AB[cc]AW[gg];W[ee]", "PL[W];W[ee]", "HA[2]PL[B]AB[cc][gg];B[ee]"] {
        assert!(findings("", rest).is_empty(), "{rest}");
    }
}

#[test]
fn boards_of_every_shape_replay() {
    let read = |text: &str| table_of("export", text, "size moves passes black_captures verdict").remove(0);
    assert_eq!(read("(;SZ[52];B[ZY];W[ZZ];B[YZ];W[tt])"), "52|4|0|1|valid");
    assert_eq!(read("(;SZ[1];B[];W[tt])"), "1|2|2|0|valid");
    assert_eq!(read("(;SZ[3:1];B[];W[aa];B[ba])"), "3x1|3|1|1|valid");
}

#[test]
fn an_unknown_part_of_a_rule_string_leaves_the_rest() {
    let suicide = ";B[aa];W[ab];B[gg];W[bb];B[gc];W[ca];B[ba]";
    for (rules, part) in [
        ("koSPIGHTscoreAREAtaxNONEsui1", "kospight"),
        ("koFOOscoreAREAsui1", "kofoo"),
        ("koSIMPLEscoreAREAtaxSOMEsui1", "taxsome"),
        ("koSIMPLEscoreAREAtaxNONEsui1new1", "new1"),
        (r#"{"ko":"OTHER","scoring":"AREA","suicide":true}"#, "koother"),
    ] {
        let found = table_of("validate", game(&format!("RU[{rules}]{suicide}")), "code message");
        assert!(found.len() == 1 && found[0].ends_with(&format!("without `{part}`")), "{found:?}");
    }
    Scratch::with([("a.sgf", game(""))]).fails("validate a.sgf --rules koSIMPELscoreAREA", "unknown rule set");
}
