//! `diff` of folders, archives and collections.

use crate::corpus::archives::zip;
use crate::dedupe::similar::{points, record, turned};
use crate::support::*;

#[test]
fn each_kind_of_change_has_its_row() {
    let long = |seed, length| record(&format!("PB[{seed}]"), &points(seed, 60)[..length]);
    let scratch = Scratch::with([
        ("old/a.sgf", game("RE[B+Resign]EV[Cup];B[ee]C[Good](;W[cf])(;W[gg])")),
        ("new/a.sgf", game("EV[League]RE[B+R]\n;B[ee]\n;W[cf]TR[ee]")),
        ("old/cut.sgf", long(1, 60)),
        ("new/cut.sgf", long(1, 25)),
        ("old/overwritten.sgf", long(2, 60)),
        ("new/overwritten.sgf", long(3, 60)),
    ]);
    let mut rows = scratch.table("diff old new", "change property lost");
    rows.sort();
    let commentary = ["commentary|C|true", "commentary|TR|false", "commentary||true"];
    assert_eq!(
        rows,
        [&["added||false"][..], &commentary, &["header|EV|true", "moves||true", "removed||true"]].concat()
    );
    assert_eq!(scratch.table("diff old new --losses", "lost"), ["true"; 5]);
    assert_eq!(scratch.run("diff old new --losses").status, 1);
    scratch.ok("diff old old");
}

#[test]
fn a_game_is_followed_when_it_is_turned_and_moved_into_a_collection() {
    let (a, b) = (points(1, 50), points(2, 50));
    let scratch = Scratch::with([("old/a.sgf", record("PB[a]", &a)), ("old/b.sgf", record("PB[b]", &b))]);
    let both = record("PB[b]", &turned(&b, 3)) + &record("PB[a]", &a);
    scratch.write("new.zip", zip(&[("all.sgf", both.as_bytes())]));
    let mut rows = scratch.table("diff old new.zip", "change old_file game");
    rows.sort();
    assert_eq!(rows, ["renamed|old/a.sgf|2", "renamed|old/b.sgf|1"]);
    scratch.ok("diff old new.zip --losses");
}

#[test]
fn the_summary_leads_with_the_losses_fits_a_comment_and_keeps_text_as_text() {
    let noted = |number| format!(";B[]C[Note {number} {}];W[]", "x".repeat(80));
    let scratch = Scratch::with([
        ("old/a.sgf", game(&";B[];W[]".repeat(1000))),
        ("new/a.sgf", game(&(0..1000).map(noted).collect::<String>())),
        ("old/z.sgf", game(r";B[ee]C[<img src=x> | @someone [a\](http://example.org) `b`]")),
        ("new/z.sgf", game(";B[ee]")),
    ]);
    let page = scratch.run("diff old new --format markdown").stdout;
    assert!(page.len() < 65_536 && page.find("someone").unwrap() < page.find("Note 0").unwrap());
    assert_has(&page, &["1 loss", "rows left out"]);
    let row = page.lines().find(|line| line.contains("someone")).unwrap();
    assert_eq!(row.matches('|').count(), 5);
    assert!(!["<img", "@", "](", "://", "`"].iter().any(|markup| row.contains(markup)), "{row}");
}
