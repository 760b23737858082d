//! The table of codes, and the checks that raise them.

pub mod baseline;
mod code;
mod finding;
pub mod play;
mod policy;
pub mod properties;
pub mod result;

pub use code::Code;
pub use finding::{Excerpt, Finding, Findings, Level, Levels, Place, Severity, Verdict};
pub use policy::Policy;
