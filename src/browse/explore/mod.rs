//! Searches the stored games for a pattern, or for what is on the page's board.

mod command;
mod first_stone;
mod position;
mod trend;

pub use command::command;
pub use position::Exploration;
use trend::Trend;

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::selection::Selection;
use super::store::{Entry, GameId, GameStore, Unpacker};
use super::{json, list};
use crate::commands::search::{ContinuationRow, Continuations, HitGame};
use crate::corpus::Stop;
use crate::corpus::filter::WantedName;
use crate::corpus::groups::{Merge, Ranking};
use crate::game::search::{Hit, Search, black_for_side};
use crate::go::{ByColor, Color, Point, Rectangle, Symmetry};

/// Fewer games than this are not worth a thread.
const FEWEST_GAMES_A_THREAD: usize = 1000;

pub enum BoardQuery {
    Pattern(Search),
    /// The first stone in an empty part of the board. A pattern must have a stone, so it cannot ask for that.
    FirstStone {
        region: Rectangle,
        swaps_colors: bool,
    },
}

impl BoardQuery {
    fn hits(&self, entry: &Entry, unpacker: &mut Unpacker, black: ByColor<bool>) -> Vec<Hit> {
        let Entry { size, main_line, .. } = entry;
        match self {
            BoardQuery::Pattern(search) if !unpacker.may_hit(search, *size, main_line) => Vec::new(),
            BoardQuery::Pattern(search) => search.hits_in(&unpacker.unpack(*size, main_line), black),
            BoardQuery::FirstStone { region, swaps_colors } => {
                first_stone::hits(&unpacker.unpack(*size, main_line), *region, *swaps_colors, black)
            }
        }
    }

    /// Where a point of a continuation is on the board that the pattern was taken from, if it was.
    fn on_board(&self, point: Point) -> Point {
        match self {
            BoardQuery::Pattern(search) => search.pattern().on_board(point),
            BoardQuery::FirstStone { .. } => point,
        }
    }
}

pub struct Wanted {
    pub sought: BoardQuery,
    /// A player, and the colour of the pattern that they must have.
    pub side: Option<(WantedName, Color)>,
}

impl Wanted {
    fn hits(&self, entry: &Entry, unpacker: &mut Unpacker) -> Vec<Hit> {
        let black = black_for_side(self.side.as_ref(), |color, name| entry.sides_of(name).any(|side| side == color));
        self.sought.hits(entry, unpacker, black)
    }
}

#[derive(Default)]
struct GamesWithHits {
    /// The games with a hit, each with its first.
    games: Vec<(GameId, Hit)>,
    by_year: BTreeMap<Option<u16>, Continuations>,
}

fn search_some(store: &GameStore, games: &[GameId], wanted: &Wanted, stop: &Stop) -> GamesWithHits {
    let mut found = GamesWithHits::default();
    let mut unpacker = Unpacker::default();
    for &id in games.iter().take_while(|_| !stop.is_requested()) {
        let entry = &store.entries[id];
        let hits = wanted.hits(entry, &mut unpacker);
        if let Some(&first) = hits.first() {
            let game = HitGame { outcome: entry.outcome, year: entry.year(), end: None };
            found.by_year.entry(game.year).or_default().add_game(&game, &hits);
            found.games.push((id, first));
        }
    }
    found
}

fn search_all(store: &GameStore, games: &[GameId], wanted: &Wanted, stop: &Stop) -> GamesWithHits {
    let share = games.len().div_ceil(store.jobs).max(FEWEST_GAMES_A_THREAD);
    std::thread::scope(|scope| {
        let start = |some| scope.spawn(move || search_some(store, some, wanted, stop));
        let threads: Vec<_> = games.chunks(share).map(start).collect();
        let mut all = GamesWithHits::default();
        for thread in threads {
            let more = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            all.games.extend(more.games);
            all.by_year.absorb(more.by_year);
        }
        all
    })
}

/// Searches the games that have the page's board for what is on it.
pub fn board(store: &GameStore, selection: &Selection, exploration: &Exploration, page: usize, stop: &Stop) -> Value {
    let games: Vec<_> =
        selection.games.iter().copied().filter(|&id| store.entries[id].size == exploration.size()).collect();
    let wanted = |sought| Wanted { sought, side: selection.player().zip(exploration.side) };
    let sought = exploration.sought();
    let is_empty = matches!(sought, BoardQuery::FirstStone { .. });
    let mut answer = search(store, &games, &wanted(sought), page, stop);
    let in_any_order = exploration.sought_in_any_order().map(|sought| search_all(store, &games, &wanted(sought), stop));
    answer["in_any_order"] = in_any_order.map(|found| found.games.len()).into();
    answer["on_any_board"] = selection.games.len().into();
    answer["is_empty"] = is_empty.into();
    answer
}

/// What was played next in these games, and one page of those with a hit. After `stop` the answer is not whole.
pub fn search(store: &GameStore, games: &[GameId], wanted: &Wanted, page: usize, stop: &Stop) -> Value {
    let found = search_all(store, games, wanted, stop);
    let trend = Trend::new(&found.by_year, games.iter().filter_map(|&id| store.entries[id].year()));
    let mut continuations = Continuations::default();
    found.by_year.into_values().for_each(|more| continuations.absorb(more));
    let next = |row: &ContinuationRow| {
        json!({
            "color": row.continuation.map(|next| next.color.letter()),
            "point": row.continuation.map(|next| json::point(wanted.sought.on_board(next.point))),
            "results": json::results(&row.figures.totals),
            "hits": row.figures.hits,
            "tenukis": row.figures.tenukis,
            "trend": trend.games_with(row.continuation),
        })
    };
    json!({
        "games": found.games.len(),
        "hits": continuations.all.hits,
        "searched": games.len(),
        "results": json::results(&continuations.all.totals),
        "periods": trend.periods,
        "next": continuations.rows(&Ranking::default()).iter().map(next).collect::<Value>(),
        "list": list::page(&found.games, page, |(id, hit)| hit_row(store, *id, hit)),
    })
}

fn hit_row(store: &GameStore, id: GameId, hit: &Hit) -> Value {
    let mut row = list::row(store, id);
    row["hit"] = json!({
        "move": hit.number,
        "turn": Symmetry::all().position(|symmetry| symmetry == hit.symmetry),
        "swapped": hit.is_swapped,
        "region": json::rectangle(hit.region),
    });
    row
}
