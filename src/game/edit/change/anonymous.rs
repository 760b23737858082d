//! Leaves only what is known to name nobody. Whatever may hold free text goes, or is written anew from its meaning.

use super::super::fix::{lay_out_anew, standard_document};
use super::super::{Meaning, RewriteError, TextEdits};
use crate::record::sgf::{DocumentProperty, Id, Kind};
use crate::record::{Play, Record, read_move, written_rules};

/// Returns what the record is then to mean.
pub fn anonymize(edits: &mut TextEdits<'_>, record: &Record<'_>) -> Result<Meaning, RewriteError> {
    let mut document = standard_document(record)?;
    for node in &mut document.nodes {
        node.properties.retain_mut(|property| make_safe(property, record));
    }
    lay_out_anew(document, edits);
    let mut wanted = Meaning::of(record).without_texts();
    // The comment that said so is gone.
    wanted.is_cut_short = record.is_partial();
    Ok(wanted)
}

/// False if it must go. Its values have their standard form already.
fn make_safe(property: &mut DocumentProperty, record: &Record<'_>) -> bool {
    match (property.id, property.id.kind()) {
        (Id::GM | Id::FF | Id::CA | Id::SZ | Id::KM | Id::HA | Id::RE | Id::TM | Id::PL, _) => true,
        (Id::RU, _) => written_rules(&property.values[0]).map(|name| property.values = vec![name]).is_some(),
        (_, Kind::Move) => {
            if read_move(&property.values[0], record.size).played() == Play::Unreadable {
                property.values = vec!["?".to_owned()];
            }
            true
        }
        (_, Kind::Points | Kind::PointsOrNone | Kind::Lines | Kind::Flag | Kind::Bounded(1, 2)) => true,
        _ => false,
    }
}
