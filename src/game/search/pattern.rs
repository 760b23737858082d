//! The position or local shape that is searched for.

use super::Continuation;
use crate::go::{Color, Grid, Point, PointSet, Rectangle, Size, StoneGrid, Symmetry};

/// What a pattern allows on one point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PatternCell {
    #[default]
    Empty,
    Stone(Color),
    StoneOrEmpty(Color),
    Anything,
}

impl PatternCell {
    pub const ALL: [PatternCell; 6] = [
        PatternCell::Empty,
        PatternCell::Stone(Color::Black),
        PatternCell::Stone(Color::White),
        PatternCell::StoneOrEmpty(Color::Black),
        PatternCell::StoneOrEmpty(Color::White),
        PatternCell::Anything,
    ];

    /// The character that stands for it in a diagram.
    pub fn symbol(self) -> char {
        match self {
            PatternCell::Empty => '.',
            PatternCell::Stone(Color::Black) => 'X',
            PatternCell::Stone(Color::White) => 'O',
            PatternCell::StoneOrEmpty(Color::Black) => 'x',
            PatternCell::StoneOrEmpty(Color::White) => 'o',
            PatternCell::Anything => '*',
        }
    }

    pub fn stone(self) -> Option<Color> {
        if let PatternCell::Stone(color) = self { Some(color) } else { None }
    }

    pub(super) fn allows(self, color: Color) -> bool {
        match self {
            PatternCell::Empty => false,
            PatternCell::Stone(own) | PatternCell::StoneOrEmpty(own) => own == color,
            PatternCell::Anything => true,
        }
    }

    fn swapped(self) -> PatternCell {
        match self {
            PatternCell::Stone(color) => PatternCell::Stone(color.opponent()),
            PatternCell::StoneOrEmpty(color) => PatternCell::StoneOrEmpty(color.opponent()),
            PatternCell::Empty | PatternCell::Anything => self,
        }
    }
}

/// The sides of a pattern that lie on the edge of the board. The others never lie on the first line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Edges {
    pub top: bool,
    pub bottom: bool,
    pub left: bool,
    pub right: bool,
}

impl Edges {
    pub fn of(Rectangle { top_left, bottom_right }: Rectangle, board: Size) -> Edges {
        Edges {
            top: top_left.row() == 0,
            bottom: bottom_right.row() + 1 == board.rows(),
            left: top_left.column() == 0,
            right: bottom_right.column() + 1 == board.columns(),
        }
    }

    fn turned(self, symmetry: Symmetry) -> Edges {
        // Each side goes where its middle goes on a board of three lines.
        let board = Size::new(3, 3).expect("three lines make a board");
        let top = Point::new(1, 0);
        let bottom = Point::new(1, 2);
        let left = Point::new(0, 1);
        let right = Point::new(2, 1);
        let sides = [(top, self.top), (bottom, self.bottom), (left, self.left), (right, self.right)];
        let is_edge = |side| sides.iter().any(|&(from, is_edge)| is_edge && symmetry.apply(board, from) == side);
        Edges { top: is_edge(top), bottom: is_edge(bottom), left: is_edge(left), right: is_edge(right) }
    }
}

/// A stone of a pattern that is played as a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NumberedStone {
    pub number: u16,
    pub color: Color,
    pub point: Point,
}

impl NumberedStone {
    /// The colour of the odd numbers in its pattern.
    pub fn odd_color(self) -> Color {
        if self.number % 2 == 1 { self.color } else { self.color.opponent() }
    }
}

/// Where a pattern lies on a board, whose coordinates then name its points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct PatternPlace {
    board: Size,
    top_left: Point,
}

