//! `sgfkit validate`.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use clap::{ColorChoice, ValueEnum};

use super::flags::formats::{Format, Formats};
use super::flags::misuse::Misuse;
use super::flags::scoring::EngineArgs;
use super::flags::unique::SimilarArgs;
use super::flags::{InputArgs, OutputArgs};
use super::report::findings::{FindingWriter, Github, Junit, Sarif, Terminal, write_summary};
use super::report::html::{About, FaultsPage};
use super::table::{Printer, Table, TableStyle};
use super::{Status, conclude};
use crate::commands::mend::{MendOptions, propose};
use crate::commands::validate::{
    BaselineUse, CheckedGame, FaultyGameRow, FindingRow, ValidateOptions, Validation, ValidationSummary, WorstFirst,
};
use crate::corpus::output::{Output, ensure_not_output};
use crate::corpus::{Corpus, CorpusOptions, Likeness};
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

const FORMATS: Formats = Formats(&[
    Format::Text,
    Format::Csv,
    Format::Json,
    Format::Html,
    Format::Github,
    Format::Sarif,
    Format::Junit,
    Format::Parquet,
]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Subject {
    Findings,
    /// The games with an error or a warning, the worst first
    Games,
}

#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  sgfkit validate games/
  sgfkit validate games.zip -o faults.html
  sgfkit validate games.zip --table games -o games.csv
  sgfkit validate . --since origin/main --format github")]
pub struct Args {
    /// How findings are written [default: text]
    #[arg(long, value_parser = FORMATS.parser())]
    format: Option<Format>,
    /// What a row is for [default: findings]
    #[arg(long)]
    table: Option<Subject>,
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
    /// Check only the files that differ from the merge base of REV and HEAD in git, under the baseline that it has
    #[arg(long, value_name = "REV", conflicts_with = "write_baseline")]
    since: Option<String>,
    #[command(flatten)]
    checks: CheckArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    input: InputArgs,
}

#[derive(clap::Args, Debug)]
#[command(next_help_heading = None)]
pub struct CheckArgs {
    /// Count each final board, and warn where it surely differs from the result
    #[arg(long)]
    check_scores: bool,
    /// Where a player lost by forfeit with an illegal last move, make that move a note
    #[arg(long)]
    allow_forfeits: bool,
    /// Leave out the findings that FILE lists
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    #[command(flatten)]
    engine: EngineArgs,
    /// Report each record of a game that another record has too
    #[arg(long, help_heading = "Duplicates")]
    check_duplicates: bool,
    /// Also compare with the games here, without checking those
    #[arg(long, value_name = "PATH", help_heading = "Duplicates")]
    against: Vec<PathBuf>,
    #[command(flatten)]
    similar: SimilarArgs,
}

impl CheckArgs {
    pub fn likeness(&self) -> Likeness {
        self.similar.likeness()
    }

    /// Starts the engine, if there is one.
    pub fn options(&self, corpus: &Corpus) -> Result<ValidateOptions> {
        let checks_duplicates = self.check_duplicates || corpus.checks_duplicates();
        self.similar.likeness_if(checks_duplicates, &["check-duplicates"])?;
        ensure!(checks_duplicates || self.against.is_empty(), Misuse::needs("against", &["check-duplicates"]));
        let scorer = Scorer { engine: self.engine.start()?, ..Scorer::default() };
        Ok(ValidateOptions {
            scorer: (self.check_scores || corpus.gate.checks_scores).then(|| Arc::new(scorer)),
            allows_forfeits: self.allow_forfeits,
            checks_duplicates: self.check_duplicates,
            against: self.against.clone(),
            baseline: self.baseline.clone().map_or(BaselineUse::Configured, BaselineUse::Read),
            ..ValidateOptions::default()
        })
    }
}

impl Args {
    fn corpus(&self) -> Result<Corpus> {
        let output = self.output.path();
        if let Some(path) = &self.write_baseline {
            ensure_not_output(path, "is the baseline", &Vec::from_iter(output.map(PathBuf::from)))?;
            Formats(&[Format::Json]).pick(None, Some(path))?;
        }
        let (likeness, since) = (self.checks.likeness(), self.since.clone());
        let mut corpus = Corpus::open(CorpusOptions { likeness, since, ..self.input.options(&[output]) })?;
        self.fail_on.into_iter().for_each(|fail_on| corpus.set_fail_on(fail_on.severity()));
        Ok(corpus)
    }

    fn options(&self, format: Format, corpus: &Corpus) -> Result<ValidateOptions> {
        let is_for_people = matches!(format, Format::Text | Format::Html | Format::Github | Format::Junit);
        let wants_source =
            self.source == ColorChoice::Always || self.source == ColorChoice::Auto && self.output.is_terminal();
        let has_rows = format == Format::Text || format.encoding().is_some();
        ensure!(has_rows || self.table.is_none(), "--table goes with text, CSV, JSON and Parquet");
        let checks = self.checks.options(corpus)?;
        Ok(ValidateOptions {
            baseline: self.write_baseline.clone().map_or(checks.baseline, BaselineUse::Write),
            hides_notes: is_for_people && !self.notes && corpus.fail_on() != Some(Severity::Note),
            gives_every_game: format == Format::Junit,
            quotes_source: format == Format::Text && wants_source,
            ..checks
        })
    }

    /// `None` for a table or a page.
    fn writer(&self, format: Format, fail_on: Option<Severity>) -> Option<Box<dyn FindingWriter>> {
        let step_summary = || std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty());
        Some(match format {
            Format::Text => Box::new(Terminal(self.input.reading.palette(self.output.is_terminal()))),
            Format::Github => Box::new(Github::new(step_summary().map(PathBuf::from))),
            Format::Sarif => Box::new(Sarif::default()),
            Format::Junit => Box::new(Junit::new(fail_on)),
            _ => return None,
        })
    }
}

