//! The planes of one position, drawn as those of a batch are.

use std::rc::Rc;

use super::batch::{BatchMaker, GameStretch, Pick};
use super::stretch::Stretch;
use super::{Plane, PositionOptions};
use crate::corpus::RunError;
use crate::game::edit::line_document::LineHeader;
use crate::go::Color;
use crate::record::Action;

/// Of the position that a line leads to, with `mover` to play.
pub fn planes_after(header: &LineHeader, line: &[Action], mover: Color, planes: &[Plane]) -> Result<Vec<u8>, RunError> {
    Plane::check(planes).map_err(RunError::refused)?;
    let stretch = Stretch::at_end_of(header, line, mover, planes).map_err(RunError::refused)?;
    let index = stretch.choices.len() as u16 - 1;
    let pick = Pick { source: Rc::new(GameStretch { game: 0, stretch }), index, symmetry: 0 };
    let options = PositionOptions { planes: planes.to_vec(), ..PositionOptions::default() };
    Ok(BatchMaker::new(header.size, &options).make(&[pick])?.planes)
}
