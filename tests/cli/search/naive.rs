//! Holds `search` to a matcher that tries every placement after every move.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use crate::support::*;

/// Rows of `X`, `O` and `.`. A pattern also has wildcards, and a frame of `#` for an edge and `~` for no edge.
///
/// Its numbered stones are `1` to `4` if they are black, and `A` to `D` if they are white.
type Cells = Vec<Vec<u8>>;
/// A column and a row, from the top left.
type Point = (usize, usize);

fn points(cells: &Cells) -> impl Iterator<Item = Point> + use<> {
    let width = cells[0].len();
    (0..cells.len()).flat_map(move |row| (0..width).map(move |column| (column, row)))
}

fn name((column, row): Point, rows: usize) -> String {
    format!("{}{}", char::from(b"ABCDEFGH"[column]), rows - row)
}

fn swapped(cell: u8) -> u8 {
    b"XOxo1234ABCD".iter().position(|&own| own == cell).map_or(cell, |index| b"OXoxABCD1234"[index])
}

fn number(cell: u8) -> Option<usize> {
    b"1234ABCD".iter().position(|&own| own == cell).map(|index| index % 4 + 1)
}

/// `X` or `O` in place of a number.
fn unnumbered(cell: u8) -> u8 {
    match number(cell) {
        Some(_) if cell.is_ascii_digit() => b'X',
        Some(_) => b'O',
        None => cell,
    }
}

fn turned<T: Copy>(rows: &[Vec<T>], symmetry: u8) -> Vec<Vec<T>> {
    let mut rows = rows.to_vec();
    if symmetry & 1 != 0 {
        rows.reverse();
    }
    if symmetry & 2 != 0 {
        rows.iter_mut().for_each(|row| row.reverse());
    }
    if symmetry & 4 != 0 {
        rows = (0..rows[0].len()).map(|column| rows.iter().map(|row| row[column]).collect()).collect();
    }
    rows
}

fn remove_if_dead(board: &mut Cells, start: Point) {
    let color = board[start.1][start.0];
    let mut chain = vec![start];
    let mut done = 0;
    while let Some(&stone) = chain.get(done) {
        for (column, row) in points(board).filter(|&next| is_beside(next, stone)) {
            if board[row][column] == b'.' {
                return;
            } else if board[row][column] == color && !chain.contains(&(column, row)) {
                chain.push((column, row));
            }
        }
        done += 1;
    }
    chain.iter().for_each(|&(column, row)| board[row][column] = b'.');
}

fn is_beside(a: Point, b: Point) -> bool {
    a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1
}

/// The board after a move, and the stone that it played.
#[derive(Clone)]
struct Turn {
    board: Cells,
    stone: Option<(u8, Point)>,
}

/// A line of play from the start. Its turns before `shared` belong to an earlier line too.
struct Line {
    turns: Vec<Turn>,
    shared: usize,
}

fn sgf_point((column, row): Point) -> String {
    format!("[{}{}]", char::from(b'a' + column as u8), char::from(b'a' + row as u8))
}

/// Goes on from `turns` with random moves, passes and suicides, and now and then a stone on top of another.
fn grow(rng: &mut Rng, mut turns: Vec<Turn>, shared: usize, forks: u8, sgf: &mut String, lines: &mut Vec<Line>) {
    for _ in 0..rng.usize(1..25) {
        let mut board = turns[turns.len() - 1].board.clone();
        let color = b"OX"[turns.len() % 2];
        let may_overwrite = rng.u8(..20) == 0;
        let free: Vec<_> =
            points(&board).filter(|&(column, row)| may_overwrite || board[row][column] == b'.').collect();
        let point = rng.choice(free).filter(|_| rng.u8(..15) > 0);
        *sgf += if color == b'X' { ";B" } else { ";W" };
        *sgf += &point.map_or("[]".to_owned(), sgf_point);
        if let Some(point) = point {
            board[point.1][point.0] = color;
            for next in points(&board).filter(|&next| is_beside(next, point)) {
                if board[next.1][next.0] == swapped(color) {
                    remove_if_dead(&mut board, next);
                }
            }
            remove_if_dead(&mut board, point);
        }
        turns.push(Turn { board, stone: point.map(|point| (color, point)) });
    }
    if forks == 0 {
        return lines.push(Line { turns, shared });
    }
    for branch in 0..2 {
        sgf.push('(');
        let forks = rng.u8(..forks);
        grow(rng, turns.clone(), if branch == 0 { shared } else { turns.len() }, forks, sgf, lines);
        sgf.push(')');
    }
}

