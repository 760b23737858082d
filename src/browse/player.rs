//! One player's results.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::json;
use super::store::{GameId, GameStore};
use crate::corpus::filter::WantedName;
use crate::corpus::groups::{GroupTotals, Merge};
use crate::go::{ByColor, Color};

const MOST_OPPONENTS: usize = 12;

/// Among these games, those of one player: in all, with each colour, by year and against the commonest opponents.
pub fn results(store: &GameStore, games: &[GameId], name: &WantedName) -> Value {
    let mut all = GroupTotals::default();
    let mut by_color: ByColor<GroupTotals> = ByColor::default();
    let mut years: BTreeMap<u16, GroupTotals> = BTreeMap::new();
    let mut opponents: BTreeMap<&str, (&str, GroupTotals)> = BTreeMap::new();
    let entries = games.iter().map(|&id| &store.entries[id]);
    for (entry, side) in entries.flat_map(|entry| entry.sides_of(name).map(move |side| (entry, side))) {
        let totals = GroupTotals::of_line(None, entry.outcome, side);
        all.absorb(totals);
        by_color[side].absorb(totals);
        if let Some(year) = entry.year() {
            years.entry(year).or_default().absorb(totals);
        }
        let opponent = &entry.players[side.opponent()];
        if !opponent.folded.is_empty() {
            opponents.entry(&opponent.folded).or_insert((&opponent.text, GroupTotals::default())).1.absorb(totals);
        }
    }
    let mut opponents: Vec<_> = opponents.into_values().collect();
    opponents.sort_by_key(|(_, totals)| Reverse(totals.games));
    let opponent = |(name, totals): &(&str, GroupTotals)| json!({ "name": name, "results": json::results(totals) });
    let year = |(year, totals)| json!({ "year": year, "results": json::results(totals) });
    json!({
        "all": json::results(&all),
        "black": json::results(&by_color[Color::Black]),
        "white": json::results(&by_color[Color::White]),
        "years": years.iter().map(year).collect::<Value>(),
        "opponents": opponents.iter().take(MOST_OPPONENTS).map(opponent).collect::<Value>(),
    })
}
