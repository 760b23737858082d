//! What the commands share: inputs, outputs and tables.

mod accounting;
pub mod archives;
mod damage;
mod keeper;
mod parts;
mod players;
mod replacing;
mod runs;
mod safety;
pub mod tables;
mod threads;
