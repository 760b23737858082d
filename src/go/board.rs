//! A board that executes moves as fast as records can be read.
//!
//! It keeps no chains, for few moves take stones off. Each point counts its empty neighbours, and a chain is only
//! followed when a move leaves one of its stones with none.

use super::point::{CELLS, STRIDE};
use super::{ByColor, Color, Point, PointSet, Size, StoneGrid};

/// The bits of a cell that count the empty points beside it.
const LIBERTIES: u8 = 7;
/// No stone will be taken off here, so its liberties do not matter.
const SAFE: u8 = 32;
/// The cell is part of the chain that is being followed.
const SEEN: u8 = 64;
/// With a liberty for the one point of the board that it may touch to take.
const BORDER: u8 = 128 | 1;

/// The bit of a cell for this stone. A cell with no other bit has no liberty of its own, and may be dead.
const fn bit(color: Color) -> u8 {
    8 << color as u8
}

/// Eight cells in a row, of which those with a bit in the index are [`SAFE`].
static SAFE_CELLS: [u64; 256] = {
    let mut cells = [0; 256];
    let mut bits = 1;
    while bits < 256 {
        cells[bits] = (cells[bits / 2] << 8) | ((bits as u64 & 1) * SAFE as u64);
        bits += 1;
    }
    cells
};

