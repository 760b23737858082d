//! Of the records that have exactly the same stones and are of one game, the one that stands for them all.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::game::compare::{Key, is_one_game};

/// Many short games have the same stones. A record is only compared with those nearest in players and date.
const MOST_NEIGHBOURS: usize = 32;

pub struct Representatives {
    /// For each record.
    pub of: Vec<u32>,
    /// By their hashes, and then by players and date.
    pub all: Vec<u32>,
    /// The first of each hash in `all`, and how many there are.
    by_hash: HashMap<u64, (u32, u32)>,
    /// Nearly every beginning of a game is no game, and a bit table says so without a cache miss.
    is_known: Vec<u64>,
}

/// Records of one game, with all that their headers say of it.
struct Class {
    key: Key,
    records: Vec<u32>,
}

/// A record that fits several games is taken for none of them.
fn classes(records: &mut [u32], games: &[Key]) -> Vec<Class> {
    let occasion = |game: u32| games[game as usize].occasion;
    records.sort_unstable_by_key(|&game| (Reverse(occasion(game).known_parts()), occasion(game), game));
    let mut classes: Vec<Class> = Vec::new();
    for alike in records.chunk_by(|&a, &b| occasion(a) == occasion(b)) {
        let key = games[alike[0] as usize];
        let mut fitting = classes.iter_mut().rev().take(MOST_NEIGHBOURS).filter(|class| is_one_game(&key, &class.key));
        match (fitting.next(), fitting.next()) {
            (Some(class), None) => {
                class.key.occasion = class.key.occasion.or(key.occasion);
                class.records.extend(alike);
            }
            _ => classes.push(Class { key, records: alike.to_vec() }),
        }
    }
    classes
}

impl Representatives {
    pub fn new(games: &[Key]) -> Representatives {
        let key = |game: u32| &games[game as usize];
        let mut of: Vec<u32> = (0..games.len() as u32).collect();
        let mut order = of.clone();
        order.sort_unstable_by_key(|&game| key(game).hash);
        let mut all = Vec::with_capacity(games.len());
        let mut by_hash = HashMap::with_capacity(games.len());
        let mut is_known = vec![0; games.len().div_ceil(2).next_power_of_two()];
        let mask = is_known.len() - 1;
        for records in order.chunk_by_mut(|&a, &b| key(a).hash == key(b).hash) {
            let hash = key(records[0]).hash;
            let first = all.len();
            if let [only] = *records {
                all.push(only);
            } else {
                for Class { records, .. } in classes(records, games) {
                    // The fullest header tells best which longer record is of the same game.
                    let merit = |&&game: &&u32| (key(game).occasion.known_parts(), key(game).worth, Reverse(game));
                    let best = *records.iter().max_by_key(merit).expect("a class has a record");
                    records.iter().for_each(|&game| of[game as usize] = best);
                    all.push(best);
                }
                all[first..].sort_unstable_by_key(|&game| key(game).occasion);
            }
            by_hash.insert(hash, (first as u32, (all.len() - first) as u32));
            is_known[(hash >> 6) as usize & mask] |= 1 << (hash % 64);
        }
        Representatives { of, all, by_hash, is_known }
    }

    /// Those with this hash that may be of the game with the key `near`.
    pub fn with_hash(&self, hash: u64, near: &Key, games: &[Key]) -> &[u32] {
        let word = self.is_known[(hash >> 6) as usize & (self.is_known.len() - 1)];
        let found = if word & 1 << (hash % 64) == 0 { None } else { self.by_hash.get(&hash) };
        let Some(&(first, count)) = found else { return &[] };
        let alike = &self.all[first as usize..][..count as usize];
        let middle = alike.partition_point(|&game| games[game as usize].occasion < near.occasion);
        &alike[middle.saturating_sub(MOST_NEIGHBOURS / 2)..alike.len().min(middle + MOST_NEIGHBOURS / 2)]
    }
}
