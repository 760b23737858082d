//! Where a game came from.

mod origin;

pub use origin::Origin;

use std::path::{MAIN_SEPARATOR, PathBuf};
use std::sync::Arc;

use crate::record::diagnostic::Code;
use crate::record::import::ImportFormat;

/// A file, or a member of an archive.
#[derive(Clone, Debug)]
pub struct InputFile {
    /// As reports show it: `games/a.sgf` or `games.zip!/a.sgf`.
    pub name: String,
    /// The file on disk, or `-`.
    pub path: PathBuf,
    /// How many of the path's last components an output folder mirrors.
    pub depth: usize,
    pub packing: Packing,
    /// `None` for SGF.
    pub format: Option<ImportFormat>,
    /// The bytes have been converted to UTF-8 already.
    pub was_utf16: bool,
    /// Its bytes are in memory, and a file at its path may have others.
    pub is_held: bool,
    /// If all its games are in one shard, the number that decides which.
    pub shard_key: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    Plain,
    Compressed,
    /// The path inside the archive starts at this offset of the name.
    Member(usize),
}

impl InputFile {
    pub fn new(path: PathBuf, depth: usize) -> InputFile {
        let name = with_slashes(path.to_str().map_or_else(|| path.to_string_lossy().into_owned(), str::to_owned));
        InputFile {
            name,
            path,
            depth,
            packing: Packing::Plain,
            format: None,
            was_utf16: false,
            is_held: false,
            shard_key: None,
        }
    }

    /// The same file, for reading SGF that has been made from it.
    pub fn rewritten(&self) -> InputFile {
        InputFile { format: None, was_utf16: false, ..self.clone() }
    }

    /// Its name without the folders above the one that was given.
    pub fn name_within_input(&self) -> &str {
        let end = if let Packing::Member(start) = self.packing { start - "!/".len() } else { self.name.len() };
        let slash = self.name[..end].rmatch_indices('/').nth(self.depth.saturating_sub(1));
        &self.name[slash.map_or(0, |(at, _)| at + 1)..]
    }

    pub fn is_stdin(&self) -> bool {
        self.path.as_os_str() == "-"
    }

    pub fn member(&self, member: &str) -> InputFile {
        let packing = match self.packing {
            Packing::Member(_) => self.packing,
            _ => Packing::Member(self.name.len() + 2),
        };
        let name = [&self.name, "!/", member.trim_start_matches("./")].concat();
        InputFile { name, path: self.path.clone(), packing, format: None, was_utf16: false, ..*self }
    }
}

/// A path as reports show it. It has slashes on every system, because GitHub needs them and a baseline is shared.
pub fn with_slashes(path: String) -> String {
    if MAIN_SEPARATOR == '/' { path } else { path.replace(MAIN_SEPARATOR, "/") }
}

/// Why there are no bytes to read.
#[derive(Clone, Debug)]
pub struct ReadFault {
    pub code: Code,
    pub message: String,
}

#[derive(Clone, Copy, Debug)]
pub enum Content<'a> {
    Bytes(&'a [u8]),
    Fault(&'a ReadFault),
}

impl Content<'_> {
    pub fn is_archive_fault(self) -> bool {
        use Code::{ArchiveLimit, CorruptArchive, UnsupportedCompression};
        matches!(self, Content::Fault(fault) if matches!(fault.code, CorruptArchive | ArchiveLimit | UnsupportedCompression))
    }
}

/// One game's part of a source, or the fault that stands in for it.
#[derive(Clone, Copy, Debug)]
pub struct RawGame<'a> {
    pub source: &'a Arc<InputFile>,
    /// Counts from 1.
    pub number: u32,
    pub origin: Origin,
    pub content: Content<'a>,
}
