//! Reads archives and compressed streams in place.

mod seven_zip;
mod tar;
mod zip;

use std::io::{self, Cursor, Read};

use super::compression::{Compression, Pieces, xz};
use super::kept::ReadWith;
use super::kind::{Container, base_name, is_readable_name};
use super::scanner::Check;
use super::skipped::SkippedFiles;
use super::stored::Stored;
use super::{JOB_BYTES, Part, Scanner, ScannerOptions, likely_bytes};
use crate::record::charset::NameCharset;
use crate::record::diagnostic::Code;
use crate::record::raw::{InputFile, Packing};

/// An archive may hold archives, but those may not.
const MOST_ARCHIVES: u32 = 2;
/// Each archive adds this to the nesting and each compression adds 1, which bounds both.
const ARCHIVE: u32 = 8;
/// A zip or 7z is read from its end, so one that arrives as a stream is held in memory.
const MOST_HELD_BYTES: u64 = 256 << 20;
/// The number of the section that is all of a file, or what is left of it.
const WHOLE: usize = usize::MAX;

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
            if let Some(error) = hidden_damage(compression, &source, self.options) {
                self.cannot_unpack(InputFile { packing, ..source }, &error);
                return false;
            }
            let unpacked = &mut unpacked(compression, &source, stream, self.options);
            return self.checked_stream(InputFile { packing, ..source }, unpacked, nesting + 1, Check::Compressed);
        }
        let nesting = (nesting / ARCHIVE + 1) * ARCHIVE;
        // A tar has no checksum for its members.
        let check = if container == Container::Tar { Check::None } else { Check::Member };
        self.open(Archive { source, nesting, check }, WHOLE, |archive| match container {
            Container::Tar => archive.tar(stream),
            _ => archive.indexed(container, stream),
        })
    }

    /// Reads an archive, or the section of it with this number. Returns whether that could be read to its end.
    fn open(
        &mut self,
        archive: Archive,
        section: usize,
        read: impl FnOnce(&mut OpenArchive<'_, '_>) -> io::Result<()>,
    ) -> bool {
        let Archive { source, nesting, check } = archive;
        let names = NameCharset::new(self.options.encoding);
        let mut open = OpenArchive { scanner: self, source, nesting, check, names, skipped: SkippedFiles::default() };
        let outcome = read(&mut open);
        if let Err(error) = &outcome {
            let message = format!("cannot read the archive on: {error}{}", doubt_of_earlier(&open.source, error));
            open.scanner.fault(open.source.clone(), code_of(error), message);
        }
        open.scanner.options.inputs.skipped.set(&open.source.name, section, open.skipped);
        outcome.is_ok()
    }
}

/// A gzip or zstd unpacks wrong bytes without a sign until its end. So before games are copied, a large one is tried.
fn hidden_damage(compression: Compression, source: &InputFile, options: ScannerOptions<'_>) -> Option<io::Error> {
    /// A smaller one is held in memory until its checksum has been read.
    const LEAST_BYTES: u64 = 16 << 10;
    if !options.inputs.are_copied || !matches!(compression, Compression::Gzip | Compression::Zstd) {
        return None;
    }
    let mut file = Stored::open(source, None)?.ok().filter(|file| file.length() >= LEAST_BYTES)?;
    let error = io::copy(&mut compression.unpack(&mut file, options.helpers), &mut io::sink()).err()?;
    Check::Compressed.spoils_all(&error).then_some(error)
}

/// The end of the message for a stream that fails after its first games have counted.
pub(super) fn doubt_of_earlier(source: &InputFile, error: &io::Error) -> &'static str {
    let is_spoilt = source.packing == Packing::Compressed && Check::Compressed.spoils_all(error);
    if is_spoilt { "; the games that came before may be altered" } else { "" }
}

