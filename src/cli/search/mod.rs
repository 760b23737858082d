//! `sgfkit search`.

mod narrowing;
mod source;

use narrowing::NarrowingArgs;
pub use source::read_pattern;
use source::{Sought, SourceArgs};

use std::io::Write;

use anyhow::{Result, ensure};
use clap::ValueEnum;

use super::flags::filters::FilterArgs;
use super::flags::ranking::{GroupingArgs, RankingArgs};
use super::flags::unique::{UniqueArgs, describe_duplicates};
use super::flags::{InputArgs, OutputArgs};
use super::report::html::{About, render_follow, render_search};
use super::report::search::{Answer, HitText};
use super::report::stats::GroupTable;
use super::table::{Printed, Printer, Table};
use super::{Status, conclude};
use crate::cli::flags::formats::{Format, Formats};
use crate::commands::search::{FollowRow, GameHit, HitRow, NextRow, SearchSummary, follow, search_by};
use crate::corpus::Corpus;
use crate::corpus::groups::Ranking;
use crate::corpus::output::Output;
use crate::game::Game;
use crate::game::draw::Palette;
use crate::game::search::{Search, SearchScope};
use crate::go::Color;
use crate::record::diagnostic::text::{Counted, grouped};

/// With the diagram and the first hits, about one screen.
const ROWS_SHOWN: usize = 12;
const HITS_IN_TEXT: usize = 5;
/// Enough to pick games to replay; the table of hits has all.
const HITS_ON_PAGE: usize = 50;

super::flags::values::flag_values!(Color {
    Black "black",
    White "white",
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Subject {
    /// One row a hit
    Hits,
    /// One row a continuation
    Next,
}

#[derive(clap::Args, Debug)]
#[command(
    after_help = "A pattern is rows of X (black), O (white), . (empty), x (black or empty), o (white or empty) and
* (anything). 1, 2, 3 and so on are the last stones that were played, from Black, or from White after a title
line $$W. Draw the edge of the board with | and -. A side without an edge never lies on the first line. A diagram
from Sensei's Library and a board from `show` are patterns too.

Examples:
  sgfkit search games/ --pattern joseki.txt
  sgfkit search games/ --like mine.sgf --move 14 --region A19:J11
  sgfkit search games/ --follow mine.sgf
  sgfkit search games.zip --pattern joseki.txt --by year -o joseki.html
  sgfkit search games/ --pattern joseki.txt --to-play white --table next -o next.csv"
)]
pub struct Args {
    #[command(flatten)]
    source: SourceArgs,
    /// Only the hits after which this colour of the pattern is to play
    #[arg(long, value_name = "COLOR", ignore_case = true)]
    to_play: Option<Color>,
    /// Do not also search with the colours swapped
    #[arg(long)]
    same_colors: bool,
    #[command(flatten)]
    narrowing: NarrowingArgs,
    /// Search the variations too
    #[arg(long)]
    variations: bool,
    /// What a row stands for [default: hits; text and HTML show the continuations and the first hits]
    #[arg(long, conflicts_with_all = ["by", "per"])]
    table: Option<Subject>,
    #[command(flatten)]
    grouping: GroupingArgs,
    /// How the answer is written [default: text]
    #[arg(long, value_parser = Formats::REPORT.parser())]
    format: Option<Format>,
    /// The heading of the HTML page
    #[arg(long)]
    title: Option<String>,
    #[command(flatten)]
    ranking: RankingArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    filter: FilterArgs,
    #[command(flatten)]
    unique: UniqueArgs,
    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let format = Formats::REPORT.pick(args.format, args.output.path())?;
    let sought = args.source.read(&args.input, args.output.path())?;
    let corpus = args.unique.corpus_to_add_up(&args.input, &args.filter, args.output.path())?;
    match sought {
        Sought::Game(game) => args.follow(&corpus, &game, format)?,
        Sought::Pattern(pattern) => {
            let scope = SearchScope { swaps_colors: !args.same_colors, has_variations: args.variations };
            let search = args.narrowing.search(pattern, scope, corpus.filter())?;
            args.search(&corpus, &search.with_to_play(args.to_play), format)?;
        }
    }
    conclude(&corpus, Ok(Status::Done))
}

impl Args {
    fn palette(&self) -> Palette {
        self.input.reading.palette(self.output.is_terminal())
    }

