//! The figures of one group of games.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Grouping, Merge, Value};
use crate::game::Game;
use crate::go::{Color, Outcome};

/// A sum, and how many games had a value to add.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mean {
    sum: u64,
    count: u64,
}

impl Mean {
    fn of(value: Option<u32>) -> Mean {
        Mean { sum: value.unwrap_or(0).into(), count: value.is_some().into() }
    }

    pub fn value(self) -> Option<f64> {
        (self.count > 0).then(|| self.sum as f64 / self.count as f64)
    }
}

/// Wins and losses are Black's, or the player's in a group of one player.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    pub games: u64,
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
    pub moves: Mean,
    quarter_margins: Mean,
    pub captures: Mean,
}

impl Totals {
    pub fn of(game: &Game<'_>, outcome: Option<Outcome>, side: Color) -> Totals {
        let (winner, line) = (outcome.and_then(Outcome::winner), game.content.map(|(_, line)| line));
        Totals {
            games: 1,
            wins: (winner == Some(side)).into(),
            losses: (winner == Some(side.opponent())).into(),
            draws: (outcome == Some(Outcome::Draw)).into(),
            moves: Mean::of(line.map(|line| line.moves)),
            quarter_margins: Mean::of(outcome.and_then(Outcome::margin).map(|margin| margin.quarters() as u32)),
            captures: Mean::of(line.map(|line| line.captures[Color::Black] + line.captures[Color::White])),
        }
    }

    /// Games without a winner that are not draws.
    pub fn other(&self) -> u64 {
        self.games - self.wins - self.losses - self.draws
    }

    pub fn mean_margin(&self) -> Option<f64> {
        self.quarter_margins.value().map(|quarters| quarters / 4.0)
    }

    /// The share of decided games that were won, then the ends of its 95% Wilson interval.
    pub fn win_rate(&self) -> Option<[f64; 3]> {
        const Z: f64 = 1.959964;
        let decided = Some((self.wins + self.losses) as f64).filter(|&decided| decided > 0.0)?;
        let rate = self.wins as f64 / decided;
        let (weight, spread) = (Z * Z / decided, rate * (1.0 - rate) / decided);
        let (centre, half) = (rate + weight / 2.0, Z * (spread + weight / (4.0 * decided)).sqrt());
        Some([rate, ((centre - half) / (1.0 + weight)).max(0.0), ((centre + half) / (1.0 + weight)).min(1.0)])
    }
}

impl Merge for Totals {
    fn absorb(&mut self, other: Totals) {
        (self.games, self.wins) = (self.games + other.games, self.wins + other.wins);
        (self.losses, self.draws) = (self.losses + other.losses, self.draws + other.draws);
        for (own, other) in [
            (&mut self.moves, other.moves),
            (&mut self.quarter_margins, other.quarter_margins),
            (&mut self.captures, other.captures),
        ] {
            (own.sum, own.count) = (own.sum + other.sum, own.count + other.count);
        }
    }
}

#[derive(Debug, Default)]
pub struct Groups(pub BTreeMap<Vec<Value>, Totals>);

impl Groups {
    /// `last` is a further key after those of the grouping.
    pub fn add(&mut self, grouping: &Grouping, game: &Game<'_>, outcome: Option<Outcome>, last: Option<Value>) {
        for &side in &Color::BOTH[..1 + usize::from(grouping.is_by_player())] {
            let mut values = grouping.values(game.record(), side);
            values.extend(last.clone());
            self.0.entry(values).or_default().absorb(Totals::of(game, outcome, side));
        }
    }

    /// In the order of the keys, except that players, events and openings go by their number of games.
    pub fn sorted(&self, grouping: &Grouping) -> Vec<(&[Value], &Totals)> {
        let mut rows: Vec<_> = self.0.iter().map(|(values, totals)| (values.as_slice(), totals)).collect();
        if grouping.keys.first().is_some_and(|by| by.is_unordered()) {
            let mut runs: Vec<_> = rows.chunk_by(|a, b| a.0[0] == b.0[0]).collect();
            runs.sort_by_cached_key(|run| {
                (run[0].0[0] == Value::Unknown, Reverse(run.iter().map(|(_, totals)| totals.games).sum::<u64>()))
            });
            rows = runs.concat();
        }
        rows
    }
}
