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
fn a_click_changes_a_whole_group_and_a_second_undoes_it() {
    let scratch = Scratch::with([("a.sgf", game(&format!("KM[6.5]{WALLS};B[];W[bb];B[];W[bd];B[];W[]")))]);
    let page = Browsing::start(&scratch, "a.sgf");
    let count = |terms: &str| page.ask(&format!("count?id=0&{terms}"));
    let own = count("");
    assert_eq!((&own["result"], &own["dead"]), (&json!("B+4.5"), &json!([[1, 1], [1, 3]])));
    assert_eq!(own["territory"].as_array().unwrap().len(), 36 + 27);
    assert_eq!(own["totals"], json!(["38", "33.5"]));
    assert_eq!(count("komi=11.5")["result"], "W+0.5");
    assert_eq!(
        count("komi=11.5&dead=bbbd")["rescored"],
        "at komi 11.5: W+0.5 (from the board, high confidence, winner changes)"
    );
    assert_eq!(count("clicked=bb")["dead"], json!([]));
    assert_eq!(count("dead=")["result"], "W+33.5");
    assert_eq!(count("dead=bd&clicked=bb")["result"], "B+4.5");
    assert_eq!(count("dead=&clicked=fa")["dead"].as_array().unwrap().len(), 9);
    assert_eq!(page.get("api/count?id=0&dead=aa").status, 422);
}

#[test]
fn the_count_of_an_unfinished_game_says_so() {
    let page = Browsing::start(&club(), "games.sgf");
    assert_eq!(page.ask("count?id=0")["doubt"], "the game was not played to the end");
    assert_has(&page.get("api/count?id=2").body, &["a move is impossible"]);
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
