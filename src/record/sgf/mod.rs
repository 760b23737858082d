//! The SGF format: grammar, tree, values and writer. No I/O and no rules of Go.

mod boundary;
mod conflict;
pub mod conform;
mod document;
mod foreign;
mod grammar;
mod joining;
mod original;
mod parser;
mod property;
mod tree;
pub mod value;

pub use boundary::{next_game, next_game_in_part, next_root};
pub use conflict::{first_conflict, next_record};
pub use document::{Document, DocumentNode, DocumentProperty, LINE_WIDTH};
pub use foreign::{Foreign, StoredAnalysis};
pub use grammar::{LOOKAHEAD, game_start, goes_on, is_reference_diagram};
pub use joining::{stands_alone, stay_apart};
pub use original::{DIAGRAM, ORIGINAL, original_diagram, original_value, with_unread_values};
pub use parser::parse;
pub use property::{Id, Kind, Scope};
pub use tree::{Property, Span, StoredNode, Tree, TreeStorage};
