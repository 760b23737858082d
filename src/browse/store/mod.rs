//! The games of a corpus, packed in memory. Nothing is read from disk once they are loaded.

mod entry;
mod names;
mod order;
mod packed;
mod texts;

pub use entry::Entry;
pub use names::Name;
use names::Names;
use order::Orders;
pub use order::Sort;
pub use packed::Unpacker;
use texts::GameTexts;

use std::sync::Arc;

use crate::corpus::filter::{Filter, WantedName};
use crate::corpus::{Corpus, Profiles, RunError, RunTotals};
use crate::game::{Game, GameView, ReadError};
use crate::go::Color;
use crate::record::diagnostic::text::game_name;
use crate::record::raw::{Content, RawGame};

/// A game's place in the input, from 0.
pub type GameId = usize;

/// More would not be read.
const MOST_UNREADABLE_NAMED: usize = 100;

pub struct GameStore {
    pub totals: RunTotals,
    pub entries: Vec<Entry>,
    /// The first of the records that could not be read, each with the cause.
    pub unreadable: Vec<(String, String)>,
    /// How many threads a search may use.
    pub jobs: usize,
    players: Names,
    texts: GameTexts,
    orders: Orders,
    profiles: Profiles,
}

/// Some games in a row, as one thread has packed them.
#[derive(Default)]
struct PackedGames {
    entries: Vec<Entry>,
    texts: GameTexts,
    unreadable: Vec<(String, String)>,
}

impl PackedGames {
    fn add(&mut self, game: &GameView<'_>) {
        if let (Some(entry), Content::Bytes(bytes)) = (Entry::of(game), game.raw.content) {
            self.entries.push(entry);
            self.texts.push(bytes);
        } else if self.unreadable.len() < MOST_UNREADABLE_NAMED
            && let Err(ReadError::Unreadable { file, number, finding }) = Game::read(game.raw, game.profile)
        {
            self.unreadable.push((game_name(&file, number), finding.message));
        }
    }
}

impl GameStore {
    pub fn load(corpus: &Corpus) -> Result<GameStore, RunError> {
        let mut entries = Vec::new();
        let mut texts = GameTexts::default();
        let mut unreadable = Vec::new();
        let mut players = Names::default();
        let mut events = Names::default();
        let add = |game: &GameView<'_>, portion: &mut PackedGames| portion.add(game);
        let totals = corpus.adding_up().fold(add, |portion| {
            for mut entry in portion.entries {
                for color in Color::BOTH {
                    players.share(&mut entry.players[color]);
                }
                events.share(&mut entry.event);
                entries.push(entry);
            }
            texts.append(portion.texts);
            unreadable.extend(portion.unreadable.into_iter().take(MOST_UNREADABLE_NAMED - unreadable.len()));
            Ok(())
        })?;
        let profiles = corpus.profiles().clone();
        Ok(GameStore {
            totals,
            entries,
            unreadable,
            jobs: corpus.jobs(),
            players,
            texts,
            orders: Orders::default(),
            profiles,
        })
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// The games that pass, in this order.
    pub fn matching(&self, filter: &Filter, sort: Sort) -> Vec<GameId> {
        // Memory is read faster in its own order than in that of the sort.
        let passes: Vec<_> = self.entries.iter().map(|entry| filter.failed_by_facts(entry).is_none()).collect();
        self.orders.get(sort, &self.entries).filter(|&id| passes[id]).collect()
    }

    /// Each spelling of a player's name, with its games.
    pub fn players(&self) -> impl Iterator<Item = (&Arc<Name>, u32)> {
        self.players.counts()
    }

    pub fn has_player(&self, wanted: &WantedName) -> bool {
        self.players().any(|(name, _)| *name.folded == *wanted.folded())
    }

    /// Reads a record again, as it was read at first.
    pub fn game(&self, id: GameId) -> Option<Game> {
        let Entry { source, number, origin, .. } = self.entries.get(id)?;
        let bytes = self.texts.get(id);
        let raw = RawGame { source, number: *number, origin: *origin, content: Content::Bytes(&bytes) };
        Game::read(raw, &self.profiles.for_file(&source.name)).ok()
    }
}
