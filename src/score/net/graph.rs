//! A position as a graph: a node for each chain and each empty point.
//!
//! The graph has no orientation and no size, so one network serves every board.

use crate::go::{Color, Grid, Point};
use crate::score::sandbox::Sandbox;

#[derive(Clone, Debug)]
pub struct Graph {
    /// The head of each chain, or the empty point.
    pub nodes: Vec<Point>,
    /// For each node, its neighbours along the lines and across the diagonals.
    pub links: [Vec<Vec<u16>>; 2],
}

/// For each node, its features as Black sees them and then as White does.
pub struct Features(pub Vec<f32>);

/// Counts matter most when they are small.
pub fn squash(count: usize) -> f32 {
    count as f32 / (count as f32 + 4.0) * 2.0
}

impl Graph {
    pub fn new(board: &Sandbox) -> Graph {
        let size = board.size();
        let node_at = |point: Point| if board.is_empty(point) { point } else { board.head(point) };
        let nodes: Vec<_> = size.points().filter(|&point| node_at(point) == point).collect();
        let mut node_of = Grid::new(size, 0);
        let mut links = [Vec::new(), Vec::new()];
        for (index, &node) in nodes.iter().enumerate() {
            points_of(board, node).for_each(|point| node_of[point] = index as u16);
        }
        for (index, &node) in nodes.iter().enumerate() {
            let linked = |around: fn(Point) -> [Point; 4]| {
                let near = points_of(board, node).flat_map(around).filter(|&next| size.contains(next));
                let mut others: Vec<_> =
                    near.map(|next| node_of[next]).filter(|&other| usize::from(other) != index).collect();
                others.sort_unstable();
                others.dedup();
                others
            };
            let (along, mut across) = (linked(Point::around), linked(Point::diagonals));
            across.retain(|other| !along.contains(other));
            links[0].push(along);
            links[1].push(across);
        }
        Graph { nodes, links }
    }

    /// `describe` adds the features of a node, as one player sees it.
    pub fn describe(&self, mut describe: impl FnMut(Point, Color, &mut Vec<f32>)) -> Features {
        let mut features = Vec::new();
        for &node in &self.nodes {
            Color::BOTH.into_iter().for_each(|view| describe(node, view, &mut features));
        }
        Features(features)
    }
}

pub fn points_of(board: &Sandbox, node: Point) -> impl Iterator<Item = Point> + Clone + '_ {
    let is_empty = board.is_empty(node);
    is_empty.then_some(node).into_iter().chain(board.chain(node).take_while(move |_| !is_empty))
}
