//! Counting a final board. Three questions are kept apart: which stones are dead (`life`), what
//! the record leaves out (`finish`), and what counts (`territory`).

mod audit;
mod cleanup;
mod confidence;
mod count;
mod enclosure;
mod eyes;
mod finish;
mod life;
mod map;
mod net;
mod rescore;
mod tactics;
mod tally;
mod territory;
#[cfg(feature = "training")]
pub mod training;
mod worth;

pub(crate) use audit::Agreement;
pub use count::{Confidence, Count, DeadFrom, FinalBoard};
pub(crate) use map::CountedPoint;
pub use rescore::{Basis, NotRescored, Rescored, Rescorer};
pub use tally::{Tally, Terms};
use territory::{EyeScoring, PointKind};
pub use worth::ResultWorth;

use crate::game::engine::{Engine, LifeQuestion};
use crate::go::{Color, Counting, Outcome, PointSet, RuleSet, Sandbox, Score, StoneGrid};
use crate::record::replay::{Replay, ReplayCursor};
use crate::record::{DeadRemoval, Record};

/// Why a game has no count.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CountError {
    /// The game ended by resignation, time or forfeit.
    #[error("the game was not played to the end")]
    EndedEarly,
    /// The record is cut off, or says that it stops early.
    #[error("the last moves are not recorded")]
    Partial,
    /// A move cannot have been played.
    #[error("a move is impossible, so the board is not the players'")]
    Unreliable,
    /// Both sides of a merge are in the record.
    #[error("the record has a merge conflict, so the board is not the players'")]
    Conflict,
    /// The dead stones were to come from marks.
    #[error("the record has no territory marks")]
    NoMarks,
    /// The point with this name was given as dead.
    #[error("the list of dead stones names {0}, where there is no stone")]
    NoSuchStone(String),
}

/// How games are counted.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Scorer {
    /// `None` takes the marks if there are any, and otherwise the estimate.
    pub dead_from: Option<DeadFrom>,
    /// The dead stones for [`DeadFrom::Given`], as players name them.
    pub given: Vec<String>,
    /// It is asked about the doubtful chains of games below high confidence.
    pub engine: Option<Engine>,
    /// Also count games that were not played to the end.
    pub counts_all: bool,
}

impl Scorer {
    /// Fails if a field would have no effect.
    pub(crate) fn check(&self) -> Result<(), &'static str> {
        if !self.given.is_empty() && self.dead_from != Some(DeadFrom::Given) {
            Err("dead stones are given, but are to come from elsewhere")
        } else if self.dead_from == Some(DeadFrom::Engine) && self.engine.is_none() {
            Err("dead stones are to come from an engine, but there is none")
        } else {
            Ok(())
        }
    }

    /// What rescoring starts from, if not from what the record is worth. Who names the dead stones wants their count.
    pub(crate) fn basis(&self) -> Option<Basis> {
        (self.dead_from == Some(DeadFrom::Given)).then_some(Basis::Board)
    }

    pub(crate) fn count(&self, record: &Record<'_>) -> Result<Count, CountError> {
        if !self.counts_all && record.outcome.is_some_and(Outcome::ended_early) {
            return Err(CountError::EndedEarly);
        } else if !self.counts_all && record.is_cut_short() {
            return Err(CountError::Partial);
        }
        let count = self.count_board(record, ReplayCursor::at_end(record).replay(), true)?;
        Ok(if record.is_partial() { count.with_soundness(0.0) } else { count })
    }

    /// Counts the position that `replay` has reached. Only the final one can have marks.
    pub(crate) fn count_board(
        &self,
        record: &Record<'_>,
        replay: &Replay,
        is_final: bool,
    ) -> Result<Count, CountError> {
        if record.tree.has_conflict() {
            return Err(CountError::Conflict);
        } else if replay.line().is_unreliable {
            return Err(CountError::Unreliable);
        }
        let mut board = FinalBoard::new(record, replay);
        let terms = Terms::of(record, replay.line());
        let marks = record.marks().filter(|_| is_final);
        let removal = removal(record, &board);
        let usual = match marks {
            Some(_) => DeadFrom::Marks,
            None if removal == DeadRemoval::None => DeadFrom::None,
            None => DeadFrom::Estimate,
        };
        match self.dead_from.unwrap_or(usual) {
            DeadFrom::Marks => {
                let marks = marks.ok_or(CountError::NoMarks)?;
                let count = Count::from_marks(board, replay.board().stones(), &marks, terms);
                let is_sound = confidence::are_sound(&count, &marks);
                Ok(count.with_soundness(is_sound.into()))
            }
            dead_from @ (DeadFrom::None | DeadFrom::Given) => {
                let dead = named_stones(&board.position, &self.given)?;
                // Programs that stop at a cap count the board as it stands.
                let is_by_katago = record.habits.removal == DeadRemoval::Proven && board.counting == Counting::Area;
                if removal == DeadRemoval::None || is_by_katago {
                    let is_over = !std::mem::take(&mut board.needs_finishing);
                    return Ok(Count::new(board, dead, dead_from, terms).with_soundness(is_over.into()));
                }
                Ok(with_exactly_dead(board, dead, dead_from, terms))
            }
            DeadFrom::Estimate if removal == DeadRemoval::Proven && self.dead_from.is_none() => {
                let dead = life::benson::dead_stones(&Sandbox::new(&board.position), terms.rules.suicide);
                Ok(Count::new(board, dead, DeadFrom::Estimate, terms).with_soundness(1.0))
            }
            DeadFrom::Estimate | DeadFrom::Engine => Ok(self.estimate(board, terms)),
        }
    }

    fn estimate(&self, board: FinalBoard, terms: Terms) -> Count {
        let judgement = board.judgement();
        let mut count =
            with_doubt(Count::new(board, judgement.dead.clone(), DeadFrom::Estimate, terms), judgement.doubt);
        let is_told = self.dead_from == Some(DeadFrom::Engine);
        let is_in_doubt =
            self.dead_from.is_none() && count.confidence < Confidence::High && !judgement.doubtful.is_empty();
        let Some(engine) = self.engine.as_ref().filter(|_| is_told || is_in_doubt) else { return count };
        let mut dead = match engine.dead_stones(&life_question(&count.board, &terms)) {
            Ok(dead) => dead,
            Err(failure) => {
                count.engine_failure = Some(failure.to_string());
                return count;
            }
        };
        if !is_told {
            let sure = judgement.dead.difference(&judgement.doubtful);
            dead = dead.intersection(&judgement.doubtful).iter().chain(sure.iter()).collect();
        }
        // Two judges that agree leave little doubt; an engine that overrules the estimate may be right, no more.
        let is_agreed = dead == judgement.dead;
        let doubt = if is_agreed { judgement.doubt / 4.0 } else { confidence::OVERRULED };
        let mut count = if is_agreed { count } else { Count::new(count.board, dead, DeadFrom::Engine, terms) };
        count.dead_from = DeadFrom::Engine;
        with_doubt(count, doubt)
    }
}

