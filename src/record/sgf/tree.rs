//! A game tree as flat vectors of offsets into the text.
//!
//! Nodes are in file order, so a parent precedes its children and the main line comes first.

use std::fmt;
use std::num::NonZeroU32;
use std::ops::Range;

use super::{Id, grammar};
use crate::go::{Point, PointSet, Size};
use crate::record::diagnostic::Excerpt;

/// A range of the text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn of(self, text: &str) -> &str {
        &text[self.start as usize..self.end as usize]
    }
}

#[derive(Clone, Copy, Debug)]
pub struct StoredNode {
    /// Of its `;`, or of its first property if that is missing.
    pub offset: u32,
    /// The root is its own parent.
    pub parent: u32,
    pub(super) first_property: u32,
    /// The three letters of a leading `B[xy]` or `W[xy]`, which is not stored as a property.
    pub(super) plain_move: [u8; 3],
    /// It has more than one child.
    pub forks: bool,
}

impl StoredNode {
    /// Whether the node's plain move is Black's, and its column and row. Without one they are off every board.
    #[inline]
    pub fn plain_move(&self) -> (bool, u8, u8) {
        let [color, column, row] = self.plain_move;
        (color == b'B', column.wrapping_sub(b'a'), row.wrapping_sub(b'a'))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct StoredProperty {
    pub id: Id,
    pub node: u32,
    pub offset: u32,
    pub values: Span,
}

/// The vectors behind a [`Tree`]. It is reused from game to game.
#[derive(Clone, Debug, Default)]
pub struct TreeStorage {
    pub(super) nodes: Vec<StoredNode>,
    pub(super) properties: Vec<StoredProperty>,
    pub(super) values: Vec<Span>,
    /// Text that is not part of the tree.
    pub(super) strays: Vec<Span>,
    /// The parents of the variations that the parser is inside.
    pub(super) open: Vec<u32>,
    pub(super) first_variation: Option<u32>,
    pub(super) cut_off: bool,
    pub(super) has_conflict: bool,
    pub(super) is_well_formed: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Tree<'a> {
    pub(super) text: &'a str,
    pub(super) storage: &'a TreeStorage,
}

/// A property with its values still escaped.
#[derive(Clone, Copy, Debug)]
pub struct Property<'a> {
    pub id: Id,
    pub node: u32,
    pub offset: u32,
    text: &'a str,
    first: Span,
    rest: &'a [Span],
}

impl<'a> Property<'a> {
    /// The name as it is written.
    pub fn name(&self) -> &'a str {
        let from = &self.text[self.offset as usize..];
        &from[..from.bytes().take_while(u8::is_ascii_alphanumeric).count()]
    }

    pub fn value(&self) -> &'a str {
        self.first.of(self.text)
    }

    pub fn values(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        let text = self.text;
        [self.first].into_iter().chain(self.rest.iter().copied()).map(move |span| span.of(text))
    }

    /// The values as a set, if they are all single lower-case points on the board and none comes twice.
    pub fn plain_points(&self, size: Size) -> Option<PointSet> {
        let bytes = self.text.as_bytes();
        let mut set = PointSet::default();
        let columns = size.columns().min(26);
        let rows = size.rows().min(26);
        let mut add = |span: &Span| {
            let Some(&[column, row]) = bytes.get(span.start as usize..span.end as usize) else { return false };
            let column = column.wrapping_sub(b'a');
            let row = row.wrapping_sub(b'a');
            column < columns && row < rows && set.insert(Point::new(column, row))
        };
        (add(&self.first) && self.rest.iter().all(add)).then_some(set)
    }

    /// The offset after its last `]`.
    pub fn end(&self) -> usize {
        let end = self.rest.last().unwrap_or(&self.first).end as usize;
        end + usize::from(self.text[end..].starts_with(']'))
    }

    pub fn value_count(&self) -> usize {
        1 + self.rest.len()
    }

    /// Where one of its [`values`](Self::values) starts.
    pub fn offset_of(&self, value: &str) -> u32 {
        (value.as_ptr().addr() - self.text.as_ptr().addr()) as u32
    }
}

impl fmt::Display for Property<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}[{}]", Excerpt(self.name()), Excerpt(self.value()))
    }
}

impl TreeStorage {
    /// `text` must be what it was filled from.
    pub fn tree<'a>(&'a self, text: &'a str) -> Tree<'a> {
        Tree { text, storage: self }
    }
}