pub fn run(args: &Args) -> Result<Status> {
    let mut corpus = args.corpus()?;
    let format = FORMATS.pick(args.format, args.output.path())?;
    let options = args.options(format, &corpus)?;
    if format == Format::Html {
        corpus.make_repeatable()?;
    }
    // Nothing is printed until the baseline has been found fit.
    let validation = Validation::prepare(&corpus, &options)?;
    let fail_on = validation.fail_on();

    let out = args.output.open(&corpus)?;
    let mut printer = Printer::new(if args.write_baseline.is_some() { out.dispensable() } else { out }, None)?;
    let style = args.output.style(format);
    let mut writer = args.writer(format, fail_on).filter(|_| args.table != Some(Subject::Games));
    let summary = match &mut writer {
        Some(writer) => write_findings(validation, writer.as_mut(), &mut printer.out)?,
        None if format == Format::Html => write_page(validation, &corpus, args, &mut printer.out)?,
        None => write_rows(validation, args.table.unwrap_or(Subject::Findings), style, &mut printer)?,
    };
    printer.finish()?;
    let left_out = writer.and_then(|writer| writer.left_out());
    args.input
        .summarise(|err| write_summary(&summary, left_out, options.hides_notes, &args.input.for_shell(false), err));
    conclude(&corpus, Ok(Status::found_if(fail_on.is_some() && summary.worst() >= fail_on)))
}

fn write_findings(run: Validation, writer: &mut dyn FindingWriter, out: &mut Output) -> Result<ValidationSummary> {
    writer.begin(out)?;
    let summary = run.run(|games| {
        games.iter().try_for_each(|game| writer.game(game, out))?;
        Ok(out.flush()?)
    })?;
    writer.end(out)?;
    Ok(summary)
}

fn write_rows(
    run: Validation,
    subject: Subject,
    style: Option<TableStyle>,
    printer: &mut Printer,
) -> Result<ValidationSummary> {
    let table = if subject == Subject::Games { Table::of::<FaultyGameRow<'_>> } else { Table::of::<FindingRow<'_>> };
    style.map(|style| printer.begin(&table(style))).transpose()?;
    let mut faulty = WorstFirst::default();
    let summary = run.run(|games| match subject {
        Subject::Games => games.iter().try_for_each(|game| faulty.add(game)),
        Subject::Findings => {
            games.iter().flat_map(CheckedGame::rows).try_for_each(|row| printer.push(&row, String::new))?;
            Ok(printer.out.flush()?)
        }
    })?;
    faulty.rows(|row| printer.push(row, || format!("{row}\n")))?;
    Ok(summary)
}

/// The illegal games are read again, so that each has the proposal that `mend` gives.
fn write_page(run: Validation, corpus: &Corpus, args: &Args, out: &mut Output) -> Result<ValidationSummary> {
    let mut page = FaultsPage::new(corpus.inputs().paths.iter().chain(&args.checks.against));
    let summary = run.run(|games| {
        games.iter().for_each(|game| page.add(game));
        Ok(())
    })?;
    let chosen = page.games_to_draw();
    if !chosen.is_empty() {
        let mut again = corpus.unwatched();
        again.accept_damage();
        let options = MendOptions { chosen: Some(chosen), ..MendOptions::default() };
        propose(
            &again,
            &options,
            |game, drawn: &mut Vec<_>| drawn.push(FaultsPage::draw(game)),
            |drawn| {
                drawn.into_iter().for_each(|game| page.add_drawn(game));
                Ok(())
            },
        )?;
    }
    let about = About::of_all("The state of the records", corpus, summary.totals);
    out.write_all(page.render(about, &summary, &args.input.for_shell(true))?.as_bytes())?;
    Ok(summary)
}
