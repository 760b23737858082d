//! Names the copying error behind an illegal move, and undoes it.
//!
//! `slips` lists the errors that could be behind the move, `search` keeps the changes that make the game legal and
//! has `likelihood` rate them as play, and `ranking` turns the ratings into chances. `tools/mend/README.md` gives the
//! method and its accuracy.

mod apply;
mod change;
mod count;
mod faithful;
mod likelihood;
mod line;
mod model;
mod proposal;
mod ranking;
mod referee;
mod search;
mod slips;
mod suspects;
mod twin;
mod wording;

pub use apply::apply;
use line::MainLine;
pub use proposal::Proposal;
pub(crate) use proposal::SlipKind;
use referee::{Faults, Referee};
use twin::Differences;
pub use twin::Twin;

use crate::game::GameView;
use crate::game::check::play::{forfeiting_move, is_illegal_move};
use crate::game::score::Confidence;
use crate::record::Record;

/// What is wrong with a game whose main line is illegal.
pub struct Diagnosis {
    /// The number of the first illegal move.
    pub first_illegal: u32,
    /// That move, in words.
    pub fault: String,
    /// The best first. There is at least one.
    pub proposals: Vec<Proposal>,
}

/// Whether a move of any line is illegal. It costs nothing.
fn has_illegal_move(game: &GameView<'_>) -> bool {
    game.findings.listed().iter().any(|finding| is_illegal_move(finding.code))
}

pub fn has_legal_main_line(game: &GameView<'_>, record: &Record<'_>) -> bool {
    let replays = |line: MainLine| Referee::new(&line).faults(&line.turns(), |_| true).is_none();
    !has_illegal_move(game) || replays(MainLine::of(record))
}

/// Whether the illegal move of the main line seems to have been played so, as [`diagnose`] would say. It costs one replay.
pub fn is_faithful(record: &Record<'_>) -> bool {
    let line = MainLine::of(record);
    let mut referee = Referee::new(&line);
    referee.excused = forfeiting_move(record);
    referee.faults(&line.turns(), |_| false).is_none_or(|faults| faithful::sign(record, faults).is_some())
}

/// What can be said of one game without another record of it. `None` if its main line is legal.
pub fn diagnose_alone(game: &GameView<'_>) -> Option<Diagnosis> {
    diagnose(game, &[])
}

/// `None` for a game whose main line is legal, which costs nothing.
pub fn diagnose(game: &GameView<'_>, twins: &[Twin]) -> Option<Diagnosis> {
    let record = game.record().filter(|_| has_illegal_move(game))?;
    let line = MainLine::of(record);
    let turns = line.turns();
    let mut referee = Referee::new(&line);
    let all = referee.faults(&turns, |_| false)?;

    // An earlier copying error is mended without touching the move that lost the game.
    referee.excused = forfeiting_move(record);
    let Some(faults) = referee.faults(&turns, |_| false) else {
        let proposal = Proposal::faithful(&line, all, Confidence::High, "the result is a forfeit by that player");
        return Some(Diagnosis {
            first_illegal: all.first as u32 + 1,
            fault: wording::fault(&line, all),
            proposals: vec![proposal],
        });
    };
    let mut proposals = explain(record, &mut referee, faults);
    if !line.is_too_long() {
        follow(twins, record, &mut referee, &mut proposals);
    }
    if line.has_doubtful_setup(record.handicap.stones) {
        for proposal in proposals.iter_mut().filter(|proposal| proposal.confidence == Some(Confidence::High)) {
            proposal.confidence = Some(Confidence::Medium);
            proposal.message += "; but a setup stone may be what is wrong";
        }
    }
    if let Some(reason) = faithful::sign(record, faults) {
        proposals.retain(|proposal| proposal.kind != SlipKind::Unknown);
        proposals.iter_mut().for_each(|proposal| proposal.confidence = Some(Confidence::Low));
        proposals.insert(0, Proposal::faithful(&line, faults, Confidence::Medium, reason));
        proposals.truncate(ranking::MOST_EXPLANATIONS);
    }
    Some(Diagnosis { first_illegal: faults.first as u32 + 1, fault: wording::fault(&line, faults), proposals })
}

/// Puts first what the legal records of the game have, and doubts what they contradict.
fn follow(twins: &[Twin], record: &Record<'_>, referee: &mut Referee<'_>, proposals: &mut Vec<Proposal>) {
    let mut repairs: Vec<Proposal> = Vec::new();
    for twin in twins {
        let Some(differences) = Differences::between(referee.game, twin) else { continue };
        let repair = differences.repair(referee);
        for proposal in proposals.iter_mut().filter(|proposal| proposal.kind != SlipKind::Unknown) {
            if repair.is_some() || proposal.changes.iter().any(|&change| differences.contradict(change)) {
                proposal.confidence = Some(Confidence::Low);
            }
        }
        if let Some(changes) = repair.filter(|changes| repairs.iter().all(|known| known.changes != *changes)) {
            proposals.retain(|proposal| proposal.kind != SlipKind::Unknown && proposal.changes != changes);
            repairs.push(Proposal::of_twin(record, referee.game, changes, &twin.name));
        }
    }
    if repairs.len() > 1 {
        for repair in &mut repairs {
            repair.confidence = Some(Confidence::Medium);
            repair.message += "; but the legal records disagree";
        }
    }
    proposals.splice(..0, repairs);
    proposals.truncate(ranking::MOST_EXPLANATIONS);
}

fn explain(record: &Record<'_>, referee: &mut Referee<'_>, faults: Faults) -> Vec<Proposal> {
    let line = referee.game;
    if line.is_too_long() {
        return vec![Proposal::unknown("the record is too long to search")];
    }
    let found = search::search(referee, line.turns(), faults);
    let mut explanations = ranking::rank(referee, &found);
    count::weigh(record, line, &mut explanations);
    if explanations.is_empty() {
        return vec![Proposal::unknown("no small change was found that makes the game legal")];
    }
    explanations.into_iter().map(|explanation| Proposal::of(record, line, explanation, found.is_cut_short)).collect()
}