/// Zobrist keys, from the SplitMix64 generator.
static KEYS: [[u64; 2]; CELLS] = {
    let mut keys = [[0; 2]; CELLS];
    let mut index = 0;
    while index < 2 * CELLS {
        let mut key = (index as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        key = (key ^ key >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        key = (key ^ key >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        keys[index / 2][index % 2] = key ^ key >> 31;
        index += 1;
    }
    keys
};

/// What a move removed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Removal {
    pub captured: u16,
    /// The mover's own stones, lost by suicide.
    pub lost: u16,
    /// Where the opponent could retake a ko.
    pub ko: Option<Point>,
}

/// A state that [`Board::rewind`] can return to.
#[derive(Clone, Copy, Debug)]
pub struct Checkpoint(usize);

/// Stones on a board. It executes any move; whether that was legal is for the caller to say.
#[derive(Clone)]
pub struct Board {
    size: Size,
    hash: u64,
    /// With two spare rows, so that the cells around any point are provably in range.
    cells: [u8; CELLS + 2 * STRIDE],
    stones: ByColor<PointSet>,
    /// What changed points held before, kept from the first checkpoint on.
    journal: Option<Vec<(Point, Option<Color>)>>,
    /// Starts with the stones that went in the last move that took any off. It has room for one more than the board.
    removed: Vec<Point>,
}

/// Where the cells of [`Point::around`] are.
#[inline]
fn around(point: Point) -> [usize; 4] {
    let above = point.index().wrapping_sub(STRIDE) % CELLS;
    [above, above + STRIDE - 1, above + STRIDE + 1, above + 2 * STRIDE]
}

impl Board {
    pub fn new(size: Size) -> Box<Board> {
        let (cells, stones) = ([BORDER; CELLS + 2 * STRIDE], ByColor::default());
        let mut board = Box::new(Board { size, hash: 0, cells, stones, journal: None, removed: Vec::new() });
        board.reset(size);
        board
    }

    /// Takes every stone off, and changes the size if need be.
    pub fn reset(&mut self, size: Size) {
        let (columns, rows) = (usize::from(size.columns()), usize::from(size.rows()));
        let mut row = [BORDER; STRIDE];
        self.rows().fill(row);
        row[1..=columns].fill(4);
        row[1] -= 1;
        row[columns] -= 1;
        self.size = size;
        self.rows()[1..=rows].fill(row);
        for edge in [1, rows] {
            self.rows()[edge][1..=columns].iter_mut().for_each(|cell| *cell -= 1);
        }
        self.hash = 0;
        self.stones = ByColor::default();
        self.journal = None;
        self.removed.resize(columns * rows + 1, Point::new(0, 0));
    }

    /// With the border.
    fn rows(&mut self) -> &mut [[u8; STRIDE]] {
        &mut self.cells.as_chunks_mut().0[..usize::from(self.size.rows()) + 2]
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn hash(&self) -> u64 {
        self.hash
    }

    pub fn stone(&self, point: Point) -> Option<Color> {
        [None, Some(Color::Black), Some(Color::White), None]
            [usize::from(self.cells[point.index()] / bit(Color::Black) % 4)]
    }

    pub fn is_empty(&self, point: Point) -> bool {
        self.cells[point.index()] & !(LIBERTIES | SAFE) == 0
    }

    pub fn stones(&self) -> &ByColor<PointSet> {
        &self.stones
    }

    /// Black's first.
    pub fn each_stone(&self) -> impl Iterator<Item = (Color, Point)> {
        Color::BOTH.into_iter().flat_map(|color| self.stones[color].iter().map(move |point| (color, point)))
    }

    /// The stones that the last [`play`](Self::play) took off, given what it returned.
    pub fn removed(&self, removal: Removal) -> &[Point] {
        &self.removed[..usize::from(removal.captured + removal.lost)]
    }

    /// The empty points beside these stones.
    pub fn liberties(&self, chain: &[Point]) -> PointSet {
        chain.iter().flat_map(|stone| stone.around()).filter(|&point| self.is_empty(point)).collect()
    }

    pub fn position(&self) -> StoneGrid {
        StoneGrid::from_fn(self.size, |point| self.stone(point))
    }

    /// Until [`forget_mortals`](Self::forget_mortals), moves take stones off these points only, which is quicker.
    pub fn expect_mortals(&mut self, mortals: &PointSet) {
        let size = self.size;
        for (row, cells) in (0..size.rows()).zip(&mut self.rows()[1..]) {
            let safe = (!mortals.row(row) << 1).to_le_bytes();
            for (cells, safe) in cells.as_chunks_mut().0[..=usize::from(size.columns()) / 8].iter_mut().zip(safe) {
                *cells = (u64::from_le_bytes(*cells) | SAFE_CELLS[usize::from(safe)]).to_le_bytes();
            }
        }
    }

    pub fn forget_mortals(&mut self) {
        self.rows().as_flattened_mut().iter_mut().for_each(|cell| *cell &= !SAFE);
    }

    /// Plays on an empty point: captures first, then removes the own chain if it has no liberty.
    #[inline(always)]
    pub fn play(&mut self, color: Color, point: Point) -> Removal {
        self.put(color, point);
        // No short cuts, for each would be a branch to mispredict.
        let is_pressed = |any, cell: usize| any | (self.cells[cell] == bit(color.opponent()));
        match around(point).into_iter().fold(self.cells[point.index()] == bit(color), is_pressed) {
            true => self.remove_dead(color, point),
            false => Removal::default(),
        }
    }

    #[inline(never)]
    fn remove_dead(&mut self, color: Color, point: Point) -> Removal {
        let is_pressed = |cell: usize| self.cells[cell] == bit(color.opponent());
        let mut sides =
            around(point).into_iter().rev().fold(0u32, |sides, cell| sides << 1 | u32::from(is_pressed(cell)));
        let mut captured = 0;
        while sides != 0 {
            let stone = point.around()[sides.trailing_zeros() as usize % 4];
            captured += self.remove_if_dead(color.opponent(), stone, captured);
            sides &= sides - 1;
        }
        let lost = self.remove_if_dead(color, point, captured);
        let is_alone = around(point).into_iter().fold(0, |any, cell| any | self.cells[cell]) & bit(color) == 0;
        let is_ko = (captured == 1) & is_alone & (self.cells[point.index()] & LIBERTIES == 1);
        Removal { captured: captured as u16, lost: lost as u16, ko: is_ko.then_some(self.removed[0]) }
    }

    /// Follows a chain up to its first liberty, and returns how many stones it took off.
    ///
    /// The list of removed stones, from `first` on, doubles as the queue.
    #[inline(always)]
    fn remove_if_dead(&mut self, color: Color, stone: Point, first: usize) -> usize {
        let (cells, queue) = (&mut self.cells, &mut self.removed[first..]);
        if cells[stone.index()] != bit(color) {
            return 0;
        }
        cells[stone.index()] |= SEEN;
        queue[0] = stone;
        let (mut next, mut length) = (0, 1);
        // Those of the stones that have been seen.
        let mut bits = 0;
        while bits & (LIBERTIES | SAFE) == 0 && next < length {
            let stone = queue[next];
            for (neighbour, cell) in stone.around().into_iter().zip(around(stone)) {
                let is_new = cells[cell] & (bit(color) | SEEN) == bit(color);
                bits |= cells[cell] * u8::from(is_new);
                cells[cell] |= SEEN * u8::from(is_new);
                queue[length] = neighbour;
                length += usize::from(is_new);
            }
            next += 1;
        }
        if bits & (LIBERTIES | SAFE) != 0 {
            queue[..length].iter().for_each(|stone| cells[stone.index()] &= !SEEN);
            return 0;
        }
        (first..first + length).for_each(|index| self.take(color, self.removed[index]));
        length
    }

    #[inline(always)]
    fn put(&mut self, color: Color, point: Point) {
        self.cells[point.index()] |= bit(color);
        around(point).into_iter().for_each(|cell| self.cells[cell] -= 1);
        self.note(point, color, None);
    }

    #[inline]
    fn take(&mut self, color: Color, point: Point) {
        self.cells[point.index()] &= LIBERTIES | SAFE;
        around(point).into_iter().for_each(|cell| self.cells[cell] += 1);
        self.note(point, color, Some(color));
    }

    /// Accounts for a stone of `color` that comes or goes.
    #[inline]
    fn note(&mut self, point: Point, color: Color, before: Option<Color>) {
        self.hash ^= KEYS[point.index()][color as usize];
        self.stones[color].toggle(point);
        if let Some(journal) = &mut self.journal {
            journal.push((point, before));
        }
    }

    /// Puts a stone down or takes it away without capturing anything.
    pub fn set(&mut self, point: Point, stone: Option<Color>) {
        let before = self.stone(point);
        if before != stone {
            before.into_iter().for_each(|color| self.take(color, point));
            stone.into_iter().for_each(|color| self.put(color, point));
        }
    }

    pub fn checkpoint(&mut self) -> Checkpoint {
        Checkpoint(self.journal.get_or_insert_default().len())
    }

    /// Undoes every change since `checkpoint`.
    pub fn rewind(&mut self, checkpoint: Checkpoint) {
        let Some(mut journal) = self.journal.take() else { return };
        for (point, before) in journal.drain(checkpoint.0..).rev() {
            self.set(point, before);
        }
        self.journal = Some(journal);
    }
}
