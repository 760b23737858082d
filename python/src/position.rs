//! A position to ask about, and to play on from.

use numpy::{PyArray1, PyArray2, PyArray3, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use sgfkit::positions::Plane;
use sgfkit::{Point, Size};

use crate::errors::{self, IllegalMoveError, RewriteError};
use crate::game::Game;
use crate::positions::named_planes;
use crate::values;

/// A board with all that the rules need to know. `Game.position` and `Node.position` make one.
///
/// A point is a name such as `Q16`, or the `(row, column)` of an array. To play on it does not change its game.
/// Positions are equal if they have the same stones, player to move and ko. They can be pickled.
#[pyclass(eq, module = "sgfkit")]
#[derive(PartialEq)]
pub struct Position(pub sgfkit::Position);

impl Position {
    fn size(&self) -> Size {
        self.0.board().size()
    }

    fn names(&self, points: Vec<Point>) -> Vec<String> {
        values::names(self.size(), points)
    }
}

#[pymethods]
impl Position {
    /// Whose turn it is, `B` or `W`.
    #[getter]
    fn to_play(&self) -> &'static str {
        values::letter(self.0.to_play())
    }

    /// The point where that player may not retake a ko at once, or `None`.
    #[getter]
    fn ko(&self) -> Option<String> {
        self.0.ko().map(|point| self.size().name(point))
    }

    /// The number of the last move; 0 at the start.
    #[getter]
    fn number(&self) -> u32 {
        self.0.move_number()
    }

    /// The stones, as int8 `[rows, columns]`. Black is 1 and White is -1, and row 0 is the top.
    fn board<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i8>>> {
        let board = self.0.board();
        let size = board.size();
        let stones = PyArray1::from_iter(py, size.points().map(|point| values::sign(board.stone(point))));
        stones.reshape([size.rows(), size.columns()].map(usize::from))
    }

    /// Its planes, as uint8 `[channels, rows, columns]`. They have the names and the values of `Corpus.positions`.
    #[pyo3(signature = (planes = None))]
    fn planes<'py>(&self, py: Python<'py>, planes: Option<Bound<'py, PyAny>>) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let names = |given: Bound<'_, PyAny>| given.extract().map(|one| vec![one]).or_else(|_| given.extract());
        let planes =
            planes.map(names).transpose()?.map_or(Ok(Plane::minigo()), |names: Vec<_>| named_planes(&names))?;
        let size = self.size();
        let shape = [planes.len(), size.rows().into(), size.columns().into()];
        PyArray1::from_vec(py, self.0.planes(&planes).map_err(errors::of_run)?).reshape(shape)
    }

    /// The stones that this player has captured so far.
    fn captures(&self, color: &str) -> PyResult<u32> {
        Ok(self.0.captures(values::color(color)?))
    }

    /// The stones that are connected to the one on this point, with itself.
    fn chain(&self, point: &Bound<'_, PyAny>) -> PyResult<Vec<String>> {
        Ok(self.names(self.0.chain(values::point(self.size(), point)?)))
    }

    /// The empty points beside that chain.
    fn liberties(&self, point: &Bound<'_, PyAny>) -> PyResult<Vec<String>> {
        Ok(self.names(self.0.liberties(values::point(self.size(), point)?)))
    }

    /// The points where the game's rules let the player to move play. A pass is always legal.
    fn legal_moves(&self) -> Vec<String> {
        self.names(self.0.legal_moves())
    }

    /// Plays a stone for the player to move, or passes for `None` or `pass`. It also takes a batch's `move`.
    ///
    /// It raises `IllegalMoveError` if the rules forbid that.
    fn play<'py>(&mut self, py: Python<'py>, point: Option<Bound<'py, PyAny>>) -> PyResult<Bound<'py, PyAny>> {
        let size = self.size();
        let played = match values::point_or_pass(size, point.as_ref())? {
            Some(point) => self.0.play(point).map_err(|illegal| {
                IllegalMoveError::new_err((format!("{}: {illegal}", size.name(point)), illegal.code.name()))
            })?,
            None => self.0.pass(),
        };
        values::of_move(py, size, played)
    }

    /// A position that can be played on apart from this one.
    fn copy(&self) -> Position {
        Position(self.0.clone())
    }

    fn __copy__(&self) -> Position {
        self.copy()
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Position {
        self.copy()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Bound<'py, PyBytes>,))> {
        Ok((py.import("sgfkit._native")?.getattr("restore_position")?, (PyBytes::new(py, &self.0.to_saved()),)))
    }

    /// The game that led here, as one line with no result and no comment.
    fn to_game(&self) -> PyResult<Game> {
        self.0.to_game().map(Game::new).map_err(|cause| RewriteError::new_err(cause.to_string()))
    }

    /// A drawing of the board, as `sgfkit show` makes.
    fn to_svg(&self) -> String {
        self.0.board().to_svg()
    }

    /// The same, for a notebook.
    fn _repr_svg_(&self) -> String {
        self.to_svg()
    }

    fn __repr__(&self) -> String {
        format!("{:?}", self.0).trim_end().to_owned()
    }
}

/// Unpickles a position.
#[pyfunction]
pub fn restore_position(saved: &[u8]) -> PyResult<Position> {
    sgfkit::Position::from_saved(saved).map(Position).map_err(|error| PyValueError::new_err(error.to_string()))
}
