//! What a run of `score` adds up to.

use std::collections::BTreeMap;
use std::fmt;

use super::resigned::EngineLead;
use super::scored::{NewTerms, Scored, describe_terms};
use crate::corpus::RunTotals;
use crate::game::score::Agreement;
use crate::go::{Komi, Rules};
use crate::record::Record;
use crate::record::diagnostic::Code;
use crate::record::diagnostic::text::{Counted, grouped};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    Counted,
    NotCounted,
    Agreement(Agreement),
    NoMargin,
    EngineFailed,
    Rescored(Option<Komi>),
    WinnerChanged(Option<Komi>),
    UnsureChange(Option<Komi>),
    Undecidable(Option<Komi>),
    ResignedWithLead(Option<Komi>),
    LeaderChanged(Option<Komi>),
}

#[derive(Debug, Default)]
pub(super) struct ScoreCounts(BTreeMap<Event, u64>);

impl ScoreCounts {
    fn add(&mut self, event: Event, games: u64) {
        *self.0.entry(event).or_default() += games;
    }

    pub fn add_game(&mut self, scored: &Scored<'_>) {
        match scored.count {
            None => {}
            Some(Err(_)) => self.add(Event::NotCounted, 1),
            Some(Ok(count)) => {
                self.add(Event::Counted, 1);
                self.add(Event::NoMargin, scored.agreement().is_none().into());
                self.add(Event::EngineFailed, count.engine_failure.is_some().into());
            }
        }
        if let Some(agreement) = scored.agreement() {
            self.add(Event::Agreement(agreement), 1);
        }
    }

    pub fn add_terms(&mut self, terms: &NewTerms) {
        let Some(Ok(rescored)) = terms.rescored else { return self.add(Event::Undecidable(terms.komi), 1) };
        self.add(Event::Rescored(terms.komi), 1);
        let change = if rescored.for_totals().is_ok() { Event::WinnerChanged } else { Event::UnsureChange };
        self.add(change(terms.komi), (rescored.winner_changed == Some(true)).into());
    }

    pub fn add_engine_lead(&mut self, record: &Record<'_>, terms: &NewTerms) {
        if let Some((old, new)) = EngineLead::of(record).zip(EngineLead::on(record, terms)) {
            self.add(Event::ResignedWithLead(terms.komi), 1);
            self.add(Event::LeaderChanged(terms.komi), (old.leader() != new.leader()).into());
        }
    }

    pub fn absorb(&mut self, other: ScoreCounts) {
        other.0.into_iter().for_each(|(event, games)| self.add(event, games));
    }
}

/// What [`score`](super::score) found. It displays as the lines that close the command's run.
#[derive(Debug)]
pub struct ScoreSummary {
    /// The games that were read.
    pub totals: RunTotals,
    pub(super) counts: ScoreCounts,
    pub(super) rules: Option<Rules>,
    pub(super) komi_values: Vec<Option<Komi>>,
}

impl fmt::Display for ScoreSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = |event| self.counts.0.get(&event).copied().unwrap_or(0);
        let count = |event| grouped(number(event));
        if number(Event::Counted) + number(Event::NotCounted) > 0 {
            let [matches, mismatches, unverified] =
                [Agreement::Match, Agreement::Mismatch, Agreement::Unverified].map(Event::Agreement).map(count);
            let mut agreements = format!("{matches} match, {mismatches} mismatch, {unverified} unverified");
            if let games @ 1.. = number(Event::NoMargin) {
                agreements += &format!(", {} with no recorded margin", grouped(games));
            }
            writeln!(f, "{} counted ({agreements}), {} not counted", count(Event::Counted), count(Event::NotCounted))?;
        }
        if let failures @ 1.. = number(Event::EngineFailed) {
            writeln!(f, "warning[{}]: the engine failed on {}", Code::EngineFailed, Counted(failures, "game"))?;
        }
        for &komi in &self.komi_values {
            let changed = count(Event::WinnerChanged(komi));
            let all = Counted(number(Event::Rescored(komi)), "game");
            let left = count(Event::Undecidable(komi));
            let terms = describe_terms(self.rules, komi);
            let unsure = match number(Event::UnsureChange(komi)) {
                0 => String::new(),
                games => format!(", and with low confidence in {} more", grouped(games)),
            };
            writeln!(f, "{terms}: the winner changes in {changed} of {all}{unsure}; {left} could not be rescored")?;
            if let resigned @ 1.. = number(Event::ResignedWithLead(komi)) {
                let changed = count(Event::LeaderChanged(komi));
                let all = Counted(resigned, "resigned game");
                writeln!(f, "{terms}: the engine's lead changes sides in {changed} of {all} with a review")?;
            }
        }
        Ok(())
    }
}
