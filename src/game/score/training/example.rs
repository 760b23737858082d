//! One example, in the format that `tools/examples.py` reads.

use super::super::PointKind;
use super::super::life::Evidence;
use super::super::net::{Features, points_of};
use super::super::territory::TerritoryMap;
use crate::go::{ByColor, Color, Point, Sandbox};

/// Numbers are stored as bytes, in steps of one over this.
const SCALE: f32 = 60.0;

pub struct Example<'a> {
    pub name: &'a str,
    pub evidence: Evidence,
    pub labels: Vec<Label>,
    /// What the finishing network is told, and the points that Black's lead then lacks.
    pub finishing: Option<(Features, i32)>,
}

/// What became of a node.
pub struct Label {
    /// Whose a chain's place is in the end.
    pub owner: Option<Color>,
    /// The shares of its points that end as each player's territory, and as each player's stones.
    pub territory: ByColor<f32>,
    pub stones: ByColor<f32>,
    /// Who plays here next.
    pub next_mover: Option<Color>,
}

impl Label {
    pub fn of(board: &Sandbox, node: Point, end: &TerritoryMap) -> Label {
        let share = |holds: &dyn Fn(Point) -> bool| {
            points_of(board, node).filter(|&point| holds(point)).count() as f32 / points_of(board, node).count() as f32
        };
        let is_filled =
            |point, color| end.living[point] == Some(color) || end.kinds[point] == PointKind::FalseEye(color);
        Label {
            owner: board.stone(node).and(end.living[node].or(end.kinds[node].surrounded_by())),
            territory: ByColor::from_fn(|color| share(&|point| end.kinds[point] == PointKind::Territory(color))),
            stones: ByColor::from_fn(|color| share(&|point| is_filled(point, color))),
            next_mover: None,
        }
    }

    fn in_view(&self, view: Color) -> [f32; 4] {
        let [owns, moves] = [self.owner, self.next_mover].map(|color| f32::from(color == Some(view)));
        [owns, self.territory[view], self.stones[view], moves]
    }
}

impl Example<'_> {
    pub fn write(&self, out: &mut Vec<u8>) {
        let Evidence { graph, features, .. } = &self.evidence;
        let (finishing, error) =
            self.finishing.as_ref().map_or((&[][..], 0), |(features, error)| (&features.0, *error));
        // For each node its links along the lines, then those across.
        let links = || (0..graph.nodes.len()).flat_map(|node| graph.links.iter().map(move |links| links.of(node)));
        let sizes =
            [self.name.len(), graph.nodes.len(), features.0.len(), finishing.len(), links().map(<[u16]>::len).sum()];
        out.extend(sizes.map(|size| size as i32).into_iter().chain([error]).flat_map(i32::to_le_bytes));
        out.extend(self.name.bytes());
        let labels = self.labels.iter().flat_map(|label| Color::BOTH.map(|view| label.in_view(view))).flatten();
        let numbers = labels.chain(features.0.iter().chain(finishing).copied());
        out.extend(numbers.map(|number| ((number * SCALE).round() as i8).cast_unsigned()));
        out.extend(
            links().map(|others| others.len() as u16).chain(links().flatten().copied()).flat_map(u16::to_le_bytes),
        );
    }
}
