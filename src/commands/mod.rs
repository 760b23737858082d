//! A module for each command, and one for training batches. None imports another.

pub mod dedupe;
pub mod diff;
pub mod edit;
pub mod export;
pub mod fix;
pub mod mend;
pub mod merge;
pub mod positions;
pub mod review;
pub mod score;
pub mod search;
pub mod select;
pub mod stats;
pub mod validate;
