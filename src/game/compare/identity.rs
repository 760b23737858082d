//! The one answer to whether a record may stand for another that has the same stones, or their beginning.

use super::copy::Key;
use super::fingerprint::EncodedPlay;
use super::likeness::HeaderAgreement;
use crate::record::Record;

/// Different games seldom have this many stones in common and also end together.
const TELLING_WHOLE_GAME: u32 = 50;

/// Whether two records are of one game. The stones of `short` must be all those of `long`, or its first.
pub fn is_one_game(short: &Key, long: &Key) -> bool {
    let ends_alike = short.stones == long.stones;
    let fewest_stones = match short.occasion.agreement(long.occasion) {
        // A problem is the same in any book.
        _ if ends_alike && short.is_problem => 0,
        HeaderAgreement::TwoGames => return false,
        HeaderAgreement::Contradictory if ends_alike => TELLING_WHOLE_GAME,
        HeaderAgreement::Contradictory => HeaderAgreement::Contradictory.fewest_common_stones(0) as u32,
        HeaderAgreement::OtherNames => short.telling_stones.into(),
        _ if ends_alike => 0,
        _ if short.occasion.has_players_of(long.occasion) && !short.occasion.has_other_terms_than(long.occasion) => 0,
        _ => short.telling_stones.into(),
    };
    short.stones >= fewest_stones
}

/// Recognises the records of one game among others.
pub struct GameIdentity {
    play: EncodedPlay,
    key: Key,
}

impl GameIdentity {
    pub fn of(record: &Record<'_>) -> GameIdentity {
        let play = EncodedPlay::of(record);
        GameIdentity { key: Key::of_play(record, &play), play }
    }

    /// A record that stops earlier or later must have the same players, for an opening is in many games.
    pub fn is_in(&self, record: &Record<'_>) -> bool {
        let play = EncodedPlay::of(record);
        if !play.bytes.starts_with(&self.play.bytes) && !self.play.bytes.starts_with(&play.bytes) {
            return false;
        }
        let key = Key::of_play(record, &play);
        let [short, long] = if key.stones < self.key.stones { [&key, &self.key] } else { [&self.key, &key] };
        let is_told = short.stones >= short.telling_stones.into() && short.occasion.has_players_of(long.occasion)
            || short.occasion.agreement(long.occasion) == HeaderAgreement::SamePlayersAndDay;
        (short.hash == long.hash || is_told) && is_one_game(short, long)
    }
}
