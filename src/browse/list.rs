//! What the store holds, and one page of a list of its games.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde_json::{Value, json};
use strum::VariantArray;

use super::json;
use super::store::{GameId, GameStore};
use crate::corpus::groups::{GroupTotals, Merge};
use crate::go::{Color, RuleSet, Size};
use crate::record::diagnostic::Verdict;
use crate::record::diagnostic::text::game_name;

const GAMES_A_PAGE: usize = 50;

pub fn overview(store: &GameStore) -> Value {
    let mut boards: BTreeMap<Size, u64> = BTreeMap::new();
    store.entries.iter().for_each(|entry| *boards.entry(entry.size).or_default() += 1);
    let mut sizes: Vec<_> = boards.keys().collect();
    sizes.sort_by_key(|size| Reverse(boards[size]));
    let is_used = |set: &RuleSet| store.entries.iter().any(|entry| entry.rules == *set);
    json!({
        "games": store.len(),
        "unreadable": store.totals.unreadable,
        "unreadable_records": store.unreadable,
        "sizes": sizes.iter().map(ToString::to_string).collect::<Vec<_>>(),
        "rules": RuleSet::VARIANTS.iter().copied().filter(is_used).map(RuleSet::name).collect::<Vec<_>>(),
    })
}

pub fn row(store: &GameStore, id: GameId) -> Value {
    let entry = &store.entries[id];
    let player =
        |color| json!({ "name": entry.players[color].text, "rank": entry.ranks[color].map(|rank| rank.to_string()) });
    let fault = (entry.verdict != Verdict::Valid).then(|| store.game(id)).flatten();
    json!({
        "id": id,
        "file": game_name(&entry.source.name, entry.number),
        "black": player(Color::Black),
        "white": player(Color::White),
        "date": entry.day.map(|day| day.to_string()),
        "event": entry.event.text,
        "result": entry.outcome.map(|outcome| outcome.to_string()),
        "winner": entry.outcome.and_then(|outcome| outcome.winner()).map(Color::letter),
        "moves": entry.moves,
        "verdict": entry.verdict.name(),
        "fault": fault.map(|game| game.view().worst_message().to_owned()),
    })
}

/// One page of these games, and Black's results in all of them.
pub fn games(store: &GameStore, games: &[GameId], number: usize) -> Value {
    let mut totals = GroupTotals::default();
    games.iter().for_each(|&id| totals.absorb(GroupTotals::of_line(None, store.entries[id].outcome, Color::Black)));
    json!({ "list": page(games, number, |&id| row(store, id)), "results": json::results(&totals) })
}

/// Pages count from 1. One past the end gives the last.
pub fn page<T>(all: &[T], number: usize, row: impl Fn(&T) -> Value) -> Value {
    let pages = all.len().div_ceil(GAMES_A_PAGE).max(1);
    let number = number.clamp(1, pages);
    let rows: Vec<_> = all.iter().skip((number - 1) * GAMES_A_PAGE).take(GAMES_A_PAGE).map(row).collect();
    json!({ "total": all.len(), "page": number, "pages": pages, "rows": rows })
}
