//! An editable game tree, and the writer.

use std::fmt;

use super::{Id, Property, Tree, value};

/// Lines break at the first node or value past this width.
pub const LINE_WIDTH: usize = 72;

/// A game tree that owns its text. Nodes are in file order, as in a [`Tree`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Document {
    pub nodes: Vec<DocumentNode>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DocumentNode {
    /// The root is its own parent.
    pub parent: usize,
    pub properties: Vec<DocumentProperty>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DocumentProperty {
    pub id: Id,
    pub name: String,
    /// Escaped, ready to write.
    pub values: Vec<String>,
}

impl DocumentProperty {
    pub fn new(id: Id, values: impl IntoIterator<Item = String>) -> DocumentProperty {
        DocumentProperty { id, name: id.name().to_owned(), values: values.into_iter().collect() }
    }

    /// One that is not in the table.
    pub fn private(name: &str, values: impl IntoIterator<Item = String>) -> DocumentProperty {
        DocumentProperty { id: Id::Private, name: name.to_owned(), values: values.into_iter().collect() }
    }
}

impl From<Property<'_>> for DocumentProperty {
    fn from(property: Property<'_>) -> DocumentProperty {
        DocumentProperty {
            id: property.id,
            name: Id::standard_name(property.name().as_bytes()),
            values: property.values().map(value::close_escapes).collect(),
        }
    }
}

impl fmt::Display for DocumentProperty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}[{}]", self.name, self.values.join("]["))
    }
}

impl DocumentNode {
    pub fn get(&self, id: Id) -> Option<&DocumentProperty> {
        self.properties.iter().find(|property| property.id == id)
    }

    /// Gives the property this one value, in its old place if it has one.
    pub fn set(&mut self, id: Id, value: String) {
        match self.properties.iter_mut().find(|property| property.id == id) {
            Some(property) => property.values = vec![value],
            None => self.properties.push(DocumentProperty::new(id, [value])),
        }
    }

    /// Gives a property that is not in the table this one value.
    pub fn set_private(&mut self, name: &str, value: String) {
        self.properties.retain(|property| property.name != name);
        self.properties.push(DocumentProperty::private(name, [value]));
    }
}

impl Document {
    pub fn from_tree(tree: Tree<'_>) -> Document {
        let node = |index: usize| DocumentNode {
            parent: tree.nodes()[index].parent as usize,
            properties: tree.properties(index).map(DocumentProperty::from).collect(),
        };
        Document { nodes: (0..tree.nodes().len()).map(node).collect() }
    }

    pub fn is_ascii(&self) -> bool {
        let mut properties = self.nodes.iter().flat_map(|node| &node.properties);
        properties.all(|property| property.values.iter().all(|raw| raw.is_ascii()))
    }

    /// Escapes the brackets of a value that ends like the start of a game, lest a reader take the file for one that was cut off.
    pub fn disarm_quoted_games(&mut self) {
        let properties = self.nodes.iter_mut().flat_map(|node| &mut node.properties);
        for raw in properties.flat_map(|property| &mut property.values).filter(|raw| raw.contains('(')) {
            let unclosed = raw.rfind(']').map_or(0, |at| at + 1);
            if super::next_root([&raw[unclosed..], "]FF[4]"].concat().as_bytes()).is_some() {
                *raw = [&raw[..unclosed], &raw[unclosed..].replace("\\[", "[").replace('[', "\\[")].concat();
            }
        }
    }

    /// The SGF text, ending in a line break.
    pub fn write(&self) -> String {
        let mut children = vec![0u32; self.nodes.len()];
        self.nodes.iter().skip(1).for_each(|node| children[node.parent] += 1);
        let mut out = LineWriter { text: String::from("("), line_start: 0 };
        // The first node of each variation that is still open.
        let mut open: Vec<usize> = Vec::new();
        for (index, node) in self.nodes.iter().enumerate() {
            while open.pop_if(|first| *first > node.parent).is_some() {
                out.text.push(')');
            }
            let starts_variation = index > 0 && children[node.parent] > 1;
            out.wrap(index == 1 || starts_variation);
            if starts_variation {
                open.push(index);
                out.text.push('(');
            }
            out.text.push(';');
            for (position, property) in node.properties.iter().enumerate() {
                out.property(property, position > 0);
            }
        }
        out.text + &")".repeat(open.len() + 1) + "\n"
    }
}

struct LineWriter {
    text: String,
    line_start: usize,
}

impl LineWriter {
    fn wrap(&mut self, always: bool) {
        if always || self.text.len() - self.line_start >= LINE_WIDTH {
            self.text.push('\n');
            self.line_start = self.text.len();
        }
    }

    fn property(&mut self, property: &DocumentProperty, may_wrap: bool) {
        if may_wrap {
            self.wrap(false);
        }
        self.text.push_str(&property.name);
        for (position, value) in property.values.iter().enumerate() {
            if position > 0 {
                self.wrap(false);
            }
            self.text.extend(["[", value, "]"]);
        }
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::record::diagnostic::Findings;
    use crate::record::sgf::{TreeStorage, parse};

    fn random_property(rng: &mut Rng) -> DocumentProperty {
        let id = [Id::B, Id::W, Id::C, Id::AB, Id::PB, Id::LB][rng.usize(..6)];
        let value = |rng: &mut Rng| match rng.u8(..3) {
            0 => "pd".to_owned(),
            _ => value::escape(
                &(0..rng.usize(..8))
                    .filter_map(|_| rng.choice(['a', 'B', '[', ']', '\\', '(', ')', ';', ':', '\n', ' ', '碁']))
                    .collect::<String>(),
            ),
        };
        let values: Vec<_> = (0..rng.usize(1..3))
            .map(|_| if id.kind() == crate::record::sgf::Kind::Move { "pd".to_owned() } else { value(rng) })
            .collect();
        DocumentProperty::new(id, values)
    }

    #[test]
    fn a_written_tree_parses_to_the_same_tree() {
        let mut rng = Rng::with_seed(4);
        let mut storage = TreeStorage::default();
        for _ in 0..3000 {
            let mut document = Document::default();
            let mut path = vec![0];
            for index in 0..rng.usize(1..30) {
                path.truncate(if rng.bool() { path.len() } else { rng.usize(1..=path.len()) });
                let properties = (0..rng.usize(..3)).map(|_| random_property(&mut rng)).collect();
                document.nodes.push(DocumentNode { parent: path[path.len() - 1], properties });
                path.push(index);
            }
            let text = document.write();
            let tree = parse(&text, &mut storage, &mut Findings::new(None)).unwrap();
            assert!(tree.is_well_formed() && crate::record::sgf::next_game(text.as_bytes(), 0).is_none(), "{text}");
            assert_eq!(Document::from_tree(tree), document, "{text}");
        }
    }
}
