//! What the finishing network is told about each chain and point.

use super::Ending;
use crate::go::{Color, Grid, Point, PointSet};
use crate::score::FinalBoard;
use crate::score::life::{benson, playout};
use crate::score::net::{Graph, points_of, squash};
use crate::score::sandbox::Sandbox;
use crate::score::tactics::{Effort, Fight};
use crate::score::territory::{Ground, surrounded, without};

const PROBE: Effort = Effort { quiet_moves: 0, most_moves: 40 };

pub(super) fn graph(board: &FinalBoard, start: &Sandbox, dead: &PointSet, endings: &[Ending; 3]) -> Graph {
    let (size, middle) = (start.size(), &endings[1]);
    let (spaces, owners) = surrounded(&without(&board.position, dead));
    let added = endings.each_ref().map(|ending| {
        let mut added = Grid::new(size, None);
        ending.filling.moves.iter().for_each(|&(color, point)| added[point] = Some(color));
        added
    });
    let (survey, mut end) = (&middle.finished.survey, middle.filling.board.clone());
    let settled = benson::settled(&end);
    let ownership = playout::ownership(&mut end, &settled);
    let cuts: PointSet =
        size.points().filter(|&point| owners[point].is_some_and(|owner| is_cut(&mut end, owner, point))).collect();
    // The players saw what seems to be threatened already, and left it.
    let (mut trial, mut early) = (start.clone(), PointSet::default());
    for head in start.heads().filter(|&head| !dead.contains(head) && start.liberty_count(head) <= 2) {
        if let Some(attack) = Fight::threat(&mut trial, head, &PointSet::default(), PROBE) {
            early.insert(head);
            early.insert(attack);
        }
    }
    let last_moves = [0, 1, 2].map(|age| board.moves.iter().rev().nth(age).and_then(|played| played.point()));
    Graph::new(start, |node, view, features| {
        let points = || points_of(start, node);
        let any = |set: &PointSet| points().any(|point| set.contains(point));
        let share = |holds: &dyn Fn(usize) -> bool| (0..3).filter(|&index| holds(index)).count() as f32 / 3.0;
        for side in [view, view.opponent()] {
            let ground = survey.ground[node];
            let flags = [
                owners[node] == Some(side),
                added[1][node] == Some(side),
                ground == Ground::Territory(side),
                ground == Ground::FalseEye(side),
                ground == Ground::SekiEye(side),
                settled[node] == Some(side),
            ];
            features.extend(flags.map(f32::from));
            features.push(share(&|index| added[index][node] == Some(side) && owners[node].is_some()));
            features.push(
                points().map(|point| ownership[side][point]).sum::<f32>() / points().count() as f32
                    * view.sign() as f32,
            );
        }
        let inner: PointSet =
            points().flat_map(Point::around).filter(|&next| start.is_empty(next) && owners[next].is_some()).collect();
        let (is_stone, final_liberties) =
            (!start.is_empty(node), if end.is_empty(node) { 0 } else { end.liberty_count(node) });
        let flags = [
            dead.contains(node),
            !is_stone && owners[node].is_none(),
            is_stone && end.stone(node) != start.stone(node),
            survey.seki.contains(node),
            cuts.contains(node),
            any(&early),
            any(&middle.filling.fights),
            any(&middle.filling.conceded),
            board.to_move() == view,
            board.line.ko == Some(node),
        ];
        features.extend(flags.map(f32::from));
        features.extend([0, 1, 2, 3].map(|count| f32::from(is_stone && inner.len() == count)));
        features.extend([1, 2, 3].map(|count| f32::from(final_liberties == count)));
        features.extend(last_moves.map(|last| f32::from(points().any(|point| Some(point) == last))));
        features.extend([share(&|index| any(&endings[index].filling.fights)), squash(spaces.at(node).len())]);
        let [worse, better] = [0, 2].map(|index| squash(endings[index].lead.abs_diff(middle.lead) as usize));
        features.extend(if view == Color::Black { [worse, better] } else { [better, worse] });
    })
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
