//! Finds the neutral points that are worth a point, because filling them forces a defence.

use super::{Filling, is_free};
use crate::game::score::tactics::{Effort, Fight};
use crate::go::{Color, Point, PointSet};

const SENTE_READING: Effort = Effort { quiet_moves: 1, most_moves: 100 };

impl Filling {
    /// The neutral point that is most worth having, if any is worth anything.
    pub(super) fn urgent_point(&mut self, color: Color) -> Option<Point> {
        self.sente(color).or_else(|| self.vital_connection(color)).or_else(|| self.reverse_sente(color))
    }

    /// A neutral point that the opponent must answer inside their own territory.
    pub(super) fn sente(&mut self, color: Color) -> Option<Point> {
        self.neutral.clone().into_iter().find(|&point| self.is_sente(color, point))
    }

    /// A neutral point that the opponent could fill in sente.
    fn reverse_sente(&mut self, color: Color) -> Option<Point> {
        self.neutral.clone().into_iter().find(|&point| {
            self.is_sente(color.opponent(), point) && is_free(&mut self.board, &self.living, &self.dead, color, point)
        })
    }

    fn is_sente(&mut self, color: Color, point: Point) -> bool {
        let enemy = color.opponent();
        let board = &self.board;
        let is_weak =
            |&stone: &Point| board.holds(stone, enemy) && self.kept.contains(stone) && board.liberty_count(stone) <= 4;
        let near = point.around().into_iter().chain(point.diagonals());
        let weak: PointSet = near.filter(is_weak).map(|stone| board.head(stone)).collect();
        if weak.is_empty() || !is_free(&mut self.board, &self.living, &self.dead, color, point) {
            return false;
        }
        let bookmark = self.board.bookmark();
        let living = self.living.clone();
        self.board.play(color, point, |_| {});
        self.living.insert(point);
        let is_sente = weak.iter().any(|stone| {
            let attack = (self.board.holds(stone, enemy) && self.board.liberty_count(stone) <= 3)
                .then(|| Fight::threat(&mut self.board, stone, &self.kept, SENTE_READING));
            let answer = attack.flatten().and_then(|attack| self.answer(enemy, stone, attack, &[], SENTE_READING));
            answer.is_some_and(|answer| self.owners[answer].is_some())
        });
        self.board.undo(bookmark);
        self.living = living;
        is_sente
    }
}
