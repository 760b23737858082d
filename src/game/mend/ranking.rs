//! Turns the scores of the legal lines into explanations, each with its chance of being the true one.

use super::change::MoveChange;
use super::count::CountFit;
use super::line::Turn;
use super::referee::Referee;
use super::search::{Candidate, FAULT_COST, Found};
use crate::go::Outcome;
use crate::record::Play;

/// The network is a little too sure of itself. This weight gave the truest chances on planted errors.
const WEIGHT_OF_PLAY: f32 = 0.8;
/// The score of an error that the search does not know. It keeps a poor explanation from looking sure only because
/// it has no rival.
const UNKNOWN_ERROR: f32 = -7.0;
pub const MOST_EXPLANATIONS: usize = 5;
/// Less likely explanations than this are left out, unless there is no other.
const LEAST_CHANCE: f32 = 0.001;
/// One line may be less likely, for the lines of one omission add up.
const LEAST_LINE_CHANCE: f32 = LEAST_CHANCE / 10.0;

pub struct Explanation {
    /// What makes the game legal, in the order of the faults that they mend.
    pub changes: Vec<MoveChange>,
    pub chance: f32,
    /// Missing moves are put as late as they can be. They fit the play best before this move.
    pub likeliest_place: u32,
    /// What the final board then counts to, if it was counted.
    pub count: Option<(Outcome, CountFit)>,
}

/// The best first.
pub fn rank(referee: &mut Referee<'_>, found: &Found) -> Vec<Explanation> {
    let score = |line: &Candidate| line.prior() + WEIGHT_OF_PLAY * (line.likelihood - found.likelihood);
    let mut lines: Vec<_> = found.legal.iter().collect();
    lines.sort_by(|a, b| score(b).total_cmp(&score(a)));
    let unknown = UNKNOWN_ERROR - FAULT_COST * found.faults.count as f32;
    let best = lines.first().map_or(unknown, |line| score(line).max(unknown));
    let total = lines.iter().map(|line| (score(line) - best).exp()).sum::<f32>() + (unknown - best).exp();

    let mut explanations: Vec<Explanation> = Vec::new();
    for line in lines {
        let mut changes: Vec<_> = line.slips.iter().map(|slip| slip.change).collect();
        let chance = (score(line) - best).exp() / total;
        let likeliest_place = changes[0].number();
        if let Some(known) = explanations.iter_mut().find(|known| covers(&known.changes, &changes)) {
            known.chance += chance;
        } else if explanations.is_empty() || chance >= LEAST_LINE_CHANCE {
            (0..changes.len()).for_each(|index| loosen(referee, &mut changes, index));
            match explanations.iter_mut().find(|known| known.changes == changes) {
                Some(known) => known.chance += chance,
                None => explanations.push(Explanation { changes, chance, likeliest_place, count: None }),
            }
        }
    }
    sort(&mut explanations);
    let likely = explanations.iter().take_while(|explanation| explanation.chance >= LEAST_CHANCE).count();
    explanations.truncate(likely.clamp(1, MOST_EXPLANATIONS));
    explanations
}

pub fn sort(explanations: &mut [Explanation]) {
    explanations.sort_by(|a, b| b.chance.total_cmp(&a.chance));
}

/// Whether the changes name the same errors. Omissions are the same if they have the same necessary stones.
fn covers(known: &[MoveChange], other: &[MoveChange]) -> bool {
    let is_same = |(&known, &other): (&MoveChange, &MoveChange)| {
        let mut necessary = known.inserted().filter(|(_, play)| *play != Play::Unknown).peekable();
        let has_stones = necessary.peek().is_some();
        known == other || has_stones && necessary.all(|stone| other.inserted().any(|alike| alike == stone))
    };
    known.len() == other.len() && known.iter().zip(other).all(is_same)
}

/// Leaves of an omission only what the record proves: the stones that it needs, at the latest place for them.
fn loosen(referee: &mut Referee<'_>, changes: &mut [MoveChange], index: usize) {
    let MoveChange::Insert { number, color, play, answer: Some(answer) } = changes[index] else { return };
    let mut others = referee.game.turns();
    let other_changes = changes.iter().enumerate().filter(|&(other, _)| other != index);
    other_changes.for_each(|(_, change)| change.apply(&mut others));
    let Some(faults) = referee.faults(&others, |_| true) else { return };
    let places = others[..=faults.first].iter().rev().take_while(|turn| turn.number >= number);

    let unknown = Play::Unknown;
    let mut is_legal = |change: &MoveChange| {
        let mut turns = others.clone();
        change.apply(&mut turns);
        referee.faults(&turns, |_| true).is_none()
    };
    for (play, answer) in [(unknown, unknown), (play, unknown), (unknown, answer), (play, answer)] {
        let before = |turn: &Turn| match turn.color == color {
            true => MoveChange::Insert { number: turn.number, color, play, answer: Some(answer) },
            false => MoveChange::Insert { number: turn.number, color: turn.color, play: answer, answer: Some(play) },
        };
        if let Some(loosened) = places.clone().filter(|turn| !turn.is_changed).map(before).find(&mut is_legal) {
            changes[index] = loosened;
            return;
        }
    }
}
