//! What programs store of their judgement, which must stay true when the board is turned or the colours are swapped.

use super::super::{Meaning, RewriteError, TextEdits, header_properties};
use crate::go::Symmetry;
use crate::record::sgf::{Property, StoredAnalysis, Tree};
use crate::record::{LineHasher, Record, ReviewFormat, ReviewHeader, ReviewedMoves};

pub fn check_convertible(tree: Tree<'_>) -> Result<(), RewriteError> {
    use StoredAnalysis::{KaTrain, Lizzie, SecondLizzie};
    let names_points = |property: Property<'_>| matches!(property.analysis(), Some(Lizzie | SecondLizzie | KaTrain));
    if tree.stored_properties().any(names_points) {
        Err(RewriteError::Analysis)
    } else if tree.reference_diagrams().next().is_some() {
        Err(RewriteError::ReferenceDiagrams)
    } else {
        Ok(())
    }
}

/// What a figure from Black's side says.
#[derive(Clone, Copy)]
enum FigureKind {
    /// A share of this whole.
    Chance(f64),
    /// A lead or a komi.
    Points,
}

/// Gives the figures from the side of the player who now has Black.
pub fn swap(edits: &mut TextEdits<'_>) -> Result<(), RewriteError> {
    use FigureKind::{Chance, Points};
    check_convertible(edits.tree())?;
    for property in edits.tree().stored_properties() {
        let Some(analysis) = property.analysis() else { continue };
        for raw in property.values() {
            // By their places among the colons.
            let figures: &[(usize, FigureKind)] = match analysis {
                StoredAnalysis::BlackChance => &[(0, Chance(100.0))],
                StoredAnalysis::SabakiLead | StoredAnalysis::OgatakLead => &[(0, Points)],
                StoredAnalysis::Q5GoChance => &[(1, Chance(1.0)), (2, Points)],
                StoredAnalysis::Q5GoLead => &[(1, Chance(1.0)), (2, Points), (4, Points)],
                // Only in format 1. The checksums of format 2 show that the colours have been swapped.
                StoredAnalysis::Review if raw.split(':').next() == Some(ReviewHeader::KOMI_KEY) => &[(1, Points)],
                _ => &[],
            };
            for &(place, figure) in figures {
                if let Some(written) = raw.split(':').nth(place).map(str::trim).filter(|written| !written.is_empty()) {
                    edits.set_value(property, written, figure.swapped(written).ok_or(RewriteError::Analysis)?);
                }
            }
        }
    }
    Ok(())
}

impl FigureKind {
    fn swapped(self, written: &str) -> Option<String> {
        let number = written.parse::<f64>().ok().filter(|number| number.is_finite())?;
        let decimals = written.split_once('.').map_or(0, |(_, decimals)| decimals.len().min(15));
        Some(match self {
            FigureKind::Chance(whole) => format!("{:.decimals$}", whole - number),
            FigureKind::Points => negated(written),
        })
    }
}

/// Removes all that `sgfkit review` has added, and returns what the record is then to mean.
pub fn remove_review(edits: &mut TextEdits<'_>, record: &Record<'_>) -> Meaning {
    let additions = record.review_additions();
    let own = record.tree.stored_properties().filter(|property| record.is_from_review(property, &additions));
    own.for_each(|property| edits.remove_property(property));
    additions.lines.iter().for_each(|line| edits.remove_variation(line.nodes.clone(), line.is_beside_branch));
    record.without_lines(&additions, Meaning::of)
}

/// A review of format 1 has one checksum for all its moves, which must follow when the game is cut to so many.
pub fn shorten_review(moves: usize, edits: &mut TextEdits<'_>, record: &Record<'_>) {
    let Some(ReviewFormat::First(Some(reviewed))) = record.review_header().map(|header| header.format) else { return };
    if moves >= reviewed.count || record.has_stale_review() {
        return;
    }
    let kept = record.first_moves(moves, LineHasher::new(record.size, Symmetry::IDENTITY));
    for property in header_properties(record.tree, "SKREV") {
        for checksum in property.values().filter_map(|raw| raw.strip_prefix(ReviewedMoves::KEY)?.strip_prefix(':')) {
            edits.set_value(property, checksum, kept.to_string());
        }
    }
}

/// With the same digits, so that swapping twice gives the number as it was written.
pub fn negated(number: &str) -> String {
    match number.strip_prefix('-') {
        Some(positive) => positive.to_owned(),
        None if number.parse() == Ok(0.0) => number.to_owned(),
        None => format!("-{}", number.trim_start_matches('+')),
    }
}
