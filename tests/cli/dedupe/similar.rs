//! `dedupe --similar`, `--prefer` and `--table aliases`.

use crate::support::*;

/// Columns and rows, from the top left.
pub type Points = Vec<(u8, u8)>;

pub const MEETING: &str = "PB[a]PW[b]DT[2020-01-02]RE[B+R]";

/// A game on every other point, so that no stone touches another and any order of them is legal.
pub fn points(seed: u64, count: usize) -> Points {
    let mut all: Points =
        (0..19).flat_map(|x| (0..19).map(move |y| (x, y))).filter(|(x, y)| (x + y) % 2 == 0).collect();
    fastrand::Rng::with_seed(seed).shuffle(&mut all);
    all.truncate(count);
    all
}

pub fn record(root: &str, points: &[(u8, u8)]) -> String {
    let letter = |index: u8| char::from(b'a' + index);
    let stone = |(&(x, y), color): (&(u8, u8), &str)| format!(";{color}[{}{}]", letter(x), letter(y));
    let moves: String = points.iter().zip(["B", "W"].into_iter().cycle()).map(stone).collect();
    format!("(;GM[1]FF[4]CA[UTF-8]SZ[19]{root}{moves})\n")
}

/// One of the eight symmetries; 0 changes nothing.
pub fn turned(points: &[(u8, u8)], symmetry: u8) -> Points {
    let flip = |bit: u8, at: u8| if symmetry & bit == 0 { at } else { 18 - at };
    let flipped = points.iter().map(|&(x, y)| (flip(1, x), flip(2, y)));
    flipped.map(|(x, y)| if symmetry & 4 == 0 { (x, y) } else { (y, x) }).collect()
}

/// Move `number` is a line off.
pub fn misplaced(points: &[(u8, u8)], number: usize) -> Points {
    let mut copy = points.to_vec();
    let (column, _) = &mut copy[number - 1];
    *column = column.checked_sub(1).unwrap_or(1);
    copy
}

/// The first `common` moves, and then `own` others.
pub fn parting(points: &[(u8, u8)], common: usize, own: usize) -> Points {
    let others = self::points(999, usize::MAX).into_iter().filter(|point| !points.contains(point));
    points[..common].iter().copied().chain(others.take(own)).collect()
}

fn are_grouped(games: [String; 2]) -> bool {
    !table_of("dedupe --similar", games.concat(), "game").is_empty()
}

#[test]
fn every_kind_of_slip_is_found_under_every_symmetry_and_no_two_games_are_mixed() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut games = String::new();
    let mut expected = Vec::new();
    for pair in 0..64 {
        let original = points(pair, random.usize(120..170));
        let number = random.usize(1..original.len() - 12);
        let mut copy = original.clone();
        let mut first_difference = number;
        match pair % 4 {
            0 => copy = misplaced(&copy, number),
            1 => copy[number - 1..number + 5].rotate_left(2),
            2 => _ = copy.drain(number - 1..number + 1),
            _ => {
                first_difference = original.len() - 4;
                copy = parting(&original, first_difference - 1, 4);
            }
        }
        games += &record(MEETING, &original);
        games += &record("", &turned(&copy, (pair / 4 % 8) as u8));
        expected.push(format!("{}|identical|true|", pair + 1));
        expected.push(format!("{}|similar|false|{first_difference}", pair + 1));
    }
    assert_eq!(table_of("dedupe --similar", &games, "group kind keep first_difference"), expected);
    assert!(table_of("dedupe", &games, "game").is_empty());
}

#[test]
fn games_that_part_for_good_are_different_however_long_their_opening() {
    let original = points(1, 150);
    for common in [40, 90, 125] {
        assert!(!are_grouped([record(MEETING, &original), record(MEETING, &parting(&original, common, 20))]));
    }
    // A game that was broken off and started again.
    assert!(!are_grouped([record(MEETING, &original), record(MEETING, &parting(&original, 44, 2))]));
}

#[test]
fn the_less_the_headers_agree_the_more_moves_must() {
    let other_names = "PB[c]PW[d]DT[2020-01]";
    let other_day = "PB[a]PW[b]DT[2020-01-03]";
    for (root, fewest) in [(MEETING, 30), ("", 50), (other_names, 80), (other_day, 100), ("RE[W+R]", 100)] {
        let is_grouped = |common: usize| {
            let original = points(2, common + 1);
            are_grouped([record(MEETING, &original), record(root, &misplaced(&original, 3))])
        };
        assert!(is_grouped(fewest) && !is_grouped(fewest - 1), "{root}");
    }
}

