//! TB and TW: the territory as the players agreed it.

use super::{Action, Play, Record, Step};
use crate::go::{ByColor, Color, PointSet};
use crate::record::sgf::{Id, value};

#[derive(Clone, Debug)]
pub struct Marks {
    pub points: ByColor<PointSet>,
    /// Where the first of the two properties is.
    pub offset: u32,
}

impl Marks {
    /// Marks before the last stone are commentary, not a count.
    pub(super) fn read(record: &Record<'_>) -> Option<Marks> {
        let tree = record.tree;
        record.header.get_even_if_blank(Id::TB).or(record.header.get_even_if_blank(Id::TW))?;
        let changes_board = |step: &&Step| matches!(step.action, Action::Move(_, Play::Stone(_)) | Action::Set(..));
        let last_change = record.main_line.iter().rfind(changes_board).map_or(0, |step| tree.node_at(step.offset));
        (last_change..tree.main_line_len()).rev().find_map(|node| {
            let mut marks: Option<Marks> = None;
            for property in tree.properties(node) {
                let color = match property.id {
                    Id::TB => Color::Black,
                    Id::TW => Color::White,
                    _ => continue,
                };
                let marks = marks.get_or_insert_with(|| Marks { points: ByColor::default(), offset: property.offset });
                if let Some(points) = property.plain_points(record.size).filter(|_| marks.points[color].is_empty()) {
                    marks.points[color] = points;
                    continue;
                }
                let areas = property.values().filter_map(value::rectangle);
                areas
                    .filter(|area| record.size.contains(area.bottom_right))
                    .for_each(|area| _ = marks.points[color].insert_all(area));
            }
            marks.filter(|marks| Color::BOTH.iter().any(|&color| !marks.points[color].is_empty()))
        })
    }
}
