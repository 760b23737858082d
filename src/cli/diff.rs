//! `sgfkit diff`.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::ColorChoice;

use super::Status;
use super::flags::ReadingArgs;
use super::flags::formats::{Format, Formats};
use super::report::difference::{DifferenceReport, GamePlace};
use crate::corpus::OneGame;
use crate::corpus::output::{Output, check_distinct};
use crate::game::compare::{Difference, Transcript};
use crate::record::diagnostic::text::{Counted, grouped};

/// Lining up two records costs more than reading them, and no game is a tenth as long.
const MOST_MOVES: u32 = 20_000;

const FORMATS: Formats = Formats(&[Format::Text, Format::Json]);

#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  sgfkit diff archive/final.sgf downloads/final.gib
  sgfkit diff games.sgf games.sgf --game 3 --other-game 17
  sgfkit diff a.sgf 'games.zip!/b.sgf' --format json")]
pub struct Args {
    /// A record, or a member of an archive as reports name it; - is standard input
    a: PathBuf,
    /// Another record of the game, which is turned to match the first
    b: PathBuf,
    /// Which game of A, if it has several
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    game: Option<u64>,
    /// Which game of B, if it has several
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    other_game: Option<u64>,
    /// When text output draws the moves that differ
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    diagrams: ColorChoice,
    /// How the differences are written [default: text]
    #[arg(long, value_parser = FORMATS.parser())]
    format: Option<Format>,
    /// Write to FILE; its extension picks the format unless --format does
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadingArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let format = FORMATS.pick(args.format, args.output.as_deref())?;
    ensure!(args.a != Path::new("-") || args.b != args.a, "only one of the records can come from standard input");
    if let Some(output) = &args.output {
        [&args.a, &args.b].into_iter().try_for_each(|input| check_distinct(&[input, output]))?;
    }
    let (a_place, a) = args.read(&args.a, args.game, "--game")?;
    let (b_place, b) = args.read(&args.b, args.other_game, "--other-game")?;
    let difference = Difference::between(a, &b);
    let report = DifferenceReport { places: [a_place, b_place], difference: &difference };
    let mut out = Output::open(args.output.as_deref())?;
    let is_terminal = args.output.is_none() && std::io::stdout().is_terminal();
    let draws = args.diagrams == ColorChoice::Always || args.diagrams == ColorChoice::Auto && is_terminal;
    match format {
        Format::Json => report.write_json(&mut out)?,
        _ => report.write_text(draws.then(|| args.reading.palette(is_terminal)), &mut out)?,
    }
    out.finish()?;
    Ok(Status::found_if(difference.exists()))
}

impl Args {
    /// `flag` is the one that gives `number`.
    fn read(&self, path: &Path, number: Option<u64>, flag: &str) -> Result<(GamePlace, Transcript)> {
        let file = OneGame::open(path, self.reading.options(&[], true))?;
        let (game, games) = file.read(number.unwrap_or(1), number.is_none())?;
        let most = grouped(MOST_MOVES.into());
        ensure!(game.end().moves <= MOST_MOVES, "{}: a game of more than {most} moves cannot be compared", game.file());
        ensure!(
            number.is_some() || games == 1,
            "{} has {}; choose one with {flag}",
            path.display(),
            Counted(games, "game")
        );
        Ok((GamePlace { file: game.file().to_owned(), game: game.number() }, Transcript::of(game.record())))
    }
}
