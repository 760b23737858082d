//! A player's name that a filter asks for, and the names nearest to it in case nobody has it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use crate::go::{ByColor, Color};
use crate::record::Record;
use crate::record::name::folded;

/// Enough to hold the right name when relatives share most of it.
const MOST_SUGGESTIONS: usize = 3;
/// Unrelated names reach about 0.6 by sharing common letters.
const LEAST_LIKENESS: f64 = 0.75;
/// A name that holds what was typed ranks below one with a slip of the finger, and above the rest.
const LIKENESS_OF_A_PART: f64 = 0.92;
/// Names this much less alike than the nearest only distract from it.
const CLOSE_SECOND: f64 = 0.06;
/// Comparing costs the product of two lengths, and no real name is longer.
const LONGEST_NAME: usize = 200;

#[derive(Debug)]
struct Suggestion {
    likeness: f64,
    name: String,
}

/// A player's name, in any letter case. While no game has it, it keeps the nearest names that were seen.
#[derive(Debug)]
pub struct WantedName {
    name: String,
    folded: String,
    was_found: AtomicBool,
    /// The nearest first. Threads add to it in any order, and the result is the same.
    nearest: Mutex<Vec<Suggestion>>,
}

impl WantedName {
    /// The name as it was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// In the form in which names are compared.
    pub(crate) fn folded(&self) -> &str {
        &self.folded
    }

    /// A name that no game has been compared with yet.
    pub fn new(name: &str) -> WantedName {
        let name = name.trim().to_owned();
        WantedName { folded: folded(&name), name, was_found: AtomicBool::new(false), nearest: Mutex::default() }
    }

    /// Which players of the game have this name.
    pub(super) fn players(&self, record: &Record<'_>) -> ByColor<bool> {
        let players = ByColor::from_fn(|color| record.is_player(color, &self.name));
        if !self.was_found.load(Ordering::Relaxed) {
            self.was_found.fetch_or(players != ByColor::default(), Ordering::Relaxed);
            Color::BOTH.into_iter().for_each(|color| self.consider(&record.player(color)));
        }
        players
    }

    /// Keeps a name that a game has, if it is among the nearest so far.
    pub(crate) fn consider(&self, name: &str) {
        let likeness = if name.len() > LONGEST_NAME { 0.0 } else { likeness(&self.folded, &folded(name)) };
        if likeness < LEAST_LIKENESS {
            return;
        }
        let mut nearest = self.nearest.lock().unwrap_or_else(PoisonError::into_inner);
        // Of the spellings that differ only in letter case, the last in order has the fewest capitals.
        let is_same = |known: &Suggestion| folded(&known.name) == folded(name);
        if !nearest.iter().any(|known| known.name == name || is_same(known) && *known.name > *name) {
            nearest.retain(|known| !is_same(known));
            nearest.push(Suggestion { likeness, name: name.to_owned() });
            nearest.sort_by(|a, b| b.likeness.total_cmp(&a.likeness).then_with(|| a.name.cmp(&b.name)));
            nearest.truncate(MOST_SUGGESTIONS);
        }
    }

    /// The nearest names, if no game so far has had this one.
    pub fn suggestions(&self) -> Option<Vec<String>> {
        let nearest = self.nearest.lock().unwrap_or_else(PoisonError::into_inner);
        let close = nearest.iter().filter(|suggestion| suggestion.likeness + CLOSE_SECOND >= nearest[0].likeness);
        let names = close.map(|suggestion| suggestion.name.clone());
        (!self.was_found.load(Ordering::Relaxed)).then(|| names.collect())
    }
}

/// From 0 to 1. People write the family name first or last, or alone.
fn likeness(wanted: &str, name: &str) -> f64 {
    let reversed = name.rsplit([' ', ',']).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    let as_part = if name.contains(wanted) { LIKENESS_OF_A_PART } else { 0.0 };
    strsim::jaro_winkler(wanted, name).max(strsim::jaro_winkler(wanted, &reversed)).max(as_part)
}
