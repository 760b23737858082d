//! Whether games that are written one after another read back as that many.

use super::{game_start, next_game};

/// It has no header by which a reader could tell it from a variation.
const BAREST_GAME: &[u8] = b"\n(;)\n";

/// Whether a reader finds the start of `second` if it follows `first`.
pub fn stay_apart(first: &[u8], second: &[u8]) -> bool {
    let Some((start, next)) = game_start(first).zip(game_start(second)) else { return true };
    next_game(&[first, second].concat(), start) == Some(first.len() + next)
}

/// Whether it can go between any two games.
pub fn stands_alone(game: &[u8]) -> bool {
    stay_apart(BAREST_GAME, game) && stay_apart(game, BAREST_GAME)
}
