//! What the network sees of a move: the stones around it, their liberties, and the last few moves.

use arrayvec::ArrayVec;

use crate::go::{Board, Color, Point, Removal, Size};

/// How many lines the window reaches from its centre.
const REACH: usize = 4;
/// The window is round: this is the largest squared distance in it.
pub const WINDOW_RADIUS_SQUARED: i32 = 20;
const WINDOW_POINTS: usize = 68;
/// The points that touch the centre. Only there does the length of a chain matter.
const INNER_POINTS: usize = 8;
/// Room for the largest board and a margin of [`REACH`] on each side.
const STRIDE: usize = 64;
const CELLS: usize = STRIDE * STRIDE;

/// A cell is 0 if empty, and otherwise these bits with the liberties less one in the lowest two.
const WHITE: u8 = 4;
const LONG: u8 = 8;
const STONE: u8 = 16;
const OUTSIDE: u8 = 32;
/// A stone that the flood fill has reached, or a liberty that it has counted.
const SEEN: u8 = 64;
/// A chain with this many liberties is in no immediate danger.
const MOST_LIBERTIES: usize = 4;
/// From this length on, a chain is seldom given up.
const LONG_CHAIN: usize = 3;

/// Enough to see a ko capture, a threat, its answer and the move before them.
const RECENT_MOVES: usize = 4;
/// A recent move is in the window, at one of these distances, or unknown.
const DISTANCES: usize = 12;
const PLACES: usize = WINDOW_POINTS + DISTANCES + 1;
const LINES: usize = 10;
const STAGES: usize = 16;

/// Where each group of inputs starts.
const RECENT_INPUTS: usize = INNER_POINTS * 16 + (WINDOW_POINTS - INNER_POINTS) * 8;
const CAPTURE_INPUTS: usize = RECENT_INPUTS + RECENT_MOVES * PLACES;
const LINE_INPUTS: usize = CAPTURE_INPUTS + RECENT_MOVES * 2;
const STAGE_INPUTS: usize = LINE_INPUTS + LINES * (LINES + 1) / 2;
pub const INPUTS: usize = STAGE_INPUTS + STAGES;

/// The inputs that are on.
pub type Shape = ArrayVec<u16, { WINDOW_POINTS + 2 * RECENT_MOVES + 2 }>;

/// The window's points as steps across and down, the nearest first.
static WINDOW: [(i32, i32); WINDOW_POINTS] = {
    let mut window = [(0, 0); WINDOW_POINTS];
    let mut count = 0;
    let mut squared = 1;
    while squared <= WINDOW_RADIUS_SQUARED {
        let side = 2 * REACH as i32 + 1;
        let mut index = 0;
        while index < side * side {
            let across = index % side - REACH as i32;
            let down = index / side - REACH as i32;
            if across * across + down * down == squared {
                window[count] = (across, down);
                count += 1;
            }
            index += 1;
        }
        squared += 1;
    }
    window
};

pub fn squared_distance(a: Point, b: Point) -> i32 {
    let across = i32::from(a.column()) - i32::from(b.column());
    let down = i32::from(a.row()) - i32::from(b.row());
    across * across + down * down
}

#[derive(Clone, Copy, Default)]
struct RecentMove {
    /// `None` for a pass, and for a move that the record lacks.
    point: Option<Point>,
    removal: Removal,
}

/// The last few moves, the latest first.
#[derive(Clone, Copy, Default)]
pub struct Recent([RecentMove; RECENT_MOVES]);

impl Recent {
    pub fn push(&mut self, point: Option<Point>, removal: Removal) {
        self.0.rotate_right(1);
        self.0[0] = RecentMove { point, removal };
    }

    pub fn last(&self) -> Option<Point> {
        self.0[0].point
    }
}

/// A board on which each stone knows the liberties and the length of its chain.
pub struct Chains {
    size: Size,
    stones: usize,
    cells: Box<[u8; CELLS]>,
    /// The stones and the liberties that the current flood fill has marked.
    chain: Vec<usize>,
    liberties: Vec<usize>,
}

fn cell_of(point: Point) -> usize {
    (usize::from(point.row()) + REACH) * STRIDE + usize::from(point.column()) + REACH
}

fn around(cell: usize) -> [usize; 4] {
    [cell - STRIDE, cell - 1, cell + 1, cell + STRIDE].map(|next| next % CELLS)
}

fn stone_of(color: Color) -> u8 {
    STONE | (color as u8 * WHITE)
}

impl Chains {
    pub fn new(size: Size) -> Chains {
        let mut cells = Box::new([OUTSIDE; CELLS]);
        size.points().for_each(|point| cells[cell_of(point)] = 0);
        Chains { size, stones: 0, cells, chain: Vec::new(), liberties: Vec::new() }
    }

