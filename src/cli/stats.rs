//! `sgfkit stats`.

use std::io::Write;

use anyhow::{Result, ensure};

use super::flags::filters::{FilterArgs, ordered};
use super::flags::formats::pick_format;
use super::flags::ranking::{GroupingArgs, RankingArgs};
use super::flags::unique::{UniqueArgs, describe_duplicates};
use super::flags::{InputArgs, OutputArgs};
use super::report::html::{About, render_stats};
use super::report::listing::Width;
use super::report::selection::FileNames;
use super::report::stats::{
    GroupTable, KeptList, describe_coverage, describe_depths, describe_pool, describe_rescoring, write_overview,
};
use super::table::TableFormat;
use super::{Status, conclude};
use crate::commands::stats::{Statistics, StatsOptions, stats};
use crate::corpus::filter::Bounds;
use crate::corpus::groups::By;
use crate::corpus::output::Output;
use crate::corpus::{Corpus, parse_rules};
use crate::game::score::Basis;
use crate::go::{Komi, Rules, Score};
use crate::record::diagnostic::text::grouped;

/// Far more than any real range, and few enough to rescore every game at each.
const MOST_KOMI_VALUES: usize = 1000;

/// The formats of `stats` and `search`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Csv,
    /// JSON Lines
    Json,
    /// One page, which needs no network
    Html,
    Parquet,
}

impl Format {
    pub fn table(self) -> Option<TableFormat> {
        match self {
            Format::Text | Format::Html => None,
            Format::Csv => Some(TableFormat::Csv),
            Format::Json => Some(TableFormat::Json),
            Format::Parquet => Some(TableFormat::Parquet),
        }
    }

    pub fn file_names(self) -> FileNames {
        if self == Format::Html { FileNames::Bare } else { FileNames::WithFolders }
    }
}

#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  sgfkit stats games/
  sgfkit stats games/ --by player --min-games 20 --sort win-rate --top 10
  sgfkit stats games/ --only-player 'Cho Chikun' --by decade,color
  sgfkit stats games/ --by player --sort wins --top 1 --per decade
  sgfkit stats reviewed/ --by player --sort mean-loss --ascending
  sgfkit stats games/ --by player --komi 7.5
  sgfkit stats games/ --by year,komi -o by-year.csv
  sgfkit stats games/ --komi-sweep 4.5..8.5 --only-handicap 0
  sgfkit stats games/ --title 'Club games' -o report.html")]
#[command(group = clap::ArgGroup::new("rescoring").args(["komi", "to_rules", "komi_sweep"]).multiple(true))]
pub struct Args {
    /// How figures are written [default: text]
    #[arg(long)]
    format: Option<Format>,
    #[command(flatten)]
    grouping: GroupingArgs,
    /// Count each game with the result that it would have had at this komi
    #[arg(long, allow_hyphen_values = true, conflicts_with = "komi_sweep")]
    komi: Option<Komi>,
    /// Count each game with the result that it would have had under these rules
    #[arg(long, value_name = "RULES", value_parser = parse_rules)]
    to_rules: Option<Rules>,
    /// Give Black's win rate at each komi of a range, in half points, with the number of winners that change
    #[arg(long, value_name = "FROM..TO", value_parser = komi_range, allow_hyphen_values = true)]
    komi_sweep: Option<KomiRange>,
    /// What rescoring starts from [default: the record if it has a true margin, else a sure count]
    #[arg(long, requires = "rescoring")]
    basis: Option<Basis>,
    /// The heading of the HTML page
    #[arg(long, default_value = "Go games in figures")]
    title: String,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    ranking: RankingArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    filter: FilterArgs,
    #[command(flatten)]
    unique: UniqueArgs,
}

#[derive(Clone, Debug)]
struct KomiRange(Vec<Komi>);

fn komi_range(text: &str) -> Result<KomiRange, String> {
    let Bounds { least: Some(Komi(least)), most: Some(Komi(most)) } = ordered(text)? else {
        return Err("a sweep needs both ends, such as 4.5..8.5".to_owned());
    };
    let values = std::iter::successors(Some(least), |&komi| Some(komi + Score::HALF)).take_while(|&komi| komi <= most);
    let values: Vec<_> = values.map(Komi).take(MOST_KOMI_VALUES + 1).collect();
    if values.len() > MOST_KOMI_VALUES {
        Err(format!("a sweep has {MOST_KOMI_VALUES} values at most"))
    } else {
        Ok(KomiRange(values))
    }
}

