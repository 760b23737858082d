//! What must not reach those who are given a game.

use crate::support::*;

#[test]
fn an_anonymous_game_names_nobody_and_is_the_same_game() {
    let records = [
        "From: alder\n(;SZ[9]PB[alder]PW[birch]EV[alder vs birch]XX[alder]RU[Chinese, as alder likes]KM[7.5]\
         RE[B+3.5 (birch left)]TM[ask alder]OT[birch's clock]SGFKIT[alder:birch];B[ee]N[alder]C[birch: hi]TR[ee][alder]\
         (;W[cf]LB[aa:birch]BL[alder]BM[1])(;W[birch1]PB[alder]RE[alder wins]RU[birch]))\nbirch",
        "(;SZ[19]AP[foxwq]RU[Chinese]KM[375]PB[alder]HA[2]RE[W+1.25];W[qq]FG[1:birch])",
        "(;SZ[9]TE[alder cup]KO[6.5]PB[alder:birch:4d];B[ee];W[cc]C[cut, said alder",
        "(;SZ[9]KM[6.5]GC[alder: the moves after move 2 are omitted]RE[B+1.5];B[ee];W[cc];B[alder resigns])",
    ];
    let facts = "size rules komi komi_assumed handicap result moves fingerprint source";
    for record in records {
        let scratch = Scratch::with([("a.sgf", record)]);
        scratch.ok("edit a.sgf --anonymize -o b.sgf");
        let anonymous = scratch.read("b.sgf");
        assert!(!anonymous.contains("alder") && !anonymous.contains("birch"), "{anonymous}");
        assert_eq!(scratch.table("export b.sgf", facts), scratch.table("export a.sgf", facts), "{anonymous}");
        scratch.ok("edit b.sgf --anonymize --check");
    }
    let scratch = Scratch::with([("alder-birch.sgf", records[0])]);
    let run = scratch.ok("edit alder-birch.sgf --anonymize --set PB=Black --out-dir out");
    assert_has(&run.stdout, &["the file's name has a player's in it"]);
    assert_has(&scratch.read("out/alder-birch.sgf"), &["PB[Black]", "TR[ee]", "BM[1]", "RU[Chinese]", "(;W[?])"]);
}

#[test]
fn a_game_that_could_not_be_cleaned_is_not_written_and_fails_the_run() {
    let refused = [game("PB[alder];B[ee]LZ[x]"), "(;GM[3]PB[alder])".to_owned()];
    for record in refused {
        let scratch = Scratch::with([("a.sgf", record + &game("PB[alder];B[cc]"))]);
        let run = scratch.run("edit a.sgf --remove PB --rotate 90 -o - --quiet");
        assert_eq!((run.status, run.stdout), (1, game(";B[gc]")));
        assert_has(&run.stderr, &["a.sgf: not written: "]);
    }
}

#[test]
fn a_page_has_the_game_and_not_the_mail_around_it() {
    let mail = format!("From: alder@example.org\nTo: birch\n{}Call 555 0100\n", game("PB[Ann]GC[A friendly];B[ee]"));
    let scratch = Scratch::with([("a.sgf", mail)]);
    scratch.ok("fix a.sgf -o fixed.sgf");
    for file in ["a.sgf", "fixed.sgf"] {
        let page = scratch.ok(&format!("show {file} --format html")).stdout;
        assert_has(&page, &["Ann", "A friendly"]);
        assert!(["alder@", "birch", "555 0100"].iter().all(|private| !page.contains(private)), "{file}");
    }
}
