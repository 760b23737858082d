//! The one way to rewrite a record. Each result is read back and compared before it can be written.

pub mod change;
mod collection;
mod draft;
pub mod fix;
pub mod line_document;
mod meaning;
mod names;
mod patch;
pub mod start;
mod text_edits;
mod tree;
mod write_out;

pub use collection::for_collection;
pub use draft::{Draft, ProvenDraft};
pub use meaning::{Fact, Meaning};
pub use names::{header_properties, is_header_name, is_property_name, name_of};
pub use text_edits::{RewriteError, TextEdits};
pub use tree::{GameTree, NodeId, TreeError};
