//! Why output cannot go where it was asked to.

use std::io;
use std::path::{Path, PathBuf};

use crate::corpus::input::InputError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum OutputError {
    #[error("cannot create {}", .0.display())]
    Folder(PathBuf, #[source] io::Error),
    #[error("{} holds some of the inputs; write to another folder, or exclude this one", .0.display())]
    HoldsInputs(PathBuf),
    #[error("{} holds game records; refusing to replace them with a report", .0.display())]
    HoldsGames(PathBuf),
    #[error("{} is named like an archive; games are written as SGF, which only .gz compresses", .0.display())]
    NamedLikeArchive(PathBuf),
    #[error("{} and {} name the same file", .0.display(), .1.display())]
    SameFile(PathBuf, PathBuf),
    #[error("{} {}; refusing to overwrite it", .0.display(), .1)]
    IsRead(PathBuf, String),
    #[error("{} stays as it is: {}", .0.display(), .1)]
    WouldLose(PathBuf, String),
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    System(#[from] io::Error),
}

impl OutputError {
    pub(super) fn folder(path: &Path) -> impl Fn(io::Error) -> OutputError {
        move |error| OutputError::Folder(path.to_owned(), error)
    }
}
