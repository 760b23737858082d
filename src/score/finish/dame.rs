//! Plays what a record leaves out: the neutral points, and the defences that filling them forces.

use std::cmp::Reverse;

use fastrand::Rng;

use crate::go::{Color, Grid, Point, PointSet};
use crate::score::sandbox::Sandbox;
use crate::score::tactics::{Effort, Fight};
use crate::score::territory::{surrounded, without};

/// For every move.
const GLANCE: Effort = Effort { quiet_moves: 0, most_moves: 60 };
/// For when the easy moves have run out.
const READING: Effort = Effort { quiet_moves: 2, most_moves: 400 };

/// One way to finish a position.
pub struct Filling {
    pub board: Sandbox,
    /// The dead stones that are still on the board.
    pub dead: PointSet,
    /// The moves that were added, in order.
    pub moves: Vec<(Color, Point)>,
    /// Stones that were threatened, and where the threats began.
    pub fights: PointSet,
    /// Threatened stones that could not be saved.
    pub conceded: PointSet,
    living: PointSet,
    owners: Grid<Option<Color>>,
    neutral: Vec<Point>,
}

impl Filling {
    /// The `keen` player fills every neutral point that it can before the other does; without one they take turns.
    pub fn play_out(board: &Sandbox, dead: &PointSet, mut color: Color, keen: Option<Color>, seed: u64) -> Filling {
        let position = without(&board.position(), dead);
        let (size, (_, owners)) = (board.size(), surrounded(&position));
        let mut neutral: Vec<_> = size.points().filter(|&point| position[point].or(owners[point]).is_none()).collect();
        Rng::with_seed(seed).shuffle(&mut neutral);
        let living = size.points().filter(|&point| position[point].is_some()).collect();
        let (fights, conceded) = Default::default();
        let mut filling = Filling {
            board: board.clone(),
            dead: dead.clone(),
            moves: Vec::new(),
            fights,
            conceded,
            living,
            owners,
            neutral,
        };
        while let Some((mover, point)) = filling.next_move(color, keen).filter(|_| filling.moves.len() < size.area()) {
            filling.play(mover, point);
            color = mover.opponent();
        }
        filling
    }

    fn next_move(&mut self, color: Color, keen: Option<Color>) -> Option<(Color, Point)> {
        let (by_turn, filler) = ([color, color.opponent()], keen.unwrap_or(color));
        let mut first = |sides: &[Color], choose: fn(&mut Filling, Color) -> Option<Point>| {
            sides.iter().find_map(|&side| Some((side, choose(self, side)?)))
        };
        first(&[color], |filling, side| filling.rescue(side, GLANCE))
            .or_else(|| {
                first(&[color.opponent()], |filling, side| filling.rescue(side, GLANCE)).filter(|_| keen.is_some())
            })
            .or_else(|| first(&[filler, filler.opponent()], Filling::neutral_point))
            .or_else(|| first(&by_turn, |filling, side| filling.rescue(side, READING)))
            .or_else(|| first(&by_turn, Filling::capture))
            .or_else(|| first(&by_turn, Filling::preparation))
    }

    fn play(&mut self, color: Color, point: Point) {
        let mut freed = PointSet::default();
        self.board.play(color, point, |stone| _ = freed.insert(stone));
        self.board.ko = None;
        for stone in freed.intersection(&self.living).iter() {
            self.owners[stone] = Some(color);
        }
        (self.dead, self.living) = (self.dead.difference(&freed), self.living.difference(&freed));
        self.living.insert(point);
        self.moves.push((color, point));
    }

    /// A neutral point that is next to own stones and costs nothing to fill.
    fn neutral_point(&mut self, color: Color) -> Option<Point> {
        let Filling { board, neutral, living, dead, .. } = self;
        neutral.iter().copied().find(|&point| is_free(board, living, dead, color, point))
    }

    /// A move inside own territory that makes a neutral point safe to fill. In seki there is none.
    fn preparation(&mut self, color: Color) -> Option<Point> {
        let Filling { board, neutral, living, dead, owners, .. } = self;
        for point in neutral.iter().copied().filter(|&point| board.is_empty(point)).collect::<Vec<_>>() {
            let friends = point.around().into_iter().filter(|&next| board.holds(next, color) && living.contains(next));
            let inner =
                friends.flat_map(|friend| board.liberties(friend)).filter(|&liberty| owners[liberty] == Some(color));
            let inner: Vec<_> = inner.collect();
            let mut helps = |inner| {
                board.after(color, inner, |board| {
                    board.liberty_count(inner) > 2 && is_free(board, living, dead, color, point)
                })
            };
            if let Some(inner) = inner.into_iter().find(|&inner| helps(inner) == Some(true)) {
                return Some(inner);
            }
        }
        None
    }

