//! Finishes a position whose record just stops, as its players did before they counted.
//!
//! Search plays the neutral points and the defences in three orders. A network that has seen how
//! professionals really counted then corrects the result point by point, and says how sure it is.

mod correction;
mod dame;
mod features;

use dame::Filling;

use super::FinalBoard;
use super::net::Graph;
use super::sandbox::Sandbox;
use super::tally::Tally;
use super::territory::{Custom, Ground, Survey};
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

/// One order of play, and Black's lead after it.
struct Ending {
    filling: Filling,
    finished: Finished,
    lead: i32,
}

/// The three endings, with the middle result in the middle.
fn endings(board: &FinalBoard, start: &Sandbox, dead: &PointSet, rules: Rules) -> [Ending; 3] {
    let mut endings = [(None, 0), (Some(Color::Black), 1), (Some(Color::White), 2)].map(|(keen, seed)| {
        // Under area rules a neutral point is worth having, so they go by turn.
        let keen = keen.filter(|_| rules.counting == Counting::Territory);
        let filling = Filling::play_out(start, dead, board.to_move(), keen, seed);
        let finished = Finished {
            survey: Survey::new(&filling.board.position(), &filling.dead, Custom::Strict),
            moves: filling.moves.clone(),
            last_points: Vec::new(),
            captures: ByColor::from_fn(|color| board.line.captures[color] + filling.board.captures[color]),
            chance: 1.0,
        };
        Ending { lead: finished.tally(rules).on_board(rules.counting), filling, finished }
    });
    endings.sort_by_key(|ending| ending.lead);
    endings
}

/// The position as the network sees it, and the ending that it corrects.
pub fn prepare(board: &FinalBoard, dead: &PointSet, rules: Rules) -> (Graph, Finished) {
    let start = Sandbox::new(&board.position);
    let endings = endings(board, &start, dead, Rules { counting: Counting::Territory, ..rules });
    let graph = features::graph(board, &start, dead, &endings);
    let [_, middle, _] = endings;
    (graph, middle.finished)
}

pub fn finish(board: &FinalBoard, dead: &PointSet, rules: Rules) -> Finished {
    let (graph, mut finished) = prepare(board, dead, rules);
    let (awards, chance) = correction::awards(&graph);
    if rules.counting == Counting::Area {
        // A defence costs nothing here, but the network still knows an unsettled position when it sees one.
        let [least, middle, most] = endings(board, &Sandbox::new(&board.position), dead, rules);
        return Finished {
            chance: chance * if least.lead == most.lead { AREA_AGREED } else { 0.5 },
            ..middle.finished
        };
    }
    awards.into_iter().for_each(|(color, point)| finished.award(color, point));
    Finished { chance, ..finished }
}

/// Who gets the last neutral point can turn on a move that search does not see.
const AREA_AGREED: f32 = 0.9;
