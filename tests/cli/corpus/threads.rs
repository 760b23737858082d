//! Archives that several threads read give what one thread gives, whole or damaged.

use std::io::Write;

use crate::corpus::archives::{gzip, tar, zip};
use crate::support::*;

const BLOCK_MARKER: u64 = 0x3141_5926_5359;
const END_MARKER: u64 = 0x1772_4538_5090;

/// In blocks of 100 kB.
fn bzip2(content: &[u8]) -> Vec<u8> {
    let mut stream = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    stream.write_all(content).unwrap();
    stream.finish().unwrap()
}

/// Each has a comment of 1,000 of these bytes, and none of them four times in a row.
fn games(count: usize, letters: &[u8]) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(7);
    let mut sgf = Vec::new();
    for number in 0..count {
        sgf.extend(format!("(;FF[4]CA[ISO-8859-1]SZ[9]PB[{number}]C[").bytes());
        sgf.extend((0..500).flat_map(|_| [*random.choice(letters).unwrap(), b' ']));
        sgf.extend(b"];B[ee])\n");
    }
    sgf
}

fn members(count: usize) -> Vec<(String, String)> {
    (0..count).map(|number| (format!("{number}.sgf"), game(&format!("PB[{number}];B[ee]")))).collect()
}

fn packed(pack: impl Fn(&[(&str, &[u8])]) -> Vec<u8>, members: &[(String, String)]) -> Vec<u8> {
    pack(&members.iter().map(|(name, sgf)| (name.as_str(), sgf.as_bytes())).collect::<Vec<_>>())
}

fn numbers(count: usize) -> Vec<String> {
    (0..count).map(|number| number.to_string()).collect()
}

fn times_in(bytes: &[u8], marker: u64) -> usize {
    let at_each_bit =
        bytes.windows(8).flat_map(|word| (0..8).map(|shift| u64::from_be_bytes(word.try_into().unwrap()) << shift));
    at_each_bit.filter(|word| word >> 16 == marker).count()
}

/// Returns the run with one thread.
fn same_for_any_threads(scratch: &Scratch, command: &str) -> Run {
    let one = scratch.run(&format!("{command} --jobs 1"));
    for jobs in [2, 7] {
        let many = scratch.run(&format!("{command} --jobs {jobs}"));
        assert_eq!((many.status, &many.stderr), (one.status, &one.stderr), "{command} --jobs {jobs}");
        assert!(many.stdout == one.stdout, "{command} --jobs {jobs}");
    }
    one
}

fn players(scratch: &Scratch, path: &str) -> Vec<String> {
    let run = same_for_any_threads(scratch, &format!("export {path} --raw-text"));
    assert_eq!(run.status, 0, "{path}: {}", run.stderr);
    cells(&parse_csv(&run.stdout), "black")
}

#[test]
fn blocks_and_pieces_come_in_order() {
    let scratch = Scratch::with_fixtures("blocks");
    let twelve: Vec<_> = (0..12).map(|number| format!("Player {number}")).collect();
    for name in scratch.list(".") {
        assert_eq!(players(&scratch, &name), twelve, "{name}");
    }
    let xz = std::fs::read(scratch.path("blocks.tar.xz")).unwrap();
    scratch.write("joined.tar.xz", [&xz[..], &[0; 8], &xz, &[0; 4]].concat());
    assert_eq!(players(&scratch, "joined.tar.xz"), [&twelve[..], &twelve].concat());
    let stream = bzip2(&games(300, b"abcdefgh"));
    scratch.write("joined.sgf.bz2", [&stream[..], &bzip2(b""), &[0; 5], &stream, &[0; 3]].concat());
    assert_eq!(players(&scratch, "joined.sgf.bz2"), [numbers(300), numbers(300)].concat());
    scratch.write("many.zip", packed(zip, &members(700)));
    assert_eq!(players(&scratch, "many.zip"), numbers(700));
}

/// A block starts with a bit for each byte that it uses, so the choice of letters can spell any marker.
#[test]
fn a_false_marker_in_a_block_of_bzip2_is_passed_over() {
    let spelling =
        |marker: u64, first: u8| (0..48).filter(move |bit| marker >> (47 - bit) & 1 == 1).map(move |bit| first + bit);
    let letters: Vec<u8> = spelling(BLOCK_MARKER, 0xA0).chain(spelling(END_MARKER, 0xD0)).collect();
    let stream = bzip2(&games(350, &letters));
    assert_eq!((times_in(&stream, BLOCK_MARKER), times_in(&stream, END_MARKER)), (2 * 4, 4 + 1));
    let scratch = Scratch::with([("a.sgf.bz2", &stream[..]), ("cut.sgf.bz2", &stream[..stream.len() - 1000])]);
    assert_eq!(players(&scratch, "a.sgf.bz2"), numbers(350));
    let cut = same_for_any_threads(&scratch, "export cut.sgf.bz2");
    assert_eq!((cut.status, parse_csv(&cut.stdout).len() / 10), (2, 28));
}

