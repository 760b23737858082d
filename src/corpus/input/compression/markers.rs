//! Finds the markers of bzip2, which may stand at any bit. All places here count bits.

use std::io::{self, Read};
use std::ops::Range;

/// Starts a block. It may also stand within one by chance.
pub const BLOCK_MARKER: u64 = 0x3141_5926_5359;
/// Follows the last block of a stream, and may stand within a block too.
pub const END_MARKER: u64 = 0x1772_4538_5090;
pub const MARKER_BITS: u64 = 48;
/// No block is so long, so a search for its end goes no further.
const MOST_BLOCK_BITS: u64 = 8 * (3 << 20);
/// Large enough to make few system calls.
const READ_BYTES: u64 = 64 << 10;

/// For the two bytes after the one that a marker starts in: each value has a bit for each shift at which it is theirs.
static SHIFTS: [[u8; 256]; 2] = {
    let mut shifts = [[0; 256]; 2];
    let mut index = 0;
    while index < 16 {
        let word = [BLOCK_MARKER, END_MARKER][index / 8] << (16 - index % 8);
        shifts[0][word.to_be_bytes()[1] as usize] |= 1 << (index % 8);
        shifts[1][word.to_be_bytes()[2] as usize] |= 1 << (index % 8);
        index += 1;
    }
    shifts
};

/// The part of a packed stream that is still needed.
pub struct PackedBits<R> {
    stream: R,
    bytes: Vec<u8>,
    /// The place of the first of them.
    start: u64,
    /// Set once the stream has ended, well or badly.
    ended: Option<io::Result<()>>,
}

impl<R: Read> PackedBits<R> {
    pub fn new(stream: R) -> PackedBits<R> {
        PackedBits { stream, bytes: Vec::new(), start: 0, ended: None }
    }

    fn end(&self) -> u64 {
        self.start + 8 * self.bytes.len() as u64
    }

    fn index(&self, place: u64) -> usize {
        ((place - self.start) / 8) as usize
    }

    /// Whether the stream goes on up to this place.
    pub fn reaches(&mut self, place: u64) -> bool {
        while self.end() < place && self.ended.is_none() {
            match self.stream.by_ref().take(READ_BYTES).read_to_end(&mut self.bytes) {
                Ok(1..) => {}
                outcome => self.ended = Some(outcome.map(drop)),
            }
        }
        self.end() >= place
    }

    /// How the stream has ended. A failure is given once.
    pub fn outcome(&mut self) -> io::Result<()> {
        self.ended.replace(Ok(())).unwrap_or(Ok(()))
    }

    pub fn forget_before(&mut self, place: u64) {
        let count = self.index(place);
        // Not every time, or the rest would be moved again and again.
        if count > self.bytes.len() / 2 {
            self.bytes.drain(..count);
            self.start += 8 * count as u64;
        }
    }

    /// Up to 56 bits as a number. `None` if the stream ends before them.
    pub fn number(&mut self, place: u64, bits: u64) -> Option<u64> {
        self.reaches(place + bits).then(|| {
            let mut word = [0; 8];
            word.iter_mut().zip(&self.bytes[self.index(place)..]).for_each(|(to, &byte)| *to = byte);
            u64::from_be_bytes(word) << (place % 8) >> (64 - bits)
        })
    }

    /// The first place after this one where a block may end: a marker, the end of the stream, or a place too far off.
    pub fn next_cut(&mut self, after: u64) -> u64 {
        let limit = after + MOST_BLOCK_BITS;
        let mut byte = after / 8 * 8;
        while byte < limit && self.reaches(byte + MARKER_BITS) {
            let may_start = |near: &[u8]| SHIFTS[0][usize::from(near[1])] & SHIFTS[1][usize::from(near[2])] != 0;
            let unseen = &self.bytes[self.index(byte)..];
            byte += 8 * unseen.windows(3).position(may_start).unwrap_or(unseen.len() - 3) as u64;
            let is_marker = |&place: &u64| matches!(self.number(place, MARKER_BITS), Some(BLOCK_MARKER | END_MARKER));
            if let Some(marker) = (byte.max(after + 1)..byte + 8).find(is_marker) {
                return marker.min(limit);
            }
            byte += 8;
        }
        limit.min(self.end())
    }

    /// Adds these bits as bytes, and with them the few that fill the last one. At the stream's end that one is left out.
    pub fn copy(&self, places: Range<u64>, to: &mut Vec<u8>) {
        let count = places.end.saturating_sub(places.start).div_ceil(8) as usize;
        let bytes = &self.bytes[self.index(places.start)..];
        match places.start % 8 {
            0 => to.extend(bytes.iter().take(count)),
            shift => to.extend(bytes.windows(2).take(count).map(|pair| pair[0] << shift | pair[1] >> (8 - shift))),
        }
    }
}
