//! A changed game, before and after it has been read back. Nothing is written that has not been.

use std::ops::Deref;
use std::sync::Arc;

use encoding_rs::Encoding;

use super::meaning::Meaning;
use super::write_out::write_out;
use super::{RewriteError, TextEdits};
use crate::game::{Depth, GameReader, GameView, Profile};
use crate::record::raw::{Content, RawGame};
use crate::record::sgf::Tree;
use crate::record::{Record, RuleOverrides};

/// The source is named first, then the values are written, and then what was assumed about them.
const MOST_WRITINGS_OUT: usize = 4;

/// A game after its changes, which may not yet mean what was intended.
#[derive(Clone)]
pub struct Draft {
    pub text: String,
    /// In the record's own charset if that can hold the text, or else in UTF-8.
    pub bytes: Vec<u8>,
    pub encoding: &'static Encoding,
    pub is_changed: bool,
    /// The whole text was encoded anew.
    pub is_recoded: bool,
    /// Bytes that could not be decoded are gone, and the record does not say what they were.
    pub loses_bytes: bool,
    /// What its tree must be like when it is read back.
    pub(super) shape: Option<Shape>,
}

/// Recovery from damaged syntax depends on what surrounds the damage, so a change may have more effect than was meant.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub nodes: usize,
    pub is_well_formed: bool,
}

impl Shape {
    fn fits(self, tree: Tree<'_>) -> bool {
        tree.nodes().len() == self.nodes && (tree.is_well_formed() || !self.is_well_formed)
    }
}

/// A game that reads back as intended. Only [`Draft::prove`] makes one.
#[derive(Clone)]
pub struct ProvenDraft {
    draft: Draft,
    /// Something that the record only implied has been written out.
    pub has_written_out: bool,
}

impl Draft {
    /// Of a game that is as it was.
    pub(super) fn new(text: String, bytes: Vec<u8>, encoding: &'static Encoding) -> Draft {
        Draft { text, bytes, encoding, is_changed: false, is_recoded: false, loses_bytes: false, shape: None }
    }

    /// Reads the result as a game of its own. `original` is the game that it was made from.
    pub fn read<T>(
        &self,
        original: &GameView<'_>,
        visit: impl for<'g> FnOnce(&'g GameView<'g>, &Record<'g>) -> Result<T, RewriteError>,
    ) -> Result<T, RewriteError> {
        self.read_up_to(Depth::Checks, original, visit)
    }

    pub(super) fn read_up_to<T>(
        &self,
        depth: Depth,
        original: &GameView<'_>,
        visit: impl for<'g> FnOnce(&'g GameView<'g>, &Record<'g>) -> Result<T, RewriteError>,
    ) -> Result<T, RewriteError> {
        let fits = |record: &&Record<'_>| self.shape.is_none_or(|shape| shape.fits(record.tree));
        if depth == Depth::Record && self.reads_as(original) {
            return visit(original, original.record().filter(fits).ok_or(RewriteError::Damaged)?);
        }
        let source = Arc::new(original.raw.source.rewritten());
        let raw = RawGame { source: &source, content: Content::Bytes(&self.bytes), ..original.raw };
        let profile =
            Profile { encoding: Some(self.encoding), levels: original.findings.levels(), ..Profile::default() };
        GameReader::new(None, None).read_up_to(raw, &profile, depth, |game, record| {
            visit(game, record.filter(fits).ok_or(RewriteError::Damaged)?)
        })
    }

    /// Whether it is still the original, and that was read with no settings that a draft is read without.
    fn reads_as(&self, original: &GameView<'_>) -> bool {
        let Profile { rules, aliases, .. } = original.profile;
        let is_plainly_read =
            *rules == RuleOverrides::default() && aliases.is_none() && original.raw.source.format.is_none();
        is_plainly_read
            && self.has_bytes_of(original)
            && self.encoding == original.encoding
            && self.text == original.sgf
    }

    fn has_bytes_of(&self, original: &GameView<'_>) -> bool {
        !original.raw.source.was_utf16 && matches!(original.raw.content, Content::Bytes(bytes) if bytes == self.bytes)
    }

    /// Makes further changes, which see those made so far. Also returns what `change` does.
    pub fn then_with<T>(
        &self,
        original: &GameView<'_>,
        change: impl FnOnce(&mut TextEdits<'_>, &Record<'_>) -> Result<T, RewriteError>,
    ) -> Result<(Draft, T), RewriteError> {
        self.read_up_to(Depth::Record, original, |game, record| {
            let mut edits = TextEdits::new(game, record);
            let made = change(&mut edits, record)?;
            Ok((self.after(edits, original)?, made))
        })
    }

    /// `edits` are of this draft as it was read back.
    pub(super) fn after(&self, edits: TextEdits<'_>, original: &GameView<'_>) -> Result<Draft, RewriteError> {
        let mut next = edits.finish()?;
        // A later change may undo an earlier one.
        next.is_changed = (next.is_changed || self.is_changed) && !next.has_bytes_of(original);
        next.is_recoded |= self.is_recoded;
        next.loses_bytes |= self.loses_bytes;
        Ok(next)
    }

    pub fn then(
        &self,
        original: &GameView<'_>,
        change: impl FnOnce(&mut TextEdits<'_>, &Record<'_>) -> Result<(), RewriteError>,
    ) -> Result<Draft, RewriteError> {
        Ok(self.then_with(original, change)?.0)
    }

    /// Reads the game back and compares it with `wanted`. What no longer reads so is written out if it can be.
    pub fn prove(self, original: &GameView<'_>, wanted: &Meaning) -> Result<ProvenDraft, RewriteError> {
        let mut draft = self;
        for writings in 0..=MOST_WRITINGS_OUT {
            let next = draft.read_up_to(Depth::Record, original, |game, record| {
                let lost = wanted.differences(record);
                if lost.is_empty() {
                    return Ok(None);
                }
                let mut edits = TextEdits::new(game, record);
                write_out(wanted, &lost, &mut edits, record);
                draft.after(edits, original).map(Some)
            })?;
            match next {
                None => return Ok(ProvenDraft { draft, has_written_out: writings > 0 }),
                Some(next) if next.text == draft.text => break,
                Some(next) => draft = next,
            }
        }
        Err(RewriteError::Entangled)
    }
}

