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
use super::table::{Printed, Printer, Table};
use super::{Status, conclude};
use crate::commands::score::{ScoreOptions, ScoreRow, Scored, score};
use crate::corpus::parse_rules;
use crate::game::score::Basis;
use crate::go::{Komi, Rules};

#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  sgfkit score games/
  sgfkit score games/ --komi 5.5,6.5,7.5 -o rescored.csv
  sgfkit score games/ --to-rules chinese --komi 7.5
  sgfkit score game.sgf --dead D4,Q16")]
pub struct Args {
    /// How results are written [default: text]
    #[arg(long, value_parser = Formats::TEXT_OR_ROWS.parser())]
    format: Option<Format>,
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
        Ok(ScoreOptions {
            komi: KomiList::joined(&self.komi),
            rules: self.to_rules,
            basis: self.basis,
            skips_count: self.no_count,
            scorer: self.scoring.scorer(self.all)?,
        })
    }
}

pub fn run(args: &Args) -> Result<Status> {
    let corpus = args.unique.corpus(&args.input, &args.filter, args.output.path())?;
    let options = args.terms.options()?;
    let table =
        args.output.style(Formats::TEXT_OR_ROWS.pick(args.format, args.output.path())?).map(Table::of::<ScoreRow<'_>>);
    let mut printer = Printer::new(args.output.open(&corpus)?, table.as_ref())?;
    let add = |scored: &Scored<'_>, made: &mut Printed| match &table {
        Some(table) => made.rows.push(table, &scored.row()),
        None => made.text += &format!("{scored}\n"),
    };
    let summary = score(&corpus, &options, add, |made| printer.write(made))?;
    printer.finish()?;
    args.input.summarise_totals(summary.totals, &describe_duplicates(summary.totals));
    args.input.summarise(|err| write!(err, "{summary}"));
    conclude(&corpus, Ok(Status::Done))
}
