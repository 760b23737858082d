//! A changed game, before and after it has been read back. Nothing is written that has not been.

use std::ops::Deref;
use std::sync::Arc;

use encoding_rs::Encoding;

use super::meaning::Meaning;
use super::write_out::write_out;
use super::{RewriteError, TextEdits};
use crate::game::{GameReader, GameView, Profile};
use crate::record::Record;
use crate::record::raw::{Content, RawGame};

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
        Draft { text, bytes, encoding, is_changed: false, is_recoded: false, loses_bytes: false }
    }

    /// Reads the result as a game of its own. `original` is the game that it was made from.
    pub fn read<T>(
        &self,
        original: &GameView<'_>,
        visit: impl for<'g> FnOnce(&'g GameView<'g>, &Record<'g>) -> Result<T, RewriteError>,
    ) -> Result<T, RewriteError> {
        let source = Arc::new(original.raw.source.rewritten());
        let raw = RawGame { source: &source, content: Content::Bytes(&self.bytes), ..original.raw };
        let profile =
            Profile { encoding: Some(self.encoding), levels: original.findings.levels(), ..Profile::default() };
        GameReader::new(None, None).read(raw, &profile, |game| visit(game, game.record().ok_or(RewriteError::Damaged)?))
    }

    /// Makes further changes, which see those made so far. Also returns what `change` does.
    pub fn then_with<T>(
        &self,
        original: &GameView<'_>,
        change: impl FnOnce(&mut TextEdits<'_>, &Record<'_>) -> Result<T, RewriteError>,
    ) -> Result<(Draft, T), RewriteError> {
        self.read(original, |game, record| {
            let mut edits = TextEdits::new(game, record);
            let made = change(&mut edits, record)?;
            let mut next = edits.finish()?;
            // A later change may undo an earlier one.
            let is_as_read = matches!(original.raw.content, Content::Bytes(bytes) if bytes == next.bytes);
            next.is_changed = (next.is_changed || self.is_changed) && (!is_as_read || original.raw.source.was_utf16);
            next.is_recoded |= self.is_recoded;
            next.loses_bytes |= self.loses_bytes;
            Ok((next, made))
        })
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
            let (next, is_faithful) = draft.then_with(original, |edits, record| {
                let lost = wanted.differences(record);
                if !lost.is_empty() {
                    write_out(wanted, &lost, edits, record);
                }
                Ok(lost.is_empty())
            })?;
            if is_faithful {
                return Ok(ProvenDraft { draft, has_written_out: writings > 0 });
            } else if next.text == draft.text {
                break;
            }
            draft = next;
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

    /// Makes a further change, which returns what the game is then to mean.
    pub fn change(
        &self,
        original: &GameView<'_>,
        change: impl FnOnce(&mut TextEdits<'_>, &Record<'_>) -> Result<Meaning, RewriteError>,
    ) -> Result<ProvenDraft, RewriteError> {
        let (draft, wanted) = self.draft.then_with(original, change)?;
        let next = draft.prove(original, &wanted)?;
        Ok(ProvenDraft { has_written_out: self.has_written_out || next.has_written_out, ..next })
    }

    /// Makes a further change that must not alter what the game means.
    pub fn restate(
        &self,
        original: &GameView<'_>,
        change: impl FnOnce(&mut TextEdits<'_>, &Record<'_>) -> Result<(), RewriteError>,
    ) -> Result<ProvenDraft, RewriteError> {
        self.change(original, |edits, record| change(edits, record).map(|()| Meaning::of(record)))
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
