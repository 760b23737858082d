//! Reads a tar, and finds its members again after damage or after a join.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};

use super::super::kind::{Container, is_tar_header};
use super::{OpenArchive, unpacked};
use crate::corpus::input::ScannerOptions;
use crate::record::raw::{InputFile, Packing};

const BLOCK_BYTES: usize = 512;
const BLOCK: u64 = BLOCK_BYTES as u64;
/// A tar ends with two blocks of zeros.
const END_MARK: u64 = 2 * BLOCK;
/// Most programs pad a tar to a multiple of this.
const RECORD: u64 = 20 * BLOCK;
/// Where a header says what kind of member it has.
const KIND_AT: usize = 156;
/// GNU tar's name for the whole archive. Its header has no size, which the tar crate takes for damage.
const VOLUME_LABEL: u8 = b'V';
/// A folder in an incremental backup.
const FOLDER_LISTING: u8 = b'D';
/// Large enough to make few system calls.
const BUFFER_BYTES: usize = 64 << 10;

/// Knows its position, and keeps a fault of the stream apart from the faults of the tar inside it.
struct Blocks<R> {
    stream: R,
    position: u64,
    has_ended: bool,
    failure: Option<String>,
}

impl<R: Read> Read for Blocks<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(failure) = &self.failure {
            return Err(io::Error::other(failure.clone()));
        }
        let count = self.stream.read(buffer).inspect_err(|error| self.failure = Some(error.to_string()))?;
        self.position += count as u64;
        self.has_ended |= count == 0 && !buffer.is_empty();
        Ok(count)
    }
}

/// A member that fails if it ends before its stated size.
struct Whole<R> {
    member: R,
    left: u64,
}

impl<R: Read> Read for Whole<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.member.read(buffer)?;
        self.left = self.left.saturating_sub(count as u64);
        match count == 0 && self.left > 0 && !buffer.is_empty() {
            true => Err(io::Error::new(io::ErrorKind::UnexpectedEof, "it is cut short")),
            false => Ok(count),
        }
    }
}

/// What lies between the last member that could be read and the next.
struct Gap {
    length: u64,
    is_zeros: bool,
    next_header: Option<Vec<u8>>,
}

impl<R: Read> Blocks<R> {
    /// Goes on from the block at which the members stopped.
    fn skip_to_header(&mut self, is_zeros: bool) -> io::Result<Gap> {
        let mut gap = Gap { length: BLOCK, is_zeros, next_header: None };
        let mut block = Vec::with_capacity(BLOCK_BYTES);
        while self.by_ref().take(BLOCK).read_to_end(&mut block)? > 0 {
            if block.len() == BLOCK_BYTES && is_tar_header(&block) {
                return Ok(Gap { next_header: Some(block), ..gap });
            }
            gap.length += block.len() as u64;
            gap.is_zeros &= block.iter().all(|&byte| byte == 0);
            block.clear();
        }
        Ok(gap)
    }
}

fn without_label(header: &[u8]) -> &[u8] {
    if header.get(KIND_AT) == Some(&VOLUME_LABEL) { &[] } else { header }
}

impl OpenArchive<'_, '_> {
    pub(super) fn tar(&mut self, stream: &mut dyn Read) -> io::Result<()> {
        let stream = BufReader::with_capacity(BUFFER_BYTES, stream);
        let mut blocks = Blocks { stream, position: 0, has_ended: false, failure: None };
        let mut header = Vec::new();
        blocks.by_ref().take(BLOCK).read_to_end(&mut header)?;
        let mut knows_names = None;
        loop {
            let outcome = self.tar_members(without_label(&header).chain(&mut blocks), &mut knows_names);
            if self.scanner.stopped {
                return Ok(());
            } else if blocks.has_ended {
                return Err(io::Error::other("it is cut short"));
            }
            let start = blocks.position.saturating_sub(BLOCK);
            // This also reads the checksum of a compressed stream, which comes after the last member.
            let gap = blocks.skip_to_header(outcome.is_ok())?;
            self.report_gap(start, &gap);
            let Some(next_header) = gap.next_header else { return Ok(()) };
            header = next_header;
        }
    }

    /// Reads up to the first block of zeros or the first damaged header. `knows_names` is unset until a name needs it.
    fn tar_members(&mut self, stream: impl Read, knows_names: &mut Option<bool>) -> io::Result<()> {
        for entry in ::tar::Archive::new(stream).entries()? {
            let mut entry = entry?;
            let path = entry.path_bytes().into_owned();
            if str::from_utf8(&path).is_err() && !*knows_names.get_or_insert_with(|| self.learn_tar_names().is_some()) {
                self.names.learn(&path);
            }
            let path = self.names.decode(&path);
            let kind = entry.header().entry_type();
            if kind.is_symlink() || kind.is_hard_link() {
                self.link(&path);
            } else if !kind.is_dir()
                && !kind.is_pax_global_extensions()
                && ![VOLUME_LABEL, FOLDER_LISTING].contains(&kind.as_byte())
            {
                let left = entry.size();
                self.member(&path, &mut Whole { member: &mut entry, left });
            }
            if self.scanner.stopped {
                break;
            }
        }
        Ok(())
    }

    /// A tar has no index, so this reads it once more. `None` if it is nested, piped or damaged.
    fn learn_tar_names(&mut self) -> Option<()> {
        if matches!(self.source.packing, Packing::Member(_))
            || self.source.is_held
            || self.source.is_stdin()
            || !self.source.path.is_file()
        {
            return None;
        }
        let mut file = BufReader::new(File::open(&self.source.path).ok()?);
        let on_disk = InputFile::new(self.source.path.clone(), 0);
        let options = ScannerOptions { meter: None, ..self.scanner.options };
        let mut stream = match Container::sniff(file.fill_buf().ok()?)? {
            Container::Compressed(compression) => unpacked(compression, &on_disk, &mut file, options),
            _ => Box::new(&mut file),
        };
        let mut header = [0; BLOCK_BYTES];
        stream.read_exact(&mut header).ok()?;
        for entry in ::tar::Archive::new(without_label(&header).chain(stream)).entries().ok()? {
            self.names.learn(&entry.ok()?.path_bytes());
        }
        Some(())
    }

    fn report_gap(&mut self, start: u64, gap: &Gap) {
        let length = gap.length;
        // A compressed stream has a checksum, so its zeros were there when it was packed.
        let is_padding = self.source.packing == Packing::Compressed || (start + length).is_multiple_of(RECORD);
        let doubt = match gap.next_header {
            _ if !gap.is_zeros => None,
            None if length <= END_MARK + RECORD => return,
            None => Some("it is padded, or its last members were wiped"),
            Some(_) if length >= END_MARK && is_padding => Some("two archives were joined, or members were wiped"),
            Some(_) if length >= END_MARK => {
                let place = format!("{length} bytes at byte {start} are zeros");
                return self.damaged(format!("{place}; members there were wiped, unless two archives were joined"));
            }
            Some(_) => None,
        };
        let name = &self.source.name;
        match doubt {
            Some(doubt) => {
                self.skipped.warn(format!("in {name}, {length} zeros at byte {start} were skipped; {doubt}"))
            }
            None => {
                self.damaged(format!("{length} bytes at byte {start} are damaged or wiped; members there are lost"))
            }
        }
    }
}
