//! What a run that has lost its engine says about going on.

use super::ReviewOptions;
use crate::corpus::output::Target;
use crate::corpus::rewriting::RewriteOptions;
use crate::corpus::{RunError, Setting};
use crate::record::diagnostic::text::Counted;

/// How far the run has come, in games.
pub struct Stoppage {
    pub done: u64,
    pub left: u64,
    /// A game that is left has as deep a review, so only a forced run would send it.
    pub leaves_old_review: bool,
}

impl Stoppage {
    /// The output must have been finished.
    pub fn explain(&self, failure: &RunError, options: &ReviewOptions, rewriting: &RewriteOptions) -> RunError {
        let can_be_read_again = match &rewriting.target {
            _ if rewriting.is_dry() => false,
            Target::File(file) => file.as_os_str() != "-" && file.is_file(),
            _ => true,
        };
        let (outlook, setting) = match (can_be_read_again, options.is_forced) {
            (false, _) => ("no file has them, so another run starts over", None),
            (true, false) => ("the same command goes on from here", None),
            (true, true) if self.leaves_old_review => {
                ("a forced review starts over, and any other leaves the old reviews that are as deep", None)
            }
            (true, true) => ("a forced review starts over", Some(Setting::Force)),
        };
        let [done, left] = [self.done, self.left].map(|games| Counted(games, "game"));
        let kept = if can_be_read_again { " and kept" } else { "" };
        let error = RunError::new(failure.kind(), format!("{failure}. {done} reviewed{kept}, {left} to go; {outlook}"));
        setting.into_iter().fold(error, RunError::about)
    }
}
