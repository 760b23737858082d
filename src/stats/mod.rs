//! Totals over many games. Memory grows with the groups, never with the games.

mod group;
mod key;
mod overview;

pub use group::{Groups, Totals};
pub use key::{By, Grouping, Value};
pub use overview::{Histogram, Overview};

/// Each thread keeps its own figures, and they are added up in order. All are integers, so the order cannot show.
pub trait Merge {
    fn absorb(&mut self, other: Self);
}

impl Merge for u64 {
    fn absorb(&mut self, other: u64) {
        *self += other;
    }
}

impl<K: Ord, V: Merge + Default> Merge for std::collections::BTreeMap<K, V> {
    fn absorb(&mut self, other: Self) {
        other.into_iter().for_each(|(key, value)| self.entry(key).or_default().absorb(value));
    }
}
