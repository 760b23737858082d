//! Whole positions as they are finished, and the identity between area and territory.

use fastrand::Rng;

use crate::support::*;

/// The rows of the board, and the lines that name stones.
fn position(shown: &str) -> String {
    let is_row = |line: &str| line.trim_start().starts_with(|first: char| first.is_ascii_digit());
    let names_stones =
        |line: &str| ["Defences", "Points expected", "Dead stones"].iter().any(|start| line.starts_with(start));
    let after_heading = shown.lines().skip_while(|line| !line.is_empty());
    after_heading.filter(|line| is_row(line) || names_stones(line)).flat_map(|line| [line, "\n"]).collect()
}

/// GNU Go played these games to the end and counted them. All but `two-passes` were then cut short.
fn assert_snapshot(name: &str) {
    let scratch = Scratch::with_fixtures("snapshots");
    let shown = scratch.ok(&format!("show {name}.sgf --score")).stdout;
    assert_eq!(position(&shown), scratch.read(&format!("{name}.txt")), "\n{shown}");
    assert_eq!(scratch.table(&format!("score {name}.sgf"), "agreement"), ["match"]);
}

#[test]
fn a_game_that_ends_in_passes_is_counted_as_it_stands() {
    assert_snapshot("two-passes");
}

#[test]
fn the_search_finds_dead_stones_and_defences() {
    assert_snapshot("dead-stones");
    assert_snapshot("one-defence");
}

// The search alone gets the next two wrong, so they fail without the finishing network.

#[test]
fn the_network_expects_the_last_endgame_move() {
    assert_snapshot("last-endgame");
}

#[test]
fn the_network_adds_a_defence_that_the_search_misses() {
    assert_snapshot("three-defences");
}

/// Two groups of X with one eye each, in seki with the O stones between them.
const SEKI: [&str; 2] = [".X.OOO.X.", "XXXXOXXXX"];
const NO_SEKI: [&str; 2] = ["...OXO...", "...OXO..."];
/// Each `?` becomes a stone or a neutral point. The stone at `c` is captured, and the one at `d` is left dead.
const BELOW: [&str; 11] = [
    "OOOOXOOOO",
    "...OXO...",
    "...OXO...",
    "...OXO...",
    "...OXO...",
    "OOOOXOOOO",
    "????X????",
    "XXXXXXXXX",
    ".........",
    "X.....d..",
    "cX.......",
];
const DEAD_STONE: &str = "G2";
/// X has 23 empty points, the two where O's stones stood, and those two prisoners.
const X_POINTS: i32 = 27;

/// A game, and Black's lead by territory and by Chinese rules as they follow from how it was made.
struct RandomGame {
    text: String,
    by_territory: i32,
    by_area: i32,
}

/// The moves that place the stones of Black and White by turn, with passes, and the player who is then to move.
fn play_by_turn(rng: &mut Rng, mut stones: [Vec<String>; 2], mut mover: usize) -> (String, usize) {
    let mut moves = String::new();
    let mut has_passed = false;
    while stones.iter().any(|left| !left.is_empty()) {
        let may_pass = !has_passed && !stones[1 - mover].is_empty();
        let point = if may_pass && rng.u8(..8) == 0 { None } else { stones[mover].pop() };
        has_passed = point.is_none();
        moves += &format!(";{}{}", ["B", "W"][mover], point.as_deref().unwrap_or("[]"));
        mover = 1 - mover;
    }
    if rng.bool() {
        moves += [";B[];W[]", ";W[];B[]"][mover];
    }
    (moves, mover)
}

fn random_game(rng: &mut Rng) -> RandomGame {
    let has_seki = rng.bool();
    let x = rng.usize(..2);
    let o = 1 - x;
    let sign = |player: usize| [1, -1][player];
    let mut stones = [Vec::new(), Vec::new()];
    let mut neutral = 0;
    let mut captured = String::new();
    for (row, y) in (if has_seki { SEKI } else { NO_SEKI }).iter().chain(&BELOW).zip('a'..) {
        for (symbol, column) in row.chars().zip('a'..) {
            let point = format!("[{column}{y}]");
            match if symbol == '?' { ['X', 'O', '?'][rng.usize(..3)] } else { symbol } {
                'X' => stones[x].push(point),
                'O' | 'd' => stones[o].push(point),
                'c' => captured = point,
                '?' => neutral += 1,
                _ => {}
            }
        }
    }
    stones.iter_mut().for_each(|stones| rng.shuffle(stones));
    // It is played first, before there are stones around it.
    stones[o].push(captured);
    let more_stones = stones[0].len() as i32 - stones[1].len() as i32;
    let handicap = [0, 2, 3, 5][rng.usize(..4)];
    let placed: String = stones[0].drain(..handicap).collect();
    let setup = if handicap > 0 { format!("HA[{handicap}]AB{placed}") } else { String::new() };
    let (moves, to_move) = play_by_turn(rng, stones, usize::from(handicap > 0));

    let o_points = if has_seki { 24 } else { 36 };
    let by_territory = sign(x) * (X_POINTS - o_points);
    let seki_eyes = if has_seki { 2 * sign(x) } else { 0 };
    let last_neutral_point = neutral % 2 * sign(to_move);
    RandomGame {
        text: format!("(;SZ[9:13]RU[Japanese]KM[0]{setup}{moves})\n"),
        by_territory,
        by_area: by_territory + more_stones + seki_eyes + last_neutral_point - handicap as i32,
    }
}

fn result(lead: i32) -> String {
    match lead {
        0 => "Draw".to_owned(),
        1.. => format!("B+{lead}"),
        _ => format!("W+{}", -lead),
    }
}

#[test]
fn area_is_territory_plus_the_stones_played_and_the_eyes_in_seki() {
    let mut rng = Rng::with_seed(11);
    let games: Vec<_> = (0..48).map(|_| random_game(&mut rng)).collect();
    let text: String = games.iter().map(|game| game.text.as_str()).collect();
    let rows =
        table_of(&format!("score --dead {DEAD_STONE} --to-rules chinese --basis board"), text, "counted rescored");
    assert_eq!(rows.len(), games.len());
    for (game, row) in games.iter().zip(rows) {
        assert_eq!(row, format!("{}|{}", result(game.by_territory), result(game.by_area)), "{}", game.text);
    }
}
