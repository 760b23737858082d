//! `fix`.

use crate::corpus::archives::zip;
use crate::support::*;

fn fixed(text: impl AsRef<[u8]>) -> String {
    Scratch::with([("a.sgf", text)]).ok("fix a.sgf -o -").stdout
}

#[test]
fn fixed_files_say_the_same_pass_strict_and_stay_fixed() {
    for folder in ["quirks", "findings", "imports"] {
        let scratch = Scratch::with_fixtures(folder);
        _ = std::fs::remove_file(scratch.path("merge-conflict.sgf"));
        let facts = "black white size rules komi handicap date result moves black_captures white_captures fingerprint";
        let before = scratch.table("export . --only-verdict valid,warning,invalid", facts);
        scratch.ok("fix . --out-dir out");
        assert_eq!(scratch.table("export out --only-verdict valid,warning,invalid", facts), before);
        assert_eq!(scratch.ok("fix out --check").stdout.matches("fixed[").count(), 0);
        let errors = |flags| {
            scratch
                .table(&format!("validate out {flags}"), "severity file code")
                .into_iter()
                .filter(|row| row.starts_with("error"))
                .collect::<Vec<_>>()
        };
        assert_eq!(errors("--strict"), errors(""));
    }
}

#[test]
fn inferred_and_unreadable_values_are_kept_in_gc() {
    let text = fixed("From: a mail\n(;GC[own words]KM[0]DT[soon]AP[foxwq]XY[kept];B[pd]C[a ] b](;W[dd])(;W[dp]))");
    assert_has(
        &text,
        &["KM[6.5]", "GC[own words\nOriginal text: From: a mail", "Original KM[0\\]", "Original DT[soon\\]"],
    );
    assert_has(&text, &["XY[kept]", "C[a \\] b]", "(;W[dd])\n(;W[dp]))"]);
}

#[test]
fn old_properties_handicaps_and_mixed_nodes_become_standard() {
    let body = |text: &str| fixed(text).replace('\n', "").replace("(;GM[1]FF[4]CA[UTF-8]SZ[19]", "");
    assert_eq!(
        body("(;FF[3];Black[aa]L[bb][cc]M[aa][dd]TE[1]BM[1]VW[aa][ee])"),
        ";B[aa]LB[bb:A][cc:B]MA[dd]TR[aa]IT[]VW[aa:ee])"
    );
    assert_eq!(body("(;HA[2];B[dd];W[];B[pp]C[kept];W[tt])"), "HA[2]AB[dd][pp];C[kept];W[])");
    assert_eq!(body("(;B[aa]AW[bb]W[cc])"), "AW[bb];B[aa];W[cc])");
}

#[test]
fn any_opening_keeps_its_moves_and_handicap() {
    const NODES: [&str; 10] =
        [";B[cc]", ";B[gg]", ";B[cg]", ";B[gc]", ";B[]", ";W[]", ";W[ee]", ";AB[gc]", ";AE[cc]", ";PL[W]"];
    let mut rng = fastrand::Rng::with_seed(1);
    let mut opening = || {
        let root = ["", "HA[2]", "HA[3]", "HA[4]"][rng.usize(..4)];
        game(&(0..rng.usize(1..7)).fold(root.to_owned(), |text, _| text + NODES[rng.usize(..NODES.len())]))
    };
    let games: Vec<_> = (0..3000).map(|_| opening()).collect();
    let read = |text| table_of("export", text, "handicap moves passes");
    let (before, after) = (read(games.concat()), read(fixed(games.concat())));
    assert_eq!((before.len(), after.len()), (games.len(), games.len()));
    for ((game, before), after) in games.iter().zip(before).zip(after) {
        assert_eq!(before, after, "{game}");
    }
}

