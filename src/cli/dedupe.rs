//! `sgfkit dedupe`.

use anyhow::Result;
use clap::ValueEnum;

use super::flags::formats::{Format, Formats};
use super::flags::unique::SimilarArgs;
use super::flags::{InputArgs, OutputArgs};
use super::table::{Printer, Table};
use super::{Status, conclude};
use crate::commands::dedupe::{AliasRow, DuplicateRow, aliases, dedupe};
use crate::corpus::{Corpus, CorpusOptions};
use crate::record::diagnostic::text::{Counted, grouped};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Subject {
    /// One row for each record that has a duplicate
    Groups,
    /// One row for each other name of a player, as --players reads it
    Aliases,
}

#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  sgfkit dedupe games/ downloads.zip
  sgfkit dedupe games/ --similar -o duplicates.csv
  sgfkit dedupe . --check
  sgfkit dedupe english/ chinese/ --similar --prefer english --table aliases -o players.csv")]
pub struct Args {
    /// How groups are written [default: text]
    #[arg(long, value_parser = Formats::TEXT_OR_ROWS.parser())]
    format: Option<Format>,
    /// What a row stands for
    #[arg(long, default_value = "groups")]
    table: Subject,
    /// Exit with status 1 if there is any duplicate
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    similar: SimilarArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let table = args.output.style(Formats::TEXT_OR_ROWS.pick(args.format, args.output.path())?).map(match args.table {
        Subject::Groups => Table::of::<DuplicateRow<'_>>,
        Subject::Aliases => Table::of::<AliasRow<'_>>,
    });
    let options = args.input.options(&[args.output.path()]);
    let corpus = Corpus::open(CorpusOptions { likeness: args.similar.likeness(), ..options })?;
    let mut printer = Printer::new(args.output.open(&corpus)?, table.as_ref())?;
    let mut last_group = 0;
    let mut names = 0;
    let found = match args.table {
        Subject::Groups => dedupe(&corpus, |row| {
            let starts_group = std::mem::replace(&mut last_group, row.group) != row.group;
            printer.push(row, || {
                if starts_group { format!("group {}\n  {row}\n", row.group) } else { format!("  {row}\n") }
            })
        }),
        Subject::Aliases => aliases(&corpus, |row| {
            names += 1;
            printer.push(row, || format!("{row}\n"))
        }),
    }?;
    printer.finish()?;
    let mut summary = format!(", {} in {}", Counted(found.duplicates, "duplicate"), Counted(found.groups, "group"));
    if args.table == Subject::Aliases {
        summary += &format!(", {} {}", grouped(names), if names == 1 { "alias" } else { "aliases" });
    }
    args.input.summarise_totals(found.totals, &summary);
    conclude(&corpus, Ok(Status::found_if(args.check && found.duplicates > 0)))
}
