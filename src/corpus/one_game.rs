//! Reads the one game that a file and a number name.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::{Corpus, CorpusOptions, RunError};
use crate::game::{Game, GameView, ReadError};
use crate::record::diagnostic::Severity;
use crate::record::diagnostic::text::Counted;
use crate::record::raw::with_slashes;

/// A record, an archive, or a member as reports name it.
pub struct OneGame {
    corpus: Corpus,
    name: String,
    is_member: bool,
}

impl OneGame {
    /// `options` say how it is read, and what the run will write.
    pub fn open(file: &Path, options: CorpusOptions) -> Result<OneGame, RunError> {
        let name = with_slashes(file.to_string_lossy().into_owned());
        let is_member = OneGame::is_member(file);
        let archive = name.split_once("!/").filter(|_| is_member).map(|(archive, _)| PathBuf::from(archive));
        let paths = vec![archive.unwrap_or_else(|| file.to_owned())];
        let mut corpus = Corpus::open(CorpusOptions { paths, allows_empty: true, ..options })?;
        // A file that is named is read, whatever the configuration excludes.
        corpus.batch.inputs.excludes.clear();
        corpus.batch.jobs = 1;
        Ok(OneGame { corpus: corpus.describing(Severity::Note).in_jobs_of(1), name, is_member })
    }

    pub fn is_member(file: &Path) -> bool {
        with_slashes(file.to_string_lossy().into_owned()).contains("!/") && !file.exists()
    }

    #[cfg(feature = "arrow")]
    pub fn stopped_by(self, stop: &super::Stop) -> OneGame {
        OneGame { corpus: self.corpus.stopped_by(stop), ..self }
    }

    /// The game with this number, from 1. With `reads_all`, also how many games there are.
    pub fn read(&self, number: u64, reads_all: bool) -> Result<(Game, u64), RunError> {
        match self.find(number, reads_all)? {
            (Some(found), games) => Ok((OneGame::readable(found)?, games)),
            (None, games) => Err(OneGame::missing(&self.name, games, number)),
        }
    }

    pub fn readable(found: Result<Game, ReadError>) -> Result<Game, RunError> {
        found.map_err(|error| match error {
            ReadError::Unreadable { file, finding, .. } => RunError::refused(format!("{file}: {}", finding.message)),
            error => RunError::refused(error),
        })
    }

    pub fn missing(name: &str, games: u64, number: u64) -> RunError {
        RunError::refused(format!("{name} has {}, so there is no game {number}", Counted(games, "game")))
    }

    /// As [`read`](Self::read), for a caller that tells a missing game from an unreadable one.
    pub fn find(&self, number: u64, reads_all: bool) -> Result<(Option<Result<Game, ReadError>>, u64), RunError> {
        let add = |game: &GameView<'_>, _, made: &mut Option<Result<Game, ReadError>>| {
            if !self.is_member || game.raw.source.name == self.name {
                *made = Some(Game::of(game));
            }
        };
        let mut games = 0;
        let mut found = None;
        self.corpus.fold_while(add, |made| {
            games += u64::from(made.is_some());
            if games == number && made.is_some() {
                found = made;
            }
            Ok(if found.is_some() && !reads_all { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        Ok((found, games))
    }
}

impl Corpus {
    /// Its game, if it has just one. It stops at the second, and can then be read again.
    pub(crate) fn lone_game(&mut self) -> Result<Option<Result<Game, ReadError>>, RunError> {
        self.make_repeatable()?;
        let mut corpus = self.unwatched().allowing_empty().describing(Severity::Note).in_jobs_of(1);
        corpus.batch.jobs = 1;
        // A file that is named is read, whatever the configuration excludes.
        corpus.batch.inputs.excludes.clear();
        corpus.batch.inputs.skipped = Default::default();
        let mut games = Vec::new();
        corpus.fold_while(
            |game, _, made: &mut Vec<_>| made.push(Game::of(game)),
            |made| {
                games.extend(made);
                Ok(if games.len() > 1 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
            },
        )?;
        Ok(games.pop().filter(|_| games.is_empty()))
    }
}
