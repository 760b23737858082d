//! The command line: one file a command, and what they share.

mod browse;
mod dedupe;
mod diff;
mod edit;
#[cfg(feature = "training")]
mod examples;
mod explain;
mod export;
mod fix;
pub mod flags;
mod help;
mod mend;
mod merge;
mod progress;
#[cfg(feature = "arrow")]
pub mod query;
pub mod report;
mod review;
mod score;
mod search;
mod select;
mod show;
mod signals;
mod slips;
mod stats;
pub mod table;
mod validate;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::corpus::output::{Output, OutputError};
use crate::corpus::{Corpus, RunError, RunErrorKind, Setting};
use crate::record::diagnostic::text::harmless;

/// Check, mend, count and search archives of Go (baduk) game records.
///
/// Reads SGF, GIB, NGF and UGF, from files, folders and archives. Exit status: 0 done, 1 a fault was
/// found, 2 the run could not be made or finished.
#[derive(Parser)]
#[command(
    name = "sgfkit",
    bin_name = "sgfkit",
    version,
    max_term_width = 110,
    after_help = "Examples:
  sgfkit validate games/
  sgfkit export games.zip -o games.csv
  sgfkit score games/ --komi 7.5 -o rescored.csv
  sgfkit stats games/ -o report.html
  sgfkit fix games/ --out-dir clean/

`sgfkit COMMAND --help` gives the flags of a command."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Report every fault in every game
    Validate(validate::Args),
    /// Write one row a game, or one row a move
    Export(export::Args),
    /// Count final boards, audit results, and rescore under other komi or rules
    Score(score::Args),
    /// Give totals, overall or in groups, or a page with charts
    Stats(stats::Args),
    /// Find the games that have a position or a shape, and what was played next
    Search(search::Args),
    /// Have KataGo judge every move, and store its figures and the largest mistakes
    Review(review::Args),
    /// Open a page on which to replay games and search positions by clicking
    Browse(browse::Args),
    /// Draw a position, and how it is counted
    Show(show::Args),
    /// Rewrite records as clean FF[4] in UTF-8
    Fix(fix::Args),
    /// Name the copying error behind an illegal move, and repair it
    Mend(mend::Args),
    /// Change headers, or strip, turn or shorten records, in bulk
    Edit(edit::Args),
    /// Copy out the games that pass filters
    Select(select::Args),
    /// Find the records that are of the same game
    Dedupe(dedupe::Args),
    /// Show how two records or two databases differ, and what is lost
    Diff(diff::Args),
    /// Join commentaries of one game, also as git's merge driver
    Merge(merge::Args),
    /// Say what a finding means and how to mend it
    Explain(explain::Args),
    /// Write the examples that a network is trained on
    #[cfg(feature = "training")]
    Examples(examples::Args),
    /// Write the completion script for a shell
    #[command(after_help = "Example:\n  sgfkit completions bash > ~/.local/share/bash-completion/completions/sgfkit")]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
    /// Write the man page, or that of one command
    #[command(after_help = "Examples:\n  sgfkit man > sgfkit.1\n  sgfkit man validate | man -l -")]
    Man {
        /// The command to describe
        command: Option<String>,
    },
}

/// How a run that finished went.
pub enum Status {
    Done,
    /// A fault, a change that could not be made, or work for a `--check`.
    Found,
}

impl Status {
    fn found_if(is_found: bool) -> Status {
        if is_found { Status::Found } else { Status::Done }
    }
}

/// Ends a run over a corpus, whether it has failed or not, with what the user must know of its input.
fn conclude(corpus: &Corpus, outcome: Result<Status>) -> Result<Status> {
    if outcome.as_ref().err().is_none_or(|error| kind_of(error) == Some(RunErrorKind::WouldLose)) {
        flags::filters::warn_of_unknown_names(corpus.filter());
    }
    let status = outcome?;
    corpus.ensure_undamaged()?;
    Ok(status)
}

