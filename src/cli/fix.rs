//! `sgfkit fix`.

use anyhow::Result;

use super::flags::InputArgs;
use super::flags::rewriting::DestinationArgs;
use super::{Status, conclude};
use crate::commands::fix::fix;
use crate::corpus::Corpus;
use crate::game::edit::fix::mends;
use crate::record::diagnostic::{Code, ParseCodeError};

#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  sgfkit fix downloads/ --out-dir clean/
  sgfkit fix game.gib -o game.sgf
  sgfkit fix games/ --diff
  sgfkit fix games/ --only nonstandard-date,scaled-komi --in-place")]
pub struct Args {
    /// Repair only what these findings report, and leave every other byte as it is
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = repairable)]
    only: Vec<Code>,
    #[command(flatten)]
    destination: DestinationArgs,
    #[command(flatten)]
    input: InputArgs,
}

fn repairable(name: &str) -> Result<Code, String> {
    let code = name.parse().map_err(|error: ParseCodeError| error.to_string())?;
    match mends(code) || code == Code::AssumedKomi {
        true => Ok(code),
        false => Err(format!("fix does not repair {code}; `sgfkit explain {code}` says what to do")),
    }
}

pub fn run(args: &Args) -> Result<Status> {
    let plan = args.destination.plan()?;
    let corpus = Corpus::open(args.input.options(&args.destination.outputs()))?;
    conclude(&corpus, plan.run(&args.input, |rewriting, tell| fix(&corpus, &args.only, rewriting, tell)))
}
