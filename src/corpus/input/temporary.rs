//! Temporary files that an interrupted run can still remove.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

static EXISTING: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn existing() -> MutexGuard<'static, Vec<PathBuf>> {
    EXISTING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes them all, for a process that is about to end. No more can be made until the result is dropped.
pub fn remove_temporary_files() -> impl Sized {
    let existing = existing();
    existing.iter().for_each(|path| _ = std::fs::remove_file(path));
    existing
}

/// A file that is removed when this is dropped, unless it has been moved.
#[derive(Debug)]
pub struct Temporary {
    path: TempPath,
    _listing: ListedPath,
}

#[derive(Debug)]
struct ListedPath(PathBuf);

impl Drop for ListedPath {
    fn drop(&mut self) {
        existing().retain(|path| *path != self.0);
    }
}

impl Temporary {
    /// In the system's temporary folder, for this user alone.
    pub fn private() -> io::Result<(File, Temporary)> {
        Temporary::make(|builder| builder.tempfile())
    }

    /// With the permissions of any new file, for it will be given its real name.
    pub fn in_folder(folder: &Path) -> io::Result<(File, Temporary)> {
        Temporary::make(|builder| builder.make_in(folder, |path| File::create_new(path)))
    }

    fn make(
        create: impl FnOnce(&tempfile::Builder<'_, '_>) -> io::Result<tempfile::NamedTempFile>,
    ) -> io::Result<(File, Temporary)> {
        let mut existing = existing();
        let (file, path) = create(tempfile::Builder::new().prefix(".sgfkit-").suffix(".tmp"))?.into_parts();
        existing.push(path.to_path_buf());
        Ok((file, Temporary { _listing: ListedPath(path.to_path_buf()), path }))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Takes the name `target` in one step if that is free. If it is not, the file comes back.
    pub fn move_to_new(self, target: &Path) -> io::Result<Option<Temporary>> {
        match self.path.persist_noclobber(target) {
            Ok(()) => Ok(None),
            Err(failure) if failure.error.kind() == io::ErrorKind::AlreadyExists => {
                Ok(Some(Temporary { path: failure.path, _listing: self._listing }))
            }
            Err(failure) => Err(failure.error),
        }
    }

    /// Takes the place of `target` in one step.
    pub fn move_to(self, target: &Path) -> io::Result<()> {
        self.path.persist(target).map_err(|failure| failure.error)
    }
}
