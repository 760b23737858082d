//! What a record has beside its main line: comments, variations, markup and stored analysis.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3, xxh3_64, xxh3_64_with_seed};

use crate::go::Symmetry;
use crate::record::sgf::{Id, Kind, Property, Scope, is_reference_diagram, original_diagram, value};
use crate::record::{LineHasher, Provenance, Record};

/// A hash for each line of a comment, each move of a variation, and each marked or analysed node, in order of value.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Commentary(Vec<u32>);

/// What it is counts, and not its value, which a repair or a turn of the board may change.
fn annotation(property: &Property<'_>) -> Option<&'static str> {
    match (property.id, property.id.kind()) {
        (Id::TB | Id::TW, _) => None,
        (Id::L | Id::M, _) | (_, Kind::Lines | Kind::Labels) => Some("markup"),
        (id, Kind::Points) if id.scope() != Scope::Setup => Some("markup"),
        // In the root, TE is the event of a dialect.
        (id, _) if property.node > 0 && matches!(id.family(), Some(Id::BM | Id::DM)) => Some("judgement"),
        _ => property.analysis().map(|_| "analysis"),
    }
}

fn is_comment(property: &Property<'_>) -> bool {
    matches!(property.id, Id::C | Id::GC | Id::N)
}

impl Commentary {
    /// `symmetry` turns the variations, so that those of two records can be compared.
    pub fn of(record: &Record<'_>, symmetry: Symmetry) -> Commentary {
        Commentary::of_properties(record, symmetry, |_| true)
    }

    /// A record is still the same after an engine has been through it.
    pub fn hash_without_analysis(record: &Record<'_>, symmetry: Symmetry) -> u64 {
        Commentary::of_properties(record, symmetry, |property| property.analysis().is_none()).hash()
    }

    fn of_properties(record: &Record<'_>, symmetry: Symmetry, counts: fn(&Property<'_>) -> bool) -> Commentary {
        let mut hashes = Vec::new();
        let mut annotated = std::collections::HashMap::new();
        // A deeper review finds other mistakes, and may still stand for the first.
        let reviewed = record.review_additions();
        for property in
            record.tree.stored_properties().filter(|property| counts(property) && !reviewed.includes(property))
        {
            if is_comment(&property) {
                for text in property.values().map(value::text) {
                    let lines = text.lines().filter(|line| !line.trim().is_empty() && !Provenance::is_own_note(line));
                    hashes.extend(lines.chain(text.lines().filter_map(original_diagram)).map(hash_of_words));
                }
            } else if let Some(kind) = annotation(&property).filter(|_| !property.value().is_empty()) {
                // A repair may split nodes, so they are counted and not numbered.
                let (count, last_node) = annotated.entry(kind).or_insert((0, u32::MAX));
                *count += u64::from(std::mem::replace(last_node, property.node) != property.node);
                hashes.push(xxh3_64_with_seed(kind.as_bytes(), *count));
            }
        }
        let diagrams = record.tree.strays().filter(|text| is_reference_diagram(text)).flat_map(str::lines);
        hashes.extend(diagrams.filter(|line| !line.trim().is_empty()).map(hash_of_words));
        if !record.variations.is_empty() {
            let hasher = LineHasher::new(record.size, symmetry);
            hashes.extend(record.without_lines(&reviewed, |record| hasher.tree(record).variations));
        }
        let mut hashes: Vec<_> = hashes.into_iter().map(|hash| hash as u32).collect();
        hashes.sort_unstable();
        hashes.dedup();
        Commentary(hashes)
    }

    pub fn includes(&self, other: &Commentary) -> bool {
        other.0.iter().all(|hash| self.0.binary_search(hash).is_ok())
    }

    pub fn hash(&self) -> u64 {
        xxh3_64(bytemuck::cast_slice(&self.0))
    }
}

fn hash_of_words(line: &str) -> u64 {
    let mut hasher = Xxh3::new();
    line.split_whitespace().for_each(|word| hasher.update(word.as_bytes()));
    hasher.digest()
}

/// Whether somebody has gone through the moves. A comment on the root or the last node often only names the source.
pub fn is_reviewed(record: &Record<'_>) -> bool {
    let last = record.tree.nodes().len() as u32 - 1;
    let mut on_moves = record.tree.stored_properties().filter(|property| (1..last).contains(&property.node));
    let is_remark = |property: Property<'_>| is_comment(&property) || property.analysis().is_some();
    let has_diagrams = record.tree.reference_diagrams().next().is_some();
    !record.variations.is_empty()
        || has_diagrams
        || on_moves.any(|property| !property.value().is_empty() && is_remark(property))
}
