//! A game's mistakes, by the analysis that its record stores. Tables, problems and a review's marks all come from here.

mod lapse;
mod marks;
mod problem;

pub use lapse::LEAST_LOSS;
use lapse::{Lapse, Slip, lapses};
pub use marks::{reason_for_no_marks, to_mark};
pub use problem::write_problem;

use crate::go::{Color, Point};
use crate::record::replay::{Replay, ReplayCursor, Violation};
use crate::record::sgf::Id;
use crate::record::{Action, EvaluatedMove, Play, Record, Step};

/// A move that cost its player something, by the figures of one program.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mistake {
    /// The move's number, from 1.
    pub number: u32,
    /// Its player.
    pub color: Color,
    /// Where it was played. A pass has no point.
    pub point: Option<Point>,
    /// How the engine would have played instead, with the players in turn. Empty if the record does not say.
    pub line: Vec<(Color, Option<Point>)>,
    /// The fall of the player's lead, in points. Leela Zero gives no lead.
    pub loss: Option<f64>,
    /// The player's chance to win before the move, from 0 to 1.
    pub win_rate_before: Option<f64>,
    /// How much of that the move lost.
    pub win_rate_loss: Option<f64>,
    /// Whether a review or a person has marked it as a bad move.
    pub is_marked: bool,
    /// The program that stored the figures, such as `sgfkit` or `Lizzie`.
    pub program: &'static str,
    pub(crate) node: usize,
}

/// The marked mistakes and the large ones, in the order of the game. A lapse that goes on for many moves gives one.
pub fn of(record: &Record<'_>) -> Vec<Mistake> {
    let moves = record.evaluated_moves();
    if moves.is_empty() {
        return Vec::new();
    }
    let marks = Marks::of(record);
    let mut listed: Vec<_> = Slip::all(moves).filter(|slip| marks.has(slip.played)).collect();
    if !record.is_problem() {
        let unmarked = |lapse: &Lapse<'_>| lapse.slips().iter().all(|slip| !marks.has(slip.played));
        listed.extend(lapses(moves).into_iter().filter(unmarked).map(|lapse| lapse.worst()).filter(Slip::is_large));
    }
    let mut mistakes = describe(record, listed);
    mistakes.iter_mut().for_each(|mistake| mistake.is_marked = marks.has(&moves[mistake.number as usize - 1]));
    mistakes
}

/// The nodes that have `BM`, or a review's line beside them. That stands alone where a person has praised or doubted the move.
struct Marks(Vec<usize>);

impl Marks {
    fn of(record: &Record<'_>) -> Marks {
        let bad = record.tree.stored_properties().filter(|property| property.id == Id::BM).map(|mark| mark.node);
        let lines = record.review_additions().lines.into_iter();
        let beside_lines = lines.map(|line| record.tree.nodes()[line.nodes.start].parent + 1);
        let mut nodes: Vec<_> = bad.chain(beside_lines).map(|node| node as usize).collect();
        nodes.sort_unstable();
        Marks(nodes)
    }

    fn has(&self, played: &EvaluatedMove) -> bool {
        self.0.binary_search(&played.node).is_ok()
    }
}

/// In the order of the game.
fn describe(record: &Record<'_>, mut slips: Vec<Slip<'_>>) -> Vec<Mistake> {
    slips.sort_by_key(|slip| slip.index);
    let mut cursor = ReplayCursor::new(record);
    let describe = |slip: Slip<'_>| {
        let Slip { index, played, cost } = slip;
        cursor.run_to(index as u32, &mut ());
        let has_line = !cost.line.is_empty() && !played.is_engines_choice();
        Mistake {
            number: index as u32 + 1,
            color: played.color,
            point: played.play.point(),
            line: if has_line { legal_part(cursor.replay().clone(), played.color, &cost.line) } else { Vec::new() },
            loss: cost.loss(),
            win_rate_before: cost.before.win_rate,
            win_rate_loss: cost.win_rate_loss(),
            is_marked: false,
            program: cost.program.name(),
            node: played.node,
        }
    };
    slips.into_iter().map(describe).collect()
}

/// As much of a line as the game's rules allow, up to its first pass.
fn legal_part(mut replay: Replay, first: Color, line: &[Option<Point>]) -> Vec<(Color, Option<Point>)> {
    let mut moves = Vec::new();
    for (&point, color) in line.iter().zip([first, first.opponent()].into_iter().cycle()) {
        let moved = replay.run_one(Step { offset: 0, action: move_at(color, point) });
        if matches!(moved.and_then(|moved| moved.violation), Some(Violation::Foul(_))) {
            break;
        }
        moves.push((color, point));
        if point.is_none() {
            break;
        }
    }
    moves
}

fn move_at(color: Color, point: Option<Point>) -> Action {
    Action::Move(color, Play::at(point))
}
