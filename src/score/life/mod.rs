//! Which stones are dead: proof where there is one, and otherwise a network that weighs
//! playouts, capture search and shape.

pub mod benson;
pub mod playout;

use std::sync::LazyLock;

use super::FinalBoard;
use super::net::{Graph, Network, points_of, probability, squash};
use super::regions::Regions;
use super::sandbox::Sandbox;
use super::tactics::{Effort, Fight};
use crate::go::{ByColor, Color, Counting, Grid, Point, PointSet};
use crate::record::Move;

static NETWORK: LazyLock<Network> = LazyLock::new(|| Network::read(include_bytes!("weights.bin")));

const READING: Effort = Effort { quiet_moves: 1, most_moves: 80 };

/// What is known about a position before the network is asked.
pub struct Evidence {
    pub graph: Graph,
    pub settled: Grid<Option<Color>>,
}

pub struct Verdicts {
    pub dead: PointSet,
    /// For each stone, the chance that it is dead.
    pub chances: Grid<f32>,
    /// The expected number of chains that are judged wrongly.
    pub doubt: f32,
}

impl Evidence {
    pub fn gather(board: &mut Sandbox, end: &FinalBoard, counting: Counting) -> Evidence {
        let (size, settled) = (board.size(), benson::settled(board));
        let by_first = playout::ownership(board, &settled);
        let ownership =
            Grid::from_fn(size, |point| (by_first[Color::Black][point] + by_first[Color::White][point]) / 2.0);
        let mut fates = Grid::new(size, [false; 2]);
        for head in board.heads().filter(|&head| settled[head].is_none()).collect::<Vec<_>>() {
            let alone = PointSet::default();
            let can_be_taken = board.liberty_count(head) <= 3 && Fight::threat(board, head, &alone, READING).is_some();
            fates[head] = [can_be_taken, can_be_taken && !Fight::can_escape(board, head, &alone, READING)];
        }
        let board = &*board;
        let rooms = ByColor::from_fn(|color| Rooms::new(board, |point| !board.holds(point, color.opponent()), color));
        let holdings = ByColor::from_fn(|color| {
            Rooms::new(
                board,
                |point| {
                    ownership[point] * color.sign() as f32 > -0.3
                        || board.holds(point, color) && ownership[point] * color.sign() as f32 > -0.8
                },
                color,
            )
        });
        let spaces = Regions::of(size, |point| board.is_empty(point));
        // How the game ended says how carefully its players marked it: programs that pass early overlook stones.
        let mut ages = Grid::new(size, end.moves.len());
        end.moves
            .iter()
            .rev()
            .enumerate()
            .rev()
            .filter_map(|(age, played)| Some((age, played.point()?)))
            .for_each(|(age, point)| ages[point] = age);
        let first_pass = end.moves.iter().rev().rposition(|&played| played == Move::Pass).unwrap_or(0);
        let lost = ByColor::from_fn(|color| {
            size.points()
                .filter(|&point| board.holds(point, color) && ownership[point] * (color.sign() as f32) < 0.0)
                .count()
        });
        let graph = Graph::new(board, |node, view, features| {
            let mean = |shares: &Grid<f32>| {
                points_of(board, node).map(|point| shares[point]).sum::<f32>() / points_of(board, node).count() as f32
                    * view.sign() as f32
            };
            features.extend([mean(&by_first[view]), mean(&by_first[view.opponent()]), squash(spaces.at(node).len())]);
            features.extend(
                [settled[node] == Some(view), settled[node] == Some(view.opponent()), fates[node][0], fates[node][1]]
                    .map(f32::from),
            );
            features.extend(rooms[view].describe(node).into_iter().chain(holdings[view].describe(node)));
            let age = points_of(board, node).filter(|_| !board.is_empty(node)).map(|stone| ages[stone]).min();
            features.extend([
                age.map_or(0.0, |age| 8.0 / (8.0 + age as f32)),
                squash(end.line.passes.saturating_sub(2) as usize),
            ]);
            features.extend([squash(lost[view]), squash(lost[view.opponent()])]);
            let flags = [
                age.is_some_and(|age| age < first_pass),
                end.needs_finishing,
                counting == Counting::Area,
                end.to_move() == view,
                end.line.first_to_pass == Some(view),
            ];
            features.extend(flags.map(f32::from));
        });
        Evidence { graph, settled }
    }
}

/// The connected areas that one player's stones can move in.
struct Rooms {
    regions: Regions,
    /// For each: own stones, points that are not, and those of them that no enemy stone touches.
    counts: Vec<[usize; 3]>,
}

impl Rooms {
    fn new(board: &Sandbox, belongs: impl Fn(Point) -> bool, color: Color) -> Rooms {
        let regions = Regions::of(board.size(), &belongs);
        let count = |points: &Vec<Point>| {
            let open = || points.iter().filter(|&&point| !board.holds(point, color));
            let is_inner = |point: &&Point| board.size().neighbours(**point).all(&belongs);
            [points.len() - open().count(), open().count(), open().filter(is_inner).count()]
        };
        Rooms { counts: regions.all.iter().map(count).collect(), regions }
    }

    fn describe(&self, point: Point) -> [f32; 3] {
        self.regions
            .index(point)
            .map_or([0.0; 3], |index| self.counts[index].map(|count| squash(count) * squash(count) / 2.0))
    }
}

pub fn judge(end: &FinalBoard, counting: Counting) -> Verdicts {
    let position = &end.position;
    let mut board = Sandbox::new(position);
    let Evidence { graph, settled } = Evidence::gather(&mut board, end, counting);
    let outputs = NETWORK.evaluate(&graph);
    let mut verdicts = Verdicts { dead: PointSet::default(), chances: Grid::new(position.size(), 0.0), doubt: 0.0 };
    for (&node, views) in graph.nodes.iter().zip(outputs) {
        let Some(color) = board.stone(node) else { continue };
        let chance = match settled[node] {
            Some(owner) => f32::from(owner != color),
            None => probability(views[color.opponent() as usize][0] - views[color as usize][0]),
        };
        verdicts.doubt += chance.min(1.0 - chance);
        for stone in board.chain(node) {
            verdicts.chances[stone] = chance;
            if chance > 0.5 {
                verdicts.dead.insert(stone);
            }
        }
    }
    verdicts
}
