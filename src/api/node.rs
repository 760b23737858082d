//! The nodes of a game's tree, and what each says.

use std::fmt;

use super::Position;
use crate::game::Game;
use crate::game::edit::name_of;
use crate::go::{Color, Point};
use crate::record::sgf::{Id, Property, Tree, value};
use crate::record::{Evaluation, Markup, read_move};

/// One node of a game's tree: usually a move, with its comment and markup. It keeps its game alive.
///
/// ```
/// let game: sgfkit::Game = "(;SZ[9];B[ee]C[Tengen]BL[295.5](;W[cc]TR[ee])(;W[gc]))".parse()?;
/// let first = game.nodes().nth(1).unwrap();
/// assert_eq!(first.comment().as_deref(), Some("Tengen"));
/// assert_eq!(first.time_left(sgfkit::Color::Black), Some(295.5));
/// assert_eq!(first.children().len(), 2);
/// assert_eq!(first.children()[1].position().move_number(), 2);
/// # Ok::<(), sgfkit::ReadError>(())
/// ```
#[derive(Clone)]
pub struct Node {
    game: Game,
    index: usize,
}

impl Game {
    /// The first node, which has the header.
    pub fn root(&self) -> Node {
        self.node(0)
    }

    /// The nodes of the main line, from the root. [`Node::children`] leads to the others.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = Node> + DoubleEndedIterator {
        (0..self.record().tree.main_line_len()).map(|index| self.node(index))
    }

    pub(crate) fn node(&self, index: usize) -> Node {
        Node { game: self.clone(), index }
    }
}

impl Node {
    fn tree(&self) -> Tree<'_> {
        self.game.record().tree
    }

    fn stored(&self) -> impl Iterator<Item = Property<'_>> {
        self.tree().properties(self.index)
    }

    /// `None` for the root.
    pub fn parent(&self) -> Option<Node> {
        (self.index > 0).then(|| self.game.node(self.tree().nodes()[self.index].parent as usize))
    }

    /// The nodes that follow it. The first continues its line, and the others start variations.
    pub fn children(&self) -> Vec<Node> {
        let is_child = |next: &usize| self.tree().nodes().get(*next).is_some_and(|it| it.parent as usize == self.index);
        let first = Some(self.index + 1).filter(is_child);
        let children = std::iter::successors(first, |&child| self.game.next_sibling(child));
        children.map(|child| self.game.node(child)).collect()
    }

    /// Who moves here, and where. The point is `None` for a pass, and for a move that is not on the board.
    pub fn played(&self) -> Option<(Color, Option<Point>)> {
        let property = self.stored().find(|property| matches!(property.id, Id::B | Id::W))?;
        let color = if property.id == Id::B { Color::Black } else { Color::White };
        Some((color, read_move(property.value(), self.game.header().size).played().point()))
    }

    /// The position after this node.
    pub fn position(&self) -> Position {
        let record = self.game.record();
        Position::after(record, record.steps_by_node().take(self.index + 1).map(<[_]>::len).sum())
    }

    /// The comment. Where a node has several, they are its paragraphs.
    pub fn comment(&self) -> Option<String> {
        Some(self.values("C")).filter(|texts| !texts.is_empty()).map(|texts| texts.join("\n\n"))
    }

    /// The seconds on a player's clock, if this node gives them.
    pub fn time_left(&self, color: Color) -> Option<f64> {
        self.game.record().time_left(self.index, color)
    }

    /// The moves or periods that a player has left in overtime, if this node gives them.
    pub fn overtime_left(&self, color: Color) -> Option<u32> {
        self.property([Id::OB, Id::OW][color as usize].name())?.trim().parse().ok()
    }

    /// Black's win rate and lead after this node, if `sgfkit review`, Sabaki, Lizzie or KaTrain stored them in it.
    pub fn evaluation(&self) -> Option<Evaluation> {
        self.game.record().evaluation(self.index)
    }

    /// Its marks, labels, lines and territory, in the order of the file. What is not on the board is left out.
    pub fn markup(&self) -> Vec<Markup> {
        self.game.record().markup(self.index)
    }

    /// The first value of a property, such as `N` for the node's name, without SGF's escapes.
    pub fn property(&self, name: &str) -> Option<String> {
        self.values(name).into_iter().next()
    }

    /// Every value of a property.
    pub fn values(&self, name: &str) -> Vec<String> {
        self.stored().filter(|property| name_of(property) == name).flat_map(texts).collect()
    }

    /// Every property with its values, in the order of the file.
    pub fn properties(&self) -> Vec<(String, Vec<String>)> {
        self.stored().map(|property| (name_of(&property), texts(property).collect())).collect()
    }
}

fn texts(property: Property<'_>) -> impl Iterator<Item = String> {
    property.values().map(|raw| value::text(raw).into_owned())
}

impl fmt::Debug for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.properties()).finish()
    }
}
