//! An archive that several threads read at once, each at a place of its own.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex, PoisonError};

use super::meter::{Meter, Metered};
use super::volumes::{self, Volumes};
use crate::record::raw::{InputFile, Packing};

/// Large enough to make few system calls.
const BUFFER_BYTES: u64 = 32 << 10;

trait ReadSeek: Read + Seek + Send {}

impl<T: Read + Seek + Send> ReadSeek for T {}

/// Reads through a buffer, which a seek does not throw away. A clone goes on from the same place by itself.
pub struct Stored {
    whole: Arc<Mutex<dyn ReadSeek>>,
    length: u64,
    position: u64,
    buffer: Vec<u8>,
    buffer_start: u64,
}

impl Stored {
    pub fn new(mut whole: impl Read + Seek + Send + 'static) -> io::Result<Stored> {
        let length = whole.seek(SeekFrom::End(0))?;
        Ok(Stored { whole: Arc::new(Mutex::new(whole)), length, position: 0, buffer: Vec::new(), buffer_start: 0 })
    }

    /// `None` unless the source's bytes are those of a file on disk.
    pub fn open(source: &InputFile, meter: Option<&Meter>) -> Option<io::Result<Stored>> {
        let path = &source.path;
        (source.packing == Packing::Plain && !source.is_held && !source.is_stdin() && path.is_file()).then(|| {
            match volumes::is_first(path) {
                true => Stored::new(Metered(Volumes::open(path)?, meter.cloned())),
                false => Stored::new(Metered(File::open(path)?, meter.cloned())),
            }
        })
    }

    pub fn length(&self) -> u64 {
        self.length
    }

    /// A reader that starts at this place.
    pub fn at(&self, position: u64) -> Stored {
        Stored { whole: Arc::clone(&self.whole), length: self.length, position, buffer: Vec::new(), buffer_start: 0 }
    }

    /// So many bytes from this place on, or fewer at the end.
    pub fn bytes_at(&self, position: u64, count: u64) -> io::Result<Vec<u8>> {
        let count = count.min(self.length.saturating_sub(position));
        let mut bytes = Vec::with_capacity(count.min(BUFFER_BYTES) as usize);
        if count > 0 {
            let mut whole = self.whole.lock().unwrap_or_else(PoisonError::into_inner);
            whole.seek(SeekFrom::Start(position))?;
            (&mut *whole).take(count).read_to_end(&mut bytes)?;
        }
        Ok(bytes)
    }
}

impl Clone for Stored {
    fn clone(&self) -> Stored {
        self.at(self.position)
    }
}

impl Read for Stored {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !(self.buffer_start..self.buffer_start + self.buffer.len() as u64).contains(&self.position) {
            self.buffer = self.bytes_at(self.position, BUFFER_BYTES)?;
            self.buffer_start = self.position;
        }
        let mut unread = &self.buffer[(self.position - self.buffer_start) as usize..];
        unread.read(buffer).inspect(|&count| self.position += count as u64)
    }
}

impl Seek for Stored {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = volumes::sought(to, self.position, self.length)?;
        Ok(self.position)
    }
}
