//! `sgfkit score`.

use std::io::Write;

use anyhow::{Result, ensure};

use super::flags::filters::FilterArgs;
use super::flags::formats::{Format, Formats};
use super::flags::misuse::Misuse;
use super::flags::scoring::ScoringArgs;
use super::flags::unique::{UniqueArgs, describe_duplicates};
use super::flags::values::KomiList;
use super::flags::{InputArgs, OutputArgs};
use super::report::html::{About, ScorePage};
use super::table::{Printed, Printer, Table};
use super::{Status, conclude};
use crate::commands::score::{ScoreOptions, ScoreRow, ScoreSummary, Scored, score};
use crate::corpus::{Corpus, parse_rules};
use crate::game::score::Basis;
use crate::go::{Komi, Rules};

#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  sgfkit score games/
  sgfkit score league/ --komi 7.5 -o league.html
  sgfkit score games/ --komi 7.5 --changed
  sgfkit score games/ --komi 5.5,6.5,7.5 -o rescored.csv
  sgfkit score games/ --to-rules chinese --komi 7.5
  sgfkit score game.sgf --dead D4,Q16")]
pub struct Args {
    /// How results are written [default: text]
    #[arg(long, value_parser = Formats::REPORT.parser())]
    format: Option<Format>,
    /// The heading of the HTML page
    #[arg(long)]
    title: Option<String>,
    #[command(flatten)]
    terms: TermsArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    filter: FilterArgs,
    #[command(flatten)]
    unique: UniqueArgs,
    #[command(flatten)]
    input: InputArgs,
}

#[derive(clap::Args, Debug)]
pub struct TermsArgs {
    /// Rescore at these komi values, one row for each
    #[arg(long, value_parser = |text: &str| KomiList::parse(text, str::parse::<Komi>), allow_hyphen_values = true)]
    komi: Vec<KomiList<Komi>>,
    /// Rescore under these rules
    #[arg(long, value_name = "RULES", value_parser = parse_rules)]
    to_rules: Option<Rules>,
    /// Only the games whose winner changes
    #[arg(long)]
    changed: bool,
    /// What rescoring starts from [default: the record if it has a true margin, else a sure count]
    #[arg(long)]
    basis: Option<Basis>,
    /// Rescore from the recorded margins alone, without counting any board
    #[arg(long, conflicts_with_all = ["all", "dead", "dead_from", "engine"])]
    no_count: bool,
    /// Also count games that ended by resignation, time or forfeit, or whose record is incomplete
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    scoring: ScoringArgs,
}

impl TermsArgs {
    /// Starts the engine, if there is one.
    pub fn options(&self) -> Result<ScoreOptions> {
        ensure!(!self.no_count || self.basis != Some(Basis::Board), Misuse::contradicts("no-count", "basis board"));
        let has_terms = !self.komi.is_empty() || self.to_rules.is_some();
        ensure!(has_terms || !self.changed, Misuse::needs("changed", &["komi", "to-rules"]));
        Ok(ScoreOptions {
            only_changed: self.changed,
            komi: KomiList::joined(&self.komi),
            rules: self.to_rules,
            basis: self.basis,
            skips_count: self.no_count,
            scorer: self.scoring.scorer(self.all)?,
        })
    }
}

pub fn run(args: &Args) -> Result<Status> {
    let format = Formats::REPORT.pick(args.format, args.output.path())?;
    let corpus = match format {
        Format::Html => args.unique.corpus_to_add_up(&args.input, &args.filter, args.output.path())?.adding_up(),
        _ => args.unique.corpus(&args.input, &args.filter, args.output.path())?,
    };
    let options = args.terms.options()?;
    let table = args.output.style(format).map(Table::of::<ScoreRow<'_>>);
    let mut printer = Printer::new(args.output.open(&corpus)?, table.as_ref())?;
    let add = |scored: &Scored<'_>, made: &mut Printed| match &table {
        Some(table) => made.rows.push(table, &scored.row()),
        None => made.text += &format!("{scored}\n"),
    };
    let summary = match format {
        Format::Html => write_page(&corpus, options, args.title.as_deref(), &mut printer)?,
        _ => score(&corpus, &options, add, |made| printer.write(made))?,
    };
    printer.finish()?;
    args.input.summarise_totals(summary.totals, &describe_duplicates(summary.totals));
    args.input.summarise(|err| write!(err, "{summary}"));
    conclude(&corpus, Ok(Status::Done))
}

fn write_page(
    corpus: &Corpus,
    options: ScoreOptions,
    title: Option<&str>,
    printer: &mut Printer,
) -> Result<ScoreSummary> {
    // The standings need every game.
    let options = ScoreOptions { only_changed: false, ..options };
    let mut page = ScorePage::new(&options);
    let summary = score(corpus, &options, ScorePage::gather, |gathered| {
        page.add(gathered);
        Ok(())
    })?;
    let about = About::new(title.unwrap_or(page.title()), corpus, summary.totals);
    printer.out.write_all(page.render(about, &summary)?.as_bytes())?;
    Ok(summary)
}
