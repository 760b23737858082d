//! `sgfkit review`: what the engine is told, and what is written.

mod changed;
mod figures;
mod katago;
mod mistakes;
mod problems;
mod resuming;
pub mod scripted;

use scripted::{engine, queries};
use serde_json::json;

use crate::support::*;

/// Black loses 9 points at move 3 and 1 at move 5, and White 3 at move 4.
const MOVES: &str = ";B[ee];W[ce];B[aa];W[ag];B[ai];W[gc]";

fn sample(header: &str) -> String {
    game(&format!("RU[Japanese]KM[6.5]{header}{MOVES}"))
}

fn review(scratch: &Scratch, arguments: &str) -> Run {
    scratch.ok(&format!("review {arguments} {}", engine("")))
}

/// The record without its figures and checksums.
fn outline(sgf: &str) -> String {
    regex_lite::Regex::new(r"(SBK[VS]|SKEV)\[[^\]]*\]|/[0-9a-f]{6}").unwrap().replace_all(sgf, "").into_owned()
}

#[test]
fn figures_marks_and_lines_are_stored() {
    let scratch = Scratch::with([("a.sgf", sample(""))]);
    let run = review(&scratch, "a.sgf --in-place");
    assert_eq!(run.stdout, "a.sgf: reviewed 6 moves\n");
    assert_has(&run.stderr, &["1 reviewed (7 positions)"]);
    let expected = "RU[Japanese]KM[6.5]SKREV[engine:KataGo 9.9|network:net\\]1|visits:10|rules:japanese|komi:6.5|\
        format:2];B[ee];W[ce](;B[aa]BM[2]SKREV[mark:2](;W[ag]BM[1]SKREV[mark:1];B[ai];W[gc])\
        (;W[ia]C[The engine's choice. The move of the game loses 3.0 points.]SKREV[line:3];B[ib];W[ic]))\
        (;B[ia]C[The engine's choice. The move of the game loses 9.0 points.]SKREV[line:3];W[ib];B[ic])";
    assert_eq!(outline(&scratch.read("a.sgf")), game(expected));
    assert_has(
        &scratch.read("a.sgf"),
        &["]SBKV[50.00]SBKS[0.00]", ";B[aa]SKEV[41.00 -9.00 a76257 best:J9,J8,J7]SBKV[41.00]SBKS[-9.00]"],
    );
    let rows = scratch.table("export a.sgf --table moves", "win_rate lead loss");
    assert_eq!(rows, ["0.5|0|0", "0.5|0|0", "0.41|-9|9", "0.44|-6|3", "0.43|-7|1", "0.43|-7|0"]);
    assert!(scratch.rows("validate a.sgf --strict").is_empty());
}

#[test]
fn the_engine_is_told_the_game_as_it_is_understood() {
    let games = [
        "(;SZ[9]AP[foxwq]RU[Japanese]KM[650];B[ee];W[];B[cc])",
        "(;SZ[9]RU[Chinese]KM[0.5]HA[2];B[cg];B[gc];W[ee])",
        "(;SZ[19]RU[AGA]KM[0.5]HA[2];W[qq];B[dd])",
        "(;SZ[9:7]RU[NZ]KM[7]AB[aa]AW[bb];W[ee])",
    ];
    let scratch = Scratch::with([("a.sgf", games.concat())]);
    review(&scratch, "a.sgf -o out.sgf --visits 7");
    let told: Vec<_> = (queries(&scratch).iter())
        .map(|it| json!([it["komi"], it["rules"]["scoring"], it["initialStones"], it["initialPlayer"], it["moves"]]))
        .collect();
    let expected = [
        json!([6.5, "TERRITORY", [], "B", [["B", "E5"], ["W", "pass"], ["B", "C7"]]]),
        json!([2.5, "AREA", [["B", "G7"], ["B", "C3"]], "W", [["W", "E5"]]]),
        json!([1.5, "AREA", [["B", "Q16"], ["B", "D4"]], "W", [["W", "R3"], ["B", "D16"]]]),
        json!([7.0, "AREA", [["B", "A7"], ["W", "B6"]], "W", [["W", "E3"]]]),
    ];
    assert_eq!(told, expected);
    assert_eq!(scratch.table("export out.sgf --table moves", "lead loss")[3..], ["4|0", "5|0", "5|0", "-0.5|0"]);
}

