//! The stones that a record starts from, and how it is turned by custom.

use super::{Action, Play, Record, first_move};
use crate::go::{Color, Opening, Point, PointSet, StoneGrid, Symmetry};

impl Record<'_> {
    /// The stones that stand before the first move, row by row from the top.
    pub fn starting_stones(&self) -> Vec<(Color, Point)> {
        let setup = &self.main_line[..first_move(self.main_line)];
        if setup.is_empty() {
            return Vec::new();
        }
        let mut position = StoneGrid::new(self.size, None);
        let mut touched = PointSet::default();
        for step in setup {
            if let Action::Set(stone, area) = step.action {
                touched.insert_all(area);
                area.points().for_each(|point| position[point] = stone);
            }
        }
        touched.iter().filter_map(|point| Some((position[point]?, point))).collect()
    }

    /// Whether it starts from a position that is no handicap, and is not the record of a game.
    pub fn is_problem(&self) -> bool {
        /// Old Chinese games start from two stones of each colour, and some lack a result.
        const OLD_CHINESE_STONES: usize = 4;
        const FEWEST_MOVES_OF_GAME: usize = 30;
        let stones = self.starting_stones();
        let has_white = stones.iter().any(|&(color, _)| color == Color::White);
        let moves = self.main_line.iter().filter(|step| step.action.is_move()).count();
        let has_players = Color::BOTH.into_iter().all(|color| !self.player(color).is_empty());
        let is_game = moves >= FEWEST_MOVES_OF_GAME && (has_players || stones.len() <= OLD_CHINESE_STONES);
        let has_result = self.outcome.is_some_and(|outcome| outcome != crate::go::Outcome::Unknown);
        (has_white || stones.len() > self.handicap.stones as usize) && !is_game && !has_result
    }

    /// The way to turn the game so that it starts as custom has it.
    pub fn standard_orientation(&self) -> Symmetry {
        let moves = self.main_line.iter().filter_map(|step| match step.action {
            Action::Move(color, Play::Stone(point)) => Some((color, point)),
            _ => None,
        });
        Opening { size: self.size, start: &self.starting_stones(), moves }.standard(self.handicap.stones)
    }
}