impl<'a> Tree<'a> {
    pub fn storage(self) -> &'a TreeStorage {
        self.storage
    }

    /// Never empty.
    pub fn nodes(self) -> &'a [StoredNode] {
        &self.storage.nodes
    }

    /// How many of the nodes are the main line.
    pub fn main_line_len(self) -> usize {
        self.storage.first_variation.map_or(self.nodes().len(), |first| first as usize)
    }

    pub fn is_cut_off(self) -> bool {
        self.storage.cut_off
    }

    /// The half property that a record which is cut off ends with. Half a comment is part of the tree.
    pub fn cut_off_end(self) -> Option<&'a str> {
        let end = self.is_cut_off().then(|| self.text.get(self.node_end(self.nodes().len() - 1)..))??;
        Some(end.trim_matches(|c: char| c <= ' ' || matches!(c, '(' | ')'))).filter(|end| !end.is_empty())
    }

    /// Where a node's own text ends.
    pub fn node_end(self, node: usize) -> usize {
        self.properties(node).last().map_or(self.nodes()[node].offset as usize + 1, |property| property.end())
    }

    /// Whether its text has git's conflict markers, whatever is done with that finding. Both sides are then in the tree.
    pub fn has_conflict(self) -> bool {
        self.storage.has_conflict
    }

    /// Whether those markers also stand outside its comments, so that the tree is neither side's.
    pub fn has_torn_conflict(self) -> bool {
        self.has_conflict()
            && self.strays().any(|stray| ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|it| stray.contains(it)))
    }

    /// Whether the parser had nothing to recover from.
    pub fn is_well_formed(self) -> bool {
        self.storage.is_well_formed
    }

    pub fn strays(self) -> impl Iterator<Item = &'a str> {
        self.storage.strays.iter().map(move |span| span.of(self.text))
    }

    /// The places of those of the [`strays`](Self::strays) that are a commentary's reference diagrams.
    pub fn reference_diagrams(self) -> impl Iterator<Item = Range<usize>> {
        let is_diagram = move |span: &&Span| grammar::is_reference_diagram(span.of(self.text));
        self.storage.strays.iter().filter(is_diagram).map(|span| span.start as usize..span.end as usize)
    }

    fn view(self, stored: &StoredProperty) -> Property<'a> {
        let values = &self.storage.values[stored.values.start as usize..stored.values.end as usize];
        let StoredProperty { id, node, offset, .. } = *stored;
        Property { id, node, offset, text: self.text, first: values[0], rest: &values[1..] }
    }

    /// One of the [`stored_properties`](Self::stored_properties).
    pub fn stored_property(self, index: usize) -> Property<'a> {
        self.view(&self.storage.properties[index])
    }

    /// Every property but the plain moves, in file order.
    pub fn stored_properties(self) -> impl Iterator<Item = Property<'a>> + Clone {
        self.stored_properties_from(0)
    }

    pub fn stored_properties_from(self, index: usize) -> impl Iterator<Item = Property<'a>> + Clone {
        self.storage.properties.get(index..).unwrap_or_default().iter().map(move |stored| self.view(stored))
    }

    /// The nodes that hold more than a plain move.
    pub fn annotated_nodes(self) -> impl Iterator<Item = usize> {
        self.storage.properties.chunk_by(|a, b| a.node == b.node).map(|group| group[0].node as usize)
    }

    pub fn properties(self, node: usize) -> impl Iterator<Item = Property<'a>> + Clone {
        let StoredNode { offset, first_property, plain_move, .. } = self.nodes()[node];
        let plain = (plain_move[0] != 0).then(|| Property {
            id: if plain_move[0] == b'B' { Id::B } else { Id::W },
            node: node as u32,
            offset: offset + 1,
            text: self.text,
            first: Span { start: offset + 3, end: offset + 5 },
            rest: &[],
        });
        let all = &self.storage.properties;
        let end = self.nodes().get(node + 1).map_or(all.len(), |next| next.first_property as usize);
        plain.into_iter().chain(all[first_property as usize..end].iter().map(move |stored| self.view(stored)))
    }

    /// The first value of the property that starts at `offset`; empty for a plain move.
    pub fn first_value_at(self, offset: u32) -> &'a str {
        let found = self.storage.properties.binary_search_by_key(&offset, |stored| stored.offset);
        found.map_or("", |index| self.stored_property(index).value())
    }

    /// The node that the text at `offset` belongs to, or the root for text before it.
    pub fn node_at(self, offset: u32) -> usize {
        self.nodes().partition_point(|node| node.offset <= offset).saturating_sub(1)
    }

    /// The index after the last descendant of `node`.
    pub fn subtree_end(self, node: usize) -> usize {
        node + 1 + self.nodes()[node + 1..].iter().take_while(|later| later.parent as usize >= node).count()
    }

    /// For each node, the next that has the same parent.
    pub fn next_siblings(self) -> Vec<Option<NonZeroU32>> {
        let nodes = self.nodes();
        let mut next = vec![None; nodes.len()];
        let mut first_child = next.clone();
        for (index, node) in nodes.iter().enumerate().skip(1).rev() {
            next[index] = std::mem::replace(&mut first_child[node.parent as usize], NonZeroU32::new(index as u32));
        }
        next
    }

    /// Variations are numbered from 1 in file order; the main line has no number.
    pub fn variation_of(self, node: usize) -> Option<u32> {
        let first = self.main_line_len();
        let starts = (first..=node).filter(|&index| self.nodes()[index].parent as usize + 1 != index);
        (node >= first).then(|| starts.count() as u32)
    }
}