/// Runs sgfkit with these arguments, the first of which is the program's name.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    let arguments: Vec<_> = arguments.into_iter().collect();
    let outcome = match parse(&arguments) {
        Ok(cli) => {
            signals::tidy_up_on_interrupt();
            slips::check_output_is_not_from_wildcard(&arguments).and_then(|()| cli.command.run(&arguments))
        }
        Err(usage) => {
            _ = usage.print();
            return ExitCode::from(if usage.use_stderr() { 2 } else { 0 });
        }
    };
    match outcome {
        Ok(Status::Done) => ExitCode::SUCCESS,
        Ok(Status::Found) => ExitCode::from(1),
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            _ = writeln!(io::stderr(), "sgfkit: {}", harmless(&with_flags(&error).replace('\n', " ")));
            ExitCode::from(2)
        }
    }
}

/// The library's errors name no flag, so here they get the one that they are about.
fn with_flags(error: &anyhow::Error) -> String {
    match (kind_of(error), error.downcast_ref().and_then(RunError::setting)) {
        (Some(RunErrorKind::NoGames), _) => format!("{error:#}; --allow-empty accepts that"),
        (Some(RunErrorKind::WouldLose), _) => format!("{error:#}; --overwrite replaces it all the same"),
        (_, Some(Setting::Baseline)) => format!("{error:#}; write one with --write-baseline"),
        (_, Some(Setting::EngineTimeout)) => format!("{error:#}, the limit of --engine-timeout"),
        (_, Some(Setting::Force)) => format!("{error:#}, so leave out --force to go on from here"),
        (_, Some(Setting::Game)) => format!("--accept: {error:#}; name one file, and use --game in it"),
        (_, Some(Setting::Proposal)) => format!("--accept: {error:#}"),
        (_, Some(Setting::Shard)) => format!("--shard cannot be used here: {error:#}"),
        (_, Some(Setting::Sweep)) => format!("--komi-sweep: {error:#}"),
        (_, None) => format!("{error:#}"),
    }
}

fn parse(arguments: &[OsString]) -> Result<Cli, clap::Error> {
    Cli::from_arg_matches(&help::grouped_by_job(Cli::command()).try_get_matches_from(arguments)?)
}

fn kind_of(error: &anyhow::Error) -> Option<RunErrorKind> {
    error.downcast_ref().map(RunError::kind)
}

/// The reader has all that it wants, as `head` has.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    kind_of(error) == Some(RunErrorKind::ClosedPipe)
        || error.chain().any(|cause| {
            let system = match cause.downcast_ref() {
                Some(OutputError::System(error)) => Some(error),
                _ => cause.downcast_ref::<io::Error>(),
            };
            system.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
        })
}

impl Command {
    fn run(&self, typed: &[OsString]) -> Result<Status> {
        match self {
            Command::Validate(args) => validate::run(args),
            Command::Export(args) => export::run(args),
            Command::Score(args) => score::run(args),
            Command::Stats(args) => stats::run(args),
            Command::Search(args) => search::run(args),
            Command::Review(args) => review::run(args),
            Command::Browse(args) => browse::run(args, typed),
            Command::Show(args) => show::run(args),
            Command::Fix(args) => fix::run(args),
            Command::Mend(args) => mend::run(args),
            Command::Edit(args) => edit::run(args),
            Command::Select(args) => select::run(args),
            Command::Dedupe(args) => dedupe::run(args),
            Command::Diff(args) => diff::run(args),
            Command::Merge(args) => merge::run(args),
            Command::Explain(args) => explain::run(args),
            #[cfg(feature = "training")]
            Command::Examples(args) => examples::run(args),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(*shell, &mut Cli::command(), "sgfkit", &mut script);
                print(&script)
            }
            Command::Man { command } => print(&man_page(command.as_deref())?),
        }
    }
}

fn man_page(name: Option<&str>) -> Result<Vec<u8>> {
    let mut cli = Cli::command().disable_help_subcommand(true);
    cli.build();
    let unknown = |name| {
        anyhow::Error::msg(crate::record::diagnostic::suggest::unknown(
            "command",
            name,
            cli.get_subcommands().map(clap::Command::get_name),
        ))
    };
    let command = name.map_or(Ok(&cli), |name| cli.find_subcommand(name).ok_or_else(|| unknown(name)))?;
    let mut page = Vec::new();
    clap_mangen::Man::new(command.clone()).render(&mut page)?;
    Ok(page)
}

fn print(bytes: &[u8]) -> Result<Status> {
    let mut out = Output::open(None)?;
    out.write_all(bytes)?;
    out.finish()?;
    Ok(Status::Done)
}