    /// Takes over the stones of `board`.
    pub fn copy(&mut self, board: &Board) {
        /// A flood fill clears this bit.
        const UNMEASURED: u8 = 128;
        self.stones = 0;
        for point in self.size.points() {
            let stone = board.stone(point);
            self.cells[cell_of(point)] = stone.map_or(0, |color| stone_of(color) | UNMEASURED);
            self.stones += usize::from(stone.is_some());
        }
        for cell in self.size.points().map(cell_of) {
            if self.cells[cell] & UNMEASURED != 0 {
                self.measure(cell);
            }
        }
    }

    /// Follows a move that `board` has just played on an empty point.
    pub fn follow(&mut self, board: &Board, color: Color, point: Point, removal: Removal) {
        if removal.captured + removal.lost > 0 {
            return self.copy(board);
        }
        let cell = cell_of(point);
        self.cells[cell] = stone_of(color);
        self.stones += 1;
        self.measure(cell);
        for next in around(cell) {
            if self.cells[next] & (STONE | WHITE) == stone_of(color.opponent()) {
                self.measure(next);
            }
        }
    }

    fn measure(&mut self, start: usize) {
        let stone = self.cells[start] & (STONE | WHITE);
        self.cells[start] |= SEEN;
        self.chain.push(start);
        let mut done = 0;
        while let Some(&cell) = self.chain.get(done) {
            done += 1;
            for next in around(cell) {
                if self.cells[next] == 0 {
                    self.cells[next] = SEEN;
                    self.liberties.push(next);
                } else if self.cells[next] & (STONE | WHITE | SEEN) == stone {
                    self.cells[next] |= SEEN;
                    self.chain.push(next);
                }
            }
        }
        let length = if self.chain.len() >= LONG_CHAIN { LONG } else { 0 };
        let described = stone | length | (self.liberties.len().clamp(1, MOST_LIBERTIES) - 1) as u8;
        self.chain.drain(..).for_each(|cell| self.cells[cell] = described);
        self.liberties.drain(..).for_each(|cell| self.cells[cell] = 0);
    }

    /// The shape of a move, turned so that its nearest corner is the top left, and with the mover as Black.
    pub fn shape(&self, recent: &Recent, color: Color, point: Point) -> Shape {
        let mut across = Axis::new(point.column(), self.size.columns(), 1);
        let mut down = Axis::new(point.row(), self.size.rows(), STRIDE as i32);
        if across.line > down.line {
            std::mem::swap(&mut across, &mut down);
        }
        let centre = cell_of(point) as i32;
        let cell_at = |&(x, y): &(i32, i32)| (centre + x * across.step + y * down.step) as usize % CELLS;

        // Each point writes an input and only a stone keeps it, which spares an unpredictable branch.
        let mut stones = [0; WINDOW_POINTS + 1];
        let mut count = 0;
        let mut first = 0;
        for (index, step) in WINDOW.iter().enumerate() {
            let cell = self.cells[cell_at(step)] ^ (color as u8 * WHITE);
            let states = if index < INNER_POINTS { 16 } else { 8 };
            stones[count] = first + u16::from(cell & (states - 1));
            count += usize::from(cell & STONE != 0);
            first += u16::from(states);
        }
        let mut shape = Shape::new();
        shape.extend(stones[..count].iter().copied());

        for (age, earlier) in recent.0.iter().enumerate() {
            let place = earlier.point.map_or(PLACES - 1, |earlier| {
                let squared = squared_distance(earlier, point);
                let is_there = |step| cell_at(step) == cell_of(earlier);
                match squared {
                    0 => WINDOW_POINTS,
                    1..=WINDOW_RADIUS_SQUARED => WINDOW.iter().position(is_there).unwrap_or(WINDOW_POINTS),
                    _ => WINDOW_POINTS + (squared.isqrt() as usize - REACH + 1).min(DISTANCES - 1),
                }
            });
            shape.push((RECENT_INPUTS + age * PLACES + place) as u16);
            if earlier.removal.captured > 0 {
                shape.push((CAPTURE_INPUTS + age * 2 + usize::from(earlier.removal.ko.is_some())) as u16);
            }
        }
        shape.push((LINE_INPUTS + down.line * (down.line + 1) / 2 + across.line) as u16);
        // Finer steps early on, when each move changes more.
        let stage = (self.stones * 361 / self.size.area()).isqrt();
        shape.push((STAGE_INPUTS + stage.min(STAGES - 1)) as u16);
        shape
    }
}

/// One direction on the board, pointing away from the nearer edge.
struct Axis {
    /// Counted from 0 at that edge.
    line: usize,
    step: i32,
}

impl Axis {
    fn new(at: u8, side: u8, step: i32) -> Axis {
        let from_far_edge = side - 1 - at;
        let line = usize::from(at.min(from_far_edge)).min(LINES - 1);
        Axis { line, step: if at <= from_far_edge { step } else { -step } }
    }
}
