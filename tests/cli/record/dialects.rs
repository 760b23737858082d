//! Charsets, dialects and other formats.

mod dates;
mod phrases;

use encoding_rs::{BIG5, EUC_JP, EUC_KR, GBK, ISO_2022_JP, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

use crate::support::*;

/// Each case is `written => read`, and cases are separated by ` | `.
fn assert_reads(property: &str, column: &str, cases: &str) {
    let cases: Vec<_> = cases.split(" | ").map(|case| case.split_once("=>").unwrap()).collect();
    let games: String = cases.iter().map(|(written, _)| game(&format!("{property}[{}]", written.trim()))).collect();
    for ((written, expected), read) in cases.iter().zip(table_of("export", games, column)) {
        assert_eq!(read, expected.trim(), "{property}[{}]", written.trim());
    }
}

/// The cases are as for [`assert_reads`]. `code` is the one warning that each gets, or is empty if none gets any.
fn assert_reads_and_warns(property: &str, column: &str, code: &str, cases: &str) {
    assert_reads(property, column, cases);
    let written: Vec<_> = cases.split(" | ").map(|case| case.split_once("=>").unwrap().0.trim()).collect();
    let games: String = written.iter().map(|written| game(&format!("{property}[{written}]"))).collect();
    let findings = table_of("validate", games, "game severity code");
    for (written, number) in written.iter().zip(1..) {
        let start = format!("{number}|warning|");
        let codes: String = findings.iter().filter_map(|finding| finding.strip_prefix(&start)).collect();
        assert_eq!(codes, code, "{property}[{written}]");
    }
}

#[test]
fn each_quirk_file_reads_as_labelled() {
    let scratch = Scratch::with_fixtures("quirks");
    let (games, findings) = (scratch.rows("export ."), scratch.rows("validate ."));
    for expected in parse_csv(&scratch.read("expected.csv")) {
        let is_its = |row: &&Row| row["file"] == format!("./{}", expected["file"]);
        let [read] = games.iter().filter(is_its).collect::<Vec<_>>()[..] else {
            panic!("{expected:?} is not one game")
        };
        for column in ["black", "white", "black_rank", "size", "komi", "handicap", "date", "result", "moves"] {
            let is_read = |reading: &str| read[column] == reading.replace("(empty)", "");
            assert!(expected[column].is_empty() || expected[column].split('|').any(is_read), "{column} of {read:?}");
        }
        if !expected["counted"].is_empty() {
            assert_eq!(
                scratch.table(&format!("score {}", expected["file"]), "counted"),
                [expected["counted"].as_str()]
            );
        }
        let (is_reported, has_error) = (findings.iter().any(|row| is_its(&row)), read["errors"] != "0");
        let holds = match expected["findings"].as_str() {
            "no-error" => !has_error,
            "reported" => is_reported && !has_error,
            "damaged" => is_reported && read["verdict"] != "unreadable",
            "illegal" => read["verdict"] == "invalid",
            other => read["verdict"] == other,
        };
        assert!(holds, "{read:?}");
    }
}

#[test]
fn results() {
    assert_reads(
        "RE",
        "result",
        "B+Resign => B+R | w+r => W+R | Black+R => B+R | W+3,5 => W+3.5 | B+1 3/4 => B+3.5 | W+0.25 => W+0.5 | \
         B+1.5 (zi) => B+3 | Jigo => Draw | 0 => Draw | Unfinished => Void | Both lost => Void | B+Offline => B+F | W+illegal => W+F | \
         White resigns. => B+R | Black wins by 2.5 points => B+2.5 | White loses on time => B+T | B+10 {Moves beyond 187 not known} => B+10 | \
         W+0.02 => W+ | B+0.0 => B+ | R+R => Draw | B => B+ | ? => ? | X+ => | 黑胜2又3/4子 => B+5.5 | 白胜四分之三子 => W+1.5 | \
         白胜43.5目 => W+43.5 | 257手黑中押胜 => B+R | 和棋 => Draw | 白胜半目 => W+0.5 | 黑胜三目半 => B+3.5 | 白超时负 => B+T | \
         226수 백불계승 => W+R | 294수 흑0.5집승 => B+0.5 | 흑 1집반승 => B+1.5 | 백 반집승 => W+0.5 | 흑 시간승 => B+T | \
         黒中押し勝ち => B+R | 白３目半勝ち => W+3.5 | 持碁 => Draw | 無勝負 => Void",
    );
}

#[test]
fn a_margin_wins_over_a_remark_after_it() {
    assert_reads(
        "RE",
        "result",
        "B+3.5 time 2:10 => B+3.5 | W+1.5, forfeit disputed => W+1.5 | W+2.5, result disputed => W+2.5 | \
         B+2.5 after White refused to resign => B+2.5 | B+3.5 with 2 stones => B+3.5 | W+4.5, 1/2 hour late => W+4.5 | \
         White wins by 6.5 points in overtime => W+6.5 | 黑胜3目半 白超时罚2点 => B+3.5 | 黑胜1又1/4子 用时间3小时 => B+2.5 | \
         흑 2집반승 시간 초과 => B+2.5 | B+2 stones => B+4 | B+T 3.5 ahead => B+T | B+Time 2:10 => B+T | B+Res => B+R | \
         Black wins at move 150 by resignation => B+R | W+0.02 time => W+T",
    );
}

#[test]
fn a_range_of_dates_has_its_middle_days() {
    assert_reads(
        "DT",
        "date",
        "1930-11-26..28 => 1930-11-26,27,28 | 1930-11-26~28 => 1930-11-26,27,28 | 1930-11-26 to 28 => 1930-11-26,27,28 | \
         1930.11.26-28 => 1930-11-26,27,28 | 26-28 November 1930 => 1930-11-26,27,28 | 26..28.11.1930 => 1930-11-26,27,28 | \
         1930年11月26日至28日 => 1930-11-26,27,28 | 1932-02-28..03-01 => 1932-02-28,29,03-01 | \
         1930-12-30..01-01 => 1930-12-30,31,1931-01-01 | 1930-11-26 - 1930-11-28 => 1930-11-26,27,28 | \
         19301126~19301128 => 1930-11-26,27,28 | 1930..1932 => 1930,1931,1932 | 1930/11/26,28 => 1930-11-26,28 | \
         1938-06-26..12-04 => 1938-06-26,12-04 | 1930-11-26..24 => 1930-11-26 | 26.11-28.11.1930 => 1930",
    );
    for doubtful in ["1938-06-26..12-04", "1930-11-26..24"] {
        assert_eq!(table_of("validate", game(&format!("DT[{doubtful}]")), "code"), ["ambiguous-date"]);
    }
}

#[test]
fn a_time_of_day_is_no_further_date() {
    let times =
        [" 16 21 28", " 09 41 57", " 16 21", " 16.21.28", "-16-21-28", "_16_21_28", "T162128", " 16h21", " 9 05 00"];
    for time in times {
        assert_reads("DT", "date", &format!("2021-03-14{time} => 2021-03-14"));
    }
    assert_reads("DT", "date", "20210314162128 => 2021-03-14 | 14.03.2021 16.21 => 2021-03-14");
}

#[test]
fn what_follows_a_time_is_kept_if_it_is_part_of_the_date() {
    assert_reads(
        "DT",
        "date",
        "Sun Mar 14 15:12:20 JST 2021 => 2021-03-14 | Sun Mar 14 15:12:20 GMT-03:00 2021 => 2021-03-14 | \
         Thu Mar  4 15:12:20 2021 => 2021-03-04 | Sun Mar 14 15:12:20 -0500 2021 => 2021-03-14 | \
         Sun, 14 Mar 2021 15:12:20 +0900 => 2021-03-14 | Mar 14, 2021, 3:12:20 PM => 2021-03-14 | \
         Sun Mar 14 2021 15:12:20 GMT+0900 (JST) => 2021-03-14 | 2021-03-14T15:12:20.123-05:00 => 2021-03-14 | \
         2021-03-14 15:12:20-03 => 2021-03-14 | 2021-03-14 10:00-12:15 => 2021-03-14 | 2021-03-14 15:12, 3 hours => 2021-03-14 | \
         2021年3月17日 星期三 15:12 => 2021-03-17 | 15:12 14 Oct 2021 => 2021-10-14 | \
         2021-03-14 23:52 - 2021-03-16 00:34 => 2021-03-14,15,16 | 2021-03-14 23:52~03-15 00:34 => 2021-03-14,15 | \
         2021-03-14 23:52,2021-03-15 00:34 => 2021-03-14,15 | 2021-03-14T23:52Z/2021-03-15T00:34Z => 2021-03-14,15 | \
         2021年3月14日(日) 23時52分～15日(月) 0時34分 => 2021-03-14,15 | 2021-03-14 10:00 to 2021-03-14 12:00 => 2021-03-14 | \
         Sun Mar 14 23:52:00 2021 - Mon Mar 15 00:34:00 2021 => 2021-03-14,15 | 31.03.2021 23:52 - 14.04.2021 00:34 => 2021-03-31,04-14 | \
         Wed Mar 31 23:52:00 -03 2021 - Thu Apr  1 00:34:00 -03 2021 => 2021-03-31,04-01",
    );
}

#[test]
fn a_day_given_twice_is_one_day() {
    assert_reads(
        "DT",
        "date",
        "2021-03-14,2021-03-14 => 2021-03-14 | 2021-03-14,15,14 => 2021-03-14,15 | 2021/3/14,2021/3/14 => 2021-03-14 | \
         2021-03-14,2021-03-15 => 2021-03-14,2021-03-15",
    );
}

#[test]
fn a_last_move_that_is_a_word_ends_the_game() {
    for word in ["resign", "Time out", "end", "投了"] {
        let scratch = Scratch::with([("a.sgf", game(&format!(";B[aa](;W[bb];B[{word}]C[thanks])(;W[{word}])")))]);
        assert_eq!(scratch.table("export a.sgf", "moves verdict"), ["2|valid"]);
        assert_eq!(scratch.table("validate a.sgf", "code severity"), ["word-as-move|note"; 2]);
        scratch.ok("fix a.sgf -o b.sgf");
        scratch.ok("validate b.sgf --strict");
        assert_has(&scratch.read("b.sgf"), &[&format!("Original B[{word}\\]"), "C[thanks]"]);
    }
    for nodes in [";B[resign];W[aa]", ";B[aabb]", ";B[aab]"] {
        assert_eq!(table_of("validate", game(nodes), "code"), ["bad-move"], "{nodes}");
    }
}

#[test]
fn a_gib_fact_comes_from_whichever_header_has_it() {
    let header =
        "\\[GAMERESULT=black wins by 2.5 points\\]\n\\[GAMEGONGJE=65\\]\n\\[GAMETAG=I:tavi,L:17,M:orla,N:27\\]";
    let scratch = Scratch::with([("a.gib", format!("\\HS\n{header}\n\\HE\n\\GS\nSTO 0 2 1 3 3\n\\GE\n"))]);
    assert_eq!(
        scratch.table("export .", "black black_rank white white_rank komi result"),
        ["orla|1p|tavi|1k|6.5|B+2.5"]
    );
}

#[test]
fn komi() {
    assert_reads(
        "KM",
        "komi",
        "6.50 => 6.5 | 6,5 => 6.5 | .5 => 0.5 | 6. => 6 | 5 1/2 => 5.5 | 0.500000 => 0.5 | -5.5 => -5.5 | 375 => 7.5 | \
         350 => 7 | 650 => 6.5 | 2.75 => 5.5 | 234 => 5.5 | 50 => 50 | 黑贴6.5目 => 6.5 | 黑贴五目半 => 5.5 | 3又3/4子 => 7.5 | \
         6目半 => 6.5 | 6집반 => 6.5 | none => 0 | Reverse, 20p => -20 | 5/5 => | 5.5 or 6.5 => | 1e9 =>",
    );
}

#[test]
fn dates() {
    assert_reads(
        "DT",
        "date",
        "2004-03,04 => 2004-03,04 | 2004-03-30,31,04-01 => 2004-03-30,31,04-01 | 19991230 => 1999-12-30 | \
         2/3 October 1996 => 1996-10-02,03 | August 9, 2001 => 2001-08-09 | 10-11.01.2002 => 2002-01-10,11 | 2001/2/3 => 2001-02-03 | \
         2001.02.03-04 => 2001-02-03,04 | 2021-03-14T19:05:31 => 2021-03-14 | 25/12/2001 => 2001-12-25 | 12/25/2001 => 2001-12-25 | \
         03/04/2001 => 2001 | 1842-03-00 => 1842-03 | 1999-12- => 1999-12 | 1935年9月7日播放 => 1935-09-07 | 昭和10年９月7日 => 1935-09-07 | \
         平成元年1月8日 => 1989-01-08 | 2021년 3월 14일 => 2021-03-14 | 二〇〇一年十二月三日 => 2001-12-03 | 2021-02-29 => | 99-01-02 =>",
    );
    assert_has(&table_of("validate", game("DT[03/04/2001]"), "message")[0], &["day or the month first"]);
}

#[test]
fn ranks_and_rules() {
    assert_reads(
        "BR",
        "black_rank",
        "P9段 => 9p | 15级 => 15k | 9단 => 9d | 9th dan => 9d | 11k+ => 11k | 6d ama => 6d | 初段 => 1d | \
         九段 => 9d | 9DP => 9p | 9p, Honinbo => 9p | 3 KYU => 3k | Meijin => Meijin | 2678? => 2678?",
    );
    assert_reads(
        "RU",
        "rules",
        "jp => japanese | CN => chinese | Japanese Rules => japanese | Ing Goe => ing | NZ => new-zealand | \
         Old Chinese => stone-scoring | Tromp/Taylor => tromp-taylor | 中国规则 => chinese | 한국룰 => korean | W wins jigo => japanese",
    );
    assert_eq!(
        table_of("export", game("KM[7.5]") + &game("KM[6.5]"), "rules rules_assumed"),
        ["chinese|true", "japanese|true"]
    );
}

#[test]
fn a_header_that_cannot_be_right_is_a_warning() {
    for (header, code) in [
        ("DT[2999-01-01]", "impossible-date"),
        ("DT[0202-03-14]", "impossible-date"),
        ("PB[Orla]PW[orla ]", "same-player"),
        ("BR[45d]", "impossible-rank"),
        ("WR[15 dan]", "impossible-rank"),
        ("WR[99级]", "impossible-rank"),
        ("WR[11p]", "impossible-rank"),
        ("KM[65]", "unlikely-komi"),
        ("KM[-400]", "unlikely-komi"),
    ] {
        assert_eq!(table_of("validate", game(header), "code severity"), [format!("{code}|warning")], "{header}");
    }
    let sound = [
        "DT[1253-01]",
        "PB[?]PW[?]",
        "PB[Unknown]PW[unknown]",
        "PB[net]PW[net]KM[45]RU[koSIMPLEscoreAREAtaxNONEsui0]",
        "BR[30k?]WR[2678]",
        "BR[10p]WR[Meijin]",
        "KM[-50]",
        "HA[2]AB[cc][gg]KM[45]",
    ];
    assert_eq!(table_of("validate", sound.map(game).concat(), "message"), [""; 0]);
}

#[test]
fn all_five_handicaps_read_alike() {
    for handicap in ["AB[cg][gc]", ";AB[cg];AB[gc]", ";B[cg];B[gc]", ";B[cg];W[];B[gc]", ""] {
        let read = table_of("export", game(&format!("HA[2]{handicap};W[ee];B[ec]")), "handicap moves errors");
        assert_eq!(read, ["2|2|0"], "{handicap}");
    }
}

#[test]
fn a_move_onto_a_stone_does_not_complete_a_handicap() {
    for opening in ["AB[cg][gc];B[gc]", ";B[cg];B[gc];B[gc]"] {
        let read = table_of("export", game(&format!("HA[3]{opening};W[ee]")), "handicap moves verdict");
        assert_eq!(read, ["2|2|invalid"], "{opening}");
    }
}

#[test]
fn an_implied_handicap_takes_the_layout_that_replays() {
    for (first, assumed) in [("pp", "D16"), ("dd", "Q4")] {
        let found = table_of("validate", format!("(;HA[3];W[{first}])"), "code message");
        assert!(
            found.len() == 1 && found[0].starts_with("implied-handicap") && found[0].ends_with(assumed),
            "{found:?}"
        );
    }
}

#[test]
fn charsets_are_found_whether_ca_is_missing_or_wrong() {
    for (encoding, name, rank) in [
        (GBK, "黑方錦註", "三段"),
        (BIG5, "黑方功包", "三段"),
        (SHIFT_JIS, "黒番の能江", "三段"),
        (EUC_JP, "黒番のひと", "三段"),
        (EUC_KR, "검은돌", "3단"),
        (WINDOWS_1252, "Négro façade", "3d"),
        (WINDOWS_1251, "Чёрные камни играют", "3d"),
    ] {
        for declared in ["", "CA[UTF-8]", "CA[ISO-8859-1]"] {
            let text = format!("(;{declared}PB[{name}]BR[{rank}];B[aa])");
            let read = table_of("export", encoding.encode(&text).0, "black black_rank moves");
            assert_eq!(read, [format!("{name}|3d|1")], "{} {declared}", encoding.name());
        }
    }
}

#[test]
fn chinese_names_alone_are_not_taken_for_japanese() {
    assert_eq!(table_of("export", GBK.encode("(;PB[李昌镐]PW[俞斌])").0, "white"), ["俞斌"]);
}

#[test]
fn a_declared_charset_that_fits_wins_over_bytes_that_look_like_utf8() {
    let mut rng = fastrand::Rng::with_seed(2312);
    let mut character = || [rng.u8(0xB0..=0xF6), rng.u8(0xA1..=0xFE)];
    let names: Vec<_> = (0..2000).map(|_| [character(), character()].concat()).collect();
    let text: Vec<_> = names.iter().map(|name| [b"(;CA[gb2312]PB[", &name[..], b"]PW[w])"].concat()).collect();
    let expected: Vec<_> = names.iter().map(|name| GBK.decode(name).0).collect();
    assert_eq!(table_of("export", text.concat(), "black"), expected);
}

#[test]
fn iso_2022_jp_is_read_although_its_bytes_are_ascii() {
    // These characters have the bytes of `]` and of a backslash.
    let record = |declared: &str| format!("(;GM[1]FF[4]{declared}PB[ポンそ]PW[ボール];B[aa])\n");
    let text = [record("CA[ISO-2022-JP]"), record("CA[ISO-2022-JP]"), record("")].concat();
    let bytes = ISO_2022_JP.encode(&text).0;
    assert_eq!(table_of("export", &bytes, "black white moves"), ["ポンそ|ボール|1"; 3]);
    assert_eq!(table_of("validate", &bytes, "game code"), ["3|charset-guessed"]);
    let mislabelled = ["CA[UTF-8]", "CA[Shift_JIS]", "CA[ISO-8859-1]"].map(record).concat();
    let bytes = ISO_2022_JP.encode(&mislabelled).0;
    assert_eq!(table_of("export", &bytes, "black white moves"), ["ポンそ|ボール|1"; 3]);
    assert_eq!(table_of("validate", &bytes, "code"), ["charset-guessed"; 3]);
    let damaged = b"(;PB[\x1B$B%]%s\x1B(B]C[\xFF];B[aa])";
    assert_eq!(table_of("export", damaged, "black"), ["ポン"]);
    assert_eq!(table_of("validate", damaged, "code"), ["charset-guessed", "damaged-text"]);
    assert_eq!(table_of("validate", game("C[\x1B[1mbold\x1B(B\x1B[m]"), "code"), [""; 0]);
    assert_eq!(table_of("validate", "(;C[\x1B[1mbold];B[aa])", "code"), [""; 0]);
}

#[test]
fn latin1_is_a_guess_unless_it_is_declared() {
    assert_eq!(table_of("validate", b"(;PB[Ren\xE9])(;CA[ISO-8859-1]PB[Ren\xE9])", "game code"), ["1|charset-guessed"]);
}

#[test]
fn utf8_with_a_cut_name_needs_a_reason_to_be_believed() {
    let findings = |header: &str| {
        table_of("validate", [format!("(;{header}PB[黑方").as_bytes(), b"\xE6\x89];B[aa])"].concat(), "code")
    };
    assert_eq!(findings("CA[UTF-8]"), ["damaged-text"]);
    assert_eq!(findings("AP[foxwq:1]"), ["charset-undeclared", "damaged-text"]);
    assert_eq!(findings("")[0], "charset-guessed");
}

#[test]
fn damaged_utf8_loses_one_character_and_never_a_bracket() {
    let text = ["(;PB[黑方".as_bytes(), b"\xE6?\x8B", "手]PW[白方".as_bytes(), b"\xE6\x89];B[aa])"].concat();
    assert_eq!(table_of("export", text, "black white moves"), ["黑方\u{FFFD}手|白方\u{FFFD}|1"]);
}

#[test]
fn second_bytes_may_be_escaped_or_missing() {
    let read = |name: &[u8]| {
        table_of("export", [b"(;CA[Shift_JIS]PB[", name, b"]PW[w];B[aa])"].concat(), "black white").remove(0)
    };
    assert_eq!(read(b"\x94\x5C"), "能|w");
    assert_eq!(read(b"\x8D\x5C\x5D\x94\x5C\x5C"), "江能|w");
    assert_eq!(read(b"\x8D\x95\x94"), "黒\u{FFFD}|w");
}

#[test]
fn utf16_and_the_override() {
    let text = "\u{FEFF}(;PB[黑];B[aa])(;PB[白])";
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_eq!(table_of("export", text.encode_utf16().flat_map(unit).collect::<Vec<_>>(), "black"), ["黑", "白"]);
    }
    assert_eq!(table_of("export --encoding gbk", EUC_KR.encode("(;PB[바둑])").0, "black"), ["官迪"]);
}

