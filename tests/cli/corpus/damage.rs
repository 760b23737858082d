//! Archives with wrong or missing bytes.

use crate::corpus::archives::{gzip, tar, zip};
use crate::support::*;

fn record(number: usize) -> String {
    game(&format!("PB[Player {number}]KM[6.5]RE[B+{number}.5]{WALLS}"))
}

#[test]
fn no_flipped_bit_gives_an_altered_game() {
    let games = [record(1), record(2), record(3)];
    let joined = games.concat();
    let members = [("a.sgf", games[0].as_bytes()), ("b.sgf", joined.as_bytes())];
    let packed = [("zip", zip(&members)), ("sgf.gz", gzip(joined.as_bytes())), ("tgz", gzip(&tar(&members)))];
    let mut random = fastrand::Rng::with_seed(29);
    let scratch = Scratch::new();
    for (extension, whole) in packed {
        for copy in 0..400 {
            let mut bytes = whole.clone();
            bytes[random.usize(..whole.len())] ^= 1 << random.u8(..8);
            scratch.write(&format!("{copy}.{extension}"), bytes);
        }
    }
    let run = scratch.run("select . --valid --quiet");
    assert_eq!(run.status, 2);
    assert!(run.stdout.lines().count() > 400);
    run.stdout.lines().for_each(|line| assert!(games.contains(&format!("{line}\n")), "{line}"));
}

#[test]
fn no_game_is_copied_from_a_large_stream_that_fails_at_its_end() {
    let mut archive = gzip(&tar(&[("a.sgf", record(1).as_bytes()), ("filler.bin", &vec![0; 17 << 20])]));
    let scratch = Scratch::with([("sound.tgz", archive.clone())]);
    assert_eq!(scratch.ok("select sound.tgz").stdout, record(1));
    let checksum = archive.len() - 8;
    archive[checksum] ^= 1;
    scratch.write("bad.tgz", archive);
    for command in ["select --valid", "fix", "edit --rotate 90"] {
        let run = scratch.run(&format!("{command} bad.tgz --out-dir out"));
        assert_eq!((run.status, scratch.list("out").len()), (2, 0), "{command}");
    }
    assert_has(&scratch.run("export bad.tgz").stderr, &["may be altered"]);
}

#[test]
fn a_game_that_an_archive_ends_in_is_not_taken_for_a_short_one() {
    let archive = tar(&[("a.sgf", record(1).as_bytes()), ("b.sgf", record(2).as_bytes())]);
    let between_moves = memchr::memmem::rfind(&archive, b";B[ee]").unwrap();
    let scratch = Scratch::with([("cut.tar", &archive[..between_moves])]);
    let valid = scratch.salvaged("export --only-verdict valid,warning", "cut.tar", "black");
    assert_eq!(valid, ["Player 1"]);
}

#[test]
fn every_command_gives_what_it_could_names_the_archive_and_fails() {
    let archive = tar(&[("a.sgf", record(1).as_bytes()), ("b.sgf", record(2).as_bytes())]);
    let scratch = Scratch::with([("cut.tar", &archive[..1100]), ("pattern.txt", b"X O\n")]);
    scratch.write("new.sgf", game(";B[ee];W[ee]"));
    for command in [
        "export",
        "export --unique --only-size 9",
        "export --shard 0/2",
        "export --shard 1/2",
        "score",
        "stats",
        "search --pattern pattern.txt",
        "dedupe",
        "mend",
        "select",
        "fix --check",
        "edit --set PC=x -o -",
        "review --check",
        "select new.sgf --not-in",
        "mend new.sgf --against",
        "validate new.sgf --check-duplicates --against",
    ] {
        scratch.fails(&format!("{command} cut.tar --quiet"), "not all could be read of cut.tar");
    }
    assert_eq!(scratch.salvaged("stats", "cut.tar", "black_wins"), ["1"]);
    for flags in ["", "--check-duplicates"] {
        let run = scratch.run(&format!("validate cut.tar {flags}"));
        assert_eq!((run.status, run.stdout.contains("corrupt-archive")), (1, true));
    }
}
