//! Board sizes and the points on them.

use std::fmt;
use std::str::FromStr;

/// Every board uses this row length, so a neighbour is a constant offset away.
pub const STRIDE: usize = 64;
/// Room for the largest board and its border. A power of two, so that a mask proves indices in range.
pub const CELLS: usize = STRIDE * STRIDE;
/// Players skip the letter I.
const COLUMN_LETTERS: &[u8; 25] = b"ABCDEFGHJKLMNOPQRSTUVWXYZ";

/// An intersection of the board. [`Size::point`] and [`Size::point_named`] make one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(u16);

impl Point {
    /// `column` and `row` count from 0 and stay below [`Size::MAX`].
    pub(crate) const fn new(column: u8, row: u8) -> Point {
        Point((row as u16 + 1) * STRIDE as u16 + column as u16 + 1)
    }

    /// Counts from 0 at the left.
    pub fn column(self) -> u8 {
        ((self.index() % STRIDE) as u8).wrapping_sub(1)
    }

    /// Counts from 0 at the top.
    pub fn row(self) -> u8 {
        ((self.index() / STRIDE) as u8).wrapping_sub(1)
    }

    /// Its place in an array of [`CELLS`] values.
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % CELLS
    }

    pub(super) const fn from_index(index: u16) -> Point {
        Point(index % CELLS as u16)
    }

    /// The four points around this one, on the board or not.
    pub(crate) fn around(self) -> [Point; 4] {
        let row = STRIDE as u16;
        [Point(self.0.wrapping_sub(row)), Point(self.0.wrapping_sub(1)), Point(self.0 + 1), Point(self.0 + row)]
    }

    /// The four diagonal points, on the board or not.
    pub(crate) fn diagonals(self) -> [Point; 4] {
        let above = self.0 - STRIDE as u16;
        let below = self.0 + STRIDE as u16;
        [above - 1, above + 1, below - 1, below + 1].map(Point)
    }
}

/// The points between two corners, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rectangle {
    pub top_left: Point,
    pub bottom_right: Point,
}

impl Rectangle {
    pub fn between(a: Point, b: Point) -> Rectangle {
        Rectangle {
            top_left: Point::new(a.column().min(b.column()), a.row().min(b.row())),
            bottom_right: Point::new(a.column().max(b.column()), a.row().max(b.row())),
        }
    }

    /// The least that holds both.
    pub fn union(self, other: Rectangle) -> Rectangle {
        let first = Rectangle::between(self.top_left, other.top_left);
        let last = Rectangle::between(self.bottom_right, other.bottom_right);
        Rectangle { top_left: first.top_left, bottom_right: last.bottom_right }
    }

    pub fn contains(self, point: Point) -> bool {
        (self.top_left.column()..=self.bottom_right.column()).contains(&point.column())
            && (self.top_left.row()..=self.bottom_right.row()).contains(&point.row())
    }

    /// Every point, row by row from the top.
    pub fn points(self) -> impl Iterator<Item = Point> + Clone {
        let row = STRIDE as u16;
        let last_column = self.bottom_right.0 % row;
        let to_next_row = row - (last_column - self.top_left.0 % row);
        let mut next = self.top_left.0;
        std::iter::from_fn(move || {
            let point = next;
            if point > self.bottom_right.0 {
                return None;
            }
            next += if point % row == last_column { to_next_row } else { 1 };
            Some(Point(point))
        })
    }
}

impl From<Size> for Rectangle {
    fn from(size: Size) -> Rectangle {
        Rectangle { top_left: Point::new(0, 0), bottom_right: Point::new(size.columns - 1, size.rows - 1) }
    }
}

impl From<Point> for Rectangle {
    fn from(point: Point) -> Rectangle {
        Rectangle { top_left: point, bottom_right: point }
    }
}

/// The dimensions of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size {
    columns: u8,
    rows: u8,
}

impl Size {
    pub(crate) const MAX: u8 = 52;
    /// 19 by 19.
    pub const STANDARD: Size = Size { columns: 19, rows: 19 };
    pub(crate) const LARGEST: Size = Size { columns: Size::MAX, rows: Size::MAX };

