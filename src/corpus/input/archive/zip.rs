//! Reads a zip, also one that has lost its index or has several members of one name.

use std::io::{self, Read, Seek, SeekFrom};

use ::zip::ZipArchive;
use ::zip::read::{Config, ZipFile, ZipFileEntry, ZipReadOptions, read_zipfile_from_stream};
use ::zip::result::ZipResult;
use ::zip::unstable::read::ZipIterable;

use super::super::kind::has_split_marker;
use super::{OpenArchive, Section, is_wanted};
use crate::corpus::Shard;
use crate::corpus::input::likely_bytes;
use crate::corpus::input::stored::Stored;
use crate::record::diagnostic::Excerpt;

const SPLIT_MARKER_BYTES: u64 = 4;
/// Set on a member whose name is in UTF-8.
const UTF8_FLAG: u16 = 1 << 11;

impl OpenArchive<'_, '_> {
    pub(super) fn zip(&mut self, mut file: Stored) -> io::Result<()> {
        let start = if has_split_marker(&file.bytes_at(0, 2 * SPLIT_MARKER_BYTES)?) { SPLIT_MARKER_BYTES } else { 0 };
        let mut zip = match ZipArchive::new(file.clone()) {
            Ok(zip) => zip,
            Err(damage) => {
                self.zip_without_index(file, start)?;
                return Err(io::Error::other(damage));
            }
        };
        if zip.offset() > start {
            self.damaged("several zip files are joined, and only the last is read".to_owned());
        }
        zip.file_names_raw().for_each(|name| self.names.learn(name));
        if zip.has_duplicate_names() {
            return self.zip_with_namesakes(file).map_err(io::Error::other);
        }
        let index = zip.metadata();
        let mut wanted = Vec::new();
        let mut skipped = Vec::new();
        for number in 0..index.len() {
            let entry = index.entry(number)?;
            let path = self.zip_path(&entry);
            if is_wanted(&path) && !entry.is_symlink() {
                let bytes = likely_bytes(path.as_bytes(), entry.size());
                wanted.push(Section { which: (number, path), members: 1, bytes });
                continue;
            }
            if !is_wanted(&path) && !entry.is_dir() {
                skipped.push((entry.header_start(), entry.name_raw().to_vec()));
            }
            self.zip_member(&path, entry.is_symlink(), zip.by_index(number));
        }
        self.share(wanted, move |scanner, archive, members| {
            // These are all wanted, so no section has anything to count as skipped.
            scanner.open(archive, 0, |open| {
                members.iter().try_for_each(|(number, path)| open.wanted_zip_member(&mut zip, *number, path))
            });
        });
        // Names have no checksum, so one wrong bit in the index could hide a record. But each is stored twice.
        for (start, name) in skipped {
            file.seek(SeekFrom::Start(start))?;
            let own = read_zipfile_from_stream(&mut file).ok().flatten().map(|member| member.name_raw().to_vec());
            if let Some(own) = own.filter(|own| *own != name && is_wanted(&self.names.decode(own))) {
                self.damaged(format!("its index has another name for {}", Excerpt(&self.names.decode(&own))));
            }
        }
        Ok(())
    }

    fn wanted_zip_member(&mut self, zip: &mut ZipArchive<Stored>, number: usize, path: &str) -> io::Result<()> {
        let Some(mut member) = self.named(path).filter(|_| !self.scanner.stopped) else { return Ok(()) };
        let entry = zip.by_index_data(number)?;
        member.shard_key = member.shard_key.or(Shard::key_of_member(path, entry.size(), entry.crc32().into()));
        if self.scanner.passes_over(&member) {
            return Ok(());
        }
        // One that is too large to hold is read twice.
        let is_large = entry.size() >= self.check.most_bytes() as u64;
        let check = || io::copy(&mut zip.by_index(number)?, &mut io::sink());
        let checked = is_large.then(check).transpose();
        match checked.and_then(|_| zip.by_index(number).map_err(io::Error::other)) {
            Ok(mut content) => _ = self.scanner.checked_stream(member, &mut content, self.nesting, self.check),
            Err(error) => self.scanner.cannot_unpack(member, &error),
        }
        Ok(())
    }

    fn zip_path(&self, entry: &ZipFileEntry<'_>) -> String {
        let is_marked_utf8 = entry.flags().as_u16() & UTF8_FLAG != 0;
        match str::from_utf8(entry.name_raw()) {
            Ok(path) if is_marked_utf8 => path.to_owned(),
            _ => self.names.decode(entry.name_raw()).into_owned(),
        }
    }

    fn zip_member(&mut self, path: &str, is_link: bool, content: ZipResult<ZipFile<'_, impl Read>>) {
        match content {
            _ if is_link => self.link(path),
            Ok(mut content) => _ = self.member(path, &mut content),
            Err(error) => self.unreadable_member(path, &io::Error::other(error)),
        }
    }

    /// The usual index keeps only one member of each name. This way is slower, but has them all.
    fn zip_with_namesakes(&mut self, file: Stored) -> ZipResult<()> {
        let mut archive = ZipIterable::try_new(file, Config::default())?;
        let entries = archive.files()?;
        while let Some(entry) = entries.next().filter(|_| !self.scanner.stopped).transpose()? {
            self.zip_member(
                &self.zip_path(&entry),
                entry.is_symlink(),
                entry.with_reader(entries.reader_mut(), ZipReadOptions::new()),
            );
        }
        Ok(())
    }

    /// The index is at the end, so a download that broke off has lost it. Its members are still there.
    fn zip_without_index(&mut self, mut file: Stored, start: u64) -> io::Result<()> {
        file.seek(SeekFrom::Start(start))?;
        while let Ok(Some(entry)) = read_zipfile_from_stream(&mut file) {
            self.names.learn(entry.name_raw());
        }
        file.seek(SeekFrom::Start(start))?;
        while let Ok(Some(mut entry)) = read_zipfile_from_stream(&mut file) {
            let path = self.zip_path(&entry.entry());
            if !self.member(&path, &mut entry) || self.scanner.stopped {
                break;
            }
        }
        Ok(())
    }
}
