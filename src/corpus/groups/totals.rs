//! The figures of one group of games.

use super::{Merge, ReviewTotals};
use crate::game::GameView;
use crate::game::score::ResultWorth;
use crate::go::{ByColor, Color, Outcome};
use crate::record::replay::Line;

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

impl Merge for Mean {
    fn absorb(&mut self, other: Mean) {
        self.sum += other.sum;
        self.count += other.count;
    }
}

/// The share of the decided games that were won, with its 95% Wilson interval.
#[derive(Clone, Copy, Debug)]
pub struct WinRate {
    /// From 0 to 1.
    pub rate: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

impl WinRate {
    /// `None` if no game was decided.
    pub(crate) fn of(wins: u64, decided: u64) -> Option<WinRate> {
        /// 95% of a normal distribution lies within this many standard deviations.
        const Z: f64 = 1.959964;
        let decided = Some(decided as f64).filter(|&decided| decided > 0.0)?;
        let rate = wins as f64 / decided;
        let weight = Z * Z / decided;
        let variance = rate * (1.0 - rate) / decided;
        let centre = rate + weight / 2.0;
        let half = Z * (variance + weight / (4.0 * decided)).sqrt();
        let low = ((centre - half) / (1.0 + weight)).max(0.0);
        let high = ((centre + half) / (1.0 + weight)).min(1.0);
        Some(WinRate { rate, low, high })
    }
}

/// Wins and losses are those of the side that the games are seen from.
#[derive(Clone, Copy, Debug, Default)]
pub struct GroupTotals {
    /// The games of the group.
    pub games: u64,
    /// Those that were won.
    pub wins: u64,
    /// Those that were lost.
    pub losses: u64,
    /// Those that were drawn.
    pub draws: u64,
    /// What the moves of the reviewed ones lost. Only `stats` adds that up, and not in a sweep.
    pub review: ReviewTotals,
    /// The games whose komi is assumed or doubted.
    pub assumed_komi: u64,
    /// The games whose rules are assumed.
    pub assumed_rules: u64,
    /// Twice the points by the recorded results.
    recorded_half_points: u64,
    pub(crate) wins_by_color: ByColor<u64>,
    moves: Mean,
    quarter_margins: Mean,
    captures: Mean,
}

impl GroupTotals {
    pub(crate) fn of(game: &GameView<'_>, outcome: Option<Outcome>, side: Color) -> GroupTotals {
        let record = game.record();
        let margin = outcome.and_then(|outcome| ResultWorth::margin(record, outcome));
        GroupTotals {
            recorded_half_points: GroupTotals::of_line(None, record.and_then(|it| it.outcome), side).half_points(),
            assumed_komi: record.is_some_and(ResultWorth::doubts_komi).into(),
            assumed_rules: record.is_some_and(|record| record.rules_assumed).into(),
            quarter_margins: Mean::of(margin.map(|margin| margin.quarters() as u32)),
            ..GroupTotals::of_line(game.content.map(|(_, line)| line), outcome, side)
        }
    }

    /// Without the record, which tells what its margin is worth. Without the end of the main `line`, the game adds nothing to the means of moves and captures.
    pub(crate) fn of_line(line: Option<Line>, outcome: Option<Outcome>, side: Color) -> GroupTotals {
        let winner = outcome.and_then(Outcome::winner);
        let wins_by_color = ByColor::from_fn(|color| u64::from(winner == Some(color)));
        GroupTotals {
            games: 1,
            wins: wins_by_color[side],
            losses: wins_by_color[side.opponent()],
            draws: (outcome == Some(Outcome::Draw)).into(),
            wins_by_color,
            moves: Mean::of(line.map(|line| line.moves)),
            captures: Mean::of(line.map(|line| line.captures[Color::Black] + line.captures[Color::White])),
            ..GroupTotals::default()
        }
    }

    pub(crate) fn with_review(self, review: ReviewTotals) -> GroupTotals {
        GroupTotals { review, ..self }
    }

    fn half_points(&self) -> u64 {
        2 * self.wins + self.draws
    }

    /// One for a win, and a half for a draw.
    pub fn points(&self) -> f64 {
        self.half_points() as f64 / 2.0
    }

    /// The same by the recorded results, where the games are rescored.
    pub fn recorded_points(&self) -> f64 {
        self.recorded_half_points as f64 / 2.0
    }

    /// Games without a winner that are not draws.
    pub fn other(&self) -> u64 {
        self.games - self.wins - self.losses - self.draws
    }

    /// The mean number of moves.
    pub fn mean_moves(&self) -> Option<f64> {
        self.moves.value()
    }

    /// The mean number of stones that both players captured.
    pub fn mean_captures(&self) -> Option<f64> {
        self.captures.value()
    }

    /// Of the games that were counted.
    pub fn mean_margin(&self) -> Option<f64> {
        self.quarter_margins.value().map(|quarters| quarters / 4.0)
    }

    /// `None` if no game was decided.
    pub fn win_rate(&self) -> Option<WinRate> {
        WinRate::of(self.wins, self.wins + self.losses)
    }
}

impl Merge for GroupTotals {
    fn absorb(&mut self, other: GroupTotals) {
        self.games += other.games;
        self.wins += other.wins;
        self.losses += other.losses;
        self.draws += other.draws;
        self.recorded_half_points += other.recorded_half_points;
        self.assumed_komi += other.assumed_komi;
        self.assumed_rules += other.assumed_rules;
        self.wins_by_color = ByColor::from_fn(|color| self.wins_by_color[color] + other.wins_by_color[color]);
        self.review.absorb(other.review);
        self.moves.absorb(other.moves);
        self.quarter_margins.absorb(other.quarter_margins);
        self.captures.absorb(other.captures);
    }
}
