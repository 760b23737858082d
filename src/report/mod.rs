//! Everything that is formatted for people or programs.

pub mod board;
pub mod changes;
pub mod codes;
pub mod duplicates;
pub mod findings;
pub mod html;
mod output;
pub mod rows;
pub mod scores;
pub mod stats;
mod table;
pub mod text;

pub use output::Output;
pub use table::{Encoder, Number, TableFormat, TableStyle};
