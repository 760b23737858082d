//! Finds the places where LZMA2 starts afresh, which it does when 7-Zip packs on several threads.

use std::io::Read;
use std::ops::Range;

use lzma_rust2::Lzma2Reader;

use super::pieces::Piece;
use crate::corpus::input::stored::Stored;

const END: &[u8] = &[0];
const MOST_HEADER_BYTES: u64 = 6;
/// The least that the format allows.
const LEAST_DICTIONARY_BYTES: u64 = 4096;

/// The pieces of the stream in this range, which unpacks to `size` bytes. `dictionary` is its one byte of settings.
///
/// `None` if there is only one, or if the headers of its chunks are out of order, which the plain decoder then reports.
pub fn pieces(file: Stored, range: Range<u64>, size: u64, dictionary: u8) -> Option<impl Iterator<Item = Piece>> {
    // Each with what it unpacks to.
    let mut found: Vec<(Range<u64>, u64)> = Vec::new();
    let mut at = range.start;
    while at + 1 < range.end {
        let header = file.bytes_at(at, MOST_HEADER_BYTES).ok()?;
        let length = |index: usize| Some(u64::from(u16::from_be_bytes(*header.get(index..)?.first_chunk()?)) + 1);
        let control = *header.first()?;
        let (packed, unpacked) = match control {
            1 | 2 => (3 + length(1)?, length(1)?),
            0x80.. => (5 + u64::from(control >= 0xC0) + length(3)?, (u64::from(control & 0x1F) << 16) + length(1)?),
            _ => return None,
        };
        if control == 1 || control >= 0xE0 {
            found.push((at..at, 0));
        }
        at += packed;
        let (last, last_size) = found.last_mut()?;
        last.end = at;
        *last_size += unpacked;
    }
    let is_sound = at + 1 == range.end
        && file.bytes_at(at, 1).ok()? == END
        && found.iter().map(|(_, size)| size).sum::<u64>() == size
        && dictionary < 40;
    let piece = move |(range, size): (Range<u64>, u64)| {
        let stated = u64::from(2 | dictionary & 1) << (dictionary / 2 + 11);
        let chunks = file.at(range.start).take(range.end - range.start).chain(END);
        Piece::new(size, Lzma2Reader::new(chunks, size.clamp(LEAST_DICTIONARY_BYTES, stated) as u32, None))
    };
    (is_sound && found.len() > 1).then(|| found.into_iter().map(piece))
}
