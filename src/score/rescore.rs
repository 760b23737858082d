//! A game's result under another komi or other rules.

use super::{Agreement, Confidence, Count, Terms};
use crate::go::{Color, Komi, Outcome, Points, RuleSet, Rules};
use crate::record::Record;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Basis {
    /// The count of the final board
    Board,
    /// The recorded margin, moved by the change in komi
    Record,
}

impl Basis {
    pub fn name(self) -> &'static str {
        ["board", "record"][self as usize]
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Rescored {
    pub outcome: Outcome,
    pub basis: Basis,
    /// `None` if the game had no known result before.
    pub winner_changed: Option<bool>,
}

/// Rescores one game, at any number of komi values.
pub struct Rescorer<'a> {
    record: &'a Record<'a>,
    count: Option<&'a Count>,
    /// The count under the new rules, if they differ.
    recount: Option<Count>,
    rules: Rules,
    basis: Option<Basis>,
}

impl<'a> Rescorer<'a> {
    pub fn new(
        record: &'a Record<'a>,
        count: Option<&'a Count>,
        rules: Option<Rules>,
        forced: Option<Basis>,
    ) -> Rescorer<'a> {
        let rules = rules.unwrap_or(record.rules);
        let counts_alike =
            |rules: Rules| (rules.counting, rules.tax, rules.button, rules.bonus.points(record.handicap.compensated));
        let is_same = counts_alike(rules) == counts_alike(record.rules);
        let is_trusted =
            |count: &Count| count.confidence == Confidence::High || count.agreement(record) == Some(Agreement::Match);
        let has_margin = is_same && record.komi.is_some() && record.outcome.and_then(Outcome::lead).is_some();
        let basis = match forced {
            Some(Basis::Board) => count.and(forced),
            None if count.is_some_and(is_trusted) => Some(Basis::Board),
            Some(Basis::Record) | None => has_margin.then_some(Basis::Record),
        };
        let recount = count.filter(|_| !is_same && basis == Some(Basis::Board)).map(|count| count.under(rules));
        Rescorer { record, count, recount, rules, basis }
    }

    /// `None` where neither the board nor the record serves. Without a `komi` the game keeps its own.
    pub fn at(&self, komi: Option<Komi>) -> Option<Rescored> {
        let recorded = self.record.outcome.filter(|&outcome| outcome != Outcome::Unknown);
        if let Some(outcome) = recorded.filter(|outcome| outcome.ended_early()) {
            return Some(Rescored { outcome, basis: Basis::Record, winner_changed: Some(false) });
        }
        let (basis, komi) = (self.basis?, komi.or(self.record.komi)?);
        let outcome = match basis {
            Basis::Board => {
                let count = self.recount.as_ref().or(self.count)?;
                count.tally.outcome(&Terms { komi, rules: self.rules, ..count.terms })
            }
            Basis::Record => match recorded?.lead()? + self.record.komi?.0 - komi.0 {
                Points::ZERO if self.rules.set == RuleSet::Ing => Outcome::from_lead(Points::HALF),
                lead => Outcome::from_lead(lead),
            },
        };
        let before: Option<Option<Color>> =
            recorded.or(self.count.filter(|_| self.record.komi.is_some()).map(Count::outcome)).map(Outcome::winner);
        Some(Rescored { outcome, basis, winner_changed: before.map(|winner| winner != outcome.winner()) })
    }
}