#[test]
fn check_and_diff_write_nothing_and_a_clean_file_is_left_as_it_is() {
    let (clean, dirty) = (game("KM[6.50] ;B[aa]"), game("KM[650]"));
    let scratch = Scratch::with([("clean.sgf", &clean), ("dirty.sgf", &dirty)]);
    let run = scratch.run("fix . --check");
    assert_eq!(run.status, 1);
    assert_has(&run.stdout, &["dirty.sgf:1:27: would fix[scaled-komi]", "would keep KM[650] in GC"]);
    assert_has(&scratch.ok("fix . --diff").stdout, &["--- ./dirty.sgf", "\n-(;GM[1]", "KM[6.5]"]);
    assert_eq!(
        (scratch.ok("fix clean.sgf --check").stdout, fixed(&clean), scratch.read("dirty.sgf")),
        (String::new(), clean, dirty)
    );
    scratch.fails("fix .", "--out-dir");
}

#[cfg(unix)]
#[test]
fn in_place_keeps_permissions_and_never_loses_bytes() {
    use std::os::unix::fs::PermissionsExt;
    let scratch = Scratch::with([("a.sgf", game("KM[650]")), ("cut.sgf", game("KM[650]") + "(;GM[1]FF[4];B[a")]);
    for name in ["findings/damaged-text.sgf", "imports/tygem.gib"] {
        scratch.write(name, std::fs::read(fixture(name)).unwrap());
    }
    std::fs::set_permissions(scratch.path("a.sgf"), PermissionsExt::from_mode(0o640)).unwrap();
    scratch.refuses("fix . --in-place", "tygem.gib: the file is left alone");
    assert!(scratch.read("a.sgf").contains("KM[6.5]") && scratch.read("imports/tygem.gib").starts_with("\\HS"));
    assert_has(&scratch.read("cut.sgf"), &["Original text: B[a"]);
    assert_has(&scratch.read("findings/damaged-text.sgf"), &["SKCA[UTF-8:e63fb9]"]);
    assert_eq!(scratch.path("a.sgf").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn outputs_neither_collide_nor_escape_nor_land_on_inputs() {
    let (scratch, text) = (Scratch::with([("in/a.sgf", game("PB[real]"))]), game("").into_bytes());
    scratch.write("in/a.gib", std::fs::read(fixture("imports/tygem.gib")).unwrap());
    scratch.write("in/a.ngf", std::fs::read(fixture("imports/wbaduk.ngf")).unwrap());
    scratch.write("in/z.zip", zip(&[("../../up.sgf", &text), ("/up.sgf", &text), ("up.sgf/x.sgf", &text)]));
    scratch.ok("fix in --out-dir out");
    assert_eq!(scratch.list("out"), ["a.gib.sgf", "a.ngf.sgf", "a.sgf", "z/up-2.sgf", "z/up.sgf", "z/up.sgf_/x.sgf"]);
    assert!(scratch.read("out/a.sgf").contains("real") && scratch.list(".").len() == 10);
    scratch.fails("fix in --out-dir in", "holds some of the inputs");
    scratch.fails("fix in/a.sgf --out-dir in", "refusing to overwrite");
}

#[test]
fn a_wrong_charset_can_be_corrected_after_the_conversion() {
    let names = b"PB[\xb9\xc5\xc1\xa6]PW[\xbf\xc2\xbd\xe0]";
    for (label, flags) in
        [("", ""), ("CA[EUC-KR]", ""), ("", "--encoding latin1"), ("", "--encoding shift_jis"), ("", "--encoding gbk")]
    {
        let scratch = Scratch::with([("a.sgf", [format!("(;{label}KM[6,5]").as_bytes(), names, b";B[aa])"].concat())]);
        scratch.ok(&format!("fix a.sgf --in-place {flags}"));
        scratch.ok(&format!("fix a.sgf --check {flags}"));
        scratch.ok("edit a.sgf --set PC=😀 --in-place");
        assert_eq!(
            scratch.table("export a.sgf --encoding gbk", "black white place"),
            ["古力|柯洁|😀"],
            "{label}{flags}"
        );
        scratch.ok("fix a.sgf --encoding gbk --in-place");
        assert_has(&scratch.read("a.sgf"), &["PB[古力]PW[柯洁]", "PC[😀]", "SKCA[gb18030]"]);
    }
    assert_eq!(table_of("export --encoding latin1", game("PB[Köln]"), "black"), ["Köln"]);
}

#[test]
fn no_wrong_charset_costs_a_name_or_a_result() {
    let records = [
        "(;SZ[19]RE[黑胜3目]PB[吴清源]PW[木谷实];B[pd])",
        "(;SZ[19]PB[杨晖]PW[芮乃伟];B[pd]C[好棋，黑先手])",
        "(;SZ[19]PB[杨晖]KM[黑贴五目半]RE[黑胜3目]DT[2002年3月9日];B[pd])",
    ];
    for record in records {
        for wrong in ["utf-8", "shift_jis", "big5", "euc-kr", "latin1"] {
            let scratch = Scratch::with([("a.sgf", encoding_rs::GBK.encode(record).0.into_owned())]);
            let read = || scratch.table("export a.sgf --encoding gbk", "black white komi result date");
            let before = read();
            scratch.run(&format!("fix a.sgf --in-place --encoding {wrong}"));
            assert_eq!(read(), before, "{wrong}");
            scratch.ok("fix a.sgf --in-place --encoding gbk");
            assert_eq!(scratch.table("export a.sgf", "black white komi result date"), before, "{wrong}");
        }
    }
    // IBM's and NEC's codes for one character.
    let scratch = Scratch::with([("a.sgf", b"(;CA[Shift_JIS]PB[\xee\xe0\x8b\xb4];B[pd])")]);
    scratch.ok("fix a.sgf --in-place");
    assert_has(&scratch.read("a.sgf"), &["PB[髙橋]", "SKCA[Shift_JIS::eee0]"]);
}

#[test]
fn after_a_repair_in_place_nothing_is_left_to_do_and_nothing_is_lost() {
    let crowded = format!("(;FF[4]GM[1]SZ[9]AP[foxwq]SZ[19]KM[6.5]{})", ";B[pd];W[dp]".repeat(60));
    for (record, kept) in [
        (&b"(;FF[4]CA[UTF-8]AP[foxwq]KM[650]PB[\xe4\xba\x91\xe6\x9d];B[pd])"[..], "SKCA[UTF-8:e69d]"),
        (b"(;FF[4]CA[GB2312]PB[\xb9\xc5\xc1\xa6\xb9]PW[b];B[pd])", "SKCA[GB2312:b9]"),
        (b"(;FF[4];B[pd];W[d", "Original text: W[d"),
        (crowded.as_bytes(), "Original SZ[19"),
    ] {
        let scratch = Scratch::with([("a.sgf", record)]);
        scratch.ok("fix a.sgf --in-place");
        scratch.ok("fix a.sgf --check");
        assert_has(&scratch.read("a.sgf"), &[kept]);
    }
}

#[test]
fn a_repair_keeps_the_fingerprint_whatever_a_node_sets_up() {
    let mut random = fastrand::Rng::with_seed(29);
    let mut record = || {
        let mut property = || {
            let areas =
                (0..random.usize(1..3)).map(|_| random.choice(["[aa]", "[ba]", "[bb]", "[aa:bb]", "[ba:cb]"]).unwrap());
            let areas: String = areas.collect();
            random.choice(["AB", "AW", "AE"]).unwrap().to_owned() + &areas
        };
        let [first, second, third, fourth] = [(); 4].map(|()| property());
        format!("(;SZ[9];B[ee];W[gg]{first}{second}PL[B]{third};{fourth};B[gc])\n")
    };
    let scratch = Scratch::with([("a.sgf", (0..300).map(|_| record()).collect::<String>())]);
    scratch.ok("fix a.sgf -o b.sgf");
    assert_eq!(scratch.table("export b.sgf", "fingerprint"), scratch.table("export a.sgf", "fingerprint"));
}
