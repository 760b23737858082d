//! The rules of play in an eye space, on bit sets. Reading needs Benson's proof after every move.

use arrayvec::ArrayVec;

use crate::go::{Color, Point, Sandbox};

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
pub struct EnclosedStones {
    pub own: Places,
    pub enemy: Places,
    /// Where the player to move may not retake.
    pub ko: Places,
    /// The attacker has one ko threat, and has not used it.
    pub has_threat: bool,
}

impl EnclosedStones {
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
    pub fn new(board: &Sandbox, owner: Color, points: &[Point], walls: &[Wall]) -> Option<(Layout, EnclosedStones)> {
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
        let stones = EnclosedStones { own: own | layout.walls, enemy, ko: 0, has_threat: true };
        Some((layout, stones))
    }

    pub fn empty(&self, stones: EnclosedStones) -> Places {
        self.inside & !(stones.own | stones.enemy)
    }

    pub fn is_breached(&self, stones: EnclosedStones) -> bool {
        stones.own & self.walls != self.walls
    }

    /// `None` if the move is illegal, or takes a wall only to be taken in a snapback. No place is a pass.
    pub fn attack(&self, stones: EnclosedStones, place: Places) -> Option<EnclosedStones> {
        let is_retake = place & stones.ko != 0;
        let (own, ko) = self.play(stones.enemy, stones.own, place).filter(|_| !is_retake || stones.has_threat)?;
        let after =
            EnclosedStones { own, enemy: stones.enemy | place, ko, has_threat: stones.has_threat && !is_retake };
        let taken = stones.own ^ own;
        let is_snapback = taken & self.single != 0 && {
            let chain = self.connected(place, after.enemy);
            chain.places != place && chain.near & !(own | after.enemy) == taken
        };
        (!is_snapback).then_some(after)
    }

    pub fn defend(&self, stones: EnclosedStones, place: Places) -> Option<EnclosedStones> {
        let (enemy, ko) = self.play(stones.own, stones.enemy, place)?;
        Some(EnclosedStones { own: stones.own | place, enemy, ko, ..stones })
    }

    /// The other player's stones and the ko after a move; `None` for suicide.
    fn play(&self, mover: Places, mut other: Places, place: Places) -> Option<(Places, Places)> {
        let mover = mover | place;
        let before = other;
        let liberties =
            |chain: ConnectedPlaces, other: Places| chain.near & !(mover | other) | chain.places & self.safe;
        let mut touching = self.near(place) & other;
        while touching != 0 {
            let chain = self.connected(touching & touching.wrapping_neg(), before);
            touching &= !chain.places;
            if liberties(chain, before) == 0 {
                other &= !chain.places;
            }
        }
        let taken = before ^ other;
        if taken == 0 && self.near(place) & !(mover | other) != 0 {
            return Some((other, 0));
        }
        let chain = self.connected(place, mover);
        let is_ko = chain.places == place && taken.is_power_of_two() && liberties(chain, other) == taken;
        (place == 0 || liberties(chain, other) != 0).then_some((other, if is_ko { taken } else { 0 }))
    }

    /// `None` if every wall is safe; otherwise their eyes so far.
    pub fn progress(&self, stones: EnclosedStones) -> Option<u32> {
        let mut spaces = ArrayVec::<ConnectedPlaces, MOST_PLACES>::new();
        let mut rest = self.inside & !stones.own;
        while rest != 0 {
            spaces.push(self.take_part(&mut rest));
        }
        let mut chains = ArrayVec::<ConnectedPlaces, MOST_PLACES>::new();
        let mut rest = stones.own;
        while rest != 0 {
            chains.push(self.take_part(&mut rest));
        }
        let mut alive = stones.own;
        let mut first_count = None;
        loop {
            let before = alive;
            let mut count = 0;
            for chain in chains.iter().filter(|chain| chain.places & before != 0) {
                if chain.places & self.safe != 0 {
                    count += 2 * (chain.places & self.walls).count_ones();
                    continue;
                }
                let is_eye = |space: &ConnectedPlaces| {
                    (space.places & !stones.enemy & !chain.near == 0)
                        & (space.places & chain.near != 0)
                        & (space.near & stones.own & !before == 0)
                };
                let found: u32 = spaces.iter().map(|space| u32::from(is_eye(space))).sum();
                let eyes = found.min(2);
                count += eyes * (chain.places & self.walls).count_ones();
                alive &= if eyes < 2 { !chain.places } else { !0 };
            }
            first_count.get_or_insert(count);
            if alive & self.walls != self.walls {
                return first_count;
            } else if alive == before {
                return None;
            }
        }
    }

    pub fn near(&self, mut places: Places) -> Places {
        let mut near = 0;
        while places != 0 {
            near |= self.around[places.trailing_zeros() as usize % MOST_PLACES];
            places &= places - 1;
        }
        near
    }

    /// The places of `within` that are connected to `start`.
    fn connected(&self, start: Places, within: Places) -> ConnectedPlaces {
        let mut part = ConnectedPlaces { places: start, near: 0 };
        let mut fresh = start;
        while fresh != 0 {
            let around = self.around[fresh.trailing_zeros() as usize % MOST_PLACES];
            fresh = fresh & (fresh - 1) | around & within & !part.places;
            part.places |= around & within;
            part.near |= around;
        }
        part
    }

    /// Takes the first connected part out of `places`.
    fn take_part(&self, places: &mut Places) -> ConnectedPlaces {
        let part = self.connected(*places & places.wrapping_neg(), *places);
        *places &= !part.places;
        part
    }
}

/// Connected places, and all that are next to one of them.
#[derive(Clone, Copy)]
struct ConnectedPlaces {
    places: Places,
    near: Places,
}
