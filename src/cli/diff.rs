//! `sgfkit diff`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::ColorChoice;

use super::flags::filters::FilterArgs;
use super::flags::formats::{Format, Formats};
use super::flags::{InputArgs, OutputArgs};
use super::report::changes::{Markdown, describe_changes, describe_summary};
use super::report::difference::DifferenceReport;
use super::table::{Printer, Table};
use super::{Status, conclude};
use crate::commands::diff::{ChangedGame, DiffOptions, DiffSummary, DifferenceRow, diff, diff_records};
use crate::corpus::output::Output;
use crate::corpus::{Corpus, CorpusOptions, OneGame, RunError};
use crate::game::Game;
use crate::game::compare::{Difference, Transcript};
use crate::record::diagnostic::text::{Counted, grouped};

/// Lining up two records for a report costs more than reading them, and no game is a tenth as long.
const MOST_MOVES: u32 = 20_000;

const FORMATS: Formats = Formats(&[Format::Text, Format::Csv, Format::Json, Format::Markdown, Format::Parquet]);

#[derive(clap::Args, Debug)]
#[command(
    override_usage = "sgfkit diff [OPTIONS] <OLD> <NEW>\n       sgfkit diff [OPTIONS] <PATH>... --since <REV>",
    after_help = "Examples:
  sgfkit diff archive/final.sgf downloads/final.gib
  sgfkit diff last-year.zip games/ --losses
  sgfkit diff games/ --since origin/main --format markdown
  sgfkit diff games.sgf games.sgf --game 3 --other-game 17"
)]
pub struct Args {
    /// Compare the files with what git has at the merge base of REV and HEAD
    #[arg(long, value_name = "REV", conflicts_with_all = ["game", "other_game"])]
    since: Option<String>,
    /// Only list what the old side said and the new one lacks
    #[arg(long)]
    losses: bool,
    /// Compare only this game of OLD
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    game: Option<u64>,
    /// Compare only this game of NEW
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    other_game: Option<u64>,
    /// When text output draws the moves in which two records differ
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    diagrams: ColorChoice,
    /// How the differences are written [default: text]
    #[arg(long, value_parser = FORMATS.parser())]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    filter: FilterArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let format = FORMATS.pick(args.format, args.output.path())?;
    let CorpusOptions { paths, files_from, .. } = args.input.options(&[]);
    ensure!(files_from.is_none(), "--files-from cannot tell which files are gone; name their folders");
    if args.since.is_some() {
        let new = Corpus::open(CorpusOptions { since: args.since.clone(), ..args.corpus_options(paths)? })?;
        return args.compare_databases(&new.before()?, &new, format);
    }
    let [old, new] = &paths[..] else { bail!("name the old side and the new one, or give --since") };
    ensure!(old != Path::new("-") || new != old, "only one of the sides can come from standard input");
    if args.game.or(args.other_game).is_some() || [old, new].iter().any(|path| OneGame::is_member(path)) {
        let games = [args.read(old, args.game, "--game")?, args.read(new, args.other_game, "--other-game")?];
        return args.compare_records(&games, &Corpus::open(args.corpus_options(Vec::new())?)?, format);
    }
    let open = |path: &PathBuf| anyhow::Ok(Corpus::open(args.corpus_options(vec![path.clone()])?)?);
    let (mut before, mut after) = (open(old)?, open(new)?);
    if !old.is_dir()
        && !new.is_dir()
        && let Some((first, second)) = before.lone_game()?.zip(after.lone_game()?)
    {
        return args.compare_records(&[OneGame::readable(first)?, OneGame::readable(second)?], &after, format);
    }
    args.compare_databases(&before, &after, format)
}

impl Args {
    fn corpus_options(&self, paths: Vec<PathBuf>) -> Result<CorpusOptions> {
        self.filter.added_to(CorpusOptions { paths, ..self.input.options(&[self.output.path()]) })
    }

    fn options(&self) -> DiffOptions {
        DiffOptions { only_losses: self.losses }
    }

    /// `flag` is the one that gives `number`.
    fn read(&self, path: &Path, number: Option<u64>, flag: &str) -> Result<Game> {
        let file = OneGame::open(path, self.input.reading.options(&[self.output.path()], true))?;
        let (game, games) = file.read(number.unwrap_or(1), number.is_none())?;
        ensure!(
            number.is_some() || games == 1,
            "{} has {}; choose one with {flag}",
            path.display(),
            Counted(games, "game")
        );
        Ok(game)
    }

    fn compare_databases(&self, old: &Corpus, new: &Corpus, format: Format) -> Result<Status> {
        let summary = self.list(format, |take| diff(old, new, &self.options(), take))?;
        self.input.summarise(|err| writeln!(err, "{}", describe_summary(&summary, self.losses)));
        conclude(new, Ok(Status::found_if(summary.games > 0)))
    }

    /// Writes a line or a row for each change that `run` gives.
    fn list(
        &self,
        format: Format,
        run: impl FnOnce(&mut dyn FnMut(&ChangedGame) -> Result<(), RunError>) -> Result<DiffSummary, RunError>,
    ) -> Result<DiffSummary> {
        let table = self.output.style(format).map(Table::of::<DifferenceRow<'_>>);
        // A reader that has seen enough must not turn the losses into success.
        let mut printer = Printer::new(Output::open(self.output.path())?.dispensable(), table.as_ref())?;
        let mut page = Markdown::default();
        let summary = run(&mut |game| match format {
            Format::Markdown => {
                page.add(game);
                Ok(())
            }
            Format::Text => Ok(printer.out.write_all(describe_changes(game).as_bytes())?),
            _ => game.rows().try_for_each(|row| printer.push(&row, String::new)),
        })?;
        if format == Format::Markdown {
            printer.out.write_all(page.finish(&summary, self.losses).as_bytes())?;
        }
        printer.finish()?;
        Ok(summary)
    }

    fn compare_records(&self, [old, new]: &[Game; 2], corpus: &Corpus, format: Format) -> Result<Status> {
        let (game, symmetry) = diff_records(old, new, &self.options(), corpus);
        let status = Status::found_if(!game.changes.is_empty());
        if self.losses || !matches!(format, Format::Text | Format::Json) {
            let mut summary = DiffSummary::default();
            summary.add(&game);
            return self.list(format, |take| take(&game).map(|()| summary)).map(|_| status);
        }
        if let Some(long) = [old, new].into_iter().find(|game| game.end().moves > MOST_MOVES) {
            let most = grouped(MOST_MOVES.into());
            bail!("{}: a game of more than {most} moves can only be compared with --format csv", long.file());
        }
        let difference = Difference::between(Transcript::of(old.record()), &Transcript::of(new.record()), symmetry);
        let report = DifferenceReport { game: &game, difference: &difference };
        let mut out = Output::open(self.output.path())?.dispensable();
        let is_terminal = self.output.is_terminal();
        let draws = self.diagrams == ColorChoice::Always || self.diagrams == ColorChoice::Auto && is_terminal;
        match format {
            Format::Json => report.write_json(&mut out)?,
            _ => report.write_text(draws.then(|| self.input.reading.palette(is_terminal)), &mut out)?,
        }
        out.finish()?;
        Ok(status)
    }
}
