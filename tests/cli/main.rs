//! Tests through the real binary.

mod archives;
mod ci;
mod codes;
mod dedupe;
mod dialects;
mod docs;
mod engine;
mod export;
mod fix;
mod limits;
mod random;
mod rules;
mod runs;
mod score;
mod select;
mod show;
mod stats;
mod support;
mod syntax;
