//! Why a run cannot read its inputs at all. A fault in one file is a finding instead.

use std::io;
use std::path::PathBuf;

/// The paths to read are wrong, or a temporary file cannot be made.
#[derive(Debug, thiserror::Error)]
pub(crate) enum InputError {
    #[error("{}: no such file or folder", .0.display())]
    NotFound(PathBuf),
    #[error("{} is one of the inputs; refusing to overwrite it", .0.display())]
    IsOutput(PathBuf),
    #[error("cannot read the list {}", .0.display())]
    List(PathBuf, #[source] io::Error),
    #[error("cannot keep a copy of {} in a temporary file", .0.display())]
    Copy(PathBuf, #[source] io::Error),
    #[error("`{0}` is not a valid pattern")]
    Pattern(String, #[source] globset::Error),
    #[error(transparent)]
    System(#[from] io::Error),
}
