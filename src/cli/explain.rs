//! `sgfkit explain`.

use anyhow::Result;

use super::Status;
use super::report::{codes, columns};
use crate::corpus::output::Output;
use crate::record::diagnostic::Code;

#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  sgfkit explain
  sgfkit explain superko")]
pub struct Args {
    /// The code of a finding; without one, all are listed
    code: Option<Code>,
    /// Write every code with its explanation, as Markdown
    #[arg(long, conflicts_with = "code")]
    markdown: bool,
    /// Write the columns of every table, as Markdown
    #[arg(long, conflicts_with_all = ["code", "markdown"])]
    columns: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let mut out = Output::open(None)?;
    match args.code {
        Some(code) => codes::write_one(code, &mut out)?,
        None if args.markdown => codes::write_markdown(&mut out)?,
        None if args.columns => columns::write_markdown(&mut out)?,
        None => codes::write_list(&mut out)?,
    }
    out.finish()?;
    Ok(Status::Done)
}
