//! The games that a request's filters choose.

use serde_json::{Map, Value, json};

use super::api::Api;
use super::names::Players;
use super::query::Query;
use super::refusal::Refusal;
use super::store::{GameId, Sort};
use crate::corpus::filter::WantedName;

/// The parameters that name a player. `name` is the one whose page is shown, which makes `only-player` an opponent.
const NAMES: [&str; 4] = ["name", "only-player", "only-black", "only-white"];

pub struct Selection {
    /// In the order that was asked for.
    pub games: Vec<GameId>,
    /// As the command's flags, each with its value.
    pub filters: Vec<(String, String)>,
    /// The whole name of each player who was asked for by a part of it, and the nearest to each that nobody has.
    pub about: Value,
}

impl Selection {
    pub fn read(api: &Api, query: &Query) -> Result<Selection, Refusal> {
        let store = &api.store;
        let mut filters = query.filters()?;
        let mut completed = Map::new();
        let mut unknown = Vec::new();
        for (parameter, typed) in NAMES.into_iter().filter_map(|name| Some((name, query.text(name)?))) {
            let players = Players::asked_for(store, query.text("name").filter(|_| parameter == "only-player"));
            if store.has_player(&WantedName::new(typed)) {
                continue;
            }
            match players.like(typed).first().filter(|_| parameter != "name") {
                Some(&(whole, _)) => {
                    let own = filters.iter_mut().filter(|(name, value)| name == parameter && value == typed);
                    own.for_each(|(_, value)| *value = whole.to_owned());
                    completed.insert(parameter.to_owned(), whole.into());
                }
                None => {
                    unknown.push(json!({ "parameter": parameter, "name": typed, "nearest": players.nearest(typed) }))
                }
            }
        }
        let flags: Vec<_> = filters.iter().map(|(name, value)| format!("--{name}={value}")).collect();
        let filter = (api.read_filter)(&flags).map_err(Refusal::bad)?;
        let mut games = store.matching(&filter, query.parsed("sort")?.unwrap_or(Sort::NEWEST_FIRST));
        if let Some(name) = query.text("name").map(WantedName::new) {
            games.retain(|&id| store.entries[id].side_of(&name).is_some());
        }
        Ok(Selection { games, filters, about: json!({ "completed": completed, "unknown": unknown }) })
    }

    /// The one that `only-player` names.
    pub fn player(&self) -> Option<WantedName> {
        self.filters.iter().find(|(name, _)| name == "only-player").map(|(_, value)| WantedName::new(value))
    }
}
