//! The games of a run: paths, configuration, players, filters, duplicates and threads. Every workflow starts here.

mod batch;
mod config;
pub mod duplicates;
mod error;
pub mod filter;
mod games;
pub mod groups;
mod history;
pub mod input;
mod one_game;
mod options;
pub mod output;
mod players;
mod profiles;
mod reader;
mod rejects;
pub mod rewriting;
mod shard;
mod stop;
pub mod table;
mod unique;
mod watcher;

use batch::Batch;
pub use batch::{FEW_GAMES, MANY_GAMES, RunTotals};
use config::{Config, Gate};
pub use config::{parse_encoding, parse_rules};
pub use error::{RunError, RunErrorKind, Setting};
use filter::Filter;
pub use games::Games;
pub use history::History;
use history::Since;
use input::{DamagedArchives, Globs, HeldFile, Inputs, Meter, with_wildcards_expanded};
pub use one_game::OneGame;
pub use options::{ConfigFile, CorpusOptions, Likeness};
use output::{Destination, Replaces, Target, check_distinct, ensure_not_output};
pub use profiles::{Layer, Profiles};
pub use reader::{Reader, UnknownCharset, scan_bytes};
pub use rejects::{RejectRow, Rejection, admitted, rejects, rejects_by};
pub use shard::{ParseShardError, Shard};
pub use stop::Stop;
pub use unique::Comparer;
use unique::Unique;
pub use watcher::{InputSize, Progress, Watcher};

use std::collections::HashSet;
use std::fmt;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::game::{Game, GameView};
use crate::record::Record;
use crate::record::diagnostic::text::{Counted, harmless};
use crate::record::diagnostic::{Findings, Severity};

/// More threads than this only cost memory.
const MOST_JOBS: usize = 256;

/// Games in files, folders and archives, with all that says how they are read and which are taken.
///
/// It holds no game, so it may be of any size. Each use reads the files again, on several threads, and gives its
/// results in the order of the input.
///
/// ```
/// use sgfkit::{Corpus, CorpusOptions, Size};
///
/// let mut options = CorpusOptions::default();
/// options.paths.push("fixtures/games".into());
/// options.filter.size.extend(Size::new(9, 9));
/// options.unique = true;
/// for game in Corpus::open(options)?.games() {
///     assert_eq!(game?.header().size.columns(), 9);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Corpus {
    batch: Batch,
    pub(crate) filter: Arc<Filter>,
    pub(crate) is_unique: bool,
    keeps_duplicates: bool,
    /// Of the replay and the checks, the run needs no more than each verdict and the end of each main line.
    needs_only_ends: bool,
    pub(crate) likeness: Likeness,
    /// The baseline that the configuration names.
    pub(crate) baseline: Option<PathBuf>,
    /// The least severity that fails a check. `None` if none does.
    fail_on: Option<Severity>,
    pub(crate) gate: Gate,
    pub(crate) since: Option<Since>,
    pub(crate) players: Option<PathBuf>,
    config_file: Option<PathBuf>,
    outputs: Vec<PathBuf>,
    /// Shared with the corpora [`beside`](Self::beside) it.
    pub(crate) damaged: DamagedArchives,
    pub(crate) allows_empty: bool,
    watcher: Arc<dyn Watcher>,
    stops: Vec<Stop>,
}

/// Whether a corpus takes a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Admission {
    Taken,
    /// With the name of the first filter that it fails.
    Filtered(&'static str),
    Duplicate,
}

impl Corpus {
    const USUAL_FAIL_ON: Option<Severity> = Some(Severity::Error);

