//! Reads a 7z.

use std::io::{self, Read, SeekFrom};

use sevenz_rust2::{ArchiveEntry, ArchiveReader, Error, Password};

use super::{OpenArchive, ReadSeek};

/// The signature, which holds the offset and the length of the index.
const SIGNATURE_BYTES: u64 = 32;
const INDEX_FIELDS_AT: u64 = 12;

impl OpenArchive<'_, '_> {
    pub(super) fn seven_zip(&mut self, file: &mut dyn ReadSeek) -> io::Result<()> {
        let end = stated_length(file)?;
        if end > file.seek(SeekFrom::End(0))? {
            return Err(io::Error::other("it is cut short, or one of its volumes is missing"));
        }
        file.rewind()?;
        self.seven_zip_members(file).map_err(|error| match error {
            Error::UnsupportedCompressionMethod(method) if !method.starts_with("AES") => {
                io::Error::new(io::ErrorKind::Unsupported, format!("its compression, {method}, is not supported"))
            }
            error => io::Error::other(in_words(error)),
        })?;
        let mut first = [0];
        file.seek(SeekFrom::Start(end))?;
        file.read(&mut first).map(drop)?;
        // Zeros are only padding.
        if first != [0] {
            self.damaged("other data follows the 7z archive, and is not read".to_owned());
        }
        Ok(())
    }

    fn seven_zip_members(&mut self, file: &mut dyn ReadSeek) -> Result<(), Error> {
        let mut archive = ArchiveReader::new(file, Password::empty())?;
        archive.set_thread_count(1);
        archive.for_each_entries(|entry, content| {
            if is_link(entry) {
                self.link(entry.name());
            } else if !entry.is_directory() {
                self.member(entry.name(), &mut Worded(content));
            }
            // Members share one stream, so a skipped one must still be read.
            io::copy(content, &mut io::sink())?;
            Ok(!self.scanner.stopped)
        })
    }
}

/// The upper half of the attributes is the Unix mode, if there is one.
fn is_link(entry: &ArchiveEntry) -> bool {
    const FILE_TYPE: u32 = 0o170_000;
    const SYMBOLIC_LINK: u32 = 0o120_000;
    (entry.windows_attributes() >> 16) & FILE_TYPE == SYMBOLIC_LINK
}

/// Where the archive says that it ends.
fn stated_length(file: &mut dyn ReadSeek) -> io::Result<u64> {
    file.seek(SeekFrom::Start(INDEX_FIELDS_AT))?;
    let mut fields = [[0; 8]; 2];
    Ok(match file.read_exact(fields.as_flattened_mut()) {
        Ok(()) => fields.into_iter().map(u64::from_le_bytes).fold(SIGNATURE_BYTES, u64::saturating_add),
        Err(_) => SIGNATURE_BYTES,
    })
}

/// A member whose faults are put [`in_words`].
struct Worded<'a>(&'a mut dyn Read);

impl Read for Worded<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| io::Error::new(error.kind(), in_words(error.into())))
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
