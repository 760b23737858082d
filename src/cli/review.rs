//! `sgfkit review`.

use std::io::Write;
use std::num::NonZeroU32;
use std::time::Duration;

use anyhow::Result;

use super::flags::InputArgs;
use super::flags::filters::FilterArgs;
use super::flags::rewriting::DestinationArgs;
use super::flags::scoring::seconds;
use super::flags::unique::UniqueArgs;
use super::signals::Interruption;
use super::{Status, conclude};
use crate::commands::review::{ReviewOptions, ReviewSummary, review};
use crate::corpus::Corpus;
use crate::record::diagnostic::text::{Counted, grouped};

#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  sgfkit review games/ --engine 'katago analysis -model network.bin.gz' --in-place
  sgfkit review games.zip --only-player Ann --visits 500 --out-dir reviewed/
  sgfkit review games/ --visits 500 --check
  sgfkit stats games/ --by player --sort mean-loss --ascending
  sgfkit select games/ --mistakes --only-player Ann --out-dir lesson/

KataGo is free: get it from https://github.com/lightvector/KataGo/releases, and a network from
https://katagotraining.org/networks. The network matters more than the visits: without a graphics
card take one of 10 blocks, such as g170e-b10c128. A run that is interrupted goes on where it stopped.")]
pub struct Args {
    /// The command that starts KataGo's analysis engine; it needs no -config
    #[arg(long, value_name = "COMMAND", default_value_t = ReviewOptions::default().engine)]
    engine: String,
    /// How deeply each position is searched; a game that has a review with as many is not sent again
    #[arg(long, value_name = "N", default_value_t = ReviewOptions::default().visits)]
    visits: NonZeroU32,
    /// How many of each player's mistakes, at most, get a mark and the engine's line
    #[arg(long, value_name = "N", default_value_t = ReviewOptions::default().mistakes)]
    mistakes: u8,
    /// Review every game again, as with another network or other --mistakes
    #[arg(long)]
    force: bool,
    /// How long the engine may go without an answer [default: 900]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    engine_timeout: Option<Duration>,
    #[command(flatten)]
    destination: DestinationArgs,
    #[command(flatten)]
    filter: FilterArgs,
    #[command(flatten)]
    unique: UniqueArgs,
    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let plan = args.destination.plan()?;
    let reading = args.filter.added_to(args.input.options(&args.destination.outputs()))?;
    let corpus = Corpus::open(args.unique.added_to(reading)?)?;
    let interruption = Interruption::defer();
    let options = ReviewOptions {
        engine: args.engine.clone(),
        visits: args.visits,
        mistakes: args.mistakes,
        is_forced: args.force,
        timeout: args.engine_timeout.unwrap_or(ReviewOptions::default().timeout),
        interrupt: interruption.stop(),
    };
    let mut summary = ReviewSummary::default();
    let status = plan.run(&args.input, |rewriting, tell| {
        summary = review(&corpus, &options, rewriting, tell)?;
        Ok(summary.rewritten)
    });
    interruption.end(status.as_ref().err());
    if status.is_ok() {
        args.input.summarise(|err| writeln!(err, "{}", describe(&summary, plan.rewriting.only_checks)));
    }
    conclude(&corpus, status)
}

fn describe(summary: &ReviewSummary, only_checks: bool) -> String {
    let verb = if only_checks { "to review" } else { "reviewed" };
    let mut text = format!("{} {verb} ({})", grouped(summary.reviewed), Counted(summary.positions, "position"));
    let others = [
        (summary.in_part, "of them only in part"),
        (summary.had_review, "had as deep a review"),
        (summary.skipped, "skipped"),
    ];
    for (count, what) in others.into_iter().filter(|&(count, _)| count > 0) {
        text += &format!(", {} {what}", grouped(count));
    }
    text
}
