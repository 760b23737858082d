//! Finishes a position whose record just stops, as its players did before they counted.
//!
//! Search plays the neutral points and the defences in four orders. A network that has seen how
//! professionals really counted then corrects the result point by point, and says how sure it is.

mod correction;
mod dame;
mod endings;
mod features;

pub use endings::Endings;

use super::FinalBoard;
use super::tally::Tally;
use super::territory::{Ground, Survey};
use crate::go::{ByColor, Color, Counting, Point, PointSet, Rules};

/// A position with nothing left to play.
#[derive(Clone, Debug)]
pub struct Finished {
    pub survey: Survey,
    /// The moves that were added, in order.
    pub moves: Vec<(Color, Point)>,
    /// Points that go to a player for no move that can be named: a last ko, or a last small endgame move.
    pub last_points: Vec<(Color, Point)>,
    /// Captures in play and while finishing.
    pub captures: ByColor<u32>,
    /// The chance that the players finished it to the same result.
    pub chance: f32,
}

impl Finished {
    pub fn as_it_stands(board: &FinalBoard, dead: &PointSet) -> Finished {
        let survey = Survey::new(&board.position, dead, board.custom);
        Finished { survey, moves: Vec::new(), last_points: Vec::new(), captures: board.line.captures, chance: 1.0 }
    }

    pub fn tally(&self, rules: Rules) -> Tally {
        let mut tally = self.survey.tally(self.captures, rules.tax);
        self.last_points.iter().for_each(|&(color, _)| tally.territory[color] += 1);
        tally
    }

    /// Gives `color` one point more, as a defence at `point` that is added or taken back if it can be.
    fn award(&mut self, color: Color, point: Point) {
        if self.survey.ground[point] == Ground::Territory(color.opponent()) {
            (self.survey.ground[point], self.survey.living[point]) = (Ground::Neutral, Some(color.opponent()));
            self.moves.push((color.opponent(), point));
        } else if self.moves.contains(&(color, point))
            || self.survey.ground[point].surrounded_by() == Some(color)
                && self.survey.ground[point] != Ground::Territory(color)
        {
            (self.survey.ground[point], self.survey.living[point]) = (Ground::Territory(color), None);
            self.moves.retain(|&played| played != (color, point));
        } else {
            self.last_points.push((color, point));
        }
    }
}

pub fn finish(board: &FinalBoard, dead: &PointSet, rules: Rules) -> Finished {
    let (judgement, endings) = (board.judgement(), Endings::play(board, dead, rules));
    let (awards, chance) = correction::awards(&judgement, &endings.describe(board, dead, &judgement.graph));
    let mut finished = Finished { chance, ..endings.likeliest(rules.counting).clone() };
    match rules.counting {
        Counting::Territory => awards.into_iter().for_each(|(color, point)| finished.award(color, point)),
        // A defence costs nothing here, but the network still knows an unsettled position when it sees one.
        Counting::Area => finished.chance *= if endings.agree() { AREA_AGREED } else { 0.5 },
    }
    finished
}

/// Who gets the last neutral point can turn on a move that search does not see.
const AREA_AGREED: f32 = 0.9;
