//! Charts of a win rate or a share along an axis.

use std::collections::BTreeMap;

use super::super::listing::percent;
use super::chart::{Chart, HEIGHT, Mark, Tick, WIDTH, round_step, tidy};
use crate::corpus::groups::{GroupTotals, KeyValue, Merge, WinRate};
use crate::record::diagnostic::text::Counted;

/// With fewer games a rate is mostly noise.
const FEWEST_GAMES: u64 = 10;
/// Enough to show that it was not played before.
const YEARS_BEFORE_FIRST_HIT: usize = 5;
/// The letters of all the labels along the axis, with the gaps between them.
const AXIS_LETTERS: usize = 64;

/// So many games of so many.
#[derive(Clone, Copy, Default)]
pub struct Proportion {
    pub part: u64,
    pub whole: u64,
}

impl Proportion {
    pub fn of_wins(totals: &GroupTotals) -> Proportion {
        Proportion { part: totals.wins, whole: totals.wins + totals.losses }
    }
}

impl Merge for Proportion {
    fn absorb(&mut self, other: Proportion) {
        self.part += other.part;
        self.whole += other.whole;
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RateKind {
    /// Dots with their intervals, from 0 to 100%.
    Wins,
    /// Bars, on a scale that fits them.
    Share,
}

/// A group at its place on the axis.
struct PlacedGroup {
    x: f64,
    name: String,
    games: Proportion,
}

/// Leaves out thin groups, unless all are thin.
fn without_thin<K>(mut groups: Vec<(K, Proportion)>) -> (Vec<(K, Proportion)>, String) {
    groups.retain(|(_, games)| games.whole > 0);
    let thick = groups.iter().filter(|(_, games)| games.whole >= FEWEST_GAMES).count();
    if thick == 0 || thick == groups.len() {
        return (groups, String::new());
    }
    groups.retain(|(_, games)| games.whole >= FEWEST_GAMES);
    (groups, format!(" Groups of under {FEWEST_GAMES} games are left out."))
}

/// The groups are evenly spaced, in their order.
pub fn by_value<'a>(
    title: String,
    kind: RateKind,
    groups: impl Iterator<Item = (&'a KeyValue, Proportion)>,
) -> Option<Chart> {
    let known = groups.filter(|(value, _)| **value != KeyValue::Unknown);
    let (groups, remark) = without_thin(known.map(|(value, games)| (value.to_string(), games)).collect());
    let spacing = WIDTH / groups.len() as f64;
    let place = |(index, (name, games))| PlacedGroup { x: tidy((index as f64 + 0.5) * spacing), name, games };
    let groups: Vec<_> = groups.into_iter().enumerate().map(place).collect();
    let most_labels = AXIS_LETTERS / (groups.iter().map(|group| group.name.len()).max()? + 2);
    let labelled = groups.iter().step_by(groups.len().div_ceil(most_labels.max(1)));
    let ticks = labelled.map(|group| Tick { at: group.x, label: group.name.clone() }).collect();
    chart(title, kind, &remark, &groups, spacing, ticks)
}

/// A long span is shown in periods of several years.
pub fn by_year<'a>(
    title: String,
    kind: RateKind,
    groups: impl Iterator<Item = (&'a KeyValue, Proportion)>,
) -> Option<Chart> {
    let year = |(value, games): (&KeyValue, _)| match value {
        KeyValue::Number(year) => Some((year.to_f64(), games)),
        _ => None,
    };
    let mut years: Vec<_> = groups.filter_map(year).collect();
    // Centuries without the pattern would leave no room for the years in which it spread.
    let first_hit = years.iter().position(|(_, games)| games.part > 0).filter(|_| kind == RateKind::Share);
    let first_year = first_hit.map(|index| years[index].0);
    let skipped = years.drain(..first_hit.unwrap_or(0).saturating_sub(YEARS_BEFORE_FIRST_HIT)).count();
    let (thick, _) = without_thin(years.clone());
    // Bars may stand closer than dots.
    let most_marks = if kind == RateKind::Share { 130.0 } else { 50.0 };
    let period = round_step(thick.last()?.0 - thick.first()?.0, most_marks);
    let mut periods: BTreeMap<i64, Proportion> = BTreeMap::new();
    for (year, games) in years {
        periods.entry(((year / period).floor() * period) as i64).or_default().absorb(games);
    }
    let (periods, mut remark) = without_thin(periods.into_iter().map(|(year, games)| (year as f64, games)).collect());
    if period > 1.0 {
        remark = format!(" Each {} is {period} years.{remark}", if kind == RateKind::Share { "bar" } else { "dot" });
    }
    if let Some(year) = first_year.filter(|_| skipped > 0) {
        remark += &format!(" No game before {year} has the pattern.");
    }
    let first = periods.first()?.0;
    let last = periods.last()?.0;
    let year_width = WIDTH / (last - first + period);
    let x = |year: f64| tidy((year - first + period / 2.0) * year_width);
    let name = |year: f64| if period > 1.0 { format!("{year}–{}", year + period - 1.0) } else { year.to_string() };
    let groups: Vec<_> =
        periods.iter().map(|&(year, games)| PlacedGroup { x: x(year), name: name(year), games }).collect();
    let step = round_step(last - first, 8.0);
    let labelled =
        (0..).map(|index| ((first / step).ceil() + f64::from(index)) * step).take_while(|&year| year <= last);
    let ticks = labelled.map(|year| Tick { at: x(year), label: year.to_string() }).collect();
    chart(title, kind, &remark, &groups, period * year_width, ticks)
}

fn chart(
    title: String,
    kind: RateKind,
    remark: &str,
    groups: &[PlacedGroup],
    spacing: f64,
    x_ticks: Vec<Tick>,
) -> Option<Chart> {
    /// The unit of the scale, which is a hundredth of a percent.
    const WHOLE: f64 = 10_000.0;
    const WIDEST_BAR: f64 = 48.0;
    let rates = || groups.iter().filter_map(|group| Some((group, WinRate::of(group.games.part, group.games.whole)?)));
    let highest = rates().map(|(_, rate)| rate.rate * WHOLE).reduce(f64::max)?;
    let (rise, rises) = match kind {
        RateKind::Share if highest > 0.0 => (round_step(highest, 5.0), (highest / round_step(highest, 5.0)).ceil()),
        _ => (WHOLE / 4.0, 4.0),
    };
    let y = |rate: f64| tidy(HEIGHT * (1.0 - rate * WHOLE / (rise * rises)));
    let mark = |(group, WinRate { rate, low, high }): (&PlacedGroup, WinRate)| {
        let noun = if kind == RateKind::Share { "game" } else { "decided game" };
        let tip = format!("{}: {} of {}", group.name, percent(rate), Counted(group.games.whole, noun));
        let width = tidy((spacing * 0.85).min(WIDEST_BAR));
        match kind {
            RateKind::Wins => Mark { x: group.x, y: y(rate), width: 0.0, top: y(high), bottom: y(low), tip },
            RateKind::Share => {
                Mark { x: tidy(group.x - width / 2.0), y: y(rate), width, top: y(rate), bottom: HEIGHT, tip }
            }
        }
    };
    let tick = |index: u32| {
        let height = f64::from(index) * rise;
        Tick { at: y(height / WHOLE), label: format!("{}%", height / 100.0) }
    };
    let caption =
        if kind == RateKind::Wins { format!("The lines are 95% intervals.{remark}") } else { remark.trim().to_owned() };
    Some(Chart {
        title,
        caption,
        is_bars: kind == RateKind::Share,
        marks: rates().map(mark).collect(),
        x_ticks,
        y_ticks: (0..=rises as u32).map(tick).collect(),
    })
}