impl ProvenDraft {
    /// The game as it is, but as SGF in UTF-8 if it was in another format or in UTF-16.
    pub fn copy<'a>(game: &'a GameView<'a>, record: &Record<'a>) -> Result<ProvenDraft, RewriteError> {
        match TextEdits::new(game, record).finish()? {
            draft if draft.is_changed => draft.prove(game, &Meaning::of(record)),
            draft => Ok(ProvenDraft { draft, has_written_out: false }),
        }
    }

    /// Makes a further change, which returns what the game is then to mean, or `None` if the same as before.
    pub fn change<M: Into<Option<Meaning>>>(
        &self,
        original: &GameView<'_>,
        change: impl FnOnce(&mut TextEdits<'_>, &Record<'_>) -> Result<M, RewriteError>,
    ) -> Result<ProvenDraft, RewriteError> {
        let (draft, wanted) = self.draft.then_with(original, |edits, record| {
            let wanted = change(edits, record)?.into();
            Ok(wanted.or_else(|| (!edits.is_empty()).then(|| Meaning::of(record))))
        })?;
        // The same bytes with the same meaning have been proven already.
        let Some(wanted) = wanted else { return Ok(ProvenDraft { draft, ..*self }) };
        let next = draft.prove(original, &wanted)?;
        Ok(ProvenDraft { has_written_out: self.has_written_out || next.has_written_out, ..next })
    }

    /// Makes a further change that must not alter what the game means.
    pub fn restate(
        &self,
        original: &GameView<'_>,
        change: impl FnOnce(&mut TextEdits<'_>, &Record<'_>) -> Result<(), RewriteError>,
    ) -> Result<ProvenDraft, RewriteError> {
        self.change(original, |edits, record| change(edits, record).map(|()| None))
    }

    pub fn in_utf8(&self, original: &GameView<'_>) -> Result<ProvenDraft, RewriteError> {
        self.restate(original, |edits, _| {
            edits.convert_to_utf8();
            Ok(())
        })
    }

    pub fn into_text(self) -> String {
        self.draft.text
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.draft.bytes
    }
}

impl Deref for ProvenDraft {
    type Target = Draft;

    fn deref(&self) -> &Draft {
        &self.draft
    }
}
