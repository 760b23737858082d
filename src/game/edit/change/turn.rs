//! Rotates and mirrors a record, with its setup and markup.

use super::super::write_out::setup;
use super::super::{Meaning, RewriteError, TextEdits};
use super::analysis;
use crate::go::{Color, Rectangle, Size, Symmetry};
use crate::record::sgf::{Foreign, Id, Kind, value};
use crate::record::{HeaderProperties, LineHasher, Record, is_setup, read_move};

/// Returns what the record is then to mean.
pub fn turn(symmetry: Symmetry, edits: &mut TextEdits<'_>, record: &Record<'_>) -> Result<Meaning, RewriteError> {
    if symmetry == Symmetry::IDENTITY {
        return Ok(Meaning::of(record));
    }
    analysis::check_convertible(record.tree)?;
    let tree = edits.tree();
    let size = record.size;
    for property in (0..tree.nodes().len()).flat_map(|node| tree.properties(node)) {
        let id = if property.id.kind() == Kind::Move && is_setup(&property) { Id::AB } else { property.id };
        for raw in property.values() {
            if let Some(turned) = turned_value(id, property.name(), raw, symmetry, size) {
                edits.set_value(property, raw, turned);
            }
        }
    }
    if symmetry.size(size) != size {
        edits.set_header(Id::SZ.name(), &HeaderProperties::write_size(symmetry.size(size)));
    }
    // A reader would put stones that only HA announces on their usual points again.
    let implied = &record.handicap.implied;
    let turned: Vec<_> = implied.iter().map(|&point| symmetry.apply(size, point)).collect();
    // Where there are two layouts, the reader might also choose the other one now.
    if !turned.iter().all(|point| implied.contains(point)) || matches!(turned.len(), 3 | 6 | 7) {
        edits.append(0, &setup(Color::Black, &turned));
    }
    let mut wanted = Meaning::seen_through(LineHasher::new(size, symmetry), record);
    wanted.size = symmetry.size(size);
    Ok(wanted)
}

/// `None` if the value names no point of the board.
pub fn turned_value(id: Id, name: &str, raw: &str, symmetry: Symmetry, size: Size) -> Option<String> {
    let area = |raw: &str| {
        let area = value::rectangle(raw).filter(|area| size.contains(area.bottom_right))?;
        let [first, second] = [area.top_left, area.bottom_right].map(|corner| symmetry.apply(size, corner));
        Some(value::write_rectangle(Rectangle::between(first, second)))
    };
    match id.kind() {
        Kind::Move => Some(value::write_point(symmetry.apply(size, read_move(raw, size).played().point()?))),
        Kind::Points | Kind::PointsOrNone => area(raw),
        Kind::Lines => value::compose(raw).and_then(|(from, to)| Some(format!("{}:{}", area(from)?, area(to)?))),
        Kind::Labels => value::compose(raw).and_then(|(point, label)| Some(format!("{}:{label}", area(point)?))),
        _ if matches!(id, Id::L | Id::M) || Foreign::named(name) == Some(Foreign::Points) => area(raw),
        _ => None,
    }
}
