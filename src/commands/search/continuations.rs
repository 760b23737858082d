//! What was played after a pattern arose, and how those games ended.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::corpus::groups::{Extremes, GroupTotals, Merge, Ranked, Ranking};
use crate::game::GameView;
use crate::game::search::{Continuation, Hit};
use crate::go::{Color, Outcome};
use crate::record::replay::Line;

/// What the totals need to know of a game with a hit.
pub struct HitGame {
    pub outcome: Option<Outcome>,
    pub year: Option<u16>,
    /// The end of its main line.
    pub end: Option<Line>,
}

/// The games that have some kind of hit. A game with several counts once, from the side that the first gives.
#[derive(Clone, Copy, Debug, Default)]
pub struct HitTotals {
    pub totals: GroupTotals,
    pub hits: u64,
    pub tenukis: u64,
    pub years: Extremes<u16>,
}

impl HitTotals {
    /// `color` is the side in the pattern's own colours.
    fn add(&mut self, game: &HitGame, hit: &Hit, color: Color, is_first: bool) {
        self.hits += 1;
        self.tenukis += u64::from(hit.next.is_some_and(|next| next.is_tenuki));
        if is_first {
            self.totals.absorb(GroupTotals::of_line(game.end, game.outcome, hit.color_in_game(color)));
            self.years.absorb(Extremes::of(game.year));
        }
    }
}

impl Merge for HitTotals {
    fn absorb(&mut self, other: HitTotals) {
        self.totals.absorb(other.totals);
        self.hits += other.hits;
        self.tenukis += other.tenukis;
        self.years.absorb(other.years);
    }
}

/// Wins are those of whoever played the continuation. Without one they are the pattern's Black's.
#[derive(Clone, Copy, Debug)]
pub struct ContinuationRow {
    pub continuation: Option<Continuation>,
    pub figures: HitTotals,
}

impl Ranked for ContinuationRow {
    fn totals(&self) -> &GroupTotals {
        &self.figures.totals
    }
}

#[derive(Debug, Default)]
pub struct Continuations {
    /// From the side of the pattern's Black.
    pub all: HitTotals,
    each: BTreeMap<Option<Continuation>, HitTotals>,
}

impl Continuations {
    pub fn add(&mut self, game: &GameView<'_>, hits: &[Hit]) {
        let Some((record, end)) = game.content else { return };
        let year = record.date.as_ref().map(|date| date.first.year);
        self.add_game(&HitGame { outcome: record.outcome, year, end: Some(end) }, hits);
    }

    pub fn add_game(&mut self, game: &HitGame, hits: &[Hit]) {
        let mut seen = Vec::new();
        for hit in hits {
            let continuation = hit.next.map(|next| next.continuation);
            self.all.add(game, hit, Color::Black, seen.is_empty());
            let is_first = !seen.contains(&continuation);
            if is_first {
                seen.push(continuation);
            }
            let color = continuation.map_or(Color::Black, |continuation| continuation.color);
            self.each.entry(continuation).or_default().add(game, hit, color, is_first);
        }
    }

    /// The commonest first, and the hits without a continuation last.
    pub fn rows(&self, ranking: &Ranking) -> Vec<ContinuationRow> {
        let mut rows: Vec<_> =
            self.each.iter().map(|(&continuation, &figures)| ContinuationRow { continuation, figures }).collect();
        rows.sort_by_key(|row| (row.continuation.is_none(), Reverse(row.totals().games)));
        ranking.apply(&mut rows, |row| row.continuation.is_none());
        rows
    }
}

impl Merge for Continuations {
    fn absorb(&mut self, other: Continuations) {
        self.all.absorb(other.all);
        self.each.absorb(other.each);
    }
}
