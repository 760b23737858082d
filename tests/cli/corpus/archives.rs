//! Archives, read in place.

use std::io::{Cursor, Write};

use crate::support::*;

pub fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in members {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Says that its member has a compression that sgfkit lacks.
pub fn zip_in_ppmd() -> Vec<u8> {
    let mut bytes = zip(&[("a.sgf", b"(;)")]);
    let index = memchr::memmem::find(&bytes, b"PK\x01\x02").unwrap();
    bytes[8] = 98;
    bytes[index + 10] = 98;
    bytes
}

pub fn tar(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, content) in members {
        let mut header = tar::Header::new_ustar();
        header.set_size(content.len() as u64);
        archive.append_data(&mut header, name, *content).unwrap();
    }
    archive.into_inner().unwrap()
}

pub fn gzip(content: &[u8]) -> Vec<u8> {
    let mut stream = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    stream.write_all(content).unwrap();
    stream.finish().unwrap()
}

const KINDS: [&str; 7] = ["7z", "tar", "tar.bz2", "tar.gz", "tar.xz", "tar.zst", "zip"];

#[test]
fn every_kind_reads_from_a_path_a_folder_and_a_pipe() {
    let scratch = Scratch::with_fixtures("archives");
    for name in KINDS.map(|kind| format!("games.{kind}")) {
        let expected = |name: &str| [format!("{name}!/a/one.sgf|1"), format!("{name}!/a/two.SGF|2")];
        assert_eq!(scratch.table(&format!("export {name}"), "file moves"), expected(&name));
        let piped = scratch.pipe("export - --raw-text", &std::fs::read(scratch.path(&name)).unwrap());
        assert_eq!(cells(&parse_csv(&piped.stdout), "file moves"), expected("-"));
    }
    assert_eq!(scratch.rows("export .").len(), 2 * KINDS.len() + 1);
    assert_eq!(scratch.table("export gbk-names.zip", "file"), ["gbk-names.zip!/围棋名人战.sgf"]);
    assert_eq!(scratch.table("export games.zip --exclude 'one.*'", "moves"), ["2"]);
}

#[test]
fn a_cut_archive_is_an_error_and_keeps_its_first_games() {
    let scratch = Scratch::with_fixtures("archives");
    for kind in KINDS {
        let whole = std::fs::read(scratch.path(&format!("games.{kind}"))).unwrap();
        let name = format!("cut.{kind}");
        scratch.write(&name, &whole[..if kind == "tar" { 2570 } else { whole.len() - 6 }]);
        assert!(scratch.table(&format!("validate {name}"), "code").contains(&"corrupt-archive".to_owned()), "{kind}");
        let keeps_games = scratch.salvaged("export", &name, "verdict").contains(&"valid".to_owned());
        assert!(keeps_games || kind == "7z", "{kind}");
    }
}

#[test]
fn archives_nest_two_deep() {
    let inner = zip(&[("a.sgf.gz", &gzip(game("").as_bytes()))]);
    let two = zip(&[("inner.zip", &inner)]);
    let scratch =
        Scratch::with([("three.zip", zip(&[("two.zip", &two), ("b.sgf", game("").as_bytes())])), ("two.zip", two)]);
    assert_eq!(scratch.table("export two.zip", "file verdict"), ["two.zip!/inner.zip!/a.sgf.gz|valid"]);
    assert_eq!(scratch.salvaged("export", "three.zip", "verdict"), ["unreadable", "valid"]);
    assert_eq!(scratch.table("validate three.zip", "code"), ["archive-limit"]);
}

#[test]
fn a_zip_may_start_with_a_split_marker() {
    let plain = zip(&[("a.sgf", game("").as_bytes()), ("b.sgf", game("").as_bytes())]);
    for marker in [b"PK\x07\x08", b"PK00"] {
        let marked = [marker, &plain[..]].concat();
        let scratch = Scratch::with([("a.zip", &marked[..]), ("cut.zip", &marked[..marked.len() - 30])]);
        assert_eq!(scratch.table("export a.zip", "file verdict"), ["a.zip!/a.sgf|valid", "a.zip!/b.sgf|valid"]);
        assert_eq!(scratch.salvaged("export", "cut.zip", "verdict"), ["valid", "valid", "unreadable"]);
    }
}

