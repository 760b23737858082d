//! Finds the records that are of one game, and says how they differ.
//!
//! Memory holds a few numbers for each game; its moves and names wait in a temporary file.

mod aliases;
mod commentary;
mod copy;
mod covering;
#[cfg(feature = "cli")]
mod difference;
mod duplicates;
mod fields;
mod fingerprint;
mod grouping;
mod identity;
mod likeness;
mod representatives;
mod runs;
mod serial;
mod shelf;
mod sketch;
mod spool;
mod stones;
mod tree;

use std::io::Result;

pub use aliases::{Alias, aliases};
pub use copy::{Comparison, Description, GameCopy, RecordId, Standing};
pub use covering::{OldReview, loss};
#[cfg(feature = "cli")]
pub use difference::{Difference, MoveRun, PlayDifference, PointDifference, RecordedMove, Stretch, Transcript};
pub use duplicates::{Completion, DuplicateGroups, Duplicates, Kinship, Member};
pub use fields::Field;
pub use fingerprint::{DyerSignature, Fingerprint};
pub use identity::GameIdentity;
#[cfg(feature = "cli")]
pub use runs::RunKind;
pub use runs::runs;
pub use shelf::Shelf;
use sketch::Sketch;
use spool::Spool;
pub use stones::{Stone, Stones};

/// The games seen so far, numbered from 0 in the order that they were added.
pub struct Index {
    games: Vec<copy::Key>,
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
