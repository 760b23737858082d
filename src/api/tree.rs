//! From a game to a tree that can be changed, and back.

use crate::game::Game;
use crate::game::edit::{GameTree, RewriteError};

impl Game {
    /// A copy of its tree, to change.
    ///
    /// # Errors
    ///
    /// If it has more than a million nodes, or git has left both sides of a conflict among them.
    pub fn edit(&self) -> Result<GameTree, RewriteError> {
        GameTree::of(self)
    }
}

impl GameTree {
    /// The game as it is now. What was not changed keeps its text, unless the record's syntax was damaged.
    ///
    /// # Errors
    ///
    /// If it would not read back as this tree, or as a game of Go.
    pub fn to_game(&self) -> Result<Game, RewriteError> {
        let sgf = self.write()?.text;
        self.source().map_or_else(|| sgf.parse(), |source| source.with_sgf(&sgf)).map_err(|_| RewriteError::Value)
    }
}
