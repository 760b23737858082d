//! Reads a 7z.

use std::io::{self, Read};
use std::sync::Arc;

use flate2::CrcReader;
use sevenz_rust2::{Archive as Index, ArchiveEntry, BlockDecoder, EncoderMethod, Error, Password};

use super::{OpenArchive, Section, is_wanted};
use crate::corpus::Shard;
use crate::corpus::input::compression::{Piece, Pieces, lzma2};
use crate::corpus::input::likely_bytes;
use crate::corpus::input::stored::Stored;

/// The signature, which holds the offset and the length of the index.
const SIGNATURE_BYTES: u64 = 32;
const INDEX_FIELDS_AT: u64 = 12;

/// Its members are packed in solid blocks, and each of those can be unpacked by itself.
#[derive(Clone)]
struct SevenZip {
    index: Arc<Index>,
    file: Stored,
    no_password: Arc<Password>,
}

impl SevenZip {
    fn block(&mut self, block: usize) -> BlockDecoder<'_, Stored> {
        // The crate's own threads would hold a whole block, and give its faults out of order.
        BlockDecoder::new(1, block, &self.index, &self.no_password, &mut self.file)
    }

    fn section(&mut self, block: usize) -> Section<usize> {
        let decoder = self.block(block);
        let sizes = decoder.entries().iter().map(|entry| likely_bytes(entry.name().as_bytes(), entry.size()));
        Section { which: block, members: decoder.entry_count(), bytes: sizes.fold(0, u64::saturating_add) }
    }

    /// If the block is made of several that can be unpacked apart, and each of its members has a checksum.
    fn pieces(&mut self, block: usize) -> Option<impl Iterator<Item = Piece> + use<>> {
        let [coder] = &self.index.blocks[block].coders[..] else { return None };
        let &[dictionary] = coder.properties() else { return None };
        let is_lzma2 = coder.encoder_method_id() == EncoderMethod::ID_LZMA2;
        let stream = *self.index.stream_map.block_first_pack_stream_index().get(block).filter(|_| is_lzma2)?;
        let offset = *self.index.stream_map.pack_stream_offsets().get(stream)?;
        let start = SIGNATURE_BYTES.checked_add(self.index.pack_pos())?.checked_add(offset)?;
        let end = start.checked_add(*self.index.pack_sizes().get(stream)?)?;
        let add = |size: u64, entry: &ArchiveEntry| {
            size.checked_add(entry.size()).filter(|_| entry.has_crc || !entry.has_stream)
        };
        let size = self.block(block).entries().iter().try_fold(0, add)?;
        lzma2::pieces(self.file.clone(), start..end, size, dictionary)
    }
}

impl OpenArchive<'_, '_> {
    pub(super) fn seven_zip(&mut self, mut file: Stored) -> io::Result<()> {
        let end = stated_length(&file)?;
        if end > file.length() {
            return Err(io::Error::other("it is cut short, or one of its volumes is missing"));
        }
        let no_password = Arc::new(Password::empty());
        let index = Arc::new(Index::read(&mut file, &no_password).map_err(failure)?);
        let mut packed = SevenZip { index: Arc::clone(&index), file: file.clone(), no_password };
        if index.blocks.len() > 1 {
            // A password or an unknown compression is reported once, and not for each block.
            packed.block(0).for_each_entries(&mut |_, _| Ok(false)).map_err(failure)?;
        }
        let sections = (0..index.blocks.len()).map(|block| packed.section(block)).collect();
        self.share(sections, move |scanner, archive, blocks| {
            for block in blocks {
                scanner.open(archive.clone(), block, |open| open.solid_block(&mut packed, block).map_err(failure));
            }
        });
        for (entry, _) in
            index.files.iter().zip(&index.stream_map.file_block_index).filter(|(_, block)| block.is_none())
        {
            self.seven_zip_member(entry, &mut io::empty())?;
        }
        // Zeros are only padding.
        if file.bytes_at(end, 1)?.iter().any(|&byte| byte != 0) {
            self.damaged("other data follows the 7z archive, and is not read".to_owned());
        }
        Ok(())
    }

