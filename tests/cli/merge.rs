//! `merge`.

mod driver;
mod random;

use crate::support::*;

const MOVES: &str = ";B[ee];W[cf];B[eg];W[cc];B[gc];W[gg]";

/// The exit status and the result, as git would call it.
fn merged(base: &str, first: &str, other: &str) -> (i32, String) {
    let scratch = Scratch::with([("base", base), ("first", first), ("other", other)]);
    (scratch.run("merge first other --base base --in-place").status, scratch.read("first"))
}

#[test]
fn commentaries_are_joined_as_the_first_is_turned_and_only_once() {
    let scratch = Scratch::with([
        ("1.sgf", game(";B[ee]C[First](;W[cf]TR[cf];B[eg])(;W[gg]C[Mine])")),
        ("2.sgf", game("EV[Cup];B[ee]C[Second](;W[cf]SQ[ee];B[eg];W[cc])(;W[gg];B[hh])")),
    ]);
    scratch.ok("edit 2.sgf --rotate 90 --in-place");
    scratch.ok("merge 1.sgf 2.sgf -o both.sgf");
    assert_has(&scratch.read("both.sgf"), &["First", "Second", "Mine", "TR[cf]", "SQ[ee]", "B[hh]", "EV[Cup]"]);
    assert_eq!(scratch.table("export both.sgf --table moves", "point"), ["E5", "C4", "E3", "C7"]);
    assert_eq!(scratch.ok("merge both.sgf 2.sgf 1.sgf").stdout, scratch.read("both.sgf"));
    assert_eq!(scratch.run("merge 1.sgf 2.sgf -o 2.sgf").status, 2);
}

#[test]
fn a_correction_a_deletion_and_a_comment_go_together() {
    let base = game(&format!("GC[Draft]{MOVES}"));
    let corrected = |record: &str| record.replace("W[cf]", "W[cg]");
    let commented = game(&MOVES.replace("[gc]", "[gc]C[Late]"));
    assert_eq!(merged(&base, &corrected(&base), &commented), (0, corrected(&commented)));
}

#[test]
fn words_never_pass_to_another_move_or_another_game() {
    let base = game(&format!("PB[a]PW[b]{MOVES}"));
    let commented = base.replace("[gc]", "[gc]C[Best]");
    let corrected = base.replace("B[gc]", "B[hh]");
    let replaced = game("PB[x]PW[y];B[dd];W[ff];B[df];W[fd];B[ba];W[ab]");
    for changed in [&corrected, &replaced] {
        for (status, record) in [merged(&base, changed, &commented), merged(&base, &commented, changed)] {
            assert_eq!(status, 1);
            assert_has(&record, &["B[gc]C[Best]"]);
        }
        assert_eq!(merged(&base, &base.replace(";W", "\n;W"), changed).1.replace('\n', ""), changed.trim());
    }
    assert_has(&merged(&base, &commented, &corrected).1, &["moves: B G7\n=======\nmoves: B H2", "(;B[gc]C[Best]"]);
    let unplayed = game("PB[a]PW[b]RE[B+F]");
    assert_eq!(merged(&unplayed, &replaced, &unplayed.replace("RE[", "C[Absent]RE[")).0, 1);
    let (status, record) = merged("", &base, &replaced);
    assert_eq!(status, 1);
    assert_has(&record, &[&base, &replaced]);
    let scratch = Scratch::with([("a.sgf", base), ("b.sgf", replaced)]);
    scratch.fails("merge a.sgf b.sgf", "the sides have different games");
}

#[test]
fn a_conflict_keeps_both_values_and_fails_validation() {
    let [base, first, other] = ["B+R", "B+1.5", "W+2.5"].map(|result| game(&format!("RE[{result}]{MOVES}")));
    let (status, record) = merged(&base, &first, &other);
    assert_eq!(status, 1);
    assert_has(&record, &["B+1.5", "W+2.5"]);
    assert_eq!(table_of("validate", &record, "severity code"), ["error|merge-conflict"]);
    assert_eq!(table_of("export", &record, "moves"), ["6"]);
    // In a criss-cross merge that record is the base, and the sides may have settled it in different ways.
    assert_eq!(merged(&record, &first, &other).0, 1);
    assert_eq!(merged(&record, &other, &other), (0, other));
}

#[test]
fn a_file_that_both_have_added_has_an_empty_base() {
    let (status, record) = merged("", &game(&format!("{MOVES}C[First]")), &game(&format!("EV[Cup]{MOVES}")));
    assert_eq!(status, 0);
    assert_has(&record, &["First", "Cup"]);
}

#[test]
fn what_is_no_tree_leaves_both_sides_in_the_file() {
    let (base, first) = (game(MOVES), game(&format!("EV[Ours]{MOVES}")));
    for other in ["no record, but theirs\n", "(;SZ[9]EV[theirs];B[ee];W["] {
        let (status, record) = merged(&base, &first, other);
        assert_eq!(status, 1);
        assert_has(&record, &["<<<<<<<", "Ours", "theirs"]);
    }
    let scratch = Scratch::with([("base", base), ("first", first), ("other", game("EV[theirs]"))]);
    scratch.write("sgfkit.toml", "no configuration");
    scratch.fails("merge first other --base base --in-place", "sgfkit.toml");
    assert_has(&scratch.read("first"), &["Ours", "theirs"]);
}

#[test]
fn overrides_apply_to_the_real_name() {
    let scratch = Scratch::with([("base", "(;PB[a];B[ee])"), ("other", "(;CA[UTF-8]PB[й];B[ee])")]);
    scratch.write("first", b"(;PB[\xe9];B[ee])");
    scratch.write("sgfkit.toml", "[[overrides]]\npaths = ['russian']\nencoding = 'windows-1251'");
    scratch.ok("merge first other --base base --path russian/a.sgf");
    assert_eq!(scratch.run("merge first other --base base --path french/a.sgf").status, 1);
}