#[test]
fn a_block_of_bzip2_may_unpack_to_many_megabytes() {
    let sgf = [game("PB[0];B[ee]"), " ".repeat(12 << 20), game("PB[1];B[ee]")].concat();
    assert_eq!(players(&Scratch::with([("a.sgf.bz2", bzip2(sgf.as_bytes()))]), "a.sgf.bz2"), numbers(2));
}

#[test]
fn damage_is_found_alike_and_alters_no_game() {
    let scratch = Scratch::with_fixtures("blocks");
    scratch.write("a.sgf.bz2", bzip2(&games(250, b"abcdefgh")));
    scratch.write("a.zip", packed(zip, &members(300)));
    let names = scratch.list(".");
    let sound = scratch.ok(&format!("select {} --quiet", names.join(" "))).stdout;
    let sound: std::collections::HashSet<_> = sound.lines().collect();
    let mut random = fastrand::Rng::with_seed(11);
    for name in names {
        let whole = std::fs::read(scratch.path(&name)).unwrap();
        for copy in 0..24 {
            let mut bytes = whole.clone();
            // The checksums and the indexes are at the end.
            let at = if copy % 3 == 0 { whole.len() - random.usize(1..24) } else { random.usize(..whole.len()) };
            match copy % 4 {
                0 => bytes.truncate(at),
                _ => bytes[at] ^= 1 << random.u8(..8),
            }
            scratch.write(&format!("damaged/{copy}.{name}"), bytes);
        }
    }
    assert!(same_for_any_threads(&scratch, "validate damaged").stdout.matches("corrupt-archive").count() > 100);
    let run = same_for_any_threads(&scratch, "select damaged --valid --quiet");
    assert_eq!((run.status, run.stdout.lines().count() > 1000), (2, true));
    run.stdout.lines().for_each(|line| assert!(sound.contains(line), "{line}"));
}

#[test]
fn a_damaged_block_of_a_7z_does_not_hide_the_next() {
    let mut bytes = std::fs::read(fixture("blocks/blocks.7z")).unwrap();
    bytes[60] ^= 1;
    let valid = Scratch::with([("a.7z", bytes)]).salvaged("export --only-verdict valid", "a.7z", "black");
    assert_eq!(valid, (3..12).map(|number| format!("Player {number}")).collect::<Vec<_>>());
}

/// The later files fill all the room for output that waits, while the first archive is still being read.
#[test]
fn a_run_goes_on_when_later_files_have_run_far_ahead() {
    let large = game(&format!("C[{}];B[ee]", "text ".repeat(40_000))).repeat(25);
    let scratch = Scratch::with([("in/0.tar.gz", gzip(&packed(tar, &members(30_000))))]);
    for number in 10..26 {
        scratch.write(&format!("in/{number}.sgf"), if number % 4 == 0 { large.clone() } else { game(";B[ee]") });
    }
    scratch.write("in/9.zip", packed(zip, &[("a.sgf".to_owned(), large.clone()), ("b.sgf".to_owned(), large)]));
    assert_eq!(same_for_any_threads(&scratch, "select in --quiet").stdout.lines().count(), 30_000 + 12 + 6 * 25);
}

#[test]
fn a_shard_unpacks_only_its_own_members() {
    let scratch = Scratch::with_fixtures("blocks");
    scratch.write("many.zip", packed(zip, &members(300)));
    scratch.write("large.zip", zip(&[("all.sgf", &games(90, b"abc"))]));
    for (name, games) in [("many.zip", 300), ("large.zip", 90), ("members.7z", 12), ("blocks.7z", 12)] {
        for flags in ["", "--unique"] {
            let shard = |index| scratch.table(&format!("export {name} {flags} --shard {index}/2"), "file game");
            let (first, second) = (shard(0), shard(1));
            assert!(
                first.len().min(second.len()) >= games / 4 && !first.iter().any(|game| second.contains(game)),
                "{name}"
            );
            assert_eq!(first.len() + second.len(), games, "{name}");
        }
    }
    // So only one of them meets a member's damage.
    for (name, at) in [("many.zip", 40), ("members.7z", 60)] {
        let mut bytes = std::fs::read(scratch.path(name)).unwrap();
        bytes[at] ^= 1;
        scratch.write(name, bytes);
        let statuses = |command| {
            (0..3).map(|index| scratch.run(&format!("{command} {name} --shard {index}/3")).status).sum::<i32>()
        };
        assert_eq!((statuses("export"), statuses("validate")), (2, 1), "{name}");
    }
}

#[test]
fn a_second_pass_gives_the_same_with_or_without_room_for_what_was_unpacked() {
    let scratch = Scratch::with_fixtures("blocks");
    scratch.write("a.sgf.bz2", bzip2(&games(350, b"abcdefghijklmnop")));
    let expected = scratch.ok("export a.sgf.bz2 pieces.7z").stdout;
    std::fs::create_dir(scratch.path("room")).unwrap();
    for folder in ["room", "missing"] {
        let mut command = scratch.command("export a.sgf.bz2 pieces.7z --unique");
        assert!(
            command.env("TMPDIR", scratch.path(folder)).output().unwrap().stdout == expected.as_bytes(),
            "{folder}"
        );
    }
    assert_eq!(scratch.list("room").len(), 0);
}
