//! The page of `stats`.

use std::cmp::Reverse;

use serde::Serialize;

use super::super::listing::{Heading, Listing, percent};
use super::super::selection::FileNames;
use super::super::stats::{GroupTable, KeptList, breakdowns, rate_texts, whole};
use super::groups::{GroupSection, OpeningCard, opening_cards};
use super::losses::LossSection;
use super::rates::{self, Proportion, RateKind};
use super::{About, chart};
use crate::commands::stats::Statistics;
use crate::corpus::groups::{By, GroupRow, Groups, KeyValue, Ranking};
use crate::record::diagnostic::text::{grouped, harmless};

/// As tall as the heat map beside them.
const TOP_PLAYERS: usize = 15;
/// As many as there are endings, so that the cards are of about one height.
const MOST_SHARES: usize = 6;
/// They fill rows of two or three.
const OPENINGS_IN_OVERVIEW: usize = 6;
const OPENINGS_IN_TABLE: usize = 12;

#[derive(Serialize)]
struct Share {
    name: String,
    count: String,
    share: String,
}

#[derive(Serialize)]
struct StatsPage<'a> {
    about: About,
    rescoring: Option<&'a str>,
    kept: Option<KeptList>,
    /// For a page with no table of groups to stand under.
    remarks: &'a [String],
    is_sweep: bool,
    side: &'a str,
    table_side: String,
    dates: Option<String>,
    figures: Vec<[String; 2]>,
    breakdowns: Vec<(&'static str, Vec<Share>)>,
    rules_assumed: Option<String>,
    charts: Vec<chart::Chart>,
    losses: Option<LossSection>,
    heat_map: Option<chart::HeatMap>,
    depth: usize,
    is_one_player: bool,
    players: Listing,
    groups: Option<GroupSection>,
    openings: Vec<OpeningCard>,
    findings: Vec<[String; 4]>,
}