fn random_game(rng: &mut Rng, sgf: &mut String) -> Vec<Line> {
    let mut board = vec![vec![b'.'; rng.usize(3..8)]; rng.usize(3..8)];
    *sgf += &format!("(;SZ[{}:{}]", board[0].len(), board.len());
    for (color, property) in [(b'X', "AB"), (b'O', "AW")] {
        let point = (rng.usize(..board[0].len()), rng.usize(..board.len()));
        if board[point.1][point.0] == b'.' {
            board[point.1][point.0] = color;
            *sgf += &format!("{property}{}", sgf_point(point));
        }
    }
    let mut lines = Vec::new();
    let forks = rng.u8(..3);
    grow(rng, vec![Turn { board, stone: None }], 0, forks, sgf, &mut lines);
    *sgf += ")\n";
    lines
}

/// With its frame, whose corners mean nothing. `first` plays the odd numbers.
fn random_pattern(rng: &mut Rng, first: u8) -> Cells {
    let width = rng.usize(1..5);
    let height = rng.usize(1..4);
    let [top, bottom, left, right] = [(); 4].map(|()| if rng.u8(..4) == 0 { b'#' } else { b'~' });
    let mut rows = vec![vec![top; width + 2]];
    for _ in 0..height {
        let cells = (0..width).map(|_| b"XO....xo**"[rng.usize(..10)]);
        rows.push([left].into_iter().chain(cells).chain([right]).collect());
    }
    rows.push(vec![bottom; width + 2]);
    rows[rng.usize(1..=height)][rng.usize(1..=width)] = b'X';
    let highest = if rng.bool() { rng.u8(1..=4) } else { 0 };
    for number in 1..=highest {
        let is_black = (first == b'X') == (number % 2 == 1);
        // The others may be missing, as they are when they were played elsewhere.
        if number == highest || rng.bool() {
            rows[rng.usize(1..=height)][rng.usize(1..=width)] = number - 1 + if is_black { b'1' } else { b'A' };
        }
    }
    for row in [0, height + 1] {
        rows[row][0] = b' ';
        rows[row][width + 1] = b' ';
    }
    rows
}

fn diagram(pattern: &Cells, first: u8) -> String {
    let mut text = if first == b'X' { "$$B\n" } else { "$$W\n" }.to_owned();
    for (index, row) in pattern.iter().enumerate() {
        let edge = if index == 0 || index == pattern.len() - 1 { "-" } else { "|" };
        let symbols: Vec<_> = row.iter().map(|&cell| number(cell).map_or(cell, |number| b'0' + number as u8)).collect();
        text += &format!("$$ {}\n", String::from_utf8_lossy(&symbols).replace('#', edge).replace('~', ""));
    }
    text
}

/// The pattern at the end of its moves. A stone without a liberty may have been captured, unless it is the last.
fn final_cells(pattern: &Cells) -> Cells {
    let Some(highest) = pattern.iter().flatten().filter_map(|&cell| number(cell)).max() else { return pattern.clone() };
    let as_board = |&cell: &u8| if b"XO# ".contains(&unnumbered(cell)) { unnumbered(cell) } else { b'.' };
    let board: Cells = pattern.iter().map(|row| row.iter().map(as_board).collect()).collect();
    let mut cells = pattern.clone();
    for (column, row) in points(pattern).filter(|&(column, row)| b"XO".contains(&board[row][column])) {
        let mut after = board.clone();
        remove_if_dead(&mut after, (column, row));
        let is_captured = after[row][column] == b'.' && number(pattern[row][column]) != Some(highest);
        cells[row][column] = if is_captured { b'*' } else { board[row][column] };
    }
    cells
}

/// `corner` is where the pattern's first point within its frame lies.
fn matches(pattern: &Cells, board: &Cells, corner: Point) -> bool {
    points(pattern).all(|(column, row)| {
        let line = (corner.1 + row).checked_sub(1).and_then(|row| board.get(row));
        let stone = line.and_then(|line| line.get((corner.0 + column).checked_sub(1)?).copied());
        match pattern[row][column] {
            b' ' => true,
            b'#' => stone.is_none(),
            b'~' | b'*' => stone.is_some(),
            cell @ (b'x' | b'o') => stone == Some(b'.') || stone == Some(cell.to_ascii_uppercase()),
            cell => stone == Some(cell),
        }
    })
}

