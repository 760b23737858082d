//! `sgfkit mend`.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::ColorChoice;

use super::flags::formats::{Format, Formats};
use super::flags::rewriting::{RewritePlan, target};
use super::flags::{InputArgs, OutputArgs};
use super::table::{Printed, Printer, Table};
use super::{Status, conclude, report};
use crate::commands::mend::{Diagnosed, MendOptions, ProposalRow, mend, propose};
use crate::corpus::Corpus;
use crate::corpus::rewriting::RewriteOptions;
use crate::record::diagnostic::text::{Counted, grouped};

/// SGF is first, so that `-o` writes games unless the file's extension names a report.
const FORMATS: Formats = Formats(&[Format::Sgf, Format::Text, Format::Csv, Format::Json, Format::Parquet]);

#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  sgfkit mend games/
  sgfkit mend games/ --out-dir mended/
  sgfkit mend game.sgf --accept 2 --in-place
  sgfkit mend downloads/ --against archive/
  sgfkit mend games.zip -o proposals.csv")]
pub struct Args {
    /// What is written: the proposals, or with sgf the mended games [default: text, or sgf with -o]
    #[arg(long, value_parser = FORMATS.parser())]
    format: Option<Format>,
    /// When text output draws the board around the best proposal
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    diagram: ColorChoice,
    /// Apply the proposal with this rank, however sure it is, to the one faulty game
    #[arg(long, value_name = "RANK")]
    accept: Option<NonZeroUsize>,
    #[command(flatten)]
    witnesses: WitnessArgs,
    #[command(flatten)]
    output: OutputArgs,
    /// Apply the high proposals, and write all the games under DIR, laid out as the input is
    #[arg(long, value_name = "DIR", conflicts_with_all = ["output", "in_place"], help_heading = "Output")]
    out_dir: Option<PathBuf>,
    /// Apply the high proposals to the .sgf files themselves
    #[arg(long, conflicts_with = "output", help_heading = "Output")]
    in_place: bool,
    /// Replace a file of the same name, whatever it holds
    #[arg(long, conflicts_with = "in_place", help_heading = "Output")]
    overwrite: bool,
    /// Write nothing, and show what would change
    #[arg(long, help_heading = "Output")]
    diff: bool,
    /// With the games, write a table with the reason for each that is not mended
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    rejects: Option<PathBuf>,
    #[command(flatten)]
    input: InputArgs,
}

#[derive(clap::Args, Debug)]
pub struct WitnessArgs {
    /// Look only at the game with this number in each file
    #[arg(long, value_name = "N")]
    game: Option<NonZeroU32>,
    /// Also look here for a legal record of each faulty game
    #[arg(long, value_name = "PATH")]
    against: Vec<PathBuf>,
}

impl WitnessArgs {
    pub fn options(&self) -> MendOptions {
        MendOptions { game: self.game, against: self.against.clone(), ..MendOptions::default() }
    }
}

pub fn run(args: &Args) -> Result<Status> {
    let has_destination = args.out_dir.is_some() || args.in_place || args.diff;
    let format = match args.output.path() {
        None if !has_destination => args.format.unwrap_or(Format::Text),
        path => FORMATS.pick(args.format, path)?,
    };
    let corpus = Corpus::open(args.input.options(&[args.output.path(), args.rejects.as_deref()]))?;
    let options = MendOptions { accept: args.accept, ..args.witnesses.options() };
    if format == Format::Sgf {
        return conclude(&corpus, apply(args, &corpus, &options, has_destination));
    }
    ensure!(!has_destination, "--out-dir, --in-place and --diff give games; list the proposals in a run of their own");
    ensure!(args.accept.is_none(), "--accept needs a place for the mended game: -o FILE.sgf, --out-dir or --in-place");
    ensure!(args.rejects.is_none(), "--rejects goes with the mended games: -o FILE.sgf, --out-dir or --in-place");
    let table = args.output.style(format).map(Table::of::<ProposalRow<'_>>);
    conclude(&corpus, list(args, &corpus, &options, table))
}

fn list(args: &Args, corpus: &Corpus, options: &MendOptions, table: Option<Table>) -> Result<Status> {
    let is_terminal = args.output.is_terminal();
    let draws = args.diagram == ColorChoice::Always || args.diagram == ColorChoice::Auto && is_terminal;
    let diagram = draws.then(|| args.input.reading.palette(is_terminal));
    let mut printer = Printer::new(args.output.open(corpus)?, table.as_ref())?;
    let add = |game: &Diagnosed<'_>, made: &mut Printed| match &table {
        Some(table) => game.rows().for_each(|row| made.rows.push(table, &row)),
        None => made.text += &report::mend::text(game, diagram),
    };
    let found = propose(corpus, options, add, |made| printer.write(made))?;
    printer.finish()?;

    let mut rest = format!(", {} miscopied, {} faithful", grouped(found.miscopied), grouped(found.faithful));
    if found.sure > 0 {
        rest += &format!("\n--out-dir or --in-place applies {}", Counted(found.sure, "high proposal"));
    }
    args.input.summarise_totals(found.totals, &rest);
    Ok(Status::found_if(found.miscopied > 0))
}

fn apply(args: &Args, corpus: &Corpus, options: &MendOptions, has_destination: bool) -> Result<Status> {
    let output = args.output.path().or((!has_destination).then_some(Path::new("-")));
    let target = target(args.out_dir.as_deref(), output, args.in_place);
    let plan = RewritePlan {
        rewriting: RewriteOptions { target, overwrites: args.overwrite, only_checks: false, shows_diff: args.diff },
        rejects: args.rejects.as_deref(),
        has_header: args.output.has_header(),
    };
    plan.run(&args.input, |rewriting, tell| mend(corpus, options, rewriting, tell))
}
