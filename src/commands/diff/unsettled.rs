//! Sets aside the games that are not on both sides as they were. Most are, and those cost only a hash.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::corpus::output::Shelf;
use crate::corpus::{Admission, Corpus, RunError, RunErrorKind};
use crate::game::GameView;
use crate::game::compare::{Traits, content_hash};
use crate::record::raw::{Content, InputFile, with_slashes};

/// One side's games that need a closer look. Each list has them in the order of the input.
pub struct Unsettled<'a> {
    corpus: &'a Corpus,
    /// What the names of its files start with, and those of the other side do not.
    root: String,
    shelf: Shelf,
    pub traits: Vec<Traits>,
    /// Whether each passes the filter.
    pub is_taken: Vec<bool>,
    /// All that the side has.
    pub games: u64,
    /// The first file that may hide games.
    pub failure: Option<RunError>,
}

/// For each hash of an old game in its place, how many such games have not turned up.
type Missing = HashMap<u64, AtomicU32>;

fn take_one(missing: &Missing, key: u64) -> bool {
    let take = |left: &AtomicU32| left.try_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(1));
    missing.get(&key).is_some_and(|left| take(left).is_ok())
}

enum Found {
    Game { source: Arc<InputFile>, number: u32, bytes: Vec<u8>, traits: Traits, is_taken: bool },
    Failure(String),
}

/// The old side is read twice, the second time only where something is missing.
pub fn set_aside<'a>(old: &'a Corpus, new: &'a Corpus) -> Result<[Unsettled<'a>; 2], RunError> {
    let has_roots = new.since.is_none();
    let [mut before, mut after] = [old, new].map(|corpus| Unsettled::new(corpus, has_roots));
    let mut files: Vec<(PathBuf, Vec<u64>)> = Vec::new();
    let mut missing = Missing::new();
    let add = |game: &GameView<'_>, _, files: &mut Vec<(PathBuf, Vec<u64>)>| match files.last_mut() {
        Some((path, keys)) if path.as_os_str() == game.raw.source.path.as_os_str() => {
            keys.push(key(&before.root, game))
        }
        _ => files.push((game.raw.source.path.clone(), vec![key(&before.root, game)])),
    };
    let totals = old.fold_all(add, |more| {
        more.iter().flat_map(|(_, keys)| keys).for_each(|&key| *missing.entry(key).or_default().get_mut() += 1);
        files.extend(more);
        Ok(())
    })?;

    after.games = after.gather(new, |key| !take_one(&missing, key))?;
    files.retain(|(_, keys)| keys.iter().any(|key| missing[key].load(Ordering::Relaxed) > 0));
    if !files.is_empty() {
        let paths: HashSet<_> = files.into_iter().map(|(path, _)| path).collect();
        before.gather(&old.unwatched().with_only(paths), |key| take_one(&missing, key))?;
    }
    before.games = totals.games;
    match missing.values().all(|left| left.load(Ordering::Relaxed) == 0) {
        true => Ok([before, after]),
        false => Err(RunError::input_changed()),
    }
}

/// The name of a game's file, without what only its side has.
fn short_name<'a>(root: &str, game: &'a GameView<'_>) -> &'a str {
    let name = &game.raw.source.name;
    name.strip_prefix(root).map_or(name, |rest| rest.strip_prefix("!/").unwrap_or(rest).trim_start_matches('/'))
}

fn key(root: &str, game: &GameView<'_>) -> u64 {
    xxh3_64_with_seed(short_name(root, game).as_bytes(), content_hash(game).wrapping_add(game.raw.number.into()))
}

impl<'a> Unsettled<'a> {
    fn new(corpus: &'a Corpus, has_root: bool) -> Unsettled<'a> {
        let root = match &corpus.inputs().paths[..] {
            [only] if has_root => with_slashes(only.to_string_lossy().into_owned()),
            _ => String::new(),
        };
        Unsettled {
            corpus,
            root,
            shelf: Shelf::default(),
            traits: Vec::new(),
            is_taken: Vec::new(),
            games: 0,
            failure: None,
        }
    }

    /// Returns how many games it read.
    fn gather(&mut self, corpus: &Corpus, is_unsettled: impl Fn(u64) -> bool + Sync) -> Result<u64, RunError> {
        let root = &self.root;
        let add = |game: &GameView<'_>, admission, found: &mut Vec<Found>| {
            let is_unsettled = is_unsettled(key(root, game));
            match game.raw.content {
                Content::Fault(fault) => {
                    found.push(Found::Failure(format!("{}: {}", game.raw.source.name, fault.message)))
                }
                Content::Bytes(bytes) if is_unsettled && !bytes.trim_ascii().is_empty() => found.push(Found::Game {
                    source: Arc::clone(game.raw.source),
                    number: game.raw.number,
                    bytes: bytes.to_vec(),
                    traits: Traits::of(game, short_name(root, game)),
                    is_taken: admission == Admission::Taken,
                }),
                Content::Bytes(_) => {}
            }
        };
        let totals = corpus.fold_all(add, |found| {
            for one in found {
                match one {
                    Found::Game { source, number, bytes, traits, is_taken } => {
                        self.shelf.put(source, number, &bytes)?;
                        self.traits.push(traits);
                        self.is_taken.push(is_taken);
                    }
                    Found::Failure(message) => {
                        let message = format!("{message}, so not all could be compared");
                        self.failure.get_or_insert(RunError::new(RunErrorKind::Damaged, message));
                    }
                }
            }
            Ok(())
        })?;
        Ok(totals.games)
    }

    pub fn read<T>(&self, game: usize, visit: impl FnOnce(&GameView<'_>) -> T) -> Result<T, RunError> {
        Ok(self.shelf.read(game, &self.corpus.profiles().for_file(&self.shelf.source(game).name), visit)?)
    }

    pub fn short_name(&self, game: usize) -> (&str, u32) {
        let name = &self.shelf.source(game).name;
        (name.strip_prefix(&self.root).unwrap_or(name).trim_start_matches(['!', '/']), self.traits[game].number)
    }
}
