//! Everything that is formatted for people or programs.

pub mod codes;
pub mod findings;
mod output;
pub mod rows;
pub mod scores;
mod table;
pub mod text;

pub use output::Output;
pub use table::{Encoder, Number, TableFormat, TableStyle};
