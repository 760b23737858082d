//! The checks that a record is put through once it has been read.

mod header;
pub mod play;
mod policy;
pub mod problem;
pub mod properties;
pub mod result;

pub use policy::{Policy, is_placeholder};
