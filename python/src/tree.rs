//! A game tree to change.

use pyo3::exceptions::{PyKeyError, PyTypeError};
use pyo3::prelude::*;
use sgfkit::errors::TreeError;
use sgfkit::{GameTree, NodeId, Size};

use crate::errors::{OptionError, RewriteError};
use crate::game::Game;
use crate::options::parsed;
use crate::values;

/// A game tree to change. `Tree(size=9, komi=7)` is an empty board, and `Game.edit` gives a copy of a game's tree.
///
/// No move is judged here, so look at the `verdict` of `to_game()`.
#[pyclass(module = "sgfkit")]
pub struct Tree(pub GameTree);

/// One node of a `Tree`. `node["TR"]` is the list of a property's values, as text without SGF's escapes.
#[pyclass(frozen, mapping, module = "sgfkit")]
pub struct TreeNode {
    tree: Py<Tree>,
    id: NodeId,
}

fn refusal(error: TreeError) -> PyErr {
    RewriteError::new_err(error.to_string())
}

#[pymethods]
impl Tree {
    #[new]
    #[pyo3(signature = (size = None, *, komi = None, rules = None))]
    fn new(size: Option<Bound<'_, PyAny>>, komi: Option<Bound<'_, PyAny>>, rules: Option<&str>) -> PyResult<Tree> {
        let size = size.map(|size| parsed("size", &size)).transpose()?.or(Size::new(19, 19)).expect("19 is a size");
        let mut tree = GameTree::new(size, komi.map(|komi| parsed("komi", &komi)).transpose()?);
        rules.map(sgfkit::query::rule_set).transpose().map_err(OptionError::new_err)?;
        tree.set(tree.root(), "RU", rules).map_err(refusal)?;
        Ok(Tree(tree))
    }

    /// The first node, which has the header.
    #[getter]
    fn root(tree: Bound<'_, Tree>) -> TreeNode {
        let id = tree.borrow().0.root();
        TreeNode { tree: tree.unbind(), id }
    }

    /// The nodes of the main line, from the root.
    fn nodes(tree: Bound<'_, Tree>) -> Vec<TreeNode> {
        let own = &tree.borrow().0;
        let line = std::iter::successors(Some(own.root()), |&node| own.children(node).first().copied());
        line.map(|id| TreeNode { tree: tree.clone().unbind(), id }).collect()
    }

    /// The game as it is now. What was not changed keeps its text.
    fn to_game(&self) -> PyResult<Game> {
        self.0.to_game().map(Game::new).map_err(|cause| RewriteError::new_err(cause.to_string()))
    }
}

impl TreeNode {
    fn read<T>(&self, py: Python<'_>, visit: impl FnOnce(&GameTree, NodeId) -> T) -> PyResult<T> {
        let tree = &self.tree.try_borrow(py)?.0;
        if tree.contains(self.id) { Ok(visit(tree, self.id)) } else { Err(refusal(TreeError::Removed)) }
    }

    fn change<T>(
        &self,
        py: Python<'_>,
        make: impl FnOnce(&mut GameTree, NodeId) -> Result<T, TreeError>,
    ) -> PyResult<T> {
        make(&mut self.tree.try_borrow_mut(py)?.0, self.id).map_err(refusal)
    }

    fn beside(&self, py: Python<'_>, id: NodeId) -> TreeNode {
        TreeNode { tree: self.tree.clone_ref(py), id }
    }
}

/// A text or a number, or several.
fn texts(given: &Bound<'_, PyAny>) -> PyResult<Vec<String>> {
    let text = |one: &Bound<'_, PyAny>| match one.extract::<String>() {
        Err(_) if one.extract::<f64>().is_ok() => Ok(one.str()?.to_string()),
        Err(_) => Err(PyTypeError::new_err(format!("a value is text or a number, not {one:?}"))),
        text => text,
    };
    text(given).map(|only| vec![only]).or_else(|error| {
        let is_bytes = given.is_instance_of::<pyo3::types::PyBytes>();
        given.try_iter().ok().filter(|_| !is_bytes).ok_or(error)?.map(|one| text(&one?)).collect()
    })
}

