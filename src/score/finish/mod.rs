//! Finishes a position whose record just stops, as its players did before they counted.

mod dame;

use dame::Filling;

use super::sandbox::Sandbox;
use super::territory::Survey;
use crate::go::{ByColor, Color, Point, PointSet, Position, Rules};

/// A position with nothing left to play.
#[derive(Clone, Debug)]
pub struct Finished {
    pub survey: Survey,
    /// The moves that were added, in order.
    pub moves: Vec<(Color, Point)>,
    /// The dead stones that those moves took.
    pub captures: ByColor<u32>,
    /// The chance that the players finished it to the same result.
    pub chance: f32,
}

pub fn finish(position: &Position, dead: &PointSet, to_move: Color, rules: Rules) -> Finished {
    let board = Sandbox::new(position);
    let ways = [None, Some(Color::Black), Some(Color::White)];
    let mut endings: Vec<_> = ways
        .into_iter()
        .zip(0..)
        .map(|(keen, seed)| {
            let keen = keen.filter(|_| rules.counting == crate::go::Counting::Territory);
            let filling = Filling::play_out(&board, dead, to_move, keen, seed);
            let (survey, captures) = (Survey::new(&filling.board.position(), &filling.dead), filling.board.captures);
            (
                survey.tally(captures, rules.tax).on_board(rules.counting),
                Finished { survey, moves: filling.moves, captures, chance: 1.0 },
            )
        })
        .collect();
    endings.sort_by_key(|(lead, _)| *lead);
    let agree = endings[0].0 == endings[2].0;
    Finished { chance: if agree { 1.0 } else { 0.5 }, ..endings.swap_remove(1).1 }
}
#[cfg(feature = "training")]
pub fn example(_: &super::Count) -> Option<(super::net::Graph, Vec<i8>, i32)> {
    None
}