#[test]
fn under_tromp_taylor_rules_two_passes_end_the_game() {
    let ended = |rules| game(&format!("RU[{rules}]KM[7]{WALLS};B[de];W[be];B[];W[]"));
    let scratch = Scratch::with([("a.sgf", ended("Tromp-Taylor") + &ended("Chinese") + &game("KM[300];B[ee]"))]);
    review(&scratch, "a.sgf --in-place");
    let told: Vec<_> = queries(&scratch).iter().map(|it| it["overrideSettings"]["conservativePass"].clone()).collect();
    assert_eq!(told, [json!(false), json!(null), json!(null)]);
    let leads = scratch.table("export a.sgf --table moves", "lead");
    assert_eq!([&leads[21], &leads[43]], ["-34", "-0.5"]);
}

#[test]
fn replies_may_come_in_any_order_and_amid_others() {
    let scratch = Scratch::with([("a.sgf", sample("GN[1]") + &sample("GN[2]")), ("b.sgf", sample(""))]);
    let plain = review(&scratch, "a.sgf b.sgf -o -").stdout;
    // It answers nothing until it has all three games.
    for habits in ["waits-for=3", "chatters"] {
        let run = scratch.ok(&format!("review a.sgf b.sgf -o - --jobs 1 {}", engine(habits)));
        assert_eq!(run.stdout, plain, "{habits}");
        assert_eq!(run.stderr.contains("the engine warns: Odd  rules"), habits == "chatters");
    }
    let run = scratch.ok(&format!("review b.sgf -o - {}", engine("is-old")));
    assert_has(&run.stdout, &["[engine:cli-", "|network:unknown|"]);
}

#[test]
fn a_deeper_review_replaces_the_first_and_keeps_the_players_work() {
    let own = game("KM[6.5]C[Root];B[ee]\n(;W[ce]C[Hm](;B[aa]DO[];W[ag]\n;B[ai])(;B[gg]C[Better]))\n(;W[cc];B[dd])");
    let scratch = Scratch::with([("a.sgf", &own), ("direct.sgf", &own)]);
    review(&scratch, "a.sgf --in-place");
    assert_has(&outline(&scratch.read("a.sgf")), &[";B[aa]DO[](", "(;B[gg]C[Better])(;B[ia]C["]);
    review(&scratch, "a.sgf direct.sgf --in-place --visits 200");
    let deeper = scratch.read("a.sgf");
    assert_eq!(deeper, scratch.read("direct.sgf"));
    // The third move of that line is illegal.
    assert_has(&outline(&deeper), &["|visits:200|", "SKREV[line:2/beside];W[ih])"]);
    assert_eq!(scratch.ok("edit a.sgf --strip analysis -o -").stdout, own);

    scratch.write("a.sgf", deeper.replace(";W[ih])", ";W[ih]C[I see])"));
    review(&scratch, "a.sgf --in-place --visits 300 --mistakes 0");
    let kept = outline(&scratch.read("a.sgf"));
    assert_has(&kept, &["loses 9.0 points.];W[ih]C[I see])"]);
    assert!(!kept.contains("BM[") && !kept.contains("loses 3.0"), "{kept}");
}

