//! The first stone in an empty part of the board, wherever turning the board can take that part.

use std::cmp::Reverse;

use crate::game::search::{Continuation, GameSteps, Hit, Next};
use crate::go::{ByColor, Color, Point, PointSet, Rectangle, Symmetry};
use crate::record::{Action, Play};

/// A hit for each such stone, just before it is played. Its continuation has the coordinates of the whole board.
///
/// They are the hits of all the fixed patterns of one numbered stone, so a row has the games that a click on it finds.
/// `black` says which of the game's colours the board's Black may be.
pub fn hits(game: &GameSteps<'_>, region: Rectangle, swaps_colors: bool, black: ByColor<bool>) -> Vec<Hit> {
    let size = game.size;
    let place = |symmetry: Symmetry| {
        let back = |corner| symmetry.inverse().apply(size, corner);
        Rectangle::between(back(region.top_left), back(region.bottom_right))
    };
    let symmetries = Symmetry::all().filter(|symmetry| symmetry.size(size) == size);
    let mut places = Vec::new();
    let mut hits = Vec::new();
    for region in symmetries.clone().map(place) {
        if places.contains(&region) {
            continue;
        }
        places.push(region);
        for (number, color, played) in lone_stones(game, region) {
            let is_swapped = swaps_colors && color == Color::White;
            // As in a search, the reading that has the stone towards the top right stands for all.
            let readings =
                symmetries.clone().filter(|&one| place(one) == region).map(|one| (one, one.apply(size, played)));
            let reading = readings.min_by_key(|(_, point)| (Reverse(point.column()), point.row()));
            let is_wanted = black[if is_swapped { Color::White } else { Color::Black }];
            hits.extend(reading.filter(|_| is_wanted).map(|(symmetry, point)| {
                let continuation = Continuation { color: if is_swapped { Color::Black } else { color }, point };
                let next = Some(Next { continuation, played, number, is_tenuki: false });
                Hit { number: number - 1, variation: 0, region, symmetry, is_swapped, last_color: None, next }
            }));
        }
    }
    hits.sort_by_key(|hit| hit.number);
    hits
}

/// Each move, with its number, after which its stone is the only one in the region.
fn lone_stones(game: &GameSteps<'_>, region: Rectangle) -> Vec<(u32, Color, Point)> {
    let mut standing = PointSet::default();
    let mut stones = 0;
    let mut set = |point, is_stone| {
        if region.contains(point) && standing.contains(point) != is_stone {
            if is_stone {
                _ = standing.insert(point)
            } else {
                standing.remove(point)
            }
            stones += if is_stone { 1 } else { -1 };
        }
        stones == 1 && standing.contains(point)
    };
    let mut removed = game.removed.iter().peekable();
    let mut number = 0;
    let mut lone = Vec::new();
    for step in game.main_line {
        number += u32::from(step.action.is_move());
        match step.action {
            Action::Move(color, Play::Stone(point)) => {
                let mut is_suicide = false;
                while let Some(stone) = removed.next_if(|stone| stone.offset == step.offset) {
                    is_suicide |= stone.point == point;
                    set(stone.point, false);
                }
                if set(point, !is_suicide) {
                    lone.push((number, color, point));
                }
            }
            Action::Set(stone, area) => area.points().for_each(|point| _ = set(point, stone.is_some())),
            _ => {}
        }
    }
    lone
}
