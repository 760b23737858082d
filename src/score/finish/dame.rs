//! Plays what a record leaves out: the neutral points, and the defences that filling them forces.

use std::cmp::Reverse;

use fastrand::Rng;

use crate::go::{ByColor, Color, Grid, Point, PointSet};
use crate::score::regions::Regions;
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
    /// The stones that the added moves captured.
    taken: PointSet,
    living: PointSet,
    /// The living stones whose capture would matter.
    kept: PointSet,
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
        let (fights, conceded, kept, taken) = Default::default();
        let mut filling = Filling {
            board: board.clone(),
            dead: dead.clone(),
            moves: Vec::new(),
            fights,
            conceded,
            kept,
            taken,
            living,
            owners,
            neutral,
        };
        filling.kept = filling.living.iter().filter(|&stone| !filling.is_inside(stone)).collect();
        filling.seal();
        while let Some((mover, point)) = filling.next_move(color, keen).filter(|_| filling.moves.len() < size.area()) {
            filling.play(mover, point);
            color = mover.opponent();
        }
        filling.economise();
        filling
    }

    /// Whether a small chain stands inside its own territory, where whatever takes it is dead all the same.
    fn is_inside(&self, stone: Point) -> bool {
        let color = self.board.stone(stone);
        let is_own = |point: Point| {
            !self.board.size().contains(point)
                || self.owners[point].or(self.board.stone(point).filter(|_| self.living.contains(point))) == color
        };
        self.board.length(stone) <= 4 && self.board.chain(stone).flat_map(Point::around).all(is_own)
    }

    /// Defences were chosen one at a time. This drops one that a later one made needless, and joins two that one move can do.
    fn economise(&mut self) {
        let defences: Vec<_> =
            self.moves.iter().copied().filter(|&(color, point)| self.owners[point] == Some(color)).collect();
        let took_nothing = |&(_, point): &(Color, Point)| {
            self.board.size().neighbours(point).all(|next| !self.taken.contains(next) && next != point)
        };
        let defences: Vec<_> = defences.into_iter().filter(took_nothing).collect();
        let distance = |a: Point, b: Point| a.column().abs_diff(b.column()) + a.row().abs_diff(b.row());
        for (index, &(color, point)) in defences.iter().enumerate() {
            let partners =
                defences[index + 1..].iter().filter(|&&(side, other)| side == color && distance(point, other) <= 4);
            let pairs = partners.map(|&(_, other)| vec![point, other]);
            for undone in [vec![point]].into_iter().chain(pairs) {
                if undone.iter().all(|&stone| self.board.holds(stone, color)) && self.do_without(color, &undone) {
                    break;
                }
            }
        }
    }

    /// Takes the moves back, and plays one instead of two, if that leaves no threat.
    fn do_without(&mut self, color: Color, undone: &[Point]) -> bool {
        let mut position = self.board.position();
        undone.iter().for_each(|&stone| position[stone] = None);
        let mut board = Sandbox::new(&position);
        board.captures = self.board.captures;
        let near = undone.iter().copied().collect::<PointSet>().surroundings();
        let (wider, kept) = (near.surroundings(), &self.kept);
        let is_safe = |board: &mut Sandbox| {
            let mut heads: Vec<_> = near
                .iter()
                .chain(wider.iter())
                .filter(|&stone| kept.contains(stone) && board.holds(stone, color))
                .map(|stone| board.head(stone))
                .collect();
            heads.sort_unstable_by_key(|&head| (board.liberty_count(head), head));
            heads.dedup();
            heads.into_iter().all(|head| {
                board.liberty_count(head) > 3
                    || board.liberty_count(head) > 1 && Fight::threat(board, head, kept, READING).is_none()
            })
        };
        if undone.len() > 1 {
            let candidates: Vec<_> = near
                .iter()
                .filter(|&point| {
                    board.is_empty(point) && self.owners[point] == Some(color) && !board.would_capture(color, point)
                })
                .collect();
            let Some(better) = candidates.into_iter().find(|&point| board.after(color, point, is_safe) == Some(true))
            else {
                return false;
            };
            self.board = board;
            self.play(color, better);
        } else if is_safe(&mut board) {
            self.board = board;
        } else {
            return false;
        }
        self.moves.retain(|(_, point)| !undone.contains(point));
        true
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
            .or_else(|| first(&by_turn, Filling::vital_connection))
            .or_else(|| if keen.is_none() { first(&by_turn, Filling::connection) } else { None })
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
        if self.owners[point].is_none()
            || point.around().into_iter().any(|next| self.kept.contains(next) && self.board.holds(next, color))
        {
            self.kept.insert(point);
        }
        freed.iter().for_each(|stone| _ = self.taken.insert(stone));
        self.moves.push((color, point));
    }

    /// A neutral point that joins own chains. Had a cut there been worth anything, the record would have it.
    fn connection(&mut self, color: Color) -> Option<Point> {
        let Filling { board, neutral, living, dead, .. } = self;
        neutral
            .iter()
            .copied()
            .find(|&point| joined(board, living, color, point).len() > 1 && is_free(board, living, dead, color, point))
    }

    /// A neutral point that joins chains which have no other way to each other, not even through their own eyes.
    fn vital_connection(&mut self, color: Color) -> Option<Point> {
        let Filling { board, neutral, living, dead, owners, .. } = self;
        let joins = |&point: &Point| board.is_empty(point) && joined(board, living, color, point).len() > 1;
        let candidates: Vec<_> = neutral.iter().copied().filter(joins).collect();
        if candidates.is_empty() {
            return None;
        }
        let groups = Regions::of(board.size(), |point| {
            board.holds(point, color) && living.contains(point)
                || owners[point] == Some(color) && !living.contains(point)
        });
        let room = |stone: Point| groups.at(stone).iter().filter(|&&point| !living.contains(point)).count();
        candidates.into_iter().find(|&point| {
            let heads = joined(board, living, color, point);
            heads.iter().any(|&head| groups.index(head) != groups.index(heads[0]))
                && heads.iter().any(|&head| room(head) < 7)
                && is_free(board, living, dead, color, point)
        })
    }

    /// Closes the gaps of areas that are plainly one player's, so that they are not filled as neutral.
    fn seal(&mut self) {
        let size = self.board.size();
        let (spaces, _) = surrounded(&without(&self.board.position(), &self.dead));
        for space in
            spaces.all.iter().filter(|space| space.len() > 3 && self.owners[space[0]].is_none()).collect::<Vec<_>>()
        {
            let touching = |color: Color| {
                space
                    .iter()
                    .copied()
                    .filter(|point| {
                        point
                            .around()
                            .into_iter()
                            .any(|next| self.board.holds(next, color) && self.living.contains(next))
                    })
                    .collect::<PointSet>()
            };
            let contacts = ByColor::from_fn(touching);
            for color in Color::BOTH {
                let gaps = &contacts[color.opponent()];
                let inner = Regions::within(size, space.iter().copied(), |point| {
                    spaces.index(point) == spaces.index(space[0]) && !gaps.contains(point)
                });
                for area in &inner.all {
                    let wall = area.iter().copied().collect::<PointSet>().surroundings().intersection(gaps);
                    let worth = area.len() + area.iter().filter(|&&point| self.dead.contains(point)).count();
                    if worth > 2 * wall.len() as usize && area.iter().any(|&point| contacts[color].contains(point)) {
                        for point in wall.iter() {
                            if self.board.is_legal(color, point)
                                && !self.board.is_self_atari(color, point)
                                && !takes_living(&self.board, &self.living, color, point)
                            {
                                self.play(color, point);
                            }
                        }
                        area.iter().for_each(|&point| self.owners[point] = Some(color));
                    }
                }
            }
        }
        self.neutral.retain(|&point| self.owners[point].is_none());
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
        // A ko is taken once.
        points.into_iter().find(|&point| board.is_legal(color, point) && !self.taken.contains(point))
    }

    /// The chains that can be captured, each with the move that starts it.
    fn threats(&mut self, color: Color, effort: Effort) -> Vec<(Point, Point)> {
        let Filling { board, kept, conceded, .. } = self;
        let most = if effort.quiet_moves > 0 { 3 } else { 2 };
        let mut weak: Vec<_> = kept
            .iter()
            .filter(|&stone| board.holds(stone, color) && board.liberty_count(stone) <= most)
            .map(|stone| board.head(stone))
            .collect();
        weak.sort_unstable();
        weak.dedup();
        let threat = |stone| Some((stone, Fight::threat(board, stone, kept, effort)?));
        weak.into_iter().filter(|&head| !conceded.contains(head)).filter_map(threat).collect()
    }

    /// The move that best answers a threat to capture living stones, if there is such a threat.
    fn rescue(&mut self, color: Color, effort: Effort) -> Option<Point> {
        let threats = self.threats(color, effort);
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
        let Filling { board, living, kept, owners, .. } = self;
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
                let is_threatened = |board: &mut Sandbox, stone| Fight::threat(board, stone, kept, effort).is_some();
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

/// The heads of the living chains that a move would join.
fn joined(board: &Sandbox, living: &PointSet, color: Color, point: Point) -> Vec<Point> {
    let mut heads: Vec<_> = point
        .around()
        .into_iter()
        .filter(|&next| board.holds(next, color) && living.contains(next))
        .map(|next| board.head(next))
        .collect();
    heads.sort_unstable();
    heads.dedup();
    heads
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
