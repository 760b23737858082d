//! `sgfkit show`.

use std::io::{IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::Status;
use super::flags::ReadingArgs;
use super::flags::formats::{Format, Formats};
use super::flags::scoring::ScoringArgs;
use super::flags::values::parse_region;
use crate::browse::replay_page;
use crate::commands::score::{NewTerms, describe_count};
use crate::corpus::output::Output;
use crate::corpus::{OneGame, parse_rules};
use crate::game::Game;
use crate::game::draw::{Diagram, numbered_moves};
use crate::game::score::{Basis, Count, CountError, Rescorer, Scorer};
use crate::go::{Komi, Rules};
use crate::record::Record;
use crate::record::diagnostic::text::Counted;
use crate::record::replay::{Line, Observer, Played, ReplayCursor};

const FORMATS: Formats = Formats(&[Format::Text, Format::Svg, Format::Html]);

#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  sgfkit show game.sgf --move 57
  sgfkit show game.sgf --moves 1-50 -o figure-1.svg
  sgfkit show game.sgf --moves 51-68 --region K19:T10
  sgfkit show game.sgf -o game.html
  sgfkit show games.sgf --game 12 --score
  sgfkit show 'games.zip!/2021/final.sgf' --score -o final.svg")]
pub struct Args {
    /// A record, an archive, or a member as reports name it; - is standard input
    file: PathBuf,
    /// Which game of the file
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u64).range(1..))]
    game: u64,
    /// The position after this move; 0 is the start [default: the last, or the start of a problem]
    #[arg(long = "move", value_name = "N")]
    move_number: Option<u32>,
    /// Number these moves as a book does: 1-50, or 151- for the rest
    #[arg(long, value_name = "RANGE", value_parser = parse_moves, conflicts_with_all = ["move_number", "score", "komi", "to_rules"])]
    moves: Option<MoveRange>,
    /// Draw only the part between two corners, such as A19:G13
    #[arg(long, value_name = "CORNERS")]
    region: Option<String>,
    /// Count the position, and draw the dead stones, territory and seki
    #[arg(long)]
    score: bool,
    /// Count it at this komi
    #[arg(long, allow_hyphen_values = true)]
    komi: Option<Komi>,
    /// Count it under these rules
    #[arg(long, value_name = "RULES", value_parser = parse_rules)]
    to_rules: Option<Rules>,
    /// How the board is drawn [default: text]
    #[arg(long, value_parser = FORMATS.parser())]
    format: Option<Format>,
    /// Write to FILE; its extension picks the format unless --format does
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    scoring: ScoringArgs,
    #[command(flatten)]
    reading: ReadingArgs,
}

#[derive(Clone, Copy, Debug)]
struct MoveRange {
    first: u32,
    /// `None` is the end of the game.
    last: Option<u32>,
}

fn parse_moves(text: &str) -> Result<MoveRange, &'static str> {
    const FORM: &str = "write a range such as 1-50, or 151- for the rest of the game";
    let (first, last) = text.split_once("..").or_else(|| text.split_once(['-', '–', ':'])).unwrap_or((text, text));
    let number = |text: &str| (!text.trim().is_empty()).then(|| text.trim().parse().map_err(|_| FORM)).transpose();
    let range = MoveRange { first: number(first)?.unwrap_or(1), last: number(last)? };
    match range {
        MoveRange { first: 0, .. } => Err("moves are numbered from 1"),
        MoveRange { first, last: Some(last) } if last < first => Err("the range ends before it starts"),
        _ => Ok(range),
    }
}

struct LastMove(Option<Played>);

impl Observer for LastMove {
    const WATCHES_MOVES: bool = true;

    fn moved(&mut self, played: Played, _: u16, _: &Line) {
        self.0 = Some(played);
    }
}

pub fn run(args: &Args) -> Result<Status> {
    let file = OneGame::open(&args.file, args.reading.options(&[args.output.as_deref()], true))?;
    let scorer = (args.score || args.changes_terms() || args.scoring.names_dead_stones())
        .then(|| args.scoring.scorer(true))
        .transpose()?;
    let (game, _) = file.read(args.game, false)?;
    let drawing = draw(&game, args, scorer.as_ref()).with_context(|| game.file().to_owned())?;
    let mut out = Output::open(args.output.as_deref())?;
    out.write_all(&drawing)?;
    out.finish()?;
    Ok(Status::Done)
}

