//! Merges files that are no trees line by line, as `git merge-file` does.

use super::agreed;
use super::regions::regions_of;
use crate::game::compare::tree::dispute::MARKERS;

/// The merged bytes, and whether they have a conflict.
pub fn merge_lines(base: &[u8], first: &[u8], other: &[u8]) -> (Vec<u8>, bool) {
    // An archive or UTF-16 has no lines, and no part of it is of use without the rest.
    if [base, first, other].iter().any(|bytes| bytes.contains(&0)) {
        return agreed(base, first, other).map_or_else(|| (both_sides(first, other), true), |it| (it.to_vec(), false));
    }
    let [base, first, other] =
        [base, first, other].map(|bytes| bytes.split_inclusive(|&byte| byte == b'\n').collect::<Vec<_>>());
    let mut merged = Vec::new();
    let mut has_conflict = false;
    for region in regions_of(&base, &first, &other) {
        let (own, others) = (&first[region.first.clone()], &other[region.other]);
        match agreed(&base[region.base], own, others) {
            Some(lines) => merged.extend(lines.concat()),
            None => {
                merged.extend(both_sides(&own.concat(), &others.concat()));
                has_conflict = true;
            }
        }
        merged.extend(first.get(region.first.end).copied().unwrap_or_default());
    }
    (merged, has_conflict)
}

/// Both between git's markers.
pub fn both_sides(first: &[u8], other: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(first.len() + other.len());
    for part in [MARKERS[0].as_bytes(), first, MARKERS[1].as_bytes(), other, MARKERS[2].as_bytes()] {
        bytes.extend_from_slice(part);
        if bytes.last() != Some(&b'\n') {
            bytes.push(b'\n');
        }
    }
    bytes
}
