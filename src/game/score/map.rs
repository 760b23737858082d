//! The board that was counted, point by point. Every drawing of a count is made from it.

use super::{Count, PointKind};
use crate::go::{Color, Grid, Point, PointSet};

/// One point of a counted board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CountedPoint {
    /// The record's stone, if it stays on the board.
    pub living: Option<Color>,
    /// The record's stone, if it is taken off.
    pub dead: Option<Color>,
    /// A stone that is not in the record: it finishes the position.
    pub added: Option<Color>,
    pub is_in_seki: bool,
    /// Who surrounds it, if it is empty in the end.
    pub surrounded_by: Option<Color>,
    /// Who gets a point for that.
    pub scores_for: Option<Color>,
}

impl Count {
    /// The stones of the record that come off: the dead, and those that an added move captures.
    pub(crate) fn lifted(&self) -> PointSet {
        let position = &self.board.position;
        let played: PointSet = self.finished.moves.iter().map(|&(_, point)| point).collect();
        let stays = |point| self.finished.map.living[point] == position[point] && !played.contains(point);
        position.size().points().filter(|&point| position[point].is_some() && !stays(point)).collect()
    }

    pub(crate) fn map(&self) -> Grid<CountedPoint> {
        let (position, map) = (&self.board.position, &self.finished.map);
        let lifted = self.lifted();
        let counted = |point: Point| {
            let living = position[point].filter(|_| !lifted.contains(point));
            let kind = if map.living[point].is_none() { map.kinds[point] } else { PointKind::Neutral };
            CountedPoint {
                living,
                dead: position[point].filter(|_| living.is_none()),
                added: map.living[point].filter(|_| living.is_none()),
                is_in_seki: map.seki.contains(point),
                surrounded_by: kind.surrounded_by(),
                scores_for: kind.scores_for(self.terms().rules),
            }
        };
        Grid::from_fn(position.size(), counted)
    }
}
