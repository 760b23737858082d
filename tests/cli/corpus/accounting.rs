//! Every game in the input is accounted for: by a row, a finding or a counted skip.

use fastrand::Rng;

use crate::corpus::archives::{gzip, tar, zip};
use crate::support::*;

const BLOCK: usize = 512;

/// A record whose Black player is `name`, in the style of one of several sources.
fn record(rng: &mut Rng, name: &str) -> String {
    let players = format!("PB[{name}]PW[白]");
    let header = match rng.u8(..4) {
        0 => format!("GM[1]FF[4]CA[UTF-8]SZ[19]{players}"),
        1 => format!("\nEV[Cup (final)]\nRO[2]\n{players}\nKM[6.5]\n"),
        2 => format!("FF[4]GM[1]{players}C[as in (;GM[1\\]FF[4\\]PB[x\\]PW[y\\];B[aa\\]) :)]"),
        _ => format!("SZ[19]{players}"),
    };
    let is_nested = rng.bool();
    let mut text = format!("(;{header}");
    for (number, column) in ('a'..='h').enumerate() {
        let open = if is_nested { "(" } else { "" };
        let comment = if rng.u8(..4) == 0 { "C[orla [2k\\]: well played (really)\n]" } else { "" };
        text += &format!("{open};{}[{column}{column}]{comment}", ["B", "W"][number % 2]);
    }
    text + &")".repeat(if is_nested { 9 } else { 1 })
}

/// Joins some games, of which some are cut off. Returns the text and what each row must say.
fn collection(rng: &mut Rng, label: &str) -> (Vec<u8>, Vec<Option<String>>) {
    let mut text = Vec::new();
    let mut expected: Vec<Option<String>> = Vec::new();
    for number in 0..rng.usize(1..6) {
        let name = format!("{label}-{number}");
        let whole = record(rng, &name);
        // A stump that ends before its header does cannot show that it is a game, unless a whole one came before.
        let follows_cut = expected.last().is_some_and(Option::is_none);
        let shortest = if follows_cut { whole.find(";B[aa]").unwrap() } else { "(;GM[1]FF".len() };
        let is_cut = rng.u8(..3) == 0;
        let length = if is_cut { rng.usize(shortest..whole.rfind(']').unwrap()) } else { whole.len() };
        // A quotation that is cut before its first `]` is the same text as a further game that is cut there.
        let quotation = whole.find("in (;").map_or(0..0, |at| at..at + "in (;GM[1\\]".len());
        let length = if quotation.contains(&length) { quotation.start } else { length };
        text.extend(&whole.as_bytes()[..length]);
        text.extend(["", "\n", "\r\n"][rng.usize(..3)].bytes());
        expected.push((!is_cut).then_some(name));
    }
    (text, expected)
}

#[test]
fn games_that_are_cut_joined_and_packed_are_all_accounted_for() {
    let mut rng = Rng::with_seed(12);
    let scratch = Scratch::new();
    let mut expected = Vec::new();
    for number in 0..300 {
        let (first, first_rows) = collection(&mut rng, &format!("{number}a"));
        let (second, second_rows) = collection(&mut rng, &format!("{number}b"));
        let both = [("a.sgf", &first[..]), ("b.sgf", &second[..])];
        let name = format!("{number:03}");
        match rng.u8(..6) {
            0 => both.iter().for_each(|(member, text)| scratch.write(&format!("{name}/{member}"), text)),
            1 => scratch.write(&format!("{name}.zip"), zip(&both)),
            2 => scratch.write(&format!("{name}.zip"), zip_of_namesakes(&[&first, &second])),
            3 => scratch.write(&format!("{name}.tgz"), [gzip(&tar(&both)), vec![0; rng.usize(..2000)]].concat()),
            4 => scratch.write(&format!("{name}.tgz"), both.map(|member| gzip(&tar(&[member]))).concat()),
            _ => {
                let packed = gzip(&tar(&both));
                for (index, volume) in packed.chunks(rng.usize(50..500)).enumerate() {
                    scratch.write(&format!("{name}.tar.gz.{:03}", index + 1), volume);
                }
            }
        }
        for (rows, text) in [(first_rows, first), (second_rows, second)] {
            expected.extend(rows.into_iter().map(|row| (row, text.clone())));
        }
    }
    let rows = scratch.rows("export .");
    let findings = cells(&scratch.rows("validate ."), "file game code");
    for (row, (expected, text)) in rows.iter().zip(&expected) {
        let has = |code: &str| findings.contains(&format!("{}|{}|{code}", row["file"], row["game"]));
        let row_and_text = format!("{row:?}\n{}", String::from_utf8_lossy(text));
        match expected {
            Some(name) => {
                assert!(row["black"] == *name && row["moves"] == "8" && row["verdict"] == "valid", "{row_and_text}")
            }
            None => assert!(has("cut-off") || has("missing-paren"), "{row_and_text}"),
        }
    }
    assert_eq!(rows.len(), expected.len());
}

