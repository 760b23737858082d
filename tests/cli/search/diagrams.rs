//! The ways in which a pattern may be drawn.

use super::{INVASION, invasions};
use crate::support::*;

/// The diagram as a pattern writes it.
fn read(diagram: &str) -> String {
    sgfkit::search::Pattern::from_diagram(diagram.as_bytes()).expect(diagram).to_string()
}

#[test]
fn a_diagram_reads_the_same_however_it_was_saved() {
    let utf16 = format!("\u{FEFF}{INVASION}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let legacy = INVASION.bytes().map(|byte| if byte == b' ' { 0xA0 } else { byte }).collect();
    let texts = [
        format!("\u{FEFF}{}", INVASION.replace('\n', "\r\n")),
        INVASION.replace('\n', "\r"),
        INVASION.replace('\n', "\n\n").replace(' ', "\t"),
        INVASION.replace(' ', "\u{A0}\u{200B}").replace("--", "—"),
        INVASION.replace(' ', "").replace("...", "…"),
        format!("The 3-3 invasion\n```\n{INVASION}```\nBlack to play.\n"),
        "$$Bc Box\n$$ ---------\n$$ | . . . .\n$$ | . . , .\n$$ | . . O .\n$$ | . . . X".to_owned(),
    ];
    let scratch = invasions();
    let clean = scratch.ok("search a.sgf --pattern p.txt").stdout;
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16, legacy]) {
        scratch.write("p.txt", &bytes);
        assert_eq!(scratch.ok("search a.sgf --pattern p.txt").stdout, clean, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_faulty_diagram_is_refused_with_its_line() {
    let scratch = invasions();
    for (diagram, message) in [
        ("X . .\r\n\r\nO .\r\n", "p.txt: line 3: the rows differ in length"),
        ("X .\n. K\n", "line 2: unknown character `K`"),
        ("X ? b\n. . .\n", "line 1: unknown character `?`"),
        ("a b c\nX .\n", "line 2: the rows differ in length"),
        ("1 .\n. 1\n", "line 2: two stones have the number 1"),
        ("$$B One\n$$ X .\n\n$$W Two\n$$ O .\n", "line 4: there is text between the rows"),
        ("  A B\n9 X . 9\n7 . . 7\n", "line 3: this row's number"),
        ("X .\n\x1b .\n", "line 2: unknown character `\\u{1b}`"),
        ("X .\nsome words\n. .\n", "line 2: there is text between the rows"),
        ("\n. x\no *\n", "line 2: the pattern has no stone"),
        ("", "line 1: the pattern has no stone"),
        ("|\n", "line 1: the pattern has no stone"),
        ("| X .\n. .\n", "line 2: the edge `|` must be drawn beside every row"),
        ("X .\n---\n. .\n", "line 2: the edge of the board is drawn inside"),
        ("+---\nX .\n", "line 1: `+` draws a corner"),
        (&"X\n".repeat(53), "line 53: the pattern is larger"),
        (&"X".repeat(200_000), "128 KiB at most"),
        ("(;B[aa])", "is a game record"),
    ] {
        scratch.write("p.txt", diagram);
        scratch.fails("search a.sgf --pattern p.txt", message);
    }
    scratch.fails("search a.sgf --pattern none.txt", "cannot read the pattern none.txt");
    scratch.fails("stats a.sgf --only-pattern p.txt", "is a game record");
    scratch.fails("search a.sgf --pattern p.txt -o ./p.txt", "refusing to overwrite");
}

#[test]
fn any_title_or_caption_is_passed_over() {
    for rows in ["$$ . X .\n$$ O . .\n", "$$ ---\n$$ .X.\n$$ O..\n", ". X .\nO . .\n"] {
        for title in
            ["$$", "$$ Ko", "$$ 3-3", "$$ Dia. 1", "$$ 1", "$$c13m41 5 at 1", "$$9", "$$ a or b?", "$$ 定石", "Go"]
        {
            assert_eq!(read(&format!("{title}\n{rows}")), read(rows), "{title}");
        }
        assert_eq!(read(&format!("See [go]$$B\n{}[/go] here\nFig. 2\n", rows.trim_end())), read(rows));
    }
}

#[test]
fn marks_labels_links_and_arrows_are_read_as_what_lies_under_them() {
    let marked = "[go]$$Wc Marks\n$$ _ - - - - -\n$$ _ | B # Y Z\n$$ _ | W @ Q P\n$$ _ | C S T M\n$$ _ | a x o ,\n\
        $$ _ | 1 2 0 _\n$$ [a|Joseki]\n$$ {AR A19 B18}\n[/go]";
    let plain = "$$W\n$$ +--------\n$$ | X X X X\n$$ | O O O O\n$$ | . . . .\n$$ | . x o .\n$$ | 1 2 0 *\n";
    assert_eq!(read(marked), plain);
    assert_eq!(read("1a.\nX..\n.BW\n"), "$$B\n$$ 1 . .\n$$ X . .\n$$ . X O\n");
    assert_eq!(read("12\n43"), "$$B\n$$ 1 2\n$$ 4 3\n");
    assert_eq!(read("$$W\n$$ 9 10\n$$ 11 12"), "$$W\n$$ 9 0\n$$ 11 12\n");
}

#[test]
fn a_board_from_show_is_the_position_that_it_draws() {
    let scratch = Scratch::with([
        ("19.sgf", "(;SZ[19]PB[X O]RE[B+R];B[pd];W[dp];B[ab];W[jj];B[sa];W[qc];B[as];W[ss];B[cq])".to_owned()),
        ("30.sgf", "(;SZ[30:13];B[Da];W[am];B[cc])".to_owned()),
        ("9.sgf", game(&format!("KM[6.5]{WALLS};B[];W[cc];B[];W[]"))),
    ]);
    for (file, shown, like) in [
        ("19.sgf", "", ""),
        ("19.sgf", "--move 3", "--move 3"),
        ("19.sgf", "--move 5", "--move 5"),
        ("19.sgf", "--region O19:T14", "--region O19:T14"),
        ("19.sgf", "--region A9:J1", "--region A9:J1"),
        ("19.sgf", "--region G13:N7", "--region G13:N7"),
        ("30.sgf", "", ""),
        ("9.sgf", "--move 4", "--move 4"),
        ("9.sgf", "--region E9:J5", "--region E9:J5"),
        ("9.sgf", "--score", ""),
    ] {
        let board = scratch.ok(&format!("show {file} {shown}")).stdout;
        let found = scratch.pipe(&format!("search {file} --pattern -"), board.as_bytes());
        assert_eq!(
            found.stdout,
            scratch.ok(&format!("search {file} --like {file} {like}")).stdout,
            "{board}{}",
            found.stderr
        );
        assert_has(&found.stdout, &["in 1 of 1 game"]);
    }
}

#[test]
fn numbered_moves_from_show_and_search_keep_their_order_and_colours() {
    let scratch =
        Scratch::with([("a.sgf", game(WALLS) + &game(&WALLS.replace("B[ee];W[fe];B[ef]", "B[ef];W[fe];B[ee]")))]);
    scratch.write("shown.txt", scratch.ok("show a.sgf --moves 8-12").stdout);
    assert_eq!(scratch.table("search a.sgf --pattern shown.txt --same-colors", "game move last_color"), ["1|12|W"]);
    scratch.write("p.txt", "$$W\n$$ -----\n$$ X 1 .\n$$ 2 . .\n");
    scratch.write("found.txt", scratch.ok("search a.sgf --pattern p.txt").stdout);
    assert_eq!(read(&scratch.read("found.txt")), read(&scratch.read("p.txt")));
    scratch.write("b.sgf", game(";B[aa];B[bb];W[cc]"));
    scratch.write("shown.txt", scratch.ok("show b.sgf --moves 1-3").stdout);
    scratch.fails("search a.sgf --pattern shown.txt", "must alternate");
}

#[test]
fn standard_input_gives_a_pattern_or_games_but_not_both() {
    let scratch = invasions();
    assert_eq!(scratch.pipe("select a.sgf --only-pattern -", INVASION.as_bytes()).stdout.matches("(;").count(), 3);
    assert_has(&scratch.pipe("search a.sgf --pattern -", b"X ?").stderr, &["standard input: line 1"]);
    scratch.fails("search - --pattern -", "cannot give both");
}
