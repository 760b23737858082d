//! What can be wrong with a record: the table of codes, and the findings that every layer reports.

mod code;
mod finding;
pub mod suggest;
pub mod text;

pub use code::{Code, ParseCodeError, Remedy};
pub use finding::{Excerpt, Findings, Level, Levels, Place, RawFinding, Severity, Verdict};
