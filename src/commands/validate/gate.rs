//! The checks that the configuration asks for, and what a run over just the changed files does otherwise.

use std::collections::HashMap;
use std::sync::Arc;

use super::{BaselineUse, ValidateOptions, Validation};
use crate::corpus::{Corpus, RunError};
use crate::game::GameView;
use crate::game::compare::Fingerprint;

impl ValidateOptions {
    /// With what the configuration and the revision add.
    pub(super) fn for_corpus(&self, corpus: &Corpus) -> ValidateOptions {
        let mut options = self.clone();
        options.checks_duplicates |= corpus.checks_duplicates();
        if corpus.gate.checks_scores {
            options.scorer.get_or_insert_with(Arc::default);
        }
        if corpus.since.is_some() && options.checks_duplicates {
            options.against.extend(corpus.inputs().paths.iter().filter(|path| path.as_os_str() != "-").cloned());
        }
        options
    }
}

/// The corpus under the configuration of the revision if it fails that, so that a change cannot excuse itself.
pub fn strictest<'a>(corpus: &'a Corpus, options: &ValidateOptions) -> Result<&'a Corpus, RunError> {
    let Some(since) = &corpus.since else { return Ok(corpus) };
    if matches!(options.baseline, BaselineUse::Write(_)) {
        return Err(RunError::refused("a baseline is written for all the files, and not for those that have changed"));
    }
    let Some(earlier) = corpus.as_configured_before() else { return Ok(corpus) };
    let trial = earlier.unwatched();
    let checks_duplicates = options.checks_duplicates || !options.against.is_empty();
    let options = ValidateOptions { checks_duplicates, ..options.clone() };
    let worst = Validation::prepare(&trial, &options)?.run(|_| Ok(()))?.worst();
    if earlier.fail_on().is_none() || worst < earlier.fail_on() {
        return Ok(corpus);
    }
    let revision = &since.revision;
    corpus
        .warn(format_args!("the configuration has changed, and that of {revision} counts too; these are its findings"));
    Ok(earlier)
}

/// How many records of each game the changed files had before.
pub fn games_before(corpus: &Corpus) -> Result<HashMap<Fingerprint, usize>, RunError> {
    let mut counts = HashMap::new();
    let add = |game: &GameView<'_>, found: &mut Vec<_>| found.extend(game.record().map(Fingerprint::of));
    corpus.unwatched().before()?.unwatched().fold(add, |found| {
        found.into_iter().for_each(|game| *counts.entry(game).or_default() += 1);
        Ok(())
    })?;
    Ok(counts)
}
