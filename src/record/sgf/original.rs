//! The lines of the game comment, GC, in which a repair keeps the values that it replaces.

use super::{Document, Id, TreeStorage, parse};
use crate::record::diagnostic::Findings;

/// How each such line starts.
pub const ORIGINAL: &str = "Original ";

/// What follows in a line that keeps a line of a reference diagram.
pub const DIAGRAM: &str = "diagram: ";

/// The line of a reference diagram that a line of GC keeps.
pub fn original_diagram(line: &str) -> Option<&str> {
    line.strip_prefix(ORIGINAL)?.strip_prefix(DIAGRAM)
}

/// The header value that a line of GC keeps. Both are still escaped.
pub fn original_value(line: &str, id: Id) -> Option<&str> {
    line.strip_prefix(ORIGINAL)?.strip_prefix(id.name())?.strip_prefix('[')?.strip_suffix("\\]")
}

/// Puts back the komi, result and date that a repair could not read, as it cannot in the wrong charset.
///
/// `None` if there are none.
pub fn with_unread_values(text: &str) -> Option<String> {
    const WHOLE_DATE: usize = "2000-01-01".len();
    let mut storage = TreeStorage::default();
    let mut document = Document::from_tree(parse(text, &mut storage, &mut Findings::new(None))?);
    let node = document.nodes.iter_mut().find(|node| node.get(Id::GC).is_some())?;
    let comment = node.get(Id::GC)?.values.first()?.clone();
    let mut lines: Vec<_> = comment.lines().collect();
    for id in [Id::KM, Id::RE, Id::DT] {
        // The year is in digits, and so is read in any charset.
        let is_unread = node.get(id).is_none_or(|date| id == Id::DT && date.values.concat().len() < WHOLE_DATE);
        let original = |line| original_value(line, id).filter(|value| !value.is_ascii());
        if let Some(at) = lines.iter().position(|line| is_unread && original(line).is_some()) {
            node.set(id, original(lines.remove(at))?.to_owned());
        }
    }
    if lines.len() == comment.lines().count() {
        return None;
    }
    node.set(Id::GC, lines.join("\n"));
    node.properties.retain(|property| property.id != Id::GC || !lines.is_empty());
    Some(document.write())
}