/// `rescoring` says how the results differ from the recorded ones. The `remarks` stand under the table of groups.
pub fn render_stats(
    about: About,
    statistics: &Statistics,
    ranking: &Ranking,
    rescoring: Option<&str>,
    remarks: &[String],
) -> Result<String, minijinja::Error> {
    let grouping = &statistics.grouping;
    let overview = &statistics.sums.overview;
    let details = &statistics.sums.details;
    let table = GroupTable::of_results(statistics, ranking);
    let totals = &overview.totals;
    let player = grouping.side.player();
    let side = harmless(player.unwrap_or("Black"));
    let rows_by = |key, groups: &Groups| groups.rows(&grouping.by_other(key));
    let mut players = rows_by(grouping.players_key(), &details.by_player);
    players.retain(|row| row.values[0] != KeyValue::Unknown);
    let won_by = format!("won by {side}");
    let figures = [
        ("games", Some(grouped(overview.games()))),
        (if player.is_some() { "opponents" } else { "players" }, Some(grouped(players.len() as u64))),
        (&won_by, totals.win_rate().map(|rate| percent(rate.rate))),
        ("moves, median", overview.lengths.quantile(0.5).map(|moves| moves.to_string())),
        ("points, median margin", overview.margins.quantile(0.5).map(|margin| margin.to_string())),
        ("points lost a reviewed move", totals.review.losses().mean().map(|mean| format!("{mean:.2}"))),
    ];
    let shares = |title: &str, mut counts: Vec<(String, u64)>| {
        let all = whole(title, overview) as f64;
        let share =
            |(name, count): (String, u64)| Share { name, count: grouped(count), share: percent(count as f64 / all) };
        if counts.len() > MOST_SHARES + 1 {
            let others = counts.drain(MOST_SHARES..).map(|(_, count)| count).sum();
            counts.push(("others".to_owned(), others));
        }
        counts.into_iter().map(share).collect()
    };
    let mut findings: Vec<_> = details.findings.iter().collect();
    findings.sort_by_key(|&(&(_, severity), &count)| Reverse((severity, count)));
    let by_komi = rows_by(By::Komi, &details.by_komi);
    let by_year = rows_by(By::Year, &details.by_year);
    let title = |key: By| format!("{side}'s win rate by {}, without handicap", key.name());
    let charts = [
        chart::histogram("Length of games", "moves", &overview.lengths),
        chart::histogram("Margins of counted games", "points", &overview.margins),
        // Rescored results say nothing of how games went at their own komi.
        rates::by_value(title(By::Komi), RateKind::Wins, wins(&by_komi))
            .filter(|_| rescoring.is_none())
            .map(|chart| chart::Chart { caption: chart.caption + &describe_guessed_komi(&by_komi), ..chart }),
        rates::by_year(title(By::Year), RateKind::Wins, wins(&by_year)),
    ];
    let positions = rows_by(By::Position, &details.by_position);
    let group_section = || {
        let mut section = GroupSection::new(&table, ranking, remarks);
        section.openings.extend(opening_cards(&table.rows, &table.keys, &details.openings).take(OPENINGS_IN_TABLE));
        section
    };
    let page = StatsPage {
        about,
        rescoring,
        kept: KeptList::new(statistics, FileNames::Bare),
        remarks: if table.keys.is_empty() { remarks } else { &[] },
        is_sweep: statistics.is_sweep,
        side: &side,
        table_side: table.side_name(),
        dates: overview.days.first.zip(overview.days.last).map(|(first, last)| format!("Games from {first} to {last}")),
        figures: figures.into_iter().filter_map(|(label, figure)| Some([label.to_owned(), figure?])).collect(),
        breakdowns: breakdowns(overview, player)
            .into_iter()
            .map(|(title, counts)| (title, shares(title, counts)))
            .collect(),
        rules_assumed: (overview.rules_assumed > 0).then(|| grouped(overview.rules_assumed)),
        charts: charts.into_iter().flatten().collect(),
        // With one player, the rows are those of the opponents.
        losses: LossSection::new(&totals.review, if player.is_some() { &[] } else { &players }),
        heat_map: chart::heat_map(&details.opening_points),
        depth: grouping.depth,
        is_one_player: player.is_some(),
        players: top_players(&players, grouping.players_key()),
        groups: (!table.keys.is_empty()).then(group_section),
        openings: opening_cards(&positions, &[By::Position], &details.openings).take(OPENINGS_IN_OVERVIEW).collect(),
        findings: (findings.into_iter())
            .map(|(&(code, severity), &count)| {
                [severity.name(), code.name(), code.summary(), &grouped(count)].map(str::to_owned)
            })
            .collect(),
    };
    super::render(concat!(include_str!("losses.html"), include_str!("stats.html")), &page)
}

/// A sentence that follows others. Empty if every komi is stated.
fn describe_guessed_komi(by_komi: &[GroupRow<'_>]) -> String {
    let guessed =
        by_komi.iter().filter(|row| row.totals.assumed_komi > 0).map(|GroupRow { values, totals, .. }| {
            format!("{} of the {} at {}", grouped(totals.assumed_komi), grouped(totals.games), values[0])
        });
    let guessed: Vec<_> = guessed.collect();
    if guessed.is_empty() { String::new() } else { format!(" The komi is guessed in {}.", guessed.join(", ")) }
}

fn top_players(players: &[GroupRow<'_>], key: By) -> Listing {
    let figures = ["games", "wins", "losses", "win rate"].map(Heading::figure);
    let cells = |GroupRow { values, totals, .. }: &GroupRow<'_>| {
        let [rate, _] = rate_texts(totals);
        vec![values[0].to_string(), grouped(totals.games), grouped(totals.wins), grouped(totals.losses), rate]
    };
    let headings = [Heading::label(key.name())].into_iter().chain(figures).collect();
    Listing::new(headings, players.iter().take(TOP_PLAYERS).map(cells))
}

fn wins<'a>(rows: &'a [GroupRow<'_>]) -> impl Iterator<Item = (&'a KeyValue, Proportion)> {
    rows.iter().map(|row| (&row.values[0], Proportion::of_wins(&row.totals)))
}
