//! Finishes a position whose record just stops, as its players did before they counted.
//!
//! Search plays the neutral points and the defences in four orders. A network that has seen how
//! professionals really counted then corrects the result point by point, and says how sure it is.
//! The one board that comes of this is counted by territory and by area alike.

mod correction;
mod dame;
mod endings;
mod features;
mod turns;

pub use correction::ErrorChances;
pub use endings::Endings;

use super::FinalBoard;
use super::tally::Tally;
use super::territory::{PointKind, TerritoryMap};
use crate::go::{ByColor, Color, Point, PointSet, Rules};

/// A position with nothing left to play.
#[derive(Clone, Debug)]
pub struct Finished {
    pub map: TerritoryMap,
    /// The moves that were added, in order.
    pub moves: Vec<(Color, Point)>,
    /// Points that go to a player for no move that can be named: a last ko, or a last small endgame move.
    pub last_points: Vec<(Color, Point)>,
    /// Captures in play and while finishing.
    pub captures: ByColor<u32>,
    pub errors: ErrorChances,
    /// `None` for a board that the players finished themselves.
    turns: Option<turns::Turns>,
}

impl Finished {
    fn new(map: TerritoryMap, board: &FinalBoard) -> Finished {
        Finished {
            map,
            moves: Vec::new(),
            last_points: Vec::new(),
            captures: board.line.captures,
            errors: ErrorChances::CERTAIN,
            turns: None,
        }
    }

    pub fn as_it_stands(board: &FinalBoard, dead: &PointSet) -> Finished {
        Finished::new(TerritoryMap::new(&board.position, dead, board.eye_scoring), board)
    }

    pub fn tally(&self, rules: Rules) -> Tally {
        let mut tally = self.map.tally(self.captures, rules);
        self.last_points.iter().for_each(|&(color, _)| tally.territory[color] += 1);
        tally
    }

    /// Gives `color` one point more, as a defence at `point` that is added or taken back if it can be.
    fn award(&mut self, color: Color, point: Point) {
        if self.map.kinds[point] == PointKind::Territory(color.opponent()) {
            self.map.kinds[point] = PointKind::Neutral;
            self.map.living[point] = Some(color.opponent());
            self.moves.push((color.opponent(), point));
        } else if self.moves.contains(&(color, point))
            || self.map.kinds[point].surrounded_by() == Some(color)
                && self.map.kinds[point] != PointKind::Territory(color)
        {
            self.map.kinds[point] = PointKind::Territory(color);
            self.map.living[point] = None;
            self.moves.retain(|&played| played != (color, point));
        } else {
            self.last_points.push((color, point));
        }
    }
}

/// With `is_named`, the dead stones are the user's word.
pub fn finish(board: &FinalBoard, dead: &PointSet, is_named: bool) -> Finished {
    let judgement = board.judgement();
    let endings = Endings::play(board, dead);
    let (awards, errors) = correction::awards(&judgement, &endings.describe(board, dead, &judgement.graph));
    // Where the network disagrees with those, its points would only win back what the user has given away.
    let (awards, errors) =
        if is_named && *dead != judgement.dead { (Vec::new(), errors.without_awards()) } else { (awards, errors) };
    let mut finished = Finished { errors, ..endings.likeliest().clone() };
    for (color, point) in awards {
        finished.award(color, point);
    }
    finished.fill_neutral_points(board.to_move());
    finished.even_out_turns(board, dead);
    finished
}
