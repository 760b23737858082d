//! Where results go: standard output, or a file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;

use super::OutputError;
use crate::corpus::input::{DamagedArchives, Temporary, is_readable_name};

const BUFFER_BYTES: usize = 64 << 10;

pub struct Output {
    writer: BufWriter<Sink>,
    name: String,
    /// The file being written, and the one that it will replace.
    pending: Option<(Temporary, PathBuf)>,
    is_dispensable: bool,
    /// If the run has met any, an earlier file is not replaced.
    damaged: DamagedArchives,
}

enum Sink {
    Stdout(io::Stdout),
    File(File),
    Gzip(Box<GzEncoder<File>>),
    Nowhere,
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Sink::Stdout(stdout) => stdout.write(bytes),
            Sink::File(file) => file.write(bytes),
            Sink::Gzip(gzip) => gzip.write(bytes),
            Sink::Nowhere => Ok(bytes.len()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Sink::Stdout(stdout) => stdout.flush(),
            Sink::File(file) => file.flush(),
            // A flush would end a block, and the bytes would then depend on how the work was divided.
            Sink::Gzip(_) | Sink::Nowhere => Ok(()),
        }
    }
}

/// The file that a path names. `None` for standard output.
fn file_path(path: Option<&Path>) -> Option<&Path> {
    path.filter(|path| path.as_os_str() != "-")
}

pub fn is_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// Whether the file exists and is named like a record or an archive, or starts like a record.
pub fn holds_games(path: &Path) -> bool {
    /// Room for a byte order mark and blank lines.
    const HEAD_BYTES: u64 = 256;
    if !path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0) {
        return false;
    }
    let mut head = Vec::new();
    _ = File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head));
    head.retain(u8::is_ascii_graphic);
    head.starts_with(b"(;") || path.file_name().is_some_and(|name| is_readable_name(name.as_encoded_bytes()))
}

/// Fails if two of the paths name one file, however they are spelt.
pub fn check_distinct(paths: &[&Path]) -> Result<(), OutputError> {
    let real = |path: &Path| Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?));
    let is_same = |a: &Path, b: &Path| match (a.metadata(), b.metadata()) {
        // Any number of outputs can go to a device such as /dev/null.
        (Ok(metadata), Ok(_)) => metadata.is_file() && same_file::is_same_file(a, b).unwrap_or(false),
        _ => a == b || real(a).is_some() && real(a) == real(b),
    };
    for (index, first) in paths.iter().enumerate() {
        if let Some(second) = paths[index + 1..].iter().find(|second| is_same(first, second)) {
            return Err(OutputError::SameFile(first.to_path_buf(), second.to_path_buf()));
        }
    }
    Ok(())
}

/// For a file that the run reads beside the games. `role` says what it is, as in `is the baseline`.
pub fn ensure_not_output(file: &Path, role: &str, outputs: &[PathBuf]) -> Result<(), OutputError> {
    let is_output = outputs.iter().any(|output| check_distinct(&[file, output]).is_err());
    if is_output { Err(OutputError::IsRead(file.to_owned(), role.to_owned())) } else { Ok(()) }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Gives a replacement the owner, permissions and access list of the file that it replaces.
pub(super) fn inherit(new: &Path, replaced: &Path) -> io::Result<()> {
    let old = replaced.metadata()?;
    if old.permissions().readonly() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        let own = new.metadata()?;
        if (own.uid(), own.gid()) != (old.uid(), old.gid()) {
            std::os::unix::fs::chown(new, Some(old.uid()), Some(old.gid()))
                .map_err(|error| io::Error::new(error.kind(), "its owner could not be kept"))?;
        }
        inherit_attributes(new, replaced)?;
    }
    fs::set_permissions(new, old.permissions())
}

/// Linux keeps the access list among the extended attributes, and file managers keep their tags there.
#[cfg(unix)]
fn inherit_attributes(new: &Path, old: &Path) -> io::Result<()> {
    const ACCESS_LIST: &str = "system.posix_acl_access";
    // The folder may have given the new file a list that the old one did not have.
    _ = xattr::remove(new, ACCESS_LIST);
    for name in xattr::list(old).into_iter().flatten() {
        let copied = xattr::get(old, &name).and_then(|value| xattr::set(new, &name, &value.unwrap_or_default()));
        if let Some(error) = copied.err().filter(|_| name == ACCESS_LIST) {
            return Err(io::Error::new(error.kind(), "its access list could not be kept"));
        }
    }
    Ok(())
}

/// Fails if a new file could not be put in its place.
pub fn check_replaceable(path: &Path) -> io::Result<()> {
    Output::replacing(path, false).map(drop)
}

