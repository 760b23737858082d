//! Finds the blocks of an xz file in its indexes, and makes a stream of each for the decoder.

use std::io::{Cursor, Read};

use lzma_rust2::XzReader;

use super::pieces::Piece;
use crate::corpus::input::stored::Stored;

/// Of a stream's header, and of its footer.
const FRAME_BYTES: u64 = 12;
/// Everything is padded with zeros to a multiple of this.
const WORD: u64 = 4;
/// A larger index or padding is not worth holding. It is left to the plain decoder.
const MOST_BYTES: u64 = 1 << 20;

struct Block {
    /// That of its stream.
    header: Vec<u8>,
    start: u64,
    /// Without its padding.
    packed_size: u64,
    size: u64,
}

/// `None` if there is only one, or if anything around the blocks is out of order, which the plain decoder then reports.
pub fn blocks(file: Stored) -> Option<impl Iterator<Item = Piece>> {
    let mut blocks = Vec::new();
    let mut end = file.length();
    while end > 0 {
        end = add_last_stream(&file, end, &mut blocks)?;
    }
    let piece = move |Block { header, start, packed_size, size }| {
        let index = index(&[(packed_size, size)]);
        let footer = footer(&index, &header);
        let block = file.at(start).take(packed_size.next_multiple_of(WORD));
        Piece::new(
            size,
            XzReader::new(Cursor::new(header).chain(block).chain(Cursor::new([index, footer].concat())), false),
        )
    };
    (blocks.len() > 1).then(|| blocks.into_iter().rev().map(piece))
}

/// Adds the blocks of the last stream before `end`, from its last to its first. Returns where it starts.
fn add_last_stream(file: &Stored, padded_end: u64, blocks: &mut Vec<Block>) -> Option<u64> {
    let before = |end: u64, count: u64| file.bytes_at(end.checked_sub(count)?, count).ok();
    let is_padding = |&end: &u64| before(end, WORD).is_some_and(|word| word == [0; WORD as usize]);
    let end = (padded_end.saturating_sub(MOST_BYTES)..=padded_end)
        .rev()
        .step_by(WORD as usize)
        .find(|end| !is_padding(end))?;
    let stated_footer = before(end, FRAME_BYTES)?;
    let words = u32::from_le_bytes(*stated_footer.get(4..)?.first_chunk()?);
    let index_size = Some(WORD * (u64::from(words) + 1)).filter(|&size| size <= MOST_BYTES)?;
    let stated_index = before(end - FRAME_BYTES, index_size)?;
    let mut numbers = stated_index
        .get(1..)?
        .split_inclusive(|&byte| byte < 0x80)
        .map(|bytes| bytes.iter().rev().fold(0, |number: u64, byte| number << 7 | u64::from(byte & 0x7F)));
    let sizes: Vec<_> = (0..numbers.next()?).map(|_| numbers.next().zip(numbers.next())).collect::<Option<_>>()?;

    let mut start = end - FRAME_BYTES - index_size;
    let first = blocks.len();
    for &(packed_size, size) in sizes.iter().rev() {
        start = start.checked_sub(packed_size.checked_next_multiple_of(WORD)?)?;
        blocks.push(Block { header: Vec::new(), start, packed_size, size });
    }
    let header = before(start, FRAME_BYTES).filter(|header| header.len() as u64 == FRAME_BYTES)?;
    blocks[first..].iter_mut().for_each(|block| block.header.clone_from(&header));
    // The decoder checks the header with each block, so a stream must have one.
    let is_sound =
        !sizes.is_empty() && stated_index == index(&sizes) && stated_footer == footer(&stated_index, &header);
    is_sound.then_some(start - FRAME_BYTES)
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mut checksum = flate2::Crc::new();
    checksum.update(bytes);
    checksum.sum().to_le_bytes()
}

/// For blocks of these sizes, packed and unpacked.
fn index(sizes: &[(u64, u64)]) -> Vec<u8> {
    let mut index = vec![0];
    for mut number in [sizes.len() as u64].into_iter().chain(sizes.iter().flat_map(|&(packed, size)| [packed, size])) {
        while number >= 0x80 {
            index.push(number as u8 | 0x80);
            number >>= 7;
        }
        index.push(number as u8);
    }
    index.resize(index.len().next_multiple_of(WORD as usize), 0);
    index.extend(checksum(&index));
    index
}

fn footer(index: &[u8], header: &[u8]) -> Vec<u8> {
    let words = (index.len() as u64 / WORD - 1) as u32;
    let flags = &header[6..8];
    let fields = [&words.to_le_bytes(), flags].concat();
    [&checksum(&fields)[..], &fields, b"YZ"].concat()
}
