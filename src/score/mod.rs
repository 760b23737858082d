//! Counting a final board. Three questions are kept apart: which stones are dead (`life`), what
//! the record leaves out (`finish`), and what counts (`territory`).

mod confidence;
mod count;
mod enclosure;
mod engine;
mod eyes;
mod finish;
mod life;
mod net;
mod regions;
mod rescore;
mod sandbox;
mod tactics;
mod tally;
mod territory;
#[cfg(feature = "training")]
pub mod training;

use std::fmt;

pub use count::{Agreement, Confidence, Count, DeadFrom, FinalBoard};
pub use engine::Engine;
pub use rescore::{Basis, Rescored, Rescorer};
pub use tally::{Tally, Terms};
pub use territory::Ground;

use crate::go::{Outcome, PointSet, Position, RuleSet};
use crate::record::Record;
use crate::replay::Replay;

/// Why a game has no count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Uncounted {
    EndedEarly,
    Partial,
    Unreliable,
    NoMarks,
    NoSuchStone(String),
}

impl fmt::Display for Uncounted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Uncounted::EndedEarly => f.write_str("the game was not played to the end"),
            Uncounted::Partial => f.write_str("the last moves are not recorded"),
            Uncounted::Unreliable => f.write_str("a move is impossible, so the board is not the players'"),
            Uncounted::NoMarks => f.write_str("the record has no territory marks"),
            Uncounted::NoSuchStone(name) => write!(f, "--dead names {name}, where there is no stone"),
        }
    }
}

/// How games are counted.
#[derive(Default)]
pub struct Scorer {
    /// `None` takes the marks if there are any, and otherwise the estimate.
    pub dead_from: Option<DeadFrom>,
    /// The dead stones for [`DeadFrom::Given`], as players name them.
    pub given: Vec<String>,
    pub engine: Option<Engine>,
    /// Also count games that were not played to the end.
    pub counts_all: bool,
}

impl Scorer {
    pub fn count(&self, record: &Record<'_>) -> Result<Count, Uncounted> {
        if !self.counts_all && record.outcome.is_some_and(Outcome::ended_early) {
            return Err(Uncounted::EndedEarly);
        } else if !self.counts_all && record.is_cut_short() {
            return Err(Uncounted::Partial);
        }
        let count = self.count_board(record, &Replay::until(record, u32::MAX, &mut ()), true)?;
        Ok(Count { confidence: if record.is_partial() { Confidence::Low } else { count.confidence }, ..count })
    }

    /// Counts the position that `replay` has reached. Only the final one can have marks.
    pub fn count_board(&self, record: &Record<'_>, replay: &Replay, is_final: bool) -> Result<Count, Uncounted> {
        if replay.line().is_unreliable {
            return Err(Uncounted::Unreliable);
        }
        let (mut board, terms) = (FinalBoard::new(record, replay), Terms::of(record, replay.line()));
        let marks = record.marks().filter(|_| is_final);
        let usual = match marks {
            Some(_) => DeadFrom::Marks,
            None if record.rules.set == RuleSet::TrompTaylor => DeadFrom::None,
            None => DeadFrom::Estimate,
        };
        match self.dead_from.unwrap_or(usual) {
            DeadFrom::Marks => {
                let marks = marks.ok_or(Uncounted::NoMarks)?;
                let mut count = Count::from_marks(board, replay.board().stones(), &marks, terms);
                count.confidence = confidence::of_marks(&count, &marks);
                Ok(count)
            }
            DeadFrom::None if record.rules.set == RuleSet::TrompTaylor => {
                let confidence = if board.needs_finishing { Confidence::Low } else { Confidence::High };
                board.needs_finishing = false;
                Ok(Count { confidence, ..Count::new(board, PointSet::default(), DeadFrom::None, terms) })
            }
            DeadFrom::None => Ok(told(board, PointSet::default(), DeadFrom::None, terms)),
            DeadFrom::Given => {
                let dead = named_stones(&board.position, &self.given)?;
                Ok(told(board, dead, DeadFrom::Given, terms))
            }
            DeadFrom::Estimate | DeadFrom::Engine => Ok(self.estimate(board, terms)),
        }
    }

    fn estimate(&self, board: FinalBoard, terms: Terms) -> Count {
        let judgement = board.judgement();
        let mut count = Count::new(board, judgement.dead.clone(), DeadFrom::Estimate, terms);
        count.confidence = confidence::of(&count, judgement.doubt);
        let is_wanted = match self.dead_from {
            None => count.confidence < Confidence::High,
            chosen => chosen == Some(DeadFrom::Engine),
        };
        match self
            .engine
            .as_ref()
            .filter(|_| is_wanted)
            .map(|engine| engine.dead_stones(&count.board.position, terms.komi))
        {
            None => count,
            Some(Err(failure)) => Count { engine_failure: Some(format!("{failure:#}")), ..count },
            Some(Ok(dead)) => {
                // Two judges that agree leave little doubt; an engine that overrules the estimate is likely right, no more.
                let doubt = if dead == judgement.dead { judgement.doubt / 4.0 } else { confidence::OVERRULED };
                let count = Count::new(count.board, dead, DeadFrom::Engine, terms);
                Count { confidence: confidence::of(&count, doubt), ..count }
            }
        }
    }
}

fn named_stones(position: &Position, names: &[String]) -> Result<PointSet, Uncounted> {
    let stone = |name: &String| {
        let point = position.size().point_named(name.trim()).filter(|&point| position[point].is_some());
        point.ok_or_else(|| Uncounted::NoSuchStone(name.clone()))
    };
    names.iter().map(stone).collect()
}

/// The user has said which stones are dead.
fn told(board: FinalBoard, dead: PointSet, dead_from: DeadFrom, terms: Terms) -> Count {
    let count = Count::new(board, dead, dead_from, terms);
    Count { confidence: confidence::of(&count, 0.0), ..count }
}
