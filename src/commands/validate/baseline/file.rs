//! The baseline as it is stored: JSON Lines, with the version first.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::GameId;

/// The entries of version 1 name no game, and so only hold for their file.
const VERSION: u32 = 2;

/// A baseline cannot be opened.
#[derive(Debug, thiserror::Error)]
pub(crate) enum BaselineError {
    #[error("cannot read the baseline {}", .0.display())]
    Unreadable(PathBuf, #[source] io::Error),
    #[error("{}:1: baseline version {} needs a newer sgfkit", .0.display(), .1)]
    Newer(PathBuf, u32),
    #[error("{}:1: not a baseline", .0.display())]
    NotABaseline(PathBuf),
    #[error("{}:{}: not a baseline entry", .0.display(), .1)]
    Entry(PathBuf, u64, #[source] serde_json::Error),
}

#[derive(Deserialize, Serialize)]
struct Preamble {
    sgfkit_baseline: u32,
}

/// A finding, apart from the file and the game that it is in.
#[derive(Clone, Debug, Default, Deserialize, Serialize, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KnownFault {
    pub code: String,
    #[serde(rename = "move", default, skip_serializing_if = "Option::is_none")]
    pub move_number: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub point: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub in_variation: bool,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub subject: String,
}

#[derive(Clone, Debug, Deserialize, Serialize, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KnownFinding {
    /// From the baseline's folder, so that the working directory does not matter.
    pub file: String,
    #[serde(flatten)]
    pub fault: KnownFault,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<GameId>,
}

/// How often a finding may occur, and for a duplicate, what it takes to see it.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Allowance {
    /// The file of the other record.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub of: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub similar: bool,
    pub count: u64,
}

#[derive(Deserialize, Serialize)]
pub struct BaselineEntry {
    #[serde(flatten)]
    pub finding: KnownFinding,
    #[serde(flatten)]
    pub allowance: Allowance,
}

/// Each line after the first, or what is wrong with it.
pub fn read(
    path: &Path,
    bytes: io::Result<Vec<u8>>,
) -> Result<Vec<Result<BaselineEntry, BaselineError>>, BaselineError> {
    let bytes = bytes.map_err(|error| BaselineError::Unreadable(path.to_owned(), error))?;
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let mut lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
    match lines.next().and_then(|(line, _)| serde_json::from_str::<Preamble>(line).ok()) {
        Some(Preamble { sgfkit_baseline: 1..=VERSION }) => {}
        Some(Preamble { sgfkit_baseline: other }) => return Err(BaselineError::Newer(path.to_owned(), other)),
        None => return Err(BaselineError::NotABaseline(path.to_owned())),
    }
    let entry = |(line, number)| {
        serde_json::from_str(line).map_err(|error| BaselineError::Entry(path.to_owned(), number, error))
    };
    Ok(lines.map(entry).collect())
}

pub fn write(entries: impl Iterator<Item = BaselineEntry>, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", serde_json::to_string(&Preamble { sgfkit_baseline: VERSION })?)?;
    for entry in entries {
        writeln!(out, "{}", serde_json::to_string(&entry)?)?;
    }
    Ok(())
}