#[test]
fn a_common_opening_joins_neither_game_but_a_beginning_joins_two_transcriptions() {
    let original = points(3, 150);
    let different = [record("", &original), record("", &parting(&original, 70, 30)), record("", &original[..60])];
    assert!(table_of("dedupe --similar", different.concat(), "game").is_empty());
    let same = [record(MEETING, &original), record("", &misplaced(&original, 99)), record("", &original[..35])];
    assert_eq!(table_of("dedupe --similar", same.concat(), "kind"), ["identical", "similar", "truncated"]);
}

#[test]
fn the_first_difference_counts_passes_and_a_legal_record_is_kept() {
    let original = points(4, 120);
    let mut illegal = original.clone();
    illegal[59] = illegal[10];
    illegal.push((1, 0));
    let with_passes = record("", &illegal).replacen(";B[", ";B[];W[];B[", 1);
    let scratch = Scratch::with([("a.sgf", with_passes), ("b.sgf", record("", &original))]);
    assert_eq!(scratch.table("dedupe . --similar", "keep first_difference"), ["false|62", "true|"]);
    assert_has(&scratch.ok("dedupe . --similar").stdout, &["similar    ./a.sgf", "move 62 is the first to differ"]);
}

#[test]
fn the_first_pattern_that_matches_says_whose_copy_is_kept() {
    let original = points(5, 120);
    let scratch = Scratch::with([
        ("full/a.sgf", record(MEETING, &original)),
        ("own/a.sgf", record("", &original[..90])),
        ("web/a.sgf", record("", &misplaced(&original, 100))),
    ]);
    let kinds = |flags: &str| scratch.table(&format!("dedupe full own web --similar {flags}"), "kind keep");
    assert_eq!(kinds(""), ["identical|true", "truncated|false", "similar|false"]);
    assert_eq!(kinds("--prefer own --prefer web"), ["longer|false", "identical|true", "longer|false"]);
    assert_eq!(kinds("--prefer 'web/*.sgf' --prefer own/"), ["similar|false", "truncated|false", "identical|true"]);
    assert_has(&scratch.ok("dedupe . --prefer onw").stderr, &["no game matches the preferred onw"]);
    scratch.fails("dedupe . --prefer '['", "[");
}

#[test]
fn unique_counts_each_game_once_in_other_commands() {
    let original = points(6, 120);
    let games = [record("", &misplaced(&original, 9)), record(MEETING, &original), record("", &turned(&original, 5))];
    let scratch = Scratch::with([("a.sgf", games.concat()), ("b.sgf", record("", &points(7, 60)))]);
    let scored = |arguments: &str| scratch.table(&format!("score --no-count {arguments}"), "file game");
    assert_eq!(scored("a.sgf b.sgf --unique"), ["a.sgf|1", "a.sgf|2", "b.sgf|1"]);
    assert_eq!(scored("a.sgf b.sgf a.sgf --unique --similar"), ["a.sgf|2", "b.sgf|1"]);
    let piped = scratch.pipe("score - --no-count --unique --similar --format csv", games.concat().as_bytes());
    assert_eq!(cells(&parse_csv(&piped.stdout), "game"), ["2"]);
    scratch.fails("score . --similar", "--similar needs --unique");
}

#[test]
fn aliases_come_from_games_recorded_twice_and_load_as_a_players_file() {
    let game = |seed, black: &str, white: &str| record(&format!("PB[{black}]PW[{white}]"), &points(seed, 100));
    let english = [1, 2].map(|seed| game(seed, "Heron", "Crane")).concat()
        + &[3, 4].map(|seed| game(seed, "Stork", "Crane")).concat()
        + &[5, 6, 7].map(|seed| game(seed, "Heron", "Crane")).concat()
        + &record("PB[Heron]PW[Crane]", &points(8, 40));
    let chinese = [1, 2].map(|seed| game(seed, "鹭", "鹤")).concat()
        + &[3, 4].map(|seed| game(seed, "鹳", "鹤")).concat()
        // A wrong name, swapped colours, an editor's placeholders, and too short a game.
        + &game(5, "鹳", "Crane")
        + &game(6, "Crane", "Heron")
        + &game(7, "Black", "White")
        + &record("PB[x]PW[y]", &points(8, 40));
    let scratch = Scratch::with([("zh.sgf", chinese), ("en.sgf", english)]);
    scratch.ok("dedupe zh.sgf en.sgf --prefer en.sgf --table aliases -o players.csv");
    assert_eq!(
        cells(&parse_csv(&scratch.read("players.csv")), "name alias games file other_file"),
        ["Crane|鹤|4|zh.sgf|en.sgf", "Heron|鹭|2|zh.sgf|en.sgf", "Stork|鹳|2|zh.sgf|en.sgf"]
    );
    assert_eq!(scratch.table("export zh.sgf --players players.csv", "black white")[0], "Heron|Crane");
}
