//! Plays what a record leaves out: the neutral points, and the defences that filling them forces.

mod defence;
mod fight;
mod seal;
mod secure;
mod sente;

pub use fight::DameFight;

use arrayvec::ArrayVec;
use fastrand::Rng;

use super::super::enclosure::LifeVerdict;
use super::super::tactics::{Effort, Fight};
use super::super::territory::{surrounded, without};
use crate::go::{Color, Grid, Point, PointSet, Sandbox};

/// For every move.
const QUICK_READING: Effort = Effort { quiet_moves: 0, most_moves: 60 };
/// For when the easy moves have run out.
const DEEP_READING: Effort = Effort { quiet_moves: 2, most_moves: 2000 };
/// The moves read in each small eye space, in the ending that is counted and in those that it is compared with.
const MOST_EYE_MOVES: u32 = 20_000;
const MOST_EYE_MOVES_TO_COMPARE: u32 = 1000;

/// A group with this many points of territory lives without a connection.
const ROOM_TO_LIVE: usize = 7;

/// How the neutral points are shared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DameOrder {
    /// By turn, and each player connects first.
    ConnectFirst,
    /// Each player gets what they can: those that force or avoid a defence come first.
    SenteFirst,
    /// This player fills every one that it can before the other does.
    OneSided(Color),
}

/// One way to finish a position.
#[derive(Clone)]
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
    /// Threats are only looked for here.
    zone: Option<PointSet>,
    /// How many more living stones Black has captured than White.
    captured_lead: i32,
    /// What reading found in each small eye space.
    pub verdicts: Vec<(Vec<Point>, LifeVerdict)>,
    pub dame_fights: Vec<DameFight>,
}

impl Filling {
    pub fn play_out(board: &Sandbox, dead: &PointSet, color: Color, order: DameOrder, seed: u64) -> Filling {
        let position = without(&board.position(), dead);
        let size = board.size();
        let (_, owners) = surrounded(&position);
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
            zone: None,
            captured_lead: 0,
            verdicts: Vec::new(),
            dame_fights: Vec::new(),
        };
        filling.kept = filling.living.iter().filter(|&stone| !filling.is_inside(stone)).collect();
        filling.seal();
        if order == DameOrder::SenteFirst {
            filling.play_dame_fights(color);
        }
        let mut filling = filling.finished(color, order);
        for owner in Color::BOTH {
            filling
                .secure(owner, if order == DameOrder::SenteFirst { MOST_EYE_MOVES } else { MOST_EYE_MOVES_TO_COMPARE });
        }
        filling
    }

    /// Plays on by rules of thumb.
    fn finished(mut self, mut color: Color, order: DameOrder) -> Filling {
        let most = self.board.size().area();
        while let Some((mover, point)) = self.next_move(color, order).filter(|_| self.moves.len() < most) {
            self.play(mover, point);
            color = mover.opponent();
        }
        self.economise();
        self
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

    fn next_move(&mut self, color: Color, order: DameOrder) -> Option<(Color, Point)> {
        let both = &[color, color.opponent()][..];
        let mover = &[color][..];
        let (rescuers, sente_takers, connectors, filler) = match order {
            DameOrder::ConnectFirst => (mover, &[][..], both, color),
            DameOrder::SenteFirst => (mover, mover, both, color),
            DameOrder::OneSided(filler) => (both, &[][..], &[][..], filler),
        };
        let mut first = |sides: &[Color], choose: fn(&mut Filling, Color) -> Option<Point>| {
            sides.iter().find_map(|&side| Some((side, choose(self, side)?)))
        };
        first(rescuers, |filling, side| filling.rescue(side, QUICK_READING))
            .or_else(|| first(sente_takers, Filling::urgent_point))
            .or_else(|| first(both, Filling::vital_connection))
            .or_else(|| first(connectors, Filling::connection))
            .or_else(|| first(&[filler, filler.opponent()], Filling::neutral_point))
            .or_else(|| first(both, |filling, side| filling.rescue(side, DEEP_READING)))
            .or_else(|| first(both, Filling::capture))
            .or_else(|| first(both, Filling::preparation))
    }

    fn play(&mut self, color: Color, point: Point) {
        let mut freed = PointSet::default();
        self.board.play(color, point, |stone| _ = freed.insert(stone));
        self.board.ko = None;
        for stone in freed.intersection(&self.living).iter() {
            self.owners[stone] = Some(color);
            self.captured_lead += color.sign();
        }
        self.dead = self.dead.difference(&freed);
        self.living = self.living.difference(&freed);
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
        (0..self.neutral.len()).find_map(|index| {
            let point = self.neutral[index];
            let heads = joined(&self.board, &self.living, color, point);
            let is_cut_off = |&head: &Point| {
                self.cramped_group(color, head).is_some_and(|group| heads.iter().any(|&other| !group.contains(other)))
            };
            let is_vital = heads.len() > 1
                && heads.iter().any(is_cut_off)
                && is_free(&mut self.board, &self.living, &self.dead, color, point);
            is_vital.then_some(point)
        })
    }

    /// The stones and territory that are connected to `stone`, unless they have room enough to live.
    fn cramped_group(&self, color: Color, stone: Point) -> Option<PointSet> {
        let mut group = PointSet::default();
        group.insert(stone);
        let mut frontier = vec![stone];
        let mut room = 0;
        while let Some(point) = frontier.pop() {
            for next in point.around() {
                let is_living = self.living.contains(next);
                let belongs = if is_living { self.board.holds(next, color) } else { self.owners[next] == Some(color) };
                if belongs && group.insert(next) {
                    room += usize::from(!is_living);
                    frontier.push(next);
                }
            }
            if room >= ROOM_TO_LIVE {
                return None;
            }
        }
        Some(group)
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
            .map(|stone| board.last_liberty(stone))
            .collect();
        // A ko is taken once.
        points.into_iter().find(|&point| board.is_legal(color, point) && !self.taken.contains(point))
    }
}

