//! Keeps the games of one file apart, so that it reads back as that many games.

use encoding_rs::UTF_8;

use super::fix::close;
use super::{ProvenDraft, RewriteError};
use crate::game::GameView;
use crate::record::sgf::stands_alone;

/// The game closed, and in UTF-8, because other programs take one charset for a whole file.
pub fn for_collection(mut rewritten: ProvenDraft, original: &GameView<'_>) -> Result<ProvenDraft, RewriteError> {
    if rewritten.encoding != UTF_8 {
        rewritten = rewritten.in_utf8(original)?;
    }
    if original.tree.is_some_and(|tree| tree.is_cut_off()) || !stands_alone(&rewritten.bytes) {
        rewritten = rewritten.restate(original, |edits, _| {
            close(edits);
            Ok(())
        })?;
    }
    if stands_alone(&rewritten.bytes) { Ok(rewritten) } else { Err(RewriteError::Damaged) }
}
