//! Puts root properties and game information in their place and form.

use super::Originals;
use crate::game::check::properties::is_convertible;
use crate::go::Color;
use crate::record::sgf::{Document, DocumentNode, DocumentProperty, Id, Scope, value};
use crate::record::{HeaderProperties, Record, is_fox_marker};

/// Returns the node that holds the game information.
pub fn standardise(record: &Record<'_>, document: &mut Document, originals: &mut Originals) -> usize {
    rename_dialect_keys(record, &mut document.nodes[0], originals);
    let has_info = |node: &DocumentNode| node.properties.iter().any(|property| property.id.scope() == Scope::GameInfo);
    let info_node = document.nodes[..record.tree.main_line_len()].iter().position(has_info).unwrap_or(0);
    gather(record, document, info_node, originals);
    write_info(record, &mut document.nodes[info_node], originals);
    // With its rival gone, the next reader would take a leftover key for the date or the handicap.
    for (key, standard) in [(Id::RD, Id::DT), (Id::HD, Id::HA)] {
        if document.nodes[info_node].get(standard).is_none() {
            replace(&mut document.nodes[0], key, None, |_| false, originals);
        }
    }
    write_root(record, &mut document.nodes[0], originals);
    info_node
}

fn rename_dialect_keys(record: &Record<'_>, root: &mut DocumentNode, originals: &mut Originals) {
    let header = &record.header;
    root.properties.retain_mut(|property| {
        let is_old_komi =
            property.id == Id::KI && header.get(Id::KI).is_some_and(|old| is_convertible(&old, record.size));
        match header.dialect_meaning(property.id) {
            Some(standard) if header.get(standard).is_some_and(|used| used.id == property.id) => {
                *property = DocumentProperty::new(standard, std::mem::take(&mut property.values));
                return true;
            }
            // These two mean something else in FF[4], so they cannot stay as they are.
            Some(_) if matches!(property.id, Id::TE | Id::KO) => {}
            _ if is_old_komi => {}
            _ => return true,
        }
        if !is_blank(property) {
            originals.keep(0, property);
        }
        false
    });
}

fn is_blank(property: &DocumentProperty) -> bool {
    property.values.iter().all(|raw| raw.trim().is_empty())
}

/// Moves strays of the main line up, where they compete with the first values. Those of variations go into GC.
fn gather(record: &Record<'_>, document: &mut Document, info_node: usize, originals: &mut Originals) {
    let tree = record.tree;
    let mut holder = info_node;
    let mut holder_end = tree.subtree_end(info_node);
    for index in tree.annotated_nodes().filter(|&index| index > 0) {
        let is_info = |property: &DocumentProperty| property.id.scope() == Scope::GameInfo;
        if index >= holder_end && document.nodes[index].properties.iter().any(is_info) {
            holder = index;
            holder_end = tree.subtree_end(index);
        }
        let is_stray = |property: &mut DocumentProperty| {
            property.id.scope() == Scope::Root || is_info(property) && index != holder
        };
        for property in document.nodes[index].properties.extract_if(.., is_stray).collect::<Vec<_>>() {
            match property.id.scope() {
                _ if is_blank(&property) => {}
                _ if index >= tree.main_line_len() => originals.keep(index, &property),
                Scope::Root => document.nodes[0].properties.push(property),
                _ => document.nodes[info_node].properties.push(property),
            }
        }
    }
}

/// Gives a property its one value, or none. An old value that `is_implied` by the new one is not kept.
fn replace(
    node: &mut DocumentNode,
    id: Id,
    new: Option<String>,
    is_implied: impl Fn(&str) -> bool,
    originals: &mut Originals,
) {
    let mut position = None;
    for (index, property) in node.properties.iter().enumerate().filter(|(_, property)| property.id == id) {
        position.get_or_insert(index);
        let is_lost =
            |raw: &&String| !raw.trim().is_empty() && Some(raw.trim()) != new.as_deref() && !is_implied(raw.trim());
        property.values.iter().filter(is_lost).for_each(|raw| originals.keep_value(0, property, raw));
    }
    node.properties.retain(|property| property.id != id);
    let at = position.unwrap_or(node.properties.len());
    node.properties.splice(at..at, new.map(|new| DocumentProperty::new(id, [new])));
}

fn write_info(record: &Record<'_>, node: &mut DocumentNode, originals: &mut Originals) {
    node.properties.retain(|property| property.id.scope() != Scope::GameInfo || !is_blank(property));
    let is_komi =
        |raw: &str| record.komi.is_some_and(|komi| value::hundredths(raw) == Some(i64::from(komi.0.quarters()) * 25));
    replace(node, Id::KM, record.komi.map(|komi| komi.to_string()), is_komi, originals);
    let is_result = |raw: &str| record.outcome.is_some() && Record::standard_result(raw) == record.outcome;
    replace(node, Id::RE, record.outcome.map(|outcome| outcome.to_string()), is_result, originals);
    replace(node, Id::DT, record.date.as_ref().map(|date| date.text.to_string()), |_| false, originals);
    let handicap = match record.handicap.stated {
        Some(stated @ 2..) => Some(stated),
        _ if record.handicap.as_moves > 0 => Some(record.handicap.stones),
        stated => stated.filter(|&stones| stones == 0),
    };
    replace(node, Id::HA, handicap.map(|stones| stones.to_string()), |_| false, originals);
    for (color, id) in Color::BOTH.into_iter().zip([Id::PB, Id::PW]) {
        if record.header.player(color) != record.header.text(id) {
            replace(node, id, Some(value::escape(&record.header.player(color))), |_| false, originals);
        }
    }
    // A komi in stones showed Chinese counting, and in points it may not.
    if record.own_rules_assumed && record.komi_in_stones && record.own_rules.set != record.rules_by_komi().set {
        replace(node, Id::RU, Some("Chinese".to_owned()), |_| false, originals);
    }
}

fn write_root(record: &Record<'_>, root: &mut DocumentNode, originals: &mut Originals) {
    // With the marker left in, the next reader would convert komi and result again.
    for property in root.properties.iter_mut().filter(|property| property.id == Id::AP) {
        for marker in property.values.extract_if(.., |raw| is_fox_marker(raw)).collect::<Vec<_>>() {
            originals.keep_value(0, property, &marker);
        }
    }
    root.properties.retain(|property| !property.values.is_empty());
    let first = [
        (Id::GM, "1".to_owned()),
        (Id::FF, "4".to_owned()),
        (Id::CA, "UTF-8".to_owned()),
        (Id::SZ, HeaderProperties::write_size(record.size)),
    ];
    for (id, new) in first.clone() {
        replace(root, id, Some(new), |_| matches!(id, Id::FF | Id::CA), originals);
    }
    root.properties.sort_by_key(|property| first.iter().position(|(id, _)| *id == property.id).unwrap_or(first.len()));
}
