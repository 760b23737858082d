//! What a repair replaces or cannot keep in place. It all goes into the game comment, GC.

use super::Remark;
use crate::record::diagnostic::Excerpt;
use crate::record::sgf::{DIAGRAM, DocumentNode, DocumentProperty, Id, ORIGINAL, Tree, is_reference_diagram, value};

/// More would drown the list of changes; GC still has them all.
const MOST_REMARKS: usize = 20;

const TEXT: &str = "text: ";

/// Whether a line of the game comment keeps text that stood outside the tree.
pub fn is_outside_text(line: &str) -> bool {
    line.strip_prefix(ORIGINAL).is_some_and(|rest| rest.starts_with(TEXT))
}

#[derive(Default)]
pub struct Originals(Vec<Original>);

pub struct Original {
    /// The node and the name of the property that it was; `None` for text that was no SGF.
    pub place: Option<(usize, String)>,
    text: String,
}

impl Original {
    /// As it stands in the game comment.
    pub fn line(&self) -> String {
        format!("{ORIGINAL}{}", self.text)
    }
}

impl Originals {
    /// Starts with the text that is not part of the tree.
    pub fn around(tree: Tree<'_>) -> Originals {
        let mut originals = Originals::default();
        for text in tree.strays().chain(tree.cut_off_end()) {
            originals.keep_lines(if is_reference_diagram(text) { DIAGRAM } else { TEXT }, text);
        }
        originals
    }

    /// `node` counts from 0 at the root, in file order.
    pub fn keep(&mut self, node: usize, property: &DocumentProperty) {
        let values: Vec<_> = property.values.iter().map(|raw| value::text(raw)).collect();
        let place = if node == 0 { String::new() } else { format!(" in node {node}") };
        let text = format!("{}[{}]{place}", property.name, values.join("]["));
        self.0.push(Original { place: Some((node, property.name.clone())), text });
    }

    pub fn keep_value(&mut self, node: usize, property: &DocumentProperty, raw: &str) {
        self.keep(
            node,
            &DocumentProperty { id: property.id, name: property.name.clone(), values: vec![raw.to_owned()] },
        );
    }

    pub fn keep_text(&mut self, text: &str) {
        self.keep_lines(TEXT, text);
    }

    fn keep_lines(&mut self, kind: &str, text: &str) {
        // Each line says what it is, so that it can be told from the game comment's own.
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        self.0.extend(lines.map(|line| Original { place: None, text: format!("{kind}{line}") }));
    }

    pub fn iter(&self) -> impl Iterator<Item = &Original> {
        self.0.iter()
    }

    pub fn store(&self, node: &mut DocumentNode) {
        if !self.0.is_empty() {
            let comment = node.get(Id::GC).map(|comment| comment.values[0].clone());
            let lines = self.0.iter().map(|original| value::escape(&original.line()));
            node.set(Id::GC, comment.into_iter().chain(lines).collect::<Vec<_>>().join("\n"));
        }
    }

    pub fn remarks(&self) -> impl Iterator<Item = Remark> {
        let more = self.0.len().checked_sub(MOST_REMARKS + 1).map(|more| Remark::KeptMore(more + 1));
        self.0.iter().take(MOST_REMARKS).map(|original| Remark::Kept(Excerpt(&original.text).to_string())).chain(more)
    }
}
