//! The rules of play in an eye space, on bit sets. Reading needs Benson's proof after every move.

use arrayvec::ArrayVec;

use crate::go::{Color, Point};
use crate::score::sandbox::Sandbox;

/// A set of places: the points inside, and then one for each wall.
pub type Places = u64;

pub const MOST_PLACES: usize = Places::BITS as usize;

/// A chain around an eye space.
#[derive(Clone, Copy, Debug)]
pub struct Wall {
    pub head: Point,
    /// It has room elsewhere, so it is alive whatever happens here.
    pub is_safe: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stones {
    pub own: Places,
    pub enemy: Places,
    /// Where the player to move may not retake.
    pub ko: Places,
    /// The attacker has one ko threat, and has not used it.
    pub has_threat: bool,
}

impl Stones {
    pub fn hash(self) -> usize {
        xxhash_rust::xxh3::xxh3_64_with_seed(&self.own.to_le_bytes(), self.enemy) as usize
    }
}

pub struct Layout {
    around: [Places; MOST_PLACES],
    inside: Places,
    walls: Places,
    /// The walls that are safe, and those of one stone.
    safe: Places,
    single: Places,
}

pub fn each(places: Places) -> impl Iterator<Item = Places> {
    let some = |rest: Places| (rest != 0).then_some(rest);
    std::iter::successors(some(places), move |rest| some(rest & (rest - 1))).map(|rest| rest & rest.wrapping_neg())
}

impl Layout {
    pub fn new(board: &Sandbox, owner: Color, points: &[Point], walls: &[Wall]) -> Option<(Layout, Stones)> {
        if points.len() + walls.len() > MOST_PLACES {
            return None;
        }
        let place_of = |point: Point| {
            let wall = || walls.iter().position(|wall| board.holds(point, owner) && wall.head == board.head(point));
            points.iter().position(|&inside| inside == point).or_else(|| Some(points.len() + wall()?))
        };
        let mut around = [0; MOST_PLACES];
        for (place, point) in points.iter().enumerate() {
            for next in point.around().into_iter().filter_map(place_of) {
                around[place] |= 1 << next;
                around[next] |= 1 << place;
            }
        }
        let points_that = |hold: &dyn Fn(Point) -> bool| -> Places {
            points.iter().enumerate().map(|(place, &point)| Places::from(hold(point)) << place).sum()
        };
        let walls_that = |hold: &dyn Fn(&Wall) -> bool| -> Places {
            walls.iter().zip(points.len()..).map(|(wall, place)| Places::from(hold(wall)) << place).sum()
        };
        let layout = Layout {
            around,
            inside: points_that(&|_| true),
            walls: walls_that(&|_| true),
            safe: walls_that(&|wall| wall.is_safe),
            single: walls_that(&|wall| board.length(wall.head) == 1),
        };
        let [own, enemy] = [owner, owner.opponent()].map(|color| points_that(&|point| board.holds(point, color)));
        let stones = Stones { own: own | layout.walls, enemy, ko: 0, has_threat: true };
        Some((layout, stones))
    }

    pub fn empty(&self, stones: Stones) -> Places {
        self.inside & !(stones.own | stones.enemy)
    }

    pub fn is_breached(&self, stones: Stones) -> bool {
        stones.own & self.walls != self.walls
    }

    /// `None` if the move is illegal, or takes a wall only to be taken in a snapback. No place is a pass.
    pub fn attack(&self, stones: Stones, place: Places) -> Option<Stones> {
        let is_retake = place & stones.ko != 0;
        let (own, ko) = self.play(stones.enemy, stones.own, place).filter(|_| !is_retake || stones.has_threat)?;
        let after = Stones { own, enemy: stones.enemy | place, ko, has_threat: stones.has_threat && !is_retake };
        let (taken, chain) = (stones.own ^ own, self.connected(place, after.enemy));
        let is_snapback =
            taken & self.single != 0 && chain != place && self.near(chain) & !(own | after.enemy) == taken;
        (!is_snapback).then_some(after)
    }

    pub fn defend(&self, stones: Stones, place: Places) -> Option<Stones> {
        let (enemy, ko) = self.play(stones.own, stones.enemy, place)?;
        Some(Stones { own: stones.own | place, enemy, ko, ..stones })
    }

    /// The other player's stones and the ko after a move; `None` for suicide.
    fn play(&self, mover: Places, mut other: Places, place: Places) -> Option<(Places, Places)> {
        let (mover, before) = (mover | place, other);
        let liberties = |chain: Places, other: Places| self.near(chain) & !(mover | other) | chain & self.safe;
        for next in each(self.near(place) & other) {
            let chain = self.connected(next, before);
            if liberties(chain, before) == 0 {
                other &= !chain;
            }
        }
        let (chain, taken) = (self.connected(place, mover), before ^ other);
        let is_ko = chain == place && taken.count_ones() == 1 && liberties(chain, other) == taken;
        (place == 0 || liberties(chain, other) != 0).then_some((other, if is_ko { taken } else { 0 }))
    }

    /// `None` if every wall is safe; otherwise their eyes so far.
    pub fn progress(&self, stones: Stones) -> Option<u32> {
        let with_borders = |part: Places| (part, self.near(part));
        let mut chains: ArrayVec<_, MOST_PLACES> = self.parts(stones.own).map(with_borders).collect();
        let spaces: ArrayVec<_, MOST_PLACES> = self.parts(self.inside & !stones.own).map(with_borders).collect();
        let (mut alive, mut first_count) = (stones.own, None);
        loop {
            let (before, mut count) = (alive, 0);
            chains.retain(|&mut (chain, near)| {
                let is_eye = |&&(space, borders): &&(Places, Places)| {
                    space & !stones.enemy & !near == 0 && space & near != 0 && borders & stones.own & !before == 0
                };
                let eyes = if chain & self.safe != 0 { 2 } else { spaces.iter().filter(is_eye).take(2).count() as u32 };
                count += eyes * (chain & self.walls).count_ones();
                alive &= if eyes < 2 { !chain } else { !0 };
                eyes >= 2
            });
            first_count.get_or_insert(count);
            if alive & self.walls != self.walls {
                return first_count;
            } else if alive == before {
                return None;
            }
        }
    }

    pub fn near(&self, places: Places) -> Places {
        each(places).fold(0, |near, place| near | self.around[place.trailing_zeros() as usize % MOST_PLACES])
    }

    fn connected(&self, start: Places, within: Places) -> Places {
        let (mut found, mut fresh) = (start, start);
        while fresh != 0 {
            fresh = self.near(fresh) & within & !found;
            found |= fresh;
        }
        found
    }

    fn parts(&self, mut places: Places) -> impl Iterator<Item = Places> {
        std::iter::from_fn(move || {
            let part = self.connected(each(places).next()?, places);
            places &= !part;
            Some(part)
        })
    }
}
