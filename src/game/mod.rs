//! All that can be done with one game, or two. Each module imports only those above it.

pub mod engine;

pub mod score;

pub mod check;

mod read;

pub mod edit;

pub mod mistakes;

pub mod compare;

pub mod merge;

pub mod search;

pub mod mend;

pub mod draw;

pub use read::*;
