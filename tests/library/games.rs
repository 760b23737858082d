//! Nodes, cursors and positions.

use sgfkit::facts::Markup;
use sgfkit::rules::Symmetry;
use sgfkit::{Code, Color, Game, Node, Point, Position, RewriteError, RuleSet, Size, Verdict};

fn read(sgf: &str) -> Game {
    sgf.parse().unwrap()
}

fn at(name: &str) -> Point {
    Size::new(9, 9).unwrap().point_named(name).unwrap()
}

#[test]
fn a_game_gives_the_columns_of_export() {
    let game = read("(;SZ[9]PB[Ann]BR[3d]RO[2]TM[1h]RE[B+2.5];B[ba];W[aa];B[ab];W[])");
    let row = game.row();
    assert_eq!((&*row.black, &*row.round, row.winner), ("Ann", "2", Some("B")));
    assert_eq!((row.moves, row.passes, row.black_captures), (Some(4), Some(1), Some(1)));
    assert_eq!(row.time.map(|time| time.0), Some(3600.0));
}

#[test]
fn a_node_gives_its_properties() {
    let game = read("(;SZ[9];B[ee]C[a\\]b]BL[12.5]OB[3]TR[aa:ab]LB[cc:x\\:y][zz:off]AR[aa:bb]TW[ii]XY[1][2])");
    let node = game.nodes().last().unwrap();
    assert_eq!(node.played(), Some((Color::Black, Some(at("E5")))));
    assert_eq!(node.comment().as_deref(), Some("a]b"));
    assert_eq!((node.time_left(Color::Black), node.time_left(Color::White)), (Some(12.5), None));
    assert_eq!(node.overtime_left(Color::Black), Some(3));
    assert_eq!(node.values("XY"), ["1", "2"]);
    assert_eq!(node.properties()[0], ("B".to_owned(), vec!["ee".to_owned()]));
    let markup = [
        Markup::Triangle(at("A9")),
        Markup::Triangle(at("A8")),
        Markup::Label(at("C7"), "x:y".to_owned()),
        Markup::Arrow(at("A9"), at("B8")),
        Markup::Territory(at("J1"), Color::White),
    ];
    assert_eq!(node.markup(), markup);
    assert!(node.parent().unwrap().parent().is_none());
}

#[test]
fn nodes_and_cursors_reach_the_same_positions() {
    let game = read("(;SZ[9];B[aa](;W[bb](;B[cc])(;B[dd];W[ee]))(;C[empty];AB[ii];W[ff]))");
    let deep = &game.root().children()[0].children()[0].children()[1].children()[0];
    let mut cursor = game.clone().into_cursor();
    cursor.step();
    cursor.step();
    cursor.enter(1);
    let cursor = std::thread::spawn(move || {
        while cursor.step().is_some() {}
        cursor
    });
    let mut cursor = cursor.join().unwrap();
    assert_eq!(cursor.node().played(), deep.played());
    assert_eq!((cursor.position().board(), deep.position().board()), (cursor.board(), cursor.board()));
    cursor.back();
    assert_eq!(cursor.node().played(), Some((Color::Black, Some(at("D6")))));

    let comment = &game.root().children()[0].children()[1];
    assert_eq!(comment.position().board().stones().count(), 1);
    let setup = comment.children()[0].position();
    assert_eq!((setup.board().stones().count(), setup.to_play()), (2, Color::White));
}

#[test]
fn a_position_knows_its_ko() {
    let game = read("(;SZ[9];B[ba];W[ca];B[ab];W[db];B[bc];W[cc];B[gg];W[bb];B[cb])");
    let mut position = game.nodes().last().unwrap().position();
    assert_eq!((position.to_play(), position.ko()), (Color::White, Some(at("B8"))));
    assert_eq!(position.liberties(at("C8")), [at("B8")]);
    assert_eq!(position.play(at("B8")).unwrap_err().code, Code::Ko);
    assert_eq!(position.play(at("C8")).unwrap_err().code, Code::OccupiedPoint);
    assert!(!position.legal_moves().contains(&at("B8")));
    position.play(at("J1")).unwrap();
    position.play(at("H1")).unwrap();
    assert_eq!(position.play(at("B8")).unwrap().captured, [at("C8")]);
    assert_eq!(position.to_game().unwrap().moves().count(), 12);
}

