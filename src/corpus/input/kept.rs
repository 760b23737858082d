//! Keeps what bzip2, xz and 7z unpack to for a second pass, because unpacking them costs more than all the rest.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Temporary;
use super::meter::{Meter, Metered};

/// Less is not worth a file, and no run takes more room than this in all.
const BYTES: RangeInclusive<u64> = 256 << 10..=1 << 30;

/// A file on disk, and the number of a section of it.
type Place = (PathBuf, usize);

/// Temporary files. What is not among them is simply unpacked again. Clones share them, and by default there are none.
#[derive(Clone, Debug, Default)]
pub struct Kept(Arc<Mutex<Copies>>);

#[derive(Debug, Default)]
struct Copies {
    files: HashMap<Place, Temporary>,
    room: u64,
}

impl Kept {
    pub fn with_room() -> Kept {
        Kept(Arc::new(Mutex::new(Copies { room: *BYTES.end(), ..Copies::default() })))
    }

    fn copies(&self) -> MutexGuard<'_, Copies> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Reading all of it counts as reading the `packed_size` that it stands for.
    pub(super) fn open(&self, place: &Place, packed_size: u64, meter: Option<&Meter>) -> Option<impl Read + use<>> {
        let file = File::open(self.copies().files.get(place)?.path()).ok()?;
        let ratio = file.metadata().ok()?.len().checked_div(packed_size)?;
        Some(BufReader::new(Metered(file, meter.map(|meter| meter.divided_by(ratio)))))
    }

    /// Makes no copy unless one of about this size is worth making, and has room.
    pub(super) fn begin(&self, place: Place, likely_size: u64) -> Copying {
        let is_wanted = (*BYTES.start()..=self.copies().room).contains(&likely_size);
        let file = is_wanted.then(Temporary::private).and_then(Result::ok);
        Copying { kept: self.clone(), place, file: file.map(|(file, name)| (BufWriter::new(file), name)) }
    }
}

/// A copy that only counts once it is finished.
pub(super) struct Copying {
    kept: Kept,
    place: Place,
    /// `None` once it has been given up.
    file: Option<(BufWriter<File>, Temporary)>,
}

impl Copying {
    /// Reads from the stream, and adds that to the copy.
    pub fn read(&mut self, stream: &mut dyn Read, buffer: &mut [u8]) -> io::Result<usize> {
        let count = stream.read(buffer).inspect_err(|_| self.file = None)?;
        self.file.take_if(|(file, _)| {
            let mut copies = self.kept.copies();
            copies.room = copies.room.saturating_sub(count as u64);
            let is_full = copies.room == 0;
            drop(copies);
            is_full || file.write_all(&buffer[..count]).is_err()
        });
        Ok(count)
    }

    pub fn finish(&mut self) {
        if let Some((mut file, name)) = self.file.take()
            && file.flush().is_ok()
        {
            self.kept.copies().files.insert(self.place.clone(), name);
        }
    }
}

/// Any function that reads.
pub(super) struct ReadWith<F>(pub F);

impl<F: FnMut(&mut [u8]) -> io::Result<usize>> Read for ReadWith<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if buffer.is_empty() { Ok(0) } else { self.0(buffer) }
    }
}
