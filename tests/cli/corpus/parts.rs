//! Shards and splits: parts of a corpus that add up to the whole.

use std::collections::BTreeSet;

use crate::corpus::archives::{gzip, tar};
use crate::support::*;

/// Stones on different points of a 19x19 board.
fn points(seed: u64, count: usize) -> Vec<(u8, u8)> {
    let mut points: Vec<_> = (0..19).flat_map(|column| (0..19).map(move |row| (column, row))).collect();
    fastrand::Rng::with_seed(seed).shuffle(&mut points);
    points.truncate(count);
    points
}

fn record(header: &str, colors: [char; 2], points: &[(u8, u8)]) -> String {
    let node = |(&(column, row), color): (&(u8, u8), char)| {
        format!(";{color}[{}{}]", char::from(b'a' + column), char::from(b'a' + row))
    };
    format!("(;FF[4]SZ[19]{header}{})\n", points.iter().zip(colors.into_iter().cycle()).map(node).collect::<String>())
}

fn long_game(seed: u64) -> String {
    record("PB[a]PW[b]", ['B', 'W'], &points(seed, 70))
}

/// One file, one archive and some small files, with many games in more than one of them.
fn corpus() -> Scratch {
    let scratch = Scratch::with([("in/none.sgf", "<html>")]);
    scratch.write("in/many.sgf", (0..300).map(long_game).collect::<String>());
    let members: Vec<_> = (250..400).map(|seed| (format!("{seed}/game.sgf"), long_game(seed))).collect();
    let members: Vec<_> = members.iter().map(|(name, sgf)| (name.as_str(), sgf.as_bytes())).collect();
    scratch.write("in/more.tar.gz", gzip(&tar(&members)));
    (390..420).for_each(|seed| scratch.write(&format!("in/small/{seed}.sgf"), long_game(seed)));
    scratch
}

fn sorted_lines(outputs: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut lines: Vec<_> = outputs.into_iter().collect::<String>().lines().map(str::to_owned).collect();
    lines.sort();
    lines
}

#[test]
fn the_shards_of_any_run_add_up_to_it() {
    let scratch = corpus();
    for command in [
        "export in --no-header",
        "export in --no-header --unique",
        "export in in/small --no-header --unique",
        "export in --no-header --unique --only-split validation,test",
        "validate in --check-duplicates --format json",
        "score in --no-count --komi 7 --format json",
        "select in --unique",
        "select in --not-in in/small",
        "edit in --set EV=x -o -",
    ] {
        let whole = sorted_lines([scratch.run(command).stdout]);
        let shard = |index| scratch.run(&format!("{command} --shard {index}/3 --jobs {}", index + 1)).stdout;
        assert!(whole.len() > 20, "{command}");
        assert_eq!(sorted_lines((0..3).map(shard)), whole, "{command}");
    }
}

#[test]
fn one_file_is_divided_wherever_it_lies() {
    let scratch = corpus();
    for (file, games) in [("many.sgf", 300), ("more.tar.gz", 150)] {
        let shard = |folder| scratch.table(&format!("export {folder}/{file} --shard 1/3"), "game fingerprint");
        assert!((games / 4..games / 2).contains(&shard("in").len()), "{file}");
        assert_eq!(shard("in"), shard("in/small/.."));
    }
}

#[test]
fn an_empty_shard_is_no_error_but_an_empty_input_is() {
    let scratch = Scratch::with([("a.sgf", long_game(1)), ("none/a.txt", String::new())]);
    assert_eq!((0..4).map(|index| scratch.rows(&format!("export a.sgf --shard {index}/4")).len()).sum::<usize>(), 1);
    scratch.fails("export none --shard 0/2", "no game files");
}

#[test]
fn a_shard_is_refused_where_whole_files_are_needed() {
    let scratch = corpus();
    let before = scratch.read("in/many.sgf");
    for command in ["fix --in-place", "edit --set EV=x --in-place", "dedupe", "validate --write-baseline b.jsonl"] {
        scratch.fails(&format!("{command} in --shard 0/2"), "--shard cannot be used here");
    }
    assert_eq!(scratch.read("in/many.sgf"), before);
    for shard in ["2/2", "0/0", "1", "-1/2"] {
        scratch.fails(&format!("export in --shard={shard}"), "counts from 0");
    }
}

