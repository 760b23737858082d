//! The page's count, whatever is clicked.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use super::*;

#[test]
fn a_click_changes_a_whole_group_and_takes_the_confidence_away() {
    let scratch = Scratch::with([("a.sgf", game(&format!("KM[6.5]{WALLS};B[];W[bb];B[];W[bd];B[];W[]")))]);
    let page = Browsing::start(&scratch, "a.sgf");
    let count = |terms: &str| page.ask(&format!("count?id=0&{terms}"));
    let own = count("");
    assert_eq!((&own["result"], &own["dead"]), (&json!("B+4.5"), &json!([[1, 1, "W"], [1, 3, "W"]])));
    assert_eq!(own["territory"].as_array().unwrap().len(), 36 + 27);
    assert_eq!(own["totals"], json!([38.0, 33.5]));
    assert!(own["confidence"].is_string());
    assert_eq!(count("komi=11,5")["result"], "W+0.5");
    assert_eq!(page.get("api/count?id=0&komi=6.3").status, 400);
    assert_eq!(count("clicked=bb")["dead"], json!([[1, 3, "W"]]));
    assert_eq!(count("clicked=bbbd")["result"], "W+33.5");
    let chosen = count("clicked=fa");
    assert_eq!((chosen["dead"].as_array().unwrap().len(), &chosen["confidence"]), (2 + 9, &Value::Null));
    assert_eq!(count("clicked=fafi"), own);
}

#[test]
fn the_count_of_an_unfinished_game_says_so() {
    let page = Browsing::start(&club(), "games.sgf");
    assert_eq!(page.ask("count?id=0")["doubt"], "the game was not played to the end");
    assert_has(&page.get("api/count?id=2").body, &["a move is impossible"]);
}

/// Each by the letters of its point, in a game without variations.
fn last_stones(game: &Value) -> BTreeMap<String, Value> {
    let changes = game["nodes"].as_array().unwrap().iter().flat_map(|node| node["changes"].as_array().unwrap());
    let mut stones: BTreeMap<_, _> = changes.map(|change| (point_letters(change), change.clone())).collect();
    stones.retain(|_, stone| !stone[2].is_null());
    stones
}

fn points(stones: &Value) -> BTreeSet<String> {
    stones.as_array().unwrap().iter().map(point_letters).collect()
}

fn assert_board_adds_up(count: &Value, stones: &BTreeMap<String, Value>, case: &str) {
    let dead = points(&count["dead"]);
    let is_living = |point: &String| stones.contains_key(point) && !dead.contains(point);
    assert!(!points(&count["territory"]).iter().chain(&points(&count["added"])).any(is_living), "{case}");
    let parts = count["parts"].as_array().unwrap();
    for (side, color) in ["B", "W"].into_iter().enumerate() {
        let drawn = |name: &str| count[name].as_array().unwrap().iter().filter(|stone| stone[2] == color).count();
        let figure = |part: &Value| part[1][side].as_f64().unwrap();
        assert_eq!(figure(&parts[0]), drawn("territory") as f64, "{case}");
        if parts[1][0] == "Stones" {
            let played = stones.values().filter(|stone| stone[2] == color).count();
            assert_eq!(figure(&parts[1]), (played - drawn("dead") + drawn("added")) as f64, "{case}");
        }
        assert_eq!(count["totals"][side], parts.iter().map(figure).sum::<f64>(), "{case}");
    }
    // This row takes up whatever the others leave unexplained.
    assert!(parts.iter().all(|part| part[0] != "Marked for both players"), "{case}");
}

#[test]
fn any_clicks_give_the_count_of_score_and_a_second_click_undoes_the_first() {
    let mut rng = Rng::with_seed(36);
    let scratch = Scratch::with_fixtures("snapshots");
    let mut defences = 0;
    for name in ["dead-stones", "last-endgame", "one-defence", "three-defences", "two-passes"] {
        for rules in ["japanese", "chinese"] {
            let input = format!("{name}.sgf --rules {rules}");
            let page = Browsing::start(&scratch, &input);
            let game = page.ask("game?id=0");
            let stones = last_stones(&game);
            let count = |clicked: &str| page.ask(&format!("count?id=0&komi=0.5&clicked={clicked}"));
            let mut clicked = String::new();
            let mut before = count("");
            defences += points(&before["added"]).len();
            assert_board_adds_up(&before, &stones, &input);
            for round in 0..4 {
                let dead = points(&before["dead"]);
                let revived = rng.choice(&dead).filter(|_| round % 2 == 0);
                let point = revived.or(rng.choice(stones.keys())).unwrap();
                clicked += point;
                let (after, case) = (count(&clicked), format!("{input} {clicked}"));
                assert_eq!(count(&format!("{clicked}{point}")), before, "{case}");
                assert_board_adds_up(&after, &stones, &case);

                let changed = &points(&after["dead"]) ^ &dead;
                assert!(changed.contains(point), "{case}");
                assert!(after["confidence"].is_string() || after["expected_near"] == json!([]), "{case}");
                assert!(changed.iter().all(|other| stones[other][2] == stones[point][2]), "{case}");
                let names: Vec<_> = after["dead"].as_array().unwrap().iter().map(|it| point_name(&game, it)).collect();
                let command = format!("score {input} --all --komi 0.5 --dead '{}'", names.join(","));
                assert_eq!(json!(scratch.table(&command, "rescored")), json!([after["result"]]), "{case}");
                before = after;
            }
        }
    }
    assert!(defences > 0);
}