#[pymethods]
impl TreeNode {
    /// The node before it, or `None` for the root.
    #[getter]
    fn parent(&self, py: Python<'_>) -> PyResult<Option<TreeNode>> {
        Ok(self.read(py, GameTree::parent)?.map(|id| self.beside(py, id)))
    }

    /// The nodes that follow it. The first continues its line, and the others start variations.
    #[getter]
    fn children<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let children = self.read(py, |tree, node| tree.children(node).to_vec())?;
        values::named(py, "FixedList", (children.into_iter().map(|id| self.beside(py, id)).collect::<Vec<_>>(),))
    }

    /// Who moves here, `B` or `W`, or `None` if nobody does.
    #[getter]
    fn color(&self, py: Python<'_>) -> PyResult<Option<&'static str>> {
        Ok(self.read(py, GameTree::played)?.map(|(color, _)| values::letter(color)))
    }

    /// Where the stone goes, such as `Q16`. It is `None` for a pass too.
    #[getter]
    fn point(&self, py: Python<'_>) -> PyResult<Option<String>> {
        self.read(py, |tree, node| Some(tree.size().name(tree.played(node)?.1?)))
    }

    /// Its comment, or `None`. It can be set.
    #[getter]
    fn comment(&self, py: Python<'_>) -> PyResult<Option<String>> {
        self.read(py, GameTree::comment)
    }

    #[setter]
    fn set_comment(&self, py: Python<'_>, text: Option<&str>) -> PyResult<()> {
        self.change(py, |tree, node| tree.set_comment(node, text.unwrap_or_default()))
    }

    /// The values of each of its properties, to read.
    #[getter]
    fn properties<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let all = |tree: &GameTree, node| {
            tree.names(node).into_iter().map(|it| (it.to_owned(), tree.values(node, it))).collect()
        };
        values::properties(py, self.read(py, all)?)
    }

    /// The child with this move, which is made if it is missing. The point may be `pass`, or a batch's `move`.
    #[pyo3(signature = (color, point))]
    fn play(&self, py: Python<'_>, color: &str, point: Option<Bound<'_, PyAny>>) -> PyResult<TreeNode> {
        let color = values::color(color)?;
        let point = values::point_or_pass(self.read(py, |tree, _| tree.size())?, point.as_ref())?;
        Ok(self.beside(py, self.change(py, |tree, node| tree.play(node, color, point))?))
    }

    /// A new last child without properties, as for setup.
    fn add_child(&self, py: Python<'_>) -> PyResult<TreeNode> {
        Ok(self.beside(py, self.change(py, GameTree::add_child)?))
    }

    /// Makes it the first of its siblings.
    fn make_main(&self, py: Python<'_>) -> PyResult<()> {
        self.change(py, GameTree::make_main)
    }

    /// Removes it, and all that follows it.
    fn remove(&self, py: Python<'_>) -> PyResult<()> {
        self.change(py, GameTree::remove)
    }

    fn __contains__(&self, py: Python<'_>, name: &str) -> PyResult<bool> {
        self.read(py, |tree, node| tree.names(node).contains(&name))
    }

    fn __getitem__<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        match self.read(py, |tree, node| tree.values(node, name))? {
            values if values.is_empty() => Err(PyKeyError::new_err(name.to_owned())),
            values => values::named(py, "FixedList", (values,)),
        }
    }

    fn __setitem__(&self, py: Python<'_>, name: &str, values: Bound<'_, PyAny>) -> PyResult<()> {
        let values = texts(&values)?;
        self.change(py, |tree, node| tree.set(node, name, values))
    }

    fn __delitem__(&self, py: Python<'_>, name: &str) -> PyResult<()> {
        self.__getitem__(py, name)?;
        self.change(py, |tree, node| tree.unset(node, name))
    }

    fn __eq__(&self, other: &TreeNode) -> bool {
        self.tree.is(&other.tree) && self.id == other.id
    }

    fn __hash__(&self) -> u64 {
        std::hash::BuildHasher::hash_one(&std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::default(), self.id)
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        self.properties(py).map_or_else(|_| "<TreeNode, removed>".to_owned(), |all| format!("<TreeNode {all:?}>"))
    }
}
