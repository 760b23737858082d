//! `sgfkit stats`.

use std::io::Write;

use anyhow::{Result, ensure};

use super::flags::filters::{FilterArgs, ordered};
use super::flags::formats::{Format, Formats};
use super::flags::ranking::{GroupingArgs, RankingArgs};
use super::flags::unique::{UniqueArgs, describe_duplicates};
use super::flags::{InputArgs, OutputArgs};
use super::report::html::About;
use super::report::stats::StatsReport;
use super::table::Printer;
use super::{Status, conclude};
use crate::commands::stats::{StatsOptions, stats};
use crate::corpus::filter::Bounds;
use crate::corpus::groups::By;
use crate::corpus::parse_rules;
use crate::game::score::Basis;
use crate::go::{Komi, Rules, Score};
use crate::record::diagnostic::text::grouped;

/// Far more than any real range, and few enough to rescore every game at each.
const MOST_KOMI_VALUES: usize = 1000;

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
    #[arg(long, value_parser = Formats::REPORT.parser())]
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

impl Args {
    fn options(&self, format: Format) -> Result<StatsOptions> {
        let is_sweep = self.komi_sweep.is_some();
        let has_keys = is_sweep || !self.grouping.by.is_empty();
        ensure!(has_keys || !self.ranking.is_given(), "--min-games, --sort and --top go with --by");
        self.ranking.check_share(false)?;
        let mut by = self.ranking.with_per(&self.grouping.by)?;
        // A sweep has that key already.
        by.retain(|key| !is_sweep || *key != By::Komi || self.grouping.by.contains(key));
        Ok(StatsOptions {
            by,
            depth: self.grouping.depth.into(),
            komi_sweep: self.komi_sweep.clone().map_or(Vec::new(), |range| range.0),
            komi: self.komi,
            rules: self.to_rules,
            basis: self.basis,
            has_details: format == Format::Html,
        })
    }
}

pub fn run(args: &Args) -> Result<Status> {
    let format = Formats::REPORT.pick(args.format, args.output.path())?;
    let options = args.options(format)?;
    let corpus = args.unique.corpus_to_add_up(&args.input, &args.filter, args.output.path())?;
    let mut printer = Printer::new(args.output.open(&corpus)?, None)?;
    let figures = stats(&corpus, &options)?;
    let report = StatsReport::new(&figures, &options, args.ranking.build());
    match args.output.style(format) {
        Some(style) => report.table().write_rows(style, &mut printer)?,
        None if format == Format::Text => report.write_text(args.output.width(), &mut printer.out)?,
        None => printer.out.write_all(report.page(About::new(&args.title, &corpus, figures.totals))?.as_bytes())?,
    }
    printer.finish()?;

    let totals = figures.totals;
    let passed =
        (totals.filtered > 0).then(|| format!(", {} pass the filters", grouped(totals.games - totals.filtered)));
    args.input.summarise_totals(totals, &(passed.unwrap_or_default() + &describe_duplicates(totals)));
    args.input.summarise(|err| report.write_what_is_unsaid(format, args.output.width(), err));
    if args.ranking.needs_reviews() && !figures.is_sweep && figures.sums.overview.totals.review.games() == 0 {
        args.input.summarise(|err| writeln!(err, "no game has a review to sort by; `sgfkit review` makes them"));
    }
    conclude(&corpus, Ok(Status::Done))
}
