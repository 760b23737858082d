//! Unpacks bzip2 a block at a time, so that helpers can take the blocks that lie ahead.
//!
//! Only decoding tells where a block ends. So each is taken to end at the next marker, and if the decoder then asks
//! for more, that marker was false and the block goes on.

use std::collections::VecDeque;
use std::io::{self, Cursor, Read};

use ::bzip2::{Decompress, Error, Status};

use super::markers::{BLOCK_MARKER, END_MARKER, MARKER_BITS, PackedBits};
use crate::corpus::input::sharing::{Helpers, Pending};

/// That of a stream with the largest blocks, under which any block can be decoded.
const HEADER: &[u8] = b"BZh9";
const CHECKSUM_BITS: u64 = 32;
/// Room for what a usual block unpacks to.
const BLOCK_BYTES: usize = 5 << 18;
/// Runs of one byte make a block up to 45 MB. Such a one is given in portions, before its checksum is known.
const MOST_HELD_BYTES: usize = 4 * BLOCK_BYTES;
/// One to work on, and one to go on with at once.
const BLOCKS_A_HELPER: usize = 2;

/// A block that has not been unpacked to its end.
struct Block {
    decoder: Decompress,
    /// What the decoder has yet to see.
    input: Vec<u8>,
    /// The place in the stream of what follows that.
    fed_to: u64,
    /// Where the block is taken to end.
    cut: u64,
}

/// What came of some work on a block.
enum Unpacked {
    /// Its last bytes, which fit its checksum, and the place where it ends.
    Whole(Vec<u8>, u64),
    Portion(Vec<u8>, Block),
    /// It goes on past its cut.
    Starved(Block),
}

impl Block {
    fn new(packed: &mut PackedBits<impl Read>, start: u64) -> Block {
        Block { decoder: Decompress::new(false), input: HEADER.to_vec(), fed_to: start, cut: start }.longer(packed)
    }

    fn longer(mut self, packed: &mut PackedBits<impl Read>) -> Block {
        self.cut = packed.next_cut(self.cut);
        let before = self.input.len();
        packed.copy(self.fed_to..self.cut, &mut self.input);
        self.fed_to += 8 * (self.input.len() - before) as u64;
        self
    }

    /// The decoder gives nothing before it has read the whole block, and compares the checksum with the last byte.
    fn unpack(mut self) -> io::Result<Unpacked> {
        let mut bytes = Vec::new();
        while bytes.len() == bytes.capacity() {
            if bytes.len() >= MOST_HELD_BYTES {
                return Ok(Unpacked::Portion(bytes, self));
            }
            bytes.reserve_exact(BLOCK_BYTES);
            let before = self.decoder.total_in();
            if self.decoder.decompress_vec(&self.input, &mut bytes).map_err(damage)? == Status::MemNeeded {
                return Err(io::ErrorKind::OutOfMemory.into());
            }
            self.input.drain(..(self.decoder.total_in() - before) as usize);
        }
        Ok(if self.decoder.total_out() > 0 { Unpacked::Whole(bytes, self.cut) } else { Unpacked::Starved(self) })
    }
}

fn damage(error: Error) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, error)
}

/// What is to be read next.
enum Next {
    /// A stream, or the zeros before one, at this place.
    Stream(u64),
    Marker(u64),
    /// The rest of a block.
    Rest(Block),
    Nothing,
}

/// Any number of streams in a row.
pub struct Bzip2<'a, R> {
    packed: PackedBits<R>,
    helpers: &'a dyn Helpers,
    unread: Cursor<Vec<u8>>,
    next: Next,
    /// Of the present stream's blocks so far.
    checksum: u32,
    /// What seem to be the next blocks, each with its place.
    ahead: VecDeque<(u64, Pending<io::Result<Unpacked>>)>,
    /// The first cut that has not been looked at for those.
    scouted: u64,
}

