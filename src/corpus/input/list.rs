//! The paths that the user gives as a list or with wildcards.

use std::ffi::{OsStr, OsString};
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use glob::{MatchOptions, Pattern};

/// So much of a list shows what separates its paths.
const MOST_PATH_BYTES: u64 = 4096;

/// The paths of a list that has one a line, or NUL between them. Windows PowerShell writes it in UTF-16.
pub fn listed_paths(list: impl Read) -> io::Result<impl Iterator<Item = io::Result<PathBuf>>> {
    let mut list = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(list);
    let mut head = Vec::new();
    list.by_ref().take(MOST_PATH_BYTES).read_to_end(&mut head)?;
    let separator = if head.contains(&0) { 0 } else { b'\n' };
    let lines = BufReader::new(Cursor::new(head).chain(list)).split(separator);
    let lines = lines.filter(|line| !line.as_ref().is_ok_and(|line| line.trim_ascii().is_empty()));
    Ok(lines.map(|line| line.map(|line| listed_path(&line))))
}

/// Blanks and quotes around a path are left out, unless a file has that very name.
fn listed_path(line: &[u8]) -> PathBuf {
    // Lists that were joined have a byte order mark in the middle.
    let line = line.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(line);
    let line = line.strip_suffix(b"\r").unwrap_or(line);
    let path = |bytes: &[u8]| PathBuf::from(os_string(bytes));
    let plain = match line.trim_ascii() {
        [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] => inner,
        bare => bare,
    };
    if plain == line {
        return path(line);
    }
    // Windows only adds the quotes, and git also escapes what is inside.
    let readings = [path(line), path(plain), path(&without_escapes(plain))];
    readings.into_iter().find(|path| path.symlink_metadata().is_ok()).unwrap_or_else(|| path(plain))
}

/// Git writes each byte beyond ASCII in octal, and puts a backslash before a quote or a backslash.
fn without_escapes(mut rest: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    loop {
        let (byte, length) = match *rest {
            [b'\\', high @ b'0'..=b'3', middle @ b'0'..=b'7', low @ b'0'..=b'7', ..] => {
                ((high - b'0') * 64 + (middle - b'0') * 8 + (low - b'0'), 4)
            }
            [b'\\', byte @ (b'"' | b'\\'), ..] => (byte, 2),
            [byte, ..] => (byte, 1),
            [] => return bytes,
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
}

/// Puts its matches in the place of each path that has `*` or `?` and is no file, for the shells of Windows do not.
///
/// Only paths are expanded. To expand the whole command line would make inputs of the matches of `--exclude *.gib`.
pub fn with_wildcards_expanded(paths: &[PathBuf]) -> Vec<PathBuf> {
    let mut expanded = Vec::new();
    for path in paths {
        match matches(path) {
            Some(matches) if !matches.is_empty() => expanded.extend(matches),
            _ => expanded.push(path.clone()),
        }
    }
    expanded
}

const MATCHING: MatchOptions =
    MatchOptions { case_sensitive: !cfg!(windows), require_literal_separator: true, require_literal_leading_dot: true };

fn pattern(path: &Path) -> Option<String> {
    let text = path.to_str().filter(|text| text.contains(['*', '?']) && path.symlink_metadata().is_err())?;
    // Brackets are common in the names of games, and mean nothing to Windows.
    Some(Pattern::escape(text).replace("[*]", "*").replace("[?]", "?"))
}

/// For a path with wildcards, the folder before the first, and a test of the names that it stands for.
pub fn wildcard(path: &Path) -> Option<(&Path, impl Fn(&Path) -> bool)> {
    let whole = Pattern::new(&pattern(path)?).ok()?;
    let folder = path.ancestors().find(|folder| pattern(folder).is_none())?;
    Some((folder, move |name: &Path| whole.matches_path_with(name, MATCHING)))
}

fn matches(path: &Path) -> Option<Vec<PathBuf>> {
    // A folder that cannot be listed stays, so that it is reported.
    let found = glob::glob_with(&pattern(path)?, MATCHING).ok()?;
    Some(found.map(|found| found.unwrap_or_else(|error| error.path().to_owned())).collect())
}

#[cfg(unix)]
pub fn os_string(bytes: &[u8]) -> OsString {
    <OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).to_owned()
}

#[cfg(not(unix))]
pub fn os_string(bytes: &[u8]) -> OsString {
    OsStr::new(&*String::from_utf8_lossy(bytes)).to_owned()
}
