//! Counts the comments that turning the board or swapping the colours may make untrue.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::go::Size;
use crate::record::Record;
use crate::record::sgf::{Id, value};

pub fn count(record: &Record<'_>, holds: impl Fn(&str) -> bool) -> u64 {
    let comments = record.tree.stored_properties().filter(|property| matches!(property.id, Id::C | Id::GC | Id::N));
    let names = |line: &str| !line.starts_with("Original ") && holds(line);
    comments.filter(|comment| value::text(comment.value()).lines().any(names)).count() as u64
}

/// By its name, as in `Q16`, or by its side of the board.
pub fn names_point(text: &str, size: Size) -> bool {
    static PLACE: LazyLock<Regex> = LazyLock::new(|| {
        let side = r"\b(?:upper|lower|top|bottom)[ -](?:left|right|side)\b|\b(?:left|right) side\b";
        Regex::new(&format!(r"(?i)\b([a-z]\d\d?)\b|{side}|[左右][上下边辺]|[좌우][상하변]"))
            .expect("the pattern is valid")
    });
    let is_on_board = |name: regex_lite::Match<'_>| size.point_named(name.as_str()).is_some();
    PLACE.captures_iter(text).any(|found| found.get(1).is_none_or(is_on_board))
}

pub fn names_color(text: &str) -> bool {
    static COLOR: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i:\b(?:black|white)\b)|\b[BW](?:\b|\d)|[黑黒白흑백]").expect("the pattern is valid")
    });
    COLOR.is_match(text)
}
