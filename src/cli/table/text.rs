//! Keeps text from a record from being run by a spreadsheet.

use std::borrow::Cow;

use crate::record::diagnostic::text::{harmless, starts_log_command};

/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// `text` as a CSV cell that neither a spreadsheet nor a terminal will run.
pub(super) fn guarded(text: &str) -> Cow<'_, str> {
    if text.starts_with(FORMULA_STARTS) || starts_log_command(text) {
        harmless(&format!("'{text}")).into_owned().into()
    } else {
        harmless(text)
    }
}

/// Whether `text` surely needs neither a guard nor quotes in CSV.
#[inline]
pub(super) fn is_plain(text: &str) -> bool {
    let is_plain_byte = |byte: u8| (b' '..=b'~').contains(&byte) & (byte != b',') & (byte != b'"') & (byte != b'#');
    let is_plain_start = !matches!(text.as_bytes().first(), Some(b'=' | b'+' | b'-' | b'@' | b':' | b' '));
    // Blocks of a fixed length are checked at once. The last one overlaps the one before.
    let is_plain_block = |block: &[u8; 16]| block.iter().fold(true, |all, &byte| all & is_plain_byte(byte));
    is_plain_start
        && match text.as_bytes().last_chunk() {
            Some(last) => text.as_bytes().as_chunks().0.iter().chain([last]).all(is_plain_block),
            None => text.bytes().all(is_plain_byte),
        }
}
