//! Chooses the mistakes that a review marks: those that mattered, and one for each fight.

use super::{Lapse, Mistake, Slip, describe, lapses};
use crate::go::Color;
use crate::record::{EvaluatedMove, Program, Record};

/// A game is decided once one player's chance stays above this.
const SURE_WIN: f64 = 0.95;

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

/// At most so many of each player's by the figures of sgfkit's review, in the order of the game. Each has a line.
pub fn to_mark(record: &Record<'_>, most: usize) -> Vec<Mistake> {
    if most == 0 || reason_for_no_marks(record).is_some() {
        return Vec::new();
    }
    let moves = record.moves_evaluated_by(|program| program == Program::Review);
    let mut slips: Vec<_> = lapses(&moves).iter().map(Lapse::worst).collect();
    let open_moves = moves_until_decided(&moves);
    // A game with a high handicap may never be in doubt, and still has its lessons.
    if slips.iter().any(|slip| slip.index < open_moves) {
        slips.retain(|slip| slip.index < open_moves);
    }
    slips.sort_by_key(|slip| slip.index);
    let mut candidates: Vec<_> = slips.iter().map(Slip::weight).zip(describe(record, slips.clone())).collect();
    candidates.sort_by(|(one, _), (other, _)| other.total_cmp(one));

    let moves_of_a_fight = u32::from(record.size.columns().max(record.size.rows())) / 2 + 1;
    let mut marked: Vec<Mistake> = Vec::new();
    for (_, mistake) in candidates.into_iter().filter(|(_, mistake)| !mistake.line.is_empty()) {
        let mut own = marked.iter().filter(|other| other.color == mistake.color);
        if own.clone().count() < most && own.all(|other| other.number.abs_diff(mistake.number) > moves_of_a_fight) {
            marked.push(mistake);
        }
    }
    marked.sort_by_key(|mistake| mistake.number);
    marked
}

/// With the move that decided it.
fn moves_until_decided(moves: &[EvaluatedMove]) -> usize {
    let is_open = |winner: Color, played: &EvaluatedMove| {
        let Some(cost) = &played.cost else { return false };
        let chance = |rate: f64| if played.color == winner { rate } else { 1.0 - rate };
        [cost.before, cost.after].iter().any(|figures| figures.win_rate.is_none_or(|rate| chance(rate) < SURE_WIN))
    };
    let until = |winner| moves.iter().rposition(|played| is_open(winner, played)).map_or(0, |last| last + 1);
    until(Color::Black).min(until(Color::White))
}
