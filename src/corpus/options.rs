//! What makes a corpus.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use super::filter::Filter;
use super::{Reader, Shard, Watcher};
use crate::game::Game;

/// What [`Corpus::open`](super::Corpus::open) takes. Start from the default and set the fields that you need.
#[derive(Default)]
#[non_exhaustive]
pub struct CorpusOptions {
    /// Files, folders or archives. `-` is standard input, and `*` and `?` are wildcards.
    pub paths: Vec<PathBuf>,
    /// A file that lists more paths.
    pub files_from: Option<PathBuf>,
    /// Games in memory, which come before those of the files. Those that came from no file are in one called `memory`.
    pub games: Vec<Game>,
    /// A revision of git. Only the files are read that differ from its merge base with HEAD, untracked ones included.
    pub since: Option<String>,
    /// Patterns for the files, folders and members to leave out.
    pub exclude: Vec<String>,
    /// Only this part of the games is read. Duplicates are still sought among all of them.
    pub shard: Option<Shard>,
    /// It is no error if there is no game file.
    pub allows_empty: bool,
    /// The number of threads; one a core by default. The results are the same for any number.
    pub jobs: Option<NonZeroUsize>,
    /// How records are read. It wins over the configuration.
    pub reader: Reader,
    /// Which `sgfkit.toml` applies.
    pub config: ConfigFile,
    /// A players file, which gives each player one name.
    pub players: Option<PathBuf>,
    /// Which games are taken.
    pub filter: Filter,
    /// Of the records of one game, only the best is taken. The input is then read twice.
    pub unique: bool,
    /// Statistics and searches take every record too. Otherwise they take each game once, as if `unique` were set.
    pub keep_duplicates: bool,
    /// What counts as one game, wherever duplicates are sought.
    pub likeness: Likeness,
    /// The files that the run will write. None of them may be one that it reads.
    pub outputs: Vec<PathBuf>,
    /// Who is told of progress.
    pub watcher: Option<Arc<dyn Watcher>>,
}

/// Which configuration a corpus is read with.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum ConfigFile {
    /// None.
    #[default]
    None,
    /// The nearest `sgfkit.toml` at or above the working directory, if there is one.
    Nearest,
    /// This file.
    At(PathBuf),
}

/// What counts as one game, and which record of it is kept.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Likeness {
    /// Transcriptions that differ in a few moves count as one game.
    pub similar: bool,
    /// Patterns for the paths whose records are kept before others. The first that matches wins.
    pub prefer: Vec<String>,
}
