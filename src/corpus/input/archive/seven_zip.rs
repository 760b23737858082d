//! Reads a 7z.

use std::io::{self, Read};
use std::ops::Range;
use std::sync::Arc;

use flate2::CrcReader;
use sevenz_rust2::{Archive as Index, ArchiveEntry, BlockDecoder, EncoderMethod, Error, Password};

use super::{OpenArchive, Section, is_wanted};
use crate::corpus::Shard;
use crate::corpus::input::compression::{Piece, Pieces, lzma2};
use crate::corpus::input::kept::ReadWith;
use crate::corpus::input::stored::Stored;
use crate::corpus::input::{ScannerOptions, likely_bytes};
use crate::record::raw::Packing;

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

    /// Where the block's packed bytes lie, and how many bytes they give. `None` unless each member has a checksum.
    fn extent(&mut self, block: usize) -> Option<(Range<u64>, u64)> {
        let stream = *self.index.stream_map.block_first_pack_stream_index().get(block)?;
        let offset = *self.index.stream_map.pack_stream_offsets().get(stream)?;
        let start = SIGNATURE_BYTES.checked_add(self.index.pack_pos())?.checked_add(offset)?;
        let end = start.checked_add(*self.index.pack_sizes().get(stream)?)?;
        let add = |size: u64, entry: &ArchiveEntry| {
            size.checked_add(entry.size()).filter(|_| entry.has_crc || !entry.has_stream)
        };
        Some((start..end, self.block(block).entries().iter().try_fold(0, add)?))
    }

    /// If the block is made of several that can be unpacked apart.
    fn pieces(&mut self, block: usize) -> Option<impl Iterator<Item = Piece> + use<>> {
        let (range, size) = self.extent(block)?;
        let [coder] = &self.index.blocks[block].coders[..] else { return None };
        let (EncoderMethod::ID_LZMA2, &[dictionary]) = (coder.encoder_method_id(), coder.properties()) else {
            return None;
        };
        lzma2::pieces(self.file.clone(), range, size, dictionary)
    }

    /// Calls `each` with the block's members for as long as it returns true. `unpacked` has their bytes in a row.
    fn members(
        &mut self,
        block: usize,
        unpacked: Option<&mut dyn Read>,
        mut each: impl FnMut(&ArchiveEntry, &mut dyn Read) -> io::Result<bool>,
    ) -> Result<bool, Error> {
        let Some(unpacked) = unpacked else {
            return self.block(block).for_each_entries(&mut |entry, content| Ok(each(entry, content)?));
        };
        for entry in self.block(block).entries() {
            if !each(entry, &mut checked(entry, unpacked))? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// The next member, which fails at its end unless it fits its checksum.
fn checked(entry: &ArchiveEntry, unpacked: &mut dyn Read) -> impl Read {
    let mut content = CrcReader::new(unpacked.take(entry.size()));
    ReadWith(move |buffer: &mut [u8]| match content.read(buffer)? {
        0 if entry.has_stream && u64::from(content.crc().sum()) != entry.crc => {
            Err(io::Error::other(Error::ChecksumVerificationFailed))
        }
        count => Ok(count),
    })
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
            self.source.shard_key =
                self.source.shard_key.or(Shard::key_of_member(entry.name(), entry.size(), entry.crc));
            if self.named(entry.name()).is_some_and(|member| self.scanner.passes_over(&member)) {
                return Ok(());
            }
        }
        let ScannerOptions { inputs, meter, helpers, .. } = self.scanner.options;
        let place = (self.source.path.clone(), block);
        let extent = packed.extent(block).filter(|_| self.source.packing == Packing::Plain);
        let (range, size) = extent.unwrap_or_default();
        if let Some(mut copy) = inputs.kept.open(&place, range.end - range.start, meter) {
            return packed
                .members(block, Some(&mut copy), |entry, content| self.seven_zip_member(entry, content))
                .map(drop);
        }
        let mut copying = inputs.kept.begin(place, size);
        let mut pieces = packed.pieces(block).map(|pieces| Pieces::new(pieces, helpers));
        let is_whole = packed.members(block, pieces.as_mut().map(|pieces| pieces as _), |entry, content| {
            self.seven_zip_member(entry, &mut ReadWith(|buffer: &mut [u8]| copying.read(content, buffer)))
        })?;
        if is_whole {
            copying.finish();
        }
        Ok(())
    }

    /// Returns whether more members are wanted.
    fn seven_zip_member(&mut self, entry: &ArchiveEntry, content: &mut dyn Read) -> io::Result<bool> {
        if is_link(entry) {
            self.link(entry.name());
        } else if !entry.is_directory() {
            let worded = |error: io::Error| io::Error::new(error.kind(), in_words(error.into()));
            self.member(entry.name(), &mut ReadWith(|buffer: &mut [u8]| content.read(buffer).map_err(worded)));
        }
        if !self.scanner.stopped {
            // Members share one stream, so a skipped one must still be read.
            io::copy(content, &mut io::sink())?;
        }
        Ok(!self.scanner.stopped)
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
