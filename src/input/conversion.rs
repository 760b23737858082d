//! What a record keeps of its conversion to UTF-8, so that a wrong charset can be corrected and no byte is lost.
//!
//! It stands in the root, as in `SKCA[GB2312:b9,c5]`: the charset that was believed, and then the bytes behind each
//! run of U+FFFD.

use std::fmt;

use encoding_rs::Encoding;

use super::charset;

pub struct Conversion {
    label: String,
    pub encoding: &'static Encoding,
    lost: Vec<Vec<u8>>,
}

/// A stretch of a converted record.
pub enum Original<'a> {
    Bytes(Vec<u8>),
    /// The old charset cannot hold it, so it has been added since.
    Added(&'a str),
}

impl Conversion {
    pub const PROPERTY: &str = "SKCA";

    /// For `bytes` that were read in this charset. It keeps the record's own name for it.
    pub fn new(bytes: &[u8], encoding: &'static Encoding, lost: Vec<Vec<u8>>) -> Conversion {
        let declared = charset::label_of(b"CA[", bytes).map(|(_, label)| label);
        let own = declared.filter(|label| charset::named(label) == Some(encoding) && !label.contains(&b':'));
        let label = own.map_or(encoding.name().into(), String::from_utf8_lossy).trim().to_owned();
        Conversion { label, encoding, lost }
    }

    pub fn stated_in(text: &[u8]) -> Option<Conversion> {
        let value = str::from_utf8(charset::label_of(b"SKCA[", text)?.1).ok()?;
        let (label, lost) = value.split_once(':').unwrap_or((value, ""));
        let bytes = |hex: &str| {
            (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(hex.get(at..at + 2)?, 16).ok()).collect::<Option<_>>()
        };
        let lost = lost.split_terminator(',').map(bytes).collect::<Option<_>>().unwrap_or_default();
        Some(Conversion { label: label.to_owned(), encoding: charset::named(label.as_bytes())?, lost })
    }

    /// The converted text as it was before.
    pub fn undo<'a>(&self, text: &'a str) -> Vec<Original<'a>> {
        // After an edit that took some away, nothing says which bytes belong where.
        let mut lost = self.lost.iter().filter({
            let all_fit = lost_runs(text).count() == self.lost.len();
            move |_| all_fit
        });
        let mut stretches = Vec::new();
        for value in text.split_inclusive(']') {
            match (self.encode(value, &mut lost), stretches.last_mut()) {
                (Some(bytes), Some(Original::Bytes(before))) => before.extend(bytes),
                (Some(bytes), _) => stretches.push(Original::Bytes(bytes)),
                (None, _) => stretches.push(Original::Added(value)),
            }
        }
        stretches
    }

    fn encode<'a>(&self, value: &str, lost: &mut impl Iterator<Item = &'a Vec<u8>>) -> Option<Vec<u8>> {
        let runs: Vec<_> = lost_runs(value).map(|run| (run, lost.next())).collect();
        let mut bytes = Vec::new();
        let mut start = 0;
        for (run, original) in runs.into_iter().chain([(value.len()..value.len(), Some(&Vec::new()))]) {
            bytes.extend_from_slice(&charset::encode(&value[start..run.start], self.encoding)?);
            // No charset of several bytes a character has this one.
            bytes.extend_from_slice(original.map_or(&[0xFF], |original| original));
            start = run.end;
        }
        Some(bytes)
    }
}

/// Where characters in a row could not be decoded.
pub fn lost_runs(text: &str) -> impl Iterator<Item = std::ops::Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + text[end..].find(char::REPLACEMENT_CHARACTER)?;
        end = text.len() - text[start..].trim_start_matches(char::REPLACEMENT_CHARACTER).len();
        Some(start..end)
    })
}

/// The property's value.
impl fmt::Display for Conversion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.label)?;
        for (index, bytes) in self.lost.iter().enumerate() {
            f.write_str(if index == 0 { ":" } else { "," })?;
            bytes.iter().try_for_each(|byte| write!(f, "{byte:02x}"))?;
        }
        Ok(())
    }
}