impl Output {
    /// For anything but games, which it never replaces. `None` and `-` are standard output, and `.gz` compresses.
    pub fn open(path: Option<&Path>) -> Result<Output, OutputError> {
        match file_path(path).filter(|path| holds_games(path)) {
            Some(path) => Err(OutputError::HoldsGames(path.to_owned())),
            None => Ok(Output::for_games(path)?),
        }
    }

    pub fn for_games(path: Option<&Path>) -> io::Result<Output> {
        match file_path(path) {
            Some(path) => Output::replacing(path, is_gzip(path)),
            None => Ok(Output::new(Sink::Stdout(io::stdout()), "standard output".to_owned(), None)),
        }
    }

    fn new(sink: Sink, name: String, pending: Option<(Temporary, PathBuf)>) -> Output {
        let writer = BufWriter::with_capacity(BUFFER_BYTES, sink);
        Output { writer, name, pending, is_dispensable: false, damaged: DamagedArchives::default() }
    }

    pub fn replacing(path: &Path, compresses: bool) -> io::Result<Output> {
        let name = path.display().to_string();
        let open = || {
            let existing = fs::metadata(path).ok();
            if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
                // A device or a pipe cannot be replaced, and holds no half file.
                return Ok((File::options().write(true).open(path)?, None));
            }
            // Replace what a link points to, not the link.
            let target = if existing.is_some() { path.canonicalize()? } else { path.to_owned() };
            fs::metadata(folder_of(&target))?;
            let (file, temporary) = Temporary::in_folder(folder_of(&target))?;
            existing.map(|_| inherit(temporary.path(), &target)).transpose()?;
            Ok((file, Some((temporary, target))))
        };
        let (file, pending) = open().map_err(|error| cannot_write(&name, error))?;
        let sink =
            if compresses { Sink::Gzip(GzEncoder::new(file, Compression::default()).into()) } else { Sink::File(file) };
        Ok(Output::new(sink, name, pending))
    }

    /// For what is made from games, and so is worse than an earlier file if some of them are missing.
    pub fn made_from(self, damaged: &DamagedArchives) -> Output {
        Output { damaged: damaged.clone(), ..self }
    }

    /// For a report beside the real work, which must go on when its pipe or its terminal is closed.
    pub fn dispensable(self) -> Output {
        Output { is_dispensable: true, ..self }
    }

    /// Makes sure that a power cut cannot lose what has been written.
    pub(super) fn make_durable(&mut self) -> io::Result<()> {
        self.flush()?;
        match self.writer.get_ref() {
            Sink::File(file) => file.sync_all().map_err(|error| cannot_write(&self.name, error)),
            _ => Ok(()),
        }
    }

    fn checked<T>(&mut self, outcome: io::Result<T>, unheard: T) -> io::Result<T> {
        match outcome {
            Err(error) if self.is_dispensable && is_unheard(&error) => {
                self.writer = BufWriter::new(Sink::Nowhere);
                Ok(unheard)
            }
            other => other.map_err(|error| cannot_write(&self.name, error)),
        }
    }

    pub fn finish(self) -> io::Result<()> {
        let (name, damaged) = (self.name.clone(), self.damaged.clone());
        self.finish_unless(|_| match damaged.is_empty() {
            true => Ok(()),
            false => Err(io::Error::other(format!("{name} stays as it is: {damaged}"))),
        })
    }

    /// If the new file would replace one that has anything in it, `object` is shown the new one first.
    pub(super) fn finish_unless<E: From<io::Error>>(
        mut self,
        object: impl FnOnce(&Path) -> Result<(), E>,
    ) -> Result<(), E> {
        self.flush()?;
        if let Sink::Gzip(gzip) = self.writer.get_mut() {
            gzip.try_finish().map_err(|error| cannot_write(&self.name, error))?;
        }
        let Some((temporary, target)) = self.pending.take() else { return Ok(()) };
        if target.metadata().is_ok_and(|old| old.len() > 0) {
            object(temporary.path())?;
        }
        Ok(temporary.move_to(&target).map_err(|error| cannot_write(&self.name, error))?)
    }
}

fn is_unheard(error: &io::Error) -> bool {
    #[cfg(unix)]
    if rustix::io::Errno::from_io_error(error) == Some(rustix::io::Errno::IO) {
        return true;
    }
    error.kind() == io::ErrorKind::BrokenPipe
}

/// Keeps the kind, so that a closed pipe can still be told apart.
pub(super) fn cannot_write(name: &dyn std::fmt::Display, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {name}: {error}"))
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let outcome = self.writer.write(bytes);
        self.checked(outcome, bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let outcome = self.writer.flush();
        self.checked(outcome, ())
    }
}
