//! Unpacks gzip, bzip2, xz and Zstandard, also where streams are joined or padded with zeros.

mod bzip2;
pub mod lzma2;
mod markers;
mod pieces;
pub mod xz;

use bzip2::Bzip2;
pub use pieces::{Piece, Pieces};

use std::cell::Cell;
use std::io::{self, BufRead, BufReader, Read};
use std::rc::Rc;

use flate2::bufread::GzDecoder;
use lzma_rust2::XzReader;
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use super::Helpers;

/// Large enough to make few system calls.
const BUFFER_BYTES: usize = 32 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compression {
    Gzip,
    Bzip2,
    Xz,
    Zstd,
}

impl Compression {
    pub fn unpack<'a>(self, packed: &'a mut dyn Read, helpers: &'a dyn Helpers) -> Box<dyn Read + 'a> {
        let tail = Rc::new(Cell::new(0));
        let packed = BufReader::with_capacity(BUFFER_BYTES, Tailed(packed, Rc::clone(&tail)));
        match self {
            Compression::Gzip => {
                Box::new(Gzip { stream: Joined::boxed(packed, GzDecoder::new, GzDecoder::into_inner), length: 0, tail })
            }
            Compression::Bzip2 => Box::new(Bzip2::new(packed, helpers)),
            Compression::Xz => Joined::boxed(packed, |packed| XzReader::new(packed, false), XzReader::into_inner),
            Compression::Zstd => Box::new(ZstdFrames { stream: packed, frame: None, failure: None }),
        }
    }
}

/// Remembers the last four bytes that have been read.
struct Tailed<R>(R, Rc<Cell<u32>>);

impl<R: Read> Read for Tailed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        let last = &buffer[count.saturating_sub(4)..count];
        self.1.set(last.iter().fold(self.1.get(), |tail, &byte| tail >> 8 | u32::from(byte) << 24));
        Ok(count)
    }
}

/// After a wrong bit the decoder may run past the checksum, and then reports a cut. But a whole file ends in its length.
struct Gzip<'a> {
    stream: Box<dyn Read + 'a>,
    length: u64,
    tail: Rc<Cell<u32>>,
}

impl Read for Gzip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.stream.read(buffer) {
            Err(_) if self.length > 0 && (self.length / 2..self.length * 2).contains(&self.tail.get().into()) => {
                Err(io::Error::new(io::ErrorKind::InvalidData, "its bytes do not fit its checksum"))
            }
            other => other.inspect(|&count| self.length += count as u64),
        }
    }
}

/// Skips the zeros that tapes and some download tools add. Returns whether anything follows.
fn skip_padding(stream: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let buffered = stream.fill_buf()?;
        let zeros = buffered.iter().take_while(|&&byte| byte == 0).count();
        if zeros == 0 {
            return Ok(!buffered.is_empty());
        }
        stream.consume(zeros);
    }
}

/// Any number of streams in a row, each read by a decoder of its own.
struct Joined<R, D> {
    /// `None` after the last stream, or after a fault.
    decoder: Option<D>,
    open: fn(R) -> D,
    close: fn(D) -> R,
}

impl<'a, R: BufRead + 'a, D: Read + 'a> Joined<R, D> {
    fn boxed(packed: R, open: fn(R) -> D, close: fn(D) -> R) -> Box<dyn Read + 'a> {
        Box::new(Joined { decoder: Some(open(packed)), open, close })
    }
}

impl<R: BufRead, D: Read> Read for Joined<R, D> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(decoder) = self.decoder.as_mut().filter(|_| !buffer.is_empty()) {
            match decoder.read(buffer) {
                Ok(0) => {}
                Err(error) if error.kind() != io::ErrorKind::Interrupted => {
                    self.decoder = None;
                    return Err(error);
                }
                other => return other,
            }
            if let Some(mut packed) = self.decoder.take().map(self.close)
                && skip_padding(&mut packed)?
            {
                self.decoder = Some((self.open)(packed));
            }
        }
        Ok(0)
    }
}

/// A Zstandard stream of any number of frames; the crate's own reader stops after one.
struct ZstdFrames<R> {
    stream: R,
    frame: Option<Box<FrameDecoder>>,
    /// Waits until what came before it has been read.
    failure: Option<io::Error>,
}

/// Keeps the kind of a failure to read, by which a cut is told from damage.
fn zstd_error(error: FrameDecoderError) -> io::Error {
    let mut causes = std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source());
    let kind = causes.find_map(|cause| cause.downcast_ref().map(io::Error::kind));
    io::Error::new(kind.unwrap_or(io::ErrorKind::InvalidData), error.to_string())
}

impl<R: BufRead> Read for ZstdFrames<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match &mut self.frame {
                Some(frame) if frame.can_collect() > 0 => return frame.read(buffer),
                _ if let Some(failure) = &self.failure => {
                    return Err(io::Error::new(failure.kind(), failure.to_string()));
                }
                Some(frame) if frame.is_finished() => {
                    let stated = frame.get_checksum_from_data();
                    let is_sound = stated.is_none() || stated == frame.get_calculated_checksum();
                    self.frame = None;
                    if !is_sound {
                        return Err(io::Error::other("the checksum is wrong"));
                    }
                }
                Some(frame) => {
                    let decoded = frame.decode_blocks(&mut self.stream, BlockDecodingStrategy::UptoBlocks(1));
                    if let Err(failure) = decoded {
                        // The decoder holds its window back until the frame ends, so give it an empty last block.
                        _ = frame.decode_blocks(&[1, 0, 0, 0, 0, 0, 0][..], BlockDecodingStrategy::UptoBlocks(1));
                        self.failure = Some(zstd_error(failure));
                    }
                }
                None if !skip_padding(&mut self.stream)? => return Ok(0),
                None => {
                    let mut frame = Box::new(FrameDecoder::new());
                    match frame.init(&mut self.stream) {
                        Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                            length,
                            ..
                        })) => {
                            io::copy(&mut self.stream.by_ref().take(length.into()), &mut io::sink())?;
                        }
                        started => self.frame = started.map(|()| Some(frame)).map_err(zstd_error)?,
                    }
                }
            }
        }
    }
}