#[test]
fn setup_and_handicap_are_written_as_they_stand() {
    let mut position = read("(;SZ[13:9]HA[2]KM[0.5]PB[A\\]]AB[cc][kg])").cursor().position();
    position.play(at("E5")).unwrap();
    position.set_stone(at("C7"), None);
    position.set_to_play(Color::White);
    position.pass();
    let game = position.to_game().unwrap();
    assert_eq!((game.header().handicap, game.header().black.name.as_str()), (2, "A]"));
    assert_eq!(game.verdict(), Verdict::Valid, "{:?}", game.findings());
    assert_eq!(game.nodes().last().unwrap().position().board(), position.board());
}

#[test]
fn a_position_as_a_game_keeps_its_turn_and_terms() {
    let as_game = |sgf: &str| read(sgf).root().position().to_game().unwrap();
    let problem = as_game("(;SZ[9]BR[3d]AB[cc]AW[dd];W[ee])");
    assert_eq!(problem.root().position().to_play(), Color::White);
    assert_eq!(problem.property("BR").as_deref(), Some("3d"));
    assert_eq!(as_game("(;SZ[9]RU[chinese-ogs];B[ee])").property("RU").as_deref(), Some("chinese-ogs"));
    assert_eq!(as_game("(;HA[2];B[dp];B[pd];W[dd])").cursor().board().stones().count(), 0);

    let new = |rules, komi: &str| Position::new(Size::new(9, 9).unwrap(), rules, komi.parse().unwrap()).to_game();
    assert_eq!(new(RuleSet::KataGo, "7").unwrap().header().rules, RuleSet::KataGo);
    assert_eq!(new(RuleSet::Chinese, "3.75").unwrap_err(), RewriteError::Misread);
}

#[test]
fn children_are_in_the_order_of_the_file() {
    let game = read("(;SZ[9](;B[aa](;W[ab])(;W[ac];B[ad])(;W[ae]))(;B[ba];W[bb])(;B[ca]))");
    let points = |node: &Node| node.children().iter().filter_map(|child| child.played()?.1).collect::<Vec<_>>();
    assert_eq!(points(&game.root()), [at("A9"), at("B9"), at("C9")]);
    assert_eq!(points(&game.root().children()[0]), [at("A8"), at("A7"), at("A5")]);
    assert_eq!(points(&game.root().children()[1]), [at("B8")]);
    assert_eq!(points(&game.root().children()[2]), []);
}

#[test]
fn a_point_off_the_board_is_not_turned() {
    let far = Size::new(19, 19).unwrap().point_named("T1").unwrap();
    assert!(Symmetry::all().all(|symmetry| symmetry.apply(Size::new(9, 9).unwrap(), far) == far));
}

#[test]
fn legal_moves_are_those_that_validate_accepts() {
    let mut random = fastrand::Rng::with_seed(22);
    let size = Size::new(3, 3).unwrap();
    for rules in [RuleSet::Japanese, RuleSet::Chinese, RuleSet::Aga, RuleSet::NewZealand, RuleSet::TrompTaylor] {
        let mut position = Position::new(size, rules, "7".parse().unwrap());
        for _ in 0..80 {
            let legal = position.legal_moves();
            let sgf = position.to_game().unwrap().to_sgf().unwrap();
            for point in size.points() {
                let letters = [point.column(), point.row()].map(|line| char::from(b'a' + line));
                let color = if position.to_play() == Color::Black { 'B' } else { 'W' };
                let next =
                    read(&format!("{};{color}[{}{}])", sgf.trim().trim_end_matches(')'), letters[0], letters[1]));
                assert_eq!(next.header().rules, rules);
                assert_eq!(next.verdict() != Verdict::Invalid, legal.contains(&point), "{sgf} {}", size.name(point));
            }
            match random.choice(legal) {
                Some(point) => _ = position.play(point).unwrap(),
                None => _ = position.pass(),
            }
        }
    }
}
