//! All that a search needs of a game.

use crate::go::{ByColor, PointSet, Size};
use crate::record::replay::Removed;
use crate::record::{Action, Play, Step};

/// A game as plain data, which may come from a record or from a store of many games.
#[derive(Clone, Copy)]
pub struct GameSteps<'a> {
    pub size: Size,
    pub main_line: &'a [Step],
    pub variations: &'a [Step],
    /// In the order of the steps. A stone has the `offset` of the move that took it off, which only has to be unique.
    pub removed: &'a [Removed],
    /// At least the [`held_points`]. A pattern is only tried where they have all its stones.
    pub held: &'a ByColor<PointSet>,
}

/// The points on which each colour ever had a stone.
pub fn held_points(main_line: &[Step], variations: &[Step]) -> ByColor<PointSet> {
    let mut held: ByColor<PointSet> = ByColor::default();
    for steps in [main_line, variations] {
        for step in steps {
            match step.action {
                Action::Move(color, Play::Stone(point)) => _ = held[color].insert(point),
                Action::Set(Some(color), area) => _ = held[color].insert_all(area),
                _ => {}
            }
        }
    }
    held
}