#[test]
fn reviewing_and_stripping_any_tree_gives_it_back() {
    fn branch(random: &mut fastrand::Rng, points: &[String], mut number: usize) -> String {
        let mut text = String::new();
        for _ in 0..random.usize(1..4) {
            let space = ["", "", "\n", " "][random.usize(..4)];
            text += &format!(";{}[{}]{space}", ["B", "W"][number % 2], points[number]);
            number += 1;
        }
        let children = if number < 9 { [0, 2, 2, 3][random.usize(..4)] } else { 0 };
        (0..children).fold(text, |text, _| format!("{text}({})", branch(random, points, number)))
    }
    let mut random = fastrand::Rng::with_seed(26);
    let mut points: Vec<_> = ('a'..='i').flat_map(|row| [format!("a{row}"), format!("e{row}")]).collect();
    let mut tree = || {
        random.shuffle(&mut points);
        game(&format!("KM[6.5]{}", branch(&mut random, &points, 0)))
    };
    let games: String = (0..150).map(|_| tree()).collect();
    let scratch = Scratch::with([("a.sgf", &games)]);
    let moves = scratch.table("export a.sgf --table moves", "game move point");
    for visits in [10, 200] {
        review(&scratch, &format!("a.sgf --in-place --visits {visits} --mistakes 9"));
        assert_eq!(scratch.table("export a.sgf --table moves", "game move point"), moves);
        let marked = scratch.table("export a.sgf --table mistakes", "marked");
        let mistakes = marked.iter().filter(|marked| *marked == "true").count();
        assert!(mistakes > 100 && scratch.read("a.sgf").matches("[line:").count() == mistakes);
    }
    scratch.ok("edit a.sgf --strip review --in-place");
    assert_eq!(scratch.read("a.sgf"), games);
}

#[test]
fn a_game_that_the_engine_cannot_take_is_reviewed_in_part_or_counted() {
    let scratch = Scratch::with([
        ("in/a-occupied.sgf", game("KM[6.5];B[ee];W[aa];B[aa];W[cc]")),
        ("in/b-setup.sgf", game("KM[6.5];B[ee];AW[cc];B[gg]")),
        ("in/c-komi.sgf", game("RU[Japanese]KM[much];B[ee]")),
        ("in/d-large.sgf", "(;SZ[21];B[ee])".to_owned()),
        ("in/e-refused.sgf", game("KM[0.5];B[ee]")),
        ("in/f-empty.sgf", game("KM[6.5]")),
        ("in/g-cut.sgf", "(;SZ[9]KM[6.5];B[ee];W[aa];B[cc]".to_owned()),
        ("in/h-junk.sgf", "no game".to_owned()),
    ]);
    let arguments = format!("review in --in-place --rejects rejects.csv {}", engine("refuses-small-komi"));
    let run = scratch.refuses(&arguments, "e-refused.sgf: the engine refused it: Too small");
    let lines = [
        "a-occupied.sgf: reviewed only 2 moves, as the next is illegal (occupied-point)",
        "b-setup.sgf: reviewed only 1 move, as the next comes after stones were added or removed",
        "c-komi.sgf: reviewed 1 move; the komi is unknown, and was taken as 0",
        "d-large.sgf: not reviewed: KataGo plays on boards from 2x2 to 19x19, and this is 21x21",
        "f-empty.sgf: not reviewed: it has no moves",
        "g-cut.sgf: reviewed 3 moves",
    ];
    assert_has(&run.stdout, &lines);
    assert_has(&run.stderr, &["1 unreadable", "4 reviewed (11 positions), 2 of them only in part, 3 skipped"]);
    assert_eq!(parse_csv(&scratch.read("rejects.csv")).len(), 4);
    assert_eq!(
        scratch.table("export in/a-occupied.sgf in/c-komi.sgf --table moves", "lead"),
        ["0", "9", "", "", "6.5"]
    );
    scratch.ok("review in --exclude e-refused.sgf --in-place --engine ./no-such-engine");
}

