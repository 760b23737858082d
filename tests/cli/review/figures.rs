//! What `export`, `stats` and `score` make of stored analysis, with no engine.

use crate::support::*;

/// A 9x9 game of 36 moves in which each move loses what `loss` gives for its number.
fn analysed(header: &str, loss: impl Fn(usize) -> f64) -> String {
    let mut lead = 0.0;
    let mut nodes = String::new();
    for (index, point) in ('a'..='i').flat_map(|row| ['b', 'd', 'f', 'h'].map(|at| format!("{at}{row}"))).enumerate() {
        lead += [-1.0, 1.0][index % 2] * loss(index + 1);
        nodes += &format!(";{}[{point}]SBKS[{lead}]", ["B", "W"][index % 2]);
    }
    game(&format!("KM[6.5]SBKS[0]{header}{nodes}"))
}

fn made_with(visits: u32, network: &str) -> String {
    format!("SKREV[network:{network}][visits:{visits}][rules:japanese][komi:6.5]")
}

#[test]
fn a_loss_needs_the_leads_just_before_and_after_its_move() {
    let nodes = "SBKS[1];B[aa]SBKS[3];W[bb]SBKS[4.5];C[A remark];B[cc]SBKS[4];W[dd];B[ee]SBKS[0]\
        ;AW[ff];W[gg]SBKS[9];B[hh]W[ii]SBKS[1];B[ab]SBKV[20]";
    let expected = ["3|0", "4.5|1.5", "4|0.5", "|", "0|", "9|", "|", "1|", "|"];
    assert_eq!(table_of("export --table moves", game(nodes), "lead loss"), expected);
}

#[test]
fn losses_are_added_up_by_player_and_by_phase() {
    // On 9x9 the opening has 11 moves, and the middle game ends with move 33.
    let loss =
        |number| [(11, 6.0), (21, 1.1), (28, 2.2), (36, 5.0)].iter().find(|it| it.0 == number).map_or(0.0, |it| it.1);
    let games = analysed("PB[Ann]PW[Bea]BR[1k]", loss) + &game("PB[Ann]PW[Cy];B[ee]");
    let columns = "reviewed_games reviewed_moves mean_loss mistake_rate opening_loss middle_game_loss endgame_loss";
    let ann = "1|18|0.39|0.0556|1|0.1|0";
    let bea = "1|18|0.4|0.0556|0|0.2|2.5";
    assert_eq!(table_of("stats --by player", &games, columns), [ann, bea, "0|0|||||"]);
    assert_eq!(table_of("stats --only-player Bea", &games, columns), [bea]);
    assert_eq!(table_of("stats --by rank", &games, columns)[0], ann);
    assert_eq!(table_of("stats --by size", &games, columns), ["1|36|0.4|0.0556|0.55|0.15|1.67"]);
    assert_eq!(table_of("stats --by player --sort mean-loss --ascending", &games, "player"), ["Ann", "Bea", "Cy"]);
    let rates = "opening_mistake_rate middle_game_mistake_rate endgame_mistake_rate";
    assert_eq!(table_of("stats --only-player Ann", &games, rates), ["0.1667|0|0"]);

    let scratch = Scratch::with([("a.sgf", games), ("bare.sgf", game(";B[ee]"))]);
    assert_has(&scratch.ok("stats a.sgf").stdout, &["0.40 points, opening 0.55, middle game 0.15, endgame 1.67"]);
    assert_has(&scratch.ok("stats a.sgf --by player").stdout, &["loss a move", "0.39"]);
    assert!(!scratch.ok("stats bare.sgf --by player").stdout.contains("loss a move"));
    let page = scratch.ok("stats a.sgf --format html").stdout;
    assert_has(&page, &["Where the points were lost", "in 1 reviewed game", "<td>1.67</td>", "<td>0.39</td>"]);
    assert!(!scratch.ok("stats bare.sgf --format html").stdout.contains("loss a move"));
}

#[test]
fn only_a_loss_that_lasts_is_charged_to_the_player() {
    // From move 5 to 12 the engine favours whoever is to move. Black regains 4 of the 9 points of move 21 at move 24.
    let loss = |number| match number {
        5 | 12 | 24 => 4.0,
        6..=11 => 8.0,
        21 => 9.0,
        _ => 0.0,
    };
    let rows = table_of("export --table moves", analysed("", loss), "move loss lasting_loss");
    assert_eq!(rows[5], "6|8|0");
    assert_eq!(Vec::from_iter(rows.iter().filter(|row| !row.ends_with("|0"))), ["21|9|5"]);
    assert_eq!(table_of("stats --by color", analysed("", loss), "mean_loss"), ["0.28", "0"]);
}