/// The heads of the living chains that a move would join; none if the point is taken.
fn joined(board: &Sandbox, living: &PointSet, color: Color, point: Point) -> ArrayVec<Point, 4> {
    let mut heads = ArrayVec::new();
    for next in point.around().into_iter().filter(|_| board.is_empty(point)) {
        if board.holds(next, color) && living.contains(next) && !heads.contains(&board.head(next)) {
            heads.push(board.head(next));
        }
    }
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
        && board.after(color, point, |board| Fight::threat(board, point, living, QUICK_READING).is_none()) == Some(true)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn defences(rows: &[&str], mover: Color, order: DameOrder) -> Vec<String> {
        let (board, dead) = Sandbox::drawn(rows);
        let filling = Filling::play_out(&board, &dead, mover, order, 0);
        filling.defences().map(|(color, point)| format!("{} {}", color.letter(), board.size().name(point))).collect()
    }

    #[test]
    fn a_neutral_point_that_is_sente_goes_to_its_owner() {
        let rows = ["....XOO....", "....XOO....", ".....XO....", "....X.O....", "....XOO...."];
        for mover in Color::BOTH {
            assert_eq!(defences(&rows, mover, DameOrder::SenteFirst), ["B E3"]);
        }
        assert!(defences(&rows, Color::Black, DameOrder::ConnectFirst).is_empty());
    }

    #[test]
    fn of_two_ways_to_connect_each_player_gets_one() {
        let rows = ["....XOO....", "....X.O....", ".....XO....", "....X.O....", "....XOO...."];
        for mover in Color::BOTH {
            assert!(defences(&rows, mover, DameOrder::SenteFirst).is_empty());
        }
        assert_eq!(defences(&rows, Color::White, DameOrder::OneSided(Color::White)), ["B E3"]);
    }
}
