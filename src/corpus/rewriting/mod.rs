//! Rewrites the games of a corpus, and says what became of each.

mod handling;
mod wording;
mod writer;

pub use handling::{ChangedGame, Decide, Decision, Fate, Handled, Purpose};
pub use wording::{remark, verb};
pub use writer::GameWriter;

use super::output::{OldReview, Target};
use super::rejects::RejectRow;
use super::{Corpus, RunError, RunTotals};
use crate::game::GameView;

/// Where rewritten games go. By default nowhere, so that a run only says what would change.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RewriteOptions {
    /// Where the games are written.
    pub target: Target,
    /// A file of the same name is replaced, whatever it holds.
    pub overwrites: bool,
    /// All is worked out for the target, but nothing is written.
    pub only_checks: bool,
    /// Nothing is written, and each change is told as a diff.
    pub shows_diff: bool,
}

/// What a run that rewrites games tells, in input order.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum RewriteNote<'a> {
    /// Whole lines for people, about what was changed or why not.
    Lines(&'a str),
    /// Whole lines about a change that could not be made.
    Failure(&'a str),
    /// A game that did not get its change.
    Rejected(&'a RejectRow<'a>),
}

type Tell<'a> = &'a mut dyn FnMut(RewriteNote<'_>) -> Result<(), RunError>;

/// What became of the games of a run.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct RewriteSummary {
    /// The games that were read.
    pub totals: RunTotals,
    /// Those that were changed, or would be.
    pub changed: u64,
    /// Those that did not get their change, and were not written.
    pub left: u64,
    /// Those that did not get their change, and were written as they are.
    pub copied: u64,
    /// Those among the two kinds for which the run has failed. An unreadable file or a doubtful repair is no failure.
    pub failed: u64,
    /// The files of the output folder that stay beside the new ones, for they have something that those lack.
    pub kept_files: u64,
    /// Those that the corpus does not take.
    pub passed_over: u64,
    /// Those of a file that the input names again, which is rewritten in place only once.
    pub reached_again: u64,
    /// Those that were converted from a charset that was guessed.
    pub recoded_on_guess: u64,
    /// The files that another program changed during the run, and that were left alone.
    pub changed_meanwhile: u64,
    /// The comments that name a point that has moved, or a colour that has been swapped.
    pub stale_comments: u64,
}

impl RewriteOptions {
    /// Whether nothing is written.
    pub fn is_dry(&self) -> bool {
        self.only_checks || self.shows_diff || self.target == Target::Nowhere
    }

    fn is_in_place(&self) -> bool {
        self.target == Target::InPlace
    }

    /// `decide` is called for each readable game that is taken.
    pub(crate) fn run(
        &self,
        corpus: &Corpus,
        purpose: Purpose,
        decide: Decide<'_>,
        tell: Tell<'_>,
    ) -> Result<RewriteSummary, RunError> {
        if self.is_in_place() {
            corpus.ensure_whole("the games of a file may be in different shards, so it cannot be changed in place")?;
        }
        let mut corpus = corpus.writing(self.target.file())?;
        let mut writer = GameWriter::open(&mut corpus, self, OldReview::YieldsToDeeper, tell)?;
        let add = |game: &GameView<'_>, admission, handled: &mut Vec<Handled>| {
            handled.push(self.handle(game, admission, purpose, decide));
        };
        let totals = corpus.fold_all(add, |handled| handled.into_iter().try_for_each(|one| writer.take(one)))?;
        writer.finish(&corpus, totals)
    }
}
