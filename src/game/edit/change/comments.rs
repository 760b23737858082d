//! Counts the comments that turning the board or swapping the colours may make untrue.

use crate::go::Size;
use crate::record::Record;
use crate::record::prose::comment_pattern;
use crate::record::sgf::{Id, value};

pub fn count(record: &Record<'_>, holds: impl Fn(&str) -> bool) -> u64 {
    let comments = record.tree.stored_properties().filter(|property| matches!(property.id, Id::C | Id::GC | Id::N));
    let names = |line: &str| !line.starts_with("Original ") && holds(line);
    comments.filter(|comment| value::text(comment.value()).lines().any(names)).count() as u64
}

/// By its name, as in `Q16`, or by its side of the board.
pub fn names_point(text: &str, size: Size) -> bool {
    let side = comment_pattern!(
        r"(?i-u:\b(upper|lower|top|bottom)[ -](left|right|side)\b|\b(left|right) side\b)|[左右][上下边辺]|[좌우][상하변]"
    );
    let mut names = comment_pattern!(r"(?i-u)\b[a-z]\d\d?\b").find_iter(text);
    side.is_match(text) || names.any(|name| size.point_named(&text[name.range()]).is_some())
}

pub fn names_color(text: &str) -> bool {
    comment_pattern!(r"(?i-u:\b(black|white)\b)|(?-u:\b[BW](\b|\d))|[黑黒白흑백]").is_match(text)
}
