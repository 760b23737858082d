//! How the same games would have ended at each komi of a range.

use std::collections::BTreeMap;

use super::StatsOptions;
use super::rescoring::KeptResults;
use crate::corpus::groups::{GroupRow, GroupTotals, Grouping, Groups, KeyValue, Merge, Pool, Swept};
use crate::game::GameView;
use crate::game::score::{NotRescored, Rescored, Rescorer};
use crate::go::{Ending, Komi, Outcome};
use crate::record::Record;

#[derive(Clone, Copy, Debug, Default)]
struct AtKomi {
    totals: GroupTotals,
    winners_changed: u64,
}

impl Merge for AtKomi {
    fn absorb(&mut self, other: AtKomi) {
        self.totals.absorb(other.totals);
        self.winners_changed += other.winners_changed;
    }
}

#[derive(Debug, Default)]
struct Group {
    pool: Pool,
    /// The games whose recorded result stands at every komi.
    standing: GroupTotals,
    rescored: BTreeMap<Komi, AtKomi>,
    /// Both kinds together at each of those komi values, once the sweep is finished.
    all: Vec<GroupTotals>,
}

impl Merge for Group {
    fn absorb(&mut self, other: Group) {
        self.pool.absorb(other.pool);
        self.standing.absorb(other.standing);
        self.rescored.absorb(other.rescored);
    }
}

#[derive(Debug, Default)]
pub struct Sweep {
    groups: Groups<Group>,
    pub pool: Pool,
    pub resigned: u64,
    /// Games won on time or by forfeit.
    pub forfeited: u64,
    /// Other games that no count decided, such as agreed draws.
    pub uncounted: u64,
    /// Games that cannot be rescored, whose recorded results stand.
    pub kept: u64,
    /// Rescored games that keep their recorded result at some komi, because the new one has low confidence.
    pub unsure: u64,
    /// Games that neither have a result that stands nor can be rescored.
    pub left_out: u64,
}

impl Sweep {
    pub fn add(&mut self, grouping: &Grouping, game: &GameView<'_>, options: &StatsOptions, kept: &mut KeptResults) {
        let Some(record) = game.record() else { return self.left_out += 1 };
        let tally = match record.outcome.and_then(Outcome::ending) {
            Some(Ending::Resignation) => &mut self.resigned,
            Some(Ending::Time | Ending::Forfeit) => &mut self.forfeited,
            Some(Ending::Void) => return self.left_out += 1,
            Some(Ending::Count | Ending::Draw) | None => match rescore(record, options) {
                Ok(results) if results.iter().any(|result| result.is_uncounted) => &mut self.uncounted,
                Ok(results) => {
                    if let Some(reason) = results.iter().find_map(|result| result.for_totals().err()) {
                        if kept.add(game, record, reason).is_none() {
                            return self.left_out += 1;
                        }
                        self.unsure += 1;
                    }
                    return self.add_rescored(grouping, game, record, &results);
                }
                Err(reason) if kept.add(game, record, reason).is_some() => &mut self.kept,
                Err(_) => return self.left_out += 1,
            },
        };
        *tally += 1;
        let outcome = record.outcome;
        self.groups
            .update(grouping, game, outcome, |group, side| group.standing.absorb(GroupTotals::of(game, outcome, side)));
    }

    fn add_rescored(&mut self, grouping: &Grouping, game: &GameView<'_>, record: &Record<'_>, results: &[Rescored]) {
        self.pool.add(record);
        self.groups.update(grouping, game, record.outcome, |group, side| {
            group.pool.add(record);
            for result in results {
                let sure = result.for_totals().ok();
                let totals = GroupTotals::of(game, sure.map(|sure| sure.outcome).or(record.outcome), side);
                let winners_changed = sure.is_some_and(|sure| sure.winner_changed == Some(true)).into();
                let komi = result.komi.expect("a sweep gives the komi");
                group.rescored.entry(komi).or_default().absorb(AtKomi { totals, winners_changed });
            }
        });
    }

    /// Call it after the last game.
    pub fn finish(&mut self) {
        for group in self.groups.values_mut() {
            group.all = group.rescored.values().map(|at_komi| at_komi.totals).collect();
            group.all.iter_mut().for_each(|all| all.absorb(group.standing));
        }
    }

    /// A row for each komi in each group that has a rescored game. The komi is the last of its values.
    pub fn rows(&self, grouping: &Grouping) -> Vec<GroupRow<'_>> {
        let mut rows = Vec::new();
        for (values, group) in self.groups.sorted_by(grouping, |group| group.pool.games()) {
            for ((komi, &AtKomi { totals, winners_changed }), all) in group.rescored.iter().zip(&group.all) {
                let values = values.iter().cloned().chain([KeyValue::Number(komi.0)]).collect();
                let swept = Some(Swept { all, winners_changed, pool: &group.pool });
                rows.push(GroupRow { swept, ..GroupRow::new(values, totals) });
            }
        }
        rows
    }
}

/// Fails unless there is a result at every komi, so that the rows of a sweep are of the same games.
fn rescore(record: &Record<'_>, options: &StatsOptions) -> Result<Vec<Rescored>, NotRescored> {
    let rescorer = Rescorer::counting_if_needed(record, options.rules, options.basis);
    options.komi_sweep.iter().map(|&komi| rescorer.at(Some(komi))).collect()
}

impl Merge for Sweep {
    fn absorb(&mut self, other: Sweep) {
        self.groups.absorb(other.groups);
        self.pool.absorb(other.pool);
        self.resigned += other.resigned;
        self.forfeited += other.forfeited;
        self.uncounted += other.uncounted;
        self.kept += other.kept;
        self.unsure += other.unsure;
        self.left_out += other.left_out;
    }
}
