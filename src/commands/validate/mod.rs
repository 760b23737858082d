//! Checks the games of a corpus, and leaves out what a baseline knows.

mod baseline;
mod checked;
mod duplicates;
mod faulty;
mod gate;
mod remedy;

use baseline::{Baseline, BaselineError, Coverage, GameId, KnownFinding};
pub use checked::{CheckedGame, FindingRow, ValidationSummary};
use duplicates::DuplicateCheck;
pub use faulty::{FaultyGameRow, WorstFirst};

use std::path::PathBuf;
use std::sync::Arc;

use crate::corpus::output::Output;
use crate::corpus::{Corpus, RunError, RunErrorKind, Setting};
use crate::game::score::Scorer;
use crate::game::{GameView, Located, check};
use crate::go::{Outcome, Victory};
use crate::record::Record;
use crate::record::diagnostic::{Code, Findings, Severity};
use crate::record::raw::InputFile;

/// What [`validate`] looks for, and what it gives.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ValidateOptions {
    /// Each final board is counted with this, and compared with the result.
    pub scorer: Option<Arc<Scorer>>,
    /// Where a player lost by forfeit with an illegal last move, that move is only a note.
    pub allows_forfeits: bool,
    /// Each record of a game that another record has too is reported.
    pub checks_duplicates: bool,
    /// More games to compare with for that. They are not checked themselves.
    pub against: Vec<PathBuf>,
    /// Which findings are left out.
    pub baseline: BaselineUse,
    /// Notes are counted, but not given.
    pub hides_notes: bool,
    /// Games without findings are given too.
    pub gives_every_game: bool,
    /// Each finding comes with its line of the file.
    pub(crate) quotes_source: bool,
}

impl ValidateOptions {
    fn check(&self) -> Result<(), RunError> {
        if !self.against.is_empty() && !self.checks_duplicates {
            return Err(RunError::refused("games to compare with are of no use unless duplicates are checked"));
        }
        self.scorer.as_deref().map_or(Ok(()), Scorer::check).map_err(RunError::refused)
    }
}

/// What is done with a baseline, the list of the findings that a database already has.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum BaselineUse {
    /// The findings of the one that the configuration names are left out, if it names one.
    #[default]
    Configured,
    /// The findings of this one are left out.
    Read(PathBuf),
    /// All findings are written to this one, and left out. It keeps the entries that the run does not look for.
    Write(PathBuf),
}

impl From<BaselineError> for RunError {
    fn from(error: BaselineError) -> RunError {
        match error {
            BaselineError::NotABaseline(_) => RunError::new(RunErrorKind::Settings, error).about(Setting::Baseline),
            _ => RunError::new(RunErrorKind::Settings, error),
        }
    }
}

/// A baseline that is read, and the one that is to replace it.
struct Baselines {
    path: PathBuf,
    known: Baseline,
    recorded: Option<(Baseline, Output)>,
}

impl Baselines {
    fn open(corpus: &Corpus, usage: &BaselineUse) -> Result<Option<Baselines>, RunError> {
        let path = match (usage, &corpus.baseline) {
            (BaselineUse::Configured, None) => return Ok(None),
            (BaselineUse::Configured, Some(path)) | (BaselineUse::Read(path), _) => path,
            (BaselineUse::Write(path), _) => {
                let known = Baseline::salvage(path)?;
                let recorded = Some((Baseline::new(path)?, Output::open(Some(path))?));
                return Ok(Some(Baselines { path: path.clone(), known, recorded }));
            }
        };
        corpus.guard(path, "is the baseline")?;
        let known =
            corpus.since.as_ref().map_or_else(|| Baseline::load(path), |it| Baseline::as_it_was(path, &it.history))?;
        Ok(Some(Baselines { path: path.clone(), known, recorded: None }))
    }

    /// Returns how many findings it took out.
    fn excuse(&mut self, game: &mut CheckedGame) -> u64 {
        game.is_excused = game.worst().is_some();
        let CheckedGame { source, id, findings, .. } = game;
        let found = findings.len();
        if let Some((recorded, _)) = &mut self.recorded {
            findings.iter().for_each(|finding| recorded.add(&source.name, id.as_ref(), finding));
        }
        self.known.excuse(&source.name, id.as_ref(), findings);
        if self.recorded.is_some() {
            findings.clear();
        }
        let excused = (found - findings.len()) as u64;
        game.is_excused &= game.worst().is_none();
        excused
    }

    /// The entries that no longer occur, as findings about the baseline itself.
    fn stale(&self, coverage: &Coverage<'_>) -> Option<CheckedGame> {
        let severity = coverage.profiles.usual.levels.resolve(Code::StaleBaseline, Code::StaleBaseline.severity())?;
        let finding = |key: &KnownFinding| {
            let at_move = key.fault.move_number.map(|number| format!(" at move {number}")).unwrap_or_default();
            let message = format!("{}{at_move} no longer occurs in {}", key.fault.code, key.file);
            Located::about_file(Code::StaleBaseline, severity, message)
        };
        let findings: Vec<_> = self.known.stale(coverage).into_iter().map(finding).collect();
        let source = Arc::new(InputFile::new(self.path.clone(), 0));
        (!findings.is_empty()).then(|| CheckedGame::of_file(source, findings))
    }
}

