//! Plays a position out at random, many times, and notes who ends up with each point.
//!
//! The players answer ataris, keep their eyes, take vital points and leave seki alone.

use arrayvec::ArrayVec;
use fastrand::Rng;

use crate::go::{ByColor, Color, Grid, Point};
use crate::score::sandbox::{Sandbox, Spot};

/// A fixed seed gives the same count on every run.
const SEED: u64 = 19;

/// For each player moving first, how often each point ends up Black's less how often White's, from -1 to 1.
pub fn ownership(board: &mut Sandbox, settled: &Grid<Option<Color>>, playouts: u32) -> ByColor<Grid<f32>> {
    let size = board.size();
    let open: Vec<_> = size.points().filter(|&point| board.is_empty(point) && settled[point].is_none()).collect();
    let mut playout = Playout { rng: Rng::with_seed(SEED), empty: Vec::new(), vital: None };
    ByColor::from_fn(|first| {
        let mut shares = Grid::new(size, 0.0);
        for _ in 0..playouts {
            let start = board.bookmark();
            playout.empty.clone_from(&open);
            playout.run(board, first);
            for point in size.points() {
                shares[point] +=
                    settled[point].or_else(|| owner(board, point)).map_or(0, Color::sign) as f32 / playouts as f32;
            }
            board.undo(start);
        }
        shares
    })
}

fn owner(board: &Sandbox, point: Point) -> Option<Color> {
    board.stone(point).or_else(|| {
        let mut around = point.around().into_iter().filter_map(|next| board.stone(next));
        around.next().filter(|&first| around.all(|other| other == first))
    })
}

struct Playout {
    rng: Rng,
    /// The empty points, and some that have been filled since.
    empty: Vec<Point>,
    /// The middle of the stones that were just captured.
    vital: Option<Point>,
}

impl Playout {
    fn run(&mut self, board: &mut Sandbox, mut color: Color) {
        let (mut last, mut passes) = (None, 0);
        self.vital = None;
        // Kos can go on for ever.
        for _ in 0..3 * self.empty.len() + 60 {
            last = last.and_then(|last| self.answer(board, color, last)).or_else(|| self.any_move(board, color));
            match last {
                Some(point) => {
                    let known = self.empty.len();
                    board.play(color, point, |freed| self.empty.push(freed));
                    let freed = &self.empty[known..];
                    self.vital = freed
                        .iter()
                        .copied()
                        .filter(|_| (3..=6).contains(&freed.len()))
                        .max_by_key(|&at| board.empty_neighbours(at));
                    passes = 0;
                }
                None if passes == 1 => return,
                None => (passes, board.ko) = (1, None),
            }
            color = color.opponent();
        }
    }

    fn answer(&mut self, board: &mut Sandbox, color: Color, last: Point) -> Option<Point> {
        let is_sound = |board: &Sandbox, point| board.is_legal(color, point) && !board.is_self_atari(color, point);
        if let Some(vital) = self.vital.take().filter(|&vital| is_sound(board, vital)) {
            return Some(vital);
        }
        if board.liberty_count(last) == 1 {
            let capture = board.liberties(last)[0];
            if board.is_legal(color, capture) {
                return Some(capture);
            }
        }
        for own in last.around().into_iter().filter(|&next| board.holds(next, color) && board.liberty_count(next) == 1)
        {
            let weak = board
                .chain(own)
                .flat_map(Point::around)
                .filter(|&next| board.holds(next, color.opponent()) && board.liberty_count(next) == 1);
            let rescue = weak.chain([own]).map(|chain| board.liberties(chain)[0]).find(|&point| is_sound(board, point));
            if rescue.is_some() {
                return rescue;
            }
        }
        // Answering in contact keeps walls whole, as players do.
        let is_block =
            |&point: &Point| board.is_empty(point) && point.around().into_iter().any(|next| board.holds(next, color));
        let blocks: ArrayVec<Point, 4> = last.around().into_iter().filter(is_block).collect();
        let is_pressing = board.liberty_count(last) <= 2 || self.rng.u8(..4) > 0;
        self.rng.choice(blocks).filter(|&point| is_pressing && is_sound(board, point))
    }

    fn any_move(&mut self, board: &mut Sandbox, color: Color) -> Option<Point> {
        // The points from `untried` on have been refused.
        let mut untried = self.empty.len();
        while untried > 0 {
            let index = self.rng.u32(..untried as u32) as usize;
            untried -= 1;
            self.empty.swap(index, untried);
            let point = self.empty[untried];
            if !board.is_empty(point) {
                self.empty.swap_remove(untried);
            } else if let Some(point) = [toward_middle(board, point), Some(point)]
                .into_iter()
                .flatten()
                .find(|&point| is_sensible(board, color, point))
            {
                return Some(point);
            }
        }
        None
    }
}

/// From the tip of an eye space, the point further in, which is where eyes are made or broken.
fn toward_middle(board: &Sandbox, point: Point) -> Option<Point> {
    let mut empty = point.around().into_iter().filter(|&next| board.is_empty(next));
    let is_urgent = |next: Point| board.stone(next).is_some() && board.liberty_count(next) == 1;
    empty.next().filter(|&next| {
        empty.next().is_none() && board.empty_neighbours(next) > 1 && !point.around().into_iter().any(is_urgent)
    })
}

fn is_sensible(board: &mut Sandbox, color: Color, point: Point) -> bool {
    board.is_legal(color, point)
        && !is_eye(board, color, point)
        && (!board.is_self_atari(color, point) || is_sacrifice(board, color, point))
}

fn is_eye(board: &Sandbox, color: Color, point: Point) -> bool {
    let is_wall =
        |next: Point| board.spot(next) == Spot::Border || board.holds(next, color) && board.liberty_count(next) > 1;
    if !point.around().into_iter().all(is_wall) {
        return false;
    }
    let mut heads = point.around().into_iter().filter(|&next| board.holds(next, color)).map(|next| board.head(next));
    let count = |spot| point.diagonals().into_iter().filter(|&corner| board.spot(corner) == spot).count();
    count(Spot::Stone(color.opponent())) + count(Spot::Border).min(1) < 2
        || heads.next().is_none_or(|first| heads.all(|head| head == first))
}

/// A self-atari is only worth it as a throw-in, or as a shape that leaves one eye when it is captured.
fn is_sacrifice(board: &mut Sandbox, color: Color, point: Point) -> bool {
    let friends = || point.around().into_iter().filter(|&next| board.holds(next, color));
    if friends().any(|friend| board.length(friend) > 5) {
        return false;
    } else if friends().next().is_none() {
        return true;
    }
    let is_killing_shape = |board: &mut Sandbox| {
        let degrees = || {
            board.chain(point).map(|stone| stone.around().into_iter().filter(|&next| board.holds(next, color)).count())
        };
        let (links, hub) = (degrees().sum::<usize>() / 2, degrees().max().unwrap_or(0));
        // A chain that has an eye of its own is the one in seki.
        let last_liberty = board.liberties(point)[0];
        let has_eye =
            !last_liberty.around().into_iter().any(|next| board.is_empty(next) || board.holds(next, color.opponent()));
        !has_eye
            && matches!(
                (board.length(point), links, hub),
                (..=3, ..) | (4, 4, _) | (4, _, 3) | (5, 5, _) | (5, _, 4) | (6, 6, 4)
            )
    };
    board.after(color, point, is_killing_shape) == Some(true)
}
