//! What has changed in a git repository since a revision, and what the files held then.

mod git;
mod since;

use git::Git;
pub(super) use git::GitError;
pub use since::Since;

use std::collections::{BTreeMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use super::input::{os_string, volume_number};

/// All its paths start from the top of the working tree.
pub struct History {
    git: Git,
    /// What the commit has.
    entries: BTreeMap<PathBuf, Entry>,
    /// What differs from that now, or is new.
    changed: HashSet<PathBuf>,
    ignored: HashSet<PathBuf>,
}

enum Entry {
    /// With its blob.
    File(String),
    Link,
    Submodule,
}

fn names(listing: &[u8]) -> impl Iterator<Item = &[u8]> {
    listing.split(|&byte| byte == 0).filter(|name| !name.is_empty())
}

/// With the links among its folders resolved, as far as those exist.
fn real_place(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let real = |folder: &Path| Some(folder.canonicalize().ok()?.join(path.strip_prefix(folder).ok()?));
    path.ancestors().skip(usize::from(!path.is_dir())).find_map(real).unwrap_or(path)
}

impl History {
    /// Of the repository that holds `path`, since the merge base of the revision and HEAD.
    pub fn open(path: &Path, revision: &str) -> Result<History, GitError> {
        let place = real_place(path);
        // Where a hook has named the repository, git takes the working directory for its top.
        let folder = place.ancestors().find(|folder| folder.is_dir()).filter(|_| std::env::var_os("GIT_DIR").is_none());
        let git = Git::around(folder.unwrap_or(Path::new(".")))?;
        let commit = git.merge_base(revision)?;
        let paths = |words: &[&str]| -> Result<HashSet<PathBuf>, GitError> {
            Ok(names(&git.run(words)?).map(|name| os_string(name).into()).collect())
        };
        let mut changed =
            paths(&["diff", "--name-only", "--no-renames", "--ignore-submodules=none", "-z", &commit, "--"])?;
        changed.extend(paths(&["ls-files", "--others", "--exclude-standard", "-z"])?);
        // The first volume stands for a split archive.
        let is_volume = |path: &&PathBuf| volume_number(path.as_os_str().as_encoded_bytes()).is_some();
        changed.extend(changed.iter().filter(is_volume).map(|path| path.with_extension("001")).collect::<Vec<_>>());
        let entry = |line: &[u8]| {
            let (about, name) = line.split_at(memchr::memchr(b'\t', line)?);
            let entry = match str::from_utf8(about).ok()?.split(' ').collect::<Vec<_>>()[..] {
                ["120000", ..] => Entry::Link,
                [_, "blob", blob] => Entry::File(blob.to_owned()),
                _ => Entry::Submodule,
            };
            Some((os_string(&name[1..]).into(), entry))
        };
        Ok(History {
            entries: names(&git.run(&["ls-tree", "-r", "-z", &commit])?).filter_map(entry).collect(),
            ignored: paths(&["ls-files", "--others", "--ignored", "--exclude-standard", "--directory", "-z"])?,
            changed,
            git,
        })
    }

    /// `None` outside the repository.
    fn inside(&self, real: &Path) -> Option<PathBuf> {
        real.strip_prefix(&self.git.top).ok().map(Path::to_owned)
    }

    fn place(&self, path: &Path) -> Option<PathBuf> {
        self.inside(&real_place(path))
    }

    /// Where a path leads, if it is a link.
    fn target(&self, path: &Path) -> Option<PathBuf> {
        self.inside(&path.canonicalize().ok().filter(|_| path.is_symlink())?)
    }

    fn is_touched(&self, place: &Path) -> bool {
        place.ancestors().any(|place| self.changed.contains(place))
    }

    pub fn is_ignored(&self, path: &Path) -> bool {
        self.place(path).is_some_and(|place| place.ancestors().any(|place| self.ignored.contains(place)))
    }

    /// Whether git knows a file to be as it was. So it is false for any doubt, and outside the repository.
    pub fn is_unchanged(&self, path: &Path) -> bool {
        let as_named = std::path::absolute(path).ok().and_then(|path| self.inside(&path));
        if as_named.as_ref().is_some_and(|place| self.is_touched(place)) {
            return false;
        }
        let is_file = |place: &PathBuf| matches!(self.entries.get(place), Some(Entry::File(_)));
        let is_known = |place: PathBuf| {
            let is_submodule = |folder| matches!(self.entries.get(folder), Some(Entry::Submodule));
            !self.is_touched(&place) && (is_file(&place) || place.ancestors().any(is_submodule))
        };
        as_named.as_ref().is_some_and(is_file)
            || path.canonicalize().ok().and_then(|real| self.inside(&real)).is_some_and(is_known)
    }

    /// Whether a file has been changed, added or deleted.
    pub fn has_changed(&self, path: &Path) -> bool {
        self.changed_place(path).is_some()
    }

    fn changed_place(&self, path: &Path) -> Option<PathBuf> {
        self.place(path).into_iter().chain(self.target(path)).find(|place| self.changed.contains(place))
    }

    /// A file as it was. One that git does not follow is read as it is.
    pub fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let Some(place) = self.changed_place(path) else { return std::fs::read(path) };
        let content = self.contents(&[place]).map_err(io::Error::other)?.pop().flatten();
        content.ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    /// What each of these held, if it was a file. The volumes of a split archive are joined.
    fn contents(&self, places: &[PathBuf]) -> Result<Vec<Option<Vec<u8>>>, GitError> {
        let blob = |place: &Path| match self.entries.get_key_value(place)? {
            (place, Entry::File(blob)) => Some((blob.as_str(), place.as_path())),
            _ => None,
        };
        let blobs = |place: &PathBuf| match volume_number(place.as_os_str().as_encoded_bytes()) {
            Some(_) => (1..).map_while(|number| blob(&place.with_extension(format!("{number:03}")))).collect(),
            None => Vec::from_iter(blob(place)),
        };
        let parts: Vec<_> = places.iter().map(blobs).collect();
        let mut contents = self.git.contents(&parts.concat())?.into_iter();
        let joined = |count| contents.by_ref().take(count).reduce(|whole, part| [whole, part].concat());
        Ok(parts.iter().map(Vec::len).map(joined).collect())
    }

    /// What was at or below a path and has changed since, each with its place and the name that the path gives it.
    fn changed_below(&self, path: &Path) -> impl Iterator<Item = (&PathBuf, PathBuf, &Entry)> {
        let tops = self.place(path).filter(|top| self.changed.contains(top)).or(self.target(path)).or(self.place(path));
        tops.into_iter().flat_map(move |top| {
            let below = self.entries.range(top.clone()..).map_while(move |(place, entry)| {
                let rest = place.strip_prefix(&top).ok()?;
                Some((place, if rest == Path::new("") { path.to_owned() } else { path.join(rest) }, entry))
            });
            below.filter(|(place, ..)| self.changed.contains(*place))
        })
    }
}
