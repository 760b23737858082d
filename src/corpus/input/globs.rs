//! Patterns that pick paths, as in `.gitignore`.

use std::path::{Component, Path, PathBuf, is_separator};

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};

use super::InputError;
use crate::record::raw::with_slashes;

#[derive(Clone, Debug)]
pub struct Globs {
    set: GlobSet,
    /// The folder that patterns with a slash start from, and the working directory.
    anchor: Option<(PathBuf, PathBuf)>,
}

impl Globs {
    /// Without a `base`, a pattern may match at any depth.
    pub fn new(patterns: &[String], base: Option<&Path>) -> Result<Globs, InputError> {
        let mut set = GlobSetBuilder::new();
        for pattern in patterns {
            let slashed = with_slashes(pattern.clone());
            let bare = slashed.trim_start_matches("./").trim_end_matches('/');
            let glob = match base {
                Some(_) if bare.contains('/') => bare.trim_start_matches('/').to_owned(),
                None if bare.starts_with('/') => bare.to_owned(),
                _ => format!("**/{bare}"),
            };
            let built = GlobBuilder::new(&glob).literal_separator(true).build();
            set.add(built.map_err(|error| InputError::Pattern(pattern.clone(), error))?);
        }
        let anchor = base.map(|base| std::env::current_dir().map(|here| (tidy(&here.join(base)), here))).transpose()?;
        let set = set.build().map_err(|error| InputError::Pattern(patterns.join(", "), error))?;
        Ok(Globs { set, anchor })
    }

    /// Whether the path matches, or one of the folders or archives that it names after offset `from`.
    pub fn matches(&self, name: &str, from: usize) -> bool {
        if self.set.is_empty() {
            return false;
        }
        let relative = self.anchor.as_ref().and_then(|(base, here)| relative_name(name, base, here));
        let (name, from) = relative.as_deref().map_or((name, from), |relative| (relative, 0));
        let ends = name.match_indices(is_separator).map(|(at, _)| at).filter(|&at| at >= from).chain([name.len()]);
        ends.map(|end| name[..end].trim_end_matches('!')).any(|prefix| self.set.is_match(prefix))
    }
}

/// `name`, which starts from `here`, as seen from `base`. `None` if it is not below `base`.
pub fn relative_name(name: &str, base: &Path, here: &Path) -> Option<String> {
    let path = tidy(&here.join(name));
    let parts: Vec<_> = path.strip_prefix(tidy(base)).ok()?.iter().map(|part| part.to_string_lossy()).collect();
    Some(parts.join("/"))
}

/// Resolves `.` and `..` without asking the file system, for archive members are not on it.
fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => _ = tidy.pop(),
            part => tidy.push(part),
        }
    }
    tidy
}
