//! What the page is told about one game.

use std::collections::BTreeMap;

use super::*;

#[test]
fn the_changes_of_the_nodes_add_up_to_each_position() {
    let mut nodes_seen = 0;
    for folder in ["findings", "quirks", "page", "imports"] {
        let scratch = Scratch::with_fixtures(folder);
        let page = Browsing::start(&scratch, ". --keep-duplicates");
        for (id, game) in sgfkit::Corpus::new([scratch.path("")]).unwrap().games().flatten().enumerate() {
            let answer = page.ask(&format!("game?id={id}"));
            let mut boards: Vec<BTreeMap<String, Value>> = Vec::new();
            let mut waiting = vec![game.root()];
            for told in answer["nodes"].as_array().unwrap() {
                let node = waiting.pop().unwrap();
                waiting.extend(node.children().into_iter().rev());
                let mut board =
                    told["parent"].as_u64().map(|parent| boards[parent as usize].clone()).unwrap_or_default();
                for change in told["changes"].as_array().unwrap() {
                    board.insert(format!("{} {}", change[0], change[1]), change[2].clone());
                }
                board.retain(|_, stone| !stone.is_null());
                let position = node.position();
                let stone = |(point, color): (sgfkit::Point, sgfkit::Color)| {
                    (format!("{} {}", point.column(), point.row()), json!(color.to_string()[..1]))
                };
                assert_eq!(board, position.board().stones().map(stone).collect(), "{}", game.file());
                assert_eq!(told["number"], position.move_number(), "{}", game.file());
                boards.push(board);
                nodes_seen += 1;
            }
        }
    }
    assert!(nodes_seen > 500, "{nodes_seen}");
}

#[test]
fn findings_and_proposals_lead_to_their_nodes() {
    let scratch = Scratch::with([("a.sgf", game(";B[aa](;W[bb];B[cc])(;W[dd];B[ee])(;C[x];W[gg];B[gg])"))]);
    std::fs::copy(fixture("manual/mending/games/club.sgf"), scratch.path("b.sgf")).unwrap();
    let page = Browsing::start(&scratch, ".");
    let finding = &page.ask("game?id=0")["findings"][0];
    assert_eq!((&finding["code"], &finding["node"]), (&json!("occupied-point"), &json!(8)));
    assert_eq!(page.ask("proposals?id=0"), json!([]));
    let message = "Black 25 at G17 belongs on F17";
    let proposal = json!({"message": message, "confidence": "high", "node": 25, "point": [6, 2], "proposed": [5, 2]});
    assert_eq!(page.ask("proposals?id=1")[0], proposal);
}

#[test]
fn the_mistakes_are_those_of_the_table_and_other_drops_are_told_apart() {
    let scratch = Scratch::with_fixtures("manual/review/games");
    let answer = Browsing::start(&scratch, "club.sgf").ask("game?id=0");
    let told = |list: &str| -> Vec<String> {
        let number = |mistake: &Value| &answer["nodes"][mistake["node"].as_u64().unwrap() as usize]["number"];
        let cells = |it: &Value| format!("{}|{}|{}", number(it), it["loss"], point_name(&answer, &it["line"][0]));
        answer[list].as_array().unwrap().iter().map(cells).collect()
    };
    assert_eq!(told("mistakes"), scratch.table("export club.sgf --table mistakes", "move loss best"));
    assert!(answer["mistakes"][0]["line"].as_array().unwrap().len() > 1);

    let moves = scratch.rows("export club.sgf --table moves");
    let is_large = |row: &&Row| row["loss"].parse().is_ok_and(|loss: f64| loss >= 5.0);
    let mut all = [told("mistakes"), told("other_drops")].concat();
    assert_eq!(all.len(), moves.iter().filter(is_large).count());
    all.sort();
    all.dedup();
    assert!(all.len() > told("mistakes").len());
}

#[test]
fn a_line_of_a_problem_is_judged_only_where_the_record_says() {
    let judged = |lines: &str| {
        let scratch = Scratch::with([("a.sgf", game(&format!("AB[aa][bb]AW[cc]{lines}")))]);
        column(&Browsing::start(&scratch, "a.sgf").ask("game?id=0")["nodes"], "is_right")
    };
    assert_eq!(judged("(;B[dd];W[ee];B[ff]C[Correct.])(;B[ee];W[dd])"), json!([null, null, null, true, null, false]));
    assert_eq!(judged("(;B[dd]TE[1];W[ee]BM[1])(;B[ee]C[Wrong])"), json!([null, true, true, false]));
    assert_eq!(judged("(;B[dd]C[Right side first.])(;B[ee])"), json!([null, null, null]));
}

#[test]
fn a_problem_knows_who_is_to_play() {
    let scratch = Scratch::with([("a.sgf", game("AB[aa][bb]AW[cc];C[Look.](;W[dd])(;W[ee])"))]);
    let answer = Browsing::start(&scratch, "a.sgf").ask("game?id=0");
    assert_eq!(answer["is_problem"], true);
    assert_eq!(column(&answer["nodes"], "to_play"), json!(["W", "W", "B", "B"]));
    let answer = Browsing::start(&Scratch::with([("a.sgf", game("AB[aa][bb]AW[cc]"))]), "a.sgf").ask("game?id=0");
    assert_eq!(column(&answer["nodes"], "to_play"), json!([null]));
}

#[test]
fn a_single_file_has_no_path_and_no_markup_of_the_record() {
    let scratch = Scratch::with([("private/a.sgf", game("C[</script><!--];B[ee]"))]);
    scratch.ok("show private/a.sgf --move 1 -o a.html");
    let page = scratch.read("a.html");
    assert_has(
        &page,
        &["\\u003c/script>\\u003c!--", "default-src 'none'; script-src 'sha256-", "\"file\":\"game.sgf\""],
    );
    assert_eq!(page.matches("</script>").count(), 2);
    scratch.fails("show private/a.sgf --score -o a.html", "takes --move but no other flag");
    scratch.fails("show private/a.sgf --move 2 -o a.html", "there is no move 2");
}
