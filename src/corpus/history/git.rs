//! Runs the `git` command.

use std::ffi::OsStr;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::corpus::input::os_string;

#[derive(Debug, thiserror::Error)]
pub(crate) enum GitError {
    #[error("cannot run git, which must be installed to compare with a revision")]
    NotRun(#[source] io::Error),
    #[error("git {0} failed: {1}")]
    Failed(String, String),
    #[error("this clone has no revision `{0}`; fetch it. {CURE}")]
    NoRevision(String),
    #[error("this clone is too shallow to tell where HEAD parted from `{0}`. {CURE}")]
    TooShallow(String),
    #[error("HEAD and `{0}` have no commit in common")]
    Unrelated(String),
}

const CURE: &str = "`git fetch --unshallow` fetches the history of a shallow clone, as does `fetch-depth: 0` for \
    GitHub's checkout, or `GIT_DEPTH: 0` on GitLab";

/// How the blob of a file starts whose content Git LFS keeps.
const LFS_POINTER: &[u8] = b"version https://git-lfs";

pub struct Git {
    /// The real path of the working tree.
    pub top: PathBuf,
}

impl Git {
    /// The repository that a folder is in.
    pub fn around(folder: &Path) -> Result<Git, GitError> {
        let top = Git { top: folder.to_owned() }.run(&["rev-parse", "--show-toplevel"])?;
        let top = PathBuf::from(os_string(top.strip_suffix(b"\n").unwrap_or(&top)));
        Ok(Git { top: top.canonicalize().unwrap_or(top) })
    }

    pub fn run(&self, words: &[impl AsRef<OsStr>]) -> Result<Vec<u8>, GitError> {
        self.pipe(words, &[])
    }

    fn pipe(&self, words: &[impl AsRef<OsStr>], input: &[u8]) -> Result<Vec<u8>, GitError> {
        let mut command = Command::new("git");
        command.args(words).current_dir(&self.top).env("GIT_OPTIONAL_LOCKS", "0");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().map_err(GitError::NotRun)?;
        let stdin = child.stdin.take();
        let output = std::thread::scope(|scope| {
            // If git stops reading, its status says why.
            scope.spawn(|| stdin.map(|mut stdin| stdin.write_all(input)));
            child.wait_with_output().map_err(GitError::NotRun)
        })?;
        let said = || String::from_utf8_lossy(&output.stderr).trim().trim_start_matches("fatal: ").to_owned();
        let name = || words[0].as_ref().to_string_lossy().into_owned();
        if output.status.success() { Ok(output.stdout) } else { Err(GitError::Failed(name(), said())) }
    }

    fn line(&self, words: &[&str]) -> Result<String, GitError> {
        self.run(words).map(|line| String::from_utf8_lossy(&line).trim().to_owned())
    }

    /// The commit at which HEAD parted from a revision.
    pub fn merge_base(&self, revision: &str) -> Result<String, GitError> {
        let commit = self.line(&["rev-parse", "--verify", "--quiet", "--end-of-options", revision]);
        let commit = commit.map_err(|_| GitError::NoRevision(revision.to_owned()))?;
        self.line(&["merge-base", "--end-of-options", &commit, "HEAD"]).or_else(|error| {
            Err(match (self.line(&["rev-parse", "--is-shallow-repository"])?.as_str(), error) {
                ("true", _) => GitError::TooShallow(revision.to_owned()),
                (_, GitError::Failed(_, said)) if said.is_empty() => GitError::Unrelated(revision.to_owned()),
                (_, error) => error,
            })
        })
    }

    /// The content of files, each given by its blob and its path from the top.
    pub fn contents(&self, files: &[(&str, &Path)]) -> Result<Vec<Vec<u8>>, GitError> {
        let asked: String = files.iter().flat_map(|(blob, _)| [blob, "\n"]).collect();
        let answer = self.pipe(&["cat-file", "--batch"], asked.as_bytes())?;
        let mut rest = &answer[..];
        let mut next = || {
            let (heading, after) = rest.split_at(memchr::memchr(b'\n', rest)? + 1);
            let length: usize = str::from_utf8(heading).ok()?.trim().rsplit(' ').next()?.parse().ok()?;
            rest = after.get(length + 1..)?;
            Some(&after[..length])
        };
        let content = |&(blob, path): &(&str, &Path)| match next() {
            Some(pointer) if pointer.starts_with(LFS_POINTER) => self.run(&[
                "cat-file".as_ref(),
                "--filters".as_ref(),
                "--path".as_ref(),
                path.as_os_str(),
                blob.as_ref(),
            ]),
            Some(bytes) => Ok(bytes.to_vec()),
            None => Err(GitError::Failed("cat-file".to_owned(), format!("the old {} is missing", path.display()))),
        };
        files.iter().map(content).collect()
    }
}
