//! The answer to each request under `/api`.

use serde_json::{Value, json};

use super::explore::{self, BoardQuery, Exploration, Wanted};
use super::names::Players;
use super::query::Query;
use super::refusal::Refusal;
use super::replay::{self, CountQuestion};
use super::selection::Selection;
use super::store::GameStore;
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
    /// The paths and flags that say which games there are, and how they are read.
    pub started_with: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Route {
    Overview,
    Games,
    Names,
    Player,
    Position,
    Explore,
    Command,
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
            "command" => Route::Command,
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
        let about_games = |answer: &dyn Fn(&Selection) -> Result<Value, Refusal>| {
            let selection = Selection::read(self, query)?;
            let mut answer = answer(&selection)?;
            answer["names"] = selection.about;
            Ok::<_, Refusal>(answer)
        };
        let answer = match route {
            Route::Overview => list::overview(store),
            Route::Games => about_games(&|selection| Ok(list::games(store, &selection.games, page)))?,
            Route::Names => {
                json!(Players::asked_for(store, query.text("name")).like(query.text("like").unwrap_or_default()))
            }
            Route::Player => {
                let name = WantedName::new(query.text("name").unwrap_or_default());
                about_games(&|selection| Ok(player::results(store, &selection.games, &name)))?
            }
            Route::Position => Exploration::read(query)?.to_json(),
            Route::Explore => {
                about_games(&|selection| Ok(explore::board(store, selection, &Exploration::read(query)?, page, stop)))?
            }
            Route::Command => {
                explore::command(&Exploration::read(query)?, &Selection::read(self, query)?, &self.started_with)?
            }
            Route::Search => {
                let pattern = Pattern::from_diagram(body).map_err(Refusal::bad)?;
                let scope = SearchScope { swaps_colors: query.parsed("swap")?.unwrap_or(true), has_variations: false };
                let wanted = Wanted { sought: BoardQuery::Pattern(Search::new(pattern, scope)), side: None };
                explore::search(store, &Selection::read(self, query)?.games, &wanted, page, stop)
            }
            Route::Game => {
                let game = self.game(query)?;
                return replay::game(&game, &game_name(game.file(), game.number()));
            }
            Route::Count => {
                let game = self.game(query)?;
                let clicked = query.points("clicked", game.header().size)?.unwrap_or_default();
                replay::count(game.record(), &CountQuestion { clicked, komi: query.parsed("komi")? })?
            }
            Route::Proposals => replay::proposals(&self.game(query)?),
        };
        Ok(answer.to_string())
    }

    fn game(&self, query: &Query) -> Result<Game, Refusal> {
        query
            .parsed("id")?
            .and_then(|id| self.store.game(id))
            .ok_or_else(|| Refusal::not_found("there is no such game"))
    }
}
