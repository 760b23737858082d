//! Values laid out over a board.

use std::ops::{Index, IndexMut};

use super::point::STRIDE;
use super::{Color, Point, Rectangle, Size};

/// One value for each point. The points just outside the board hold the initial value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    size: Size,
    cells: Vec<T>,
}

/// The stones on a board.
pub type StoneGrid = Grid<Option<Color>>;

impl<T: Clone> Grid<T> {
    pub fn new(size: Size, value: T) -> Grid<T> {
        Grid { size, cells: vec![value; (usize::from(size.rows()) + 2) * STRIDE] }
    }
}

impl<T: Copy> Grid<T> {
    /// Like [`new`](Self::new), without allocating.
    pub fn reset(&mut self, size: Size, value: T) {
        self.size = size;
        self.cells.clear();
        self.cells.resize((usize::from(size.rows()) + 2) * STRIDE, value);
    }
}

impl<T: Clone + Default> Grid<T> {
    pub fn from_fn(size: Size, mut value: impl FnMut(Point) -> T) -> Grid<T> {
        let mut grid = Grid::new(size, T::default());
        size.points().for_each(|point| grid[point] = value(point));
        grid
    }
}

impl<T> Grid<T> {
    pub fn size(&self) -> Size {
        self.size
    }
}

impl<T> Index<Point> for Grid<T> {
    type Output = T;

    fn index(&self, point: Point) -> &T {
        &self.cells[point.index()]
    }
}

impl<T> IndexMut<Point> for Grid<T> {
    fn index_mut(&mut self, point: Point) -> &mut T {
        &mut self.cells[point.index()]
    }
}

/// A set of points that needs no allocation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PointSet([u64; STRIDE]);

impl Default for PointSet {
    fn default() -> PointSet {
        PointSet([0; STRIDE])
    }
}

impl PointSet {
    pub fn contains(&self, point: Point) -> bool {
        self.0[point.index() / STRIDE] >> (point.index() % STRIDE) & 1 == 1
    }

    /// Returns whether the point is new to the set.
    pub fn insert(&mut self, point: Point) -> bool {
        let new = !self.contains(point);
        self.0[point.index() / STRIDE] |= 1 << (point.index() % STRIDE);
        new
    }

    /// Returns whether all the points are new to the set.
    #[inline]
    pub fn insert_all(&mut self, area: Rectangle) -> bool {
        if area.top_left == area.bottom_right {
            return self.insert(area.top_left);
        }
        let first = area.top_left.index();
        let last = area.bottom_right.index();
        let columns = (2 << (last % STRIDE)) - (1 << (first % STRIDE));
        let rows = self.0[first / STRIDE..=last / STRIDE].iter_mut();
        rows.fold(0, |known, row| known | std::mem::replace(row, *row | columns) & columns) == 0
    }

    pub fn remove(&mut self, point: Point) {
        self.0[point.index() / STRIDE] &= !(1 << (point.index() % STRIDE));
    }

    /// A bit for each column of a row, the leftmost lowest.
    #[inline]
    pub fn row(&self, row: u8) -> u64 {
        self.0[(usize::from(row) + 1) % STRIDE] >> 1
    }

    /// The opposite of [`row`](Self::row).
    #[inline]
    pub fn set_row(&mut self, row: u8, columns: u64) {
        self.0[(usize::from(row) + 1) % STRIDE] = columns << 1;
    }

    /// As [`row`](Self::row), for this row and those below it.
    #[inline]
    pub fn rows_from(&self, first: u8) -> impl Iterator<Item = u64> {
        self.0[usize::from(first) + 1..].iter().map(|row| row >> 1)
    }

    pub fn len(&self) -> u32 {
        // Most boards use a third of the rows, and counting bits is slow on older processors.
        let used = if self.0[21..].iter().fold(0, |any, row| any | row) == 0 { &self.0[..21] } else { &self.0[..] };
        used.iter().map(|row| row.count_ones()).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, row| any | row) == 0
    }

    pub fn intersection(&self, other: &PointSet) -> PointSet {
        PointSet(std::array::from_fn(|row| self.0[row] & other.0[row]))
    }

    pub fn difference(&self, other: &PointSet) -> PointSet {
        PointSet(std::array::from_fn(|row| self.0[row] & !other.0[row]))
    }

    /// The points next to any point of the set.
    pub fn surroundings(&self) -> PointSet {
        let mut rows = [0; STRIDE];
        for (row, near) in rows[1..].iter_mut().zip(self.0.windows(3)) {
            *row = near[0] | near[1] << 1 | near[1] >> 1 | near[2];
        }
        PointSet(rows)
    }

    pub fn first(&self) -> Option<Point> {
        if self.is_empty() { None } else { self.iter().next() }
    }

    pub fn iter(&self) -> impl Iterator<Item = Point> + '_ {
        let mut row = 0;
        let mut bits = self.0[0];
        std::iter::from_fn(move || {
            while bits == 0 {
                bits = *self.0.get(row + 1)?;
                row += 1;
            }
            let column = bits.trailing_zeros();
            bits &= bits - 1;
            Some(Point::from_index((row * STRIDE) as u16 + column as u16))
        })
    }

    pub(super) fn toggle(&mut self, point: Point) {
        self.0[point.index() / STRIDE] ^= 1 << (point.index() % STRIDE);
    }
}

impl FromIterator<Point> for PointSet {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> PointSet {
        let mut set = PointSet::default();
        for point in points {
            set.insert(point);
        }
        set
    }
}
