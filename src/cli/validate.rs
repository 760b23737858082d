//! `sgfkit validate`.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use clap::{ColorChoice, ValueEnum};

use super::flags::formats::{named_by_extension, pick_format};
use super::flags::scoring::EngineArgs;
use super::flags::unique::SimilarArgs;
use super::flags::{InputArgs, OutputArgs};
use super::report::findings::{FindingWriter, Github, Junit, Sarif, Terminal, write_summary};
use super::table::{Table, TableFormat};
use super::{Status, conclude};
use crate::commands::validate::{BaselineUse, FindingRow, ValidateOptions, validate};
use crate::corpus::output::{Output, ensure_not_output};
use crate::corpus::{Corpus, CorpusOptions, Likeness, RunError};
use crate::game::score::Scorer;
use crate::record::diagnostic::Severity;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum FailOn {
    Error,
    Warning,
    Note,
    Never,
}

impl FailOn {
    fn severity(self) -> Option<Severity> {
        [Some(Severity::Error), Some(Severity::Warning), Some(Severity::Note), None][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Csv,
    /// JSON Lines
    Json,
    /// GitHub Actions annotations
    Github,
    /// SARIF 2.1.0
    Sarif,
    /// JUnit XML, a test case for each game
    Junit,
    Parquet,
}

#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  sgfkit validate games/
  sgfkit validate games.zip -o report.csv
  sgfkit validate . --baseline sgfkit-baseline.jsonl --format github")]
pub struct Args {
    /// How findings are written [default: text]
    #[arg(long)]
    format: Option<Format>,
    /// Exit with status 1 on a finding of this severity or worse [default: error]
    #[arg(long, value_name = "SEVERITY")]
    fail_on: Option<FailOn>,
    /// List notes in text, github and junit output too
    #[arg(long)]
    notes: bool,
    /// When text output shows the source line with a caret
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    source: ColorChoice,
    /// Write every finding to the baseline FILE, and succeed; it keeps the entries that this run does not look for
    #[arg(long, value_name = "FILE", conflicts_with = "baseline")]
    write_baseline: Option<PathBuf>,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    checks: CheckArgs,
}

#[derive(clap::Args, Debug)]
#[command(next_help_heading = None)]
pub struct CheckArgs {
    /// Count each final board, and warn where it surely differs from the result
    #[arg(long)]
    check_scores: bool,
    /// Where a player lost by forfeit with an illegal last move, make that move a note
    #[arg(long)]
    pub allow_forfeits: bool,
    /// Leave out the findings that FILE lists
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    #[command(flatten)]
    engine: EngineArgs,
    /// Report each record of a game that another record has too
    #[arg(long, help_heading = "Duplicates")]
    check_duplicates: bool,
    /// Also compare with the games here, without checking those
    #[arg(long, value_name = "PATH", requires = "check_duplicates", help_heading = "Duplicates")]
    against: Vec<PathBuf>,
    #[command(flatten)]
    similar: SimilarArgs,
}

impl CheckArgs {
    pub fn likeness(&self) -> Result<Likeness> {
        self.similar.likeness_if(self.check_duplicates, "--check-duplicates")
    }

    /// Starts the engine, if there is one.
    pub fn options(&self) -> Result<ValidateOptions> {
        let scorer = Scorer { engine: self.engine.start()?, ..Scorer::default() };
        Ok(ValidateOptions {
            scorer: self.check_scores.then(|| Arc::new(scorer)),
            checks_duplicates: self.check_duplicates,
            against: self.against.clone(),
            baseline: self.baseline.clone().map_or(BaselineUse::Configured, BaselineUse::Read),
            ..ValidateOptions::default()
        })
    }
}

pub fn run(args: &Args) -> Result<Status> {
    let output = args.output.path();
    if let Some(path) = &args.write_baseline {
        ensure_not_output(path, "is the baseline", &Vec::from_iter(output.map(PathBuf::from)))?;
        named_by_extension(Some(path), &["json"])?;
    }
    let mut corpus =
        Corpus::open(CorpusOptions { likeness: args.checks.likeness()?, ..args.input.options(&[output]) })?;
    if args.checks.allow_forfeits {
        corpus.batch.profiles.allow_forfeits();
    }
    let fail_on = args.fail_on.map_or(corpus.fail_on(), FailOn::severity);
    let format = pick_format(args.format, output)?;
    let is_for_people = matches!(format, Format::Text | Format::Github | Format::Junit);
    let wants_source =
        args.source == ColorChoice::Always || args.source == ColorChoice::Auto && args.output.is_terminal();
    let checks = args.checks.options()?;
    let options = ValidateOptions {
        baseline: args.write_baseline.clone().map_or(checks.baseline, BaselineUse::Write),
        hides_notes: is_for_people && !args.notes && fail_on != Some(Severity::Note),
        gives_every_game: format == Format::Junit,
        quotes_source: format == Format::Text && wants_source,
        ..checks
    };

    let mut out = args.output.open(&corpus)?;
    if args.write_baseline.is_some() {
        out = out.dispensable();
    }
    // Nothing is printed until the baseline has been found fit.
    let mut begun = None;
    let summary = validate(&corpus, &options, |games| {
        let mut writer = begun.take().map_or_else(|| begin(args, format, fail_on, &mut out), Ok)?;
        games.iter().try_for_each(|game| writer.game(game, &mut out))?;
        begun = Some(writer);
        Ok(out.flush()?)
    })?;
    let mut writer = begun.map_or_else(|| begin(args, format, fail_on, &mut out), Ok)?;
    writer.end(&mut out)?;
    out.finish()?;
    args.input.summarise(|err| write_summary(&summary, writer.left_out(), options.hides_notes, err));
    conclude(&corpus, Ok(Status::found_if(fail_on.is_some() && summary.worst() >= fail_on)))
}

fn begin(
    args: &Args,
    format: Format,
    fail_on: Option<Severity>,
    out: &mut Output,
) -> Result<Box<dyn FindingWriter>, RunError> {
    let mut table = |format| Table::of::<FindingRow<'_>>(args.output.style(format)).begin(out);
    let mut writer: Box<dyn FindingWriter> = match format {
        Format::Text => Box::new(Terminal(args.input.reading.palette(args.output.is_terminal()))),
        Format::Csv => Box::new(table(TableFormat::Csv)?),
        Format::Json => Box::new(table(TableFormat::Json)?),
        Format::Parquet => Box::new(table(TableFormat::Parquet)?),
        Format::Github => Box::new(Github::new(
            std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()).map(PathBuf::from),
        )),
        Format::Sarif => Box::new(Sarif::default()),
        Format::Junit => Box::new(Junit::new(fail_on)),
    };
    writer.begin(out)?;
    Ok(writer)
}
