//! What must be done about the faulty games, for the summary and the page.

use serde::Serialize;

use crate::commands::validate::ValidationSummary;
use crate::record::diagnostic::text::{Counted, grouped};
use crate::record::diagnostic::{Remedy, Severity};

/// The games that have one remedy for their worst finding.
#[derive(Serialize)]
pub struct NextStep {
    /// Such as `12 games (3 invalid)`.
    pub games: String,
    pub remedy: &'static str,
    pub what: &'static str,
    pub command: Option<String>,
}

/// In the order that they are best taken. `paths` are the inputs, as a shell takes them.
pub fn next_steps(summary: &ValidationSummary, paths: &str) -> Vec<NextStep> {
    let steps = [
        (Remedy::Fix, "that sgfkit can repair", Some(format!("sgfkit fix {paths} --out-dir fixed"))),
        (Remedy::Mend, "with a miscopied move", Some(format!("sgfkit mend {paths}"))),
        (Remedy::Edit, "for a person to look at", None),
        (Remedy::None, "with nothing to be done", None),
    ];
    let step = |(remedy, what, command): (Remedy, _, _)| {
        let count = |severity| summary.remedies.get(&(remedy, severity)).copied().unwrap_or(0);
        let games = match (count(Severity::Error), count(Severity::Warning)) {
            (0, 0) => return None,
            (errors, warned) if errors == 0 || warned == 0 => Counted(errors + warned, "game").to_string(),
            (errors, warned) => format!("{} ({} invalid)", Counted(errors + warned, "game"), grouped(errors)),
        };
        Some(NextStep { games, remedy: remedy.name(), what, command })
    };
    steps.into_iter().filter_map(step).collect()
}
