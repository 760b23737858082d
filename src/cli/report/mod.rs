//! Everything that is formatted for people or programs. The library alone only draws boards.

pub mod changes;
pub mod codes;
pub mod columns;
pub mod difference;
pub mod findings;
pub mod html;
pub mod listing;
pub mod mend;
pub mod search;
pub mod selection;
pub mod stats;