    /// Takes stones that were thought alive but stand in atari with no way out.
    fn capture(&mut self, color: Color) -> Option<Point> {
        let board = &mut self.board;
        let is_lost = |&stone: &Point| {
            board.holds(stone, color.opponent()) && board.liberty_count(stone) == 1 && board.length(stone) <= 3
        };
        let points: Vec<_> = self
            .conceded
            .intersection(&self.living)
            .iter()
            .filter(is_lost)
            .map(|stone| board.liberties(stone)[0])
            .collect();
        points.into_iter().find(|&point| board.is_legal(color, point))
    }

    /// The move that best answers a threat to capture living stones, if there is such a threat.
    fn rescue(&mut self, color: Color, effort: Effort) -> Option<Point> {
        let Filling { board, living, conceded, .. } = self;
        let most = if effort.quiet_moves > 0 { 3 } else { 2 };
        let is_weak =
            |&head: &Point| board.holds(head, color) && board.head(head) == head && board.liberty_count(head) <= most;
        let weak: Vec<_> = living.iter().filter(is_weak).filter(|&head| !conceded.contains(head)).collect();
        let threats: Vec<_> =
            weak.into_iter().filter_map(|stone| Some((stone, Fight::threat(board, stone, living, effort)?))).collect();
        threats.iter().find_map(|&(stone, attack)| {
            self.fights.insert(stone);
            self.fights.insert(attack);
            let answer = self.answer(color, stone, attack, &threats, effort);
            if answer.is_none() {
                self.conceded.insert(stone);
            }
            answer
        })
    }

    fn answer(
        &mut self,
        color: Color,
        stone: Point,
        attack: Point,
        threats: &[(Point, Point)],
        effort: Effort,
    ) -> Option<Point> {
        let Filling { board, living, owners, .. } = self;
        let near = board
            .liberties(stone)
            .into_iter()
            .chain([attack])
            .flat_map(|point| point.around().into_iter().chain([point]));
        let is_prisoner = |&next: &Point| {
            board.holds(next, color.opponent()) && !living.contains(next) && board.liberty_count(next) <= 3
        };
        let captures =
            board.chain(stone).flat_map(Point::around).filter(is_prisoner).flat_map(|enemy| board.liberties(enemy));
        let is_allowed = |&point: &Point| {
            board.is_empty(point)
                && owners[point] != Some(color.opponent())
                && !takes_living(board, living, color, point)
        };
        let candidates: PointSet = near.chain(captures).filter(is_allowed).collect();
        let rank = |point: Point| {
            let rank = board.after(color, point, |board| {
                let is_threatened = |board: &mut Sandbox, stone| Fight::threat(board, stone, living, effort).is_some();
                if board.liberty_count(point) == 1 || is_threatened(board, stone) {
                    return None;
                }
                let left = threats.iter().filter(|&&(other, _)| other != stone && is_threatened(board, other)).count();
                // The move must still hold when the neutral points are gone, so they are no room.
                let room = |stone| {
                    board
                        .chain(stone)
                        .flat_map(Point::around)
                        .filter(|&next| board.is_empty(next) && owners[next].is_some())
                        .take(6)
                        .count()
                };
                let joins = usize::from(board.head(point) == board.head(stone)) * board.length(stone).min(12);
                Some((owners[point].is_some(), left, Reverse(2 * room(stone) + joins / 3), point != attack))
            });
            Some((rank??, point))
        };
        candidates.iter().filter_map(rank).min().map(|(_, point)| point)
    }
}

fn takes_living(board: &Sandbox, living: &PointSet, color: Color, point: Point) -> bool {
    point
        .around()
        .into_iter()
        .any(|next| board.holds(next, color.opponent()) && living.contains(next) && board.liberty_count(next) == 1)
}

fn is_free(board: &mut Sandbox, living: &PointSet, dead: &PointSet, color: Color, point: Point) -> bool {
    let touches =
        |stones: &PointSet| point.around().into_iter().any(|next| board.holds(next, color) && stones.contains(next));
    board.is_empty(point)
        && touches(living)
        && !touches(dead)
        && !takes_living(board, living, color, point)
        && board.after(color, point, |board| Fight::threat(board, point, living, GLANCE).is_none()) == Some(true)
}
