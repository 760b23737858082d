//! Rules out nearly all the places of a pattern at once, by when their points were played.
//!
//! A pattern can only stand where all its stones arrive before any of its empty points is filled for good.

use super::orientation::Orientation;
use super::timeline::{LATE, RoughTime, RoughTimes};
use crate::go::{CELLS, Color, Point, Rectangle, STRIDE};

/// The places that are tried together. The compiler makes one vector of each row.
const COLUMNS: usize = 16;
const ROWS: usize = 4;
/// After so many empty points it pays to ask whether any place is left.
const POINTS_AT_ONCE: usize = 16;

type Block = [[RoughTime; COLUMNS]; ROWS];
/// A bit for each place of a block, row by row.
type BlockBits = u64;

/// Visits each of these `places` for the pattern's top left at which it may stand at some time.
pub(super) fn for_each_place(
    orientation: &Orientation,
    places: Rectangle,
    times: &RoughTimes,
    mut visit: impl FnMut(Point),
) {
    const FIRST_COLUMN: BlockBits = 0x0001_0001_0001_0001;
    let Rectangle { top_left, bottom_right } = places;
    for column in (top_left.column()..bottom_right.column() + 1).step_by(COLUMNS) {
        let columns = COLUMNS.min(usize::from(bottom_right.column() - column) + 1);
        for row in (top_left.row()..bottom_right.row() + 1).step_by(ROWS) {
            let rows = ROWS.min(usize::from(bottom_right.row() - row) + 1);
            let wanted = (FIRST_COLUMN >> ((ROWS - rows) * COLUMNS)) * ((1 << columns) - 1);
            let mut left = passing(orientation, times, Point::new(column, row), wanted);
            while left != 0 {
                let bit = left.trailing_zeros() as u8;
                visit(Point::new(column + bit % COLUMNS as u8, row + bit / COLUMNS as u8));
                left &= left - 1;
            }
        }
    }
}

/// Those of the `wanted` places that are not ruled out, in the block whose top left is `corner`.
#[inline]
fn passing(orientation: &Orientation, times: &RoughTimes, corner: Point, wanted: BlockBits) -> BlockBits {
    let mut complete: Block = [[0; COLUMNS]; ROWS];
    for color in Color::BOTH {
        combine(&mut complete, &times.arrival[color], corner, &orientation.stone_distances[color], RoughTime::max);
    }
    let mut spoilt: Block = [[LATE; COLUMNS]; ROWS];
    let mut distances = orientation.empty_distances.as_slice();
    loop {
        let (these, rest) = distances.split_at(POINTS_AT_ONCE.min(distances.len()));
        combine(&mut spoilt, &times.filled, corner, these, RoughTime::min);
        let left = wanted & no_later(&complete, &spoilt);
        if left == 0 || rest.is_empty() {
            return left;
        }
        distances = rest;
    }
}

/// For each place of the block, picks among its own time and those at these `distances` from it.
#[inline(always)]
fn combine(
    block: &mut Block,
    times: &[RoughTime; CELLS],
    corner: Point,
    distances: &[usize],
    pick: impl Fn(RoughTime, RoughTime) -> RoughTime,
) {
    for distance in distances {
        let times = &times[corner.index() + distance..][..(ROWS - 1) * STRIDE + COLUMNS];
        for (row, own) in block.iter_mut().enumerate() {
            *own = std::array::from_fn(|column| pick(own[column], times[row * STRIDE + column]));
        }
    }
}

/// The places whose time in `one` is no later than in `other`.
#[inline(always)]
fn no_later(one: &Block, other: &Block) -> BlockBits {
    let [one, other] = [one.as_flattened(), other.as_flattened()];
    let answers: [u8; COLUMNS * ROWS] = std::array::from_fn(|place| u8::from(one[place] <= other[place]));
    // The product has the lowest bit of each of eight bytes in its highest byte.
    let bits = |bytes: &[u8; 8]| u64::from_le_bytes(*bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    answers.as_chunks().0.iter().rev().fold(0, |all, bytes| all << 8 | bits(bytes))
}
