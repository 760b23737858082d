//! A pattern turned, mirrored and recoloured in every way that makes a difference.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::pattern::shifted;
use super::timeline::distance;
use super::{Edges, Pattern, PatternCell};
use crate::go::{ByColor, Color, Point, PointSet, Rectangle, Size, Symmetry};

/// What one point of a pattern must hold when the pattern stands.
#[derive(Clone, Copy, Debug)]
pub(super) struct Demand {
    /// From the top left, as [`distance`] gives it.
    pub distance: usize,
    /// The stone of the diagram, which its own moves may have captured.
    pub drawn: Option<Color>,
    /// Black, White and no stone.
    allowed: [bool; 3],
}

impl Demand {
    #[inline]
    pub fn allows(&self, stone: Option<Color>) -> bool {
        self.allowed[stone.map_or(2, |color| color as usize)]
    }
}

/// A way to look at a board so that it shows the pattern as it is drawn.
#[derive(Clone, Copy, Debug)]
pub(super) struct View {
    pub symmetry: Symmetry,
    pub is_swapped: bool,
}

impl View {
    /// The pattern's colour for one of the game's.
    pub fn color(self, color: Color) -> Color {
        if self.is_swapped { color.opponent() } else { color }
    }
}

/// One way in which a pattern can lie on a board.
#[derive(Clone, Debug)]
pub(super) struct Orientation {
    turned: Pattern,
    /// A symmetric pattern has several.
    pub views: Vec<View>,
    /// Row by row.
    stones: Vec<(Color, Point)>,
    /// The distances of each colour's stones from the top left, and those of the empty points.
    pub stone_distances: ByColor<Vec<usize>>,
    pub empty_distances: Vec<usize>,
    /// The same for the orientations that differ only in what lies around their stones.
    shape: usize,
    /// For every point: the numbered stones from the highest down, then the other stones, then the rest.
    pub demands: Vec<Demand>,
    /// How many stones have a number.
    pub numbered: usize,
}

impl Orientation {
    /// Ways that look alike are one, so that a symmetric pattern is found once.
    pub fn all(pattern: &Pattern, swaps_colors: bool) -> Vec<Orientation> {
        let mut all: Vec<Orientation> = Vec::new();
        let swaps: &[bool] = if swaps_colors { &[false, true] } else { &[false] };
        for &is_swapped in swaps {
            for symmetry in Symmetry::all() {
                let turned = pattern.turned(symmetry, is_swapped);
                let view = View { symmetry: symmetry.inverse(), is_swapped };
                match all.iter_mut().find(|known| known.turned == turned) {
                    Some(known) => known.views.push(view),
                    None => all.push(Orientation::new(turned, view, &all)),
                }
            }
        }
        all
    }

    fn new(turned: Pattern, view: View, earlier: &[Orientation]) -> Orientation {
        let size = turned.size();
        let captured = turned.captured_stones();
        let demand = |point| {
            let cell = if captured.contains(point) { PatternCell::Anything } else { turned.cell(point) };
            let allowed = [cell.allows(Color::Black), cell.allows(Color::White), cell.stone().is_none()];
            Demand { distance: distance(point), drawn: turned.cell(point).stone(), allowed }
        };
        let mut points: Vec<_> = size.points().collect();
        points.sort_by_cached_key(|&point| Reverse((turned.number(point), turned.cell(point).stone().is_some())));
        let demands = points.into_iter().map(demand).collect();
        let empty_distances =
            size.points().filter(|&point| turned.cell(point) == PatternCell::Empty).map(distance).collect();
        let numbered = turned.numbered().len();
        let stones: Vec<_> = turned.stones().collect();
        let of_color = |color| stones.iter().filter(move |&&(own, _)| own == color).map(|&(_, point)| distance(point));
        let stone_distances = ByColor::from_fn(|color| of_color(color).collect());
        let shape = earlier.iter().position(|other| from_first(&other.stones).eq(from_first(&stones)));
        let shape = shape.unwrap_or(earlier.len());
        Orientation { turned, views: vec![view], stones, stone_distances, empty_distances, shape, demands, numbered }
    }

    /// Where a point of the board, within the pattern's [`region`](Self::region), is in the pattern as it is drawn.
    pub fn in_pattern(&self, view: View, top_left: Point, point: Point) -> Point {
        let inside = Point::new(point.column() - top_left.column(), point.row() - top_left.row());
        view.symmetry.apply(self.turned.size(), inside)
    }

    pub fn region(&self, top_left: Point) -> Rectangle {
        let size = self.turned.size();
        Rectangle { top_left, bottom_right: shifted(Point::new(size.columns() - 1, size.rows() - 1), top_left) }
    }

    /// Equal for two placements if they have the same stones of the board.
    pub fn stones_at(&self, top_left: Point) -> (Point, usize) {
        (shifted(self.stones[0].1, top_left), self.shape)
    }

    /// The places for its top left at which its edges fit the board, and it has a point of `area`.
    pub fn places(&self, board: Size, area: Rectangle) -> Option<Rectangle> {
        let size = self.turned.size();
        let Edges { top, bottom, left, right } = self.turned.edges();
        let columns = starts(board.columns(), size.columns(), left, right)?;
        let rows = starts(board.rows(), size.rows(), top, bottom)?;
        let first_column = (area.top_left.column() + 1).saturating_sub(size.columns()).max(*columns.start());
        let first_row = (area.top_left.row() + 1).saturating_sub(size.rows()).max(*rows.start());
        let last_column = area.bottom_right.column().min(*columns.end());
        let last_row = area.bottom_right.row().min(*rows.end());
        let places = Rectangle {
            top_left: Point::new(first_column, first_row),
            bottom_right: Point::new(last_column, last_row),
        };
        let places = (first_column <= last_column && first_row <= last_row).then_some(places)?;
        match self.turned.fixed_place() {
            Some((own, top_left)) => (own == board && places.contains(top_left)).then(|| top_left.into()),
            None => Some(places),
        }
    }

    /// Whether `held` has all its stones at one of its places on this board.
    pub fn may_stand(&self, board: Size, held: &ByColor<PointSet>) -> bool {
        let Some(Rectangle { top_left, bottom_right }) = self.places(board, board.into()) else { return false };
        let columns = (2 << bottom_right.column()) - (1 << top_left.column());
        (top_left.row()..=bottom_right.row()).any(|row| {
            let with_stone = |&(color, stone): &(Color, Point)| held[color].row(row + stone.row()) >> stone.column();
            let left_over = |columns: u64, stone| Some(columns & with_stone(stone)).filter(|&columns| columns != 0);
            self.stones.iter().try_fold(columns, left_over).is_some()
        })
    }
}

/// Each stone's colour, and how many columns and rows it is from the first.
fn from_first(stones: &[(Color, Point)]) -> impl Iterator<Item = (Color, u8, u8)> {
    let (_, first) = stones[0];
    (stones.iter())
        .map(move |&(color, point)| (color, point.column().wrapping_sub(first.column()), point.row() - first.row()))
}

/// The lines of a board on which a pattern of this length may start.
fn starts(board: u8, length: u8, starts_on_edge: bool, ends_on_edge: bool) -> Option<RangeInclusive<u8>> {
    let spare = board.checked_sub(length)?;
    let first = if ends_on_edge { spare } else { 0 }.max(u8::from(!starts_on_edge));
    let last = if starts_on_edge { 0 } else { spare }.min(spare.checked_sub(u8::from(!ends_on_edge))?);
    (first <= last).then_some(first..=last)
}
