//! The places of a league table.

use std::collections::BTreeMap;

use super::{By, GroupRow, GroupTotals, KeyValue};

/// Players compete with those who have the same values of the other keys, such as the year. Where no key is the player, all
/// rows compete.
pub fn give_places(rows: &mut [GroupRow<'_>], keys: &[By]) {
    let player = keys.iter().position(|&key| key == By::Player);
    let mut leagues: BTreeMap<Vec<KeyValue>, Vec<&mut GroupRow<'_>>> = BTreeMap::new();
    for row in rows.iter_mut().filter(|row| row.values.get(player.unwrap_or(0)) != Some(&KeyValue::Unknown)) {
        let others = row.values.iter().enumerate().filter(|&(index, _)| player.is_some_and(|player| player != index));
        leagues.entry(others.map(|(_, value)| value.clone()).collect()).or_default().push(row);
    }
    for league in leagues.into_values() {
        let [now, before] = [GroupTotals::points, GroupTotals::recorded_points].map(|points| {
            let mut all: Vec<_> = league.iter().map(|row| points(&row.totals)).collect();
            all.sort_by(|a, b| b.total_cmp(a));
            move |totals: &GroupTotals| Some(all.partition_point(|&other| other > points(totals)) as u64 + 1)
        });
        for row in league {
            (row.place, row.recorded_place) = (now(&row.totals), before(&row.totals));
        }
    }
}
