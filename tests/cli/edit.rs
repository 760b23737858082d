//! `edit` and `fix --only` change what they are asked to, and no other byte.

mod foreign;
mod privacy;
mod proof;

use crate::support::*;

fn edited(record: &str, changes: &str) -> String {
    let scratch = Scratch::with([("a.sgf", record)]);
    scratch.ok(&format!("edit a.sgf {changes} --in-place"));
    scratch.read("a.sgf")
}

#[test]
fn headers_are_set_removed_and_replaced_where_they_stand() {
    let record = "(;SZ[9]\r\nEV[Old cup]\r\nPC[here]\r\nXY[1] ;B[aa]C[PC[x\\]])\r\n";
    assert_eq!(edited(record, "--set ev=a]b"), record.replace("Old cup", "a\\]b"));
    assert_eq!(edited(record, "--set RO=2"), record.replace("XY[1]", "XY[1]RO[2]"));
    assert_eq!(edited(record, "--remove PC,XY"), record.replace("PC[here]\r\nXY[1]", ""));
    assert_eq!(edited(record, "--replace EV Old New"), record.replace("Old", "New"));
    assert_eq!(edited(record, "--set EV=碁"), record.replace("Old cup", "碁").replace("XY[1]", "XY[1]CA[UTF-8]"));
}

#[test]
fn a_record_keeps_its_charset_if_that_can_hold_the_change() {
    let gbk = |text: &str| encoding_rs::GBK.encode(text).0.into_owned();
    let scratch = Scratch::with([("a.sgf", gbk("(;CA[GBK]PB[古力]PW[常昊];B[aa])"))]);
    scratch.ok("edit a.sgf --set PW=李昌镐 --in-place");
    assert_eq!(std::fs::read(scratch.path("a.sgf")).unwrap(), gbk("(;CA[GBK]PB[古力]PW[李昌镐];B[aa])"));
    assert_eq!(scratch.ok("edit a.sgf --set RO=1 -o -").stdout, "(;CA[UTF-8]PB[古力]PW[李昌镐]RO[1]SKCA[GBK];B[aa])\n");
    scratch.write("b.sgf", b"(;CA[ISO-8859-1]PB[Jos\xE9])");
    scratch.ok("edit b.sgf --set PW=古力 --in-place");
    assert_eq!(scratch.read("b.sgf"), "(;CA[UTF-8]PB[José]PW[古力]SKCA[ISO-8859-1])");
}

#[test]
fn parts_are_stripped() {
    let record = "(;SZ[9]TM[60]C[a];B[aa]BL[5]TR[aa]\n(;W[bb]C[b]XY[c](;B[cc])\n(;B[dd]))\n(;W[ee]LB[aa:x]))\n";
    assert_eq!(edited(record, "--strip variations"), "(;SZ[9]TM[60]C[a];B[aa]BL[5]TR[aa]\n;W[bb]C[b]XY[c];B[cc])\n");
    assert_eq!(
        edited(record, "--strip comments,times,markup,XY"),
        "(;SZ[9]TM[60];B[aa]\n(;W[bb](;B[cc])\n(;B[dd]))\n(;W[ee]))\n"
    );
}

#[test]
fn a_shortened_game_says_so_and_keeps_its_earlier_variations() {
    let record = "(;SZ[9]AB[ii];W[aa](;B[bb];W[cc](;B[dd])(;B[ee]))(;B[ff]))";
    let note = |last| format!("GC[The moves after move {last} are omitted.]");
    assert_eq!(edited(record, "--stop-after 2"), format!("(;SZ[9]AB[ii]{};W[aa](;B[bb])(;B[ff]))", note(2)));
    assert_eq!(edited(record, "--stop-after 0"), format!("(;SZ[9]AB[ii]{})", note(0)));
    assert_eq!(edited(record, "--stop-after 4"), record);
    let short = edited(&game(&format!("KM[0]RE[B+9]{WALLS};B[];W[];B[aa]")), "--stop-after 20");
    assert_eq!(table_of("score", short, "confidence"), ["low"]);
}