/// Gives the findings of the games to `take`, some games at a time and in input order.
///
/// ```
/// let corpus = sgfkit::Corpus::new(["fixtures/games"])?;
/// let summary = sgfkit::validate(&corpus, &Default::default(), |games| {
///     for row in games.iter().flat_map(|game| game.rows()) {
///         println!("{}:{}: {}", row.file.0, row.line, row.message);
///     }
///     Ok(())
/// })?;
/// assert!(summary.games_with(sgfkit::Verdict::Valid) > 0);
/// # Ok::<(), sgfkit::RunError>(())
/// ```
///
/// # Errors
///
/// If the baseline cannot be used, or the run as a whole fails, or `take` does.
pub fn validate(
    corpus: &Corpus,
    options: &ValidateOptions,
    take: impl FnMut(&[CheckedGame]) -> Result<(), RunError>,
) -> Result<ValidationSummary, RunError> {
    Validation::prepare(corpus, options)?.run(take)
}

/// A run whose options and baseline have been found fit, and that has read no game yet.
pub struct Validation {
    corpus: Corpus,
    options: ValidateOptions,
    baselines: Option<Baselines>,
}

impl Validation {
    pub fn prepare(corpus: &Corpus, options: &ValidateOptions) -> Result<Validation, RunError> {
        let corpus = gate::strictest(corpus, options)?;
        let options = options.for_corpus(corpus);
        options.check()?;
        let written = if let BaselineUse::Write(path) = &options.baseline { Some(path) } else { None };
        if written.is_some() {
            corpus.ensure_whole("a baseline is written for whole files")?;
        }
        let settled = corpus.writing(written)?;
        let baselines = Baselines::open(&settled, &options.baseline)?;
        let has_baseline = baselines.is_some();
        let mut corpus =
            settled.describing(if options.hides_notes && !has_baseline { Severity::Warning } else { Severity::Note });
        corpus.accept_damage();
        corpus.likeness.similar |= corpus.gate.finds_similar;
        if options.allows_forfeits {
            corpus.profiles_mut().allow_forfeits();
        }
        if let Some(scorer) = options.scorer.clone() {
            corpus.add_slow_check(move |record, findings| check_score(&scorer, record, findings));
        }
        Ok(Validation { corpus, options, baselines })
    }

    /// The least severity that fails the check.
    pub fn fail_on(&self) -> Option<Severity> {
        self.corpus.fail_on()
    }

    pub fn run(
        self,
        mut take: impl FnMut(&[CheckedGame]) -> Result<(), RunError>,
    ) -> Result<ValidationSummary, RunError> {
        let Validation { mut corpus, options, mut baselines } = self;
        let has_baseline = baselines.is_some();
        let mut summary = ValidationSummary::default();
        let mut duplicates = DuplicateCheck::default();
        if options.checks_duplicates {
            duplicates = DuplicateCheck::find(&mut corpus, &options.against, has_baseline)?;
        }
        if let Some(Baselines { known, recorded, .. }) = &mut baselines {
            summary.excused += duplicates.excuse(known, recorded.as_mut().map(|(recorded, _)| recorded));
        }

        let add = |game: &GameView<'_>, checked: &mut Vec<CheckedGame>| {
            let duplicate = duplicates.finding(game);
            let has_findings = duplicate.is_some() || !game.findings.listed().is_empty();
            if options.gives_every_game || has_baseline || has_findings || game.content.is_none() {
                let findings = duplicate.into_iter().chain(game.locate(options.quotes_source)).collect();
                let id = (has_baseline && has_findings).then(|| GameId::of(game)).flatten();
                checked.push(CheckedGame { id, ..CheckedGame::new(game, findings) });
            }
        };
        summary.totals = corpus.fold(add, |mut games| {
            for game in &mut games {
                summary.excused += baselines.as_mut().map_or(0, |baselines| baselines.excuse(game));
                summary.add_game(game);
                game.findings.retain(|finding| !options.hides_notes || finding.severity > Severity::Note);
            }
            games.retain(|game| options.gives_every_game || !game.findings.is_empty());
            take(&games)
        })?;

        let coverage = Coverage {
            inputs: corpus.inputs(),
            profiles: corpus.profiles(),
            has_all_games: corpus.shard().is_none() && summary.totals.taken() == summary.totals.games,
            checks_scores: options.scorer.is_some(),
            checks_duplicates: options.checks_duplicates,
            finds_similar: corpus.likeness.similar,
            against: &options.against,
        };
        match baselines {
            Some(Baselines { known, recorded: Some((mut recorded, mut file)), .. }) => {
                summary.kept_unchecked = recorded.keep_unchecked(&known, &coverage);
                recorded.write(&mut file)?;
                file.finish()?;
            }
            Some(baselines) if let Some(stale) = baselines.stale(&coverage) => {
                stale.findings.iter().for_each(|finding| summary.add_finding(finding));
                take(&[stale])?;
            }
            _ => {}
        }
        Ok(summary)
    }
}

fn check_score(scorer: &Scorer, record: &Record<'_>, findings: &mut Findings) {
    let has_no_margin = matches!(record.outcome, Some(Outcome::Win(_, Victory::Unspecified)));
    if record.outcome.and_then(Outcome::lead).is_none() && !has_no_margin {
        return;
    }
    let Ok(count) = scorer.count(record) else { return };
    if let Some(failure) = &count.engine_failure {
        findings.add(Code::EngineFailed, record.tree.nodes()[0].offset, format_args!("{failure}"));
    }
    check::result::check_count(record, &count, findings);
}
