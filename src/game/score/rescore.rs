//! A game's result under another komi or other rules.
//!
//! The record says what happened, so its margin is the start wherever it is true. The board says what other rules
//! would have changed.

use super::count::counts_alike;
use super::{Confidence, Count, ResultWorth, Scorer, Terms, confidence};
use crate::go::{Counting, Komi, Outcome, Rules, Score};
use crate::record::Record;

/// What a rescored result starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Basis {
    /// The count of the final board
    Board,
    /// The recorded margin, moved by the change in komi and rules
    Record,
}

impl Basis {
    /// The word that reports use for it.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// A game's result under another komi or other rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rescored {
    /// The new result.
    pub outcome: Outcome,
    /// The one that was asked for, or else the one that the game had.
    pub komi: Option<Komi>,
    /// No count decided the game, so this is its recorded result.
    pub is_uncounted: bool,
    /// Whether it starts from the recorded margin or from a count of the board.
    pub basis: Basis,
    /// How sure it is.
    pub confidence: Confidence,
    /// Whether the game has another winner now. `None` if it had no known result.
    pub winner_changed: Option<bool>,
}

impl Rescored {
    /// For a table of totals, in which a result of low confidence must not decide who won.
    pub(crate) fn for_totals(self) -> Result<Rescored, NotRescored> {
        let is_unsure = self.confidence == Confidence::Low && self.winner_changed != Some(false);
        if is_unsure { Err(NotRescored::Unsure) } else { Ok(self) }
    }
}

/// Why a game cannot be rescored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotRescored {
    /// The record has no margin, and the board has no count that can be trusted.
    #[error("the record has no margin, and there is no sure count")]
    NoMargin,
    /// The margin cannot be moved, and the board has no count that can be trusted.
    #[error("the game's own komi is unknown")]
    NoKomi,
    /// The margin cannot come from the komi, and the board does not show which of them is wrong.
    #[error("the recorded result cannot come from the game's komi")]
    ImpossibleMargin,
    /// The board is needed and was not counted.
    #[error("that takes a count of the board")]
    NoCount,
    /// The board is needed and still has room to play in.
    #[error("the board is too far from finished to count in another way")]
    Unfinished,
    /// The record has no margin, and the board counts to a win for the player who lost.
    #[error("the record has no margin, and the count does not give its winner")]
    OtherWinner,
    /// Only in a table of totals: the new result would change the winner, and has low confidence.
    #[error("the new result has low confidence, and would change the winner")]
    Unsure,
}

/// Black's lead under the new rules, before komi.
#[derive(Clone, Copy, Debug)]
struct Lead {
    points: Score,
    basis: Basis,
    confidence: Confidence,
}

/// Rescores one game, at any number of komi values.
pub struct Rescorer {
    /// With the new rules.
    terms: Terms,
    /// The komi that the game had.
    komi: Option<Komi>,
    /// The komi at which the record's word is its result.
    stated_komi: Option<Komi>,
    is_uncounted: bool,
    /// At its own komi the game keeps its result.
    is_same_count: bool,
    /// Only one of the old rules and the new gives Black a tie.
    breaks_ties_anew: bool,
    recorded: Option<Outcome>,
    /// The recorded result, or else a fair count.
    before: Option<Outcome>,
    lead: Result<Lead, NotRescored>,
}

impl Rescorer {
    /// Counts the board only if that could change the answer.
    pub fn counting_if_needed(record: &Record<'_>, rules: Option<Rules>, forced: Option<Basis>) -> Rescorer {
        let may_convert = rules.is_some_and(|rules| record.rules_assumed || !counts_alike(rules, record.rules));
        let is_needed = may_convert || forced.map_or(ResultWorth::needs_count(record), |basis| basis == Basis::Board);
        let count = is_needed.then(|| Scorer::default().count(record).ok()).flatten();
        Rescorer::new(record, count.as_ref(), rules, forced)
    }

