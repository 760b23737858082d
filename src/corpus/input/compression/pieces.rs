//! A stream whose pieces can be unpacked apart, so that helpers can take those that lie ahead.

use std::collections::VecDeque;
use std::io::{self, Cursor, Read};

use crate::corpus::input::sharing::{Helpers, Pending};

/// A decoder is always asked for so much, because what it gives before a fault depends on that.
const CHUNK_BYTES: usize = 256 << 10;
/// What may be held for each helper. Pieces are often larger, and then only some helpers get one.
const BYTES_A_HELPER: usize = 16 << 20;
/// What any piece counts as, for its decoder.
const LEAST_BYTES: usize = 4 << 20;

pub struct Piece {
    /// What it says that it unpacks to.
    size: u64,
    chunks: VecDeque<Vec<u8>>,
    /// Gives way to how it ended, well or badly.
    decoder: Result<Box<dyn Read + Send>, io::Result<()>>,
}

impl Piece {
    pub fn new(size: u64, decoder: impl Read + Send + 'static) -> Piece {
        Piece { size, chunks: VecDeque::new(), decoder: Ok(Box::new(decoder)) }
    }

    /// Unpacks more than so many bytes, or all that are left.
    fn unpack(&mut self, bytes: usize) {
        let mut unpacked = 0;
        while let Some(decoder) = self.decoder.as_mut().ok().filter(|_| unpacked <= bytes) {
            let mut chunk = vec![0; CHUNK_BYTES];
            match decoder.read(&mut chunk) {
                Ok(count @ 1..) => {
                    chunk.truncate(count);
                    self.chunks.push_back(chunk);
                    unpacked += count;
                }
                // All of a piece is there, so it is not cut short, and what it has given may be wrong.
                Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                    self.decoder = Err(Err(io::Error::new(io::ErrorKind::InvalidData, error)));
                }
                outcome => self.decoder = Err(outcome.map(drop)),
            }
        }
    }
}

pub struct Pieces<'a> {
    helpers: &'a dyn Helpers,
    unread: Cursor<Vec<u8>>,
    present: Option<Piece>,
    /// Those that helpers have, each with the bytes that it may hold.
    ahead: VecDeque<(usize, Pending<Piece>)>,
    later: std::iter::Peekable<Box<dyn Iterator<Item = Piece> + 'a>>,
}

impl<'a> Pieces<'a> {
    pub fn new(pieces: impl Iterator<Item = Piece> + 'a, helpers: &'a dyn Helpers) -> Pieces<'a> {
        let later: Box<dyn Iterator<Item = Piece>> = Box::new(pieces);
        Pieces { helpers, unread: Cursor::default(), present: None, ahead: VecDeque::new(), later: later.peekable() }
    }

    fn look_ahead(&mut self) {
        let room = BYTES_A_HELPER * self.helpers.available();
        // A piece that is too large to hold is begun, and its reader does the rest.
        let share = |piece: &Piece| (piece.size.min(room as u64 / 2) as usize).max(LEAST_BYTES);
        let mut held = self.present.as_ref().map_or(0, |piece| piece.chunks.len() * CHUNK_BYTES);
        held += self.ahead.iter().map(|(bytes, _)| bytes).sum::<usize>();
        while let Some(mut piece) = self.later.next_if(|piece| held + share(piece) <= room) {
            let bytes = share(&piece);
            held += bytes;
            let unpack = move || {
                piece.unpack(bytes);
                piece
            };
            self.ahead.push_back((bytes, Pending::start(self.helpers, unpack)));
        }
    }

    fn next_chunk(&mut self) -> io::Result<Option<Vec<u8>>> {
        loop {
            self.look_ahead();
            let waited = || self.ahead.pop_front().map(|(_, pending)| pending.wait());
            let Some(mut piece) = self.present.take().or_else(waited).or_else(|| self.later.next()) else {
                return Ok(None);
            };
            if piece.chunks.is_empty() {
                piece.unpack(0);
            }
            if let Some(chunk) = piece.chunks.pop_front() {
                self.present = Some(piece);
                return Ok(Some(chunk));
            } else if let Err(Err(error)) = piece.decoder {
                // After a fault there is nothing.
                *self = Pieces::new(std::iter::empty(), self.helpers);
                return Err(error);
            }
        }
    }
}

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.position() == self.unread.get_ref().len() as u64 {
            self.unread = Cursor::new(self.next_chunk()?.unwrap_or_default());
        }
        self.unread.read(buffer)
    }
}