pub fn run(args: &Args) -> Result<Status> {
    let is_sweep = args.komi_sweep.is_some();
    let has_keys = is_sweep || !args.grouping.by.is_empty();
    ensure!(has_keys || !args.ranking.is_given(), "--min-games, --sort and --top go with --by");
    args.ranking.check_share(false)?;
    let mut by = args.ranking.with_per(&args.grouping.by)?;
    // A sweep has that key already.
    by.retain(|key| !is_sweep || *key != By::Komi || args.grouping.by.contains(key));
    let format = pick_format(args.format, args.output.path())?;
    let corpus = args.unique.corpus_to_add_up(&args.input, &args.filter, args.output.path())?;
    let options = StatsOptions {
        by,
        depth: args.grouping.depth.into(),
        komi_sweep: args.komi_sweep.clone().map_or(Vec::new(), |range| range.0),
        komi: args.komi,
        rules: args.to_rules,
        basis: args.basis,
        has_details: format == Format::Html,
    };
    let mut out = args.output.open(&corpus)?;
    let figures = stats(&corpus, &options)?;
    let rescoring = describe_rescoring(&figures, &options);
    args.write(format, &corpus, &figures, rescoring.as_deref(), &mut out)?;
    out.finish()?;

    let totals = figures.totals;
    let mut rest = String::new();
    if totals.filtered > 0 {
        rest += &format!(", {} pass the filters", grouped(totals.games - totals.filtered));
    }
    rest += &describe_duplicates(totals);
    let coverage = is_sweep.then(|| describe_coverage(&figures.sums.sweep, args.to_rules));
    let pool = pooled(&figures);
    args.input.summarise_totals(totals, &rest);
    // Text has said what was pooled or rescored, and rows have no place for sentences.
    for remark in coverage.into_iter().chain(rescoring.into_iter().chain(pool).filter(|_| format != Format::Text)) {
        args.input.summarise(|err| text_width(&args.output).write_paragraph(&remark, err));
    }
    if let Some(kept) = KeptList::new(&figures, FileNames::WithFolders).filter(|_| format.table().is_some()) {
        args.input.summarise(|err| kept.write_text(text_width(&args.output), err));
    }
    if args.ranking.needs_reviews() && !is_sweep && figures.sums.overview.totals.review.games() == 0 {
        args.input.summarise(|err| writeln!(err, "no game has a review to sort by; `sgfkit review` makes them"));
    }
    conclude(&corpus, Ok(Status::Done))
}

/// What the figures put together that is not alike.
fn pooled(figures: &Statistics) -> Option<String> {
    if figures.is_sweep { describe_pool(&figures.sums.sweep.pool) } else { describe_depths(&figures.sums.overview) }
}

/// A file is not kept to the width of the terminal.
pub fn text_width(output: &OutputArgs) -> Width {
    if output.path().is_some_and(|path| path.as_os_str() != "-") { Width(None) } else { Width::of_stdout() }
}

impl Args {
    fn write(
        &self,
        format: Format,
        corpus: &Corpus,
        figures: &Statistics,
        rescoring: Option<&str>,
        out: &mut Output,
    ) -> Result<()> {
        let ranking = self.ranking.build();
        let sweep = &figures.sums.sweep;
        let pool = pooled(figures);
        if format == Format::Html {
            let coverage = figures.is_sweep.then(|| describe_coverage(sweep, self.to_rules));
            let remarks: Vec<_> = coverage.into_iter().chain(pool).collect();
            let about = About::new(&self.title, corpus, figures.totals);
            return Ok(out.write_all(render_stats(about, figures, &ranking, rescoring, &remarks)?.as_bytes())?);
        }
        let table = GroupTable::of_results(figures, &ranking);
        if let Some(format) = format.table() {
            return Ok(table.write_rows(self.output.style(format), out)?);
        }
        let width = text_width(&self.output);
        match table.keys.is_empty() {
            true => write_overview(&figures.sums.overview, figures.grouping.side.player(), width, out)?,
            false => table.listing(usize::MAX).write_text(width, "", out)?,
        }
        for remark in rescoring.into_iter().chain(pool.as_deref()) {
            writeln!(out)?;
            width.write_paragraph(remark, out)?;
        }
        if let Some(kept) = KeptList::new(figures, FileNames::WithFolders) {
            writeln!(out)?;
            kept.write_text(width, out)?;
        }
        Ok(())
    }
}
