//! Whether a file that games would take the place of may go.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use encoding_rs::Encoding;

use super::covering::OldReview;
use super::shelf::Shelf;
use crate::record::raw::with_slashes;

/// When a file of the same name is replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replaces {
    Never,
    /// If the new one says all that it said.
    WithoutLoss(OldReview),
    Always,
}

/// The files that stay beside the new ones which were to replace them.
#[derive(Default)]
pub struct KeptFiles {
    pub count: u64,
    listed: Vec<String>,
}

impl KeptFiles {
    /// More would drown the summary.
    const MOST_LISTED: usize = 10;

    pub(super) fn add(&mut self, old: &Path, loss: &str, new: &Path) {
        self.count += 1;
        if self.listed.len() < KeptFiles::MOST_LISTED {
            let [old, new] = [old, new].map(|path| with_slashes(path.display().to_string()));
            self.listed
                .push(format!("{old} stays, for it has {loss} that the new file lacks or changes; that is {new}"));
        }
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let more = self.count - self.listed.len() as u64;
        self.listed.iter().cloned().chain((more > 0).then(|| format!("so do {more} more files")))
    }
}

/// The first thing that `old` has and the `new` files lack, in words that follow `it has`.
pub fn first_loss(
    old: &Path,
    new: &[&Path],
    encoding: Option<&'static Encoding>,
    review: OldReview,
) -> io::Result<Option<String>> {
    // A second run mostly writes what the first did.
    if matches!(new, [only] if have_same_bytes(old, only).unwrap_or(false)) {
        return Ok(None);
    }
    let mut shelf = Shelf::default();
    new.iter().try_for_each(|path| shelf.add_file(path, encoding))?;
    shelf.first_loss(old, encoding, review)
}

fn have_same_bytes(first: &Path, second: &Path) -> io::Result<bool> {
    if first.metadata()?.len() != second.metadata()?.len() {
        return Ok(false);
    }
    let [mut first, mut second] = [File::open(first)?, File::open(second)?].map(BufReader::new);
    loop {
        let (one, other) = (first.fill_buf()?, second.fill_buf()?);
        let length = one.len().min(other.len());
        if length == 0 || one[..length] != other[..length] {
            return Ok(one.is_empty() && other.is_empty());
        }
        first.consume(length);
        second.consume(length);
    }
}