#[test]
fn a_shard_does_not_take_the_findings_of_another_for_stale() {
    let faulty = |seed| long_game(seed).replace(")\n", ";B[zz])\n");
    let scratch = Scratch::with([("a.sgf", (0..20).map(faulty).collect::<String>())]);
    scratch.ok("validate a.sgf --write-baseline b.jsonl");
    assert_eq!(scratch.rows("validate a.sgf --baseline b.jsonl --shard 0/2").len(), 0);
}

#[test]
fn copies_of_a_game_are_in_its_split() {
    let mut sgf = String::new();
    for seed in 0..40 {
        let stones = points(seed, 70);
        let turned: Vec<_> = stones.iter().map(|&(column, row)| (18 - row, column)).collect();
        sgf += &record("", ['B', 'W'], &stones);
        sgf += &record("PB[other]KM[0]", ['B', 'W'], &turned[..50]);
        sgf += &record("", ['W', 'B'], &turned).replacen(";B[", ";B[];W[];B[", 1);
    }
    let splits = table_of("export --split 1:1:1", sgf, "split");
    assert!(splits.chunks(3).all(|copies| copies.iter().all(|split| *split == copies[0])), "{splits:?}");
    assert_eq!(splits.iter().collect::<BTreeSet<_>>().len(), 3);
}

#[test]
fn splits_have_their_shares_and_never_change() {
    let scratch = corpus();
    let games = |flags: &str| BTreeSet::from_iter(scratch.table(&format!("export in/many.sgf {flags}"), "game"));
    let sizes = ["train", "validation", "test"].map(|split| games(&format!("--only-split {split}")).len());
    assert_eq!(sizes, [272, 12, 16]);
    assert!(games("--only-split train --split 0.6:0.2:0.2").is_subset(&games("--only-split train")));
    assert_eq!(games("--only-split test --split 0:0:1").len(), 300);
    for shares in ["90:10", "0:0:0", "a:b:c", "-1:1:1", "nan:1:1"] {
        scratch.fails(&format!("export in --split={shares}"), "such as 90:5:5");
    }
}

#[test]
fn a_handicap_between_passes_has_the_split_of_its_moves() {
    let games = ["aa", "ba", "ca", "da", "ea", "fa"]
        .map(|point| format!("(;SZ[19];B[pp];W[];B[dd];W[];B[pd];W[{point}];B[jj])"));
    assert_eq!(
        table_of("export --split 1:1:1", games.concat(), "split"),
        ["test", "validation", "validation", "validation", "validation", "train",]
    );
}

#[test]
fn a_game_that_is_transcribed_twice_is_in_one_split_only() {
    let mut sgf = String::new();
    for seed in 0..30 {
        let mut stones = points(seed, 151);
        sgf += &record("PB[a]PW[b]", ['B', 'W'], &stones[..150]);
        stones.swap(20, 150);
        sgf += &record("PB[a]PW[b]", ['B', 'W'], &stones[..150]);
    }
    let scratch = Scratch::with([("a.sgf", sgf)]);
    for command in ["export --no-header", "select"] {
        let run = |flags: &str| scratch.ok(&format!("{command} a.sgf --unique --similar --split 1:1:1 {flags}")).stdout;
        let parts = sorted_lines(["train", "validation", "test"].map(|split| run(&format!("--only-split {split}"))));
        assert_eq!(parts, sorted_lines([run("")]));
        assert_eq!(parts.len(), 30);
    }
}

#[test]
fn the_year_is_that_of_the_first_day() {
    let sgf = ["DT[1999-12-31,2000-01-01]", "DT[3 May 2004]", "DT[0196]", ""].map(game).concat();
    assert_eq!(table_of("export", &sgf, "year"), ["1999", "2004", "196", ""]);
    let scratch = Scratch::with([("a.sgf", game("DT[0196];B[ee]"))]);
    scratch.ok("select a.sgf --name {split}/{year} --split 0:1:0 --out-dir out");
    assert_eq!(scratch.list("out"), ["validation/0196.sgf"]);
}
