//! Which rows of a table are shown, and in what order.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{By, GroupRow, GroupTotals, KeyValue, Phase};

/// A figure that rows can be sorted by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
#[non_exhaustive]
pub enum Figure {
    /// The number of games.
    Games,
    /// The games won.
    Wins,
    /// The games lost.
    Losses,
    /// One for a win, and a half for a draw.
    Points,
    /// The share of the decided games that were won.
    WinRate,
    /// Puts a long good record above a lucky short one.
    WinRateLow,
    /// The mean length.
    MeanMoves,
    /// The mean margin of the counted games.
    MeanMargin,
    /// The mean number of captured stones.
    MeanCaptures,
    /// In a search, the share of the games that have a hit.
    Share,
    /// The games that store the losses of their moves.
    ReviewedGames,
    /// The mean loss a move.
    MeanLoss,
    /// The share of the moves that are large mistakes.
    MistakeRate,
    /// The mean loss in the opening.
    OpeningLoss,
    /// The mean loss in the middle game.
    MiddleGameLoss,
    /// The mean loss in the endgame.
    EndgameLoss,
}

impl Figure {
    /// Whether it comes from stored analysis.
    pub(crate) fn is_of_reviews(self) -> bool {
        use Figure::*;
        matches!(self, ReviewedGames | MeanLoss | MistakeRate | OpeningLoss | MiddleGameLoss | EndgameLoss)
    }

    pub(crate) fn of(self, row: &impl Ranked) -> Option<f64> {
        let totals = row.totals();
        match self {
            Figure::Games => Some(totals.games as f64),
            Figure::Wins => Some(totals.wins as f64),
            Figure::Losses => Some(totals.losses as f64),
            Figure::Points => Some(totals.points()),
            Figure::WinRate => totals.win_rate().map(|rate| rate.rate),
            Figure::WinRateLow => totals.win_rate().map(|rate| rate.low),
            Figure::MeanMoves => totals.mean_moves(),
            Figure::MeanMargin => totals.mean_margin(),
            Figure::MeanCaptures => totals.mean_captures(),
            Figure::Share => row.share(),
            Figure::ReviewedGames => Some(totals.review.games() as f64),
            Figure::MeanLoss => totals.review.losses().mean(),
            Figure::MistakeRate => totals.review.losses().mistake_rate(),
            Figure::OpeningLoss => totals.review.losses_in(Phase::Opening).mean(),
            Figure::MiddleGameLoss => totals.review.losses_in(Phase::MiddleGame).mean(),
            Figure::EndgameLoss => totals.review.losses_in(Phase::Endgame).mean(),
        }
    }
}

/// A row that can be ranked.
pub trait Ranked {
    fn totals(&self) -> &GroupTotals;

    fn share(&self) -> Option<f64> {
        None
    }

    /// The games that its chief figure rests on. For a share those are all, or the lowest shares would be left out.
    fn sample(&self) -> u64 {
        self.totals().games
    }
}

/// Which rows are kept, and in what order.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Ranking {
    /// Rows with fewer games are left out.
    pub least_games: u64,
    /// The rows are sorted by this, the highest first.
    pub figure: Option<Figure>,
    /// The lowest comes first.
    pub is_ascending: bool,
    /// Only so many rows are kept.
    pub top: Option<usize>,
    /// The rows are sorted and cut within each value of this key, if the table has it.
    pub per: Option<By>,
}

impl Ranking {
    /// A top without a figure is that of the most games.
    pub(crate) fn sorted_by(&self) -> Option<Figure> {
        self.figure.or(self.top.map(|_| Figure::Games))
    }

    /// Rows that tie keep their order.
    ///
    /// A row that `is_unknown` is for the games that lack a value. It is no contender, so it stays last.
    pub(crate) fn apply<R: Ranked>(&self, rows: &mut Vec<R>, is_unknown: impl Fn(&R) -> bool) {
        rows.retain(|row| row.sample() >= self.least_games);
        if let Some(figure) = self.sorted_by() {
            let sign = if self.is_ascending { 1.0 } else { -1.0 };
            let place = |row: &R| figure.of(row).map_or(f64::INFINITY, |value| sign * value);
            rows.sort_by(|a, b| is_unknown(a).cmp(&is_unknown(b)).then(place(a).total_cmp(&place(b))));
        }
        rows.truncate(self.top.unwrap_or(usize::MAX));
    }

    /// As [`apply`](Self::apply), for rows that have a value for each of these `keys`.
    pub(crate) fn of_groups<'a>(&self, mut rows: Vec<GroupRow<'a>>, keys: &[By]) -> Vec<GroupRow<'a>> {
        let Some(per) = keys.iter().position(|&key| Some(key) == self.per) else {
            self.apply(&mut rows, |row| row.values.first() == Some(&KeyValue::Unknown));
            return rows;
        };
        let mut by_value: BTreeMap<KeyValue, Vec<GroupRow<'a>>> = BTreeMap::new();
        for row in rows {
            by_value.entry(row.values[per].clone()).or_default().push(row);
        }
        let mut parts: Vec<_> = by_value.into_iter().collect();
        if keys[per].is_unordered() {
            parts.sort_by_cached_key(|(value, rows)| {
                (*value == KeyValue::Unknown, Reverse(rows.iter().map(|row| row.totals.games).sum::<u64>()))
            });
        }
        let first_other = usize::from(per == 0);
        for (_, rows) in &mut parts {
            self.apply(rows, |row| row.values.get(first_other) == Some(&KeyValue::Unknown));
        }
        parts.into_iter().flat_map(|(_, rows)| rows).collect()
    }
}
