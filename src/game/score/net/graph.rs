//! A position as a graph: a node for each chain and each empty point.
//!
//! The graph has no orientation and no size, so one network serves every board.

use crate::go::{Color, Grid, Point, Sandbox};

#[derive(Clone, Debug)]
pub struct Graph {
    /// The head of each chain, or the empty point.
    pub nodes: Vec<Point>,
    /// For each node, its neighbours along the lines and across the diagonals.
    pub links: [Links; 2],
}

/// For each node, the indices of some others.
#[derive(Clone, Debug, Default)]
pub struct Links {
    others: Vec<u16>,
    /// Where the part of each node ends.
    ends: Vec<usize>,
}

impl Links {
    /// Adds the next node.
    pub fn push(&mut self, others: &[u16]) {
        self.others.extend_from_slice(others);
        self.ends.push(self.others.len());
    }

    pub fn of(&self, node: usize) -> &[u16] {
        let start = node.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.others[start..self.ends[node]]
    }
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
        for (index, &node) in (0..).zip(&nodes) {
            points_of(board, node).for_each(|point| node_of[point] = index);
        }
        let link = |node: Point, around: fn(Point) -> [Point; 4], others: &mut Vec<u16>| {
            others.clear();
            points_of(board, node).for_each(|point| {
                others.extend(around(point).into_iter().filter(|&next| size.contains(next)).map(|next| node_of[next]));
            });
            others.retain(|&other| other != node_of[node]);
            others.sort_unstable();
            others.dedup();
        };
        let mut links = [Links::default(), Links::default()];
        let mut along = Vec::new();
        let mut across = Vec::new();
        for &node in &nodes {
            link(node, Point::around, &mut along);
            link(node, Point::diagonals, &mut across);
            across.retain(|other| !along.contains(other));
            links[0].push(&along);
            links[1].push(&across);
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
