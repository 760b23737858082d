//! Reads out life and death in a small eye space that has no way out.
//!
//! The owner lives by making every wall safe by Benson's proof, with as many moves as that takes.
//! Seki, ko and death are all failures.

mod layout;

pub use layout::Wall;
use layout::{EnclosedStones, Layout, MOST_PLACES, Places, each};

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use crate::go::{Color, Point, Sandbox};

/// A fight that goes on for longer is going round in circles.
const MOST_DEPTH: u32 = 22;
/// The most positions that are remembered; a short reading remembers fewer.
const REMEMBERED: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LifeVerdict {
    Safe,
    /// It takes a move here to be safe, or two.
    Needs(Point, Option<Point>),
    /// Two moves do not make it safe, so its life was misjudged or rests on a special rule.
    Unsound,
    /// There was too much to read.
    Unknown,
}

struct Defence {
    place: Places,
    after: EnclosedStones,
    promise: u32,
}

pub struct Enclosure<'a> {
    points: &'a [Point],
    layout: Layout,
    start: EnclosedStones,
    /// Positions with the attacker to move, and whether the owner lives.
    known: Vec<Option<(EnclosedStones, bool)>>,
    moves_left: u32,
}

impl<'a> Enclosure<'a> {
    /// `None` if there are too many points and walls.
    pub fn new(board: &Sandbox, owner: Color, points: &'a [Point], walls: &[Wall]) -> Option<Enclosure<'a>> {
        let (layout, start) = Layout::new(board, owner, points, walls)?;
        Some(Enclosure { points, layout, start, known: Vec::new(), moves_left: 0 })
    }

    /// Reads `most_moves` at most to find a weakness, and a few times that to mend it.
    pub fn verdict(mut self, most_moves: u32) -> LifeVerdict {
        if self.layout.progress(self.start).is_none() {
            return LifeVerdict::Safe;
        }
        self.known = vec![None; REMEMBERED.min(most_moves as usize).next_power_of_two()];
        self.moves_left = most_moves;
        match self.survives(self.start, 0) {
            None => LifeVerdict::Unknown,
            Some(true) => LifeVerdict::Safe,
            Some(false) => {
                self.moves_left = 4 * most_moves;
                self.remedy().unwrap_or(LifeVerdict::Unknown)
            }
        }
    }

    fn remedy(&mut self) -> Option<LifeVerdict> {
        let points = self.points;
        let firsts = self.defences(self.start, 0);
        let point = |defence: &Defence| points[defence.place.trailing_zeros() as usize];
        for first in &firsts {
            if self.survives(first.after, 0)? {
                return Some(LifeVerdict::Needs(point(first), None));
            }
        }
        for first in &firsts {
            for second in self.defences(EnclosedStones { ko: 0, ..first.after }, 0) {
                if self.survives(second.after, 0)? {
                    return Some(LifeVerdict::Needs(point(first), Some(point(&second))));
                }
            }
        }
        Some(LifeVerdict::Unsound)
    }

    /// Whether the owner lives with the attacker to move; `None` if the reading runs out.
    fn survives(&mut self, stones: EnclosedStones, depth: u32) -> Option<bool> {
        if depth >= MOST_DEPTH || self.layout.progress(stones).is_none() {
            return Some(true);
        }
        let slot = stones.hash() & (self.known.len() - 1);
        if let Some((_, lives)) = self.known[slot].filter(|(known, _)| *known == stones) {
            return Some(lives);
        }
        let mut attacks: ArrayVec<_, MOST_PLACES> = each(self.layout.empty(stones)).collect();
        attacks.sort_by_key(|&place| Reverse((self.layout.near(place) & !stones.own).count_ones()));
        let mut lives = true;
        // In seki the attacker's best move is to pass.
        for place in attacks.into_iter().chain([0]) {
            let Some(after) = self.layout.attack(stones, place) else { continue };
            if self.layout.is_breached(after) || !self.can_answer(after, place, depth + 1)? {
                lives = false;
                break;
            }
        }
        self.known[slot] = Some((stones, lives));
        Some(lives)
    }

    fn can_answer(&mut self, stones: EnclosedStones, last: Places, depth: u32) -> Option<bool> {
        let defences = self.defences(stones, last);
        self.moves_left = self.moves_left.checked_sub(defences.len() as u32 + 1)?;
        let wait = (stones.ko != 0).then_some(EnclosedStones { ko: 0, ..stones });
        for after in defences.into_iter().map(|defence| defence.after).chain(wait) {
            if self.survives(after, depth + 1)? {
                return Some(true);
            }
        }
        Some(false)
    }

    /// The owner's moves, the most promising first. One that ends the fight comes alone.
    fn defences(&self, stones: EnclosedStones, last: Places) -> Vec<Defence> {
        let mut defences = Vec::new();
        let empty = self.layout.empty(stones);
        for place in each(empty & !stones.ko) {
            let Some(after) = self.layout.defend(stones, place) else { continue };
            let Some(progress) = self.layout.progress(after) else { return vec![Defence { place, after, promise: 0 }] };
            let near = self.layout.near(place);
            let captures = u32::from(after.enemy != stones.enemy);
            let promise = 6 * captures + 2 * (progress + u32::from(near & last != 0)) + (near & empty).count_ones();
            defences.push(Defence { place, after, promise });
        }
        defences.sort_by_key(|defence| Reverse(defence.promise));
        defences
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every empty point is Black's, and every black chain a wall.
    fn verdict(rows: &[&str]) -> LifeVerdict {
        let (board, dead) = Sandbox::drawn(rows);
        let points: Vec<_> =
            board.size().points().filter(|&point| board.is_empty(point) || dead.contains(point)).collect();
        let heads = board.heads().filter(|&head| board.holds(head, Color::Black));
        let walls: Vec<_> = heads.map(|head| Wall { head, is_safe: false }).collect();
        Enclosure::new(&board, Color::Black, &points, &walls).unwrap().verdict(20_000)
    }

    #[test]
    fn the_textbook_shapes_are_read_right() {
        assert_eq!(verdict(&["X...X", "XXXXX"]), LifeVerdict::Needs(Point::new(2, 0), None), "three in a row");
        assert_eq!(verdict(&["X....X", "XXXXXX"]), LifeVerdict::Safe, "four in a row");
        assert_eq!(verdict(&["X..X", "XXXX"]), LifeVerdict::Unsound, "two points");
        assert!(matches!(verdict(&["X..X", "X..X", "XXXX"]), LifeVerdict::Needs(_, Some(_))), "a square of four");
        assert_eq!(verdict(&["X...X", "X...X", "XXXXX"]), LifeVerdict::Safe, "six on the side");
        assert!(matches!(verdict(&["...X", "...X", "XXXX"]), LifeVerdict::Needs(_, None)), "six in the corner");
    }

    #[test]
    fn seki_is_not_life() {
        assert_eq!(verdict(&["X.ooo.X", "XXXXXXX"]), LifeVerdict::Unsound);
        assert_eq!(verdict(&["X.o.o.X", "XXXXXXX"]), LifeVerdict::Needs(Point::new(3, 0), None));
    }

    #[test]
    fn a_wall_that_is_taken_into_a_snapback_needs_no_defence() {
        assert_eq!(verdict(&["OOXXXXXX", "OX.oX.X.", "OOXXXXXX"]), LifeVerdict::Safe);
        assert_eq!(verdict(&["OOXXXXXX", "OX.XX.X.", "OOXXXXXX"]), LifeVerdict::Needs(Point::new(2, 1), None));
    }
}
