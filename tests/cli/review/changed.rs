//! Records that are changed after their review.

use super::{review, sample};
use crate::support::*;

fn reviewed(record: String) -> Scratch {
    let scratch = Scratch::with([("a.sgf", record)]);
    review(&scratch, "a.sgf --in-place --mistakes 0");
    scratch
}

fn replace(scratch: &Scratch, old: &str, new: &str) {
    let record = scratch.read("a.sgf");
    assert_has(&record, &[old]);
    scratch.write("a.sgf", record.replace(old, new));
}

fn leads(scratch: &Scratch) -> Vec<String> {
    scratch.table("export a.sgf --table moves", "lead")
}

#[test]
fn a_review_of_other_moves_is_reported_left_out_and_made_again() {
    let changes =
        [(";W[ce]", ";W[ac]"), (";W[gc]", ";W[gd]"), (";B[ee]", "AB[gg];B[ee]"), (";B[ee]", ";B[gg];W[gh];B[ee]")];
    for ((old, new), unchanged_moves) in changes.into_iter().zip([1, 5, 0, 0]) {
        let scratch = reviewed(sample(""));
        replace(&scratch, old, new);
        assert!(scratch.table("validate a.sgf", "code").contains(&"stale-review".to_owned()), "{new}");
        assert_eq!(leads(&scratch).iter().filter(|lead| !lead.is_empty()).count(), unchanged_moves, "{new}");
        assert_has(&review(&scratch, "a.sgf --in-place").stderr, &["1 reviewed"]);
        assert!(!scratch.table("validate a.sgf", "code").contains(&"stale-review".to_owned()), "{new}");
        assert!(!leads(&scratch).iter().any(String::is_empty), "{new}");
    }
}

#[test]
fn a_game_that_goes_on_keeps_its_figures() {
    let scratch = reviewed(sample(""));
    scratch.write("a.sgf", scratch.read("a.sgf").trim_end().strip_suffix(')').unwrap().to_owned() + ";B[gg])");
    assert_eq!(leads(&scratch), ["0", "0", "-9", "-6", "-7", "-7", ""]);
}

#[test]
fn mending_a_move_that_was_reviewed_says_so() {
    let scratch = reviewed(game("KM[6.5];B[ee];W[cc];B[gg];W[cg];B[gc];W[gg]"));
    let is_told_when_stale = |rank| {
        let run = scratch.ok(&format!("mend a.sgf --accept {rank} -o out.sgf"));
        let is_stale = scratch.table("validate out.sgf", "code").contains(&"stale-review".to_owned());
        assert_eq!(run.stdout.contains("review it again"), is_stale, "{}", run.stdout);
        is_stale
    };
    assert!((1..=scratch.rows("mend a.sgf").len()).filter(|&rank| is_told_when_stale(rank)).count() > 0);
}

#[test]
fn another_komi_moves_the_lead_and_leaves_no_win_rate() {
    let scratch = reviewed(sample(""));
    replace(&scratch, "KM[6.5]", "KM[0.5]");
    assert_eq!(scratch.table("export a.sgf --table moves", "win_rate lead loss")[2], "|-3|9");
}

#[test]
fn another_programs_analysis_counts_where_it_is_deeper() {
    let scratch = reviewed(game("KM[6.5];B[ee];W[cc]"));
    let lizzie = "LZ[0.7.4 60.0 1.5k\nmove C7 visits 9 winrate 4000 scoreMean -2 pv C7]";
    replace(&scratch, ";B[ee]", &format!(";B[ee]{lizzie}"));
    assert_eq!(scratch.table("export a.sgf --table moves", "lead loss"), ["2|0", "0|0"]);
    replace(&scratch, ";W[cc]", &format!(";W[cc]{lizzie}"));
    assert_eq!(leads(&scratch), ["2", "-2"]);
}

#[test]
fn a_review_survives_shortening_and_an_editor_that_keeps_one_value() {
    let scratch = reviewed(sample(""));
    let several = regex_lite::Regex::new(r"([A-Z]+\[(?:[^\]\\]|\\.)*\])(?:\[[^\]]*\])+").unwrap();
    let record = several.replace_all(&scratch.read("a.sgf"), "$1").into_owned();
    scratch.write("a.sgf", record[..record.find(";W[ag]").unwrap()].to_owned() + ")");
    scratch.ok("review a.sgf --check");
    assert_eq!((leads(&scratch).join(" "), scratch.rows("validate a.sgf").len()), ("0 0 -9".to_owned(), 0));
}

#[test]
fn what_a_person_or_a_program_has_changed_is_no_longer_the_reviews() {
    let changes =
        [(";W[ib]", ";W[hh]"), ("BM[2]", "BM[1]"), ("SBKS[-9.00]", "SBKS[-8.50]"), (";B[ic])", ";B[ic]SBKV[7])")];
    for (old, new) in changes {
        let scratch = Scratch::with([("a.sgf", sample(""))]);
        review(&scratch, "a.sgf --in-place");
        replace(&scratch, old, new);
        assert_eq!(leads(&scratch)[2], "-9");
        review(&scratch, "a.sgf --in-place --visits 200 --mistakes 0");
        assert_has(&scratch.ok("edit a.sgf --strip review -o -").stdout, &[new]);
    }
}

#[test]
fn a_review_of_the_first_format_opens_whole() {
    let header =
        "SKREV[engine:KataGo 9.9][network:net][visits:100][rules:japanese][komi:6.5][moves:6/5c44418c62dc23dc]";
    let stored = game(&format!(
        "RU[Japanese]KM[6.5]{header}SBKV[50.00]SBKS[0.00];B[ee]SBKV[50.00]SBKS[0.00];W[ce]SBKV[50.00]SBKS[0.00]\
         (;B[aa]SBKV[41.00]SBKS[-9.00]BM[2]SKREV[mark];W[ag]SBKV[44.00]SBKS[-6.00];B[ai]SBKV[43.00]SBKS[-7.00];W[gc]SBKV[43.00]SBKS[-7.00])\
         (;B[ia]C[The engine's choice. The move of the game loses 9.0 points.]SKREV[line:2];W[ib])"
    ));
    let scratch = Scratch::with([("a.sgf", &stored), ("b.sgf", &stored), ("direct.sgf", &sample(""))]);
    assert_eq!(leads(&scratch), ["0", "0", "-9", "-6", "-7", "-7"]);
    assert_eq!(scratch.ok("edit a.sgf --strip review -o -").stdout, sample(""));
    scratch.ok("edit a.sgf --stop-after 4 --swap-colors --rotate 90 --in-place");
    scratch.ok("review a.sgf b.sgf --check");
    assert_eq!(leads(&scratch), ["0", "0", "9", "6"]);
    review(&scratch, "b.sgf direct.sgf --in-place --visits 200");
    assert_eq!(scratch.read("b.sgf"), scratch.read("direct.sgf"));
}
