//! What must be done about the faulty games, for the summary and the page.

use serde::Serialize;

use crate::commands::validate::ValidationSummary;
use crate::record::diagnostic::text::{Counted, grouped};
use crate::record::diagnostic::{Code, Remedy, Severity};

/// The games that have one remedy for their worst finding.
#[derive(Serialize)]
pub struct NextStep {
    /// Such as `12 games (3 invalid)`.
    pub games: String,
    pub remedy: &'static str,
    pub what: &'static str,
    pub command: Option<String>,
    /// What to know before taking it.
    pub caution: Option<&'static str>,
}

/// In the order that they are best taken. `paths` are the inputs, as a shell takes them.
pub fn next_steps(summary: &ValidationSummary, paths: &str) -> Vec<NextStep> {
    // Inside the archive, the copies would be read with it from then on.
    let out_dir = if paths.split(' ').any(|path| path == "." || path == "./") { "../fixed" } else { "fixed" };
    let has_cut_games = summary.findings.keys().any(|&(_, code)| code == Code::CutOff);
    let has_repairs = summary.remedies.keys().any(|&(remedy, _)| remedy == Remedy::Fix);
    let steps = [
        (Remedy::Fix, "that sgfkit can repair", Some(format!("sgfkit fix {paths} --out-dir {out_dir}"))),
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
        let caution = match remedy {
            Remedy::Fix if has_cut_games => {
                Some("A game that is cut off keeps only the moves that it has. Fetch it again if you can.")
            }
            Remedy::Edit if has_repairs => {
                Some("Use the originals, for a repair moves what it cannot read into the game comment.")
            }
            _ => None,
        };
        Some(NextStep { caution, games, remedy: remedy.name(), what, command })
    };
    steps.into_iter().filter_map(step).collect()
}
