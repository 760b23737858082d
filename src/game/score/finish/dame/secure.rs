//! Plays the moves that small groups need to be sure of life, once they have no outside liberties.

use super::Filling;
use crate::game::score::enclosure::{Enclosure, LifeVerdict, Wall};
use crate::go::{Color, Point, PointSet, Regions};

/// With more empty points than this there is too much to read, and seldom anything to find.
const MOST_EMPTY: usize = 10;

impl Filling {
    pub(super) fn secure(&mut self, color: Color, most_moves: u32) {
        let spaces = self.spaces(color);
        let mut order: Vec<_> =
            (0..spaces.len()).filter(|&index| (1..=MOST_EMPTY).contains(&spaces[index].room)).collect();
        order.sort_by_key(|&index| spaces[index].room);
        while let Some(largest) = order.pop() {
            let chosen = related(&spaces, largest);
            order.retain(|index| !chosen.contains(index));
            let points: Vec<_> = chosen.iter().flat_map(|&index| &spaces[index].points).copied().collect();
            let walls = self.walls(&spaces, &chosen);
            let Some(enclosure) = Enclosure::new(&self.board, color, &points, &walls) else { continue };
            let verdict = enclosure.verdict(most_moves);
            if let LifeVerdict::Needs(first, second) = verdict {
                for point in [first].into_iter().chain(second) {
                    // A wall that passes for safe may have no liberty elsewhere yet.
                    if self.board.is_legal(color, point) {
                        self.play(color, point);
                    }
                }
            }
            self.verdicts.push((points, verdict));
        }
    }

    /// The parts into which the player's kept chains divide the board.
    fn spaces(&self, color: Color) -> Vec<Space> {
        let board = &self.board;
        let is_wall =
            |&head: &Point| board.holds(head, color) && board.chain(head).any(|stone| self.kept.contains(stone));
        let walls: PointSet = board.heads().filter(is_wall).flat_map(|head| board.chain(head)).collect();
        let is_enemy = |point| self.living.contains(point) && board.holds(point, color.opponent());
        let space = |points: Vec<Point>| {
            let mut heads = Vec::new();
            let mut is_open = false;
            for point in &points {
                for next in point.around() {
                    is_open |= is_enemy(next);
                    if walls.contains(next) && !heads.contains(&board.head(next)) {
                        heads.push(board.head(next));
                    }
                }
            }
            let empty = points.iter().filter(|&&point| board.is_empty(point)).count();
            let room = if is_open { MOST_EMPTY + 1 } else { empty };
            Space { heads, room, points }
        };
        Regions::of(board.size(), |point| !walls.contains(point) && !is_enemy(point))
            .all
            .into_iter()
            .map(space)
            .collect()
    }

    /// The chains around the chosen spaces. One that has another space counts as safe, which can only hide a defence.
    fn walls(&self, spaces: &[Space], chosen: &[usize]) -> Vec<Wall> {
        let is_safe =
            |head| (0..spaces.len()).any(|index| !chosen.contains(&index) && spaces[index].heads.contains(head));
        let heads = chosen.iter().flat_map(|&index| &spaces[index].heads);
        let mut walls: Vec<_> =
            heads.map(|head| Wall { head: self.board.head(*head), is_safe: is_safe(head) }).collect();
        walls.sort_unstable_by_key(|wall| (wall.head, !wall.is_safe));
        walls.dedup_by_key(|wall| wall.head);
        walls
    }
}

/// A connected part of one player's territory.
struct Space {
    points: Vec<Point>,
    /// Its empty points; too many if it is open to the opponent.
    room: usize,
    /// The chains around it.
    heads: Vec<Point>,
}

/// A space and the smallest ones that share chains with it, as far as they can be read together.
fn related(spaces: &[Space], first: usize) -> Vec<usize> {
    let mut chosen = vec![first];
    let mut room = spaces[first].room;
    loop {
        let is_linked = |&index: &usize| {
            !chosen.contains(&index)
                && chosen.iter().any(|&known| spaces[known].heads.iter().any(|head| spaces[index].heads.contains(head)))
        };
        let next = (0..spaces.len()).filter(is_linked).min_by_key(|&index| spaces[index].room);
        let Some(next) = next.filter(|&next| room + spaces[next].room <= MOST_EMPTY) else { return chosen };
        room += spaces[next].room;
        chosen.push(next);
    }
}