#[test]
fn the_leads_of_two_programs_are_not_pooled_in_silence() {
    let lizzie = |lead| format!("LZ[0.7.4 50.0 100\nmove C7 visits 9 winrate 5000 scoreMean {lead} pv C7]");
    let scratch = Scratch::with([
        ("own.sgf", analysed(&made_with(100, "small"), |_| 1.0)),
        ("lizzie.sgf", game(&format!("KM[6.5];B[ee]{};W[aa]{}", lizzie(0), lizzie(3)))),
    ]);
    assert_has(&scratch.ok("stats .").stdout, &["from different programs (Lizzie, sgfkit)"]);
    assert!(!scratch.ok("stats lizzie.sgf").stdout.contains("pool"));
    assert_eq!(scratch.table("export . --table moves", "program")[..3], ["", "Lizzie", "sgfkit"]);
}

#[test]
fn reviews_that_are_not_alike_are_named_when_they_are_pooled() {
    let record = |header: String| analysed(&header, |_| 1.0);
    let scratch = Scratch::with([
        ("a.sgf", record(made_with(100, "small"))),
        ("deep.sgf", record(made_with(1600, "small"))),
        ("large.sgf", record(made_with(100, "large"))),
        ("sabaki.sgf", record(String::new())),
    ]);
    assert!(!scratch.ok("stats a.sgf").stdout.contains("pool"));
    let remarks = [
        ("deep.sgf", "from 100 to 1,600 visits"),
        ("large.sgf", "different networks, among them large, small"),
        ("sabaki.sgf", "of 100 visits, and of unknown depth (1 game)"),
    ];
    for (other, remark) in remarks {
        let stats = |flags| scratch.ok(&format!("stats a.sgf {other} --keep-duplicates {flags}"));
        let told = [stats("--by size").stdout, stats("--format html").stdout, stats("--format csv").stderr];
        told.iter().for_each(|text| assert_has(text, &[remark]));
    }
    assert_eq!(scratch.table("stats a.sgf deep.sgf --keep-duplicates", "least_visits most_visits"), ["100|1600"]);
}

#[test]
fn a_resigned_game_has_the_engines_lead_and_stays_resigned() {
    let ended = |header: &str| game(&format!("RU[Japanese]{header};B[ee]SBKS[1];W[cc]SBKS[-1.5]"));
    let corrected = ended(&format!("KM[7.5]RE[W+R]{}", made_with(1, "")));
    let games = ended("KM[6.5]RE[W+R]") + &ended("KM[6.5]RE[W+T]") + &corrected;
    let columns = "rescored winner_changed engine_lead new_engine_lead";
    let rows = table_of("score --komi 0.5", &games, columns);
    assert_eq!(rows, ["W+R|false|-1.5|4.5", "W+T|false||", "W+R|false|-2.5|4.5"]);
    assert_eq!(table_of("score --komi 0.5 --to-rules chinese", &games, "new_engine_lead")[0], "");
    let run = Scratch::with([("a.sgf", games)]).ok("score a.sgf --komi 0.5");
    assert_has(&run.stdout, &["the engine had W+1.5 at the end", "the engine's lead would be B+4.5"]);
    assert_has(&run.stderr, &["the engine's lead changes sides in 2 of 2 resigned games"]);
    assert_eq!(table_of("score", ended("KM[6.5]RE[W+R]GC[Remaining moves not recorded]"), "engine_lead"), [""]);
}

#[test]
fn sorting_by_loss_says_if_there_is_no_review() {
    let scratch = Scratch::with([("a.sgf", game("PB[Ann];B[ee]"))]);
    assert_has(&scratch.ok("stats a.sgf --by player --sort mean-loss").stderr, &["no game has a review to sort by"]);
}

#[test]
fn a_deep_review_by_another_program_is_not_repeated() {
    let lizzie = "KM[6.5];B[ee]LZ[0.7.4 60.0 1.5k\nmove C7 visits 9 winrate 4000 scoreMean -2 pv C7]";
    let scratch = Scratch::with([("a.sgf", game(lizzie))]);
    assert_eq!(scratch.run("review a.sgf --check --visits 1500").status, 0);
    assert_eq!(scratch.run("review a.sgf --check --visits 1501").status, 1);
}