    /// Every game under these paths, with no configuration and no filter.
    ///
    /// # Errors
    ///
    /// If a path does not exist.
    pub fn new(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Result<Corpus, RunError> {
        Corpus::open(CorpusOptions { paths: paths.into_iter().map(Into::into).collect(), ..CorpusOptions::default() })
    }

    /// These games, which are in memory. [`CorpusOptions::games`] takes them with a filter or a configuration.
    ///
    /// # Errors
    ///
    /// As [`open`](Self::open).
    pub fn of_games(games: impl IntoIterator<Item = Game>) -> Result<Corpus, RunError> {
        Corpus::open(CorpusOptions { games: games.into_iter().collect(), ..CorpusOptions::default() })
    }

    /// Reads the configuration and the players file, but no game yet.
    ///
    /// # Errors
    ///
    /// If a path does not exist, one of those files is faulty, or an output would replace a file that is named.
    /// An output that would replace a game file inside a folder is refused later, by the run that comes to it.
    pub fn open(mut options: CorpusOptions) -> Result<Corpus, RunError> {
        if let Some(revision) = options.since.take() {
            return Corpus::open_since(options, revision);
        }
        let config = Config::load(&options.config)?;
        config.check_players(options.players.as_deref().or(config.players.as_deref()))?;
        let given = (!options.exclude.is_empty()).then(|| Globs::new(&options.exclude, None)).transpose()?;
        let inputs = Inputs {
            paths: with_wildcards_expanded(&options.paths),
            files_from: options.files_from,
            held: HeldFile::of_games(&options.games),
            excludes: given.into_iter().chain(config.exclude).collect(),
            ..Inputs::default()
        };
        let players = options.players.or(config.players);
        let aliases = players.as_ref().map(|path| players::load(path).map(Arc::new)).transpose()?;
        let profiles = Profiles::new(&config.layer, config.overrides, Layer { aliases, ..options.reader.0 });
        let jobs = options.jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from);
        let corpus = Corpus {
            damaged: inputs.damaged.clone(),
            batch: Batch { shard: options.shard, ..Batch::new(inputs, profiles, jobs.min(MOST_JOBS)) },
            filter: Arc::new(options.filter),
            is_unique: options.unique,
            keeps_duplicates: options.keep_duplicates,
            needs_only_ends: false,
            likeness: options.likeness,
            baseline: config.baseline,
            fail_on: config.fail_on.unwrap_or(Corpus::USUAL_FAIL_ON),
            gate: config.gate,
            since: None,
            players,
            config_file: config.file,
            outputs: Vec::new(),
            allows_empty: options.allows_empty,
            watcher: options.watcher.unwrap_or_else(|| Arc::new(())),
            stops: Vec::new(),
        };
        check_distinct(&options.outputs.iter().map(PathBuf::as_path).collect::<Vec<_>>())?;
        corpus.writing(&options.outputs)
    }

