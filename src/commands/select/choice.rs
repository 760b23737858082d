//! What becomes of one game, apart from its duplicates.

use std::collections::HashMap;
use std::sync::Arc;

use super::{SelectOptions, naming};
use crate::corpus::duplicates::Completion;
use crate::corpus::filter::Filter;
use crate::corpus::output::{ChosenName, Written};
use crate::corpus::{Admission, Rejection, admitted};
use crate::game::GameView;
use crate::game::compare::{Field, RecordId};
use crate::game::edit::change::{self, Change};
use crate::game::edit::{ProvenDraft, RewriteError, fix, for_collection};
use crate::record::Record;
use crate::record::diagnostic::Verdict;
use crate::record::raw::{Content, InputFile};

pub type Completions = HashMap<RecordId, Vec<Completion>>;

/// What would become of a game if it had no duplicate.
pub struct Choice {
    pub source: Arc<InputFile>,
    pub number: u32,
    /// It passes the filters, so it has been compared with the others.
    pub is_admitted: bool,
    pub game: Result<Selected, Rejection>,
    /// Its mistakes that give no problem.
    pub unanswered: u64,
}

pub struct Selected {
    /// The game, or its problems.
    pub files: Vec<(Written, Option<ChosenName>)>,
    pub is_completed: bool,
}

impl SelectOptions {
    pub(super) fn admit<'a>(&self, game: &GameView<'a>, admission: Admission) -> Result<&'a Record<'a>, Rejection> {
        let record = admitted(game, admission)?;
        if self.only_valid && game.verdict() == Verdict::Invalid {
            return Err(("invalid", game.worst_message().to_owned()));
        }
        Ok(record)
    }

    pub(super) fn choose(
        &self,
        game: &GameView<'_>,
        admission: Admission,
        completions: &Completions,
        filter: &Filter,
    ) -> Choice {
        let admitted = self.admit(game, admission);
        let is_admitted = admitted.is_ok();
        let own = (!completions.is_empty()).then(|| completions.get(&RecordId::of(game))).flatten();
        let select = |record| self.select(game, record, own.map_or(&[], Vec::as_slice));
        let reject = |error: RewriteError| {
            (if error == RewriteError::TooLarge { "too-large" } else { "not-changed" }, error.to_string())
        };
        let mut unanswered = 0;
        let selected = admitted.and_then(|record| match self.writes_mistakes {
            true => self.problems(game, record, filter, &mut unanswered),
            false => select(record).map_err(reject),
        });
        Choice { source: Arc::clone(game.raw.source), number: game.raw.number, is_admitted, game: selected, unanswered }
    }

    fn select<'a>(
        &self,
        game: &'a GameView<'a>,
        record: &Record<'a>,
        completions: &[Completion],
    ) -> Result<Selected, RewriteError> {
        let mut rewritten = self.rewrite(game, record)?;
        // A value that cannot be understood is still the record's own, but an assumed komi is not.
        let lacks =
            |field: Field| record.header.get(field.id()).is_none() || field == Field::Komi && record.komi_assumed;
        let mut filled: Vec<_> = completions.iter().filter(|new| lacks(new.field)).collect();
        if !filled.is_empty() {
            let start = rewritten.clone().map_or_else(|| ProvenDraft::copy(game, record), Ok);
            let keeps_bytes = |completed: &ProvenDraft| rewritten.is_some() || !completed.loses_bytes;
            match start.and_then(|start| complete(&filled, start, game, record)).ok().filter(keeps_bytes) {
                Some(completed) => rewritten = Some(completed),
                None => filled.clear(),
            }
        }
        let mut written = match (rewritten, game.raw.content) {
            (Some(rewritten), _) => Written::new(game, rewritten.into_bytes(), true),
            (None, Content::Bytes(bytes)) => Written::new(game, bytes.to_vec(), false),
            (None, Content::Fault(_)) => return Err(RewriteError::Damaged),
        };
        if self.name.is_some() {
            written.bytes = [written.bytes.trim_ascii(), b"\n"].concat();
        }
        let name = self.name.as_ref().map(|template| naming::name(template, game, &filled));
        Ok(Selected { files: vec![(written, name)], is_completed: !filled.is_empty() })
    }

    /// The game as SGF. `None` if its own bytes will do.
    fn rewrite<'a>(&self, game: &'a GameView<'a>, record: &Record<'a>) -> Result<Option<ProvenDraft>, RewriteError> {
        let source = game.raw.source;
        let suits_destination = match (self.target.folder(), &self.name) {
            (Some(_), None) => true,
            (Some(_), Some(_)) => source.format.is_none(),
            // In a collection every game must be UTF-8 and well formed, or it would spoil the next.
            (None, _) => source.format.is_none() && fix::is_utf8(game) && record.tree.is_well_formed(),
        };
        let drops_variations = self.drops_variations && !record.variations.is_empty();
        let mut rewritten = if self.fixes {
            fix::repair(game, record)?.game
        } else if drops_variations || !suits_destination || source.was_utf16 {
            ProvenDraft::copy(game, record)?.restate(game, |edits, _| fix::lay_out(edits))?
        } else {
            return Ok(None);
        };
        if drops_variations {
            rewritten = change::apply(&[Change::StripVariations], rewritten, game, record)?.game;
        }
        if self.target.folder().is_none() { for_collection(rewritten, game).map(Some) } else { Ok(Some(rewritten)) }
    }
}

/// Fills in header fields, and says so in the game comment.
fn complete(
    filled: &[&Completion],
    start: ProvenDraft,
    game: &GameView<'_>,
    record: &Record<'_>,
) -> Result<ProvenDraft, RewriteError> {
    let name = |new: &&Completion| new.field.id().name();
    let names = filled.iter().map(name).collect::<Vec<_>>().join(", ");
    let settings = filled.iter().map(|new| Change::Set { name: name(new).to_owned(), text: new.value.clone() });
    let note = Change::Note(format!("Filled in from other records of this game: {names}"));
    Ok(change::apply(&settings.chain([note]).collect::<Vec<_>>(), start, game, record)?.game)
}
