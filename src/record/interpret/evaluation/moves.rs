//! The stored figures along the main line, and what each move cost.

use super::super::{Action, Record};
use super::{Evaluation, Evaluations, rounded};
use crate::go::Color;

/// One move of the main line.
#[derive(Clone, Copy, Debug)]
pub struct EvaluatedMove {
    pub color: Color,
    /// Of the position after it.
    pub evaluation: Option<Evaluation>,
    /// The points that it cost its player, if one program has stored the leads before and after it.
    pub loss: Option<f64>,
    /// How deeply that program searched, if it says.
    pub loss_visits: Option<u32>,
}

/// A move that loses so many points is a large mistake.
pub const LARGE_MISTAKE: f64 = 5.0;

/// What a move cost, by Black's leads before and after it. A gain is only the engine changing its mind.
pub fn loss(color: Color, before: f64, after: f64) -> f64 {
    let loss = if color == Color::Black { before - after } else { after - before };
    rounded(loss.max(0.0), 2)
}

impl Record<'_> {
    /// One for each move of the main line. Empty if the record stores no analysis.
    pub fn evaluated_moves(&self) -> &[EvaluatedMove] {
        if !self.has_private_properties() {
            return &[];
        }
        self.evaluated_moves.get_or_init(|| {
            let has_analysis = self.tree.stored_properties().any(|property| property.analysis().is_some());
            if has_analysis { self.evaluate_moves() } else { Vec::new() }
        })
    }

    fn evaluate_moves(&self) -> Vec<EvaluatedMove> {
        let mut moves: Vec<EvaluatedMove> = Vec::new();
        let mut before = Evaluations::new();
        for (node, steps) in self.steps_by_node().take(self.tree.main_line_len()).enumerate() {
            let moves_before = moves.len();
            for step in steps {
                match step.action {
                    Action::Move(color, _) => {
                        moves.push(EvaluatedMove { color, evaluation: None, loss: None, loss_visits: None });
                    }
                    Action::Set(..) => before.clear(),
                    Action::Turn(_) | Action::Fork | Action::Resume(_) => {}
                }
            }
            let after = self.evaluations(node);
            let [earlier @ .., last] = &mut moves[moves_before..] else {
                before.retain(|&mut (program, _)| after.iter().all(|&(newer, _)| newer != program));
                before.extend(after);
                continue;
            };
            last.evaluation = after.first().map(|&(_, evaluation)| evaluation);
            let lead_before = |program| before.iter().find(|&&(own, _)| own == program)?.1.lead;
            let pair = after.iter().find_map(|&(program, now)| Some((lead_before(program)?, now.lead?, now.visits)));
            // Nothing says which of a node's moves changed the lead.
            if let Some((before, after, visits)) = pair.filter(|_| earlier.is_empty()) {
                last.loss = Some(loss(last.color, before, after));
                last.loss_visits = visits;
            }
            before = after;
        }
        moves
    }
}