/// A rectangle of points with at least one stone. Its points count from its own top left.
///
/// It displays as a diagram that [`from_diagram`](Self::from_diagram) reads back.
///
/// ```
/// let pattern = sgfkit::search::Pattern::from_diagram(b"$$W Attachment\n$$ . 1 a\n$$ . B .")?;
/// assert_eq!(pattern.to_string(), "$$W\n$$ . 1 .\n$$ . X .\n");
/// # Ok::<(), sgfkit::errors::DiagramError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    cells: Grid<PatternCell>,
    edges: Edges,
    /// The lowest number first. They are among the cells too.
    numbered: Vec<NumberedStone>,
    /// `None` unless it was taken from a board.
    place: Option<PatternPlace>,
    /// It is only sought at that place, and wherever turning the board takes that.
    is_fixed: bool,
}

impl Pattern {
    /// `None` without a stone, for that would match every empty board.
    pub(super) fn new(cells: Grid<PatternCell>, edges: Edges, numbered: Vec<NumberedStone>) -> Option<Pattern> {
        Some(Pattern { cells, edges, numbered, place: None, is_fixed: false })
            .filter(|pattern| pattern.stones().next().is_some())
    }

    /// A part of a position, which must lie on its board. `None` if there is no stone in it.
    pub(crate) fn from_position(position: &StoneGrid, region: Rectangle) -> Option<Pattern> {
        let Rectangle { top_left, bottom_right } = region;
        let size = Size::new(bottom_right.column() - top_left.column() + 1, bottom_right.row() - top_left.row() + 1)?;
        let cells = Grid::from_fn(size, |point| {
            position[shifted(point, top_left)].map_or(PatternCell::Empty, PatternCell::Stone)
        });
        Some(Pattern::new(cells, Edges::default(), Vec::new())?.taken_from(position.size(), top_left))
    }

    /// A part of a board that is empty but for this move, which has just been played there.
    pub(crate) fn of_first_stone(board: Size, region: Rectangle, color: Color, played: Point) -> Option<Pattern> {
        let position = StoneGrid::from_fn(board, |point| (point == played).then_some(color));
        let pattern = Pattern::from_position(&position, region)?;
        let numbered = vec![NumberedStone { number: 1, color, point: pattern.inside(played)? }];
        Some(Pattern { numbered, ..pattern })
    }

    /// One that does not slide. `None` unless it was taken from a board.
    pub(crate) fn fixed(self) -> Option<Pattern> {
        self.place.map(|_| Pattern { is_fixed: true, ..self })
    }

    /// The only board that it is sought on and its top left point there, if it is fixed.
    pub(crate) fn fixed_place(&self) -> Option<(Size, Point)> {
        self.place.filter(|_| self.is_fixed).map(|place| (place.board, place.top_left))
    }

    /// With the stones of these moves, which capture nothing.
    pub(crate) fn with_stones(&self, moves: &[Continuation]) -> Pattern {
        let mut pattern = self.clone();
        for played in moves {
            pattern.cells[played.point] = PatternCell::Stone(played.color);
            pattern.numbered.clear();
        }
        pattern
    }

    /// With the edges and the coordinates that it has at this place of a board.
    pub(super) fn taken_from(self, board: Size, top_left: Point) -> Pattern {
        let bottom_right = shifted(Rectangle::from(self.size()).bottom_right, top_left);
        let edges = Edges::of(Rectangle { top_left, bottom_right }, board);
        Pattern { edges, place: Some(PatternPlace { board, top_left }), ..self }
    }

    /// With the coordinates of a board on whose edges it lies. `None` if it does not fit there.
    ///
    /// Along a line where it may slide it keeps its own, from A or from 1. So does a pattern that was taken from a board.
    pub(crate) fn named_on(&self, board: Size) -> Option<Pattern> {
        let Edges { top, bottom, left, right } = self.edges;
        let spare_columns = board.columns().checked_sub(self.size().columns())?;
        let spare_rows = board.rows().checked_sub(self.size().rows())?;
        if left && right && spare_columns > 0 || top && bottom && spare_rows > 0 {
            return None;
        }
        let top_left = Point::new(if right { spare_columns } else { 0 }, if top { 0 } else { spare_rows });
        Some(Pattern { place: self.place.or(Some(PatternPlace { board, top_left })), ..self.clone() })
    }

