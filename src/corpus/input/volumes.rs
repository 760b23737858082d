//! Reads an archive that is split into `games.7z.001`, `games.7z.002` and so on as one file.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::kind::volume_number;

/// The volumes in order, up to the first that is missing.
pub struct Volumes {
    /// Each volume's path, and the offset in the whole at which it ends.
    parts: Vec<(PathBuf, u64)>,
    position: u64,
    /// The volume that is open, at `position`.
    open: Option<io::Take<File>>,
}

fn number_of(path: &Path) -> Option<u32> {
    volume_number(path.as_os_str().as_encoded_bytes())
}

fn numbered(path: &Path, number: u32) -> PathBuf {
    path.with_extension(format!("{number:03}"))
}

pub fn is_first(path: &Path) -> bool {
    number_of(path) == Some(1)
}

/// The first volume, if `path` is a later one.
pub fn first_of(path: &Path) -> Option<PathBuf> {
    number_of(path).filter(|&number| number > 1).map(|_| numbered(path, 1))
}

/// Whether `path` is a later volume, and the first one and the one before it are there.
pub fn is_continuation(path: &Path) -> bool {
    let is_there = |number| numbered(path, number).is_file();
    number_of(path).is_some_and(|number| number > 1 && is_there(1) && is_there(number - 1))
}

impl Volumes {
    pub fn open(first: &Path) -> io::Result<Volumes> {
        let mut end = first.metadata()?.len();
        let mut parts = vec![(first.to_owned(), end)];
        for path in (2..).map(|number| numbered(first, number)) {
            let Ok(metadata) = path.metadata() else { break };
            end += metadata.len();
            parts.push((path, end));
        }
        Ok(Volumes { parts, position: 0, open: None })
    }
}

impl Read for Volumes {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let volume = match self.open.as_mut().filter(|volume| volume.limit() > 0) {
            Some(volume) => volume,
            None => {
                let index = self.parts.partition_point(|&(_, end)| end <= self.position);
                let Some((path, end)) = self.parts.get(index) else { return Ok(0) };
                let start = index.checked_sub(1).map_or(0, |before| self.parts[before].1);
                let mut file = File::open(path)?;
                file.seek(SeekFrom::Start(self.position - start))?;
                self.open.insert(file.take(end - self.position))
            }
        };
        volume.read(buffer).inspect(|&count| self.position += count as u64)
    }
}

/// Where a seek leads from this position, in a file of this length.
pub fn sought(to: SeekFrom, position: u64, length: u64) -> io::Result<u64> {
    let sought = match to {
        SeekFrom::Start(offset) => Some(offset),
        SeekFrom::Current(step) => position.checked_add_signed(step),
        SeekFrom::End(step) => length.checked_add_signed(step),
    };
    Ok(sought.ok_or(io::ErrorKind::InvalidInput)?)
}

impl Seek for Volumes {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = sought(to, self.position, self.parts.last().map_or(0, |&(_, end)| end))?;
        if position != self.position {
            self.position = position;
            self.open = None;
        }
        Ok(position)
    }
}
