//! Parsing, replay and scoring, on games that are generated here. Run it with `cargo bench`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use fastrand::Rng;
use sgfkit::Toolkit;

const SIDE: usize = 19;
const GAMES: usize = 200;
const MOVES: usize = 260;

fn neighbours(point: usize) -> impl Iterator<Item = usize> {
    let (column, row) = (point % SIDE, point / SIDE);
    let sides =
        [(column > 0, -1), (column + 1 < SIDE, 1), (row > 0, -(SIDE as isize)), (row + 1 < SIDE, SIDE as isize)];
    sides.into_iter().filter(|&(exists, _)| exists).map(move |(_, step)| point.wrapping_add_signed(step))
}

/// The chain at `start`, if it has no liberty.
fn dead_chain(stones: &[Option<usize>], start: usize) -> Option<Vec<usize>> {
    let (mut chain, mut done) = (vec![start], 0);
    while let Some(&point) = chain.get(done) {
        for next in neighbours(point) {
            if stones[next]? == stones[start]? && !chain.contains(&next) {
                chain.push(next);
            }
        }
        done += 1;
    }
    Some(chain)
}

/// A legal game of random moves. It never plays where a stone was captured, so it has no ko.
fn generate(rng: &mut Rng) -> String {
    let (mut stones, mut points) = (vec![None; SIDE * SIDE], (0..SIDE * SIDE).collect::<Vec<_>>());
    rng.shuffle(&mut points);
    let mut text =
        "(;GM[1]FF[4]CA[UTF-8]SZ[19]PB[Black]PW[White]BR[3d]WR[4d]DT[2026-01-01]RU[Chinese]KM[7.5]\n".to_owned();
    let mut moves = 0;
    for point in points {
        stones[point] = Some(moves % 2);
        let enemies = neighbours(point).filter(|&next| stones[next] == Some(1 - moves % 2));
        let captured: Vec<_> = enemies.filter_map(|enemy| dead_chain(&stones, enemy)).flatten().collect();
        captured.into_iter().for_each(|stone| stones[stone] = None);
        if dead_chain(&stones, point).is_some() {
            stones[point] = None;
        } else if moves < MOVES {
            let [column, row] = [point % SIDE, point / SIDE].map(|at| char::from(b'a' + at as u8));
            text += &format!(";{}[{column}{row}]", ["B", "W"][moves % 2]);
            moves += 1;
        }
    }
    text + ";B[];W[])\n"
}

/// Prints the best of the rounds that fit in two seconds, which noise disturbs least.
fn measure(name: &str, mut round: impl FnMut()) {
    let (start, mut best) = (Instant::now(), Duration::MAX);
    while start.elapsed() < Duration::from_secs(2) {
        let lap = Instant::now();
        round();
        best = best.min(lap.elapsed());
    }
    println!("{name:<24}{:>10.2} µs a game", best.as_secs_f64() * 1e6 / GAMES as f64);
}

fn main() {
    let mut rng = Rng::with_seed(1);
    let games: Vec<_> = (0..GAMES).map(|_| generate(&mut rng)).collect();
    let (collection, mut toolkit) = (games.concat().into_bytes(), Toolkit::new());
    assert!(toolkit.check("games.sgf", &collection).iter().all(|game| game.errors + game.warnings == 0));
    measure("parse", || games.iter().for_each(|game| _ = black_box(toolkit.parse(game))));
    measure("parse, replay and check", || _ = black_box(toolkit.check("games.sgf", &collection)));
    measure("score", || _ = black_box(toolkit.count("games.sgf", &collection)));
}