#[test]
fn turning_moves_the_markup_and_the_sides_of_the_board() {
    let record = "(;SZ[5:3]AB[aa:ba];W[eb]TR[eb]LB[aa:x]AR[aa:ec];B[];W[tt])";
    assert_eq!(edited(record, "--rotate 90"), "(;SZ[3:5]AB[ca:cb];W[be]TR[be]LB[ca:x]AR[ca:ae];B[];W[tt])");
    assert_eq!(edited(record, "--mirror left-right"), "(;SZ[5:3]AB[da:ea];W[ab]TR[ab]LB[ea:x]AR[ea:ac];B[];W[tt])");
    assert_eq!(edited(&edited(record, "--rotate 90"), "--rotate 270"), record);
    assert_eq!(edited("(;HA[2];W[qq])", "--rotate 90"), "(;HA[2]AB[dd][pp];W[cq])");
}

#[test]
fn every_turned_copy_has_one_standard_form() {
    for standard in ["(;B[qd];W[dd];B[pq])", "(;B[pd];W[dd];B[pp])", "(;HA[3]AB[pd][dp][pp];W[dd];B[fc])"] {
        for turn in ["--rotate 90", "--rotate 180", "--mirror top-bottom", "--rotate 270 --mirror diagonal"] {
            let back = edited(&edited(standard, turn), "--standard-corner");
            assert_eq!(
                table_of("export --table moves", &back, "point"),
                table_of("export --table moves", standard, "point"),
                "{turn}"
            );
        }
    }
}

#[test]
fn swapped_colours_give_the_same_players_the_same_result() {
    let record = game(&format!("PB[Ann]BR[3d]PW[Bo]KM[7.5]RE[B+1.5]{WALLS};B[]BL[3];W[]"));
    let swapped = edited(&record, "--swap-colors");
    assert_eq!(
        table_of("export", &swapped, "black white white_rank komi rules result verdict"),
        ["Bo|Ann|3d|-7.5|chinese|W+1.5|valid"]
    );
    assert_eq!(table_of("score", &swapped, "counted"), ["W+1.5"]);
    let plain = game("KM[6.5]RE[W+Resign];B[aa]V[2];W[bb]");
    assert_eq!(edited(&edited(&plain, "--swap-colors"), "--swap-colors"), plain);
    let handicap = game(&format!("RU[Chinese]HA[2]KM[0.5]AB[ac][ag];W[hh]{WALLS};B[];W[]"));
    let counts =
        [handicap.clone(), edited(&handicap, "--swap-colors")].map(|record| table_of("score", record, "counted"));
    assert_eq!(counts, [["B+6.5"], ["W+6.5"]]);
}

#[test]
fn filters_choose_the_games_and_the_rest_stay() {
    let [ann, bo] = ["Ann", "Bo"].map(|name| game(&format!("PB[{name}]")));
    let scratch = Scratch::with([("a.sgf", ann.clone() + &bo), ("players.csv", "name,alias\nAnna,ann".to_owned())]);
    assert_eq!(scratch.run("edit a.sgf --set RO=1 --check").status, 1);
    assert_has(&scratch.ok("edit a.sgf --set PB=Cy --diff").stdout, &["+(;GM[1]FF[4]CA[UTF-8]SZ[9]PB[Cy])"]);
    assert_eq!(scratch.ok("edit a.sgf --only-player Bo --set RO=1 -o -").stdout, game("PB[Bo]RO[1]"));
    scratch.ok("edit a.sgf --only-player Bo --set RO=1 --in-place");
    scratch.ok("edit a.sgf --players players.csv --write-names --in-place");
    assert_eq!(scratch.read("a.sgf"), game("PB[Anna]") + &game("PB[Bo]RO[1]"));
    scratch.ok("edit a.sgf --only-player Bo --set RO=1 --check");
}

#[test]
fn a_diff_has_three_lines_of_context() {
    let lines: String = (2..20).map(|line| format!("X{}[{line}]\n", (b'A' + line) as char)).collect();
    let scratch = Scratch::with([("a.sgf", format!("(;\n{lines})"))]);
    let diff = scratch.ok("edit a.sgf --remove XG --set XT=x --diff").stdout;
    let first = "@@ -3,7 +3,6 @@\n XD[3]\n XE[4]\n XF[5]\n-XG[6]\n XH[7]\n XI[8]\n XJ[9]\n";
    let second = "@@ -16,5 +15,5 @@\n XQ[16]\n XR[17]\n XS[18]\n-XT[19]\n+XT[x]\n )\n\\ No newline at end of file\n";
    assert_eq!(diff, format!("--- a.sgf\n+++ a.sgf (edited)\n{first}{second}"));
}

