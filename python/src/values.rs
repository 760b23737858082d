//! Colours, points, moves and findings, as the plain values of `_values.py`.

use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::call::PyCallArgs;
use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyBool;
use sgfkit::{Color, Finding, Move, Point, Size};

/// A value of one of the types of `_values.py`.
pub fn named<'py>(py: Python<'py>, class: &str, fields: impl PyCallArgs<'py>) -> PyResult<Bound<'py, PyAny>> {
    py.import(intern!(py, "sgfkit._values"))?.getattr(class)?.call1(fields)
}

/// As tables give it.
pub fn letter(color: Color) -> &'static str {
    match color {
        Color::Black => "B",
        Color::White => "W",
    }
}

/// As arrays give it.
pub fn sign(stone: Option<Color>) -> i8 {
    match stone {
        Some(Color::Black) => 1,
        Some(Color::White) => -1,
        None => 0,
    }
}

pub fn color(name: &str) -> PyResult<Color> {
    let is_named =
        |&color: &Color| [letter(color), &color.to_string()].iter().any(|own| own.eq_ignore_ascii_case(name));
    let found = Color::BOTH.into_iter().find(is_named);
    found.ok_or_else(|| PyValueError::new_err(format!("`{name}` is not a colour; give B or W")))
}

/// A name such as `Q16`, or the row and the column in an array.
pub fn point(size: Size, given: &Bound<'_, PyAny>) -> PyResult<Point> {
    let found = match given.extract::<String>() {
        Ok(name) => size.point_named(name.trim()),
        Err(_) => given.extract::<[u8; 2]>().ok().and_then(|[row, column]| size.point(column, row)),
    };
    let board = || format!("{}x{}", size.columns(), size.rows());
    let form = "give a name such as D4, or (row, column)";
    found.ok_or_else(|| PyValueError::new_err(format!("{given:?} is not a point of the {} board; {form}", board())))
}

/// A point, or a batch's `move`. `None` for a pass, which is also `pass` or the number after the last point's.
pub fn point_or_pass(size: Size, given: Option<&Bound<'_, PyAny>>) -> PyResult<Option<Point>> {
    let is_pass =
        |given: &&Bound<'_, PyAny>| given.extract::<String>().is_ok_and(|name| name.eq_ignore_ascii_case("pass"));
    let Some(given) = given.filter(|given| !is_pass(given)) else { return Ok(None) };
    let Some(number) = given.extract::<i64>().ok().filter(|_| !given.is_instance_of::<PyBool>()) else {
        return point(size, given).map(Some);
    };
    let mut moves = size.points().map(Some).chain([None]);
    let found = usize::try_from(number).ok().and_then(|number| moves.nth(number));
    found.ok_or_else(|| {
        PyValueError::new_err(format!("{number} is no move on a board of {} points", size.points().count()))
    })
}

/// A dict that cannot be changed. A name that comes twice has the values of both.
pub fn properties(py: Python<'_>, properties: Vec<(String, Vec<String>)>) -> PyResult<Bound<'_, PyAny>> {
    named(py, "fixed_properties", (properties,))
}

pub fn names(size: Size, points: impl IntoIterator<Item = Point>) -> Vec<String> {
    points.into_iter().map(|point| size.name(point)).collect()
}

pub fn of_move<'py>(py: Python<'py>, size: Size, played: Move) -> PyResult<Bound<'py, PyAny>> {
    let name = played.point.map(|point| size.name(point));
    let at = played.point.map(|point| (point.row(), point.column()));
    let fault = played.fault.map(|code| code.name());
    named(py, "Move", (played.number, letter(played.color), name, at, names(size, played.captured), fault))
}

pub fn of_finding<'py>(py: Python<'py>, size: Size, finding: &Finding) -> PyResult<Bound<'py, PyAny>> {
    let Finding { code, severity, line, column, move_number, point, variation, ref message, .. } = *finding;
    let point = point.map(|point| size.name(point));
    named(py, "Finding", (code.name(), severity.name(), line, column, move_number, point, variation, message))
}

/// Boards of this size, one after another.
pub fn boards(py: Python<'_>, size: Size, stones: Vec<i8>) -> PyResult<Bound<'_, PyArray3<i8>>> {
    let [rows, columns] = [size.rows(), size.columns()].map(usize::from);
    let count = stones.len() / (rows * columns);
    PyArray1::from_vec(py, stones).reshape([count, rows, columns])
}