/// The zip crate refuses to write one name twice, so the names are made equal afterwards.
fn zip_of_namesakes(contents: &[&[u8]; 2]) -> Vec<u8> {
    let mut bytes = zip(&[("same-0.sgf", contents[0]), ("same-1.sgf", contents[1])]);
    for at in memchr::memmem::find_iter(&bytes.clone(), b"same-1.sgf") {
        bytes[at + "same-".len()] = b'0';
    }
    bytes
}

fn four_games() -> Vec<u8> {
    let games = ["a", "b", "c", "d"].map(|name| (format!("{name}.sgf"), game(&format!("PB[{name}]"))));
    tar(&games.each_ref().map(|(name, text)| (name.as_str(), text.as_bytes())))
}

#[test]
fn a_tar_is_read_on_after_a_damaged_or_wiped_member() {
    for (blocks, filler) in [(2..3, 0), (2..4, 0), (2..3, b'x')] {
        let mut bytes = four_games();
        bytes[blocks.start * BLOCK..blocks.end * BLOCK].fill(filler);
        let scratch = Scratch::with([("a.tar", bytes)]);
        assert_eq!(
            scratch.salvaged("export", "a.tar", "black verdict"),
            ["a|valid", "|unreadable", "c|valid", "d|valid"]
        );
        assert_has(&scratch.table("validate a.tar", "code message")[0], &["corrupt-archive|1024 bytes at byte 1024"]);
    }
}

#[test]
fn a_tar_that_stops_between_two_members_is_cut_short() {
    let scratch = Scratch::with([("a.tar", &four_games()[..4 * BLOCK])]);
    assert_eq!(scratch.salvaged("export", "a.tar", "black verdict"), ["a|valid", "b|valid", "|unreadable"]);
}

#[test]
fn joined_or_padded_archives_lose_nothing_in_silence() {
    let scratch = Scratch::with_fixtures("archives");
    for kind in ["tar", "tar.gz", "tar.bz2", "tar.xz", "tar.zst", "zip", "7z"] {
        let mut whole = std::fs::read(scratch.path(&format!("games.{kind}"))).unwrap();
        if kind == "tar" {
            whole.resize(20 * BLOCK, 0);
        }
        scratch.write(&format!("padded.{kind}"), [&whole[..], &[0; 4097]].concat());
        assert_eq!(scratch.table(&format!("export padded.{kind}"), "verdict"), ["valid"; 2], "{kind}");
        scratch.write(&format!("joined.{kind}"), whole.repeat(2));
        let mut verdicts = cells(&parse_csv(&scratch.run(&format!("export joined.{kind}")).stdout), "verdict");
        verdicts.sort();
        let expected = if kind.starts_with("tar") { vec!["valid"; 4] } else { vec!["unreadable", "valid", "valid"] };
        assert_eq!(verdicts, expected, "{kind}");
    }
}

#[test]
fn split_volumes_are_one_archive() {
    let scratch = Scratch::new();
    let whole = std::fs::read(fixture("archives/games.7z")).unwrap();
    for (index, volume) in whole.chunks(whole.len().div_ceil(3)).enumerate() {
        scratch.write(&format!("games.7z.00{}", index + 1), volume);
    }
    for paths in [".", "games.7z.001", "games.7z.001 games.7z.002 games.7z.003"] {
        assert_eq!(scratch.table(&format!("export {paths}"), "moves"), ["1", "2"], "{paths}");
    }
    assert_has(&scratch.table("validate games.7z.002", "message")[0], &["name games.7z.001"]);
    std::fs::remove_file(scratch.path("games.7z.002")).unwrap();
    assert_has(&scratch.table("validate .", "message")[0], &["one of its volumes is missing"]);
}

