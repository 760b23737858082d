//! The players file.

use crate::support::*;

fn club(players: impl AsRef<[u8]>) -> Scratch {
    let games = game("PB[趙治勲]PW[Rin]RE[B+R]") + &game("PB[Rin]PW[cho chi-hun]RE[W+R]");
    Scratch::with([("a.sgf", games.as_bytes()), ("players.csv", players.as_ref())])
}

const PLAIN: &str = "name,alias\nCho Chikun,趙治勲\nCho Chikun,Cho Chi-hun\n";
const EXPORT: &str = "export a.sgf --players players.csv";

#[test]
fn names_are_settled_wherever_they_are_matched_grouped_or_exported() {
    let scratch = club(PLAIN);
    assert_eq!(scratch.table(EXPORT, "black white raw_black"), ["Cho Chikun|Rin|趙治勲", "Rin|Cho Chikun|Rin"]);
    scratch.write("sgfkit.toml", "players = 'players.csv'");
    assert_eq!(scratch.table("stats a.sgf --by player", "player wins"), ["Cho Chikun|2", "Rin|0"]);
    assert_eq!(scratch.table("export a.sgf --only-player 趙治勲", "game"), ["1", "2"]);
    scratch.fails("export a.sgf -o players.csv", "is the players file");
}

#[test]
fn the_file_is_read_as_spreadsheets_save_it() {
    let utf16 = |text: String| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let variants = [
        format!("\u{FEFF}{}", PLAIN.replace('\n', "\r\n")).into_bytes(),
        PLAIN.replace('\n', "\r").into_bytes(),
        format!("sep=;\nOur club;\n;\n{};\n", PLAIN.replace(',', ";")).into_bytes(),
        utf16(format!("\u{FEFF}{}", PLAIN.replace(',', "\t"))),
        "Alias , NAME,note\n\n趙治勲, \"Cho Chikun\"\nCho\u{A0}Chi-hun,趙治勲,a chain".into(),
        "name,alias 1,alias 2\nCho Chikun,趙治勲,Cho Chi-hun\nRin,,".into(),
    ];
    for variant in variants {
        assert_eq!(club(variant).table(EXPORT, "black white"), ["Cho Chikun|Rin", "Rin|Cho Chikun"]);
    }
}

#[test]
fn a_file_that_could_be_misread_is_refused_with_its_line() {
    let cases: [(&[u8], &str); 7] = [
        (b"name,alias\nA,x\n\nB,X\n", "players.csv:4: the alias `x` is given to `B` here, and to `A` on line 2"),
        (b"name,alias\nA,B\nB,A\n", "aliases of each other"),
        (b"name,alias\n,x\n", ":2: the alias `x` has no name"),
        (b"name,alias\nCho, Chikun,x\n", ":2: the row has more cells"),
        (b"name,alias\nA,\"x\nB,y\n", ":2: a name runs over several lines"),
        (b"name,alias\nA,x\nJos\xE9,y\n", ":3: the text is not UTF-8"),
        (b"A,x\n", "no heading"),
    ];
    cases.into_iter().for_each(|(file, message)| club(file).fails(EXPORT, message));
}
