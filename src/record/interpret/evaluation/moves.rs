//! The stored figures along the main line, and what each move cost.

use std::collections::HashMap;

use super::super::{Action, Play, Record};
use super::{Continuation, Evaluation, Opinion, Opinions, Program, rounded};
use crate::go::Color;

/// A move that loses so many points is a large mistake.
pub const LARGE_MISTAKE: f64 = 5.0;
/// A loss must last for so many moves on either side. Of 1 to 3, this says most about the player.
const LASTING_MOVES: usize = 3;

/// One move of the main line.
#[derive(Clone, Debug)]
pub struct EvaluatedMove {
    pub color: Color,
    pub play: Play,
    pub node: usize,
    /// Of the position after it.
    pub evaluation: Option<Evaluation>,
    /// If one program has stored the same figure before and after it.
    pub cost: Option<MoveCost>,
}

/// What one program makes of a move.
#[derive(Clone, Debug)]
pub struct MoveCost {
    pub program: Program,
    /// From the side of the move's player.
    pub before: Evaluation,
    /// Likewise.
    pub after: Evaluation,
    /// How the engine would have played. Empty if the record does not say.
    pub line: Continuation,
    /// The part of the loss that was not just gained, and is not soon regained. The engine's own choice has none.
    ///
    /// While a group is unsettled an engine favours whoever is to move, so the plain loss charges both at every move.
    pub lasting_loss: Option<f64>,
}

impl MoveCost {
    /// In points. A gain is only the engine changing its mind.
    pub fn loss(&self) -> Option<f64> {
        Some(rounded((self.before.lead? - self.after.lead?).max(0.0), 2))
    }

    pub fn win_rate_loss(&self) -> Option<f64> {
        Some(rounded((self.before.win_rate? - self.after.win_rate?).max(0.0), 4))
    }

    fn of(color: Color, before: &[Opinion], after: &[Opinion]) -> Option<MoveCost> {
        let pairs = after.iter().filter_map(|now| Some((before.iter().find(|it| it.program == now.program)?, now)));
        let costs = pairs.map(|(then, now)| MoveCost {
            program: now.program,
            before: then.evaluation.seen_by(color),
            after: now.evaluation.seen_by(color),
            line: then.line.clone(),
            lasting_loss: None,
        });
        costs.filter(|cost| cost.loss().or(cost.win_rate_loss()).is_some()).min_by_key(|cost| cost.loss().is_none())
    }
}

impl EvaluatedMove {
    /// After its own choice, a fall only means that the engine has seen further.
    pub fn is_engines_choice(&self) -> bool {
        self.cost.as_ref().and_then(|cost| cost.line.first()) == Some(&self.play.point())
    }

    /// The leads of this player before and after the move, if they are the program's.
    fn leads(&self, program: Program, player: Color) -> Option<[f64; 2]> {
        let cost = self.cost.as_ref().filter(|cost| cost.program == program)?;
        let sign = if player == self.color { 1.0 } else { -1.0 };
        Some([cost.before.lead? * sign, cost.after.lead? * sign])
    }
}

fn lasting_loss(moves: &[EvaluatedMove], index: usize) -> Option<f64> {
    let played = &moves[index];
    let program = played.cost.as_ref()?.program;
    let leads = |other: &EvaluatedMove| other.leads(program, played.color);
    let [before, after] = leads(played)?;
    let earlier = moves[..index].iter().rev().take(LASTING_MOVES).map_while(leads);
    let later = moves[index + 1..].iter().take(LASTING_MOVES).map_while(leads);
    let lowest_before = earlier.map(|[lead, _]| lead).fold(before, f64::min);
    let highest_after = later.map(|[_, lead]| lead).fold(after, f64::max);
    let lasting = (lowest_before - after).min(before - highest_after);
    Some(if played.is_engines_choice() { 0.0 } else { rounded(lasting.max(0.0), 2) })
}

impl Record<'_> {
    /// One for each move of the main line. Empty if the record stores no analysis.
    pub fn evaluated_moves(&self) -> &[EvaluatedMove] {
        if !self.has_private_properties() {
            return &[];
        }
        self.evaluated_moves.get_or_init(|| {
            let has_analysis = self.tree.stored_properties().any(|property| property.analysis().is_some());
            if has_analysis { self.moves_evaluated_by(|_| true) } else { Vec::new() }
        })
    }

    /// One for each move of the main line, with the figures of the programs that are wanted.
    pub fn moves_evaluated_by(&self, is_wanted: impl Fn(Program) -> bool) -> Vec<EvaluatedMove> {
        let parent = |node: usize| self.tree.nodes()[node].parent as usize;
        let lines = self.review_additions().lines.into_iter();
        let variations: HashMap<_, _> = lines.map(|line| (parent(line.nodes.start), line.moves)).collect();
        let mut moves: Vec<EvaluatedMove> = Vec::new();
        let mut before = Opinions::new();
        for (node, steps) in self.steps_by_node().take(self.tree.main_line_len()).enumerate() {
            let moves_before = moves.len();
            for step in steps {
                match step.action {
                    Action::Move(color, play) => {
                        if moves.last().is_some_and(|last| last.color == color) {
                            // The lines are the other player's.
                            before.iter_mut().for_each(|opinion| opinion.line.clear());
                        }
                        moves.push(EvaluatedMove { color, play, node, evaluation: None, cost: None });
                    }
                    Action::Set(..) => before.clear(),
                    Action::Turn(_) | Action::Fork | Action::Resume(_) => {}
                }
            }
            let mut after = self.opinions(node);
            after.retain(|opinion| is_wanted(opinion.program));
            // A review of format 1 has the engine's lines only as variations.
            let of_review = after.iter_mut().find(|it| it.program == Program::Review && it.line.is_empty());
            if let Some((opinion, line)) = of_review.zip(variations.get(&node)) {
                opinion.line = line.iter().map(|&(_, point)| point).take(opinion.line.capacity()).collect();
            }
            let [earlier @ .., last] = &mut moves[moves_before..] else {
                before.retain(|older| after.iter().all(|newer| newer.program != older.program));
                before.extend(after);
                continue;
            };
            last.evaluation = after.first().map(|opinion| opinion.evaluation);
            // Nothing says which of a node's moves changed the lead.
            last.cost = MoveCost::of(last.color, &before, &after).filter(|_| earlier.is_empty());
            before = after;
        }
        for index in 0..moves.len() {
            let lasting_loss = lasting_loss(&moves, index);
            moves[index].cost.iter_mut().for_each(|cost| cost.lasting_loss = lasting_loss);
        }
        moves
    }
}
