//! `sgfkit examples`, which only the `training` feature has.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::Status;
use super::flags::{InputArgs, OutputArgs};
use crate::corpus::{Corpus, FEW_GAMES};
use crate::game::GameView;
use crate::game::score::training::{DeadLists, ExampleKind, write_examples};

super::flags::values::flag_values!(ExampleKind {
    Counts "counts" "The count of each game, as a line of JSON for tools/label.py",
    Endgames "endgames" "Positions from the endgame, with the next move and what became of each point",
    Ends "ends" "Final positions, with their dead stones and the error of the search that finishes them",
});

#[derive(clap::Args, Debug)]
pub struct Args {
    /// What to write
    #[arg(long)]
    subject: ExampleKind,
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
    let corpus = Corpus::open(args.input.options(&[args.output.path()]))?;
    let mut out = args.output.open(&corpus)?;
    let per_game = |game: &GameView<'_>, bytes: &mut Vec<u8>| {
        if let Some(record) = game.record() {
            write_examples(args.subject, &lists, &game.raw.source.name, record, bytes);
        }
    };
    corpus.in_jobs_of(FEW_GAMES).fold(per_game, |bytes| Ok(out.write_all(&bytes)?))?;
    out.finish()?;
    Ok(Status::Done)
}
