//! How `sgfkit review` was run. It is one value in the root, for some editors keep no more of a property.
//!
//! ```text
//! SKREV[engine:KataGo 1.16.4|network:g170-b6c96|visits:100|rules:japanese|komi:6.5|format:2]
//! ```
//!
//! Format 1 has a value for each key. Its figures are the main line's SBKV and SBKS, and `moves` says what they judge.

use std::fmt;

use super::super::Record;
use crate::go::Score;
use crate::record::sgf::value;

/// The name of the property.
pub const REVIEW_PROPERTY: &str = "SKREV";
pub(super) const SEPARATOR: char = '|';

/// How a game was reviewed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReviewHeader {
    pub engine: String,
    pub network: String,
    pub visits: u32,
    pub rules: String,
    /// All that White has beyond the board, and so also what the rules give for a handicap.
    pub komi: Score,
    pub format: ReviewFormat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReviewFormat {
    /// One checksum stands for all the moves.
    First(Option<ReviewedMoves>),
    /// Each node has its figures in a property of the review's own, with a checksum.
    Second,
}

/// Tells the moves that were reviewed from any others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReviewedMoves {
    pub count: usize,
    pub hash: u64,
}

impl ReviewedMoves {
    pub const KEY: &str = "moves";

    fn read(text: &str) -> Option<ReviewedMoves> {
        let (count, hash) = text.split_once('/')?;
        Some(ReviewedMoves { count: count.parse().ok()?, hash: u64::from_str_radix(hash, 16).ok()? })
    }
}

impl fmt::Display for ReviewedMoves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{:016x}", self.count, self.hash)
    }
}

impl ReviewHeader {
    pub const KOMI_KEY: &str = "komi";

    /// The property as SGF. It is ASCII, so that any record can take it and keep its charset.
    pub fn write(&self) -> String {
        let ReviewHeader { visits, rules, komi, .. } = self;
        let plain = |name: &str| value::escape(&name.replace(|c: char| c == SEPARATOR || !c.is_ascii(), "?"));
        let [engine, network] = [&self.engine, &self.network].map(|name| plain(name));
        format!(
            "{REVIEW_PROPERTY}[engine:{engine}|network:{network}|visits:{visits}|rules:{rules}|komi:{komi}|format:2]"
        )
    }

    /// A key that is not understood is passed over.
    pub(super) fn read(record: &Record<'_>) -> Option<ReviewHeader> {
        let text = |key: &str| {
            let mut parts = record.header.private_values(REVIEW_PROPERTY).flat_map(|raw| raw.split(SEPARATOR));
            parts.find_map(|raw| raw.trim_start().strip_prefix(key)?.strip_prefix(':')).map(value::simple_text)
        };
        Some(ReviewHeader {
            visits: text("visits")?.parse().ok()?,
            komi: text(ReviewHeader::KOMI_KEY)?.parse().ok()?,
            rules: text("rules")?.into_owned(),
            engine: text("engine").unwrap_or_default().into_owned(),
            network: text("network").unwrap_or_default().into_owned(),
            format: match text("format") {
                Some(_) => ReviewFormat::Second,
                None => ReviewFormat::First(text(ReviewedMoves::KEY).and_then(|text| ReviewedMoves::read(&text))),
            },
        })
    }
}
