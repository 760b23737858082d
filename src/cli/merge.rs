//! `sgfkit merge`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Status;
use super::flags::ReadingArgs;
use super::flags::formats::Formats;
use super::flags::rewriting::target;
use crate::commands::merge::{MergeOptions, merge};
use crate::corpus::CorpusOptions;
use crate::record::diagnostic::text::harmless;

#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  sgfkit merge mine.sgf yours.sgf -o both.sgf
  sgfkit merge mine.sgf yours.sgf --base original.sgf --in-place
  git config merge.sgf.driver 'sgfkit merge %A %B --base %O --in-place --path %P'")]
pub struct Args {
    /// The file whose layout and orientation stay
    first: PathBuf,
    /// More files of the same games
    #[arg(value_name = "OTHER", required = true)]
    others: Vec<PathBuf>,
    /// The file that all started from; what any has changed or deleted since is changed or deleted
    #[arg(long, value_name = "FILE")]
    base: Option<PathBuf>,
    /// Write to FILE [default: standard output]
    #[arg(short, long, value_name = "FILE", conflicts_with = "in_place")]
    output: Option<PathBuf>,
    /// Replace FIRST
    #[arg(long)]
    in_place: bool,
    /// The real name of files that have temporary ones, so that the configuration's overrides apply
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    path: Option<PathBuf>,
    /// Accepted as for other commands; a conflict is always told
    #[arg(short, long, hide = true)]
    quiet: bool,
    #[command(flatten)]
    reading: ReadingArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    Formats::GAMES.pick(None, args.output.as_deref())?;
    let output = (!args.in_place).then(|| args.output.as_deref().unwrap_or(Path::new("-")));
    let options =
        MergeOptions { base: args.base.clone(), target: target(None, output, args.in_place), path: args.path.clone() };
    let paths = [&args.first].into_iter().chain(&args.others).cloned().collect();
    let summary = merge(CorpusOptions { paths, ..args.reading.options(&[], args.quiet) }, &options)?;
    let name = args.path.as_ref().or(args.output.as_ref()).unwrap_or(&args.first).to_string_lossy();
    let tell = |news: &str| _ = writeln!(io::stderr(), "{}", harmless(&format!("{name}: {news}")));
    if let Some(reason) = &summary.not_as_trees {
        tell(&format!("merged as text, because {reason}"));
    }
    if summary.has_conflict {
        tell("a conflict remains; look for <<<<<<< in it");
    }
    Ok(Status::found_if(summary.has_conflict))
}
