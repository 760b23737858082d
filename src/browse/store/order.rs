//! The orders in which games are listed. Each is worked out once, when it is first asked for.

use std::cmp::Reverse;
use std::str::FromStr;
use std::sync::OnceLock;

use strum::VariantNames;

use super::{Entry, GameId, Name};
use crate::go::Color;

#[derive(Clone, Copy, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
enum SortKey {
    Date,
    Black,
    White,
    Result,
    Moves,
    Event,
    File,
}

/// It is written as its key, with a `-` in front for the highest first.
#[derive(Clone, Copy)]
pub struct Sort {
    key: SortKey,
    is_descending: bool,
}

impl Sort {
    pub const NEWEST_FIRST: Sort = Sort { key: SortKey::Date, is_descending: true };

    /// Games without a value come last either way, and equal ones stay in the order of the input.
    fn by<'a, K: Ord>(self, entries: &'a [Entry], key: impl Fn(&'a Entry) -> Option<K>) -> Vec<u32> {
        let mut ids: Vec<_> = (0..entries.len() as u32).collect();
        let key = |id: &u32| key(&entries[*id as usize]);
        if self.is_descending {
            ids.sort_by_cached_key(|id| Reverse(key(id)));
        } else {
            ids.sort_by_cached_key(|id| (key(id).is_none(), key(id)));
        }
        ids
    }

    fn order(self, entries: &[Entry]) -> Vec<u32> {
        match self.key {
            SortKey::Date => self.by(entries, |entry| entry.day),
            SortKey::Black => self.by(entries, |entry| known(&entry.players[Color::Black])),
            SortKey::White => self.by(entries, |entry| known(&entry.players[Color::White])),
            SortKey::Result => self.by(entries, |entry| {
                entry
                    .outcome
                    .map(|outcome| (outcome.winner().is_none(), outcome.winner(), outcome.ending(), outcome.margin()))
            }),
            SortKey::Moves => self.by(entries, |entry| Some(entry.moves)),
            SortKey::Event => self.by(entries, |entry| known(&entry.event)),
            SortKey::File if self.is_descending => (0..entries.len() as u32).rev().collect(),
            SortKey::File => (0..entries.len() as u32).collect(),
        }
    }
}

fn known(name: &Name) -> Option<&str> {
    Some(&*name.folded).filter(|name| !name.is_empty())
}

impl FromStr for Sort {
    type Err = String;

    fn from_str(text: &str) -> Result<Sort, String> {
        let key = text
            .trim_start_matches('-')
            .parse()
            .map_err(|_| format!("it is one of {}", SortKey::VARIANTS.join(", ")))?;
        Ok(Sort { key, is_descending: text.starts_with('-') })
    }
}

#[derive(Default)]
pub struct Orders([[OnceLock<Vec<u32>>; 2]; SortKey::VARIANTS.len()]);

impl Orders {
    pub fn get(&self, sort: Sort, entries: &[Entry]) -> impl Iterator<Item = GameId> {
        let order = self.0[sort.key as usize][usize::from(sort.is_descending)].get_or_init(|| sort.order(entries));
        order.iter().map(|&id| id as GameId)
    }
}
