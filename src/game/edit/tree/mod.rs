//! The one tree that can be changed.

mod layout;

use encoding_rs::UTF_8;

use super::fix::{check_size, lay_out_as};
use super::{Draft, RewriteError, TextEdits, is_property_name};
use crate::game::Game;
use crate::go::{Color, Komi, Point, Size};
use crate::record::charset::Conversion;
use crate::record::diagnostic::Findings;
use crate::record::sgf::conform::{Conformity, conformity};
use crate::record::sgf::{self, Document, DocumentNode, DocumentProperty, Id, Kind, TreeStorage, value};
use crate::record::{HeaderProperties, Play, read_move};

/// A game tree to change. [`Game::edit`] gives a copy of a game's, and [`to_game`](Self::to_game) a game again.
///
/// No move is judged here, so look at the new game's [findings](Game::findings).
///
/// ```
/// use sgfkit::{Color, Game};
///
/// let game: Game = "(;FF[4]CA[UTF-8]SZ[9]\n;B[ee];W[cc])".parse()?;
/// let mut tree = game.edit()?;
/// let first = tree.children(tree.root())[0];
/// let reply = tree.play(first, Color::White, tree.size().point_named("G7"))?;
/// tree.set_comment(reply, "Better")?;
/// tree.set(reply, "TR", ["ee"])?;
/// tree.make_main(reply)?;
/// let sgf = tree.to_game()?.to_sgf()?;
/// assert_eq!(sgf, "(;FF[4]CA[UTF-8]SZ[9]\n;B[ee]\n(;W[gc]C[Better]TR[ee])\n(;W[cc]))");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct GameTree {
    /// The game that it is a copy of. Its nodes are the first of `nodes`.
    source: Option<Game>,
    nodes: Vec<TreeNode>,
}

#[derive(Clone, Debug, Default)]
struct TreeNode {
    /// The root is its own parent.
    parent: NodeId,
    children: Vec<NodeId>,
    properties: Vec<DocumentProperty>,
    is_removed: bool,
}

/// Names a node of one [`GameTree`], whatever happens to the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct NodeId(pub(crate) usize);

/// Why a [`GameTree`] cannot take a change.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TreeError {
    /// The node has been removed.
    #[error("the node is no longer in its tree")]
    Removed,
    /// Every tree has its root.
    #[error("the root cannot be removed")]
    Root,
    /// The move is on a point of a larger board.
    #[error("the point is not on the board")]
    OffBoard,
    /// The name is not made of capital letters.
    #[error("`{0}` is not the name of a property, such as C or TR")]
    Name(String),
    /// CA must say how the text is written.
    #[error("CA cannot be set, for a game is written in UTF-8")]
    Charset,
}

impl GameTree {
    /// An empty board.
    pub fn new(size: Size, komi: Option<Komi>) -> GameTree {
        let mut root = DocumentNode::default();
        root.set(Id::GM, "1".to_owned());
        root.set(Id::FF, "4".to_owned());
        root.set(Id::CA, "UTF-8".to_owned());
        root.set(Id::SZ, HeaderProperties::write_size(size));
        root.properties.extend(komi.map(|komi| DocumentProperty::new(Id::KM, [komi.to_string()])));
        GameTree { source: None, nodes: vec![TreeNode { properties: root.properties, ..TreeNode::default() }] }
    }

    pub(crate) fn of(game: &Game) -> Result<GameTree, RewriteError> {
        let source = game.record().tree;
        check_size(source)?;
        if source.has_torn_conflict() {
            return Err(RewriteError::Conflict);
        }
        let mut tree = GameTree { source: Some(game.clone()), nodes: Vec::with_capacity(source.nodes().len()) };
        for DocumentNode { parent, properties } in Document::from_tree(source).nodes {
            let id = NodeId(tree.nodes.len());
            tree.nodes.get_mut(parent).into_iter().for_each(|parent| parent.children.push(id));
            tree.nodes.push(TreeNode { parent: NodeId(parent), properties, ..TreeNode::default() });
        }
        Ok(tree)
    }

    fn node(&self, node: NodeId) -> Option<&TreeNode> {
        self.nodes.get(node.0).filter(|node| !node.is_removed)
    }

    fn node_mut(&mut self, node: NodeId) -> Result<&mut TreeNode, TreeError> {
        self.nodes.get_mut(node.0).filter(|node| !node.is_removed).ok_or(TreeError::Removed)
    }

    fn stored(&self, node: NodeId) -> impl Iterator<Item = &DocumentProperty> {
        self.node(node).into_iter().flat_map(|node| &node.properties)
    }

    /// The board, as the root has it now.
    pub fn size(&self) -> Size {
        self.values(self.root(), Id::SZ.name()).first().and_then(|size| size.parse().ok()).unwrap_or(Size::STANDARD)
    }

    /// The first node, which has the header.
    pub fn root(&self) -> NodeId {
        NodeId(0)
    }

