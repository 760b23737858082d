//! What lies where a review writes. It goes on from there, so that no review is made twice and nobody's work is lost.

use std::io;
use std::path::Path;

use super::question::Question;
use super::stored::Review;
use crate::corpus::input::{Flow, Inputs, read_walked_file};
use crate::corpus::output::{OldReview, OutputError, Shelf, loss, mirrored_path};
use crate::corpus::rewriting::RewriteOptions;
use crate::corpus::{Corpus, RunError};
use crate::game::{Game, GameView};
use crate::record::raw::{Content, InputFile};
use crate::record::sgf::stands_alone;

#[derive(Default)]
pub struct EarlierOutput {
    pub shelf: Shelf,
    is_folder: bool,
    /// Only its reviews are wanted.
    is_overwritten: bool,
}

/// The record in the output that one of the input is to replace.
pub struct Counterpart {
    /// On the shelf.
    pub place: usize,
    pub has_review: bool,
    /// The record itself, if it says all that the input's does. It is then reviewed in place of that.
    pub fuller: Option<Game>,
}

impl EarlierOutput {
    /// Reads the target's file or folder, if it exists.
    pub fn at(rewriting: &RewriteOptions, corpus: &Corpus) -> Result<EarlierOutput, RunError> {
        let target = &rewriting.target;
        let is_folder = target.folder().is_some();
        let mut earlier = EarlierOutput { is_folder, is_overwritten: rewriting.overwrites, ..EarlierOutput::default() };
        let file = target.file().filter(|file| file.as_os_str() != "-" && file.is_file());
        let Some(path) = file.or(target.folder().filter(|folder| folder.is_dir())) else { return Ok(earlier) };
        let mut outcome = Ok(());
        Inputs { paths: vec![path.clone()], ..Inputs::default() }.walk(&mut |entry| {
            read_walked_file(entry, corpus.profiles().usual.encoding, &mut |game| {
                outcome = corpus.ensure_not_stopped().and_then(|()| earlier.add(game, path));
                if outcome.is_ok() { Flow::Continue(()) } else { Flow::Break(()) }
            })
        })?;
        outcome.map(|()| earlier)
    }

    fn add(&mut self, game: &GameView<'_>, path: &Path) -> Result<(), RunError> {
        let can_be_written = match game.raw.content {
            Content::Bytes(bytes) if bytes.trim_ascii().is_empty() => return Ok(()),
            Content::Bytes(bytes) => game.tree.is_some() && game.raw.source.format.is_none() && stands_alone(bytes),
            Content::Fault(_) => false,
        };
        if self.is_written_again() && !can_be_written {
            let cause = "it has something that is no whole game in SGF".to_owned();
            return Err(OutputError::WouldLose(path.to_owned(), cause).into());
        }
        Ok(self.shelf.add(game)?)
    }

    /// Whether its games go into the new file too, unless one of the input replaces them.
    pub fn is_written_again(&self) -> bool {
        !self.is_folder && !self.is_overwritten
    }

    /// Whether the game would be written to the file that the one in this place is in.
    fn is_in_the_way(&self, place: usize, game: &GameView<'_>) -> bool {
        let path = |source: &InputFile| mirrored_path(source).with_extension("");
        !self.is_overwritten && (!self.is_folder || path(self.shelf.source(place)) == path(game.raw.source))
    }

    /// `None` if there is none, or if each of the two has something that the other lacks.
    pub fn counterpart(&self, game: &GameView<'_>) -> io::Result<Option<Counterpart>> {
        for place in self.shelf.counterparts(game).into_iter().filter(|&place| self.is_in_the_way(place, game)) {
            let found = self.shelf.read(place, game.profile, |old| {
                let has_review = old.record().is_some_and(|record| record.review_header().is_some());
                let is_fuller = loss(game, old, OldReview::Ignored).is_none();
                let fuller = is_fuller.then(|| Game::of(old).ok()).flatten();
                (is_fuller || loss(old, game, OldReview::Ignored).is_none()).then_some(Counterpart {
                    place,
                    has_review,
                    fuller,
                })
            })?;
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// The deepest review that answers the question, in the output or in the game of the input.
    pub fn deepest_review(&self, game: &GameView<'_>, question: &Question) -> io::Result<Option<Review>> {
        let answer = |game: &GameView<'_>| {
            let record = game.record()?;
            let asked = record.review_header().and_then(|_| Question::of(game, record).ok());
            asked.filter(|asked| asked.key() == question.key()).and_then(|asked| Review::read(record, &asked))
        };
        let mut reviews = vec![answer(game)];
        for place in self.shelf.counterparts(game) {
            reviews.push(self.shelf.read(place, game.profile, answer)?);
        }
        Ok(reviews.into_iter().flatten().max_by_key(|review| review.header.visits))
    }
}
