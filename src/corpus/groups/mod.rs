//! Figures over many games. Memory grows with the groups, never with the games.

mod gather;
mod key;
mod mistakes;
mod places;
mod ranking;
mod swept;
mod totals;

pub use gather::Groups;
pub use key::{By, Grouping, KeyValue, Side, colors_of};
pub use mistakes::{MoveLosses, Phase, ReviewTotals, Reviewers};
pub use ranking::{Figure, Ranked, Ranking};
pub use swept::{Pool, Swept};
pub use totals::{GroupTotals, WinRate};

/// One row of a table of groups.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GroupRow<'a> {
    /// The value of each key, and last the komi of a sweep.
    pub values: Vec<KeyValue>,
    /// The figures of its games.
    pub totals: GroupTotals,
    /// In a sweep, what there is beyond the games that are rescored.
    pub swept: Option<Swept<'a>>,
    /// In a search, all the games of the group. The totals are then those of the games with a hit.
    pub all_games: Option<u64>,
    /// In a table from a player's side, its place by points from 1. Equal points have the same place.
    pub place: Option<u64>,
    /// The same by the recorded results.
    pub recorded_place: Option<u64>,
}

impl GroupRow<'_> {
    pub(crate) fn new(values: Vec<KeyValue>, totals: GroupTotals) -> GroupRow<'static> {
        GroupRow { values, totals, swept: None, all_games: None, place: None, recorded_place: None }
    }

    /// In a search, the share of the group's games that have a hit.
    pub fn share(&self) -> Option<f64> {
        Some(self.totals.games as f64 / self.all_games? as f64)
    }
}

impl Ranked for GroupRow<'_> {
    fn totals(&self) -> &GroupTotals {
        &self.totals
    }

    fn share(&self) -> Option<f64> {
        GroupRow::share(self)
    }

    fn sample(&self) -> u64 {
        self.all_games.unwrap_or(self.totals.games)
    }
}

/// The least and the most of some values, if there were any.
#[derive(Clone, Copy, Debug)]
pub struct Extremes<T> {
    pub first: Option<T>,
    pub last: Option<T>,
}

impl<T: Copy> Extremes<T> {
    pub fn of(value: Option<T>) -> Extremes<T> {
        Extremes { first: value, last: value }
    }
}

impl<T: Copy> Default for Extremes<T> {
    fn default() -> Extremes<T> {
        Extremes::of(None)
    }
}

/// Each thread keeps its own figures, and they are added up in order. All are integers, so the order cannot show.
pub trait Merge {
    fn absorb(&mut self, other: Self);
}

impl Merge for u64 {
    fn absorb(&mut self, other: u64) {
        *self += other;
    }
}

impl<T: Copy + Ord> Merge for Extremes<T> {
    fn absorb(&mut self, other: Extremes<T>) {
        self.first = self.first.into_iter().chain(other.first).min();
        self.last = self.last.max(other.last);
    }
}

impl<K: Ord, V: Merge + Default> Merge for std::collections::BTreeMap<K, V> {
    fn absorb(&mut self, other: Self) {
        other.into_iter().for_each(|(key, value)| self.entry(key).or_default().absorb(value));
    }
}
