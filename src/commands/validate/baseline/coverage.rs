//! What a run looked for. It can say nothing of the other entries.

use std::path::{Path, PathBuf};

use super::file::{Allowance, KnownFinding};
use super::{Baseline, on_disk};
use crate::corpus::Profiles;
use crate::corpus::input::{Inputs, relative_name};
use crate::record::diagnostic::Code;

pub struct Coverage<'a> {
    pub inputs: &'a Inputs,
    pub profiles: &'a Profiles,
    /// False if a shard, a filter or the search for duplicates left some games out. Any entry may be of one of those.
    pub has_all_games: bool,
    pub checks_scores: bool,
    pub checks_duplicates: bool,
    pub finds_similar: bool,
    /// What the games were also compared with.
    pub against: &'a [PathBuf],
}

impl Baseline {
    /// Whether the run would have found this, if it were still there.
    pub(super) fn was_looked_for(&self, known: &KnownFinding, allowance: &Allowance, run: &Coverage<'_>) -> bool {
        let Ok(code) = known.fault.code.parse::<Code>() else { return false };
        let path = self.folder.join(&known.file).to_string_lossy().into_owned();
        let name = relative_name(&path, &self.here, &self.here).unwrap_or(path);
        let profile = run.profiles.for_file(&name);
        let policy = &profile.policy;
        let is_checked = match code {
            Code::ResultMismatch | Code::KomiMismatch | Code::EngineFailed => run.checks_scores,
            Code::DuplicateGame => run.checks_duplicates && self.was_compared(known, allowance, run),
            Code::MissingProperty => policy.required.contains(&known.fault.subject),
            Code::DisallowedValue => !(policy.sizes.is_empty() && policy.komi.is_empty() && policy.rules.is_empty()),
            Code::UnlistedPlayer => policy.lists_players,
            _ => true,
        };
        is_checked
            && run.has_all_games
            && profile.levels.resolve(code, code.severity()).is_some()
            && !run.inputs.is_excluded(&name, 0)
            && self.was_reached(known, run)
    }

    /// A file that is gone says nothing if its game may have moved, and the run did not go through its folder.
    fn was_reached(&self, known: &KnownFinding, run: &Coverage<'_>) -> bool {
        let file = on_disk(&known.file);
        match self.read.get(file) {
            Some(&is_whole) => is_whole,
            None => self.find(file).is_none() && (known.fingerprint.is_none() || self.lies_in(file, &run.inputs.paths)),
        }
    }

    /// Older entries do not say which record was the other one, or whether it was only similar.
    fn was_compared(&self, known: &KnownFinding, allowance: &Allowance, run: &Coverage<'_>) -> bool {
        let is_gone = |file| self.find(file).is_none();
        let is_seen = |file| self.read.contains_key(file) || self.lies_in(file, run.against);
        match allowance.of.as_deref().map(on_disk) {
            _ if is_gone(on_disk(&known.file)) => true,
            Some(other) if is_gone(other) => self.lies_in(other, &run.inputs.paths) || self.lies_in(other, run.against),
            Some(other) => is_seen(other) && (run.finds_similar || !allowance.similar),
            None => run.finds_similar && self.lies_in(on_disk(&known.file), &run.inputs.paths),
        }
    }

    fn lies_in(&self, file: &str, paths: &[PathBuf]) -> bool {
        let holds = |path: &Path| relative_name(file, &self.here.join(path), &self.folder).is_some();
        paths.iter().any(|path| holds(path))
    }
}
