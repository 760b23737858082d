//! Counts the files that a run passes over, so that no game is left out in silence.

use std::collections::BTreeMap;
use std::io::Read;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::kind;

/// A longer list of warnings or extensions would bury the summary.
const MOST_LISTED: usize = 10;
/// A file's first bytes show whether it is a record or an archive. A tar header has this many.
const HEAD_BYTES: u64 = 512;

/// The files in folders and archives that were not read. Clones share one count.
#[derive(Clone, Debug, Default)]
pub struct Skipped {
    places: Arc<Mutex<Places>>,
    is_reported: Arc<AtomicBool>,
}

/// By the name of each folder or archive, and the number of each section of it that is read apart.
type Places = BTreeMap<(String, usize), SkippedFiles>;

/// What was passed over in one folder or archive.
#[derive(Debug, Default)]
pub(super) struct SkippedFiles {
    by_extension: BTreeMap<String, u64>,
    links: u64,
    warnings: Vec<String>,
    warning_count: usize,
}

impl SkippedFiles {
    /// `name` is the path as reports show it. `content` is only read if the name says nothing.
    pub fn add(&mut self, name: &str, content: impl Read) {
        let file_name = kind::base_name(name);
        *self.by_extension.entry(kind::extension(file_name)).or_default() += 1;
        let head = || {
            let mut head = Vec::new();
            _ = content.take(HEAD_BYTES).read_to_end(&mut head);
            head
        };
        // The attribute files of macOS are named after a record, so only their content can tell.
        let telling_name = if file_name.starts_with("._") { "" } else { file_name };
        if let Some(reason) = kind::may_hold_games(telling_name, head) {
            self.warn(format!("{name} was skipped, but {reason}"));
        }
    }

    /// A link in an archive holds no bytes of its own.
    pub fn add_link(&mut self) {
        self.links += 1;
    }

    pub fn warn(&mut self, warning: String) {
        self.warning_count += 1;
        if self.warnings.len() < MOST_LISTED {
            self.warnings.push(warning);
        }
    }
}

impl Skipped {
    /// Replaces what an earlier pass over the same folder or archive found.
    pub(super) fn set(&self, place: &str, section: usize, files: SkippedFiles) {
        if !files.by_extension.is_empty() || files.links > 0 || files.warning_count > 0 {
            self.places().insert((place.to_owned(), section), files);
        }
    }

    /// Whether there is nothing to say.
    pub fn is_empty(&self) -> bool {
        self.places().is_empty()
    }

    /// Only the first caller gets true, so that a run that reads twice reports once.
    pub fn claim_report(&self) -> bool {
        !self.is_reported.swap(true, Ordering::Relaxed)
    }

    fn places(&self) -> MutexGuard<'_, Places> {
        self.places.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Skipped {
    /// Of what may hold games.
    pub fn warnings(&self) -> Vec<String> {
        let places = self.places();
        let warnings = places.values().flat_map(|files| &files.warnings).take(MOST_LISTED);
        let mut lines: Vec<_> = warnings.cloned().collect();
        let unlisted = places.values().map(|files| files.warning_count).sum::<usize>() - lines.len();
        if unlisted > 0 {
            lines.push(format!("{unlisted} more of the skipped files may hold games"));
        }
        lines
    }

    /// How many files and links were skipped.
    pub fn counts(&self) -> Vec<String> {
        let places = self.places();
        let mut counts = BTreeMap::<&str, u64>::new();
        for (extension, count) in places.values().flat_map(|files| &files.by_extension) {
            *counts.entry(extension).or_default() += count;
        }
        let mut lines = Vec::from_iter(count_line(counts.into_iter().collect()));
        match places.values().map(|files| files.links).sum::<u64>() {
            0 => {}
            1 => lines.push("1 link in an archive was skipped".to_owned()),
            links => lines.push(format!("{links} links in archives were skipped")),
        }
        lines
    }
}

fn count_line(mut counts: Vec<(&str, u64)>) -> Option<String> {
    let sum = |counts: &[(&str, u64)]| counts.iter().map(|(_, count)| count).sum::<u64>();
    let subject = match sum(&counts) {
        0 => return None,
        1 => "1 other file was".to_owned(),
        total => format!("{total} other files were"),
    };
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let (listed, rest) = counts.split_at(counts.len().min(MOST_LISTED));
    let part = |&(extension, count): &(&str, u64)| match extension {
        "" => format!("{count} without an extension"),
        _ => format!("{count} .{extension}"),
    };
    let others = (!rest.is_empty()).then(|| format!("{} of other kinds", sum(rest)));
    Some(format!("{subject} skipped: {}", listed.iter().map(part).chain(others).collect::<Vec<_>>().join(", ")))
}