    pub fn new(record: &Record<'_>, count: Option<&Count>, rules: Option<Rules>, forced: Option<Basis>) -> Rescorer {
        let worth = match ResultWorth::of(record, count) {
            ResultWorth::SureCount { .. } if forced == Some(Basis::Record) => ResultWorth::of(record, None),
            worth => worth,
        };
        let as_read = count.map_or_else(|| Terms::of_header(record), |count| count.terms());
        let (own, komi) = match worth {
            ResultWorth::Margin { terms, .. } => (terms, Some(terms.komi)),
            ResultWorth::SureCount { komi } => (as_read, komi),
            _ => (as_read, record.komi),
        };
        let terms = Terms { rules: rules.unwrap_or(own.rules), ..own };
        let is_from_board = forced == Some(Basis::Board);
        let from_board = || count.map(|count| from_board(count, terms.rules)).ok_or(NotRescored::NoCount);
        let lead = match worth {
            _ if is_from_board => from_board(),
            ResultWorth::SureCount { .. } => from_board(),
            ResultWorth::Margin { lead, confidence, .. } => {
                from_record(record, count, Lead { points: lead, basis: Basis::Record, confidence }, own, terms)
            }
            ResultWorth::WinnerOnly(reason) => Err(reason),
            ResultWorth::Uncounted => Err(NotRescored::NoMargin),
        };
        let recorded = record.outcome.filter(|&outcome| outcome != Outcome::Unknown);
        let is_same_count = counts_alike(terms.rules, own.rules) && terms.compensation() == own.compensation();
        Rescorer {
            terms,
            komi,
            // Programs write 0 for a komi that they do not know.
            stated_komi: komi
                .filter(|&own| record.komi == komi && (own.0 != Score::ZERO || ResultWorth::fits_komi(record))),
            is_uncounted: match is_from_board {
                true => recorded.is_some_and(Outcome::ended_early),
                false => matches!(worth, ResultWorth::Uncounted),
            },
            is_same_count: is_same_count && !is_from_board,
            breaks_ties_anew: terms.outcome(Score::ZERO) != own.outcome(Score::ZERO),
            recorded,
            before: recorded.or(count
                .filter(|count| record.komi.is_some() && count.confidence > Confidence::Low)
                .map(|count| count.outcome)),
            lead,
        }
    }

    /// Without a `komi` the game keeps its own.
    pub fn at(&self, komi: Option<Komi>) -> Result<Rescored, NotRescored> {
        let is_own_komi = komi.is_none() || komi == self.stated_komi;
        let is_tie = |outcome: &Outcome| outcome.margin().is_some_and(|margin| margin <= Score::HALF);
        let stands = |outcome: &Outcome| {
            self.is_uncounted || is_own_komi && self.is_same_count && !(is_tie(outcome) && self.breaks_ties_anew)
        };
        let komi = komi.or(self.komi);
        let (outcome, basis, confidence) = match self.recorded.filter(stands) {
            Some(outcome) => (outcome, Basis::Record, Confidence::High),
            None => {
                let Lead { points, basis, confidence } = self.lead?;
                (self.terms.outcome(points - komi.ok_or(NotRescored::NoKomi)?.0), basis, confidence)
            }
        };
        let winner_changed = self.before.map(|before| before.winner() != outcome.winner());
        Ok(Rescored { outcome, komi, is_uncounted: self.is_uncounted, basis, confidence, winner_changed })
    }
}

fn from_board(count: &Count, rules: Rules) -> Lead {
    let converted = count.under(rules);
    Lead { points: converted.before_komi(), basis: Basis::Board, confidence: converted.confidence }
}

/// Moves the `recorded` lead from the game's `own` rules to the `new` ones.
fn from_record(
    record: &Record<'_>,
    count: Option<&Count>,
    recorded: Lead,
    own: Terms,
    new: Terms,
) -> Result<Lead, NotRescored> {
    if counts_alike(new.rules, own.rules) {
        let given = own.compensation() as i32 - new.compensation() as i32;
        return Ok(Lead { points: recorded.points + Score::whole(given), ..recorded });
    }
    let count = count.ok_or(NotRescored::NoCount)?.clone().with_terms(own);
    if !count.is_finished() && Some(count.outcome) != record.outcome {
        return Err(NotRescored::Unfinished);
    }
    // A penalty goes with the margin, and is no error of the count.
    let (on_board, at_best) = match count.may_lack_penalty(record) && count.confidence == Confidence::High {
        true => (count.before_komi(), Confidence::Medium),
        false => (recorded.points, Confidence::High),
    };
    let (change, confidence) = conversion(&count, on_board, new.rules);
    Ok(Lead {
        points: recorded.points + change,
        confidence: confidence.min(at_best).min(recorded.confidence),
        ..recorded
    })
}

/// What the new rules add to Black's lead on the board that comes closest to the `recorded` one.
fn conversion(count: &Count, recorded: Score, rules: Rules) -> (Score, Confidence) {
    let finished = &count.finished;
    let own = count.terms().rules.counting;
    let change = count.under(rules).before_komi() - count.before_komi();
    let error = recorded - count.before_komi();
    let whole_error = error.quarters() / 4;
    // The counts of territory that fit the record: one, or two if it is by area.
    let fitting =
        (whole_error - 1..=whole_error + 1).filter(|&points| Score::whole(finished.gain(own, points)) == error);
    let chance = |points: &i32| finished.errors.chance(*points);
    let nearer = |a: &i32, b: &i32| b.abs().cmp(&a.abs());
    let Some(points) = fitting.clone().max_by(|a, b| chance(a).total_cmp(&chance(b)).then(nearer(a, b))) else {
        return (change, Confidence::Low);
    };
    let change = change + Score::whole(finished.gain(rules.counting, points) - finished.gain(own, points));
    let is_choice = count.board.needs_finishing && own == Counting::Area && rules.counting == Counting::Territory;
    let sureness = if is_choice { chance(&points) / fitting.map(|other| chance(&other)).sum::<f32>() } else { 1.0 };
    (change, confidence::of_conversion(count, error, sureness))
}
