//! A problem as a book prints it: only its part of the board, under who is to play.

use super::Drawing;
use crate::go::{Point, Rectangle};
use crate::record::sgf::Id;
use crate::record::{Action, Play, Record};

/// An edge that is so near the stones matters to their life.
const NEAR_EDGE: u8 = 4;

impl Drawing {
    /// Of its heading only the last line stays, which names the move. At the `start` it says who is to play.
    pub fn lay_out_as_problem(&mut self, record: &Record<'_>, is_start: bool) {
        let place = self.heading.pop().filter(|_| !is_start).unwrap_or_else(|| describe_turn(record));
        let title = record.header.text(Id::GN).into_owned();
        self.heading = [title, place].into_iter().filter(|line| !line.is_empty()).collect();
    }

    /// The part that is left has the whole solution, so that it is the same for every move.
    pub fn crop_to_problem(&mut self, record: &Record<'_>) {
        let stones = record.main_line.iter().flat_map(|step| match step.action {
            Action::Move(_, Play::Stone(point)) => vec![point],
            Action::Set(Some(_), area) => vec![area.top_left, area.bottom_right],
            _ => Vec::new(),
        });
        let points: Vec<_> = stones.chain(self.marked_points()).collect();
        let [left, right] = extent(points.iter().map(|point| point.column()), record.size.columns());
        let [top, bottom] = extent(points.iter().map(|point| point.row()), record.size.rows());
        self.crop(Rectangle::between(Point::new(left, top), Point::new(right, bottom)), 0);
    }
}

fn describe_turn(record: &Record<'_>) -> String {
    let first_mover = record.main_line.iter().find_map(|step| match step.action {
        Action::Move(color, _) | Action::Turn(color) => Some(color),
        _ => None,
    });
    first_mover.map_or("The record does not say who is to play".to_owned(), |color| format!("{color} to play"))
}

/// The first and the last line to draw: one more than is used, or all up to an edge that is near.
fn extent(used: impl Iterator<Item = u8> + Clone, lines: u8) -> [u8; 2] {
    let first = used.clone().min().filter(|&first| first >= NEAR_EDGE).map_or(0, |first| first - 1);
    let last = used.max().filter(|&last| last + NEAR_EDGE < lines).map_or(lines - 1, |last| last + 1);
    [first, last]
}
