//! Points and rectangles as the cells of a table. A table may have millions, so none is formatted anew.

use std::sync::LazyLock;

use arrayvec::ArrayString;

use super::{Cell, ColumnType, Value};
use crate::go::{Point, Size};
use crate::record::Play;

#[inline(always)]
fn name(size: Size, point: Point) -> &'static str {
    static NAMES: LazyLock<Vec<String>> =
        LazyLock::new(|| Size::LARGEST.points().map(|point| Size::LARGEST.name(point)).collect());
    // Rows are named from the bottom, so a smaller board has the names of the largest one's lower left.
    let row = usize::from(Size::MAX - size.rows() + point.row());
    &NAMES[row * usize::from(Size::MAX) + usize::from(point.column())]
}

/// A point of a board, or `None` for a pass. Its cell is a name or `pass`.
#[derive(Clone, Copy, Debug)]
pub struct PointName(pub Size, pub Option<Point>);

impl PointName {
    /// `None` for a move that is neither on the board nor a pass.
    #[inline]
    pub(crate) fn of_move(size: Size, choice: Play) -> Option<PointName> {
        matches!(choice, Play::Stone(_) | Play::Pass).then_some(PointName(size, choice.point()))
    }

    /// As its cell has it.
    #[inline(always)]
    pub fn as_str(self) -> &'static str {
        self.1.map_or("pass", |point| name(self.0, point))
    }
}

impl Cell for PointName {
    const TYPE: ColumnType = ColumnType::Text;

    #[inline(always)]
    fn give(&self, take: &mut impl FnMut(Value<'_>)) {
        take(Value::Word(self.as_str()))
    }
}

/// The top left and the bottom right of a rectangle on a board. Its cell is like `A19:G13`.
#[derive(Clone, Copy, Debug)]
pub struct RegionName(pub Size, pub Point, pub Point);

impl Cell for RegionName {
    const TYPE: ColumnType = ColumnType::Text;

    fn give(&self, take: &mut impl FnMut(Value<'_>)) {
        let RegionName(size, top_left, bottom_right) = *self;
        let mut text = ArrayString::<16>::new();
        for part in [name(size, top_left), ":", name(size, bottom_right)] {
            text.push_str(part);
        }
        take(Value::Word(&text))
    }
}
