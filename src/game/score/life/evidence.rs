//! What the life network is told about each chain and point.

use super::super::FinalBoard;
use super::super::net::{Features, Graph, points_of, squash};
use super::super::tactics::{Effort, Fight};
use super::{benson, playout};
use crate::go::{ByColor, Color, Counting, Grid, Point, PointSet, Regions, Sandbox, Spot};
use crate::record::Play;

const DEEP_READING: Effort = Effort { quiet_moves: 1, most_moves: 80 };
const PROBE: Effort = Effort { quiet_moves: 0, most_moves: 30 };

/// What is known about a position before the network is asked.
pub struct Evidence {
    pub graph: Graph,
    pub features: Features,
    pub settled: Grid<Option<Color>>,
}

impl Evidence {
    /// Only training looks at positions that have `moves_left` in their record.
    pub fn gather(board: &mut Sandbox, end: &FinalBoard, playouts: u32, moves_left: usize) -> Evidence {
        let size = board.size();
        let settled = benson::settled(board);
        let graph = Graph::new(board);
        let by_first = playout::ownership(board, &settled, playouts);
        let ownership =
            Grid::from_fn(size, |point| (by_first[Color::Black][point] + by_first[Color::White][point]) / 2.0);
        let fights = Fights::read(board, &settled);
        let mut trial = board.clone();
        let board = &*board;
        let rooms = ByColor::from_fn(|color| Rooms::new(board, |point| !board.holds(point, color.opponent()), color));
        let holdings = ByColor::from_fn(|color| {
            let least = |point| if board.holds(point, color) { -0.8 } else { -0.3 };
            Rooms::new(board, |point| ownership[point] * color.sign() as f32 > least(point), color)
        });
        let spaces = Regions::of(size, |point| board.is_empty(point));
        let history = PlayHistory::new(end);
        let lost = ByColor::from_fn(|color| {
            let is_lost = |&point: &Point| board.holds(point, color) && ownership[point] * (color.sign() as f32) < 0.0;
            size.points().filter(is_lost).count()
        });
        let care = care(board, &ownership);
        let features = graph.describe(|node, view, features| {
            let mean = |shares: &Grid<f32>| {
                points_of(board, node).map(|point| shares[point]).sum::<f32>() / points_of(board, node).count() as f32
                    * view.sign() as f32
            };
            describe_shape(board, node, view, features);
            describe_move(&mut trial, node, view, features);
            features.extend([mean(&by_first[view]), mean(&by_first[view.opponent()]), squash(spaces.at(node).len())]);
            features.extend([settled[node] == Some(view), settled[node] == Some(view.opponent())].map(f32::from));
            features.extend(
                [&fights.threatened, &fights.lost, &fights.attacks[view]].map(|set| f32::from(set.contains(node))),
            );
            features.extend(rooms[view].describe(node).into_iter().chain(holdings[view].describe(node)));
            features.extend([squash(lost[view]), squash(lost[view.opponent()])]);
            history.describe(board, node, view, features);
            features.extend([squash(moves_left) / 2.0, moves_left as f32 / 60.0]);
            features.extend(care.map(|care| if end.needs_finishing { 0.0 } else { care[view] }));
        });
        Evidence { graph, features, settled }
    }
}

/// Players mark less carefully when the game is not close, or when they left neutral points.
fn care(board: &Sandbox, ownership: &Grid<f32>) -> [ByColor<f32>; 2] {
    let lead: f32 = board.size().points().map(|point| ownership[point]).sum();
    let touches = |point: Point, color: Color| {
        point.around().into_iter().any(|next| board.holds(next, color) && ownership[next] * color.sign() as f32 > 0.0)
    };
    let is_neutral =
        |&point: &Point| board.is_empty(point) && Color::BOTH.into_iter().all(|color| touches(point, color));
    let neutral = squash(board.size().points().filter(is_neutral).count());
    [ByColor::from_fn(|view| squash((lead * view.sign() as f32 / 5.0) as usize)), ByColor::new(neutral, neutral)]
}

