//! One game.

use std::sync::LazyLock;

use numpy::PyArray3;
use pyo3::exceptions::{PyIndexError, PyMemoryError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyDict, PyTuple};
use pyo3::{IntoPyObjectExt, intern};
use sgfkit::export::GameRow;
use sgfkit::table::{ColumnType, Row, Value};
use sgfkit::{Color, Outcome, Size};

use crate::errors::{CountError, OptionError, RewriteError};
use crate::node::Node;
use crate::options::parsed;
use crate::position::Position;
use crate::tree::Tree;
use crate::values;

static COLUMNS: LazyLock<Vec<sgfkit::table::Column>> = LazyLock::new(GameRow::columns);

/// A game record that has been read and checked. `load`, `loads` and a `Corpus` make one.
///
/// Each column of `sgfkit export` is an attribute, such as `black`, `komi` or `split`, and `None` where it is unknown.
/// A game never changes, and can be pickled.
#[pyclass(frozen, module = "sgfkit")]
pub struct Game {
    pub game: sgfkit::Game,
    /// Its row of `export`, once that has been asked for.
    cells: PyOnceLock<Py<PyTuple>>,
}

impl Game {
    pub fn new(game: sgfkit::Game) -> Game {
        Game { game, cells: PyOnceLock::new() }
    }

    fn size(&self) -> Size {
        self.game.header().size
    }

    fn cells<'py>(&self, py: Python<'py>) -> PyResult<&Bound<'py, PyTuple>> {
        let made = self.cells.get_or_try_init(py, || {
            let mut cells = Vec::new();
            self.game.row().cells(|value| cells.push(cell(py, COLUMNS[cells.len()].kind, value)));
            PyTuple::new(py, cells.into_iter().collect::<PyResult<Vec<_>>>()?).map(Bound::unbind)
        });
        Ok(made?.bind(py))
    }
}

fn cell<'py>(py: Python<'py>, kind: ColumnType, value: Value<'_>) -> PyResult<Bound<'py, PyAny>> {
    match value {
        Value::Unknown => Ok(py.None().into_bound(py)),
        Value::Word(day) if kind == ColumnType::Date => {
            py.import(intern!(py, "datetime"))?.getattr("date")?.call_method1("fromisoformat", (day,))
        }
        Value::Text(text) | Value::Word(text) => text.into_bound_py_any(py),
        Value::Integer(number) => number.into_bound_py_any(py),
        Value::Decimal(number) => number.into_bound_py_any(py),
        Value::Boolean(truth) => truth.into_bound_py_any(py),
    }
}

/// The result, the winner and the margin, as the table of games has them.
fn result_cells(outcome: Outcome) -> (String, Option<&'static str>, Option<f64>) {
    (outcome.to_string(), outcome.winner().map(values::letter), outcome.margin().map(|margin| margin.to_f64()))
}

