//! Knows a game again in another file.

use std::collections::HashSet;
use std::path::Path;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::corpus::input::{Flow, read_file};
use crate::game::GameView;
use crate::game::compare::Fingerprint;
use crate::record::raw::Content;

/// The fingerprint of a game's moves, or a hash of its bytes if it cannot be read.
#[derive(Clone, Debug, Deserialize, Serialize, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameId(String);

impl From<Fingerprint> for GameId {
    fn from(fingerprint: Fingerprint) -> GameId {
        GameId(fingerprint.to_string())
    }
}

impl GameId {
    /// `None` where there are not even bytes, as for a damaged archive.
    pub fn of(game: &GameView<'_>) -> Option<GameId> {
        match (game.record(), game.raw.content) {
            (Some(record), _) => Some(Fingerprint::of(record).into()),
            (None, Content::Bytes(bytes)) => Some(GameId(format!("{:016x}", xxh3_64(bytes.trim_ascii())))),
            (None, Content::Fault(_)) => None,
        }
    }
}

/// The games that a file holds now. Each comes with what follows the file's name in reports:
/// nothing, or `!/` and its path in an archive.
pub fn games_in(path: &Path) -> HashSet<(String, GameId)> {
    let mut games = HashSet::new();
    if !path.is_file() {
        return games;
    }
    let name_length = path.to_string_lossy().len();
    _ = read_file(path, None, &mut |game| {
        games.extend(GameId::of(game).map(|id| (game.raw.source.name[name_length..].to_owned(), id)));
        Flow::Continue(())
    });
    games
}
