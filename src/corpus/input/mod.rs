//! From paths to the text of each game: folders, archives, collections and charsets.

mod archive;
mod compression;
mod damage;
mod error;
mod file;
mod globs;
mod held;
mod kept;
mod kind;
mod list;
mod meter;
mod scanner;
mod sharing;
mod skipped;
mod stored;
mod temporary;
mod volumes;
mod walk;

pub use damage::DamagedArchives;
pub(crate) use error::InputError;
pub use file::{read_file, read_walked_file};
pub use globs::{Globs, relative_name};
pub use held::HeldFile;
pub use kept::Kept;
pub use kind::{base_name, is_container_name, is_readable_name, strip_container_extensions, volume_number};
pub use list::{os_string, wildcard, with_wildcards_expanded};
pub use meter::Meter;
pub use scanner::{Flow, Scanner, ScannerOptions};
pub use sharing::{Chore, Helpers, JOB_BYTES, Part, PartLimits, Visitor, likely_bytes};
pub use skipped::Skipped;
pub use temporary::{Temporary, remove_temporary_files};
pub use walk::{Inputs, WalkedFile};