    fn follow(&self, corpus: &Corpus, game: &Game, format: Format) -> Result<()> {
        let table = self.output.style(format).map(Table::of::<FollowRow<'_>>);
        let mut printer = Printer::new(self.output.open(corpus)?, table.as_ref())?;
        let followed = follow(corpus, game)?;
        match format {
            Format::Text => followed.write_text(self.palette(), self.output.width(), &mut printer.out)?,
            Format::Html => {
                let title = self.title.as_deref().unwrap_or("Where a game leaves the archive");
                let page = render_follow(About::new(title, corpus, followed.totals), &followed)?;
                printer.out.write_all(page.as_bytes())?;
            }
            _ => followed.rows().iter().try_for_each(|row| printer.push(row, String::new))?,
        }
        printer.finish()?;
        let itself = if followed.own_records > 0 { ", the followed game left out" } else { "" };
        self.input.summarise_totals(followed.totals, &(describe_duplicates(followed.totals) + itself));
        Ok(())
    }

    fn search(&self, corpus: &Corpus, sought: &Search, format: Format) -> Result<()> {
        let keys = self.ranking.with_per(&self.grouping.by)?;
        self.ranking.check_share(!keys.is_empty())?;
        // `None` if every hit is written as soon as it is found.
        let kept_hits = match (format, self.table) {
            (_, Some(Subject::Next)) => Some(0),
            (Format::Html, _) => Some(HITS_ON_PAGE),
            _ if !keys.is_empty() => Some(0),
            (Format::Text, None) => Some(HITS_IN_TEXT),
            _ => None,
        };
        ensure!(
            kept_hits.is_some() || !self.ranking.is_given(),
            "--min-games, --sort and --top go with --table next or --by"
        );
        let style = self.output.style(format);
        // A table of groups has columns of its own.
        let table = (style.filter(|_| keys.is_empty())).map(if kept_hits.is_some() {
            Table::of::<NextRow<'_>>
        } else {
            Table::of::<HitRow<'_>>
        });
        let mut printer = Printer::new(self.output.open(corpus)?, table.as_ref())?;

        let names = format.file_names();
        let add = |hit: &GameHit<'_>, (made, first): &mut (Printed, Vec<HitText>)| match (kept_hits, &table) {
            (Some(most), _) if first.len() < most => first.push(HitText::new(hit, names)),
            (Some(_), _) => {}
            (None, Some(table)) => made.rows.push(table, &hit.row()),
            (None, None) => made.text += &format!("{}\n", HitText::new(hit, names).line()),
        };
        let mut first_hits = Vec::new();
        let found = search_by(corpus, sought, &keys, self.grouping.depth.into(), add, |(made, first)| {
            first_hits.extend(first.into_iter().take(kept_hits.unwrap_or(0) - first_hits.len()));
            printer.write(made)
        })?;
        let ranking = self.ranking.build();
        match style {
            _ if kept_hits.is_none() => {}
            None => self.write_answer(format, corpus, &found, first_hits, &mut printer.out)?,
            Some(_) if keys.is_empty() => {
                found.next_rows(&ranking).iter().try_for_each(|row| printer.push(row, String::new))?
            }
            Some(style) => GroupTable::of_shares(&found, &ranking).write_rows(style, &mut printer)?,
        }
        printer.finish()?;
        let rest = format!(", {} in {} of them", Counted(found.hits(), "hit"), grouped(found.games()));
        self.input.summarise_totals(found.totals, &(describe_duplicates(found.totals) + &rest));
        Ok(())
    }

    fn write_answer(
        &self,
        format: Format,
        corpus: &Corpus,
        found: &SearchSummary<'_>,
        first_hits: Vec<HitText>,
        out: &mut Output,
    ) -> Result<()> {
        let ranking = self.ranking.build();
        let groups = (!self.grouping.by.is_empty()).then(|| GroupTable::of_shares(found, &ranking));
        // The flags choose the rows of the table that was asked for.
        let next_ranking = if groups.is_some() { Ranking::default() } else { ranking };
        let rows = found.continuations.rows(&next_ranking);
        let shows_all = next_ranking.top.is_some() || self.table == Some(Subject::Next);
        let most_rows = if shows_all { rows.len() } else { ROWS_SHOWN };
        let answer = Answer { found, groups, rows, most_rows, first_hits };
        if format == Format::Html {
            let title = self.title.as_deref().unwrap_or("Pattern search");
            let page = render_search(About::new(title, corpus, found.totals), &answer, &ranking)?;
            return Ok(out.write_all(page.as_bytes())?);
        }
        Ok(answer.write_text(self.palette(), self.output.width(), out)?)
    }
}