#[test]
fn a_mistaken_change_is_named() {
    let scratch = Scratch::with([("a.sgf", game(""))]);
    let cases = [
        ("", "name a change"),
        ("--set B=aa", "not a header property"),
        ("--set event=x", "not a header property"),
        ("--remove CA", "charset"),
        ("--strip coments", "did you mean `comments`"),
        ("--write-names", "needs --players"),
    ];
    cases.into_iter().for_each(|(change, message)| scratch.fails(&format!("edit a.sgf --check {change}"), message));
}

#[test]
fn only_the_named_repairs_are_made() {
    let scratch = Scratch::with([("a.sgf", "(;SZ[9]\nKM[6,5]\nDT[2021/03/04]\n;B[aa]c[x] junk ;W[bb]")]);
    assert_has(&scratch.ok("fix a.sgf --only nonstandard-date --in-place").stdout, &["fixed[nonstandard-date]"]);
    assert_eq!(
        scratch.read("a.sgf"),
        "(;SZ[9]\nKM[6,5]\nDT[2021-03-04]GC[Original DT[2021/03/04\\]]\n;B[aa]c[x] junk ;W[bb]"
    );
    scratch.ok("fix a.sgf --only missing-paren,lowercase-id --in-place");
    assert!(scratch.read("a.sgf").ends_with("\n;B[aa]C[x] junk ;W[bb])"));
    scratch.fails("fix a.sgf --only ko --check", "does not repair ko");
}

#[test]
fn a_repair_is_not_lost_beside_another_or_among_many_errors() {
    let record = format!("(;SZ[9]\nC[é]\nC[b]\n{};W[bb]C[c]C[d])", ";B[aa];W[aa]".repeat(60));
    let scratch = Scratch::with([("a.sgf", record)]);
    scratch.ok("fix a.sgf --only charset-undeclared,duplicate-property --in-place");
    assert_has(&scratch.read("a.sgf"), &["(;SZ[9]\nC[é\nb]CA[UTF-8]\n;B[aa]", ";W[bb]C[c\nd])"]);
}

#[test]
fn each_repair_can_be_made_alone() {
    let scratch = Scratch::with_fixtures("findings");
    let facts = "black white size komi handicap date result moves";
    let repaired = scratch.run("fix . --diff").stdout;
    let mut tried = 0;
    for file in scratch
        .list("")
        .into_iter()
        .filter(|file| file.ends_with(".sgf") && repaired.contains(&format!("{file} (fixed)")))
    {
        let code = file.trim_end_matches(".sgf");
        if scratch.run(&format!("fix {file} --only {code} --out-dir out")).status == 0 {
            // A komi that was assumed stays a note once it is written.
            let mut findings = scratch.rows(&format!("validate out/{file}"));
            findings.retain(|row| row["code"] != "assumed-komi" || row["severity"] != "note");
            let findings = cells(&findings, "code");
            assert!(!findings.iter().any(|found| found == code), "{code}: {}", scratch.read(&format!("out/{file}")));
            assert_eq!(
                scratch.table(&format!("export out/{file}"), facts),
                scratch.table(&format!("export {file}"), facts)
            );
            tried += 1;
        }
    }
    assert!(tried > 30, "{tried}");
}

#[test]
fn reference_diagrams_are_stripped_and_shortened_with_the_game() {
    let record = "(;SZ[9];B[aa](RN[1]PT[1]C[a (b];B[aa]C[c];W[dd]);W[bb]C[d];B[cc](RN[2]PT[3];B[aa]))";
    assert_eq!(
        edited(record, "--strip comments"),
        record.replace("C[a (b]", "").replace("C[c]", "").replace("C[d]", "")
    );
    assert_eq!(edited(record, "--strip variations"), "(;SZ[9];B[aa];W[bb]C[d];B[cc])");
    let short = edited(record, "--stop-after 2");
    assert!(short.contains("RN[1]") && !short.contains("RN[2]"), "{short}");
    assert!(!edited(record, "--anonymize").contains("C["));
    let fixed = Scratch::with([("a.sgf", record)]).ok("fix a.sgf -o -").stdout;
    assert!(fixed.contains("RN[1") && !edited(&fixed, "--strip variations").contains("RN[1"));
    let copies = ["DT[2020];B[aa]", ";B[aa](RN[1]PT[1];B[cc])"]
        .map(|rest| format!("(;PB[a]PW[b]{rest};W[bb];B[cc];W[dd];B[ee];W[ff])"));
    assert_eq!(table_of("dedupe", copies.concat(), "game keep"), ["1|false", "2|true"]);
}
