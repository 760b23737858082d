//! Searches of the packed games, and the board that makes their patterns.

use fastrand::Rng;

use super::*;

/// Crowded in one corner, so that stones are captured. It has setup, passes and variations too.
fn random_game(rng: &mut Rng) -> String {
    let side = rng.choice([4, 9, 17, 35, 52]).unwrap();
    let letters = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    let corner = if rng.bool() { 0 } else { side - 4 };
    let mut sgf = format!("(;SZ[{side}]DT[{}]RE[{}+R]", rng.u32(1990..2020), rng.choice(["B", "W"]).unwrap());
    let mut ends = String::from(")");
    for number in 0..rng.usize(..40) {
        let [at, other] =
            [(); 2].map(|()| String::from_iter([(); 2].map(|()| char::from(letters[corner + rng.usize(..4)]))));
        let color = ["B", "W"][number % 2];
        sgf += &match rng.u8(..24) {
            0 => format!(";{color}[]"),
            1 => format!(";A{color}[{at}]PL[{color}]"),
            2 => format!(";AE[{at}:{other}]"),
            3 => {
                ends.insert_str(0, &format!(")(;{color}[{other}])"));
                format!("(;{color}[{at}]")
            }
            _ => format!(";{color}[{at}]"),
        };
    }
    sgf + &ends
}

#[test]
fn packed_games_give_the_hits_and_continuations_of_search() {
    let mut rng = Rng::with_seed(25);
    let scratch = Scratch::with([("a.sgf", (0..1200).map(|_| random_game(&mut rng)).collect::<String>())]);
    let page = Browsing::start(&scratch, "a.sgf --jobs 2");
    for pattern in ["X O\nO X", "+----\n| . X\n| X .", "-----\nX . X\nx O *", "1 2\n. 3"] {
        scratch.write("pattern.txt", pattern);
        let hits = scratch.rows("search a.sgf --pattern pattern.txt --table hits");
        let next = scratch.table("search a.sgf --pattern pattern.txt --table next", "games hits wins losses");
        let found = page.post("sort=file", pattern).json();
        assert!(hits.len() > 10, "{pattern}");
        assert_eq!(found["hits"], hits.len(), "{pattern}");

        let firsts: Vec<_> = hits.chunk_by(|a, b| a["game"] == b["game"]).map(|hits| hits[0].clone()).collect();
        assert_eq!(found["games"], firsts.len(), "{pattern}");
        let listed = found["list"]["rows"].as_array().unwrap();
        let place = |row: &Value| format!("{}|{}", row["id"].as_u64().unwrap() + 1, row["hit"]["move"]);
        assert_eq!(listed.iter().map(place).collect::<Vec<_>>(), cells(&firsts[..listed.len()], "game move"));

        let figures = |row: &Value| {
            let trend: u64 = row["trend"].as_array().unwrap().iter().filter_map(Value::as_u64).sum();
            let results = &row["results"];
            assert!(Some(trend) <= results["games"].as_u64());
            format!("{}|{}|{}|{}", results["games"], row["hits"], results["wins"], results["losses"])
        };
        assert_eq!(found["next"].as_array().unwrap().iter().map(figures).collect::<Vec<_>>(), next, "{pattern}");
    }
}

#[test]
fn the_board_captures_judges_and_writes_its_pattern() {
    let page = Browsing::start(&club(), "games.sgf");
    let position = |line: &str| page.ask(&format!("position?size=9&region=aacb&line={line}"));
    let captured = position("BbaWaaBab");
    assert_eq!(captured["stones"], json!([[1, 0, "B"], [0, 1, "B"]]));
    assert_eq!(captured["to_play"], "W");
    let command = |line: &str| page.get(&format!("api/command?size=9&region=aacb&line={line}")).body;
    assert_has(&command("BbaWaaBab"), &["--to-play white", r"$$ +------\n$$ | . X .\n$$ | X . .\n"]);
    assert_eq!(position("BbaWaaeaa")["to_play"], "W");
    assert_eq!(position("BbaWaaBabWaa")["illegal"], "That move is suicide.");
    assert_eq!(position("bbabcbbbcwcawdbwccecbbabWbbBcbWbb")["illegal"], "The ko may not be retaken at once.");
    assert_eq!(position("bbawaababB--")["stones"].as_array().unwrap().len(), 3);
    assert_has(&command("Bii"), &["a pattern needs at least one stone"]);
}

#[test]
fn an_empty_board_or_corner_gives_the_first_stones() {
    let games = ["DT[2001];B[cg];W[gg]", "DT[2001];B[gc]", "DT[2003];B[ee];W[bc]", "AB[cc];W[hh]"];
    let page = Browsing::start(&Scratch::with([("a.sgf", games.map(game).concat() + "(;B[pd])")]), "a.sgf");
    let whole = page.ask("explore?size=9&swap=false");
    assert_eq!((&whole["games"], &whole["searched"]), (&json!(3), &json!(4)));
    assert_eq!(column(&whole["next"], "point"), json!([[6, 2], [4, 4]]));
    assert_eq!(column(&whole["next"], "trend"), json!([[2, 0, 0], [0, 0, 1]]));

    let corner = page.ask("explore?size=9&region=aadd");
    assert_eq!(column(&corner["next"], "point"), json!([[2, 2], [1, 1], [2, 1]]));
    assert_eq!(column(&corner["next"], "hits"), json!([3, 1, 1]));
    assert_eq!(column(&corner["next"], "color"), json!(["B", "B", "B"]));
}

#[test]
fn a_hit_says_how_to_turn_its_game_and_filters_apply() {
    let games = ["PB[Ann];B[gc];W[hd];B[hc]", "PB[Bea];B[ee];W[cg];B[bf];W[bg]"];
    let page = Browsing::start(&Scratch::with([("a.sgf", games.map(game).concat())]), "a.sgf");
    let found = page.ask("explore?size=9&line=BgcWhd&region=faid");
    assert_eq!(column(&found["next"], "point"), json!([[7, 2]]));
    let turned = json!({"move": 3, "turn": 3, "swapped": true, "region": [[0, 5], [3, 8]]});
    assert_eq!(found["list"]["rows"][1]["hit"], turned);
    assert_eq!(page.ask("explore?size=9&line=BgcWhd&region=faid&swap=false")["games"], 1);
    assert_eq!(page.ask("explore?size=9&line=BgcWhd&region=faid&only-black=bea")["games"], 1);
}
