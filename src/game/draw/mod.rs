//! Draws a board, or part of one, for a terminal or as SVG.

mod diagram;
mod markup;
mod numbered;
mod palette;
mod pattern;
mod problem;
mod svg;
mod terminal;

pub use diagram::Diagram;
pub use numbered::{numbered_moves, who_alternates};
pub use palette::Palette;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::game::search::{Edges, PART_OF_BOARD};
use crate::go::handicap::star_points;
use crate::go::{Color, Grid, Point, Rectangle, Size, StoneGrid};
use crate::record::Markup;

/// A position with labels, and lines of text above and below it. All text is made harmless when it is written.
pub struct Drawing {
    pub heading: Vec<String>,
    pub footer: Vec<String>,
    /// It is drawn in parentheses, or with a ring.
    pub last_move: Option<Point>,
    figures: Grid<PointFigure>,
    labels: BTreeMap<Point, String>,
    markup: Vec<Markup>,
    /// The part of the board that is shown.
    region: Rectangle,
    /// The figures need a legend.
    is_counted: bool,
    pub frame: Frame,
    /// Drawn over the board in SVG.
    pub heat: Vec<Heat>,
}

/// What is drawn around the points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frame {
    /// Coordinates and star points.
    Board,
    /// Coordinates, and a line where there is an edge. A pattern may lie anywhere, so it has no star points.
    Pattern(Edges),
    /// Nothing, in text.
    Bare,
}

/// How often something happens on a point.
pub struct Heat {
    pub point: Point,
    /// From 0 to 1.
    pub strength: f64,
    pub tip: String,
}

/// What is drawn on a point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum PointFigure {
    #[default]
    Empty,
    Stone(Color),
    Dead(Color),
    InSeki(Color),
    /// Not in the record: it finishes the position.
    Added(Color),
    Territory(Color),
    /// An eye in seki or a false eye, where those score nothing.
    Worthless,
    /// In a pattern, the stone may be there or not.
    StoneOrEmpty(Color),
    Anything,
}

impl Drawing {
    /// The whole board, with no text.
    pub fn new(position: &StoneGrid) -> Drawing {
        let size = position.size();
        Drawing {
            heading: Vec::new(),
            footer: Vec::new(),
            last_move: None,
            figures: Grid::from_fn(size, |point| position[point].map_or(PointFigure::Empty, PointFigure::Stone)),
            labels: BTreeMap::new(),
            markup: Vec::new(),
            region: size.into(),
            is_counted: false,
            frame: Frame::Board,
            heat: Vec::new(),
        }
    }

    /// Writes a number or a letter on a point. In plain text it takes the place of the stone's `X` or `O`.
    pub fn label(&mut self, point: Point, text: impl ToString) {
        self.labels.insert(point, text.to_string());
    }

    /// Shows only `region` and `margin` more lines on each side, as far as the board goes.
    pub fn crop(&mut self, region: Rectangle, margin: u8) {
        let size = self.size();
        let within = |column: u8, row: u8| Point::new(column.min(size.columns() - 1), row.min(size.rows() - 1));
        let Rectangle { top_left, bottom_right } = region;
        self.region = Rectangle::between(
            within(top_left.column().saturating_sub(margin), top_left.row().saturating_sub(margin)),
            within(bottom_right.column().saturating_add(margin), bottom_right.row().saturating_add(margin)),
        );
    }

    /// Text has no edges, so without this nobody could tell a corner from a small board.
    pub fn say_if_cropped(&mut self) {
        let size = self.size();
        if self.region != size.into() {
            self.footer.push(format!("{PART_OF_BOARD} {}x{}", size.columns(), size.rows()));
        }
    }

    fn size(&self) -> Size {
        self.figures.size()
    }

    fn columns(&self) -> RangeInclusive<u8> {
        self.region.top_left.column()..=self.region.bottom_right.column()
    }

    fn rows(&self) -> RangeInclusive<u8> {
        self.region.top_left.row()..=self.region.bottom_right.row()
    }

    fn shows(&self, point: Point) -> bool {
        self.region.contains(point)
    }

    fn stars(&self) -> Vec<Point> {
        if self.frame == Frame::Board { star_points(self.size()) } else { Vec::new() }
    }

    fn edges(&self) -> Edges {
        if let Frame::Pattern(edges) = self.frame { edges } else { Edges::of(self.region, self.size()) }
    }
}