/// Only a file on disk can be read from its end, where an xz lists its blocks, or be known again in a second pass.
fn unpacked<'a>(
    compression: Compression,
    source: &InputFile,
    packed: &'a mut dyn Read,
    options: ScannerOptions<'a>,
) -> Box<dyn Read + 'a> {
    let is_slow = matches!(compression, Compression::Bzip2 | Compression::Xz);
    let Some(Ok(file)) = is_slow.then(|| Stored::open(source, options.meter)).flatten() else {
        return compression.unpack(packed, options.helpers);
    };
    let place = (source.path.clone(), WHOLE);
    if let Some(copy) = options.inputs.kept.open(&place, file.length(), options.meter) {
        return Box::new(copy);
    }
    let mut copying = options.inputs.kept.begin(place, likely_bytes(source.name.as_bytes(), file.length()));
    let mut stream = match (compression == Compression::Xz).then(|| xz::blocks(file)).flatten() {
        Some(blocks) => Box::new(Pieces::new(blocks, options.helpers)),
        None => compression.unpack(packed, options.helpers),
    };
    Box::new(ReadWith(move |buffer: &mut [u8]| {
        let count = copying.read(&mut stream, buffer)?;
        if count == 0 {
            copying.finish();
        }
        Ok(count)
    }))
}

/// What any thread needs in order to open an archive.
#[derive(Clone)]
struct Archive {
    source: InputFile,
    /// That of its members.
    nesting: u32,
    check: Check,
}

/// An archive whose members are being read.
struct OpenArchive<'a, 'b> {
    scanner: &'a mut Scanner<'b>,
    source: InputFile,
    nesting: u32,
    check: Check,
    names: NameCharset,
    skipped: SkippedFiles,
}

/// The least of an archive that can be unpacked by itself: a member of a zip, or a solid block of a 7z.
struct Section<T> {
    which: T,
    members: usize,
    /// Of the games that it may hold.
    bytes: u64,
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
            Some(member) if is_wanted(path) => self.scanner.cannot_unpack(member, error),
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
        if let Some(file) = Stored::open(&self.source, self.scanner.options.meter) {
            return self.stored(container, file?);
        }
        let mut held = Vec::new();
        let outcome = stream.take(MOST_HELD_BYTES + 1).read_to_end(&mut held);
        if held.len() as u64 > MOST_HELD_BYTES {
            let message = "a nested or piped zip or 7z may be 256 MiB at most; this one is skipped";
            self.scanner.fault(self.source.clone(), Code::ArchiveLimit, message.to_owned());
            return Ok(());
        }
        self.stored(container, Stored::new(Cursor::new(held))?).and(outcome.map(drop))
    }

    fn stored(&mut self, container: Container, file: Stored) -> io::Result<()> {
        if container == Container::Zip { self.zip(file) } else { self.seven_zip(file) }
    }

    /// Gathers the sections into parts, which any thread may `read`.
    fn share<T: Send + 'static>(
        &mut self,
        sections: Vec<Section<T>>,
        read: impl FnOnce(&mut Scanner<'_>, Archive, Vec<T>) + Clone + Send + 'static,
    ) {
        let limits = self.scanner.options.limits;
        let is_long = |section: &Section<T>| section.members > limits.files || section.bytes > limits.file_bytes;
        let mut sections = sections.into_iter().peekable();
        while let Some(first) = sections.next().filter(|_| !self.scanner.stopped) {
            let is_alone = is_long(&first);
            let Section { which, mut members, mut bytes } = first;
            let mut gathered = vec![which];
            while !is_alone
                && members < limits.files
                && bytes < JOB_BYTES as u64
                && let Some(next) = sections.next_if(|next| !is_long(next))
            {
                gathered.push(next.which);
                members += next.members;
                bytes = bytes.saturating_add(next.bytes);
            }
            let archive = Archive { source: self.source.clone(), nesting: self.nesting, check: self.check };
            let read = read.clone();
            _ = self.scanner.share(Part::new(is_alone, move |scanner| read(scanner, archive, gathered)));
        }
    }
}

fn is_wanted(path: &str) -> bool {
    is_readable_name(base_name(path).as_bytes())
}

/// For an error in unpacking.
pub(super) fn code_of(error: &io::Error) -> Code {
    if error.kind() == io::ErrorKind::Unsupported { Code::UnsupportedCompression } else { Code::CorruptArchive }
}
