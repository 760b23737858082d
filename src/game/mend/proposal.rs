//! What is said about a game: one explanation of its illegal moves, and how sure that is.

use std::collections::HashSet;

use super::change::MoveChange;
use super::count::CountFit;
use super::line::MainLine;
use super::ranking::Explanation;
use super::referee::Faults;
use super::twin::points;
use super::wording;
use crate::game::score::Confidence;
use crate::go::Point;
use crate::record::{Play, Record};

/// The least chance for each confidence. `tools/mend/README.md` gives how often each is right.
const HIGH_CHANCE: f32 = 0.95;
const MEDIUM_CHANCE: f32 = 0.6;
/// Two records that must be brought together in more places may both be wrong there. A ko counts as one.
const MOST_SURE_PLACES: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum SlipKind {
    Misplaced,
    Swapped,
    Missing,
    Extra,
    Tail,
    Faithful,
    Unknown,
}

impl SlipKind {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// Where a game needs several changes, the kind, the moves and the points are those of the first.
#[derive(Clone, Debug)]
pub struct Proposal {
    pub kind: SlipKind,
    pub number: Option<u32>,
    /// Where the record has that move, if that is on the board.
    pub point: Option<Point>,
    pub other_number: Option<u32>,
    pub proposed: Option<Point>,
    pub confidence: Option<Confidence>,
    pub message: String,
    /// Empty if there is nothing to apply.
    pub changes: Vec<MoveChange>,
}

impl Proposal {
    pub(super) fn unknown(message: &str) -> Proposal {
        Proposal {
            kind: SlipKind::Unknown,
            number: None,
            point: None,
            other_number: None,
            proposed: None,
            confidence: None,
            message: message.to_owned(),
            changes: Vec::new(),
        }
    }

    pub(super) fn faithful(line: &MainLine, faults: Faults, confidence: Confidence, reason: &str) -> Proposal {
        let (color, play) = line.moves[faults.first];
        let number = faults.first as u32 + 1;
        Proposal {
            kind: SlipKind::Faithful,
            number: Some(number),
            point: play.point(),
            confidence: Some(confidence),
            ..Proposal::unknown(&format!("{color} really played move {number}: {reason}"))
        }
    }

    pub(super) fn of(record: &Record<'_>, line: &MainLine, explanation: Explanation, is_cut_short: bool) -> Proposal {
        let change = explanation.changes[0];
        let (kind, other_number, proposed) = match change {
            MoveChange::Move { to, .. } => (SlipKind::Misplaced, None, Some(to)),
            MoveChange::MoveKo { last, to, .. } => (SlipKind::Misplaced, Some(last), Some(to)),
            MoveChange::Swap { second, .. } => (SlipKind::Swapped, Some(second), line.play(second).point()),
            MoveChange::Insert { play, answer, .. } => {
                (SlipKind::Missing, None, play.point().or(answer.and_then(Play::point)))
            }
            MoveChange::Remove { last, .. } => (SlipKind::Extra, Some(last), None),
            MoveChange::Cut { .. } => (SlipKind::Tail, None, None),
        };
        let confidence = match explanation.chance {
            HIGH_CHANCE.. if !is_cut_short && may_be_high(&explanation) => Confidence::High,
            MEDIUM_CHANCE.. => Confidence::Medium,
            _ => Confidence::Low,
        };
        Proposal {
            kind,
            number: Some(change.number()),
            point: line.play(change.number()).point().filter(|_| kind != SlipKind::Missing),
            other_number,
            proposed,
            confidence: Some(confidence),
            message: wording::explanation(line, &explanation, record.outcome),
            changes: explanation.changes,
        }
    }

    /// What a legal record of the same game has.
    pub(super) fn of_twin(record: &Record<'_>, line: &MainLine, changes: Vec<MoveChange>, twin: &str) -> Proposal {
        let places: HashSet<_> = changes.iter().map(|&change| points(line, change)).collect();
        let confidence = if places.len() <= MOST_SURE_PLACES { Confidence::High } else { Confidence::Medium };
        let explanation = Explanation { likeliest_place: changes[0].number(), changes, chance: 1.0, count: None };
        let proposal = Proposal::of(record, line, explanation, false);
        let message = format!("{}, as in the legal record {twin}", proposal.message);
        Proposal { confidence: Some(confidence), message, ..proposal }
    }

    /// Whether it may be applied without being chosen.
    pub fn is_sure(&self) -> bool {
        self.confidence == Some(Confidence::High) && !self.changes.is_empty()
    }
}

/// High proposals are applied unasked, so a high chance is not always enough.
fn may_be_high(explanation: &Explanation) -> bool {
    let fit = explanation.count.map(|(_, fit)| fit);
    match explanation.changes[..] {
        // The missing moves would have to be made up.
        [MoveChange::Insert { .. }] => false,
        // Dropping moves makes any game legal, so only the count can vouch for it.
        [MoveChange::Cut { .. }] => fit == Some(CountFit::Exact),
        [_] => fit != Some(CountFit::Far),
        // The chances of several changes together have proved too hopeful.
        _ => false,
    }
}
