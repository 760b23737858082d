//! The nodes of a game's tree.

use pyo3::prelude::*;
use sgfkit::Size;

use crate::position::Position;
use crate::values;

/// One node of a game's tree: usually a move, with its comment. `Game.root` and `Game.nodes` give them.
#[pyclass(frozen, module = "sgfkit")]
pub struct Node {
    node: sgfkit::Node,
    size: Size,
}

impl Node {
    pub fn new(node: sgfkit::Node, size: Size) -> Node {
        Node { node, size }
    }
}

#[pymethods]
impl Node {
    /// The node before it, or `None` for the root.
    #[getter]
    fn parent(&self) -> Option<Node> {
        self.node.parent().map(|parent| Node::new(parent, self.size))
    }

    /// The nodes that follow it. The first continues its line, and the others start variations.
    #[getter]
    fn children(&self) -> Vec<Node> {
        self.node.children().into_iter().map(|child| Node::new(child, self.size)).collect()
    }

    /// Who moves here, `B` or `W`, or `None` if nobody does.
    #[getter]
    fn color(&self) -> Option<&'static str> {
        self.node.played().map(|(color, _)| values::letter(color))
    }

    /// Where the stone goes, such as `Q16`. It is `None` for a pass too.
    #[getter]
    fn point(&self) -> Option<String> {
        Some(self.size.name(self.node.played()?.1?))
    }

    /// Its comment, or `None`.
    #[getter]
    fn comment(&self) -> Option<String> {
        self.node.comment()
    }

    /// Black's chance to win after this node, from 0 to 1, if it stores an engine's analysis.
    #[getter]
    fn win_rate(&self) -> Option<f64> {
        self.node.evaluation()?.win_rate
    }

    /// Black's lead in points after this node, if it stores an engine's analysis.
    #[getter]
    fn lead(&self) -> Option<f64> {
        self.node.evaluation()?.lead
    }

    /// The values of each of its properties, without SGF's escapes. To change them, use `Game.edit`.
    #[getter]
    fn properties<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        values::properties(py, self.node.properties())
    }

    /// The seconds on a player's clock, if this node gives them.
    fn time_left(&self, color: &str) -> PyResult<Option<f64>> {
        Ok(self.node.time_left(values::color(color)?))
    }

    /// The position after this node.
    fn position(&self) -> Position {
        Position(self.node.position())
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("<Node {:?}>", self.properties(py)?))
    }

    /// Its position, for a notebook.
    fn _repr_svg_(&self) -> String {
        self.node.position().board().to_svg()
    }
}
