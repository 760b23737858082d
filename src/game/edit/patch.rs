//! Carries changes to a game's text over to its bytes, so that those which could not be decoded stay as they are.

use std::collections::HashMap;
use std::ops::Range;

use encoding_rs::Encoding;

use crate::record::charset::{OddBytes, encode, lost_runs};

/// A range of the text, and what takes its place.
pub type Patch<'a> = (Range<usize>, &'a str);

/// No character takes more, even with an escape in it.
const MOST_CHARACTER_BYTES: usize = 4;
/// So many characters do not match by chance.
const TELLING_CHARACTERS: usize = 8;

/// The patches are in order and do not overlap.
pub fn patch_text(text: &str, patches: &[Patch<'_>]) -> String {
    let mut patched = String::with_capacity(text.len());
    let mut copied = 0;
    for (range, new) in patches {
        patched.extend([&text[copied..range.start], new]);
        copied = range.end;
    }
    patched + &text[copied..]
}

/// `text` is what `bytes` were decoded to. `None` if the charset cannot hold a patch, or one lies amid lost bytes.
pub fn patch_bytes(bytes: &[u8], text: &str, encoding: &'static Encoding, patches: &[Patch<'_>]) -> Option<Vec<u8>> {
    let mut place = PatchPlace { bytes, text, encoding, in_bytes: 0, in_text: 0 };
    let mut patched = Vec::with_capacity(bytes.len());
    let mut copied = 0;
    for patch in patches {
        let (range, new) = narrowed(text, patch);
        if new.contains(char::REPLACEMENT_CHARACTER) {
            return None;
        }
        patched.extend_from_slice(&bytes[copied..place.seek(range.start)?]);
        patched.extend_from_slice(&encode(new, encoding)?);
        copied = place.seek(range.end)?;
    }
    patched.extend_from_slice(&bytes[copied..]);
    Some(patched)
}

/// Without the start and the end that it leaves as they are.
fn narrowed<'a>(text: &str, (range, new): &Patch<'a>) -> Patch<'a> {
    fn common(old: impl Iterator<Item = char>, new: impl Iterator<Item = char>) -> usize {
        old.zip(new).take_while(|(old, new)| old == new).map(|(same, _)| same.len_utf8()).sum()
    }
    let old = &text[range.clone()];
    let start = common(old.chars(), new.chars());
    let end = common(old[start..].chars().rev(), new[start..].chars().rev());
    (range.start + start..range.end - end, &new[start..new.len() - end])
}

/// `text` is what `bytes` were decoded to. `None` if some cannot be told from their neighbours.
pub fn odd_bytes(bytes: &[u8], text: &str, encoding: &'static Encoding) -> Option<OddBytes> {
    let mut place = PatchPlace { bytes, text, encoding, in_bytes: 0, in_text: 0 };
    let mut behind = |range: Range<usize>| Some(&bytes[place.seek(range.start)?..place.seek(range.end)?]);
    let mut odd = OddBytes::default();
    if encode(text, encoding).is_some_and(|encoded| encoded == bytes) {
        return Some(odd);
    }
    let mut spelled = HashMap::new();
    let mut start = 0;
    for run in lost_runs(text).chain(std::iter::once(text.len()..text.len())) {
        // A charset that shifts between scripts spells no character by itself.
        let characters = text[start..run.start].char_indices().filter(|_| encoding.is_ascii_compatible());
        for (at, character) in characters.filter(|(_, character)| !character.is_ascii()) {
            let range = start + at..start + at + character.len_utf8();
            let escaped = behind(range.clone())?;
            let own = escaped.strip_prefix(b"\\").unwrap_or(escaped);
            match spelled.insert(character, own) {
                Some(other) if other != own => return None,
                None if encode(&text[range], encoding).as_deref() != Some(own) => odd.spellings.push(own.to_vec()),
                _ => {}
            }
        }
        start = run.end;
        if !run.is_empty() {
            odd.lost.push(behind(run)?.to_vec());
        }
    }
    Some(odd)
}

/// One place, both in the bytes and in the text.
struct PatchPlace<'a> {
    bytes: &'a [u8],
    text: &'a str,
    encoding: &'static Encoding,
    in_bytes: usize,
    in_text: usize,
}

impl PatchPlace<'_> {
    /// Goes on to an offset in the text, and returns that in the bytes.
    fn seek(&mut self, offset: usize) -> Option<usize> {
        while self.in_text < offset {
            let character = &self.text[self.in_text..self.text.ceil_char_boundary(self.in_text + 1)];
            match self.length_at(self.in_bytes, character) {
                Some(length) => {
                    self.in_bytes += length;
                    self.in_text += character.len();
                }
                None => self.skip_odd_bytes(character)?,
            }
        }
        (self.in_text == offset).then_some(self.in_bytes)
    }

    /// How many bytes `text` takes, if the bytes have it at this offset.
    fn length_at(&self, offset: usize, text: &str) -> Option<usize> {
        let encoded = encode(text, self.encoding)?;
        self.bytes.get(offset..)?.starts_with(&encoded).then_some(encoded.len())
    }

    /// Passes lost characters, one that has two spellings, or the escape of a second byte.
    fn skip_odd_bytes(&mut self, character: &str) -> Option<()> {
        let is_lost = |c: char| c == char::REPLACEMENT_CHARACTER;
        if self.bytes.get(self.in_bytes) == Some(&b'\\') {
            self.in_bytes += 1;
            return Some(());
        }
        let rest = self.text[self.in_text + character.len()..].trim_start_matches(is_lost);
        let skipped = self.text[self.in_text..self.text.len() - rest.len()].chars().count();
        let ends = self.in_bytes + skipped..=self.in_bytes + skipped * MOST_CHARACTER_BYTES;
        let end_before = |count: usize| {
            let next: String = rest.chars().take(count).take_while(|&c| !is_lost(c)).collect();
            ends.clone().find(|&end| self.length_at(end, &next).is_some())
        };
        self.in_bytes =
            if rest.is_empty() { self.bytes.len() } else { end_before(TELLING_CHARACTERS).or(end_before(1))? };
        self.in_text = self.text.len() - rest.len();
        Some(())
    }
}