/// Each stone's cell, with its point on the board.
fn stones(pattern: &Cells, corner: Point) -> Vec<(u8, Point)> {
    let stones = points(pattern).filter(|&(column, row)| b"XO".contains(&unnumbered(pattern[row][column])));
    stones.map(|(column, row)| (pattern[row][column], (corner.0 + column - 1, corner.1 + row - 1))).collect()
}

/// Whether the last of these turns plays the highest number, after the lower ones, and those after the other stones.
fn has_order(pattern: &Cells, mut turns: &[Turn], corner: Point) -> bool {
    let (mut numbered, others): (Vec<_>, Vec<_>) =
        stones(pattern, corner).into_iter().partition(|&(cell, _)| number(cell).is_some());
    numbered.sort_by_key(|&(cell, _)| Reverse(number(cell)));
    let Some(&(highest, point)) = numbered.first() else { return true };
    if turns[turns.len() - 1].stone != Some((unnumbered(highest), point)) {
        return false;
    }
    for (cell, point) in numbered {
        match turns.iter().rposition(|turn| turn.stone.is_some_and(|(_, played)| played == point)) {
            Some(at) if turns[at].stone == Some((unnumbered(cell), point)) => turns = &turns[..at],
            _ => return false,
        }
    }
    others.iter().all(|&(cell, (column, row))| turns[turns.len() - 1].board[row][column] == cell)
}

/// The pattern turned one way, and where each of its cells came from.
struct Way {
    cells: Cells,
    final_cells: Cells,
    origins: Vec<Vec<Point>>,
    is_swapped: bool,
}

fn ways(pattern: &Cells, swaps: bool) -> Vec<Way> {
    let origins: Vec<Vec<Point>> =
        (0..pattern.len()).map(|row| (0..pattern[0].len()).map(|column| (column, row)).collect()).collect();
    let way = |index: u8| {
        let is_swapped = index >= 8;
        let mut cells = turned(pattern, index);
        cells.iter_mut().flatten().filter(|_| is_swapped).for_each(|cell| *cell = swapped(*cell));
        Way { final_cells: final_cells(&cells), cells, origins: turned(&origins, index), is_swapped }
    };
    (0..if swaps { 16 } else { 8 }).map(way).collect()
}

/// One way to read some stones as a hit. The least stands for all.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Reading {
    has_no_next: bool,
    /// The continuation's number, whether it is White's, and its column and row in the pattern.
    next: Option<(usize, bool, Reverse<usize>, usize)>,
    is_swapped: bool,
    /// Each as its row and its column.
    corners: [Point; 2],
    played: Option<Point>,
}

impl Reading {
    fn new(way: &Way, line: &Line, number: usize, corner: Point) -> Reading {
        let last = (corner.0 + way.cells[0].len() - 3, corner.1 + way.cells.len() - 3);
        let is_inside = |point: Point| (corner.0..=last.0).contains(&point.0) && (corner.1..=last.1).contains(&point.1);
        let mut later = line.turns.iter().enumerate().skip(number + 1);
        let played = later.find_map(|(at, turn)| Some((at, turn.stone.filter(|&(_, point)| is_inside(point))?)));
        let next = played.map(|(at, (color, point))| {
            let (column, row) = way.origins[point.1 + 1 - corner.1][point.0 + 1 - corner.0];
            (at, (color == b'O') != way.is_swapped, Reverse(column - 1), row - 1)
        });
        Reading {
            has_no_next: next.is_none(),
            next,
            is_swapped: way.is_swapped,
            corners: [corner, last].map(|(column, row)| (row, column)),
            played: played.map(|(_, (_, point))| point),
        }
    }

    /// The [`COLUMNS`] from `move` on.
    fn cells(&self, number: usize, pattern_rows: usize, board_rows: usize) -> String {
        let letter = |is_white| if is_white { "W" } else { "B" };
        let [first, last] = self.corners.map(|(row, column)| name((column, row), board_rows));
        let last_color = if number == 0 { "" } else { letter(number.is_multiple_of(2) != self.is_swapped) };
        let next = self.next.zip(self.played).map_or("||||".to_owned(), |((at, is_white, column, row), played)| {
            let [point, played] = [name((column.0, row), pattern_rows), name(played, board_rows)];
            format!("{}|{point}|{at}|{}|{played}", letter(is_white), (number + 1..at).len() >= 2)
        });
        format!("{number}|{first}:{last}|{}|{last_color}|{next}", self.is_swapped)
    }
}

