//! What the Python package asks of the library, in the words of the command line.
//!
//! Its options are read by the structs that read the flags, so the two cannot differ. It is no promise to other programs.

mod options;
mod tables;

pub use options::{OptionError, OptionValue, Options};
pub use tables::TableQuery;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::flags::filters::{FilterArgs, SplitArgs, unknown_names};
use super::flags::misuse::Misuse;
use super::flags::unique::UniqueArgs;
use super::flags::{InputArgs, ReadingArgs};
use crate::corpus::{Corpus, CorpusOptions, OneGame, RunError, RunErrorKind, Stop, Watcher, parse_rules};
use crate::game::{Game, ReadError};
use crate::go::{RuleSet, Rules};

#[derive(clap::Args, Debug)]
struct CorpusArgs {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    filter: FilterArgs,
    #[command(flatten)]
    unique: UniqueArgs,
}

/// Paths and games, with the flags that say how they are read and which games are taken.
#[derive(Debug)]
pub struct CorpusQuery(CorpusArgs, Vec<Game>);

impl CorpusQuery {
    /// Reads no file.
    pub fn new(paths: &[PathBuf], games: Vec<Game>, options: &Options) -> Result<CorpusQuery, OptionError> {
        options.parse(paths).map(|args| CorpusQuery(args, games))
    }

    /// Each run opens its own corpus, so that runs share no lock and each tells all its warnings.
    pub fn open(&self, watcher: Arc<dyn Watcher>) -> Result<Corpus, RunError> {
        let CorpusArgs { input, filter, unique } = &self.0;
        let options = CorpusOptions { watcher: Some(watcher), games: self.1.clone(), ..input.options(&[]) };
        let options = filter.added_to(options).map_err(settings)?;
        let corpus = Corpus::open(unique.added_to(options).map_err(refusal)?)?;
        match corpus.inputs().first_pipe() {
            Some(pipe) => {
                let cause = "can be read only once, and a corpus is read again for each use; save it in a file first";
                Err(RunError::refused(format!("{} {cause}", pipe.display())))
            }
            None => Ok(corpus),
        }
    }
}

/// After a run, tells the watcher which archives were damaged, and which names no game had.
pub fn warn_of_omissions(corpus: &Corpus) {
    if let Err(damage) = corpus.ensure_undamaged() {
        corpus.warn(damage);
    }
    // One shard cannot know that.
    if corpus.shard().is_none() {
        unknown_names(corpus.filter()).for_each(|warning| corpus.warn(warning));
    }
}

#[derive(clap::Args, Debug)]
struct GameArgs {
    #[command(flatten)]
    reading: ReadingArgs,
    #[command(flatten)]
    split: SplitArgs,
}

/// The flags that say how one game is read.
#[derive(Debug)]
pub struct GameQuery(GameArgs);

/// The game with this number, from 1, or else the only one.
type WhichGame = Option<u64>;

impl GameQuery {
    /// Reads no file.
    pub fn new(options: &Options) -> Result<GameQuery, OptionError> {
        options.parse(&[]).map(GameQuery)
    }

    fn options(&self) -> CorpusOptions {
        self.0.split.added_to(CorpusOptions { watcher: None, ..self.0.reading.options(&[], true) })
    }

    /// From a record, an archive, or a member as tables name it.
    pub fn read_path(&self, path: &Path, game: WhichGame, stop: &Stop) -> Result<Result<Game, ReadError>, RunError> {
        let file = OneGame::open(path, self.options())?.stopped_by(stop);
        let (found, games) = file.find(game.unwrap_or(1), game.is_none())?;
        choose(&path.to_string_lossy(), found, games, game)
    }

    /// From the bytes of such a file. If they are text that has been decoded, the charset that it names no longer counts.
    pub fn read_bytes(
        &self,
        bytes: &[u8],
        is_text: bool,
        game: WhichGame,
    ) -> Result<Result<Game, ReadError>, RunError> {
        let mut options = self.options();
        if is_text {
            options.reader.0.encoding = Some(encoding_rs::UTF_8);
        }
        let corpus = Corpus::open(options)?;
        let profile = &corpus.profiles().usual;
        let mut games = 0;
        let mut found = None;
        crate::corpus::scan_bytes("-", bytes, profile.encoding, &mut Vec::new(), &mut |raw| {
            games += 1;
            if games == game.unwrap_or(1) {
                found = Some(Game::read(raw, profile));
            }
            crate::corpus::input::Flow::Continue(())
        });
        choose("the data", found, games, game)
    }
}

fn choose(
    name: &str,
    found: Option<Result<Game, ReadError>>,
    games: u64,
    wanted: WhichGame,
) -> Result<Result<Game, ReadError>, RunError> {
    match (found, wanted) {
        (_, None) if games > 1 => {
            Err(RunError::refused(format!("{name} has {games} games; choose one with `game`, or read a Corpus")))
        }
        (Some(found), _) => Ok(found),
        (None, Some(number)) if games > 0 => Err(OneGame::missing(name, games, number)),
        (None, _) => Err(RunError::new(RunErrorKind::NoGames, format!("{name} has no game"))),
    }
}

/// A rule set by any of its names. A rule string of KataGo is none, for it says more than a [`RuleSet`] can.
pub fn rule_set(name: &str) -> Result<RuleSet, String> {
    let rules = parse_rules(name)?;
    match rules.set != RuleSet::KataGo && rules == Rules::from(rules.set) {
        true => Ok(rules.set),
        false => Err(format!("`{name}` is not the name of a rule set")),
    }
}

/// For a file that the flags name.
fn settings(error: anyhow::Error) -> RunError {
    RunError::new(RunErrorKind::Settings, format!("{error:#}"))
}

/// For flags that cannot be followed.
fn refusal(error: anyhow::Error) -> RunError {
    RunError::refused(
        error.downcast_ref().map_or_else(|| format!("{error:#}"), |it: &Misuse| it.spelt(options::keyword)),
    )
}