/// Which stones the rules, or the habits of the record's source, take off this board.
fn removal(record: &Record<'_>, board: &FinalBoard) -> DeadRemoval {
    match record.habits.removal {
        _ if record.rules.set == RuleSet::TrompTaylor => DeadRemoval::None,
        DeadRemoval::None if record.rules.counting == Counting::Area => DeadRemoval::None,
        _ if board.eye_scoring == EyeScoring::AsKataGo => DeadRemoval::Proven,
        _ => DeadRemoval::Agreed,
    }
}

fn named_stones(position: &StoneGrid, names: &[String]) -> Result<PointSet, CountError> {
    let stone = |name: &String| {
        let point = position.size().point_named(name.trim()).filter(|&point| position[point].is_some());
        point.ok_or_else(|| CountError::NoSuchStone(name.clone()))
    };
    names.iter().map(stone).collect()
}

/// These stones come off the board, and no others.
fn with_exactly_dead(mut board: FinalBoard, dead: PointSet, dead_from: DeadFrom, terms: Terms) -> Count {
    // The estimate's list has the stones that its added moves capture, and must give the same count again.
    let judged = board.needs_finishing.then(|| board.judgement().dead.clone());
    let judged = judged.filter(|judged| *judged != dead && judged.difference(&dead).is_empty());
    let mut counts =
        judged.into_iter().chain([dead.clone()]).map(|set| Count::new(board.clone(), set, dead_from, terms));
    if let Some(count) = counts.find(|count| count.lifted() == dead) {
        return with_doubt(count, 0.0);
    }
    // Finishing would overrule the list, so the board is counted as it stands, with low confidence.
    board.needs_finishing = false;
    Count::new(board, dead, dead_from, terms)
}

fn with_doubt(count: Count, doubt: f32) -> Count {
    let soundness = confidence::soundness(&count, doubt);
    count.with_soundness(soundness)
}

fn life_question<'a>(board: &'a FinalBoard, terms: &Terms) -> LifeQuestion<'a> {
    let counting = terms.rules.counting;
    // An engine that has not seen the captures would misjudge who is ahead, and so what is worth fighting for.
    let prisoners = if counting == Counting::Territory { board.line.captures.lead() * Color::White.sign() } else { 0 };
    let komi = terms.komi.0 + Score::whole(prisoners + terms.compensation() as i32);
    LifeQuestion { position: &board.position, to_move: board.to_move(), counting, komi }
}
