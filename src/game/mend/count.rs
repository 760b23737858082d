//! Weighs explanations by whether the final board then counts to the recorded result.

use super::change::MoveChange;
use super::line::MainLine;
use super::ranking::{Explanation, sort};
use crate::game::score::Scorer;
use crate::go::{Outcome, Score};
use crate::record::replay::Replay;
use crate::record::{Action, Play, Record, Step};

/// A count costs several milliseconds, so only serious rivals get one.
const MOST_COUNTED: usize = 4;
const LEAST_CHANCE: f32 = 0.01;
/// A record that stops early can hide a last defence or a last ko, which is worth up to this much.
const MOST_NEAR: Score = Score::whole(2);

/// How a count compares with the recorded result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CountFit {
    Exact,
    Near,
    Far,
}

impl CountFit {
    /// About how often the count of a true record is out by a given amount of this kind. The last is generous,
    /// because recorded results are sometimes wrong too.
    fn chance(self) -> f32 {
        match self {
            CountFit::Exact => 0.85,
            CountFit::Near => 0.07,
            CountFit::Far => 0.03,
        }
    }
}

/// The counted explanations share out their chances anew, so a wrong result cannot favour the uncounted.
pub fn weigh(record: &Record<'_>, line: &MainLine, explanations: &mut [Explanation]) {
    let Some(recorded) = record.outcome.and_then(Outcome::lead) else { return };
    if record.komi.is_none() || record.is_partial() {
        return;
    }
    let mut counted = Vec::new();
    for explanation in explanations.iter_mut().take(MOST_COUNTED).filter(|rival| rival.chance >= LEAST_CHANCE) {
        let Some(lead) = count(record, line, &explanation.changes).and_then(Outcome::lead) else { continue };
        let fit = match (lead - recorded).abs() {
            Score::ZERO => CountFit::Exact,
            distance if distance <= MOST_NEAR => CountFit::Near,
            _ => CountFit::Far,
        };
        explanation.count = Some((Outcome::from_lead(lead), fit));
        counted.push((&mut explanation.chance, fit.chance()));
    }
    let before: f32 = counted.iter().map(|(chance, _)| **chance).sum();
    let after: f32 = counted.iter().map(|(chance, fit)| **chance * fit).sum();
    counted.into_iter().for_each(|(chance, fit)| *chance *= fit * before / after);
    sort(explanations);
}

/// `None` if the board is not known, because a missing move is not.
fn count(record: &Record<'_>, line: &MainLine, changes: &[MoveChange]) -> Option<Outcome> {
    let actions = line.actions(changes);
    if actions
        .iter()
        .any(|action| matches!(action, Action::Move(_, Play::OffBoard(_) | Play::Unreadable | Play::Unknown)))
    {
        return None;
    }
    let steps: Vec<_> = actions.into_iter().map(|action| Step { offset: 0, action }).collect();
    let mut replay = Replay::default();
    replay.start(record);
    replay.run(&steps, &mut ());
    Scorer::default().count_board(record, &replay, true).ok().map(|count| count.outcome)
}
