//! The flags that choose one record of each game.

use std::path::Path;

use anyhow::{Result, ensure};

use super::InputArgs;
use super::filters::FilterArgs;
use super::misuse::Misuse;
use crate::corpus::{Corpus, CorpusOptions, Likeness, RunTotals};
use crate::record::diagnostic::text::Counted;

/// What counts as one game, and which record of it is kept.
#[derive(clap::Args, Debug)]
pub struct SimilarArgs {
    /// Also count transcriptions that differ in a few moves as one game
    #[arg(long, help_heading = "Duplicates")]
    similar: bool,
    /// Keep the record whose path matches; of several such flags the first wins
    #[arg(long, value_name = "GLOB", help_heading = "Duplicates")]
    prefer: Vec<String>,
}

impl SimilarArgs {
    pub fn likeness(&self) -> Likeness {
        Likeness { similar: self.similar, prefer: self.prefer.clone() }
    }

    /// Fails if these flags are given without the one that they refine.
    pub fn likeness_if(&self, is_given: bool, flags: &[&str]) -> Result<Likeness> {
        ensure!(is_given || !self.similar, Misuse::needs("similar", flags));
        ensure!(is_given || self.prefer.is_empty(), Misuse::needs("prefer", flags));
        Ok(self.likeness())
    }
}

/// `--unique` and its opposite, for a command that only has to skip the duplicates.
#[derive(clap::Args, Debug)]
pub struct UniqueArgs {
    /// Of the records of one game, only the most complete [default for stats, search and browse]
    #[arg(long, help_heading = "Duplicates")]
    unique: bool,
    /// Every record, also a second one of the same game [default for the other commands]
    #[arg(long, conflicts_with_all = ["unique", "similar", "prefer"], help_heading = "Duplicates")]
    keep_duplicates: bool,
    #[command(flatten)]
    similar: SimilarArgs,
}

impl UniqueArgs {
    /// The games that all these flags choose, for a run that writes `output`.
    pub fn corpus(&self, input: &InputArgs, filter: &FilterArgs, output: Option<&Path>) -> Result<Corpus> {
        Ok(Corpus::open(self.added_to(filter.added_to(input.options(&[output]))?)?)?)
    }

    /// The same for a command that adds games up, and so needs no `--unique`.
    pub fn corpus_to_add_up(&self, input: &InputArgs, filter: &FilterArgs, output: Option<&Path>) -> Result<Corpus> {
        let options = filter.added_to(input.options(&[output]))?;
        Ok(Corpus::open(self.with_likeness(self.similar.likeness(), options))?)
    }

    pub fn added_to(&self, options: CorpusOptions) -> Result<CorpusOptions> {
        Ok(self.with_likeness(self.similar.likeness_if(self.unique, &["unique"])?, options))
    }

    fn with_likeness(&self, likeness: Likeness, options: CorpusOptions) -> CorpusOptions {
        CorpusOptions { unique: self.unique, keep_duplicates: self.keep_duplicates, likeness, ..options }
    }
}

/// For a summary, such as `, 2 duplicates left out`. Empty if there were none.
pub fn describe_duplicates(totals: RunTotals) -> String {
    match totals.duplicates {
        0 => String::new(),
        count => format!(", {} left out", Counted(count, "duplicate")),
    }
}
