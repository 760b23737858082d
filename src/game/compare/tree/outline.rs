//! A record as a tree of positions, each with all that is said of it.

use std::collections::BTreeMap;

use super::statement::Statement;
use crate::game::edit::RewriteError;
use crate::game::edit::fix::standard_document;
use crate::go::{Color, Point, Size};
use crate::record::charset::Conversion;
use crate::record::sgf::{DocumentProperty, Id, Kind, Scope, value};
use crate::record::{Provenance, Record};

pub struct Outline {
    pub(super) size: Size,
    /// In file order, so a parent precedes its children and the main line comes first.
    pub(super) nodes: Vec<OutlineNode>,
    pub(super) main_line_len: usize,
}

/// A position. A node of the file that changes no stone is part of the one before it.
pub(super) struct OutlineNode {
    /// The root is its own parent.
    pub parent: usize,
    pub move_number: u32,
    pub arrival: Arrival,
    /// In the order of their names.
    pub statements: Vec<Statement>,
}

/// What leads to a position.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Arrival {
    /// With its value in SGF.
    Move(Color, String),
    /// The points that get a stone or are cleared, in order.
    Setup(Vec<(Point, Option<Color>)>),
}

impl OutlineNode {
    pub fn statement(&self, name: &str) -> Option<&Statement> {
        self.statements.binary_search_by(|own| own.name.as_str().cmp(name)).ok().map(|at| &self.statements[at])
    }
}

/// These say how the file is written, and nothing about the game.
fn is_bookkeeping(property: &DocumentProperty) -> bool {
    matches!(property.id, Id::FF | Id::GM | Id::CA | Id::SZ)
        || [Provenance::PROPERTY, Conversion::PROPERTY].contains(&property.name.as_str())
}

fn is_play(property: &DocumentProperty) -> bool {
    property.id.kind() == Kind::Move || property.id.family() == Some(Id::AB)
}

impl Arrival {
    /// A standard node has one move, or else setup.
    fn of(properties: &[DocumentProperty]) -> Arrival {
        let mut stones = BTreeMap::new();
        for property in properties {
            let stone = match property.id {
                Id::B => return Arrival::Move(Color::Black, property.values[0].clone()),
                Id::W => return Arrival::Move(Color::White, property.values[0].clone()),
                Id::AB => Some(Color::Black),
                Id::AW => Some(Color::White),
                _ => None,
            };
            let areas = property.values.iter().filter_map(|raw| value::rectangle(raw));
            stones.extend(areas.flat_map(|area| area.points()).map(|point| (point, stone)));
        }
        Arrival::Setup(stones.into_iter().collect())
    }
}

impl Outline {
    pub fn of(record: &Record<'_>) -> Result<Outline, RewriteError> {
        let document = standard_document(record)?;
        let mut outline = Outline { size: record.size, nodes: Vec::new(), main_line_len: 0 };
        let mut positions: Vec<usize> = Vec::with_capacity(document.nodes.len());
        let mut is_main_line = true;
        for (index, node) in document.nodes.into_iter().enumerate() {
            is_main_line &= index == 0 || node.parent + 1 == index;
            let (play, rest): (Vec<_>, Vec<_>) = node.properties.into_iter().partition(is_play);
            let parent = positions.get(node.parent).copied();
            let position = match parent {
                Some(parent) if play.is_empty() => parent,
                _ => outline.push(parent, Arrival::of(&play)),
            };
            positions.push(position);
            if is_main_line {
                outline.main_line_len = outline.nodes.len();
            }
            for property in rest.into_iter().filter(|property| !is_bookkeeping(property)) {
                // FF[4] lets the header stand in any node of a line.
                let holder = if is_main_line && property.id.scope() == Scope::GameInfo { 0 } else { position };
                outline.nodes[holder].statements.push(Statement::of(property));
            }
        }
        outline.nodes.iter_mut().for_each(|node| settle(&mut node.statements));
        Ok(outline)
    }

    fn push(&mut self, parent: Option<usize>, arrival: Arrival) -> usize {
        let before = parent.map_or(0, |parent| self.nodes[parent].move_number);
        let move_number = before + u32::from(matches!(arrival, Arrival::Move(..)));
        self.nodes.push(OutlineNode { parent: parent.unwrap_or(0), move_number, arrival, statements: Vec::new() });
        self.nodes.len() - 1
    }
}

/// Leaves one statement for each name, in order.
fn settle(statements: &mut Vec<Statement>) {
    statements.sort_by(|a, b| a.name.cmp(&b.name));
    for statement in std::mem::take(statements).into_iter().filter(|statement| !statement.is_empty()) {
        match statements.last_mut().filter(|last| last.name == statement.name) {
            Some(last) => last.absorb(statement),
            None => statements.push(statement),
        }
    }
}