    fn solid_block(&mut self, packed: &mut SevenZip, block: usize) -> Result<(), Error> {
        if let [entry] = packed.block(block).entries()
            && is_wanted(entry.name())
            && !is_link(entry)
        {
            // A fault of the block goes with its member, for no other shard meets it.
            self.source.shard_key = self.source.shard_key.or(Shard::key_of_member(entry.name(), entry.size(), entry.crc));
            if self.named(entry.name()).is_some_and(|member| self.scanner.passes_over(&member)) {
                return Ok(());
            }
        }
        let Some(pieces) = packed.pieces(block) else {
            return packed
                .block(block)
                .for_each_entries(&mut |entry, content| Ok(self.seven_zip_member(entry, content)?))
                .map(drop);
        };
        let mut unpacked = Pieces::new(pieces, self.scanner.options.helpers);
        for entry in packed.block(block).entries() {
            let content = CrcReader::new(unpacked.by_ref().take(entry.size()));
            if !self.seven_zip_member(entry, &mut Checked { content, entry })? {
                break;
            }
        }
        Ok(())
    }

    /// Returns whether more members are wanted.
    fn seven_zip_member(&mut self, entry: &ArchiveEntry, content: &mut dyn Read) -> io::Result<bool> {
        if is_link(entry) {
            self.link(entry.name());
        } else if !entry.is_directory() {
            self.member(entry.name(), &mut Worded(content));
        }
        if !self.scanner.stopped {
            // Members share one stream, so a skipped one must still be read.
            io::copy(content, &mut io::sink())?;
        }
        Ok(!self.scanner.stopped)
    }
}

/// A member that fails at its end unless it fits its checksum.
struct Checked<'a, R> {
    content: CrcReader<R>,
    entry: &'a ArchiveEntry,
}

impl<R: Read> Read for Checked<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.content.read(buffer)? {
            0 if !buffer.is_empty()
                && self.entry.has_stream
                && u64::from(self.content.crc().sum()) != self.entry.crc =>
            {
                Err(io::Error::other(Error::ChecksumVerificationFailed))
            }
            count => Ok(count),
        }
    }
}

/// The upper half of the attributes is the Unix mode, if there is one.
fn is_link(entry: &ArchiveEntry) -> bool {
    const FILE_TYPE: u32 = 0o170_000;
    const SYMBOLIC_LINK: u32 = 0o120_000;
    (entry.windows_attributes() >> 16) & FILE_TYPE == SYMBOLIC_LINK
}

/// Where the archive says that it ends.
fn stated_length(file: &Stored) -> io::Result<u64> {
    Ok(match file.bytes_at(INDEX_FIELDS_AT, 16)?.as_chunks() {
        (&[offset, length], _) => {
            [offset, length].into_iter().map(u64::from_le_bytes).fold(SIGNATURE_BYTES, u64::saturating_add)
        }
        _ => SIGNATURE_BYTES,
    })
}

/// A member whose faults are put [`in_words`].
struct Worded<'a>(&'a mut dyn Read);

impl Read for Worded<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| io::Error::new(error.kind(), in_words(error.into())))
    }
}

fn failure(error: Error) -> io::Error {
    match error {
        Error::UnsupportedCompressionMethod(method) if !method.starts_with("AES") => {
            io::Error::new(io::ErrorKind::Unsupported, format!("its compression, {method}, is not supported"))
        }
        error => io::Error::other(in_words(error)),
    }
}

/// The crate prints its errors in their debug form.
fn in_words(error: Error) -> String {
    match error {
        Error::Io(cause, _) | Error::FileOpen(cause, _) => {
            cause.downcast().map_or_else(|cause| cause.to_string(), in_words)
        }
        Error::Other(message) | Error::Unsupported(message) => message.into_owned(),
        Error::PasswordRequired | Error::MaybeBadPassword(_) => "it is encrypted".to_owned(),
        Error::UnsupportedCompressionMethod(method) if method.starts_with("AES") => "it is encrypted".to_owned(),
        Error::ChecksumVerificationFailed | Error::NextHeaderCrcMismatch => "a checksum is wrong".to_owned(),
        Error::MaxMemLimited { .. } => "unpacking it would take too much memory".to_owned(),
        Error::UnsupportedVersion { .. } | Error::ExternalUnsupported => "this kind of 7z is not supported".to_owned(),
        _ => "its index is damaged".to_owned(),
    }
}
