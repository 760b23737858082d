//! Compares two whole records by what they say, node by node and whatever the properties are.
//!
//! Both are first given the form that `fix` would give them. So layout, charset, spelling and the order of properties
//! make no difference.

mod arrival;
mod changes;
pub mod dispute;
mod outline;
mod pairing;
mod statement;
mod turning;
mod wording;

pub use arrival::Arrival;
pub use changes::{ChangeKind, TreeChange};
pub use outline::{Outline, OutlineNode, by_name};
pub use pairing::{pair, pair_siblings};
pub use statement::{Statement, beyond, plain_line};
