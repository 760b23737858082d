//! Finds, before a line is played, the few points that it could ever take a stone off.
//!
//! A stone is safe if points that the opponent never holds lead from it to a point that nobody ever holds. For at any
//! time each point on that way is either part of its chain or empty, and the first that is empty is a liberty.

use super::{ByColor, Color, PointSet, Size};

/// `held` has every point on which a player will ever have a stone.
pub fn mortals(size: Size, held: &ByColor<PointSet>) -> PointSet {
    let columns = (1 << size.columns()) - 1;
    // For each row and colour: the points that the opponent never holds, and those of them that are safe.
    let mut rows = [([0u64; 2], [0u64; 2]); Size::MAX as usize];
    let rows = &mut rows[..size.rows().into()];
    for (row, (open, safe)) in (0..).zip(&mut *rows) {
        *open = Color::BOTH.map(|color| columns & !held[color.opponent()].row(row));
        *safe = [open[0] & open[1]; 2];
    }
    let spread = |before: [u64; 2], (open, safe): &mut ([u64; 2], [u64; 2])| {
        *safe = [0, 1].map(|side| along_row(safe[side] | before[side] & open[side], open[side]));
        *safe
    };
    // Once down and once up. A way that winds more is rare, and missing it only leaves some stones mortal.
    rows.iter_mut().fold([0; 2], spread);
    rows.iter_mut().rev().fold([0; 2], spread);
    let mut mortals = PointSet::default();
    (0..).zip(rows).for_each(|(row, (_, safe))| mortals.set_row(row, columns & !(safe[0] | safe[1])));
    mortals
}

/// Spreads through the open points: to the right as far as a carry runs, and to the left by three.
fn along_row(mut safe: u64, open: u64) -> u64 {
    safe |= ((open + safe) ^ open) & open;
    safe |= safe >> 1 & open;
    safe | safe >> 2 & open & open >> 1
}
