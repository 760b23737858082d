//! Remembers the archives that could not be read whole, for any number of games may be missing from the run.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::record::diagnostic::text::harmless;

/// More would bury the message; `validate` lists them all.
const MOST_LISTED: usize = 10;

/// Each archive on disk with its first fault. Clones share one list.
#[derive(Clone, Debug, Default)]
pub struct DamagedArchives(Arc<Mutex<BTreeMap<String, String>>>);

impl DamagedArchives {
    /// `name` is that of the archive or of its member.
    pub(crate) fn add(&self, name: &str, fault: &str) {
        let (archive, fault) = match name.split_once("!/") {
            Some((archive, member)) => (archive, format!("{member}: {fault}")),
            None => (name, fault.to_owned()),
        };
        self.archives().entry(archive.to_owned()).or_insert(fault);
    }

    pub fn is_empty(&self) -> bool {
        self.archives().is_empty()
    }

    fn archives(&self) -> MutexGuard<'_, BTreeMap<String, String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Display for DamagedArchives {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let archives = self.archives();
        let mut listed: Vec<_> =
            archives.iter().take(MOST_LISTED).map(|(name, fault)| format!("{name} ({fault})")).collect();
        if archives.len() > MOST_LISTED {
            listed.push(format!("{} more", archives.len() - MOST_LISTED));
        }
        write!(f, "games may be missing, for not all could be read of {}", harmless(&listed.join(", ")))
    }
}

impl std::error::Error for DamagedArchives {}
