//! `sgfkit examples`, which only the `training` feature has.

use std::io::Write;

use anyhow::Result;

use super::Status;
use super::args::{InputArgs, OutputArgs};
use super::batch::FEW_GAMES;
use crate::game::Game;
use crate::score::training::{Subject, write_example};

#[derive(clap::Args, Debug)]
pub struct Args {
    /// The network that the examples are for
    #[arg(long)]
    subject: Subject,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let (mut batch, mut out) = (args.input.batch(&[args.output.path()])?, args.output.open()?);
    batch.games_per_job = FEW_GAMES;
    let per_game = |game: &Game<'_>, bytes: &mut Vec<u8>| {
        game.record().and_then(|record| write_example(args.subject, &game.piece.source.name, record, bytes));
    };
    batch.run(per_game, |bytes| Ok(out.write_all(&bytes)?))?;
    out.finish().map(|()| Status::Done)
}