#[pymethods]
impl Game {
    /// The value of the column with this index.
    fn _cell<'py>(&self, py: Python<'py>, column: usize) -> PyResult<Bound<'py, PyAny>> {
        self.cells(py)?.get_item(column)
    }

    /// Its row of the table of games, as a dict.
    fn row<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let row = PyDict::new(py);
        game_columns().iter().zip(self.cells(py)?).try_for_each(|((name, _), cell)| row.set_item(name, cell))?;
        Ok(row)
    }

    /// The rows and the columns of the board.
    #[getter]
    fn shape(&self) -> (u8, u8) {
        (self.size().rows(), self.size().columns())
    }

    /// All that `sgfkit validate` reports about it, in the order of the file.
    #[getter]
    fn findings<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        self.game.findings().iter().map(|finding| values::of_finding(py, self.size(), finding)).collect()
    }

    /// The first node, which has the header. Its children lead to every variation.
    #[getter]
    fn root(&self) -> Node {
        Node::new(self.game.root(), self.size())
    }

    /// The nodes of the main line, from the root.
    fn nodes(&self) -> Vec<Node> {
        self.game.nodes().map(|node| Node::new(node, self.size())).collect()
    }

    /// The moves of the main line. Passes and illegal moves are among them, and handicap stones are not.
    fn main_line<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        self.game.moves().map(|played| values::of_move(py, self.size(), played)).collect()
    }

    /// The starting position and the board after each move, as int8 `[moves + 1, rows, columns]`.
    ///
    /// Black is 1 and White is -1, and row 0 is the top. Each board has the stones that are set up before the next move.
    /// An illegal move is played all the same, so look at `verdict` first.
    fn boards<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<i8>>> {
        let no_room = |_| PyMemoryError::new_err(format!("{}: there is no memory for its boards", self.game.file()));
        values::boards(py, self.size(), self.game.boards().map_err(no_room)?)
    }

    /// The position after the move with this number. 0 is the start, and the default is the end.
    #[pyo3(signature = (number = None))]
    fn position(&self, number: Option<i64>) -> PyResult<Position> {
        let mut cursor = self.game.cursor();
        while number.is_none_or(|number| i64::from(cursor.move_number()) < number) && cursor.step().is_some() {}
        // Stones that the main line sets up beyond a fork are in `boards` too.
        while cursor.enter(0) {}
        match number.filter(|&number| number != i64::from(cursor.move_number())) {
            Some(number) => Err(PyIndexError::new_err(format!("{} has no move {number}", self.game.file()))),
            None => Ok(Position(cursor.position())),
        }
    }

    /// The text of any header property, such as `GN`, or `None`.
    fn header(&self, name: &str) -> Option<String> {
        self.game.property(&name.to_ascii_uppercase())
    }

    /// The same game with a header property set to this text. The rest of its SGF stays as it was.
    fn with_header(&self, name: &str, text: &str) -> PyResult<Game> {
        self.game.with_property(name, text).map(Game::new).map_err(|cause| RewriteError::new_err(self.about(&cause)))
    }

    /// A copy of its tree, to change.
    fn edit(&self) -> PyResult<Tree> {
        self.game.edit().map(Tree).map_err(|cause| RewriteError::new_err(self.about(&cause)))
    }

    /// The game as SGF, to save in UTF-8. It is the record's own text, or with `clean` what `sgfkit fix` writes.
    #[pyo3(signature = (*, clean = false))]
    fn to_sgf(&self, py: Python<'_>, clean: bool) -> PyResult<String> {
        let sgf = py.detach(|| if clean { self.game.to_clean_sgf() } else { self.game.to_sgf() });
        sgf.map_err(|cause| RewriteError::new_err(self.about(&cause)))
    }

    /// Counts the final board, and raises `CountError` if the game was not played to the end.
    ///
    /// `dead` lists every dead stone. Without it the players' marks decide, or else an estimate. Under Tromp-Taylor
    /// rules the board is counted as it stands.
    #[pyo3(signature = (dead = None))]
    fn count<'py>(&self, py: Python<'py>, dead: Option<Vec<Bound<'py, PyAny>>>) -> PyResult<Bound<'py, PyAny>> {
        let size = self.size();
        let given = dead.map(|dead| dead.iter().map(|point| values::point(size, point)).collect::<PyResult<Vec<_>>>());
        let given = given.transpose()?;
        let count = py.detach(|| given.map_or_else(|| self.game.count(), |dead| self.game.count_with_dead(&dead)));
        let count = count.map_err(|cause| CountError::new_err(self.about(&cause)))?;
        let of_each = |number: fn(&sgfkit::Count, Color) -> u32| {
            PyDict::from_sequence(
                &Color::BOTH.map(|color| (values::letter(color), number(&count, color))).into_pyobject(py)?,
            )
        };
        let owner = PyDict::new(py);
        for (point, color) in count.owned_points() {
            owner.set_item(size.name(point), values::letter(color))?;
        }
        let (result, winner, margin) = result_cells(count.outcome);
        let fields = (
            result,
            winner,
            margin,
            count.confidence.name(),
            values::names(size, count.dead_points()),
            of_each(sgfkit::Count::territory)?,
            of_each(sgfkit::Count::prisoners)?,
            of_each(sgfkit::Count::area)?,
            owner,
        );
        values::named(py, "Count", fields)
    }

    /// The result at another komi, under other rules, or both. It raises `CountError` if there is no margin to move.
    #[pyo3(signature = (*, komi = None, rules = None))]
    fn rescore<'py>(
        &self,
        py: Python<'py>,
        komi: Option<Bound<'py, PyAny>>,
        rules: Option<&str>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let komi = komi.map(|komi| parsed("komi", &komi)).transpose()?;
        let rules = rules.map(sgfkit::query::rule_set).transpose().map_err(OptionError::new_err)?;
        let new =
            py.detach(|| self.game.rescore(komi, rules)).map_err(|cause| CountError::new_err(self.about(&cause)))?;
        let (result, winner, margin) = result_cells(new.outcome);
        let fields = (result, winner, margin, new.confidence.name(), new.basis.name(), new.winner_changed);
        values::named(py, "Rescored", fields)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let row = self.row(py)?;
        let shown = ["file", "game", "black", "white", "result", "moves"];
        let fields = shown.map(|name| Ok(format!("{name}={:?}", row.as_any().get_item(name)?)));
        Ok(format!("<Game {}>", fields.into_iter().collect::<PyResult<Vec<_>>>()?.join(" ")))
    }

    /// Its final position, for a notebook.
    fn _repr_svg_(&self) -> PyResult<String> {
        Ok(self.position(None)?.0.board().to_svg())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Bound<'py, PyBytes>,))> {
        Ok((py.import("sgfkit._native")?.getattr("restore_game")?, (PyBytes::new(py, &self.game.to_saved()),)))
    }
}

impl Game {
    /// A message that names the game.
    fn about(&self, cause: &dyn std::fmt::Display) -> String {
        match self.game.number() {
            1 => format!("{}: {cause}", self.game.file()),
            number => format!("{}, game {number}: {cause}", self.game.file()),
        }
    }
}

/// The name and the meaning of each column of the table of games.
#[pyfunction]
pub fn game_columns() -> Vec<(&'static str, &'static str)> {
    COLUMNS.iter().map(|column| (&*column.name, column.meaning)).collect()
}

/// Unpickles a game.
#[pyfunction]
pub fn restore_game(saved: &[u8]) -> PyResult<Game> {
    sgfkit::Game::from_saved(saved).map(Game::new).map_err(|error| PyValueError::new_err(error.to_string()))
}