    /// The same games, for a run that writes these files too. Fails if one of them is something that it reads.
    pub(crate) fn writing<'a>(&self, files: impl IntoIterator<Item = &'a PathBuf>) -> Result<Corpus, RunError> {
        let mut corpus = self.clone();
        for file in files.into_iter().filter(|file| !self.outputs.contains(file)) {
            corpus.outputs.push(file.clone());
            if file.is_file() {
                corpus.batch.inputs.outputs.push(file.canonicalize()?);
            }
        }
        if let Some(players) = &self.players {
            corpus.guard(players, "is the players file")?;
        }
        if let Some(config_file) = &self.config_file {
            corpus.guard(config_file, "is the configuration")?;
        }
        corpus.batch.inputs.check()?;
        Ok(corpus)
    }

    /// Where games are to be written. `None` unless the target is a file or a folder.
    pub(crate) fn destination(&mut self, target: &Target, replaces: Replaces) -> Result<Option<Destination>, RunError> {
        let destination =
            Destination::open(target, replaces, self.batch.profiles.usual.encoding, &mut self.batch.inputs)?;
        self.batch.inputs.are_copied = destination.is_some();
        Ok(destination)
    }

    /// Ends the writing, warns of the files that stay beside the new ones, and returns how many those are.
    pub(crate) fn finish(&self, destination: Destination, totals: RunTotals) -> Result<u64, RunError> {
        let damage = match totals.with_lost_parts {
            _ if !self.damaged.is_empty() => Some(self.damaged.to_string()),
            0 => None,
            games => Some(format!("{} of the input cannot be read whole", Counted(games, "game"))),
        };
        let kept = destination.finish(damage.as_deref())?;
        kept.warnings().for_each(|warning| self.warn(warning));
        Ok(kept.count)
    }

    /// A run gives what it can read of a damaged archive. Ask here afterwards whether that was all.
    ///
    /// # Errors
    ///
    /// If a run has met an archive that it could not read whole, among the games or those that they were compared with.
    /// An archive that [`validate`](crate::validate()) checks has a finding instead.
    pub fn ensure_undamaged(&self) -> Result<(), RunError> {
        if self.damaged.is_empty() { Ok(()) } else { Err(RunError::new(RunErrorKind::Damaged, self.damaged.clone())) }
    }

    /// The same games, for runs that this can end. They then fail with [`RunErrorKind::Stopped`].
    #[must_use]
    pub fn stopped_by(&self, stop: &Stop) -> Corpus {
        let mut corpus = self.clone();
        corpus.stops.push(stop.clone());
        corpus
    }

    pub(crate) fn ensure_not_stopped(&self) -> Result<(), RunError> {
        match self.stops.iter().any(Stop::is_requested) {
            true => Err(RunError::new(RunErrorKind::Stopped, "the run was stopped")),
            false => Ok(()),
        }
    }

    /// The part of the games that it reads, if not all.
    pub fn shard(&self) -> Option<Shard> {
        self.batch.shard
    }

    /// Fails if this is a shard. `reason` says why all the games are needed.
    pub(crate) fn ensure_whole(&self, reason: &str) -> Result<(), RunError> {
        self.batch.shard.map_or(Ok(()), |_| {
            Err(RunError::refused(format!("the whole corpus is needed, for {reason}")).about(Setting::Shard))
        })
    }

    /// The filter. After a run it knows which of its names no game had.
    pub fn filter(&self) -> &Filter {
        &self.filter
    }

    /// The least severity that fails a check, as the configuration has it. `None` if nothing does.
    pub fn fail_on(&self) -> Option<Severity> {
        self.fail_on
    }

    /// Whether `validate` looks for duplicates without being asked to.
    pub(crate) fn checks_duplicates(&self) -> bool {
        self.gate.checks_duplicates.unwrap_or(self.since.is_some())
    }

    /// The same, for a run to which no games at all are no error.
    pub(crate) fn allowing_empty(&self) -> Corpus {
        Corpus { allows_empty: true, ..self.clone() }
    }

    /// The games in these of its files.
    pub(crate) fn with_only(mut self, files: HashSet<PathBuf>) -> Corpus {
        self.batch.inputs.only = Some(Arc::new(files));
        self
    }

    pub(crate) fn inputs(&self) -> &Inputs {
        &self.batch.inputs
    }

    pub(crate) fn profiles(&self) -> &Profiles {
        &self.batch.profiles
    }

    pub(crate) fn jobs(&self) -> usize {
        self.batch.jobs
    }

    /// For a command that needs other findings than the user has chosen.
    pub(crate) fn profiles_mut(&mut self) -> &mut Profiles {
        &mut self.batch.profiles
    }

    /// Saves what can only be read once, for a command that reads twice.
    pub(crate) fn make_repeatable(&mut self) -> Result<(), RunError> {
        Ok(self.batch.inputs.make_repeatable()?)
    }

    /// Leaves it with the games of all shards.
    pub(crate) fn take_shard(&mut self) -> Option<Shard> {
        self.batch.shard.take()
    }

    /// From here on a damaged archive is only a finding, and no failure of the run.
    pub(crate) fn accept_damage(&mut self) {
        self.batch.inputs.damaged = DamagedArchives::default();
    }

    /// Adds a check that takes milliseconds a game.
    pub(crate) fn add_slow_check(&mut self, check: impl Fn(&Record<'_>, &mut Findings) + Send + Sync + 'static) {
        self.batch.extra_check = Some(Arc::new(check));
        self.batch.games_per_job = FEW_GAMES;
    }

    /// The same games, read with messages for the findings from this severity on.
    pub(crate) fn describing(&self, least: Severity) -> Corpus {
        let mut corpus = self.clone();
        corpus.batch.described_from = Some(least);
        corpus
    }

    /// The same games, handed to a thread so many at a time.
    pub(crate) fn in_jobs_of(&self, games: usize) -> Corpus {
        let mut corpus = self.clone();
        corpus.batch.games_per_job = games;
        corpus
    }

    /// The same games, for a run that makes about so many bytes of each, and not as many as its text has.
    ///
    /// The less output waits for its turn, the further the archives after the present one can be read.
    pub(crate) fn making(&self, bytes: fn(&GameView<'_>) -> usize) -> Corpus {
        let mut corpus = self.clone();
        corpus.batch.output_bytes = bytes;
        corpus
    }

    /// Every game under other paths, read as these are but with nobody watching.
    pub(crate) fn beside(&self, paths: &[PathBuf], excludes: Vec<Globs>) -> Result<Corpus, RunError> {
        let outputs = self.batch.inputs.outputs.clone();
        let damaged = self.damaged.clone();
        let inputs = Inputs { paths: with_wildcards_expanded(paths), excludes, outputs, damaged, ..Inputs::default() };
        inputs.check()?;
        if !inputs.outputs.is_empty() {
            // They are inputs even if no game turns out to need them.
            inputs.walk(&mut |_| ControlFlow::Continue(()))?;
        }
        let mut other = Corpus { filter: Arc::default(), allows_empty: true, watcher: Arc::new(()), ..self.clone() };
        other.batch.inputs = inputs;
        other.batch.shard = None;
        Ok(other)
    }

    /// Fails if a file that the run reads is one of its outputs. `role` says what it is, as in `is the baseline`.
    pub(crate) fn guard(&self, file: &Path, role: &str) -> Result<(), RunError> {
        Ok(ensure_not_output(file, role, &self.outputs)?)
    }

    pub(crate) fn warn(&self, warning: impl fmt::Display) {
        self.watcher.notice(&harmless(&warning.to_string()), true);
    }

    pub(crate) fn begin_review(&self, positions: u64) -> Option<Box<dyn Progress>> {
        self.watcher.begin_review(positions)
    }

    /// The same games, for a pass whose progress is told in another way.
    pub(crate) fn unwatched(&self) -> Corpus {
        Corpus { watcher: Arc::new(()), ..self.clone() }
    }

    /// Calls `add` for each game that is taken, on any thread, and `take` with what that made, in input order.
    pub(crate) fn fold<T: Default + Send + 'static>(
        &self,
        add: impl Fn(&GameView<'_>, &mut T) + Sync,
        take: impl FnMut(T) -> Result<(), RunError>,
    ) -> Result<RunTotals, RunError> {
        let add_taken = |game: &GameView<'_>, admission, made: &mut T| {
            if admission == Admission::Taken {
                add(game, made);
            }
        };
        self.fold_all(add_taken, take)
    }

    /// As [`fold`](Self::fold), for a workflow that must also account for the games that are not taken.
    pub(crate) fn fold_all<T: Default + Send + 'static>(
        &self,
        add: impl Fn(&GameView<'_>, Admission, &mut T) + Sync,
        mut take: impl FnMut(T) -> Result<(), RunError>,
    ) -> Result<RunTotals, RunError> {
        self.fold_while(add, |made| take(made).map(ControlFlow::Continue))
    }

    fn fold_while<T: Default + Send + 'static>(
        &self,
        add: impl Fn(&GameView<'_>, Admission, &mut T) + Sync,
        mut take: impl FnMut(T) -> Result<ControlFlow<()>, RunError>,
    ) -> Result<RunTotals, RunError> {
        let mut take = |made| self.ensure_not_stopped().and_then(|()| take(made));
        let mut corpus = self.clone();
        let unique = if self.is_unique { Unique::find(&mut corpus)? } else { Unique::default() };
        let admit = |game: &GameView<'_>| match self.filter.failed_by(game) {
            Some(filter) => Admission::Filtered(filter),
            None if unique.keeps(game) => Admission::Taken,
            None => Admission::Duplicate,
        };

        let progress = self.watcher.begin_pass(InputSize(corpus.batch.inputs.clone()));
        let meter = Meter::default();
        let mut outcome = Ok(ControlFlow::Continue(()));
        let totals = corpus.batch.run(progress.as_ref().map(|_| &meter), &admit, add, |made, totals| {
            let mut made = Some(made);
            let mut deliver = || outcome = made.take().map_or(Ok(ControlFlow::Continue(())), &mut take);
            match &progress {
                Some(progress) => {
                    progress.read(meter.take());
                    progress.advance(totals.games, &mut deliver);
                }
                None => deliver(),
            }
            *outcome.as_ref().unwrap_or(&ControlFlow::Break(()))
        });
        let is_stopped = outcome?.is_break();
        let totals = totals?;

        let skipped = &corpus.batch.inputs.skipped;
        if !skipped.is_empty() && skipped.claim_report() {
            skipped.warnings().into_iter().for_each(|warning| self.warn(warning));
            skipped.counts().iter().for_each(|line| self.watcher.notice(&harmless(line), false));
        }
        if totals.in_all_shards() == 0 && !self.allows_empty {
            return Err(RunError::new(RunErrorKind::NoGames, "no game files found"));
        }
        if is_stopped || unique.fits(totals) { Ok(totals) } else { Err(RunError::input_changed()) }
    }
}

impl fmt::Debug for Corpus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Corpus").field("paths", &self.batch.inputs.paths).finish_non_exhaustive()
    }
}
