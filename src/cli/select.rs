//! `sgfkit select`.

use std::path::PathBuf;

use anyhow::Result;

use super::flags::InputArgs;
use super::flags::filters::FilterArgs;
use super::flags::formats::{Format, Formats};
use super::flags::rewriting::{target, tell_how_to_overwrite};
use super::flags::unique::SimilarArgs;
use super::table::Printer;
use super::{Status, conclude};
use crate::commands::select::{SelectOptions, parse_template, select};
use crate::corpus::output::NameTemplate;
use crate::corpus::{Corpus, CorpusOptions};
use crate::record::diagnostic::text::{Counted, grouped};

#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  sgfkit select downloads/ --valid --unique --fix --out-dir clean/ --rejects rejects.csv
  sgfkit select games.zip --only-size 19 --only-rank 5d.. --main-line -o strong.sgf
  sgfkit select games/ --mistakes --only-player Ann --out-dir lesson/
  sgfkit select downloads/ --valid --unique --not-in archive/ --similar --fix \\
      --name '{year}/{date}-{black}-{white}' --out-dir archive/ --rejects left-out.csv")]
pub struct Args {
    /// Write the games under DIR, laid out as the input is
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    out_dir: Option<PathBuf>,
    /// Write a file a game, named from export's columns, month and day: {year}/{date}-{black}-{white}
    #[arg(long, value_name = "TEMPLATE", value_parser = parse_template, requires = "out_dir", conflicts_with = "output")]
    name: Option<NameTemplate>,
    /// Write the games as one collection [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace a file of the same name, whatever it holds
    #[arg(long)]
    overwrite: bool,
    /// Only games without errors
    #[arg(long)]
    valid: bool,
    /// Repair the games, as `fix` does
    #[arg(long)]
    fix: bool,
    /// Leave out the variations
    #[arg(long)]
    main_line: bool,
    /// Write each mistake of a reviewed game as a problem; with --only-player, that player's own
    #[arg(long, conflicts_with_all = ["fix", "main_line", "fill_headers"])]
    mistakes: bool,
    /// Write a table with the reason for each game that is left out
    #[arg(long, value_name = "FILE")]
    rejects: Option<PathBuf>,
    /// Leave out the header of that table
    #[arg(long)]
    no_header: bool,
    /// How games are written [default: sgf]
    #[arg(long, value_parser = Formats::GAMES.parser())]
    format: Option<Format>,
    /// Of the records of one game, only the most complete
    #[arg(long, help_heading = "Duplicates")]
    unique: bool,
    /// Every record, also a second one of the same game [default]
    #[arg(long, conflicts_with = "unique", help_heading = "Duplicates")]
    keep_duplicates: bool,
    /// Leave out the games that this archive has, and replace no file
    #[arg(long, value_name = "PATH", help_heading = "Duplicates")]
    not_in: Vec<PathBuf>,
    /// Fill in the kept record's empty header fields where its duplicates agree
    #[arg(long, requires = "unique", help_heading = "Duplicates")]
    fill_headers: bool,
    #[command(flatten)]
    similar: SimilarArgs,
    #[command(flatten)]
    filter: FilterArgs,
    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let likeness = args.similar.likeness_if(args.unique || !args.not_in.is_empty(), &["unique", "not-in"])?;
    let options = args.filter.added_to(args.input.options(&[args.output.as_deref(), args.rejects.as_deref()]))?;
    let corpus = Corpus::open(CorpusOptions { unique: args.unique, likeness, ..options })?;
    conclude(&corpus, write(args, &corpus))
}

fn write(args: &Args, corpus: &Corpus) -> Result<Status> {
    Formats::GAMES.pick(args.format, args.output.as_deref())?;
    let options = SelectOptions {
        target: target(args.out_dir.as_deref(), Some(args.output.as_deref().unwrap_or("-".as_ref())), false),
        overwrites: args.overwrite,
        name: args.name.clone(),
        only_valid: args.valid,
        fixes: args.fix,
        drops_variations: args.main_line,
        not_in: args.not_in.clone(),
        fills_headers: args.fill_headers,
        writes_mistakes: args.mistakes,
    };
    let mut rejects = Printer::of_rejects(args.rejects.as_deref(), !args.no_header)?;
    let done = select(corpus, &options, |row| rejects.as_mut().map_or(Ok(()), |table| table.push(row, String::new)))?;
    rejects.map(Printer::finish).transpose()?;

    let mut summary = format!(", {} kept, {} rejected", grouped(done.kept), grouped(done.totals.games - done.kept));
    if !args.not_in.is_empty() {
        summary += &format!(" ({} already in the archive)", grouped(done.archived));
    }
    if args.fill_headers {
        summary += &format!(", {} filled in", Counted(done.completed, "header"));
    }
    if args.mistakes {
        summary += &format!(", {} written", Counted(done.problems, "problem"));
    }
    if done.unanswered > 0 {
        let mistakes = Counted(done.unanswered, "mistake");
        summary += &format!("\n{mistakes} had no better move stored; `sgfkit review --force` may find one");
    } else if args.mistakes && done.problems == 0 {
        summary += "\nno mistake was found; a game needs a review for that, and --rejects says which have none";
    }
    if done.with_commentary > 0 {
        let records = Counted(done.with_commentary, "rejected record");
        summary += &format!("\n{records} had commentary that the kept one lacks; --rejects lists them");
    }
    tell_how_to_overwrite(done.kept_files);
    args.input.summarise_totals(done.totals, &summary);
    Ok(Status::Done)
}
