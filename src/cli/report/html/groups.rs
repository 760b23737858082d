//! The table of groups that was asked for, with its chart and its diagrams.

use std::cmp::Ordering;

use serde::Serialize;

use super::super::listing::{Listing, percent};
use super::super::stats::{GroupTable, TableKind, rate_texts};
use super::chart::Chart;
use super::rates::{self, Proportion, RateKind};
use crate::commands::stats::OpeningDiagrams;
use crate::corpus::groups::{By, Figure, GroupRow, KeyValue, Ranked, Ranking};
use crate::game::draw::Drawing;
use crate::record::diagnostic::text::{Counted, grouped, harmless};

/// A page with more rows than this would not open.
const MOST_ROWS: usize = 2000;
/// About as tall as a screen.
const MOST_BARS: usize = 40;

/// A row as a bar. Its lengths are shares of the longest that there can be.
#[derive(Serialize)]
struct Bar {
    name: String,
    value: String,
    length: String,
    /// Where the interval starts, and how long it is.
    interval: Option<[String; 2]>,
}

#[derive(Serialize)]
struct BarChart {
    title: String,
    caption: String,
    bars: Vec<Bar>,
}

#[derive(Serialize)]
pub struct OpeningCard {
    name: String,
    diagram: String,
    games: String,
    rate: String,
    interval: String,
}

#[derive(Serialize)]
pub struct GroupSection {
    title: String,
    chart: Option<Chart>,
    bars: Option<BarChart>,
    pub openings: Vec<OpeningCard>,
    listing: Listing,
    rows: String,
    remarks: Vec<String>,
}

impl GroupSection {
    /// The `remarks` stand under the table.
    pub fn new(table: &GroupTable<'_>, ranking: &Ranking, remarks: &[String]) -> GroupSection {
        let rows = table.rows.len();
        let mut remarks = remarks.to_vec();
        if rows > MOST_ROWS {
            remarks.insert(0, format!("The first {MOST_ROWS} of {rows} groups."));
        }
        let chart = along_axis(table, ranking);
        GroupSection {
            title: title(table, ranking),
            bars: if chart.is_none() { bars(table, ranking) } else { None },
            chart,
            openings: Vec::new(),
            listing: table.listing(MOST_ROWS),
            rows: Counted(rows.min(MOST_ROWS) as u64, "row").to_string(),
            remarks,
        }
    }
}

fn title(table: &GroupTable<'_>, ranking: &Ranking) -> String {
    let name = |key: &By| match key.is_opening() {
        true => format!("{} after {}", key.name(), Counted(table.grouping.depth as u64, "move")),
        false => key.name().to_owned(),
    };
    let keys = table.grouping.keys.iter().map(name).collect::<Vec<_>>().join(" and ");
    let mut title = match table.kind {
        TableKind::Sweep if keys.is_empty() => "What if the komi had been different?".to_owned(),
        TableKind::Sweep => format!("What if the komi had been different? By {keys}"),
        TableKind::Results | TableKind::Shares => format!("By {keys}"),
    };
    if let Some(top) = ranking.top {
        let per = ranking.per.map(|key| format!(" of each {}", key.name())).unwrap_or_default();
        let end = if ranking.is_ascending { "bottom" } else { "top" };
        title += &format!(": the {end} {top}{per} by {}", figure_name(ranking.figure.unwrap_or(Figure::Games)));
    }
    if ranking.least_games > 1 {
        title += &format!(", with {} or more", Counted(ranking.least_games, "game"));
    }
    title
}

fn figure_name(figure: Figure) -> &'static str {
    match figure {
        Figure::Games => "games",
        Figure::Wins => "wins",
        Figure::Losses => "losses",
        Figure::Points => "points",
        Figure::WinRate => "win rate",
        Figure::WinRateLow => "the lower end of the win rate",
        Figure::MeanMoves => "mean moves",
        Figure::MeanMargin => "mean margin",
        Figure::MeanCaptures => "mean captures",
        Figure::Share => "share",
        Figure::ReviewedGames => "reviewed games",
        Figure::MeanLoss => "points lost a move",
        Figure::MistakeRate => "rate of large mistakes",
        Figure::OpeningLoss => "points lost a move in the opening",
        Figure::MiddleGameLoss => "points lost a move in the middle game",
        Figure::EndgameLoss => "points lost a move in the endgame",
    }
}

fn proportion(row: &GroupRow<'_>) -> Proportion {
    row.all_games.map_or_else(|| Proportion::of_wins(&row.totals), |whole| Proportion { part: row.totals.games, whole })
}

