//! Plays a position out at random, many times, and notes who ends up with each point.
//!
//! The players answer ataris, keep their eyes, take vital points and leave seki alone.

use fastrand::Rng;

use crate::go::{ByColor, Color, Grid, Point, Sandbox, Spot};

/// A fixed seed gives the same count on every run.
const SEED: u64 = 19;

/// For each player moving first, how often each point ends up Black's less how often White's, from -1 to 1.
pub fn ownership(start: &Sandbox, settled: &Grid<Option<Color>>, playouts: u32) -> ByColor<Grid<f32>> {
    let size = start.size();
    let unsettled: Vec<_> = size.points().filter(|&point| settled[point].is_none()).collect();
    let open: Vec<_> = unsettled.iter().copied().filter(|&point| start.is_empty(point)).collect();
    let mut playout = Playout { rng: Rng::with_seed(SEED), empty: Vec::new(), vital: None };
    let mut board = start.clone();
    ByColor::from_fn(|first| {
        let mut leads = Grid::new(size, 0);
        for _ in 0..playouts {
            board.reset_to(start);
            playout.empty.clone_from(&open);
            playout.run(&mut board, first);
            for &point in &unsettled {
                leads[point] += owner_sign(&board, point);
            }
        }
        let share = |point| leads[point] as f32 / playouts as f32;
        Grid::from_fn(size, |point| settled[point].map_or_else(|| share(point), |owner| owner.sign() as f32))
    })
}

/// 1 for a Black stone or a point that only Black touches, and -1 for White's.
fn owner_sign(board: &Sandbox, point: Point) -> i32 {
    let has = |color| {
        let touches = point.around().into_iter().fold(false, |any, next| any | board.holds(next, color));
        board.holds(point, color) | board.is_empty(point) & touches
    };
    i32::from(has(Color::Black)) - i32::from(has(Color::White))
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
        let mut last = None;
        let mut passes = 0;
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
        if let Some(vital) = self.vital.take().filter(|&vital| is_sound(board, color, vital)) {
            return Some(vital);
        }
        if board.liberty_count(last) == 1 {
            let capture = board.last_liberty(last);
            if board.is_legal(color, capture) {
                return Some(capture);
            }
        }
        if board.touches_atari(color, last)
            && let Some(rescue) = rescue(board, color, last)
        {
            return Some(rescue);
        }
        // Answering in contact keeps walls whole, as players do.
        let mut blocks = [last; 4];
        let mut count = 0;
        for point in last.around() {
            blocks[count % 4] = point;
            let touches_own = point.around().into_iter().fold(false, |any, next| any | board.holds(next, color));
            count += usize::from(board.is_empty(point) & touches_own);
        }
        let is_pressing = board.liberty_count(last) <= 2 || self.rng.u8(..4) > 0;
        self.rng.choice(&blocks[..count]).copied().filter(|&point| is_pressing && is_sound(board, color, point))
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
            } else if let Some(middle) = toward_middle(board, point).filter(|&next| is_sensible(board, color, next)) {
                return Some(middle);
            } else if is_sensible(board, color, point) {
                return Some(point);
            }
        }
        None
    }
}

fn is_sound(board: &Sandbox, color: Color, point: Point) -> bool {
    board.is_legal(color, point) && !board.is_self_atari(color, point)
}

/// A capture or an extension that saves a chain which `last` has put in atari.
fn rescue(board: &Sandbox, color: Color, last: Point) -> Option<Point> {
    let is_in_atari = |stone, color| board.holds(stone, color) && board.liberty_count(stone) == 1;
    last.around().into_iter().filter(|&own| is_in_atari(own, color)).find_map(|own| {
        let touching = board.chain(own).filter(|&stone| board.would_capture(color, stone)).flat_map(Point::around);
        let weak = touching.filter(|&next| is_in_atari(next, color.opponent()));
        weak.chain([own]).map(|chain| board.last_liberty(chain)).find(|&point| is_sound(board, color, point))
    })
}

/// From the tip of an eye space, the point further in, which is where eyes are made or broken.
fn toward_middle(board: &Sandbox, point: Point) -> Option<Point> {
    if board.empty_neighbours(point) != 1 {
        return None;
    }
    let around = point.around();
    let next = around[(1..4).map(|side| side * usize::from(board.is_empty(around[side]))).sum::<usize>() % 4];
    let is_urgent = around.into_iter().fold(false, |any, stone| any | (board.liberty_count(stone) == 1));
    ((board.empty_neighbours(next) > 1) & !is_urgent).then_some(next)
}

fn is_sensible(board: &mut Sandbox, color: Color, point: Point) -> bool {
    board.is_legal(color, point)
        && !is_eye(board, color, point)
        && (!board.is_self_atari(color, point) || is_sacrifice(board, color, point))
}

fn is_eye(board: &Sandbox, color: Color, point: Point) -> bool {
    let is_open = |next| board.is_empty(next) | board.holds(next, color.opponent()) | (board.liberty_count(next) == 1);
    if point.around().into_iter().fold(false, |any, next| any | is_open(next)) {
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
        let links = degrees().sum::<usize>() / 2;
        let hub = degrees().max().unwrap_or(0);
        // A chain that has an eye of its own is the one in seki.
        let last_liberty = board.last_liberty(point);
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
