//! Sets, replaces and removes header properties. Each function returns what the record is then to mean,
//! or `None` if it found nothing to do.

use super::super::meaning::KomiBasis;
use super::super::names::header_properties;
use super::super::write_out::set_provenance;
use super::super::{Fact, Meaning, TextEdits};
use crate::record::sgf::{Id, Property, Scope, Tree, value};
use crate::record::{Provenance, Record};

/// The meaning once a property is gone.
pub fn without(name: &str, meaning: Meaning) -> Meaning {
    let id = Id::from_name(name.as_bytes());
    meaning.apart_from(&match id {
        Id::KM | Id::KI => vec![Fact::Komi, Fact::KomiBasis],
        Id::RE => vec![Fact::Result, Fact::CutShort],
        Id::RU => vec![Fact::Rules, Fact::Compensation],
        Id::HA => vec![Fact::Handicap],
        Id::AB | Id::AW | Id::AE => vec![Fact::MainLine, Fact::Variations, Fact::Handicap, Fact::Compensation],
        // A rank that stood in a name goes with it.
        Id::PB => vec![Fact::Text(id), Fact::Text(Id::BR)],
        Id::PW => vec![Fact::Text(id), Fact::Text(Id::WR)],
        _ if name == Provenance::PROPERTY => {
            vec![Fact::Source, Fact::Seki, Fact::KomiBasis, Fact::Rules, Fact::Compensation]
        }
        _ => vec![Fact::Text(id)],
    })
}

/// The meaning once a property has some new value.
fn with_new(name: &str, mut meaning: Meaning, record: &Record<'_>) -> Meaning {
    // The new value may name the source, and that is then intended.
    if !record.source.is_some_and(|source| source.has_habits()) {
        meaning = meaning.apart_from(&[Fact::Source, Fact::Seki]);
    }
    match Id::from_name(name.as_bytes()) {
        Id::HA => meaning.apart_from(&[Fact::MainLine, Fact::Variations, Fact::Handicap, Fact::Compensation]),
        Id::SZ => meaning.apart_from(&[Fact::Size, Fact::MainLine, Fact::Variations, Fact::Handicap]),
        // How a source counted depends on the day.
        Id::DT => meaning.apart_from(&[Fact::Text(Id::DT), Fact::Seki, Fact::Compensation]),
        // A rank that stood in the old name is kept, unless there was none.
        id @ (Id::PB | Id::PW) => {
            let rank = if id == Id::PB { Id::BR } else { Id::WR };
            let free = if meaning.text(rank).is_empty() { &[id, rank][..] } else { &[id] };
            meaning.apart_from(&free.iter().map(|&id| Fact::Text(id)).collect::<Vec<_>>())
        }
        _ => without(name, meaning),
    }
}

/// FF[4] lets each branch of a file describe a game of its own.
fn in_other_branches<'a>(name: &str, tree: Tree<'a>) -> Vec<Property<'a>> {
    let id = Id::from_name(name.as_bytes());
    let is_there = |property: &Property<'_>| property.id == id && property.node as usize >= tree.main_line_len();
    tree.stored_properties().filter(|property| id.scope() == Scope::GameInfo && is_there(property)).collect()
}

/// A name that is taken out must not live on in the line that `fix` wrote about it.
fn forget_original_name(name: &str, edits: &mut TextEdits<'_>, record: &Record<'_>) {
    let Some(comment) = record.header.get(Id::GC).filter(|_| matches!(name, "PB" | "PW")) else { return };
    let start = format!("Original {name}[");
    let lines: Vec<_> = comment.value().split('\n').filter(|line| !line.starts_with(&start)).collect();
    match lines.is_empty() {
        true => edits.remove_property(comment),
        false => edits.set_value(comment, comment.value(), lines.join("\n")),
    }
}

/// What was assumed about a property ends when the user changes it.
fn forget_assumptions(name: &str, edits: &mut TextEdits<'_>, record: &Record<'_>) {
    let old = Provenance::read(&record.header);
    let new = match Id::from_name(name.as_bytes()) {
        Id::KM => Provenance { assumed_komi: None, doubted_komi: None, ..old },
        Id::RU => Provenance { assumed_rules: None, ..old },
        Id::HA => Provenance { compensated_stones: None, ..old },
        Id::DT => Provenance { counts_seki: false, ..old },
        _ => old,
    };
    if new != old {
        set_provenance(new, edits);
    }
}

pub fn remove(name: &str, edits: &mut TextEdits<'_>, record: &Record<'_>) -> Option<Meaning> {
    edits.remove_header(name, record);
    in_other_branches(name, record.tree).into_iter().for_each(|property| edits.remove_property(property));
    forget_original_name(name, edits, record);
    forget_assumptions(name, edits, record);
    (!edits.is_empty()).then(|| without(name, Meaning::of(record)))
}

pub fn replace(name: &str, old: &str, new: &str, edits: &mut TextEdits<'_>, record: &Record<'_>) -> Option<Meaning> {
    let mut properties = header_properties(edits.tree(), name);
    let id = Id::from_name(name.as_bytes());
    if properties.is_empty() && id.scope() == Scope::GameInfo {
        // A dialect has it under another key.
        properties.extend(record.header.get(id));
    }
    properties.extend(in_other_branches(name, record.tree));
    let mut is_found = false;
    for property in properties {
        for raw in property.values().filter(|raw| value::text(raw).contains(old)) {
            is_found = true;
            if value::text(raw) != raw {
                edits.set_value(property, raw, value::escape(&value::text(raw).replace(old, new)));
                continue;
            }
            // Piece by piece, so that damaged text between them stays as it is.
            raw.matches(old).for_each(|piece| edits.set_value(property, piece, value::escape(new)));
        }
    }
    if !is_found {
        return None;
    }
    forget_assumptions(name, edits, record);
    Some(with_new(name, Meaning::of(record), record))
}

/// A komi or a result means what it would in any record, whatever the habits of this one's source.
pub fn set(name: &str, text: &str, edits: &mut TextEdits<'_>, record: &Record<'_>) -> Meaning {
    edits.set_header(name, text);
    forget_assumptions(name, edits, record);
    let property = format!("{name}[{}]", value::escape(text));
    for other in in_other_branches(name, record.tree) {
        edits.replace(edits.span(other), &property);
    }
    forget_original_name(name, edits, record);
    let mut wanted = Meaning::of(record);
    match Id::from_name(name.as_bytes()) {
        Id::KM => {
            wanted.komi = Record::of_properties(&property, |alone| alone.komi).flatten();
            wanted.komi_basis = KomiBasis::Stated;
        }
        Id::RE => {
            wanted.outcome = Record::of_properties(&property, |alone| alone.outcome).flatten();
            wanted.is_cut_short = false;
        }
        _ => return with_new(name, wanted, record),
    }
    wanted
}