fn rate_title(table: &GroupTable<'_>) -> String {
    match table.kind {
        TableKind::Shares => "Share of the games with the pattern".to_owned(),
        TableKind::Sweep => format!("{} in the counted games, rescored", table.win_rate_name()),
        TableKind::Results => table.win_rate_name(),
    }
}

/// `None` unless the table has one key with an order of its own, and is in that order.
fn along_axis(table: &GroupTable<'_>, ranking: &Ranking) -> Option<Chart> {
    let [key] = table.keys[..] else { return None };
    if key.is_unordered() || key.is_per_player() || ranking.sorted_by().is_some() {
        return None;
    }
    let kind = if table.kind == TableKind::Shares { RateKind::Share } else { RateKind::Wins };
    let groups = table.rows.iter().map(|row| (&row.values[0], proportion(row)));
    let title = format!("{}, by {}", rate_title(table), key.name());
    if key == By::Year { rates::by_year(title, kind, groups) } else { rates::by_value(title, kind, groups) }
}

/// Of the figure that the rows are sorted by, or else of their rate.
fn bars(table: &GroupTable<'_>, ranking: &Ranking) -> Option<BarChart> {
    let usual = if table.kind == TableKind::Shares { Figure::Share } else { Figure::WinRate };
    let figure = match ranking.sorted_by() {
        Some(Figure::WinRateLow) => Figure::WinRate,
        sorted_by => sorted_by.unwrap_or(usual),
    };
    let mut rows: Vec<_> = table.rows.iter().filter_map(|row| Some((row, figure.of(row)?))).collect();
    let all = rows.len();
    let is_sorted = ranking.sorted_by().is_some();
    if !is_sorted {
        // In the order of their keys, the first rows would be the oldest decades.
        let mut games: Vec<_> = rows.iter().map(|(row, _)| row.sample()).collect();
        games.sort_unstable_by(|a, b| b.cmp(a));
        let least = games.get(MOST_BARS - 1).copied().unwrap_or(0);
        let mut room_for_least = MOST_BARS - games.iter().filter(|&&games| games > least).count();
        rows.retain(|(row, _)| match row.sample().cmp(&least) {
            Ordering::Equal if room_for_least > 0 => {
                room_for_least -= 1;
                true
            }
            order => order.is_gt(),
        });
    }
    rows.truncate(MOST_BARS);
    let most = rows.iter().map(|&(_, value)| value).reduce(f64::max)?;
    let longest = if figure == Figure::WinRate || most == 0.0 { 1.0 } else { most };
    let bar = |&(row, value): &(&GroupRow<'_>, f64)| Bar {
        name: row_name(row),
        value: match figure {
            Figure::WinRate | Figure::Share | Figure::MistakeRate => percent(value),
            Figure::Games | Figure::Wins | Figure::Losses | Figure::ReviewedGames => grouped(value as u64),
            _ if figure.is_of_reviews() => format!("{value:.2}"),
            _ => format!("{value:.1}"),
        },
        length: percent(value / longest),
        interval: (row.totals.win_rate().filter(|_| figure == Figure::WinRate))
            .map(|rate| [percent(rate.low), percent(rate.high - rate.low)]),
    };
    let mut sentences = Vec::new();
    if all > MOST_BARS {
        sentences.push(if is_sorted { "The first rows of the table." } else { "The rows with the most games." });
    }
    if figure == Figure::WinRate {
        sentences.push("The thin line is the 95% interval.");
    }
    let title = match figure {
        _ if figure == usual => rate_title(table),
        Figure::WinRate => table.win_rate_name(),
        _ => format!("The {} of each", figure_name(figure)),
    };
    Some(BarChart { title, caption: sentences.join(" "), bars: rows.iter().map(bar).collect() })
}

fn row_name(row: &GroupRow<'_>) -> String {
    harmless(&row.values.iter().map(KeyValue::to_string).collect::<Vec<_>>().join(" · ")).into_owned()
}

/// A diagram for each row that has an opening or a position among its `keys`.
pub fn opening_cards<'a>(
    rows: &'a [GroupRow<'_>],
    keys: &[By],
    diagrams: &'a OpeningDiagrams,
) -> impl Iterator<Item = OpeningCard> + 'a {
    let column = keys.iter().position(|key| key.is_opening());
    rows.iter().filter_map(move |row| {
        let opening = diagrams.0.get(&row.values[column?].to_string())?;
        let [rate, interval] = rate_texts(&row.totals);
        Some(OpeningCard {
            name: row_name(row),
            diagram: Drawing::of_opening(opening).to_inline_svg(),
            games: Counted(row.totals.games, "game").to_string(),
            rate,
            interval,
        })
    })
}
