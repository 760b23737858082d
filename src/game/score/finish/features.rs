//! What the finishing network is told about each chain and point.

use super::super::FinalBoard;
use super::super::enclosure::LifeVerdict;
use super::super::life::{PLAYOUTS, benson, playout};
use super::super::net::{Features, Graph, points_of, squash};
use super::super::tactics::{Effort, Fight};
use super::super::territory::{PointKind, surrounded, without};
use super::Endings;
use super::dame::DameFight;
use super::endings::PlayedOrder;
use crate::go::{Color, Grid, Point, PointSet, Sandbox};

const PROBE: Effort = Effort { quiet_moves: 0, most_moves: 40 };

pub(super) fn describe(graph: &Graph, board: &FinalBoard, dead: &PointSet, endings: &Endings) -> Features {
    let start = &endings.start;
    let sente_first = &endings.sente_first;
    let size = start.size();
    let (spaces, owners) = surrounded(&without(&board.position, dead));
    let map = &sente_first.finished.map;
    let mut end = sente_first.filling.board.clone();
    let settled = benson::settled(&end);
    let ownership = playout::ownership(&end, &settled, PLAYOUTS / 2);
    let cuts: PointSet =
        size.points().filter(|&point| owners[point].is_some_and(|owner| is_cut(&mut end, owner, point))).collect();
    let left_threats = left_threats(start, dead);
    let mut verdicts = Grid::new(size, None);
    let mut dame_fights = Grid::new(size, None);
    for (points, verdict) in &sente_first.filling.verdicts {
        points.iter().for_each(|&point| verdicts[point] = Some(*verdict));
    }
    for fight in &sente_first.filling.dame_fights {
        fight.points.iter().for_each(|&point| dame_fights[point] = Some(fight));
    }
    graph.describe(|node, view, features| {
        let points = || points_of(start, node);
        for side in [view, view.opponent()] {
            let kind = map.kinds[node];
            let flags = [
                owners[node] == Some(side),
                kind == PointKind::Territory(side),
                kind == PointKind::FalseEye(side),
                kind == PointKind::SekiEye(side),
                settled[node] == Some(side),
            ];
            features.extend(flags.map(f32::from));
            let share = points().map(|point| ownership[side][point]).sum::<f32>() / points().count() as f32;
            features.push(share * view.sign() as f32);
        }
        let inner: PointSet =
            points().flat_map(Point::around).filter(|&next| start.is_empty(next) && owners[next].is_some()).collect();
        let is_stone = !start.is_empty(node);
        let final_liberties = if end.is_empty(node) { 0 } else { end.liberty_count(node) };
        let flags = [
            dead.contains(node),
            !is_stone && owners[node].is_none(),
            is_stone && end.stone(node) != start.stone(node),
            map.seki.contains(node),
            cuts.contains(node),
            left_threats.contains(node),
        ];
        features.extend(flags.map(f32::from));
        features.extend([0, 1, 2, 3].map(|count| f32::from(is_stone && inner.len() == count)));
        features.extend([1, 2, 3].map(|count| f32::from(final_liberties == count)));
        features.push(squash(spaces.at(node).len()));
        features.extend(of_verdict(verdicts[node], node).into_iter().chain(of_contest(dame_fights[node], view)));
        for ending in
            [sente_first, &endings.connect_first, &endings.one_sided[view], &endings.one_sided[view.opponent()]]
        {
            let PlayedOrder { filling, finished, lead } = ending;
            let is_added =
                filling.moves.iter().any(|&(color, point)| color == view && points().any(|own| own == point));
            let flags = [
                is_added,
                is_added && owners[node] == Some(view),
                finished.map.kinds[node] == PointKind::Territory(view),
                points().any(|point| filling.fights.contains(point)),
                points().any(|point| filling.conceded.contains(point)),
            ];
            features.extend(flags.map(f32::from));
            features.push(squash(((lead - sente_first.lead) * view.sign()).max(0) as usize));
        }
    })
}

fn of_verdict(verdict: Option<LifeVerdict>, node: Point) -> [f32; 6] {
    [
        verdict == Some(LifeVerdict::Safe),
        verdict == Some(LifeVerdict::Unknown),
        verdict == Some(LifeVerdict::Unsound),
        matches!(verdict, Some(LifeVerdict::Needs(_, None))),
        matches!(verdict, Some(LifeVerdict::Needs(_, Some(_)))),
        matches!(verdict, Some(LifeVerdict::Needs(first, second)) if first == node || second == Some(node)),
    ]
    .map(f32::from)
}

fn of_contest(fight: Option<&DameFight>, view: Color) -> [f32; 3] {
    let stake = |gain: i32| squash(2 * gain.max(0) as usize);
    fight.map_or([0.0; 3], |fight| [stake(fight.if_first[view]), stake(fight.if_one_sided[view]), 1.0])
}

/// The chains that seem to be threatened already, and where. The players saw that, and left it.
fn left_threats(start: &Sandbox, dead: &PointSet) -> PointSet {
    let mut trial = start.clone();
    let weak = start.heads().filter(|&head| !dead.contains(head) && start.liberty_count(head) <= 2);
    weak.filter_map(|head| Some([head, Fight::threat(&mut trial, head, &PointSet::default(), PROBE)?]))
        .flatten()
        .collect()
}

/// Whether an enemy stone between two of the owner's chains could not be taken at once.
fn is_cut(board: &mut Sandbox, owner: Color, point: Point) -> bool {
    let mut heads = point.around().into_iter().filter(|&next| board.holds(next, owner)).map(|next| board.head(next));
    let separates = heads.next().is_some_and(|first| heads.any(|other| other != first));
    separates
        && board
            .after(owner.opponent(), point, |board| Fight::threat(board, point, &PointSet::default(), PROBE).is_none())
            == Some(true)
}
