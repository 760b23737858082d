//! The figures of all the games together, as text.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use super::super::listing::{Heading, Listing, Width, percent};
use super::mistakes::loss_rows;
use super::rate_texts;
use crate::commands::stats::{Histogram, Overview};
use crate::go::{Ending, RuleSet, Size};
use crate::record::diagnostic::Verdict;
use crate::record::diagnostic::text::grouped;

const RESULTS: &str = "Results";

/// The commonest first.
fn named<K: Copy>(counts: &BTreeMap<K, u64>, name: impl Fn(K) -> String) -> Vec<(String, u64)> {
    let mut named: Vec<_> = counts.iter().map(|(&key, &count)| (name(key), count)).collect();
    named.sort_by_key(|&(_, count)| Reverse(count));
    named
}

/// The ways that the games divide, each with its title.
pub fn breakdowns(overview: &Overview, player: Option<&str>) -> [(&'static str, Vec<(String, u64)>); 5] {
    let totals = &overview.totals;
    let [wins, losses] = if player.is_some() { ["wins", "losses"] } else { ["Black wins", "White wins"] };
    let results = [(wins, totals.wins), (losses, totals.losses), ("draw", totals.draws), ("other", totals.other())];
    let results = results.into_iter().filter(|&(_, count)| count > 0).map(|(name, count)| (name.to_owned(), count));
    [
        (RESULTS, results.collect()),
        ("Endings", named(&overview.endings, |ending| ending.map_or("unknown", Ending::name).to_owned())),
        ("Sizes", named(&overview.sizes, |size: Size| format!("{}x{}", size.columns(), size.rows()))),
        ("Rules", named(&overview.rules, |set: RuleSet| set.name().to_owned())),
        ("Verdicts", named(&overview.verdicts, |verdict: Verdict| verdict.name().to_owned())),
    ]
}

/// What the counts of one of the [`breakdowns`] are shares of.
pub fn whole(title: &str, overview: &Overview) -> u64 {
    if title == RESULTS { overview.totals.games } else { overview.games() }
}

pub fn write_overview(overview: &Overview, player: Option<&str>, width: Width, out: &mut impl Write) -> io::Result<()> {
    summary(overview, player).write_text(width, "", out)?;
    writeln!(out)?;
    spreads(overview).write_text(width, "", out)
}

fn summary(overview: &Overview, player: Option<&str>) -> Listing {
    let totals = &overview.totals;
    let own = match totals.games - overview.games() {
        0 => String::new(),
        games => format!(" (the player had both colours in {}, and each counts for both)", grouped(games)),
    };
    let mut rows = vec![vec!["Games".to_owned(), grouped(overview.games()) + &own]];
    let days = overview.days.first.zip(overview.days.last);
    rows.extend(days.map(|(first, last)| vec!["Dates".to_owned(), format!("{first} to {last}")]));
    for (title, counts) in breakdowns(overview, player) {
        let all = whole(title, overview);
        let share = |(name, count): &(String, u64)| {
            format!("{name} {} ({})", grouped(*count), percent(*count as f64 / all as f64))
        };
        let assumed = (title == "Rules" && overview.rules_assumed > 0)
            .then(|| format!("assumed in {}", grouped(overview.rules_assumed)));
        rows.push(vec![title.to_owned(), counts.iter().map(share).chain(assumed).collect::<Vec<_>>().join(", ")]);
    }
    if let Some(win_rate) = totals.win_rate() {
        let [rate, interval] = rate_texts(totals);
        let text = match player {
            Some(name) => format!("{name} {rate} (95% interval {interval})"),
            None => format!("Black {rate} (95% interval {interval}), White {}", percent(1.0 - win_rate.rate)),
        };
        rows.push(vec!["Win rate".to_owned(), text]);
    }
    rows.extend(loss_rows(&totals.review));
    Listing::new(vec![Heading::label(""); 2], rows)
}

fn spreads(overview: &Overview) -> Listing {
    let totals = &overview.totals;
    let spread = |title: &str, histogram: &Histogram, mean: Option<f64>| {
        let quantiles =
            [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| histogram.quantile(share).map(|value| value.to_string()));
        let cells =
            [Some(title.to_owned())].into_iter().chain(quantiles).chain([mean.map(|mean| format!("{mean:.1}"))]);
        cells.map(Option::unwrap_or_default).collect()
    };
    let figures = ["least", "25%", "median", "75%", "most", "mean"].map(Heading::figure);
    let rows = [
        spread("Moves", &overview.lengths, totals.mean_moves()),
        spread("Margin", &overview.margins, totals.mean_margin()),
        spread("Captures", &overview.captures, totals.mean_captures()),
    ];
    Listing::new([Heading::label("")].into_iter().chain(figures).collect(), rows)
}