impl<'a, R: Read> Bzip2<'a, R> {
    pub fn new(packed: R, helpers: &'a dyn Helpers) -> Bzip2<'a, R> {
        Bzip2 {
            packed: PackedBits::new(packed),
            helpers,
            unread: Cursor::default(),
            next: Next::Stream(0),
            checksum: 0,
            ahead: VecDeque::new(),
            scouted: 0,
        }
    }

    fn cut_short(&mut self) -> io::Error {
        let cut = || io::Error::new(io::ErrorKind::UnexpectedEof, "decompression not finished but EOF reached");
        self.packed.outcome().err().unwrap_or_else(cut)
    }

    fn number(&mut self, place: u64, bits: u64) -> io::Result<u64> {
        self.packed.number(place, bits).ok_or_else(|| self.cut_short())
    }

    fn stream(&mut self, mut place: u64) -> io::Result<Next> {
        // Tapes and some download tools add zeros.
        while self.packed.number(place, 8) == Some(0) {
            place += 8;
            self.packed.forget_before(place);
        }
        if !self.packed.reaches(place + 8) {
            return self.packed.outcome().map(|()| Next::Nothing);
        }
        for allowed in [b'B'..=b'B', b'Z'..=b'Z', b'h'..=b'h', b'1'..=b'9'] {
            if !allowed.contains(&(self.number(place, 8)? as u8)) {
                return Err(damage(Error::DataMagic));
            }
            place += 8;
        }
        self.checksum = 0;
        Ok(Next::Marker(place))
    }

    fn marker(&mut self, place: u64) -> io::Result<Next> {
        self.packed.forget_before(place);
        let marker = self.number(place, MARKER_BITS)?;
        if marker == BLOCK_MARKER {
            self.checksum = self.checksum.rotate_left(1) ^ self.number(place + MARKER_BITS, CHECKSUM_BITS)? as u32;
            self.look_ahead(place);
            let unpacked = match self.ahead.pop_front_if(|(start, _)| *start == place) {
                Some((_, pending)) => pending.wait(),
                None => Block::new(&mut self.packed, place).unpack(),
            };
            self.take(unpacked?)
        } else if marker == END_MARKER && self.number(place + MARKER_BITS, CHECKSUM_BITS)? == u64::from(self.checksum) {
            Ok(Next::Stream((place + MARKER_BITS + CHECKSUM_BITS).next_multiple_of(8)))
        } else {
            Err(damage(Error::Data))
        }
    }

    /// Gives the blocks from this place on to the helpers.
    fn look_ahead(&mut self, place: u64) {
        self.ahead.retain(|&(start, _)| start >= place);
        self.scouted = self.scouted.max(place);
        let blocks = BLOCKS_A_HELPER * self.helpers.available();
        let limit = place + 8 * (blocks * BLOCK_BYTES) as u64;
        while self.ahead.len() < blocks
            && self.scouted < limit
            && let Some(marker) = self.packed.number(self.scouted, MARKER_BITS)
        {
            if marker == BLOCK_MARKER {
                let block = Block::new(&mut self.packed, self.scouted);
                let start = std::mem::replace(&mut self.scouted, block.cut);
                self.ahead.push_back((start, Pending::start(self.helpers, || block.unpack())));
            } else {
                self.scouted = self.packed.next_cut(self.scouted);
            }
        }
    }

    fn take(&mut self, unpacked: Unpacked) -> io::Result<Next> {
        let (bytes, next) = match unpacked {
            Unpacked::Whole(bytes, end) => (bytes, Next::Marker(end)),
            Unpacked::Portion(bytes, block) => (bytes, Next::Rest(block)),
            Unpacked::Starved(block) if !self.packed.reaches(block.cut + 1) => return Err(self.cut_short()),
            Unpacked::Starved(block) => {
                self.packed.forget_before(block.cut.min(block.fed_to));
                (Vec::new(), Next::Rest(block.longer(&mut self.packed)))
            }
        };
        self.unread = Cursor::new(bytes);
        Ok(next)
    }
}

impl<R: Read> Read for Bzip2<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread.position() == self.unread.get_ref().len() as u64 {
            // After a fault there is nothing.
            self.next = match std::mem::replace(&mut self.next, Next::Nothing) {
                Next::Stream(place) => self.stream(place)?,
                Next::Marker(place) => self.marker(place)?,
                Next::Rest(block) => self.take(block.unpack()?)?,
                Next::Nothing => break,
            };
        }
        self.unread.read(buffer)
    }
}
