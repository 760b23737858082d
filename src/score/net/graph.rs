//! A position as a graph: a node for each chain and each empty point.
//!
//! The graph has no orientation and no size, so one network serves every board.

use crate::go::{Color, Grid, Point};
use crate::score::sandbox::{Sandbox, Spot};

pub struct Graph {
    /// The head of each chain, or the empty point.
    pub nodes: Vec<Point>,
    /// For each node, its neighbours along the lines and across the diagonals.
    pub links: [Vec<Vec<u16>>; 2],
    /// For each node, its features as Black sees them and then as White does.
    pub features: Vec<f32>,
}

/// Counts matter most when they are small.
pub fn squash(count: usize) -> f32 {
    count as f32 / (count as f32 + 4.0) * 2.0
}

impl Graph {
    /// `describe` adds its own features of a node, as one player sees it, to those of its shape.
    pub fn new(board: &Sandbox, mut describe: impl FnMut(Point, Color, &mut Vec<f32>)) -> Graph {
        let size = board.size();
        let node_at = |point: Point| if board.is_empty(point) { point } else { board.head(point) };
        let nodes: Vec<_> = size.points().filter(|&point| node_at(point) == point).collect();
        let mut node_of = Grid::new(size, 0);
        let mut links = [Vec::new(), Vec::new()];
        for (index, &node) in nodes.iter().enumerate() {
            points_of(board, node).for_each(|point| node_of[point] = index as u16);
        }
        let mut features = Vec::new();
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
            for view in Color::BOTH {
                describe_shape(board, node, view, &mut features);
                describe(node, view, &mut features);
            }
        }
        Graph { nodes, links, features }
    }
}

pub fn points_of(board: &Sandbox, node: Point) -> impl Iterator<Item = Point> + Clone + '_ {
    let is_empty = board.is_empty(node);
    is_empty.then_some(node).into_iter().chain(board.chain(node).take_while(move |_| !is_empty))
}

fn describe_shape(board: &Sandbox, node: Point, view: Color, features: &mut Vec<f32>) {
    let (is_empty, size) = (board.is_empty(node), board.size());
    let (length, liberties) = if is_empty { (0, 0) } else { (board.length(node), board.liberty_count(node)) };
    let edge_distance = |point: Point| {
        point.column().min(point.row()).min(size.columns() - 1 - point.column()).min(size.rows() - 1 - point.row())
    };
    let line = points_of(board, node).map(edge_distance).min().unwrap_or(0);
    let count = |around: [Point; 4], spot: Spot| {
        if is_empty { around.into_iter().filter(|&next| board.spot(next) == spot).count() } else { 0 }
    };
    let flags = [
        is_empty,
        board.holds(node, view),
        board.holds(node, view.opponent()),
        length == 1,
        length == 2,
        liberties == 1,
        liberties == 2,
        liberties == 3,
        line == 0,
        line == 1,
        count(node.around(), Spot::Border) > 1,
        is_empty && !board.is_legal(view, node),
        is_empty && board.is_self_atari(view, node),
        is_empty && board.would_capture(view, node),
    ];
    features.extend(flags.map(f32::from));
    features.extend([squash(length), squash(liberties)]);
    for spot in [Spot::Stone(view), Spot::Stone(view.opponent()), Spot::Empty] {
        features.extend([node.around(), node.diagonals()].map(|around| count(around, spot) as f32 / 2.0));
    }
}