fn describe_shape(board: &Sandbox, node: Point, view: Color, features: &mut Vec<f32>) {
    let is_empty = board.is_empty(node);
    let size = board.size();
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
        liberties == 4,
        line == 0,
        line == 1,
        count(node.around(), Spot::Border) > 1,
    ];
    features.extend(flags.map(f32::from));
    features.extend([squash(length), squash(liberties)]);
    for spot in [Spot::Stone(view), Spot::Stone(view.opponent()), Spot::Empty] {
        features.extend([node.around(), node.diagonals()].map(|around| count(around, spot) as f32 / 2.0));
    }
}

/// What would become of a stone played at `point`.
fn describe_move(board: &mut Sandbox, point: Point, color: Color, features: &mut Vec<f32>) {
    let captures = board.is_empty(point) && board.would_capture(color, point);
    let seen = board.after(color, point, |board| {
        let liberties = board.liberty_count(point);
        let is_taken = liberties <= 2 && Fight::threat(board, point, &PointSet::default(), PROBE).is_some();
        [liberties == 1, liberties == 2, liberties == 3, is_taken, board.ko.is_some()]
    });
    features.extend([board.is_empty(point) && seen.is_none(), captures].map(f32::from));
    features.extend(seen.unwrap_or_default().map(f32::from));
}

/// What capture search says of the chains, which stand for it by their heads.
#[derive(Default)]
struct Fights {
    threatened: PointSet,
    /// They are captured even if their owner moves first.
    lost: PointSet,
    /// Where each player starts a capture.
    attacks: ByColor<PointSet>,
}

impl Fights {
    fn read(board: &mut Sandbox, settled: &Grid<Option<Color>>) -> Fights {
        let mut fights = Fights::default();
        let alone = PointSet::default();
        let weak = board.heads().filter(|&head| settled[head].is_none() && board.liberty_count(head) <= 3);
        for (head, color) in weak.filter_map(|head| Some((head, board.stone(head)?))).collect::<Vec<_>>() {
            let Some(attack) = Fight::threat(board, head, &alone, DEEP_READING) else { continue };
            fights.threatened.insert(head);
            fights.attacks[color.opponent()].insert(attack);
            if !Fight::can_escape(board, head, &alone, DEEP_READING) {
                fights.lost.insert(head);
            }
        }
        fights
    }
}

/// How the game ended says how carefully its players marked it: programs that pass early overlook stones.
struct PlayHistory<'a> {
    end: &'a FinalBoard,
    /// How many moves ago each point was last played.
    ages: Grid<usize>,
    first_pass: usize,
}

impl PlayHistory<'_> {
    fn new(end: &FinalBoard) -> PlayHistory<'_> {
        let mut ages = Grid::new(end.position.size(), end.moves.len());
        for (age, played) in end.moves.iter().rev().enumerate().rev() {
            played.point().into_iter().for_each(|point| ages[point] = age);
        }
        PlayHistory {
            end,
            ages,
            first_pass: end.moves.iter().rev().rposition(|&played| played == Play::Pass).unwrap_or(0),
        }
    }

    fn describe(&self, board: &Sandbox, node: Point, view: Color, features: &mut Vec<f32>) {
        let end = self.end;
        let age = points_of(board, node).filter(|_| !board.is_empty(node)).map(|stone| self.ages[stone]).min();
        features.extend([
            age.map_or(0.0, |age| 8.0 / (8.0 + age as f32)),
            squash(end.line.passes.saturating_sub(2) as usize),
        ]);
        let flags = [
            age == Some(0),
            age == Some(1),
            age.is_some_and(|age| age < self.first_pass),
            end.line.ko == Some(node),
            end.needs_finishing,
            end.counting == Counting::Area && !end.needs_finishing,
            end.to_move() == view,
            end.line.first_to_pass == Some(view),
        ];
        features.extend(flags.map(f32::from));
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