const COLUMNS: &str =
    "game variation move region swapped last_color next_color next_point next_move tenuki played_point";

/// The readings of each hit, under its move and its stones. Black makes the odd moves of every game.
fn hits(ways: &[Way], line: &Line, to_play: Option<&str>) -> BTreeMap<(usize, Vec<Point>), BTreeSet<Reading>> {
    let mut hits: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for way in ways {
        for corner in points(&line.turns[0].board) {
            let stands = |&number: &usize| {
                matches(&way.final_cells, &line.turns[number].board, corner)
                    && has_order(&way.cells, &line.turns[..=number], corner)
            };
            let Some(number) = (0..line.turns.len()).find(stands).filter(|&number| number >= line.shared) else {
                continue;
            };
            let is_blacks_turn = number.is_multiple_of(2) != way.is_swapped;
            if to_play.is_none_or(|color| (color == "black") == is_blacks_turn) {
                let stones = stones(&way.cells, corner).into_iter().map(|(_, point)| point).collect();
                hits.entry((number, stones)).or_default().insert(Reading::new(way, line, number, corner));
            }
        }
    }
    hits
}

#[test]
fn hits_are_those_of_a_naive_matcher() {
    let mut rng = Rng::with_seed(16);
    let mut compared: BTreeMap<&str, usize> = BTreeMap::new();
    for _ in 0..200 {
        let mut sgf = String::new();
        let games: Vec<_> = (0..8).map(|_| random_game(&mut rng, &mut sgf)).collect();
        let first = b"XO"[rng.usize(..2)];
        let pattern = random_pattern(&mut rng, first);
        let swaps = rng.u8(..4) > 0;
        let has_variations = rng.bool();
        let to_play = [None, None, Some("black"), Some("white")][rng.usize(..4)];
        let mut command = "search a.sgf --pattern p.txt".to_owned();
        command += if swaps { "" } else { " --same-colors" };
        command += if has_variations { " --variations" } else { "" };
        command += &to_play.map(|color| format!(" --to-play {color}")).unwrap_or_default();

        let ways = ways(&pattern, swaps);
        let numbers = pattern.iter().flatten().filter_map(|&cell| number(cell)).count();
        let mut expected = Vec::new();
        for (game, lines) in (1..).zip(&games) {
            for (variation, line) in lines.iter().enumerate().filter(|&(index, _)| has_variations || index == 0) {
                let variation = if variation == 0 { String::new() } else { variation.to_string() };
                for ((number, _), readings) in hits(&ways, line, to_play) {
                    let least = readings.first().unwrap();
                    let cells = least.cells(number, pattern.len() - 2, line.turns[0].board.len());
                    expected.push(format!("{game}|{variation}|{cells}"));
                    let is_oblong = readings.iter().any(|other| other.corners != least.corners);
                    for (kind, is_of_kind) in
                        [("order", numbers > 1), ("side to play", to_play.is_some()), ("oblong", is_oblong)]
                    {
                        *compared.entry(kind).or_default() += usize::from(is_of_kind);
                    }
                }
            }
        }
        let diagram = diagram(&pattern, first);
        let mut found = Scratch::with([("a.sgf", &sgf), ("p.txt", &diagram)]).table(&command, COLUMNS);
        found.sort();
        expected.sort();
        assert_eq!(found, expected, "{command}\n{diagram}{sgf}");
    }
    assert!(
        compared.len() == 3 && compared.values().all(|&hits| hits > 50),
        "too few hits were compared: {compared:?}"
    );
}

#[test]
fn a_pattern_reads_back_from_its_own_text() {
    let mut rng = Rng::with_seed(24);
    for _ in 0..2000 {
        let first = b"XO"[rng.usize(..2)];
        let drawn = diagram(&random_pattern(&mut rng, first), first);
        let pattern = sgfkit::search::Pattern::from_diagram(drawn.as_bytes()).expect(&drawn);
        assert_eq!(sgfkit::search::Pattern::from_diagram(pattern.to_string().as_bytes()), Ok(pattern), "{drawn}");
    }
}