    /// False once the node has been removed. It then has no parent, no child and no property.
    pub fn contains(&self, node: NodeId) -> bool {
        self.node(node).is_some()
    }

    /// `None` for the root.
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).filter(|_| node != self.root()).map(|node| node.parent)
    }

    /// The nodes that follow it. The first continues its line, and the others start variations.
    pub fn children(&self, node: NodeId) -> &[NodeId] {
        self.node(node).map_or(&[], |node| &node.children)
    }

    /// Who moves here, and where. The point is `None` for a pass, and for a move that is not on the board.
    pub fn played(&self, node: NodeId) -> Option<(Color, Option<Point>)> {
        self.move_of(node, self.size()).map(|(color, play)| (color, play.point()))
    }

    fn move_of(&self, node: NodeId, size: Size) -> Option<(Color, Play)> {
        let property = self.stored(node).find(|property| property.id.kind() == Kind::Move)?;
        let color = if property.id == Id::B { Color::Black } else { Color::White };
        Some((color, read_move(&property.values[0], size).played()))
    }

    /// The names of its properties, each once and in their order.
    pub fn names(&self, node: NodeId) -> Vec<&str> {
        let mut seen = std::collections::HashSet::new();
        self.stored(node).map(|property| property.name.as_str()).filter(|&name| seen.insert(name)).collect()
    }

    /// Every value of a property, without SGF's escapes.
    pub fn values(&self, node: NodeId, name: &str) -> Vec<String> {
        let named = self.stored(node).filter(|property| property.name == name);
        named.flat_map(|property| &property.values).map(|raw| value::text(raw).into_owned()).collect()
    }

    /// The comment. Where a node has several, they are its paragraphs.
    pub fn comment(&self, node: NodeId) -> Option<String> {
        Some(self.values(node, Id::C.name())).filter(|texts| !texts.is_empty()).map(|texts| texts.join("\n\n"))
    }

    /// The child with this move, which is made if it is missing. `None` is a pass.
    ///
    /// # Errors
    ///
    /// If the point is not on the board, or the node has been removed.
    pub fn play(&mut self, node: NodeId, color: Color, point: Option<Point>) -> Result<NodeId, TreeError> {
        let size = self.size();
        if point.is_some_and(|point| !size.contains(point)) {
            return Err(TreeError::OffBoard);
        }
        let wanted = Some((color, Play::at(point)));
        if let Some(&child) = self.children(node).iter().find(|&&child| self.move_of(child, size) == wanted) {
            return Ok(child);
        }
        let child = self.add_child(node)?;
        let letters = point.map(value::write_point).unwrap_or_default();
        self.put(child, DocumentProperty::new([Id::B, Id::W][color as usize], [letters]));
        Ok(child)
    }

    /// A new last child without properties, as for setup.
    ///
    /// # Errors
    ///
    /// If the node has been removed.
    pub fn add_child(&mut self, node: NodeId) -> Result<NodeId, TreeError> {
        let child = NodeId(self.nodes.len());
        self.node_mut(node)?.children.push(child);
        self.nodes.push(TreeNode { parent: node, ..TreeNode::default() });
        Ok(child)
    }

    /// Gives a property these values, which are text without SGF's escapes. Without any it is removed.
    ///
    /// # Errors
    ///
    /// If the name is none or is CA, or the node has been removed.
    pub fn set(
        &mut self,
        node: NodeId,
        name: &str,
        values: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<(), TreeError> {
        self.node_mut(node)?;
        if !is_property_name(name) {
            return Err(TreeError::Name(name.to_owned()));
        }
        let id = Id::from_name(name.as_bytes());
        // Only the colon between a label's point and its text may be bare.
        let written = |text: &str| match conformity(id.kind(), &value::escape(text), Size::LARGEST) {
            Conformity::Repaired(standard) if id.kind() == Kind::Labels => standard,
            _ => value::escape(text),
        };
        let values: Vec<_> = values.into_iter().map(|text| written(text.as_ref())).collect();
        match id {
            Id::CA => return Err(TreeError::Charset),
            _ if values.is_empty() => self.take_out(node, name),
            _ => self.put(node, DocumentProperty { id, name: name.to_owned(), values }),
        }
        Ok(())
    }

    /// Removes a property, if the node has it.
    ///
    /// # Errors
    ///
    /// As [`set`](Self::set).
    pub fn unset(&mut self, node: NodeId, name: &str) -> Result<(), TreeError> {
        self.set(node, name, None::<&str>)
    }

    /// An empty text removes the comment.
    ///
    /// # Errors
    ///
    /// If the node has been removed.
    pub fn set_comment(&mut self, node: NodeId, text: &str) -> Result<(), TreeError> {
        self.set(node, Id::C.name(), Some(text).filter(|text| !text.is_empty()))
    }

    /// Makes it the first of its siblings.
    ///
    /// # Errors
    ///
    /// If the node has been removed.
    pub fn make_main(&mut self, node: NodeId) -> Result<(), TreeError> {
        let parent = self.node_mut(node)?.parent;
        self.nodes[parent.0].children.sort_by_key(|&sibling| sibling != node);
        Ok(())
    }

    /// Removes a node and all that follows it.
    ///
    /// # Errors
    ///
    /// If it is the root, or has been removed before.
    pub fn remove(&mut self, node: NodeId) -> Result<(), TreeError> {
        let parent = self.node_mut(node)?.parent;
        if node == self.root() {
            return Err(TreeError::Root);
        }
        self.nodes[parent.0].children.retain(|&sibling| sibling != node);
        let mut waiting = vec![node];
        while let Some(next) = waiting.pop() {
            let removed = TreeNode { is_removed: true, ..TreeNode::default() };
            waiting.extend(std::mem::replace(&mut self.nodes[next.0], removed).children);
        }
        Ok(())
    }

    /// Puts a property in the place of those of its name, or else last.
    pub(crate) fn put(&mut self, node: NodeId, property: DocumentProperty) {
        let place = self.stored(node).position(|own| own.name == property.name);
        self.take_out(node, &property.name);
        let mut alone = Document { nodes: vec![DocumentNode { parent: 0, properties: vec![property] }] };
        alone.disarm_quoted_games();
        let properties = &mut self.nodes[node.0].properties;
        let place = place.unwrap_or(properties.len());
        properties.splice(place..place, alone.nodes.remove(0).properties);
    }

    pub(crate) fn take_out(&mut self, node: NodeId, name: &str) {
        self.nodes[node.0].properties.retain(|property| property.name != name);
    }

    /// A node that is not written until it is some node's child.
    pub(crate) fn add_loose(&mut self) -> NodeId {
        self.nodes.push(TreeNode::default());
        NodeId(self.nodes.len() - 1)
    }

    /// For a caller that lays the whole tree out again, so that each node ends up with one parent at most.
    pub(crate) fn set_children(&mut self, node: NodeId, children: Vec<NodeId>) {
        children.iter().for_each(|child| self.nodes[child.0].parent = node);
        self.nodes[node.0].children = children;
    }

    fn in_file_order(&self) -> Vec<NodeId> {
        let mut order = Vec::with_capacity(self.nodes.len());
        let mut waiting = vec![self.root()];
        while let Some(next) = waiting.pop() {
            order.push(next);
            waiting.extend(self.children(next).iter().rev());
        }
        order
    }

    pub(crate) fn to_document(&self) -> Document {
        let order = self.in_file_order();
        let mut places = vec![0; self.nodes.len()];
        order.iter().zip(0..).for_each(|(node, place)| places[node.0] = place);
        let nodes = order.iter().map(|node| &self.nodes[node.0]);
        let copy =
            |node: &TreeNode| DocumentNode { parent: places[node.parent.0], properties: node.properties.clone() };
        Document { nodes: nodes.map(copy).collect() }
    }

    pub(crate) fn source(&self) -> Option<&Game> {
        self.source.as_ref()
    }

    /// The SGF, which has been read back. What was not changed keeps its layout and its charset where it can.
    pub(crate) fn write(&self) -> Result<Draft, RewriteError> {
        let document = self.to_document();
        let Some(game) = &self.source else {
            let text = Some(document.write()).filter(|text| reads_as(text, &document)).ok_or(RewriteError::Value)?;
            return Ok(Draft::new(text.clone(), text.into_bytes(), UTF_8));
        };
        let view = game.view();
        let mut edits = TextEdits::new(&view, game.record());
        let in_place = layout::rearrange(self, &mut edits).and_then(|()| edits.finish_tree().ok());
        if let Some(draft) = in_place.filter(|draft| reads_as(&draft.text, &document)) {
            return Ok(draft);
        }
        let mut document = document;
        document.disarm_quoted_games();
        if !reads_as(&document.write(), &document) {
            return Err(RewriteError::Value);
        }
        let mut edits = TextEdits::new(&view, game.record());
        lay_out_as(document, &mut edits);
        edits.finish_tree()
    }
}

/// Apart from the charset and the kind of line break.
fn reads_as(text: &str, wanted: &Document) -> bool {
    fn told(node: &DocumentNode) -> impl Iterator<Item = (&str, String)> {
        let is_told = |property: &&DocumentProperty| property.id != Id::CA && property.name != Conversion::PROPERTY;
        node.properties.iter().filter(is_told).map(|it| (it.name.as_str(), it.values.join("][").replace('\r', "")))
    }
    let mut storage = TreeStorage::default();
    let Some(found) = sgf::parse(text, &mut storage, &mut Findings::new(None)).map(Document::from_tree) else {
        return false;
    };
    let is_same = |(a, b): (&DocumentNode, &DocumentNode)| a == b || a.parent == b.parent && told(a).eq(told(b));
    found.nodes.len() == wanted.nodes.len() && found.nodes.iter().zip(&wanted.nodes).all(is_same)
}
