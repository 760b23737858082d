//! `sgfkit examples`, which only the `training` feature has.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::Status;
use super::args::{InputArgs, OutputArgs};
use super::batch::FEW_GAMES;
use crate::game::Game;
use crate::score::training::{DeadLists, Subject, write_examples};

#[derive(clap::Args, Debug)]
pub struct Args {
    /// What to write
    #[arg(long)]
    subject: Subject,
    /// The dead stones of games by their names, as tools/label.py writes them
    #[arg(long, value_name = "JSON")]
    dead_lists: Option<PathBuf>,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let read = |path: &PathBuf| -> Result<DeadLists> { Ok(serde_json::from_slice(&std::fs::read(path)?)?) };
    let lists = args.dead_lists.as_ref().map(|path| read(path).with_context(|| path.display().to_string()));
    let lists = lists.transpose()?.unwrap_or_default();
    let (mut batch, mut out) = (args.input.batch(&[args.output.path()])?, args.output.open()?);
    batch.games_per_job = FEW_GAMES;
    let per_game = |game: &Game<'_>, bytes: &mut Vec<u8>| {
        if let Some(record) = game.record() {
            write_examples(args.subject, &lists, &game.piece.source.name, record, bytes);
        }
    };
    batch.run(per_game, |bytes| Ok(out.write_all(&bytes)?))?;
    out.finish().map(|()| Status::Done)
}
