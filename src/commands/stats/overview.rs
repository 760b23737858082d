//! The figures of all the games together.

use std::collections::BTreeMap;

use crate::corpus::groups::{Extremes, GroupTotals, Merge, ReviewTotals, Reviewers, colors_of};
use crate::game::GameView;
use crate::game::score::ResultWorth;
use crate::go::{Color, Ending, Outcome, RuleSet, Score, Size};
use crate::record::Day;
use crate::record::diagnostic::Verdict;

/// How many games have each value.
#[derive(Debug, Default)]
pub struct Histogram(pub BTreeMap<Score, u64>);

impl Histogram {
    /// The value that has this share of the games below it. Where that falls between two games, it is halfway.
    pub fn quantile(&self, share: f64) -> Option<f64> {
        let games: u64 = self.0.values().sum();
        let below = games as f64 * share;
        let lower = self.nth((below.ceil() as u64).saturating_sub(1))?;
        let upper = self.nth((below.floor() as u64).min(games - 1))?;
        Some(lower.to_f64().midpoint(upper.to_f64()))
    }

    /// The value of a game, counted from 0 in their order.
    fn nth(&self, index: u64) -> Option<Score> {
        let mut games = 0;
        for (&value, count) in &self.0 {
            games += count;
            if games > index {
                return Some(value);
            }
        }
        None
    }
}

#[derive(Debug, Default)]
pub struct Overview {
    pub totals: GroupTotals,
    pub verdicts: BTreeMap<Verdict, u64>,
    pub days: Extremes<Day>,
    pub sizes: BTreeMap<Size, u64>,
    pub rules: BTreeMap<RuleSet, u64>,
    pub rules_assumed: u64,
    pub endings: BTreeMap<Option<Ending>, u64>,
    pub lengths: Histogram,
    pub margins: Histogram,
    pub captures: Histogram,
    pub reviewers: Reviewers,
}

pub(super) fn count<K: Ord>(counts: &mut BTreeMap<K, u64>, key: K) {
    *counts.entry(key).or_default() += 1;
}

impl Overview {
    /// The totals have a player's game against themselves twice, and this has it once.
    pub fn games(&self) -> u64 {
        self.verdicts.values().sum()
    }

    /// With a `player`, wins and losses are that player's.
    pub fn add(&mut self, game: &GameView<'_>, outcome: Option<Outcome>, player: Option<&str>) {
        for &side in colors_of(player, game.record()) {
            let players = if player.is_some() { &[side][..] } else { &Color::BOTH };
            let review = ReviewTotals::of(game.record(), players);
            self.totals.absorb(GroupTotals::of(game, outcome, side).with_review(review));
        }
        count(&mut self.verdicts, game.verdict());
        count(&mut self.endings, outcome.and_then(Outcome::ending));
        let Some((record, line)) = game.content else { return };
        self.days.absorb(Extremes::of(record.date.as_ref().map(|date| date.first)));
        self.reviewers.add(record);
        count(&mut self.sizes, record.size);
        count(&mut self.rules, record.rules.set);
        self.rules_assumed += u64::from(record.rules_assumed);
        count(&mut self.lengths.0, Score::whole(line.moves as i32));
        count(&mut self.captures.0, Score::whole((line.captures[Color::Black] + line.captures[Color::White]) as i32));
        let margin = outcome.and_then(|outcome| ResultWorth::margin(Some(record), outcome));
        margin.into_iter().for_each(|margin| count(&mut self.margins.0, margin));
    }
}

impl Merge for Overview {
    fn absorb(&mut self, other: Overview) {
        self.totals.absorb(other.totals);
        self.verdicts.absorb(other.verdicts);
        self.days.absorb(other.days);
        self.sizes.absorb(other.sizes);
        self.rules.absorb(other.rules);
        self.rules_assumed += other.rules_assumed;
        self.endings.absorb(other.endings);
        self.lengths.0.absorb(other.lengths.0);
        self.margins.0.absorb(other.margins.0);
        self.captures.0.absorb(other.captures.0);
        self.reviewers.absorb(other.reviewers);
    }
}