#[test]
fn links_labels_and_the_attribute_files_of_macos_are_no_games() {
    let mut zipped = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = zip::write::SimpleFileOptions::default();
    zipped.add_symlink("link.sgf", "a.sgf", options).unwrap();
    for name in ["a.sgf", "__MACOSX/._a.sgf", "__MACOSX\\._a.sgf"] {
        zipped.start_file(name, options).unwrap();
        zipped.write_all(if name == "a.sgf" { b"(;SZ[9])" } else { b"\0\x05\x16\x07" }).unwrap();
    }
    let header = |name: &str, kind: u8| {
        let mut header = tar::Header::new_gnu();
        header.set_path(name).unwrap();
        header.set_entry_type(tar::EntryType::new(kind));
        // GNU tar leaves out the size of a label.
        if kind != b'V' {
            header.set_size(0);
        }
        header.set_cksum();
        header.as_bytes().to_vec()
    };
    let tarred =
        [header("label.sgf", b'V'), header("hard.sgf", b'1'), header("soft.sgf", b'2'), tar(&[("a.sgf", b"(;SZ[9])")])];
    let scratch = Scratch::with([("a.zip", zipped.finish().unwrap().into_inner()), ("b.tar", tarred.concat())]);
    assert_eq!(scratch.table("export .", "file verdict"), ["./a.zip!/a.sgf|valid", "./b.tar!/a.sgf|valid"]);
    let summary = scratch.ok("validate .").stderr;
    assert!(summary.contains("3 links in archives were skipped") && !summary.contains("warning:"), "{summary}");
}

#[test]
fn a_record_with_the_name_of_an_attribute_file_gets_a_warning() {
    let members: [(&str, &[u8]); 2] = [("a.sgf", b"(;SZ[9])"), ("._g.sgf", b"(;SZ[9])")];
    let scratch = Scratch::with([members[0], members[1], ("b.zip", &zip(&members))]);
    let summary = scratch.run("validate .").stderr;
    assert_has(&summary, &["./._g.sgf was skipped, but it looks like a record", "b.zip!/._g.sgf was skipped"]);
}

#[test]
fn an_unknown_compression_is_not_called_damage() {
    let scratch = Scratch::with([("a.zip", zip_in_ppmd())]);
    let expected = "unsupported-compression|cannot unpack it: compression method not supported: 98";
    assert_eq!(scratch.table("validate a.zip", "code message"), [expected]);
}

#[test]
fn all_names_of_an_archive_are_in_one_charset() {
    // Alone, the first would pass for another charset, and the second for UTF-8.
    let names = ["决赛.sgf", "陆.sgf", "名人战第一局.sgf", "半决赛第二局.sgf"];
    let encoded = names.map(|name| encoding_rs::GBK.encode(name).0.into_owned());
    // The crates write only UTF-8, so the names are put in afterwards.
    let stand_ins: Vec<_> =
        encoded.iter().zip('w'..).map(|(name, letter)| letter.to_string().repeat(name.len())).collect();
    let members: Vec<_> = stand_ins.iter().map(|name| (name.as_str(), &b"(;SZ[9])"[..])).collect();
    let mut zipped = zip(&members);
    let mut tarred = tar(&members);
    for (index, (name, stand_in)) in encoded.iter().zip(&stand_ins).enumerate() {
        for at in memchr::memmem::find_iter(&zipped.clone(), stand_in) {
            zipped[at..][..name.len()].copy_from_slice(name);
        }
        let block = &mut tarred[index * 1024..][..512];
        let mut header = tar::Header::from_byte_slice(block).clone();
        header.as_old_mut().name[..name.len()].copy_from_slice(name);
        header.set_cksum();
        block.copy_from_slice(header.as_bytes());
    }
    let cut = zipped[..zipped.len() - 30].to_vec();
    let scratch = Scratch::with([("a.zip", zipped), ("a.tgz", gzip(&tarred)), ("cut.zip", cut)]);
    for archive in ["a.zip", "a.tgz", "cut.zip"] {
        assert_eq!(
            cells(&parse_csv(&scratch.run(&format!("export {archive}")).stdout), "file")[..4],
            names.map(|name| format!("{archive}!/{name}"))
        );
    }
}
