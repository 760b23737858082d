//! The answer to each request under `/api`.

use super::explore::{self, BoardQuery, Exploration, Wanted};
use super::query::Query;
use super::refusal::Refusal;
use super::replay::{self, CountQuestion};
use super::store::{GameId, GameStore, Sort};
use super::{list, player};
use crate::corpus::Stop;
use crate::corpus::filter::{Filter, WantedName};
use crate::game::Game;
use crate::game::search::{Pattern, Search, SearchScope};
use crate::record::diagnostic::text::game_name;

pub struct Api {
    pub store: GameStore,
    /// Reads flags such as `--only-size=19`.
    pub read_filter: fn(&[String]) -> Result<Filter, String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Route {
    Overview,
    Games,
    Names,
    Player,
    Position,
    Explore,
    Search,
    Game,
    Count,
    Proposals,
}

/// Requests only wait for those of their own kind.
#[derive(Clone, Copy)]
pub enum SlowWork {
    Searching,
    Judging,
}

impl Route {
    pub fn of(path: &str) -> Option<Route> {
        Some(match path.strip_prefix("/api/")? {
            "overview" => Route::Overview,
            "games" => Route::Games,
            "names" => Route::Names,
            "player" => Route::Player,
            "position" => Route::Position,
            "explore" => Route::Explore,
            "search" => Route::Search,
            "game" => Route::Game,
            "count" => Route::Count,
            "proposals" => Route::Proposals,
            _ => return None,
        })
    }

    /// `None` unless it can keep a core busy for long.
    pub fn slow_work(self) -> Option<SlowWork> {
        match self {
            Route::Explore | Route::Search => Some(SlowWork::Searching),
            Route::Count | Route::Proposals => Some(SlowWork::Judging),
            _ => None,
        }
    }
}

impl Api {
    /// As JSON. A search ends early once `stop` says that nobody waits for it.
    pub fn answer(&self, route: Route, query: &Query, body: &[u8], stop: &Stop) -> Result<String, Refusal> {
        let store = &self.store;
        let page = query.parsed("page")?.unwrap_or(1);
        let scope = SearchScope { swaps_colors: query.parsed("swap")?.unwrap_or(true), has_variations: false };
        let mover = query.text("mover").map(WantedName::new);
        let answer = match route {
            Route::Overview => list::overview(store),
            Route::Games => list::page(&self.games(query)?, page, |&id| list::row(store, id)),
            Route::Names => player::names_like(store, query.text("like").unwrap_or_default()),
            Route::Player => {
                let name = WantedName::new(query.text("name").unwrap_or_default());
                player::results(store, &self.games(query)?, &name)
            }
            Route::Position => Exploration::read(query)?.to_json(),
            Route::Explore => {
                let exploration = Exploration::read(query)?;
                let mut games = self.games(query)?;
                games.retain(|&id| store.entries[id].size == exploration.size());
                let wanted = Wanted { sought: exploration.sought(scope, query.color("to-play")?), mover };
                explore::search(store, &games, &wanted, page, stop)
            }
            Route::Search => {
                let pattern = Pattern::from_diagram(body).map_err(Refusal::bad)?;
                let wanted = Wanted { sought: BoardQuery::Pattern(Search::new(pattern, scope)), mover };
                explore::search(store, &self.games(query)?, &wanted, page, stop)
            }
            Route::Game => {
                let game = self.game(query)?;
                return replay::game(&game, &game_name(game.file(), game.number()));
            }
            Route::Count => {
                let game = self.game(query)?;
                let size = game.header().size;
                let question = CountQuestion {
                    dead: query.points("dead", size)?,
                    clicked: query.points("clicked", size)?.and_then(|points| points.first().copied()),
                    komi: query.parsed("komi")?,
                };
                replay::count(game.record(), &question)?
            }
            Route::Proposals => replay::proposals(&self.game(query)?),
        };
        Ok(answer.to_string())
    }

    /// Those that pass the filters and have the player `name`, if there is one. A filter can then ask for an opponent.
    fn games(&self, query: &Query) -> Result<Vec<GameId>, Refusal> {
        let filter = (self.read_filter)(&query.filter_flags()?).map_err(Refusal::bad)?;
        let mut games = self.store.matching(&filter, query.parsed("sort")?.unwrap_or(Sort::NEWEST_FIRST));
        if let Some(name) = query.text("name").map(WantedName::new) {
            games.retain(|&id| self.store.entries[id].side_of(&name).is_some());
        }
        Ok(games)
    }

    fn game(&self, query: &Query) -> Result<Game, Refusal> {
        query
            .parsed("id")?
            .and_then(|id| self.store.game(id))
            .ok_or_else(|| Refusal::not_found("there is no such game"))
    }
}
