//! The one test of whether a new record or file says all that an old one said, so that it may take its place.

use std::path::Path;

use encoding_rs::Encoding;

use super::shelf::Shelf;
use crate::corpus::input::{Flow, read_file};
use crate::game::GameView;
use crate::game::compare::{Outline, TreeChange};
use crate::game::edit::change::remove_review;
use crate::game::edit::{ProvenDraft, RewriteError};
use crate::record::Record;
use crate::record::raw::Content;

/// When the old record's review by sgfkit need not be in the new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OldReview {
    YieldsToDeeper,
    /// For `review`, which only puts a shallower one in its place when it is forced to.
    YieldsToAny,
    Ignored,
}

/// What would be lost, in words that follow `it has`. `None` if nothing would.
pub fn loss(old: &GameView<'_>, new: &GameView<'_>, review: OldReview) -> Option<String> {
    const ANOTHER: &str = "another game";
    if bytes(old).is_some() && bytes(old) == bytes(new) {
        return None;
    }
    let Some((old_record, new_record)) = old.record().zip(new.record()) else { return Some(ANOTHER.to_owned()) };
    let depth = |record: &Record<'_>| record.review_header().map(|header| header.visits);
    let yields = match review {
        OldReview::YieldsToDeeper => depth(new_record) > depth(old_record) && !new_record.has_stale_review(),
        OldReview::YieldsToAny => depth(new_record).is_some(),
        OldReview::Ignored => true,
    };
    let old_outline = match yields && depth(old_record).is_some() {
        true => without_review(old, old_record),
        false => Outline::of(old_record),
    };
    match (old_outline, Outline::of(new_record)) {
        (Ok(old), Ok(new)) => old.changes(&new).iter().find(|change| change.is_lost).map(TreeChange::subject),
        _ => Some("a game that is too large to compare".to_owned()),
    }
}

fn bytes<'a>(game: &GameView<'a>) -> Option<&'a [u8]> {
    if let Content::Bytes(bytes) = game.raw.content { Some(bytes.trim_ascii()) } else { None }
}

fn without_review<'a>(game: &'a GameView<'a>, record: &Record<'a>) -> Result<Outline, RewriteError> {
    let bare = ProvenDraft::copy(game, record)?.then(game, |edits, record| {
        remove_review(edits, record);
        Ok(())
    })?;
    bare.read(game, |_, record| Outline::of(record))
}

impl Shelf {
    /// The first thing that the file at `old` has and these games lack, in words that follow `it has`.
    pub fn first_loss(
        &self,
        old: &Path,
        encoding: Option<&'static Encoding>,
        review: OldReview,
    ) -> std::io::Result<Option<String>> {
        let mut outcome = Ok(None);
        _ = read_file(old, encoding, &mut |game| {
            outcome = self.loss_of(game, review);
            if matches!(outcome, Ok(None)) { Flow::Continue(()) } else { Flow::Break(()) }
        });
        outcome
    }

    fn loss_of(&self, old: &GameView<'_>, review: OldReview) -> std::io::Result<Option<String>> {
        if bytes(old).is_some_and(<[u8]>::is_empty) {
            return Ok(None);
        }
        let mut first = None;
        for place in self.counterparts(old) {
            match self.read(place, old.profile, |new| loss(old, new, review))? {
                Some(loss) => _ = first.get_or_insert(loss),
                None => return Ok(None),
            }
        }
        let loss = first.unwrap_or_else(|| "a game".to_owned());
        Ok(Some(if old.raw.number > 1 { format!("{loss} (game {})", old.raw.number) } else { loss }))
    }
}
