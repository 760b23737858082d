//! KaTrain's `KT`. Its three values are ownership, policy and the search as JSON, each in gzip and then in Base64.

use std::collections::BTreeMap;
use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use flate2::read::GzDecoder;
use serde::Deserialize;

use super::{Continuation, Evaluation, continuation};
use crate::go::Size;
use crate::record::sgf::Property;

/// A search that tried every point takes about a tenth of this.
const MOST_BYTES: u64 = 2 << 20;

#[derive(Deserialize)]
struct StoredSearch {
    root: Root,
    /// By the names of their points.
    #[serde(default)]
    moves: BTreeMap<String, Candidate>,
}

#[derive(Deserialize)]
struct Candidate {
    /// The engine's choice has 0.
    order: Option<u32>,
    #[serde(default)]
    pv: Vec<String>,
}

/// KaTrain makes KataGo report from Black's side, whatever its configuration says.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Root {
    winrate: Option<f64>,
    score_lead: Option<f64>,
    visits: Option<u32>,
}

pub fn read(property: Property<'_>, size: Size) -> Option<(Evaluation, Continuation)> {
    // An editor may have broken the line.
    let encoded: Vec<u8> =
        property.values().nth(2)?.bytes().filter(|&byte| !byte.is_ascii_whitespace() && byte != b'\\').collect();
    let compressed = BASE64_STANDARD.decode(encoded).ok()?;
    let mut json = Vec::new();
    GzDecoder::new(&compressed[..]).take(MOST_BYTES).read_to_end(&mut json).ok()?;
    let StoredSearch { root, moves } = serde_json::from_slice(&json).ok()?;
    let best = moves.iter().filter(|(_, candidate)| candidate.order == Some(0)).take(1);
    let names = best.flat_map(|(first, candidate)| [first].into_iter().chain(candidate.pv.iter().skip(1)));
    Some((Evaluation::new(root.winrate, root.score_lead, root.visits)?, continuation(size, names.map(String::as_str))))
}
