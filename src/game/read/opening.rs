//! How a game opens, turned so that all its turned copies are alike.

use std::cmp::Reverse;
use std::fmt;

use crate::go::{Color, Opening, Point, Size};
use crate::record::Record;
use crate::record::replay::ReplayCursor;

/// A value of the key `opening` or `position`. It displays as that value.
#[derive(Clone, Debug)]
pub struct FirstMoves {
    pub size: Size,
    handicap: u32,
    /// Those that an opening starts from, or all those of a position.
    pub stones: Vec<(Color, Point)>,
    /// A pass has no point. A position has no moves, for their order is no part of it.
    pub moves: Vec<(Color, Option<Point>)>,
}

impl FirstMoves {
    pub fn in_order(record: &Record<'_>, depth: usize) -> FirstMoves {
        let size = record.size;
        let symmetry = record.standard_orientation();
        let turn = |point| symmetry.apply(size, point);
        let stones = record.starting_stones().into_iter().map(|(color, point)| (color, turn(point))).collect();
        let moves = record.moves_with_places().take(depth).map(|(_, color, played)| (color, played.point().map(turn)));
        FirstMoves { size, handicap: record.handicap.stones, stones, moves: moves.collect() }
    }

    pub fn in_any_order(record: &Record<'_>, depth: usize) -> FirstMoves {
        let size = record.size;
        let cursor = ReplayCursor::after_move(record, depth.try_into().unwrap_or(u32::MAX));
        let mut stones: Vec<_> = cursor.board().each_stone().collect();
        // Only the stones may decide how it is turned, and neither their order nor which of them were the handicap.
        let symmetry = Opening { size, start: &stones, moves: std::iter::empty() }.standard(0);
        for (_, point) in &mut stones {
            *point = symmetry.apply(size, *point);
        }
        stones.sort_by_key(|&(color, point)| (color, Reverse(point.column()), point.row()));
        FirstMoves { size, handicap: record.handicap.stones, stones, moves: Vec::new() }
    }

    /// Games with one opening may start from different stones, and then only those that all have are kept.
    pub fn keep_shared(&mut self, other: FirstMoves) {
        self.stones.retain(|stone| other.stones.contains(stone));
    }

    fn names_of(&self, color: Color) -> Option<String> {
        let own = self.stones.iter().filter(|&&(own, _)| own == color);
        let names: Vec<_> = own.map(|&(_, point)| self.size.name(point)).collect();
        (!names.is_empty()).then(|| format!("{} {}", color.letter(), names.join(" ")))
    }
}

/// What sets the game apart comes first.
impl fmt::Display for FirstMoves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.size;
        if size != Size::STANDARD {
            write!(f, "{}x{} ", size.columns(), size.rows())?;
        }
        if self.handicap > 0 {
            write!(f, "H{}: ", self.handicap)?;
        }
        if !self.moves.is_empty() {
            let name = |&(_, point): &(Color, Option<Point>)| point.map_or("pass".to_owned(), |point| size.name(point));
            return f.write_str(&self.moves.iter().map(name).collect::<Vec<_>>().join(" "));
        }
        let sides: Vec<_> = Color::BOTH.into_iter().filter_map(|color| self.names_of(color)).collect();
        if sides.is_empty() { f.write_str("no stones") } else { f.write_str(&sides.join("; ")) }
    }
}
