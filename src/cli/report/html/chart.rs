//! The geometry of the page's charts. The template only draws it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::super::listing::percent;
use crate::commands::stats::Histogram;
use crate::game::draw::{Drawing, Heat};
use crate::go::{Point, Size, StoneGrid};
use crate::record::diagnostic::text::{Counted, grouped};

/// The plotting area, in the units of the template's view box.
pub const WIDTH: f64 = 460.0;
pub const HEIGHT: f64 = 180.0;

#[derive(Serialize)]
pub struct Tick {
    pub at: f64,
    pub label: String,
}

/// A bar, or a dot with its interval.
#[derive(Serialize)]
pub struct Mark {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub top: f64,
    pub bottom: f64,
    pub tip: String,
}

#[derive(Serialize)]
pub struct Chart {
    pub title: String,
    pub caption: String,
    pub is_bars: bool,
    pub marks: Vec<Mark>,
    pub x_ticks: Vec<Tick>,
    pub y_ticks: Vec<Tick>,
}

pub fn tidy(coordinate: f64) -> f64 {
    (coordinate * 10.0).round() / 10.0
}

/// The least of 1, 2, 5, 10, 20 and so on that covers `range` in so many steps.
pub fn round_step(range: f64, steps: f64) -> f64 {
    (0..)
        .flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)))
        .find(|step| step * steps >= range)
        .unwrap_or(range)
}

/// The last bar also holds the rare values beyond it.
pub fn histogram(title: &'static str, unit: &str, histogram: &Histogram) -> Option<Chart> {
    let end = histogram.quantile(0.99)? + 1.0;
    let step = round_step(end, 45.0);
    let mut bars = vec![0; (end / step).ceil() as usize];
    let last = bars.len() - 1;
    histogram.0.iter().for_each(|(value, count)| bars[((value.to_f64() / step) as usize).min(last)] += count);
    let rise = round_step(*bars.iter().max()? as f64, 4.0);
    let rises = (*bars.iter().max()? as f64 / rise).ceil();
    let width = WIDTH / bars.len() as f64;
    let y = |count: f64| tidy(HEIGHT * (1.0 - count / (rise * rises)));
    let bar = |(index, &count): (usize, &u64)| {
        let from = index as f64 * step;
        let range = if index == last {
            format!("{from} {unit} or more")
        } else {
            format!("{from} to under {} {unit}", from + step)
        };
        let top = y(count as f64);
        Mark {
            x: tidy(index as f64 * width),
            y: top,
            width: tidy(width * 0.88),
            top,
            bottom: HEIGHT,
            tip: format!("{range}: {}", Counted(count, "game")),
        }
    };
    let label_step = round_step(end, 8.0).max(step);
    let labels =
        (0..).map(|index| f64::from(index) * label_step).take_while(|&value| value <= bars.len() as f64 * step);
    Some(Chart {
        title: title.to_owned(),
        caption: format!(
            "Games by {unit}; the median is {}. The last bar includes all beyond it.",
            histogram.quantile(0.5)?
        ),
        is_bars: true,
        marks: bars.iter().enumerate().map(bar).collect(),
        x_ticks: labels.map(|value| Tick { at: tidy(value / step * width), label: value.to_string() }).collect(),
        y_ticks: (0..=rises as u64)
            .map(|index| Tick { at: y(index as f64 * rise), label: grouped(index * rise as u64) })
            .collect(),
    })
}

#[derive(Serialize)]
pub struct HeatMap {
    board: String,
    favourites: Vec<[String; 2]>,
}

/// Of the board size that has the most opening moves.
pub fn heat_map(points: &BTreeMap<(Size, Point), u64>) -> Option<HeatMap> {
    let mut by_size: BTreeMap<Size, u64> = BTreeMap::new();
    points.iter().for_each(|(&(size, _), count)| *by_size.entry(size).or_default() += count);
    let (size, total) = by_size.into_iter().max_by_key(|&(_, count)| count)?;
    let mut counts: Vec<_> =
        points.iter().filter(|((other, _), _)| *other == size).map(|(&(_, point), &count)| (point, count)).collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let most = counts.first()?.1 as f64;
    let share = |count: u64| percent(count as f64 / total as f64);
    let heat = |&(point, count): &(Point, u64)| Heat {
        point,
        strength: (count as f64 / most).powf(0.4),
        tip: format!("{}: {} ({})", size.name(point), Counted(count, "move"), share(count)),
    };
    let mut drawing = Drawing::new(&StoneGrid::new(size, None));
    drawing.heat = counts.iter().map(heat).collect();
    Some(HeatMap {
        board: drawing.to_inline_svg(),
        favourites: counts.iter().take(5).map(|&(point, count)| [size.name(point), share(count)]).collect(),
    })
}
