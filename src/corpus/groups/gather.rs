//! Puts games into groups by their keys.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::places::give_places;
use super::{GroupRow, GroupTotals, Grouping, KeyValue, Merge, ReviewTotals, Side};
use crate::game::GameView;
use crate::go::{Color, Outcome};
use crate::record::name::folded;

/// The figures for each combination of the keys' values. Names that differ only in their letter case are one value.
#[derive(Debug, Default)]
pub struct Groups<T = GroupTotals> {
    /// Under their [`folded`] names.
    groups: BTreeMap<Vec<KeyValue>, T>,
    /// How often each folded name was spelt in each way.
    spellings: BTreeMap<String, BTreeMap<String, u64>>,
}

impl Groups {
    /// `outcome` is the result that counts for the game.
    pub fn add(&mut self, grouping: &Grouping, game: &GameView<'_>, outcome: Option<Outcome>) {
        self.update(grouping, game, outcome, |totals, side| {
            let players = if grouping.is_of_one_side() { &[side][..] } else { &Color::BOTH };
            let review = ReviewTotals::of(game.record(), players);
            totals.absorb(GroupTotals::of(game, outcome, side).with_review(review));
        });
    }

    pub fn rows(&self, grouping: &Grouping) -> Vec<GroupRow<'static>> {
        let sorted = self.sorted_by(grouping, |totals| totals.games);
        let mut rows: Vec<_> = sorted.into_iter().map(|(values, &totals)| GroupRow::new(values, totals)).collect();
        if grouping.side != Side::Black {
            give_places(&mut rows, &grouping.keys);
        }
        rows
    }
}

impl<T: Default> Groups<T> {
    /// Calls `add` with the game's group, for each side that the game is seen from.
    pub fn update(
        &mut self,
        grouping: &Grouping,
        game: &GameView<'_>,
        outcome: Option<Outcome>,
        mut add: impl FnMut(&mut T, Color),
    ) {
        for &side in grouping.side.colors(game.record()) {
            let mut values = grouping.values(game.record(), outcome, side);
            for name in names(grouping, &mut values) {
                let spelling = std::mem::replace(name, folded(name));
                *self.spellings.entry(name.clone()).or_default().entry(spelling).or_default() += 1;
            }
            add(self.groups.entry(values).or_default(), side);
        }
    }

    /// In the order of the keys, except that names and openings go by their number of games.
    pub fn sorted_by(&self, grouping: &Grouping, games: impl Fn(&T) -> u64) -> Vec<(Vec<KeyValue>, &T)> {
        let mut rows: Vec<_> =
            self.groups.iter().map(|(values, group)| (self.spelt(grouping, values), group)).collect();
        rows.sort_by(|(one, _), (other, _)| one.cmp(other));
        if !grouping.keys.first().is_some_and(|by| by.is_unordered()) {
            return rows;
        }
        let mut runs: Vec<_> = rows.chunk_by(|(one, _), (next, _)| one[0] == next[0]).collect();
        runs.sort_by_cached_key(|run| {
            let (values, _) = &run[0];
            (values[0] == KeyValue::Unknown, Reverse(run.iter().map(|(_, group)| games(group)).sum::<u64>()))
        });
        runs.concat()
    }

    /// Each name in its commonest spelling. In a tie, capitals come first.
    fn spelt(&self, grouping: &Grouping, values: &[KeyValue]) -> Vec<KeyValue> {
        let mut values = values.to_vec();
        for name in names(grouping, &mut values) {
            if let Some((spelling, _)) = self.spellings[name].iter().min_by_key(|&(_, &count)| Reverse(count)) {
                name.clone_from(spelling);
            }
        }
        values
    }
}

fn names<'a>(grouping: &'a Grouping, values: &'a mut [KeyValue]) -> impl Iterator<Item = &'a mut String> {
    grouping.keys.iter().zip(values).filter_map(|(by, value)| match value {
        KeyValue::Text(name) if by.is_name() => Some(name),
        _ => None,
    })
}

impl<T: Merge + Default> Merge for Groups<T> {
    fn absorb(&mut self, other: Groups<T>) {
        self.groups.absorb(other.groups);
        self.spellings.absorb(other.spellings);
    }
}