#[test]
fn a_damaged_7z_is_described_in_words() {
    let whole = std::fs::read(fixture("archives/games.7z")).unwrap();
    let scratch = Scratch::new();
    for at in 6..whole.len() {
        let mut bytes = whole.clone();
        bytes[at] ^= 0x55;
        scratch.write(&format!("{at}.7z"), bytes);
    }
    let findings = scratch.rows("validate .");
    let messages: Vec<_> =
        findings.iter().filter(|row| row["code"] == "corrupt-archive").map(|row| &row["message"]).collect();
    assert!(messages.len() > whole.len() / 2);
    for message in messages {
        assert!(!["(\"", "{", "Checksum", "Bad"].iter().any(|debug| message.contains(debug)), "{message}");
    }
}

#[test]
fn joined_files_of_other_formats_give_a_row_each() {
    for name in ["tygem.gib", "wbaduk.ngf", "pandanet.ugf"] {
        let whole = std::fs::read(fixture(&format!("imports/{name}"))).unwrap();
        let alone = Scratch::with([(name, &whole)]).table("export .", "black moves verdict");
        for text in [whole.repeat(3), whole.trim_ascii_end().repeat(3)] {
            assert_eq!(Scratch::with([(name, text)]).table("export .", "black moves verdict"), [alone[0].as_str(); 3]);
        }
        let with_sgf = [whole, b"\n".to_vec(), game("").into_bytes()].concat();
        let codes = Scratch::with([(name, with_sgf)]).table("validate .", "code");
        assert!(codes.iter().any(|code| code == "bad-import" || code == "text-outside-game"), "{name}");
    }
}

#[test]
fn a_comment_that_quotes_a_game_stays_a_comment() {
    for quotation in ["(;GM[1\\]FF[4\\]PB[x\\]PW[y\\];B[cc\\])", "\n(;GM[1]FF[4]PB[x]PW[y];B[cc])\n", "(;B[cc];W[dd])"]
    {
        let text = game(&format!("PB[b];B[aa]C[see {quotation} for more];W[bb]"));
        assert_eq!(table_of("export", text.repeat(2), "black moves errors"), ["b|2|0"; 2], "{quotation}");
    }
}

#[test]
fn other_files_are_counted_and_those_that_may_hold_games_are_named() {
    let record = game("").into_bytes();
    let scratch = Scratch::with([
        ("g/1.sgf", record.clone()),
        ("g/5.sgf.txt", record.clone()),
        ("g/below/game", record.clone()),
        ("g/below/more.RAR", b"Rar!".to_vec()),
        ("g/games.7z.002", vec![1]),
        ("g/notes.txt", b"See the games.".to_vec()),
        ("g/table.xlsx", zip(&[])),
        ("g/inner.zip", zip(&[("2.sgf", &record), ("3.sgf.bak", &record), ("photo.jpg", b"")])),
    ]);
    let count = "8 other files were skipped: 2 .txt, 1 without an extension, 1 .002, 1 .bak, 1 .jpg, 1 .rar, 1 .xlsx";
    // The last command reads its input twice.
    for command in ["validate g", "export g --jobs 1", "select g --unique"] {
        let summary = scratch.ok(command).stderr;
        let named: Vec<_> =
            summary.lines().filter_map(|line| line.strip_prefix("warning: ")?.split(' ').next()).collect();
        let mut named: Vec<_> = named.iter().map(|name| name.replace('\\', "/")).collect();
        named.sort();
        assert_eq!(
            named,
            ["g/5.sgf.txt", "g/below/game", "g/below/more.RAR", "g/games.7z.002", "g/inner.zip!/3.sgf.bak"]
        );
        assert_has(&summary, &[count]);
    }
    assert_has(&scratch.ok("validate g --exclude '*.txt'").stderr, &["6 other files were skipped"]);
}
