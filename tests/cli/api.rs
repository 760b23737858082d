//! The public API, as another crate sees it.

use sgfkit::{Code, Color, CountError, Cursor, Game, ReadError, Reader, RewriteError, RuleSet, Severity, Verdict};

use crate::support::*;

fn read(rest: &str) -> Game {
    game(rest).parse().unwrap()
}

#[test]
fn a_folder_gives_each_game_or_why_there_is_none() {
    let scratch = Scratch::with([("a.sgf", game("PB[A];B[aa]") + &game("PB[B]")), ("b.sgf", "<html>".to_owned())]);
    let games: Vec<_> = Reader::new().read_path(scratch.path("")).collect();
    assert_eq!(games.len(), 3);
    let second = games[1].as_ref().unwrap();
    assert_eq!((second.number(), second.header().black.name.as_str()), (2, "B"));
    assert!(matches!(&games[2], Err(ReadError::Unreadable { finding, .. }) if finding.code == Code::NoGame));
    let missing = Reader::new().read_path(scratch.path("none")).next();
    assert!(matches!(missing, Some(Err(ReadError::Path(error))) if error.kind() == std::io::ErrorKind::NotFound));
    assert!(matches!((game("") + &game("")).parse::<Game>(), Err(ReadError::NotOneGame(2))));
}

#[test]
fn a_finding_has_its_place() {
    let game = read(&format!("{KO}\n;W[bb]"));
    let finding = &game.findings()[0];
    assert_eq!((finding.code, finding.severity, game.verdict()), (Code::Ko, Severity::Error, Verdict::Invalid));
    assert_eq!((finding.line, finding.column, finding.move_number), (2, 2, Some(10)));
    assert_eq!(finding.point, game.header().size.point_named("B8"));
    assert_eq!(game.moves().last().unwrap().fault, Some(Code::Ko));
}

#[test]
fn a_reader_overrides_rules_charset_and_leniency() {
    let reader = Reader::new().rules(RuleSet::Aga).strict().charset("gbk").unwrap();
    let game = reader.read_bytes("a.sgf", b"(;PB[\xB9\xC5]KM[6,5]RU[Japanese])").remove(0).unwrap();
    assert_eq!((game.header().rules, game.verdict()), (RuleSet::Aga, Verdict::Invalid));
    assert_eq!(game.to_sgf().unwrap(), "(;PB[古]KM[6,5]RU[Japanese]CA[UTF-8]SKCA[gb18030])");
    assert_has(&game.to_clean_sgf().unwrap(), &["KM[6.5]"]);
    assert!(Reader::new().charset("none").is_err());
}

#[test]
fn a_property_is_read_and_set() {
    let game = read("PC[here]XY[a\\]b];B[aa]");
    assert_eq!((game.property("XY").as_deref(), game.property("EV")), (Some("a]b"), None));
    assert_eq!(game.with_property("KM", "7").unwrap().header().komi, "7".parse().ok());
    assert_eq!(game.with_property("B", "aa").unwrap_err(), RewriteError::PropertyName);
}

#[test]
fn dead_stones_can_be_given() {
    let game = read(&format!("KM[0]RU[Japanese]{WALLS};B[hh];W[];B[]"));
    let point = |name| game.header().size.point_named(name).unwrap();
    let count = game.count_with_dead(&[point("H2")]).unwrap();
    assert_eq!((count.outcome.to_string().as_str(), count.prisoners(Color::White)), ("B+8", 1));
    assert_eq!(game.count_with_dead(&[point("A1")]).unwrap_err(), CountError::NoSuchStone("A1".to_owned()));
    assert_eq!(read("RE[B+R];B[aa]").count().unwrap_err(), CountError::EndedEarly);
}

/// A random tree on a board small enough for many captures, and each of its lines of play.
fn random_tree(rng: &mut fastrand::Rng, before: &str, depth: u32, lines: &mut Vec<String>) -> String {
    let node = |rng: &mut fastrand::Rng| {
        let id = ["B", "W", "B", "W", "B", "W", "AB", "AE"][rng.usize(..8)];
        format!(";{id}[{}{}]", rng.char('a'..='c'), rng.char('a'..='c'))
    };
    let nodes: String = (0..rng.usize(1..7)).map(|_| node(rng)).collect();
    let line = format!("{before}{nodes}");
    if depth == 0 || rng.u8(..4) == 0 {
        lines.push(line);
        return nodes;
    }
    let branches: String =
        (0..rng.usize(2..4)).map(|_| format!("({})", random_tree(rng, &line, depth - 1, lines))).collect();
    nodes + &branches
}

fn final_boards(cursor: &mut Cursor, boards: &mut Vec<String>) {
    let before = (cursor.board(), cursor.captures(Color::Black), cursor.move_number());
    match cursor.branches() {
        0 => boards.push(format!("{}{}", cursor.board(), cursor.captures(Color::Black))),
        1 => {
            let played = cursor.step().unwrap();
            assert!(played.captured.iter().all(|&point| before.0.stone(point) == Some(played.color.opponent())));
            assert!(
                played.color == Color::White
                    || cursor.captures(Color::Black) - before.1 == played.captured.len() as u32
            );
            final_boards(cursor, boards);
            assert!(cursor.back());
        }
        branches => {
            for branch in 0..branches {
                assert!(cursor.enter(branch));
                final_boards(cursor, boards);
                assert!(cursor.back());
            }
            assert!(!cursor.enter(branches));
        }
    }
    assert_eq!((cursor.board(), cursor.captures(Color::Black), cursor.move_number()), before);
}

#[test]
fn every_variation_ends_as_it_would_if_it_were_the_only_line() {
    let mut rng = fastrand::Rng::with_seed(13);
    let parse = |nodes: &str| format!("(;SZ[3]{nodes})").parse::<Game>().unwrap();
    for _ in 0..150 {
        let mut lines = Vec::new();
        let tree = parse(&random_tree(&mut rng, "", 3, &mut lines));
        let mut walked = Vec::new();
        final_boards(&mut tree.cursor(), &mut walked);
        let mut alone = Vec::new();
        lines.iter().for_each(|line| final_boards(&mut parse(line).cursor(), &mut alone));
        assert_eq!(walked, alone, "{}", tree.to_sgf().unwrap());
    }
}
