//! Training batches as NumPy arrays.

use numpy::{Element, PyArray1, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use sgfkit::PositionOptions;
use sgfkit::positions::{Plane, PositionBatch};

use crate::errors::OptionError;
use crate::options::{parsed, whole_number};
use crate::values::sign;

pub fn named_planes(names: &[String]) -> PyResult<Vec<Plane>> {
    let named = names.iter().map(|name| Plane::named(name)).collect::<Result<Vec<_>, _>>();
    Ok(named.map_err(|unknown| OptionError::new_err(unknown.to_string()))?.concat())
}

/// The options of `Corpus.positions`, checked.
#[pyclass(frozen, module = "sgfkit._native")]
#[derive(Clone)]
pub struct PositionQuery {
    pub options: PositionOptions,
    has_margins: bool,
}

#[pymethods]
impl PositionQuery {
    #[new]
    #[pyo3(signature = (*, planes, size, batch_size, shuffle, shuffle_buffer, augment, margin, owner))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords")]
    fn new(
        planes: Vec<String>,
        size: Option<Bound<'_, PyAny>>,
        batch_size: Bound<'_, PyAny>,
        shuffle: Option<Bound<'_, PyAny>>,
        shuffle_buffer: Bound<'_, PyAny>,
        augment: bool,
        margin: bool,
        owner: bool,
    ) -> PyResult<PositionQuery> {
        let mut options = PositionOptions::default();
        options.planes = named_planes(&planes)?;
        options.size = size.map(|size| parsed("size", &size)).transpose()?;
        options.batch_size = whole_number("batch_size", &batch_size, 1)?;
        options.shuffle = shuffle.map(|seed| whole_number("shuffle", &seed, 0)).transpose()?;
        options.shuffle_buffer = whole_number("shuffle_buffer", &shuffle_buffer, 1)?;
        options.augments = augment;
        options.has_owners = owner;
        Ok(PositionQuery { options, has_margins: margin })
    }
}

impl PositionQuery {
    pub fn shape(&self) -> BatchShape {
        let PositionOptions { ref planes, has_owners, .. } = self.options;
        BatchShape { channels: planes.len(), has_margins: self.has_margins, has_owners }
    }
}

/// Which arrays a batch has.
#[derive(Clone, Copy)]
pub struct BatchShape {
    channels: usize,
    has_margins: bool,
    has_owners: bool,
}

impl BatchShape {
    /// The large arrays keep the memory that they were drawn in.
    pub fn arrays(self, py: Python<'_>, batch: PositionBatch) -> PyResult<Bound<'_, PyDict>> {
        let positions = batch.moves.len();
        let [rows, columns] = [batch.size.rows(), batch.size.columns()].map(usize::from);
        let arrays = PyDict::new(py);
        let planes = PyArray1::from_vec(py, batch.planes).reshape([positions, self.channels, rows, columns])?;
        arrays.set_item("planes", planes)?;
        // Losses and indexing want 64 bits.
        add(&arrays, "move", &batch.moves, i64::from)?;
        add(&arrays, "outcome", &batch.outcomes, |outcome| outcome.unwrap_or(0))?;
        add(&arrays, "has_outcome", &batch.outcomes, |outcome| outcome.is_some())?;
        add(&arrays, "number", &batch.numbers, i64::from)?;
        add(&arrays, "color", &batch.movers, |mover| sign(Some(mover)))?;
        add(&arrays, "game", &batch.games, u64::cast_signed)?;
        if self.has_margins {
            add(&arrays, "margin", &batch.margins, |margin| margin.map_or(f32::NAN, |margin| margin.to_f64() as f32))?;
        }
        if self.has_owners {
            arrays.set_item("owner", PyArray1::from_vec(py, batch.owners).reshape([positions, rows, columns])?)?;
            add(&arrays, "owner_confidence", &batch.owner_confidences, |level| {
                level.map_or(0, |level| level as u8 + 1)
            })?;
        }
        Ok(arrays)
    }
}

fn add<T: Copy, E: Element>(arrays: &Bound<'_, PyDict>, name: &str, values: &[T], number: fn(T) -> E) -> PyResult<()> {
    arrays.set_item(name, PyArray1::from_iter(arrays.py(), values.iter().map(|&value| number(value))))
}
