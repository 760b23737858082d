//! Names a game's file from its header, so that the name is harmless on Linux, macOS and Windows alike.

use super::file_name::{is_forbidden, portable};

/// Stands for a value that the record does not give.
const UNKNOWN: &str = "unknown";
/// Keeps one long value from crowding out the others, and paths within what Windows allows.
const MOST_VALUE_BYTES: usize = 60;
/// File systems allow 255 bytes, and a namesake's suffix and the extension are added.
const MOST_PART_BYTES: usize = 200;

/// A relative path with columns in braces, such as `{year}/{date}-{black}-{white}`.
#[derive(Clone, Debug)]
pub struct NameTemplate {
    /// The folders, and then the file.
    parts: Vec<Vec<Segment>>,
}

#[derive(Clone, Debug)]
enum Segment {
    Text(String),
    Column(String),
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TemplateError {
    #[error("a brace has no partner; write a column as in {{black}}")]
    UnpairedBrace,
    /// It is empty, starts or ends with a slash, or has `.` or `..` for a folder.
    #[error("it must lead from the output folder down to a file, as {{year}}/{{black}}-{{white}} does")]
    NotRelative,
    #[error("not every system allows {0:?} in the name of a file")]
    UnsafeCharacter(char),
}

impl NameTemplate {
    pub(crate) fn parse(text: &str) -> Result<NameTemplate, TemplateError> {
        let text = text.trim().trim_start_matches("./");
        let stem = text.rsplit_once('.').filter(|(_, extension)| extension.eq_ignore_ascii_case("sgf"));
        let parts = stem.map_or(text, |(stem, _)| stem).split(['/', '\\']).map(segments);
        Ok(NameTemplate { parts: parts.collect::<Result<_, _>>()? })
    }
}

fn segments(mut part: &str) -> Result<Vec<Segment>, TemplateError> {
    if matches!(part, "" | "." | "..") {
        return Err(TemplateError::NotRelative);
    }
    let mut segments = Vec::new();
    while let Some((text, rest)) = part.split_once('{') {
        let (column, rest) = rest.split_once('}').ok_or(TemplateError::UnpairedBrace)?;
        segments.push(literal(text)?);
        segments.push(Segment::Column(column.trim().to_lowercase()));
        part = rest;
    }
    segments.push(literal(part)?);
    Ok(segments)
}

fn literal(text: &str) -> Result<Segment, TemplateError> {
    match text.chars().find(|&c| c == '}' || is_forbidden(c)) {
        Some('}') => Err(TemplateError::UnpairedBrace),
        Some(c) => Err(TemplateError::UnsafeCharacter(c)),
        None => Ok(Segment::Text(text.to_owned())),
    }
}

impl NameTemplate {
    pub(crate) fn columns(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().flatten().filter_map(|segment| match segment {
            Segment::Column(column) => Some(column.as_str()),
            Segment::Text(_) => None,
        })
    }

    /// The folders, and then the file without its extension. `value` gives a column's text, empty if it is unknown.
    pub(crate) fn fill(&self, value: impl Fn(&str) -> String) -> Vec<String> {
        let text = |segment: &Segment| match segment {
            Segment::Text(text) => text.clone(),
            Segment::Column(column) => safe_value(&value(column)),
        };
        self.parts.iter().map(|part| safe_part(part.iter().map(text).collect())).collect()
    }
}

/// Only letters and digits of any script, and a few marks that no shell acts on, are kept.
fn safe_value(value: &str) -> String {
    let is_kept = |c: char| c.is_alphanumeric() || is_accent(c) || "-+.,".contains(c);
    let words: Vec<&str> = value.split(|c| !is_kept(c)).filter(|word| !word.is_empty()).collect();
    let mut safe = words.join("_");
    safe.truncate(safe.floor_char_boundary(MOST_VALUE_BYTES));
    if safe.is_empty() { UNKNOWN.to_owned() } else { safe }
}

/// Combining marks of the Latin, Thai and Japanese scripts.
fn is_accent(c: char) -> bool {
    matches!(c, '\u{300}'..='\u{36F}' | '\u{E47}'..='\u{E4E}' | '\u{3099}' | '\u{309A}')
}

fn safe_part(mut part: String) -> String {
    part.truncate(part.floor_char_boundary(MOST_PART_BYTES));
    // A dot would hide the file or lead upwards, and a hyphen would read as a flag.
    if part.starts_with(['.', '-', ' ']) {
        part.insert(0, '_');
    }
    portable(&part)
}
