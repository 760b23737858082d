//! One of several parts of a corpus, which separate processes read without hearing of each other.

use std::fmt;
use std::str::FromStr;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::input::base_name;
use crate::record::raw::{Content, RawGame};

/// One of several parts of a corpus. Each game is in exactly one, and they are about equally large.
///
/// A game's shard follows from its bytes, its number and the last part of its file's name. So it is the same on
/// machines that have the files in other places, and stays the same as files are added.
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
        let place = xxh3_64_with_seed(base_name(&raw.source.name).as_bytes(), raw.number.into());
        let hash = match raw.content {
            Content::Bytes(bytes) => xxh3_64_with_seed(bytes, place),
            Content::Fault(_) => place,
        };
        hash % u64::from(self.count) == u64::from(self.index)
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
