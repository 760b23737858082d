//! One of several parts of a corpus, which separate processes read without hearing of each other.

use std::fmt;
use std::str::FromStr;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::input::base_name;
use crate::record::raw::{Content, RawGame};

/// One of several parts of a corpus. Each game is in exactly one, and they are about equally large.
///
/// A game's shard follows from its bytes, its number and the last part of its file's name. So it is the same on
/// machines that have the files in other places, and stays the same as files are added. A small member of a zip
/// or 7z that is packed by itself goes whole to one shard, so that the others need not unpack it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u32,
    count: u32,
}

/// Text that names no shard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a shard is I/N, where I counts from 0 and is less than N, as in 0/8")]
pub struct ParseShardError;

impl Shard {
    /// `None` unless `index`, which counts from 0, is less than `count`.
    pub fn new(index: u32, count: u32) -> Option<Shard> {
        (index < count).then_some(Shard { index, count })
    }

    /// How many shards there are.
    pub fn count(self) -> u32 {
        self.count
    }

    /// Releases must agree on this, for the shards of one job may run on machines that were set up at different times.
    pub(crate) fn holds(self, raw: RawGame<'_>) -> bool {
        if let Some(key) = raw.source.shard_key {
            return self.has_key(key);
        }
        let place = xxh3_64_with_seed(base_name(&raw.source.name).as_bytes(), raw.number.into());
        self.has_key(match raw.content {
            Content::Bytes(bytes) => xxh3_64_with_seed(bytes, place),
            Content::Fault(_) => place,
        })
    }

    pub(crate) fn has_key(self, key: u64) -> bool {
        key % u64::from(self.count) == u64::from(self.index)
    }

    /// From what the index of an archive says of a member. `None` if it may hold too many games for one shard.
    pub(crate) fn key_of_member(path: &str, size: u64, checksum: u64) -> Option<u64> {
        const MOST_BYTES: u64 = 32 << 10;
        (size <= MOST_BYTES).then(|| xxh3_64_with_seed(base_name(path).as_bytes(), checksum))
    }
}

impl FromStr for Shard {
    type Err = ParseShardError;

    fn from_str(text: &str) -> Result<Shard, ParseShardError> {
        let shard = || {
            let (index, count) = text.split_once('/')?;
            Shard::new(index.trim().parse().ok()?, count.trim().parse().ok()?)
        };
        shard().ok_or(ParseShardError)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
