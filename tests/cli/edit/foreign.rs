//! What other programs have stored in a record.

use crate::review::scripted::engine;
use crate::support::*;

fn figures(record: &str) -> Vec<String> {
    table_of("export --table moves", game(record), "win_rate lead loss")
}

#[test]
fn points_turn_with_the_board_and_figures_change_sides_with_the_colours() {
    let record = "KM[6.5];B[ca]QKGV[800:0.810000:7.25:12.5:6.5:Kata][9:0.5:0:1]QLZV[5:0.25:6.5];W[ab]KGSDE[ab]IL[aa]KGSSB[3]KGSSW[9.5]";
    let scratch = Scratch::with([("a.sgf", game(record))]);
    assert_has(&scratch.ok("edit a.sgf --rotate 90 -o -").stdout, &["W[ha]KGSDE[ha]IL[ia]"]);
    scratch.ok("edit a.sgf --swap-colors -o b.sgf");
    let swapped = ["QKGV[800:0.190000:-7.25:12.5:-6.5:Kata][9:0.5:0:1]QLZV[5:0.75:-6.5]", "KGSSW[3]KGSSB[9.5]"];
    assert_has(&scratch.read("b.sgf"), &swapped);
    assert_eq!(scratch.table("export b.sgf --table moves", "color win_rate lead")[0], "W|0.19|-7.25");
    assert_eq!(scratch.ok("edit b.sgf --swap-colors -o -").stdout, game(record));
}

#[test]
fn a_second_engines_figures_are_a_property_of_their_own() {
    let record =
        game("KM[6,5]C[Start]LZOP2[small 50.0 10];B[ee]C[Calm.]LZ2[small 58.0 300 -0.8 9.0\nmove F7 visits 300 pv F7]");
    let scratch = Scratch::with([("a.sgf", record)]);
    assert_has(&scratch.ok("fix a.sgf -o -").stdout, &["C[Start]", "LZOP2[small", "C[Calm.]LZ2[small"]);
    assert_eq!(scratch.table("export a.sgf --table moves", "win_rate lead"), ["0.58|0.8"]);
    for part in ["analysis", "LZ2,LZOP2"] {
        assert_eq!(
            scratch.ok(&format!("edit a.sgf --strip {part} -o -")).stdout,
            game("KM[6,5]C[Start];B[ee]C[Calm.]")
        );
    }
}

#[test]
fn lizzies_first_line_is_read_whatever_the_engine_is_called() {
    for name in ["0.7.4", "Quick Look", "KataGo 1.12 b 18", ""] {
        let record = format!(
            ";B[ee]LZ[{name} 45.0 1.2k 0.5 9.0];W[cc]LZ[{name} 40,0 60 2.5 13.0 1.5\nmove C4 scoreMean 2.54 pv C4]"
        );
        assert_eq!(figures(&record), ["0.45|-0.5|", "0.6|2.54|3.04"], "{name}");
    }
}

#[test]
fn the_figures_of_two_programs_are_never_joined() {
    assert_eq!(figures(";B[ee]SBKV[20]SBKS[3]OGSC[-4];W[cc]SBKV[60]SBKS[3]OGSC[4]"), ["0.2|-4|", "|3|"]);
    assert_eq!(figures(";B[ee]SBKS[3];W[cc]LZ[a 40.0 60 9.0 1.0]"), ["|3|", "0.6|9|"]);
}

#[test]
fn a_review_and_its_removal_leave_every_byte_as_it_was() {
    let records = [
        "KM[6.5];B[ee]SBKV[51.1];W[aa]LZ[0.7.4 45.0 50k]\n;B[ac]SBKV[50.00]SBKS[0.00];W[cc]OGSC[1]BM[1]",
        "KM[6.5](;B[ee]\r\n(;W[aa] (;B[ac](;W[cc]))))",
        "KM[6.5]SBKV[50.00]SBKS[0.00];B[ee];;W[aa]C[é](;B[ac])(;B[gg]SBKV[1]SBKS[2])",
    ];
    for record in records.map(game) {
        let scratch = Scratch::with([("a.sgf", &record)]);
        for visits in [10, 200] {
            scratch.ok(&format!("review a.sgf --in-place --visits {visits} {}", engine("")));
            assert_eq!(scratch.table("export a.sgf --table moves", "loss")[1], "9");
        }
        scratch.ok("edit a.sgf --strip review --in-place");
        assert_eq!(scratch.read("a.sgf"), record);
    }
}

#[test]
fn a_ugi_file_keeps_its_comments_and_variations() {
    let ugi = "[Header]\nSize=9\nCoordinateType=IGS\n[Data]\nEE,B1,1,0\nCC,W1,2,0\nCC,B1,3,0\n\
        [ReviewNode]\nNODE,1,0,0,0\nNODE,2,1,5,5\n VARIATION,\n NODE,5,2,7,7\n NODE,6,1,1,1\n VARIATIONEND,\nNODE,3,2,3,3\nNODE,4,1,3,3\n\
        [ReviewComment]\n.Comment,1\nHello\n[ 2k]: hi\n.Comment,3\nSlow\n.Comment,6\nBetter\n.Comment,99\nLost\n\
        [Figure]\n.Text,1\nThe centre\n.EndText\n";
    let scratch = Scratch::with([("a.ugi", ugi)]);
    let sgf = scratch.ok("fix a.ugi -o -").stdout.replace('\n', "");
    let tree = "C[Hello[ 2k\\]: hi.Comment,99Lost];B[ee]C[The centre](;W[cg]C[Slow];B[cg])(;W[gc];B[ai]C[Better]))";
    assert!(sgf.ends_with(tree), "{sgf}");
    assert_eq!(scratch.table("validate a.ugi", "line code"), ["7|occupied-point"]);
}
