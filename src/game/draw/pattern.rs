//! A search pattern, with its wildcards and edges.

use super::{Drawing, Frame, PointFigure};
use crate::game::search::{Continuation, Pattern, PatternCell};
use crate::go::{Point, Rectangle, StoneGrid};

impl Drawing {
    /// With letters on some of its points.
    pub fn of_pattern(pattern: &Pattern, letters: &[(Point, char)]) -> Drawing {
        let mut drawing = Drawing::new(&StoneGrid::new(pattern.board(), None));
        let whole = Rectangle::from(pattern.size());
        drawing.frame = Frame::Pattern(pattern.edges());
        drawing.region = Rectangle::between(pattern.on_board(whole.top_left), pattern.on_board(whole.bottom_right));
        for point in whole.points() {
            drawing.figures[pattern.on_board(point)] = match pattern.cell(point) {
                PatternCell::Empty => PointFigure::Empty,
                PatternCell::Stone(color) => PointFigure::Stone(color),
                PatternCell::StoneOrEmpty(color) => PointFigure::StoneOrEmpty(color),
                PatternCell::Anything => PointFigure::Anything,
            };
        }
        pattern.numbered().iter().for_each(|stone| drawing.label(pattern.on_board(stone.point), stone.number));
        letters.iter().for_each(|&(point, letter)| drawing.label(pattern.on_board(point), letter));
        drawing
    }

    /// The move gets the number after the pattern's own.
    pub fn of_continuation(pattern: &Pattern, played: Continuation) -> Drawing {
        let mut drawing = Drawing::of_pattern(pattern, &[]);
        let point = pattern.on_board(played.point);
        drawing.label(point, pattern.numbered().last().map_or(0, |stone| u32::from(stone.number)) + 1);
        drawing.figures[point] = PointFigure::Stone(played.color);
        drawing
    }
}
