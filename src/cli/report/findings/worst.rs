//! The most severe findings of a run, for formats whose readers take only so many.

use super::sentence;
use crate::commands::validate::CheckedGame;
use crate::record::diagnostic::{Code, Severity};
use crate::record::raw::Origin;

/// A finding with all that is needed to write it after the run.
pub struct KeptFinding {
    pub file: String,
    pub origin: Origin,
    pub severity: Severity,
    pub code: Code,
    pub sentence: String,
}

/// The first findings of each severity, and how many there were in all.
pub struct Worst {
    /// How many of each severity are kept.
    limit: usize,
    kept: [Vec<KeptFinding>; 3],
    counts: [u64; 3],
}

impl Worst {
    pub fn new(limit: usize) -> Worst {
        Worst { limit, kept: Default::default(), counts: [0; 3] }
    }

    pub fn add(&mut self, game: &CheckedGame) {
        for finding in &game.findings {
            self.counts[finding.severity as usize] += 1;
            let kept = &mut self.kept[finding.severity as usize];
            if kept.len() < self.limit {
                kept.push(KeptFinding {
                    file: game.source.name.trim_start_matches("./").to_owned(),
                    origin: finding.origin,
                    severity: finding.severity,
                    code: finding.code,
                    sentence: sentence(game, finding),
                });
            }
        }
    }

    pub fn of(&self, severity: Severity) -> &[KeptFinding] {
        &self.kept[severity as usize]
    }

    /// Errors first, and otherwise in the order of the input.
    pub fn iter(&self) -> impl Iterator<Item = &KeptFinding> {
        self.kept.iter().rev().flatten()
    }

    pub fn count(&self, severity: Severity) -> u64 {
        self.counts[severity as usize]
    }

    pub fn total(&self) -> u64 {
        self.counts.iter().sum()
    }
}
