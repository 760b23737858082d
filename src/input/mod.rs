//! From paths to the text of each game: folders, archives, collections and charsets.

mod archive;
pub mod charset;
mod compression;
mod conversion;
mod damage;
mod damaged_utf8;
mod error;
mod globs;
mod guess;
mod kind;
mod list;
mod origin;
mod scanner;
mod skipped;
mod source;
mod temporary;
mod volumes;
mod walk;

pub use conversion::{Conversion, OddBytes, lost_places, lost_runs};
pub use damage::DamagedArchives;
pub(crate) use error::InputError;
pub use globs::{Globs, relative_name};
pub use kind::{base_name, is_container_name, is_readable_name, strip_container_extensions};
pub use list::with_wildcards_expanded;
pub use origin::Origin;
pub use scanner::{BytesRead, Flow, Scanner, ScannerOptions};
pub use skipped::Skipped;
pub use source::{Content, InputFile, Packing, RawGame, ReadFault, with_slashes};
pub use temporary::Temporary;
#[cfg(feature = "cli")]
pub use temporary::remove_temporary_files;
pub use walk::{Inputs, WalkedFile};
