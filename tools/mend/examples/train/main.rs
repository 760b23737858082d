//! Trains `src/game/mend/model/weights.bin`. README.md beside this crate gives the steps.

// The program's own sources are included, so the inputs cannot differ between training and use. Only part is needed.
#![allow(dead_code, unused_imports)]

#[path = "../../../../src/go/mod.rs"]
mod go;
#[path = "../../../../src/game/mend/model/mod.rs"]
mod model;
mod train;

use std::error::Error;
use std::fs;

use go::{Point, Size};
use half::f16;

fn point(letters: &str) -> Option<Point> {
    let &[column, row] = letters.as_bytes() else { return None };
    Size::STANDARD.point(column.checked_sub(b'a')?, row.checked_sub(b'a')?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [games, epochs, weights] = &arguments[..] else { return Err("usage: GAMES EPOCHS WEIGHTS".into()) };
    let games = fs::read_to_string(games)?;
    let games: Option<Vec<Vec<Point>>> = games.lines().map(|line| line.split(' ').map(point).collect()).collect();
    let network = train::train(&games.ok_or("the games are not as games.py writes them")?, epochs.parse()?);
    let bytes: Vec<_> = network.weights.iter().flat_map(|&weight| f16::from_f32(weight).to_le_bytes()).collect();
    Ok(fs::write(weights, bytes)?)
}
