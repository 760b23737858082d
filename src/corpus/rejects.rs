//! The table of `--rejects`.

use super::duplicates::Member;
use super::table::{FileName, row};
use super::{Admission, Corpus, RunError, RunTotals};
use crate::corpus::duplicates::field_names;
use crate::game::GameView;
use crate::record::Record;
use crate::record::diagnostic::Severity;
use crate::record::diagnostic::text::{Counted, game_name};

row! {
    /// A row of `--rejects`: why a game was left out, or did not get its change.
    #[derive(Default)]
    pub struct RejectRow<'a> {
        /// The file, or `games.zip!/a.sgf` for a member of an archive.
        file: FileName<'a>,
        /// The game's number in its file, from 1.
        game: u32,
        /// `unreadable`, `invalid`, `too-large`, `duplicate`, `in-archive`, `no-problem`, or the name of the filter that the game failed. From `edit`, `fix` and `mend` it is `unreadable`, `not-changed` or `file-left-alone`. For [training batches](python.md#games-that-are-left-out) it may also be `other-size`, `illegal-move`, `no-moves` or `komi`.
        reason: &'a str,
        /// The worst finding, the obstacle to the change, or the record that is kept instead and what this one has beyond it.
        detail: String,
        /// The file of the record that is kept instead, or that the archive has.
        kept_file: FileName<'a>,
        /// That game's number in its file.
        kept_game: Option<u32>,
        /// How this record relates to that one, as in `dedupe`.
        kind: &'static str,
        /// How many more stones are played in this record than in that one.
        more_moves: Option<u32>,
        /// The header fields that this record has and that one lacks.
        more_header: String,
        /// This record has a comment, a variation or markup that the other lacks.
        more_commentary: Option<bool>,
    }
}

impl<'a> RejectRow<'a> {
    pub(crate) fn new(file: &'a str, game: u32, reason: &'a str, detail: String) -> RejectRow<'a> {
        RejectRow { file: FileName(file), game, reason, detail, ..RejectRow::default() }
    }

    pub(crate) fn duplicate(member: &'a Member, kept: &'a Member) -> RejectRow<'a> {
        let more_moves = member.stones_beyond(kept);
        let more_header = member.fields_beyond(kept);
        let mut detail = format!("of {}", game_name(&kept.description.file, kept.description.game));
        if kept.is_archived() {
            detail = format!("the archive has it as {}", game_name(&kept.description.file, kept.description.game));
            if more_moves > 0 {
                detail += &format!("; this record is longer by {}", Counted(more_moves.into(), "move"));
            }
            if member.is_sounder_than(kept) {
                detail += "; this record has no errors and that one has";
            }
            if !more_header.is_empty() {
                detail += &format!("; this record has more in its header: {}", field_names(&more_header, ", "));
            }
        }
        let more_commentary = member.has_commentary_beyond(kept);
        if more_commentary {
            detail += "; this record has more commentary";
        }
        RejectRow {
            more_commentary: Some(more_commentary),
            file: FileName(&member.description.file),
            game: member.description.game,
            reason: if kept.is_archived() { "in-archive" } else { "duplicate" },
            detail,
            kept_file: FileName(&kept.description.file),
            kept_game: Some(kept.description.game),
            kind: member.kinship.name(),
            more_moves: Some(more_moves),
            more_header: field_names(&more_header, " "),
        }
    }
}

/// Gives a row for each game that is unreadable or that the corpus does not take.
///
/// The functions are those of [`export_games`](crate::export_games). Only [`select`](crate::select()) and
/// [`dedupe`](crate::dedupe()) say which record is kept for a duplicate.
///
/// # Errors
///
/// If the run as a whole fails, or `take` does.
pub fn rejects<T: Default + Send + 'static>(
    corpus: &Corpus,
    add: impl Fn(&RejectRow<'_>, &mut T) + Sync,
    take: impl FnMut(T) -> Result<(), RunError>,
) -> Result<RunTotals, RunError> {
    rejects_by(corpus, |_| None, add, take)
}

/// As [`rejects`], for a workflow that may have its own reason to leave out a game that is taken.
pub fn rejects_by<T: Default + Send + 'static>(
    corpus: &Corpus,
    judge: impl Fn(&GameView<'_>) -> Option<Rejection> + Sync,
    add: impl Fn(&RejectRow<'_>, &mut T) + Sync,
    take: impl FnMut(T) -> Result<(), RunError>,
) -> Result<RunTotals, RunError> {
    let add_game = |game: &GameView<'_>, admission, made: &mut T| {
        let rejection = match admitted(game, admission) {
            Err(rejection) => Some(rejection),
            Ok(_) if admission == Admission::Duplicate => Some(("duplicate", String::new())),
            Ok(_) => judge(game),
        };
        if let Some((reason, detail)) = rejection {
            add(&RejectRow::new(&game.raw.source.name, game.raw.number, reason, detail), made);
        }
    };
    corpus.describing(Severity::Warning).fold_all(add_game, take)
}

/// A reason, and what there is to add to it.
pub type Rejection = (&'static str, String);

/// The record of a game that is readable and passes the filters.
pub fn admitted<'a>(game: &GameView<'a>, admission: Admission) -> Result<&'a Record<'a>, Rejection> {
    let record = game.record().ok_or_else(|| ("unreadable", game.worst_message().to_owned()))?;
    match admission {
        Admission::Filtered(filter) => Err((filter, String::new())),
        Admission::Taken | Admission::Duplicate => Ok(record),
    }
}
