//! What a group has in a sweep of the komi.

use std::collections::BTreeMap;

use super::{GroupTotals, Merge};
use crate::game::score::ResultWorth;
use crate::go::{Counting, Komi};
use crate::record::Record;

/// The terms under which the rescored games were really played.
#[derive(Clone, Debug, Default)]
pub struct Pool {
    pub by_komi: BTreeMap<Option<Komi>, u64>,
    pub with_assumed_komi: u64,
    pub by_territory: u64,
    pub by_area: u64,
    pub with_handicap: u64,
}

impl Pool {
    pub fn add(&mut self, record: &Record<'_>) {
        *self.by_komi.entry(record.komi).or_default() += 1;
        self.with_assumed_komi += u64::from(ResultWorth::doubts_komi(record));
        match record.rules.counting {
            Counting::Territory => self.by_territory += 1,
            Counting::Area => self.by_area += 1,
        }
        self.with_handicap += u64::from(record.handicap.stones > 0);
    }

    pub fn games(&self) -> u64 {
        self.by_territory + self.by_area
    }

    /// From the least to the most.
    pub fn komi_values(&self) -> impl DoubleEndedIterator<Item = Komi> {
        self.by_komi.keys().flatten().copied()
    }
}

impl Merge for Pool {
    fn absorb(&mut self, other: Pool) {
        self.by_komi.absorb(other.by_komi);
        self.with_assumed_komi += other.with_assumed_komi;
        self.by_territory += other.by_territory;
        self.by_area += other.by_area;
        self.with_handicap += other.with_handicap;
    }
}

/// What a row of a sweep has beyond the totals of its rescored games.
#[derive(Clone, Copy, Debug)]
pub struct Swept<'a> {
    /// The rescored games, and those whose result stands.
    pub all: &'a GroupTotals,
    /// The rescored games that have another winner.
    pub winners_changed: u64,
    pub(crate) pool: &'a Pool,
}
