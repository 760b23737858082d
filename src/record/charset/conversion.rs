//! What a record keeps of its conversion to UTF-8, so that a wrong charset can be corrected and no byte is lost.
//!
//! It stands in the root, as in `SKCA[Shift_JIS:b9,c5:eeea]`: the charset that was believed, the bytes behind each run of
//! U+FFFD, and the characters that were not spelled as an encoder spells them.

use std::collections::HashMap;
use std::fmt;

use encoding_rs::Encoding;

use crate::record::sgf;

const LOST: char = char::REPLACEMENT_CHARACTER;

pub struct Conversion {
    label: String,
    pub encoding: &'static Encoding,
    odd: OddBytes,
}

/// The bytes that encoding a text again does not give back.
#[derive(Default)]
pub struct OddBytes {
    /// Behind each run of U+FFFD, in order.
    pub lost: Vec<Vec<u8>>,
    /// Each is one character.
    pub spellings: Vec<Vec<u8>>,
}

/// A stretch of a converted record.
pub enum OriginalPiece {
    Bytes(Vec<u8>),
    /// The old charset cannot hold it, so it has been added since.
    Added(String),
}

impl Conversion {
    pub const PROPERTY: &str = "SKCA";

    /// For `bytes` that were read in this charset. It keeps the record's own name for it.
    pub fn new(bytes: &[u8], encoding: &'static Encoding, odd: OddBytes) -> Conversion {
        let declared = super::label_of(b"CA[", bytes).map(|(_, label)| label);
        let own = declared.filter(|label| super::named(label) == Some(encoding) && !label.contains(&b':'));
        let label = own.map_or(encoding.name().into(), String::from_utf8_lossy).trim().to_owned();
        Conversion { label, encoding, odd }
    }

    pub fn stated_in(text: &[u8]) -> Option<Conversion> {
        let value = str::from_utf8(super::label_of(b"SKCA[", text)?.1).ok()?;
        let mut parts = value.split(':');
        let label = parts.next()?;
        let bytes = |hex: &str| {
            (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(hex.get(at..at + 2)?, 16).ok()).collect::<Option<_>>()
        };
        let mut list = || parts.next()?.split_terminator(',').map(bytes).collect::<Option<_>>();
        let odd = OddBytes { lost: list().unwrap_or_default(), spellings: list().unwrap_or_default() };
        Some(Conversion { label: label.to_owned(), encoding: super::named(label.as_bytes())?, odd })
    }

    /// The converted text as it was before.
    pub fn undo(&self, text: &str) -> Vec<OriginalPiece> {
        // After an edit that took some away, nothing says which bytes belong where.
        let all_fit = lost_runs(text).count() == self.odd.lost.len();
        let mut lost = self.odd.lost.iter().filter(|_| all_fit);
        let restored = sgf::with_unread_values(text).filter(|restored| lost_places(restored).eq(lost_places(text)));
        let spellings: HashMap<_, _> = (self.odd.spellings.iter())
            .filter_map(|bytes| Some((self.encoding.decode_without_bom_handling(bytes).0.chars().next()?, &bytes[..])))
            .collect();
        let mut stretches = Vec::new();
        for value in restored.as_deref().unwrap_or(text).split_inclusive(']') {
            let lost: Vec<_> = lost.by_ref().take(lost_runs(value).count()).collect();
            match (self.encode(value, &lost, &spellings), stretches.last_mut()) {
                (Some(bytes), Some(OriginalPiece::Bytes(before))) => before.extend(bytes),
                (Some(bytes), _) => stretches.push(OriginalPiece::Bytes(bytes)),
                (None, _) => stretches.push(OriginalPiece::Added(value.to_owned())),
            }
        }
        stretches
    }

    fn encode(&self, value: &str, lost: &[&Vec<u8>], spellings: &HashMap<char, &[u8]>) -> Option<Vec<u8>> {
        let mut lost = lost.iter();
        let mut bytes = Vec::new();
        let mut rest = value;
        while let Some((at, odd)) = rest.char_indices().find(|(_, c)| *c == LOST || spellings.contains_key(c)) {
            bytes.extend_from_slice(&super::encode(&rest[..at], self.encoding)?);
            rest = &rest[at + odd.len_utf8()..];
            if let Some(spelling) = spellings.get(&odd) {
                bytes.extend_from_slice(spelling);
            } else {
                // No charset of several bytes a character has this one.
                bytes.extend_from_slice(lost.next().map_or(&[0xFF], |original| original));
                rest = rest.trim_start_matches(LOST);
            }
        }
        bytes.extend_from_slice(&super::encode(rest, self.encoding)?);
        Some(bytes)
    }
}

/// The name of the property around each run of U+FFFD but the only one. While these stay, so does the order of the runs.
pub fn lost_places(text: &str) -> impl Iterator<Item = &str> {
    let has_several = lost_runs(text).nth(1).is_some();
    text.split(']').filter(move |_| has_several).flat_map(|property| {
        let name = property.split('[').next().unwrap_or_default().trim_start_matches(|c: char| !c.is_alphabetic());
        lost_runs(property).map(move |_| name)
    })
}

/// Where characters in a row could not be decoded.
pub fn lost_runs(text: &str) -> impl Iterator<Item = std::ops::Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + text[end..].find(LOST)?;
        end = text.len() - text[start..].trim_start_matches(LOST).len();
        Some(start..end)
    })
}

/// The property's value.
impl fmt::Display for Conversion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hex = |bytes: &Vec<u8>| bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>();
        let [lost, spellings] =
            [&self.odd.lost, &self.odd.spellings].map(|list| list.iter().map(hex).collect::<Vec<_>>().join(","));
        f.write_str(format!("{}:{lost}:{spellings}", self.label).trim_end_matches(':'))
    }
}
