//! Gathers the games among which duplicates are sought.

use std::io::Result;

use super::spool::Spool;
use super::{Duplicates, grouping};
use crate::game::compare::{GameCopy, Key, Sketch};

/// The games seen so far, numbered from 0 in the order that they were added.
pub struct Index {
    games: Vec<Key>,
    /// One for each game if similar records are sought, and otherwise none.
    sketches: Vec<Sketch>,
    spool: Spool,
    has_descriptions: bool,
}

impl Index {
    pub fn new() -> Result<Index> {
        Ok(Index { games: Vec::new(), sketches: Vec::new(), spool: Spool::new()?, has_descriptions: true })
    }

    /// Its duplicates only say which record is kept for which.
    pub fn without_descriptions() -> Result<Index> {
        Ok(Index { has_descriptions: false, ..Index::new()? })
    }

    /// All games must have been copied for the same [`Comparison`].
    pub fn add(&mut self, copy: &GameCopy) -> Result<()> {
        self.games.push(copy.key);
        self.sketches.extend(copy.sketch);
        self.spool.push(&copy.play.bytes, self.has_descriptions.then_some(&copy.description))
    }

    pub fn into_duplicates(mut self) -> Result<Duplicates> {
        let kept = grouping::kept_for_each(&self.games, self.sketches, &mut self.spool)?;
        Ok(Duplicates::new(self.games, kept, self.spool))
    }
}
