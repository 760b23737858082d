//! Reads archives and compressed streams in place.

mod seven_zip;
mod tar;
mod zip;

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};

use super::kind::{Container, base_name, is_readable_name};
use super::scanner::Check;
use super::skipped::SkippedFiles;
use super::volumes::{self, Volumes};
use super::{BytesRead, Scanner};
use crate::record::charset::NameCharset;
use crate::record::diagnostic::Code;
use crate::record::raw::{InputFile, Packing};

/// An archive may hold archives, but those may not.
const MOST_ARCHIVES: u32 = 2;
/// Each archive adds this to the nesting and each compression adds 1, which bounds both.
const ARCHIVE: u32 = 8;
/// A zip or 7z is read from its end, so one that arrives as a stream is held in memory.
const MOST_HELD_BYTES: u64 = 256 << 20;

impl Scanner<'_> {
    /// Returns whether the stream could be read to its end.
    pub(super) fn container(
        &mut self,
        container: Container,
        source: InputFile,
        stream: &mut dyn Read,
        nesting: u32,
    ) -> bool {
        let is_too_deep = match container {
            Container::Compressed(_) => nesting % ARCHIVE == ARCHIVE - 1,
            _ => nesting / ARCHIVE >= MOST_ARCHIVES,
        };
        if is_too_deep {
            self.fault(source, Code::ArchiveLimit, "archives nest two deep at most; this one is skipped".to_owned());
            return true;
        }
        if let Container::Compressed(compression) = container {
            let packing = if source.packing == Packing::Plain { Packing::Compressed } else { source.packing };
            let unpacked = &mut compression.unpack(stream);
            return self.checked_stream(InputFile { packing, ..source }, unpacked, nesting + 1, Check::Compressed);
        }
        let nesting = (nesting / ARCHIVE + 1) * ARCHIVE;
        let names = NameCharset::new(self.options.encoding);
        // A tar has no checksum for its members.
        let check = if container == Container::Tar { Check::None } else { Check::Member };
        let mut archive =
            OpenArchive { scanner: self, source, nesting, check, names, skipped: SkippedFiles::default() };
        let outcome =
            if container == Container::Tar { archive.tar(stream) } else { archive.indexed(container, stream) };
        if let Err(error) = &outcome {
            archive.scanner.fault(
                archive.source.clone(),
                code_of(error),
                format!("cannot read the archive on: {error}"),
            );
        }
        archive.scanner.options.inputs.skipped.set(&archive.source.name, archive.skipped);
        outcome.is_ok()
    }
}

/// An archive whose members are being read.
struct OpenArchive<'a, 'b> {
    scanner: &'a mut Scanner<'b>,
    source: InputFile,
    /// That of its members.
    nesting: u32,
    check: Check,
    names: NameCharset,
    skipped: SkippedFiles,
}

impl OpenArchive<'_, '_> {
    /// The member with this path, unless the user excludes it.
    fn named(&self, path: &str) -> Option<InputFile> {
        let member = self.source.member(path);
        (!self.scanner.options.inputs.is_excluded(&member.name, self.source.name.len())).then_some(member)
    }

    /// Reads a member's games, or counts it as skipped. Returns whether it could be read to its end.
    fn member(&mut self, path: &str, content: &mut dyn Read) -> bool {
        match self.named(path) {
            Some(member) if is_wanted(path) => {
                return self.scanner.checked_stream(member, content, self.nesting, self.check);
            }
            Some(member) if !base_name(path).is_empty() => self.skipped.add(&member.name, content),
            _ => {}
        }
        true
    }

    /// Accounts for a member whose content cannot be had.
    fn unreadable_member(&mut self, path: &str, error: &io::Error) {
        match self.named(path) {
            Some(member) if is_wanted(path) => {
                self.scanner.fault(member, code_of(error), format!("cannot unpack it: {error}"));
            }
            _ => _ = self.member(path, &mut io::empty()),
        }
    }

    fn link(&mut self, path: &str) {
        if self.named(path).is_some() {
            self.skipped.add_link();
        }
    }

    fn damaged(&mut self, message: String) {
        self.scanner.fault(self.source.clone(), Code::CorruptArchive, message);
    }

    /// A zip or 7z, which has its index at the end.
    fn indexed(&mut self, container: Container, stream: &mut dyn Read) -> io::Result<()> {
        let path = &self.source.path;
        if self.source.packing == Packing::Plain && !self.source.is_stdin() && path.is_file() {
            let progress = self.scanner.options.progress;
            return match volumes::is_first(path) {
                true => self.seekable(container, &mut BufReader::new(Metered(Volumes::open(path)?, progress))),
                false => self.seekable(container, &mut BufReader::new(Metered(File::open(path)?, progress))),
            };
        }
        let mut held = Vec::new();
        let outcome = stream.take(MOST_HELD_BYTES + 1).read_to_end(&mut held);
        if held.len() as u64 > MOST_HELD_BYTES {
            let message = "a nested or piped zip or 7z may be 256 MiB at most; this one is skipped";
            self.scanner.fault(self.source.clone(), Code::ArchiveLimit, message.to_owned());
            return Ok(());
        }
        self.seekable(container, &mut Cursor::new(held)).and(outcome.map(drop))
    }

    fn seekable(&mut self, container: Container, file: &mut dyn ReadSeek) -> io::Result<()> {
        if container == Container::Zip { self.zip(file) } else { self.seven_zip(file) }
    }
}

fn is_wanted(path: &str) -> bool {
    is_readable_name(base_name(path).as_bytes())
}

/// For an error in unpacking.
pub(super) fn code_of(error: &io::Error) -> Code {
    if error.kind() == io::ErrorKind::Unsupported { Code::UnsupportedCompression } else { Code::CorruptArchive }
}

trait ReadSeek: Read + Seek {}

impl<T: Read + Seek> ReadSeek for T {}

/// Reports bytes read but not seeks, which would throw the progress bar about.
pub(super) struct Metered<'a, R>(pub R, pub Option<BytesRead<'a>>);

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        if let Some(progress) = self.1 {
            progress(count as u64);
        }
        Ok(count)
    }
}

impl<R: Seek> Seek for Metered<'_, R> {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}
