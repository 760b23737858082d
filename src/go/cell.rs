//! What stands on a point, packed so that the four neighbours of a point are tested at once.

use std::hint::select_unpredictable;

use super::{Color, Point};

/// What stands on a point in the high bits, and the head of its chain in the low twelve.
///
/// Points without a stone head themselves, so that updating "their chain" is harmless.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardCell(u16);

/// Where the bits for Black, White and the border start.
const KIND: u32 = 12;
const BORDER: u16 = 4 << KIND;
const HEAD: u16 = (1 << KIND) - 1;

impl BoardCell {
    pub const fn empty(point: Point) -> BoardCell {
        BoardCell(point.index() as u16)
    }

    pub fn border(point: Point) -> BoardCell {
        BoardCell(BORDER | point.index() as u16)
    }

    pub fn stone_of(color: Color, head: Point) -> BoardCell {
        BoardCell((color as u16 + 1) << KIND | head.index() as u16)
    }

    pub fn head(self) -> Point {
        Point::from_index(self.0)
    }

    pub fn is_empty(self) -> bool {
        self.0 <= HEAD
    }

    pub fn is_border(self) -> bool {
        self.0 >= BORDER
    }

    pub fn holds(self, color: Color) -> bool {
        self.0 >> KIND == color as u16 + 1
    }

    pub fn stone(self) -> Option<Color> {
        [None, Some(Color::Black), Some(Color::White), None][usize::from(self.0 >> KIND) % 4]
    }
}

/// The four cells around a point in one word.
#[derive(Clone, Copy)]
pub struct Around(u64);

impl Around {
    /// The lowest bit of each cell.
    const EACH: u64 = 0x0001_0001_0001_0001;

    pub fn new(cells: [BoardCell; 4]) -> Around {
        Around(cells.iter().rev().fold(0, |word, cell| word << 16 | u64::from(cell.0)))
    }

    pub fn empty_count(self) -> u16 {
        let taken = (self.0 >> KIND | self.0 >> (KIND + 1) | self.0 >> (KIND + 2)) & Around::EACH;
        4 - (taken.wrapping_mul(Around::EACH) >> 48) as u16
    }

    /// Whether one of the four is in `chain`.
    pub fn touches(self, chain: BoardCell) -> bool {
        let differences = self.0 ^ (u64::from(chain.0) * Around::EACH);
        // No cell has its top bit set, so only a difference of zero borrows into it.
        differences.wrapping_sub(Around::EACH) & (Around::EACH << 15) != 0
    }

    fn stones(self, color: Color) -> u64 {
        self.0 >> (KIND + color as u32) & Around::EACH
    }

    /// Bits in each cell that has this colour but is not in `chain`.
    fn others(self, color: Color, chain: BoardCell) -> u64 {
        (self.0 ^ (u64::from(chain.0) * Around::EACH)) & (self.stones(color) * 0xFFFF)
    }

    pub fn has_other_chain(self, color: Color, chain: BoardCell) -> bool {
        self.others(color, chain) != 0
    }

    /// The first stone of the colour of `chain`, which is a stone, that is not in it.
    pub fn other_chain(self, chain: BoardCell) -> Option<BoardCell> {
        let color = if chain.holds(Color::White) { Color::White } else { Color::Black };
        let others = self.others(color, chain);
        (others != 0).then(|| BoardCell((self.0 >> (others.trailing_zeros() & 48)) as u16))
    }

    /// The first stone of `color`, or else `alone`.
    pub fn friend(self, color: Color, alone: BoardCell) -> BoardCell {
        let friends = self.stones(color);
        select_unpredictable(friends == 0, alone, BoardCell(self.0.wrapping_shr(friends.trailing_zeros()) as u16))
    }
}
