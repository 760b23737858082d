//! From bytes to a replayed record. A game passes through these modules in their order.

pub mod diagnostic;

pub mod sgf;

pub mod import;

pub mod raw;

pub mod charset;

mod interpret;

pub mod replay;

pub use interpret::*;
