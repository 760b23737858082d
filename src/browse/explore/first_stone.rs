//! The first stone in an empty part of the board, wherever turning the board can take that part.

use std::cmp::Reverse;

use crate::game::search::{Continuation, GameSteps, Hit, Next};
use crate::go::{Color, Point, Rectangle, Symmetry};
use crate::record::{Action, Play};

/// A hit for each such stone, just before it is played. Its continuation has the coordinates of the whole board.
pub fn hits(game: &GameSteps<'_>, region: Rectangle, swaps_colors: bool) -> Vec<Hit> {
    let size = game.size;
    let hit = |symmetry: Symmetry| {
        let back = |corner| symmetry.inverse().apply(size, corner);
        let region = Rectangle::between(back(region.top_left), back(region.bottom_right));
        let (number, color, played) = first_move_in(game, region)?;
        let is_swapped = swaps_colors && color == Color::White;
        let color = if is_swapped { Color::Black } else { color };
        let continuation = Continuation { color, point: symmetry.apply(size, played) };
        let next = Some(Next { continuation, played, number, is_tenuki: false });
        Some(Hit { number: number - 1, variation: 0, region, symmetry, is_swapped, last_color: None, next })
    };
    let mut hits: Vec<_> = Symmetry::all().filter(|symmetry| symmetry.size(size) == size).filter_map(hit).collect();
    // As in a search, the reading that has the stone towards the top right stands for all.
    let point = |hit: &Hit| hit.next.map(|next| next.continuation.point);
    hits.sort_by_key(|hit| (hit.number, point(hit).map(|point| (Reverse(point.column()), point.row()))));
    hits.dedup_by_key(|hit| hit.number);
    hits
}

/// With its number. `None` if setup puts a stone there first.
fn first_move_in(game: &GameSteps<'_>, region: Rectangle) -> Option<(u32, Color, Point)> {
    let mut number = 0;
    for step in game.main_line {
        match step.action {
            Action::Move(color, Play::Stone(point)) if region.contains(point) => {
                return Some((number + 1, color, point));
            }
            Action::Move(..) => number += 1,
            Action::Set(Some(_), area) if area.points().any(|point| region.contains(point)) => return None,
            _ => {}
        }
    }
    None
}
