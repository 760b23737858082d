//! Chooses the mistakes that get a mark and the engine's line.

use super::katago::PositionAnswer;
use super::question::Question;
use crate::go::{Color, Point};
use crate::record::replay::{ReplayCursor, Violation};
use crate::record::{Action, Play, Record, Step, loss};

/// A smaller loss may well be the engine's own error.
const LEAST_LOSS: f64 = 2.0;

pub struct Mistake {
    /// The node of the move, which is never the root.
    pub node: usize,
    pub loss: f64,
    /// What the engine would have played instead. It has at least one move.
    pub line: Vec<(Color, Option<Point>)>,
}

pub fn reason_for_no_marks(record: &Record<'_>) -> Option<&'static str> {
    if record.is_problem() {
        // The engine judges the whole board, and so takes the solution for a mistake.
        Some("it is a problem")
    } else if record.tree.is_cut_off() {
        // No variation can follow an end that is not closed.
        Some("it is cut off")
    } else {
        None
    }
}

/// So many of each player's, in the order of the game.
pub fn largest(
    record: &Record<'_>,
    question: &Question,
    positions: &[Option<PositionAnswer>],
    most: usize,
) -> Vec<Mistake> {
    if reason_for_no_marks(record).is_some() {
        return Vec::new();
    }
    let mut candidates = Vec::new();
    for (turn, &(color, point)) in question.query.moves.iter().enumerate() {
        let [Some(before), Some(after)] = &positions[turn..turn + 2] else { continue };
        let loss = loss(color, before.lead, after.lead);
        // After its own choice, a fall only means that the engine has seen further.
        let has_better = before.line.first().is_some_and(|&best| best != point);
        if loss >= LEAST_LOSS && has_better && question.query.to_play(turn) == color {
            candidates.push((turn, color, loss, &before.line));
        }
    }
    candidates.sort_by(|(_, _, one, _), (_, _, other, _)| other.total_cmp(one));
    let mut mistakes = Vec::new();
    for player in Color::BOTH {
        let own = candidates.iter().filter(|&&(_, color, ..)| color == player);
        let with_lines = own.map(|&(turn, color, loss, line)| Mistake {
            node: question.move_nodes[turn],
            loss,
            line: legal_part(record, turn, color, line),
        });
        mistakes.extend(with_lines.filter(|mistake| !mistake.line.is_empty()).take(most));
    }
    mistakes.sort_by_key(|mistake| mistake.node);
    mistakes
}

/// As much of a line after `turn` moves as the game's rules allow, up to its first pass.
fn legal_part(record: &Record<'_>, turn: usize, first: Color, line: &[Option<Point>]) -> Vec<(Color, Option<Point>)> {
    let mut replay = ReplayCursor::after_move(record, turn as u32).replay().clone();
    let mut moves = Vec::new();
    for (&point, color) in line.iter().zip([first, first.opponent()].into_iter().cycle()) {
        let moved =
            replay.run_one(Step { offset: 0, action: Action::Move(color, point.map_or(Play::Pass, Play::Stone)) });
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