#[test]
fn gib_ngf_and_ugf_are_imported() {
    let scratch = Scratch::with_fixtures("imports");
    assert_eq!(
        scratch.table("export .", "black black_rank white date komi handicap result moves passes errors"),
        [
            "黒番|2k|白番|2021-03-14|-5.5|2|B+R|2|1|0",
            "흑돌|3k|백돌|2021-03-14|0.5|3|W+3.5|4|1|0",
            "black|9p|white|2021-03-14|6.5|0|W+R|3|1|0",
        ]
    );
    assert_eq!(scratch.table("export . --table moves", "point").join(" "), "R4 pass Q4 R6 pass C14 R16 pass D16");
    scratch.write("wbaduk.ngf", scratch.read("wbaduk.ngf").replace("EEEE", "REER").replace('\n', ""));
    assert_eq!(
        scratch.table("validate wbaduk.ngf --ignore nonstandard-date,nonstandard-result", "code line move"),
        ["occupied-point|15|3"]
    );
}

#[test]
fn a_reference_diagram_is_no_part_of_the_game() {
    let diagram = "RN[1]PT[2];B[pd];W[dp]C[Or this :) (maybe)];B[dd]";
    for between in [format!("({diagram})"), format!("(;{diagram})"), format!("({diagram})\n({diagram})C[So]")] {
        for rest in [";B[qp];W[dd]", "(;B[qp];W[dd])(;B[pp])"] {
            let scratch = Scratch::with([("a.sgf", format!("(TE[Final];B[pd];W[dp]{between}{rest})(;B[aa])"))]);
            assert_eq!(scratch.table("export a.sgf", "moves errors"), ["4|0", "1|0"], "{between}{rest}");
            assert!(!scratch.ok("edit a.sgf --strip variations -o -").stdout.contains("RN"), "{between}{rest}");
            scratch.ok("fix a.sgf -o b.sgf");
            assert_eq!(scratch.table("export b.sgf", "moves verdict"), ["4|valid", "1|valid"]);
            assert_has(&scratch.read("b.sgf"), &["Or this"]);
        }
    }
    assert_eq!(table_of("export", "(;B[pd](;RN[1]W[dp];B[dd])(;W[dd]))", "moves"), ["3"]);
}

#[test]
fn star_points_between_passes_are_a_handicap() {
    let games = [
        ";B[pp];W[];B[dd];W[];B[pd];W[nq]",
        ";B[pp];W[];B[dc];W[nq]",
        "KM[7.5];B[pp];W[];B[dd];W[nq]",
        ";B[pp];W[];B[dd];W[];B[]",
    ];
    let games = games.map(|moves| format!("(;SZ[19]{moves})")).concat();
    assert_eq!(table_of("export", games, "handicap moves"), ["3|1", "0|4", "0|4", "0|5"]);
}
