//! Joins files that have commentaries of the same games. It is also git's merge driver.

mod file;

use file::{NotMerged, Records, merge_files};

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::corpus::output::{Output, Target, check_distinct};
use crate::corpus::{Corpus, CorpusOptions, RunError, RunErrorKind};
use crate::game::Profile;
use crate::game::merge::{Unmergeable, both_sides, merge_lines};

/// What [`merge`] starts from, and where it writes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MergeOptions {
    /// The file that all the others started from. Without one, the result is their union.
    pub base: Option<PathBuf>,
    /// A file, or in place of the first. By default nothing is written.
    pub target: Target,
    /// The name that the files go by, for the overrides of the configuration and to tell their format.
    pub path: Option<PathBuf>,
}

/// What [`merge`] has made.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MergeSummary {
    /// Whether a person must still settle something. `validate` then fails the result.
    pub has_conflict: bool,
    /// Why the sides were not merged as trees, if they were not. The result then has them as git would have left them.
    pub not_as_trees: Option<String>,
}

/// Merges the files that are the `paths` of `files`, whose other fields say how they are read.
///
/// The result keeps the layout and the orientation of the first. With a base, a file that is merged in place has both
/// sides in it whatever goes wrong, as git expects.
///
/// # Errors
///
/// If a file cannot be read or written. Without a base, also if the files are no records that can be joined.
pub fn merge(files: CorpusOptions, options: &MergeOptions) -> Result<MergeSummary, RunError> {
    let [first_path, other_paths @ ..] = &files.paths.clone()[..] else {
        return Err(RunError::new(RunErrorKind::NoGames, "there is no file to merge"));
    };
    let output = match &options.target {
        Target::File(path) => {
            let mut inputs = files.paths.iter().chain(&options.base).filter(|_| path != Path::new("-"));
            inputs.try_for_each(|input| check_distinct(&[input, path]))?;
            Some(path)
        }
        Target::InPlace if first_path != Path::new("-") => Some(first_path),
        Target::Nowhere => None,
        _ => return Err(RunError::refused("a merge is written to one file")),
    };
    let is_in_place = matches!(options.target, Target::InPlace);
    let first = read(first_path)?;
    let others = other_paths.iter().map(|path| read(path)).collect::<Result<Vec<_>, _>>()?;
    let base = options.base.as_deref().map(read).transpose()?;
    let mut in_file = is_in_place.then(|| first.clone());
    let mut write = |bytes: &[u8]| {
        let Some(path) = output.filter(|_| in_file.as_deref() != Some(bytes)) else { return Ok(()) };
        in_file = Some(bytes.to_vec());
        let mut out = if is_in_place { Output::replacing(path, false)? } else { Output::for_games(Some(path))? };
        out.write_all(bytes)?;
        out.finish()
    };
    if let Some(base) = base.as_ref().filter(|_| is_in_place) {
        // Git takes whatever it finds there for the conflict, even if this process ends in the next moment.
        write(&others.iter().fold(first.clone(), |merged, other| merge_lines(base, &merged, other).0))?;
    }

    let outputs = Vec::from_iter(output.filter(|_| !is_in_place).cloned());
    let corpus = Corpus::open(CorpusOptions { paths: Vec::new(), outputs, ..files })?;
    let name = |path: &Path| options.path.as_deref().unwrap_or(path).to_string_lossy().into_owned();
    let profile = corpus.profiles().for_file(&name(first_path));
    let records = |path: &Path, bytes: &[u8]| Records::read(&name(path), bytes, &profile);
    let old =
        options.base.as_deref().zip(base.as_deref()).map(|(path, bytes)| records(path, bytes)).unwrap_or_default();
    let mut merger = Merger { own: records(first_path, &first), bytes: first, profile: &profile, is_in_place };
    let mut summary = MergeSummary::default();
    for (path, other) in other_paths.iter().zip(&others) {
        let Err((reason, is_marked)) = merger.add(&records(path, other), &old) else { continue };
        let Some(base) = &base else {
            return Err(RunError::refused(format!(
                "{} and {} cannot be joined: {reason}",
                first_path.display(),
                path.display()
            )));
        };
        if !is_marked {
            let (bytes, has_conflict) = match reason {
                NotMerged::Game(why) if why != Unmergeable::TooLarge => (both_sides(&merger.bytes, other), true),
                _ => merge_lines(base, &merger.bytes, other),
            };
            summary.has_conflict |= has_conflict;
            merger.own = records(first_path, &bytes);
            merger.bytes = bytes;
        }
        summary.has_conflict |= is_marked;
        summary.not_as_trees = Some(reason.to_string());
    }
    summary.has_conflict |= merger.own.conflicts > 0;
    if merger.bytes.is_empty() && base.is_none() {
        return Err(RunError::new(RunErrorKind::Refused, "the files hold no game"));
    }
    write(&merger.bytes)?;
    Ok(summary)
}

fn read(path: &Path) -> Result<Vec<u8>, RunError> {
    let mut bytes = Vec::new();
    let outcome = match path == Path::new("-") {
        true => io::stdin().read_to_end(&mut bytes),
        false => std::fs::File::open(path).and_then(|mut file| file.read_to_end(&mut bytes)),
    };
    outcome.map(|_| bytes).map_err(|error| {
        let kind = if error.kind() == io::ErrorKind::NotFound { RunErrorKind::NotFound } else { RunErrorKind::System };
        RunError::new(kind, format!("cannot read {}: {error}", path.display()))
    })
}

/// The first file, with the others that have been merged into it so far.
struct Merger<'a> {
    bytes: Vec<u8>,
    own: Records,
    profile: &'a Profile,
    is_in_place: bool,
}

impl Merger<'_> {
    /// The error also says whether the file has been merged all the same, with both records of a game between markers.
    fn add(&mut self, other: &Records, base: &Records) -> Result<(), (NotMerged, bool)> {
        if self.is_in_place && !self.own.is_plain_sgf {
            return Err((NotMerged::NotPlainSgf, false));
        }
        let merged = merge_files(&self.own, other, base).map_err(|reason| (reason, false))?;
        let read_back = Records::read("merged.sgf", &merged.bytes, self.profile);
        if read_back.len() != merged.games && read_back.conflicts == 0 {
            return Err((NotMerged::Unreadable, false));
        }
        (self.bytes, self.own) = (merged.bytes, read_back);
        merged.unmerged.map_or(Ok(()), |reason| Err((reason.into(), true)))
    }
}
