//! `merge` as the driver of real git.

use super::MOVES;
use crate::support::*;

/// Two branches that have each changed the one line of `a.sgf`. `main` is checked out.
fn branches(base: &str, main: &str, side: &str) -> Scratch {
    let scratch = Scratch::with([(".gitattributes", "*.sgf merge=sgf\n"), ("a.sgf", base)]);
    scratch.git("init --initial-branch main");
    let program = env!("CARGO_BIN_EXE_sgfkit");
    scratch.git(&format!("config merge.sgf.driver '\"{program}\" merge %A %B --base %O --in-place --path %P'"));
    scratch.commit();
    for (switch, record) in [("switch --create side", side), ("switch main", main)] {
        scratch.git(switch);
        scratch.write("a.sgf", record);
        scratch.commit();
    }
    scratch
}

#[test]
fn a_merge_and_a_rebase_join_changes_to_one_line() {
    let [base, main, side, both] = [("", ""), ("EV[Cup]", ""), ("", "C[Good]"), ("EV[Cup]", "C[Good]")]
        .map(|(header, comment)| game(&format!("{header}{MOVES}{comment}")));
    for command in ["merge --no-edit side", "rebase side"] {
        let scratch = branches(&base, &main, &side);
        scratch.git(command);
        assert_eq!(scratch.read("a.sgf"), both, "{command}");
    }
}

#[test]
fn a_criss_cross_merge_does_not_settle_a_conflict_by_itself() {
    let [base, main, side] = ["B+R", "B+1.5", "W+2.5"].map(|result| game(&format!("RE[{result}]{MOVES}")));
    let scratch = branches(&base, &main, &side);
    scratch.git("tag first");
    for (branch, other, record) in [("main", "side", &main), ("side", "first", &side)] {
        scratch.git(&format!("switch {branch}"));
        assert_eq!(scratch.try_git(&format!("merge {other}")), 1);
        scratch.write("a.sgf", record);
        scratch.commit();
    }
    assert_eq!(scratch.try_git("merge main"), 1);
    assert_has(&scratch.read("a.sgf"), &["B+1.5", "W+2.5"]);
    assert_eq!(scratch.table("validate a.sgf", "code"), ["merge-conflict"]);
}
