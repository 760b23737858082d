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
}

impl Index {
    pub fn new() -> Result<Index> {
        Ok(Index { games: Vec::new(), sketches: Vec::new(), spool: Spool::new()? })
    }

    /// All games must have been copied for the same [`Comparison`].
    pub fn add(&mut self, copy: &GameCopy) -> Result<()> {
        self.games.push(copy.key);
        self.sketches.extend(copy.sketch);
        self.spool.push(&copy.play.bytes, &copy.description)
    }

    pub fn into_duplicates(mut self) -> Result<Duplicates> {
        let kept = grouping::kept_for_each(&self.games, self.sketches, &mut self.spool)?;
        Ok(Duplicates::new(self.games, kept, self.spool))
    }
}
