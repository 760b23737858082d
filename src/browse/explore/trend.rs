//! How often a position and each of its continuations occur over the years.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::commands::search::Continuations;
use crate::corpus::groups::Ranking;
use crate::game::search::Continuation;

const MOST_PERIODS: u16 = 40;
const PERIOD_YEARS: [u16; 8] = [1, 2, 5, 10, 20, 50, 100, 1000];
/// One game in so many may lie before the periods, so that a few old or misdated ones do not stretch them.
const EARLY_ONE_IN: u64 = 20;

#[derive(Serialize)]
pub struct Period {
    first: u16,
    last: u16,
    /// The games with a hit.
    games: u64,
    searched: u64,
}

#[derive(Default)]
pub struct Trend {
    pub periods: Vec<Period>,
    /// The games of each period.
    each: BTreeMap<Option<Continuation>, Vec<u64>>,
}

impl Trend {
    /// `searched` has the year of each game that was searched.
    pub fn new(by_year: &BTreeMap<Option<u16>, Continuations>, searched: impl Iterator<Item = u16>) -> Trend {
        let dated = || by_year.iter().filter_map(|(year, found)| Some(((*year)?, found)));
        let found = dated().map(|(year, found)| (year, found.all.totals.games)).collect();
        let mut all = BTreeMap::new();
        searched.for_each(|year| *all.entry(year).or_default() += 1);
        let mut periods = periods(&found, &all);
        let starts: Vec<_> = periods.iter().map(|period| period.first).collect();
        let end = periods.last().map_or(0, |period| period.last);
        let index = |year| starts.partition_point(|&start| start <= year).checked_sub(1).filter(|_| year <= end);
        for (index, games) in all.iter().filter_map(|(&year, games)| Some((index(year)?, games))) {
            periods[index].searched += games;
        }
        let mut each = BTreeMap::new();
        for (index, found) in dated().filter_map(|(year, found)| Some((index(year)?, found))) {
            periods[index].games += found.all.totals.games;
            for row in found.rows(&Ranking::default()) {
                each.entry(row.continuation).or_insert_with(|| vec![0; starts.len()])[index] +=
                    row.figures.totals.games;
            }
        }
        Trend { periods, each }
    }

    /// Empty if none of its games is in any period.
    pub fn games_with(&self, continuation: Option<Continuation>) -> &[u64] {
        self.each.get(&continuation).map_or(&[], Vec::as_slice)
    }
}

/// The first year but for the few early games.
fn usual_start(games: &BTreeMap<u16, u64>) -> Option<u16> {
    let mut early = games.values().sum::<u64>() / EARLY_ONE_IN;
    let first = games.iter().find(|&(_, &games)| early.checked_sub(games).map(|left| early = left).is_none());
    first.map(|(&year, _)| year)
}

/// Round periods of one length, for the games of each year. They also cover the years in which nothing was `found`.
fn periods(found: &BTreeMap<u16, u64>, searched: &BTreeMap<u16, u64>) -> Vec<Period> {
    let start = usual_start(found).min(usual_start(searched));
    let (Some(start), Some(&last)) = (start, searched.keys().next_back()) else { return Vec::new() };
    let fits = |first: u16, length: u16| last / length - first / length < MOST_PERIODS;
    let length = PERIOD_YEARS.into_iter().find(|&length| fits(start, length)).expect("a year has four digits");
    // The early games are only left out where there is no room for them.
    let first = searched.keys().copied().find(|&year| fits(year, length)).unwrap_or(start);
    let period =
        |index| Period { first: index * length, last: last.min(index * length + length - 1), games: 0, searched: 0 };
    (first / length..=last / length).map(period).collect()
}