#[test]
fn a_file_that_cannot_be_replaced_costs_no_search() {
    let scratch = Scratch::new();
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut packed, sample("").as_bytes()).unwrap();
    scratch.write("a.sgf.gz", packed.finish().unwrap());
    scratch.write("huge.sgf", format!("(;SZ[9];B[ee]{})", ";".repeat(1_000_000)));
    for (arguments, reason) in [
        ("a.sgf.gz --in-place", "only plain .sgf files are replaced; use --out-dir"),
        ("huge.sgf -o out.sgf", "more than 1,000,000 nodes"),
    ] {
        scratch.refuses(&format!("review {arguments} --engine ./no-such-engine"), reason);
    }
}

#[test]
fn a_game_that_is_cut_off_is_reviewed_and_keeps_its_end() {
    for end in [";W[g", ";W[gc]C[hel", ";W", ";", ";W[gc]BL[1"] {
        let record = format!("{}(;SZ[9]KM[6.5];B[ee];W[cc];B[aa]{end}", sample(""));
        let scratch = Scratch::with([("a.sgf", record)]);
        for _ in 0..2 {
            review(&scratch, "a.sgf --out-dir out");
            assert_eq!(scratch.list("out"), ["a.sgf"], "{end}");
        }
        assert_has(&review(&scratch, "a.sgf --in-place").stdout, &["it is cut off, so no move is marked"]);
        assert_eq!(scratch.table("stats a.sgf", "reviewed_games reviewed_moves"), ["2|9"], "{end}");
        assert!(scratch.read("a.sgf").ends_with(&format!("SBKS[-9.00]{end}")), "{end}");
    }
}

#[test]
fn the_solution_of_a_problem_is_not_marked_as_a_mistake() {
    let scratch = Scratch::with([("a.sgf", game("KM[6.5]AB[cc]AW[dd];B[aa]"))]);
    assert_has(&review(&scratch, "a.sgf --in-place").stdout, &["it is a problem, so no move is marked"]);
    assert!(!scratch.read("a.sgf").contains("BM["));
}

#[test]
fn a_forced_review_sends_every_game_again() {
    let scratch = Scratch::with([("a.sgf", sample(""))]);
    review(&scratch, "a.sgf --in-place");
    review(&scratch, "a.sgf --in-place --mistakes 0 --force");
    assert_eq!(queries(&scratch).len(), 2);
    assert!(!scratch.read("a.sgf").contains("BM["));
}

#[test]
fn a_review_survives_turning_swapping_and_fixing() {
    let scratch =
        Scratch::with([("a.sgf", sample("")), ("b.sgf", game("RU[Chinese]KM[0.5]HA[2]AB[cc][gg];W[aa];B[ac]"))]);
    review(&scratch, "a.sgf b.sgf --in-place");
    let losses = scratch.table("export a.sgf b.sgf --table moves", "loss");
    for change in ["edit --swap-colors", "edit --rotate 90", "fix"] {
        scratch.ok(&format!("{change} a.sgf b.sgf --in-place"));
        assert_eq!(scratch.table("export a.sgf b.sgf --table moves", "loss"), losses, "{change}");
        assert_has(&scratch.ok("review a.sgf b.sgf --check").stderr, &["2 had as deep a review"]);
    }
    assert_eq!(scratch.table("export a.sgf --table moves", "color win_rate lead")[2], "W|0.59|9");
    assert!(!scratch.ok("edit a.sgf --strip analysis -o -").stdout.contains("engine"));
}

#[test]
fn a_reviewed_record_is_the_one_kept_of_its_duplicates() {
    let long: String = ('b'..='h').map(|row| format!(";B[c{row}];W[d{row}];B[f{row}];W[g{row}]")).collect();
    let record = game(&format!("PB[Ann]PW[Bea]DT[2020-01-01]KM[6.5]RE[B+R]{long};B[aa];W[ac]"));
    let scratch = Scratch::with([("in/a.sgf", &record), ("in/b.sgf", &record)]);
    review(&scratch, "in/b.sgf --in-place");
    assert_eq!(scratch.table("export in --unique", "file"), ["in/b.sgf"]);
}
