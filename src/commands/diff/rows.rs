//! What `diff` gives: the differences of each game, and their totals.

use std::collections::BTreeMap;

use crate::corpus::table::{FileName, row};
use crate::game::compare::{ChangeKind, TreeChange};

row! {
    /// A row of `sgfkit diff`.
    pub struct DifferenceRow<'a> {
        /// `added`, `removed` or `renamed` for a game, or else `header`, `moves`, `commentary` or `analysis`.
        change: &'static str,
        /// The file on the new side. Empty for a game that was removed.
        file: FileName<'a>,
        /// The game's number in that file, from 1.
        game: Option<u32>,
        /// The file on the old side. Empty for a game that was added.
        old_file: FileName<'a>,
        /// The game's number in that file, from 1.
        old_game: Option<u32>,
        /// Empty on the main line. The variations are numbered in file order, as the new side has them if it does.
        variation: Option<u32>,
        /// The number of the move concerned, or of the first of a run. 0 is the start.
        r#move: Option<u32>,
        /// The property, such as `RE` or `C`. Empty for moves, a variation or a whole game.
        property: &'a str,
        /// What the old side says.
        old: &'a str,
        /// What the new side says. Its points are named as if the board had not been turned.
        new: &'a str,
        /// The new side lacks something that the old one said.
        lost: bool,
    }
}

/// A game, by its file and its number there.
#[derive(Clone, Debug)]
pub(crate) struct GamePlace {
    pub file: String,
    pub game: u32,
}

/// The differences of one game.
#[derive(Clone, Debug)]
pub struct ChangedGame {
    pub(crate) old: Option<GamePlace>,
    pub(crate) new: Option<GamePlace>,
    pub(crate) changes: Vec<TreeChange>,
}

impl ChangedGame {
    /// A row for each.
    pub fn rows(&self) -> impl Iterator<Item = DifferenceRow<'_>> {
        let [old, new] = [&self.old, &self.new].map(Option::as_ref);
        self.changes.iter().map(move |change| DifferenceRow {
            change: change.kind.name(),
            file: FileName(new.map_or("", |place| &place.file)),
            game: new.map(|place| place.game),
            old_file: FileName(old.map_or("", |place| &place.file)),
            old_game: old.map(|place| place.game),
            variation: change.variation,
            r#move: change.move_number,
            property: &change.property,
            old: &change.old,
            new: &change.new,
            lost: change.is_lost,
        })
    }
}

/// What [`diff`](super::diff) gave.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DiffSummary {
    /// How many games have a row.
    pub games: u64,
    /// How many rows there are of each kind.
    pub changes: BTreeMap<ChangeKind, u64>,
    /// How many of them are losses.
    pub losses: u64,
}

impl DiffSummary {
    pub(crate) fn add(&mut self, game: &ChangedGame) {
        self.games += u64::from(!game.changes.is_empty());
        for change in &game.changes {
            *self.changes.entry(change.kind).or_default() += 1;
            self.losses += u64::from(change.is_lost);
        }
    }
}
