//! `sgfkit show`.

use std::io::{IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::Status;
use super::args::{InputArgs, ReadingArgs, pick_format};
use super::scoring::ScoringArgs;
use crate::check::Severity;
use crate::game::Game;
use crate::replay::{Line, Observer, Played, Replay};
use crate::report::Output;
use crate::report::board::Diagram;
use crate::report::text::Counted;
use crate::score::{Scorer, Uncounted};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Svg,
}

#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  sgfkit show game.sgf --move 57
  sgfkit show games.sgf --game 12 --score
  sgfkit show 'games.zip!/2021/final.sgf' --score -o final.svg")]
pub struct Args {
    /// A record, an archive, or a member as reports name it; - is standard input
    file: PathBuf,
    /// Which game of the file
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u64).range(1..))]
    game: u64,
    /// The position after this move; 0 is the start [default: the last]
    #[arg(long = "move", value_name = "N")]
    move_number: Option<u32>,
    /// Count the position, and draw the dead stones, territory and seki
    #[arg(long)]
    score: bool,
    /// How the board is drawn [default: text]
    #[arg(long)]
    format: Option<Format>,
    /// Write to FILE; its extension picks the format unless --format does
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    scoring: ScoringArgs,
    #[command(flatten)]
    reading: ReadingArgs,
}

struct LastMove(Option<Played>);

impl Observer for LastMove {
    const WATCHES_MOVES: bool = true;

    fn moved(&mut self, played: Played, _: u16, _: &Line) {
        self.0 = Some(played);
    }
}

pub fn run(args: &Args) -> Result<Status> {
    let name = args.file.to_string_lossy();
    let archive = name.split_once("!/").filter(|_| !args.file.exists()).map(|(archive, _)| PathBuf::from(archive));
    let input = InputArgs::one_file(archive.clone().unwrap_or_else(|| args.file.clone()), args.reading.clone());
    let mut batch = input.batch(&[args.output.as_deref()])?;
    // A file that is named is shown, whatever the configuration excludes.
    batch.inputs.excludes.clear();
    (batch.games_per_job, batch.described_from) = (1, Some(Severity::Warning));
    let scorer = args.score.then(|| args.scoring.scorer(true)).transpose()?;
    let seen = std::sync::atomic::AtomicU64::new(0);
    let per_game = |game: &Game<'_>, drawn: &mut Option<Result<Vec<u8>>>| {
        // There is one job, so the games come in order.
        let is_candidate = archive.is_none() || game.piece.source.name == name;
        if is_candidate && seen.fetch_add(1, std::sync::atomic::Ordering::Relaxed) + 1 == args.game {
            *drawn = Some(draw(game, args, scorer.as_ref()).with_context(|| game.piece.source.name.clone()));
        }
    };
    let mut drawing = None;
    let outcome = batch.run(per_game, |drawn| {
        drawing = drawn;
        // An error is how a run is stopped early; this one is never shown.
        ensure!(drawing.is_none(), "the game is found");
        Ok(())
    });
    let Some(drawing) = drawing else {
        outcome?;
        anyhow::bail!("{name} has {}, so there is no game {}", Counted(seen.into_inner(), "game"), args.game);
    };
    let (drawing, mut out) = (drawing?, Output::open(args.output.as_deref())?);
    out.write_all(&drawing)?;
    out.finish().map(|()| Status::Done)
}

fn draw(game: &Game<'_>, args: &Args, scorer: Option<&Scorer>) -> Result<Vec<u8>> {
    let (record, end) = game.content.with_context(|| game.worst_message().to_owned())?;
    let number = args.move_number.unwrap_or(end.moves);
    ensure!(number <= end.moves, "the game has {}, so there is no move {number}", Counted(end.moves.into(), "move"));
    let mut last = LastMove(None);
    let replay = Replay::until(record, number, &mut last);
    let count =
        scorer.map(
            |scorer| {
                if number == end.moves { scorer.count(record) } else { scorer.count_board(record, &replay, false) }
            },
        );
    if let Some(Err(mistake @ Uncounted::NoSuchStone(_))) = &count {
        anyhow::bail!("{mistake}");
    }
    let diagram = Diagram {
        record,
        position: replay.board().position(),
        line: *replay.line(),
        last: last.0,
        length: end.moves,
        count,
    };
    let mut drawing = Vec::new();
    match pick_format(args.format, args.output.as_deref()) {
        Format::Svg => diagram.write_svg(&mut drawing)?,
        Format::Text => diagram
            .write_text(args.reading.palette(args.output.is_none() && std::io::stdout().is_terminal()), &mut drawing)?,
    }
    Ok(drawing)
}
