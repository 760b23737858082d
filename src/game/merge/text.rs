//! Merges comments. Lines that both sides add are all kept, and only a line that both change is a conflict.

use std::hash::{Hash, Hasher};

use super::agreed;
use super::regions::regions_of;
use crate::game::compare::tree::{beyond, dispute, plain_line};

/// A line, or a whole conflict.
#[derive(Clone)]
struct Line {
    text: String,
    plain: String,
}

impl Line {
    fn new(text: String) -> Line {
        Line { plain: plain_line(&text), text }
    }
}

impl PartialEq for Line {
    fn eq(&self, other: &Line) -> bool {
        self.plain == other.plain
    }
}

impl Eq for Line {}

impl Hash for Line {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.plain.hash(hasher);
    }
}

fn lines(text: &str) -> Vec<Line> {
    let mut lines: Vec<String> = Vec::new();
    let mut is_in_conflict = false;
    for line in text.trim_end().lines() {
        match lines.last_mut().filter(|_| is_in_conflict) {
            Some(conflict) => conflict.extend(["\n", line]),
            None => lines.push(line.to_owned()),
        }
        is_in_conflict = line == dispute::MARKERS[0] || is_in_conflict && line != dispute::MARKERS[2];
    }
    lines.into_iter().map(Line::new).collect()
}

pub fn merge_text(base: &str, first: &str, other: &str) -> String {
    let [base, first, other] = [base, first, other].map(lines);
    let mut merged = Vec::new();
    for region in regions_of(&base, &first, &other) {
        merged.extend(merge_region(&base[region.base], &first[region.first.clone()], &other[region.other]));
        merged.extend(first.get(region.first.end).cloned());
    }
    merged.into_iter().map(|line| line.text).collect::<Vec<_>>().join("\n")
}

fn merge_region(base: &[Line], first: &[Line], other: &[Line]) -> Vec<Line> {
    if let Some(lines) = agreed(base, first, other) {
        return lines.to_vec();
    } else if base.is_empty() {
        return [first, &not_in(other, first)].concat();
    }
    // One side may only have written before or after what the other has changed.
    for (adding, changing) in [(other, first), (first, other)] {
        if let Some(after) = adding.strip_prefix(base) {
            return [changing, &not_in(after, changing)].concat();
        } else if let Some(before) = adding.strip_suffix(base) {
            return [&not_in(before, changing), changing].concat();
        }
    }
    let is_level = base.len() == first.len() && base.len() == other.len();
    let each = base.iter().zip(first).zip(other).map(|((base, first), other)| agreed(base, first, other).cloned());
    each.collect::<Option<_>>().filter(|_| is_level).unwrap_or_else(|| {
        let [first, other] = [first, other].map(|lines| lines.iter().map(|line| line.text.clone()));
        vec![Line::new(dispute::write(first, other))]
    })
}

/// The lines that `known` does not have, and the blank ones between them.
fn not_in(lines: &[Line], known: &[Line]) -> Vec<Line> {
    let known: Vec<_> = known.iter().filter(|line| !line.plain.is_empty()).cloned().collect();
    let mut new: Vec<_> = beyond(lines, &known).cloned().collect();
    new.dedup_by(|next, line| next.plain.is_empty() && line.plain.is_empty());
    new.pop_if(|line| line.plain.is_empty());
    new
}
