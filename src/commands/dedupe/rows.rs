//! The tables of `dedupe`, and the same in words.

use std::fmt;

use crate::corpus::duplicates::{Alias, Member, describe_difference, field_names};
use crate::corpus::table::{FileName, row};
use crate::record::diagnostic::text::{Counted, game_name, harmless};

row! {
    /// A row of `sgfkit dedupe`. It displays as a line of its text.
    pub struct DuplicateRow<'a> {
        /// The records of one game share this number.
        group: u64,
        /// The file, or `games.zip!/a.sgf` for a member of an archive.
        file: FileName<'a>,
        /// The game's number in its file, from 1.
        game: u32,
        /// How the record relates to the one that is kept: `identical`, `symmetric`, `truncated`, `longer` or `similar`.
        kind: &'static str,
        /// This is the preferred record of the game, or else the most complete.
        keep: bool,
        /// The moves of the main line.
        moves: u32,
        /// The header fields in which it contradicts the kept record.
        conflicts: String,
        /// The first move at which a `similar` record parts from the kept one; 0 if the starting stones differ.
        first_difference: Option<u32>,
        /// It has a comment, a variation or markup that the kept record lacks.
        more_commentary: bool,
    }
}

row! {
    /// A row of `sgfkit dedupe --table aliases`. It displays as a line of its text.
    pub struct AliasRow<'a> {
        /// The player's name in the preferred records, or else in most of the kept ones.
        name: &'a str,
        /// Another name of that player.
        alias: &'a str,
        /// How many games were recorded both with the alias and with one other name of the player.
        games: u32,
        /// A record that has the alias.
        file: FileName<'a>,
        /// That game's number in its file.
        game: u32,
        /// A record of the same game that has the other name.
        other_file: FileName<'a>,
        /// That game's number in its file.
        other_game: u32,
    }
}

impl<'a> DuplicateRow<'a> {
    pub(super) fn new(group: u64, member: &'a Member, kept: &Member) -> DuplicateRow<'a> {
        DuplicateRow {
            group,
            file: FileName(&member.description.file),
            game: member.description.game,
            kind: member.kinship.name(),
            keep: member.is_kept,
            moves: member.description.moves,
            conflicts: field_names(&member.conflicts(kept), " "),
            more_commentary: member.has_commentary_beyond(kept),
            first_difference: member.kinship.first_difference(),
        }
    }
}

impl fmt::Display for DuplicateRow<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut remarks = vec![Counted(self.moves.into(), "move").to_string()];
        remarks.extend(self.first_difference.map(describe_difference));
        if !self.conflicts.is_empty() {
            remarks.push(format!("conflicts in {}", self.conflicts.replace(' ', ", ")));
        }
        if self.more_commentary {
            remarks.push("has commentary that the kept record lacks".to_owned());
        }
        let kind = if self.keep { "keep" } else { self.kind };
        write!(f, "{kind:<9}  {}  ({})", game_name(self.file.0, self.game), remarks.join("; "))
    }
}

impl AliasRow<'_> {
    pub(super) fn new(Alias { name, alias, games, example: [own, other] }: &Alias) -> AliasRow<'_> {
        AliasRow {
            name,
            alias,
            games: *games,
            file: FileName(&own.file),
            game: own.game,
            other_file: FileName(&other.file),
            other_game: other.game,
        }
    }
}

impl fmt::Display for AliasRow<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is also {}  ({})", harmless(self.name), harmless(self.alias), Counted(self.games.into(), "game"))
    }
}