    /// `None` unless both sides are from 1 to 52, as SGF allows.
    pub fn new(columns: u8, rows: u8) -> Option<Size> {
        let fits = |side| (1..=Size::MAX).contains(&side);
        (fits(columns) && fits(rows)).then_some(Size { columns, rows })
    }

    /// The number of points in a row.
    pub fn columns(self) -> u8 {
        self.columns
    }

    /// The number of points in a column.
    pub fn rows(self) -> u8 {
        self.rows
    }

    pub(crate) fn area(self) -> usize {
        usize::from(self.columns) * usize::from(self.rows)
    }

    /// A point's index among [`points`](Self::points).
    pub(crate) fn place(self, point: Point) -> u16 {
        u16::from(point.row()) * u16::from(self.columns) + u16::from(point.column())
    }

    pub(crate) fn is_square(self) -> bool {
        self.columns == self.rows
    }

    /// Whether the point is on this board.
    pub fn contains(self, point: Point) -> bool {
        point.column() < self.columns && point.row() < self.rows
    }

    /// The point in this column and row, counted from 0 at the top left, if it is on this board.
    pub fn point(self, column: u8, row: u8) -> Option<Point> {
        (column < self.columns && row < self.rows).then(|| Point::new(column, row))
    }

    /// Every point, row by row from the top.
    pub fn points(self) -> impl Iterator<Item = Point> + Clone {
        Rectangle::from(self).points()
    }

    pub(crate) fn neighbours(self, point: Point) -> impl Iterator<Item = Point> {
        point.around().into_iter().filter(move |&next| self.contains(next))
    }

    /// `A` to `Z` without `I`, then `AA`, `AB` and so on.
    pub(crate) fn column_name(column: u8) -> String {
        let letter = |index: usize| char::from(COLUMN_LETTERS[index]);
        let high = usize::from(column) / 25;
        let low = usize::from(column) % 25;
        high.checked_sub(1).map(letter).into_iter().chain([letter(low)]).collect()
    }

    /// The point as players write it, such as `Q16`.
    pub fn name(self, point: Point) -> String {
        format!("{}{}", Size::column_name(point.column()), self.row_number(point))
    }

    /// Players count rows from 1 at the bottom.
    pub(crate) fn row_number(self, point: Point) -> i32 {
        i32::from(self.rows) - i32::from(point.row())
    }

    /// The point that players write as `name`, if it is on this board.
    pub fn point_named(self, name: &str) -> Option<Point> {
        let (letters, digits) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
        let column = (0..self.columns).find(|&column| Size::column_name(column).eq_ignore_ascii_case(letters))?;
        self.point(column, self.rows.checked_sub(digits.parse().ok()?)?)
    }

    /// Its corners, as in `A19:G13`.
    pub(crate) fn region_name(self, region: Rectangle) -> String {
        [self.name(region.top_left), self.name(region.bottom_right)].join(":")
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.is_square() {
            true => self.columns.fmt(f),
            false => write!(f, "{}x{}", self.columns, self.rows),
        }
    }
}

/// Text that is not a board size.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a board size such as 19 or 13x7")]
pub struct ParseSizeError(String);

impl FromStr for Size {
    type Err = ParseSizeError;

    fn from_str(text: &str) -> Result<Size, ParseSizeError> {
        let (columns, rows) = text.split_once(['x', 'X', ':', '*', '×']).unwrap_or((text, text));
        let side = |side: &str| side.trim().parse().ok();
        side(columns)
            .zip(side(rows))
            .and_then(|(columns, rows)| Size::new(columns, rows))
            .ok_or_else(|| ParseSizeError(text.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_skip_i_and_read_back_on_the_largest_board() {
        assert_eq!(Size::STANDARD.name(Point::new(15, 3)), "Q16");
        assert_eq!(Size::STANDARD.point_named("I5"), None);
        assert_eq!(Size::STANDARD.point_named("A0"), None);
        let size = Size::new(52, 52).unwrap();
        assert!(size.points().all(|point| size.point_named(&size.name(point)) == Some(point)));
    }
}
