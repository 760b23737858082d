//! Writes the handicap as AB.

use crate::go::Color;
use crate::record::sgf::{Document, DocumentProperty, Id, Kind, value};
use crate::record::{Action, Record};

/// Returns the number of nodes, from the root, that may have been emptied.
pub fn place_handicap(record: &Record<'_>, document: &mut Document) -> usize {
    if record.handicap.stones == 0 {
        return 0;
    }
    let tree = record.tree;
    let mut moves_left = record.handicap.as_moves;
    for node in &mut document.nodes {
        node.properties.retain_mut(|property| {
            if moves_left == 0 || property.id.kind() != Kind::Move || property.values.len() > 1 {
                return true;
            }
            moves_left -= 1;
            let stone = crate::record::read_move(&property.values[0], record.size).played().point();
            *property = DocumentProperty::new(Id::AB, stone.map(value::write_point));
            stone.is_some()
        });
    }
    if !record.handicap.implied.is_empty() {
        let stones = record.handicap.implied.iter().map(|&point| value::write_point(point));
        document.nodes[0].properties.push(DocumentProperty::new(Id::AB, stones));
    }
    // Some programs refuse setup after the root. It can move up unless a variation or a removal comes between.
    let is_black = |action| matches!(action, Action::Set(Some(Color::Black), _));
    let opening =
        record.main_line.iter().take_while(|step| is_black(step.action) || matches!(step.action, Action::Turn(_)));
    let end = opening.last().map_or(0, |step| tree.node_at(step.offset) + 1);
    let (root, later) = document.nodes.split_at_mut(1);
    for node in later.iter_mut().take(end.saturating_sub(1)) {
        root[0].properties.extend(node.properties.extract_if(.., |property| property.id == Id::AB));
    }
    // A variation starts from a fork's node, so that must stay.
    end - usize::from(end > 0 && tree.nodes()[end - 1].forks)
}