    /// Its columns and rows.
    pub fn size(&self) -> Size {
        self.cells.size()
    }

    pub(crate) fn cell(&self, point: Point) -> PatternCell {
        self.cells[point]
    }

    pub(crate) fn edges(&self) -> Edges {
        self.edges
    }

    /// Row by row.
    pub(super) fn stones(&self) -> impl Iterator<Item = (Color, Point)> {
        self.size().points().filter_map(|point| Some((self.cells[point].stone()?, point)))
    }

    pub(crate) fn numbered(&self) -> &[NumberedStone] {
        &self.numbered
    }

    pub(super) fn number(&self, point: Point) -> Option<u16> {
        self.numbered.iter().find(|stone| stone.point == point).map(|stone| stone.number)
    }

    /// The board whose coordinates name its points: the one that it lies on, or else the pattern itself.
    pub(crate) fn board(&self) -> Size {
        self.place.map_or(self.size(), |place| place.board)
    }

    /// Where one of its points is on that board.
    pub(crate) fn on_board(&self, point: Point) -> Point {
        self.place.map_or(point, |place| shifted(point, place.top_left))
    }

    /// Which of its points is on this one of that board.
    pub(crate) fn inside(&self, on_board: Point) -> Option<Point> {
        self.size().points().find(|&point| self.on_board(point) == on_board)
    }

    /// A diagram of moves still shows the stones that they capture. Those are the ones without a liberty in it.
    pub(super) fn captured_stones(&self) -> PointSet {
        let Some(highest) = self.numbered.last() else { return PointSet::default() };
        let size = self.size();
        let may_have_liberty = |point: Point| {
            let sides = Edges::of(point.into(), size);
            let is_on_open_side = sides.top && !self.edges.top
                || sides.bottom && !self.edges.bottom
                || sides.left && !self.edges.left
                || sides.right && !self.edges.right;
            is_on_open_side || size.neighbours(point).any(|next| self.cells[next].stone().is_none())
        };
        let mut captured: PointSet = self.stones().map(|(_, point)| point).collect();
        let mut living: Vec<_> = captured.iter().filter(|&point| may_have_liberty(point)).collect();
        while let Some(point) = living.pop() {
            if captured.contains(point) {
                captured.remove(point);
                living.extend(size.neighbours(point).filter(|&next| self.cells[next] == self.cells[point]));
            }
        }
        captured.remove(highest.point);
        captured
    }

    /// Turned, and perhaps with its colours swapped.
    pub(super) fn turned(&self, symmetry: Symmetry, is_swapped: bool) -> Pattern {
        let size = self.size();
        let mut cells = Grid::new(symmetry.size(size), PatternCell::Empty);
        for point in size.points() {
            let cell = self.cells[point];
            cells[symmetry.apply(size, point)] = if is_swapped { cell.swapped() } else { cell };
        }
        let turn = |stone: &NumberedStone| NumberedStone {
            number: stone.number,
            color: if is_swapped { stone.color.opponent() } else { stone.color },
            point: symmetry.apply(size, stone.point),
        };
        let numbered = self.numbered.iter().map(turn).collect();
        let place = self.fixed_place().map(|(board, top_left)| {
            let [one, other] =
                [top_left, self.on_board(Rectangle::from(size).bottom_right)].map(|at| symmetry.apply(board, at));
            PatternPlace { board: symmetry.size(board), top_left: Rectangle::between(one, other).top_left }
        });
        Pattern { cells, edges: self.edges.turned(symmetry), numbered, place, is_fixed: self.is_fixed }
    }
}

/// Where a point of a pattern is on the board, if the pattern starts at `top_left`.
pub(super) fn shifted(point: Point, top_left: Point) -> Point {
    Point::new(top_left.column() + point.column(), top_left.row() + point.row())
}
