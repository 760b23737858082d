//! What a program can do with one game: owned, plain types over the layers above.

mod count;
mod cursor;
mod game;
mod node;
mod position;
mod saved;
mod saved_position;
mod toolkit;
mod tree;

pub use cursor::{BoardSnapshot, Cursor, Move};
pub use node::Node;
pub use position::{IllegalMove, Position};
pub use saved::RestoreError;
pub use toolkit::{Checked, Toolkit};
