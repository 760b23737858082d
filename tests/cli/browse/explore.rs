//! A row of continuations, a click on it and the copied command all mean the same games.

use fastrand::Rng;

use super::*;

/// On few points, so that many games reach a position, and by several ways.
fn similar_games(rng: &mut Rng) -> String {
    let mut one = |number: u32| {
        let mut points = ["cc", "gc", "cg", "gg", "dc", "fc", "ee", "de", "ef", "gd"];
        rng.shuffle(&mut points);
        let moves: String =
            points.iter().zip(["B", "W"].iter().cycle()).map(|(at, by)| format!(";{by}[{at}]")).collect();
        let players = rng.choice(["PB[Ann O'Neil]PW[Bea]", "PB[Bea]PW[Ann O'Neil]", "PB[Bea]PW[Cy]"]).unwrap();
        game(&format!("{players}DT[{}]{moves}", 2000 + number % 20))
    };
    (0..400).map(&mut one).collect()
}

#[test]
fn a_row_leads_to_its_games_and_the_copied_command_finds_them() {
    let mut rng = Rng::with_seed(36);
    let scratch = Scratch::with([("a.sgf", similar_games(&mut rng))]);
    let page = Browsing::start(&scratch, "a.sgf");
    for scope in [
        "swap=false",
        "region=eaie",
        "region=ddff",
        "region=eaie&swap=false&only-black=Bea&only-date=2005..",
        "region=aaie&only-player=ann&side=W",
    ] {
        let mut question = format!("size=9&follow=0&{scope}&line=");
        let mut found = page.ask(&format!("explore?{question}"));
        for _ in 0..3 {
            let rows: Vec<_> = found["next"].as_array().unwrap().iter().filter(|row| row["point"].is_array()).collect();
            let row = (*rng.choice(&rows[..rows.len().min(2)]).expect(&question)).clone();
            question += &format!("{}{}", row["color"].as_str().unwrap(), point_letters(&row["point"]));
            found = page.ask(&format!("explore?{question}"));
            assert_eq!(found["games"], row["results"]["games"], "{question}");

            let copied = page.ask(&format!("command?{question}"));
            let command = copied["command"].as_str().unwrap().strip_prefix("sgfkit ").unwrap();
            let (flags, diagram) = command.strip_suffix("END\n").unwrap().split_once(" <<'END'\n").unwrap();
            let run = scratch.pipe(&format!("{flags} --table hits --format csv"), diagram.as_bytes());
            let mut games = cells(&parse_csv(&run.stdout), "game");
            games.dedup();
            assert_eq!(found["games"], games.len(), "{command}{}", run.stderr);
        }
    }
}

#[test]
fn the_trend_has_the_years_before_the_first_hit() {
    let games = ["DT[2010];B[ee]", "DT[2011];B[ed]", "DT[2012];B[cc]", "DT[2013];B[cc];W[gg]"];
    let page = Browsing::start(&Scratch::with([("a.sgf", games.map(game).concat())]), "a.sgf");
    let periods = &page.ask("explore?size=9&line=Bcc")["periods"];
    assert_eq!(column(periods, "first"), json!([2010, 2011, 2012, 2013]));
    assert_eq!(column(periods, "games"), json!([0, 0, 1, 1]));
}

#[test]
fn the_flags_that_narrow_a_search_say_what_they_lack() {
    let scratch = club();
    scratch.write("p.txt", "X .\n. .\n");
    for (flag, message) in [
        ("--side black", "give --only-player once"),
        ("--same-place", "does not say where it lies"),
        ("--then D4", "a move is a colour and a point"),
        ("--then B:T19", "is not a point of the pattern"),
    ] {
        scratch.fails(&format!("search games.sgf --pattern p.txt {flag}"), message);
    }
}