fn draw(game: &Game, args: &Args, scorer: Option<&Scorer>) -> Result<Vec<u8>> {
    let record = game.record();
    let end = game.end();
    let is_problem = scorer.is_none() && record.is_problem();
    let usual = if is_problem { 0 } else { end.moves };
    let number = args.moves.map(|range| range.first).or(args.move_number).unwrap_or(usual);
    ensure!(number <= end.moves, "the game has {}, so there is no move {number}", Counted(end.moves.into(), "move"));
    let format = FORMATS.pick(args.format, args.output.as_deref())?;
    if format == Format::Html {
        let is_whole = args.moves.is_none() && args.region.is_none() && scorer.is_none();
        ensure!(is_whole, "a page replays and counts the whole game, so it takes --move but no other flag that draws");
        return Ok(replay_page(game, args.move_number)?.into_bytes());
    }
    let region = args.region.as_deref().map(|text| parse_region(text, record.size)).transpose()?;
    let mut drawing = match args.moves {
        Some(range) => {
            ensure!(scorer.is_none(), "--moves draws no count; leave out the dead stones");
            // The last figure of a game is often asked for as a round range.
            let last = range.last.unwrap_or(end.moves).min(end.moves);
            numbered_moves(record, range.first..=last, end.moves, region)
        }
        None => {
            let mut drawing = diagram(record, number, end, args, scorer)?.drawing();
            if let Some(region) = region {
                drawing.crop(region, 0);
            }
            drawing
        }
    };
    if is_problem {
        drawing.lay_out_as_problem(record, number == 0);
        if region.is_none() {
            drawing.crop_to_problem(record);
        }
    }
    let mut bytes = Vec::new();
    match format {
        Format::Svg => drawing.write_svg(&mut bytes)?,
        _ => {
            let is_terminal = args.output.is_none() && std::io::stdout().is_terminal();
            drawing.say_if_cropped();
            drawing.write_text(args.reading.palette(is_terminal), &mut bytes)?;
        }
    }
    Ok(bytes)
}

/// The position after move `number` of a game that ends at `end`.
fn diagram<'a>(
    record: &'a Record<'a>,
    number: u32,
    end: Line,
    args: &Args,
    scorer: Option<&Scorer>,
) -> Result<Diagram<'a>> {
    let mut last = LastMove(None);
    let mut cursor = ReplayCursor::new(record);
    cursor.run_to(number, &mut last);
    let replay = cursor.into_replay();
    let count =
        scorer.map(
            |scorer| {
                if number == end.moves { scorer.count(record) } else { scorer.count_board(record, &replay, false) }
            },
        );
    if let Some(Err(mistake @ CountError::NoSuchStone(_))) = &count {
        anyhow::bail!("{mistake}");
    }
    let own_count = count.as_ref().and_then(|count| count.as_ref().ok());
    let verdicts = args.verdicts(record, own_count, scorer.and_then(Scorer::basis), number == end.moves);
    let count = count.map(|count| count.map(|count| args.under_new_terms(count)));
    Ok(Diagram {
        verdicts,
        record,
        position: replay.board().position(),
        line: *replay.line(),
        last: last.0,
        length: end.moves,
        count,
    })
}

impl Args {
    fn changes_terms(&self) -> bool {
        self.komi.is_some() || self.to_rules.is_some()
    }

    fn under_new_terms(&self, count: Count) -> Count {
        self.to_rules.map_or_else(|| count.clone(), |rules| count.under(rules)).at_komi(self.komi)
    }

    /// The count on the game's own terms and on the new ones. The record only speaks of its final position.
    fn verdicts(
        &self,
        record: &Record<'_>,
        count: Option<&Count>,
        basis: Option<Basis>,
        is_final: bool,
    ) -> Vec<String> {
        let mut lines = Vec::new();
        if let Some(count) = count {
            let agreement = count.agreement(record).filter(|_| is_final);
            let against = agreement.map(|agreement| format!("; against the record: {}", agreement.name()));
            let terms = if self.changes_terms() { " on the game's own terms" } else { "" };
            lines.push(format!("Counted {}{terms}{}", describe_count(count, None), against.unwrap_or_default()));
            if self.changes_terms() {
                lines.push(format!("Counted {} on the new terms", self.under_new_terms(count.clone()).outcome));
            }
        }
        if self.changes_terms() && is_final {
            let rescored = Rescorer::new(record, count, self.to_rules, basis).at(self.komi);
            let change = NewTerms { rules: self.to_rules, komi: self.komi, rescored: Some(rescored) };
            lines.extend(change.describe().map(|change| format!("Rescored {change}")));
        }
        lines
    }
}
