//! Finds the player that somebody means by a part of a name, or by a misspelt one.

use std::cmp::Reverse;
use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::store::{GameStore, Name};
use crate::corpus::filter::WantedName;
use crate::record::name::folded;

const MOST_NAMES: usize = 12;
const MOST_WORDS: usize = 8;

/// Few keyboards have every accent.
fn without_accents(name: &str) -> String {
    if name.is_ascii() { name.to_owned() } else { name.nfd().filter(|&letter| !is_combining_mark(letter)).collect() }
}

/// Each spelling of a name, with its games. One may be there several times.
pub struct Players<'a>(Vec<(&'a Name, u32)>);

impl<'a> Players<'a> {
    /// The opponents of one player, or else everybody.
    pub fn asked_for(store: &'a GameStore, opponent: Option<&str>) -> Players<'a> {
        let Some(name) = opponent.map(WantedName::new) else {
            return Players(store.players().map(|(name, games)| (&**name, games)).collect());
        };
        let opponents = store.entries.iter().filter_map(|entry| Some(&entry.players[entry.side_of(&name)?.opponent()]));
        Players(opponents.map(|name| (&**name, 1)).collect())
    }

    /// The names that hold each of these words, those with most games first. A part of a word counts for less.
    pub fn like(&self, text: &str) -> Vec<(&'a str, u32)> {
        let text = without_accents(&folded(text));
        let words: Vec<_> = text.split([' ', ',']).filter(|word| !word.is_empty()).take(MOST_WORDS).collect();
        let likeness = |name: &str| {
            let name = without_accents(name);
            let parts = || name.split(|letter: char| !letter.is_alphanumeric());
            (!name.is_empty() && words.iter().all(|word| name.contains(word))).then(|| {
                let has_whole_words = words.iter().all(|word| parts().any(|part| part == *word));
                let has_beginnings = words.iter().all(|word| parts().any(|part| part.starts_with(word)));
                [name == text, has_whole_words, has_beginnings]
            })
        };
        // Letter case makes no other player, and the commonest spelling stands for all.
        let mut players = HashMap::new();
        for &(name, games) in &self.0 {
            let Some(likeness) = likeness(&name.folded) else { continue };
            let (_, all, spelling) = players.entry(&name.folded).or_insert((likeness, 0, (0, "")));
            *all += games;
            *spelling = (games, &*name.text).max(*spelling);
        }
        let mut players: Vec<_> = players.into_values().collect();
        players.sort_by_key(|&(likeness, games, (_, name))| (Reverse(likeness), Reverse(games), name));
        players.into_iter().take(MOST_NAMES).map(|(_, games, (_, name))| (name, games)).collect()
    }

    /// Those that the command suggests for a name that nobody has.
    pub fn nearest(&self, text: &str) -> Vec<String> {
        let wanted = WantedName::new(text);
        self.0.iter().for_each(|(name, _)| wanted.consider(&name.text));
        wanted.suggestions().unwrap_or_default()
    }
}
