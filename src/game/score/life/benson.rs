//! Benson's proof that stones cannot be captured, even if their owner always passes.

use crate::go::{Color, Grid, Point, PointSet, Regions, Sandbox, Suicide};

/// Who owns each point beyond doubt: unconditionally alive chains, and the small regions inside them.
pub fn settled(board: &Sandbox) -> Grid<Option<Color>> {
    let mut owners = Grid::new(board.size(), None);
    for color in Color::BOTH {
        safe_points(board, color, Suicide::Forbidden).into_iter().for_each(|point| owners[point] = Some(color));
    }
    owners
}

/// The stones that can never live: they are enclosed by unconditionally alive chains, with no room for two eyes.
pub fn dead_stones(board: &Sandbox, suicide: Suicide) -> PointSet {
    let mut dead = PointSet::default();
    for color in Color::BOTH {
        let safe: PointSet = safe_points(board, color, suicide).into_iter().collect();
        let walls = |point: Point| point.around().into_iter().filter(|&next| board.holds(next, color));
        for region in Regions::of(board.size(), |point| !board.holds(point, color)).all {
            let inner = region.iter().filter(|&&point| walls(point).next().is_none()).count();
            let is_enclosed =
                inner < region.len() && region.iter().flat_map(|&point| walls(point)).all(|wall| safe.contains(wall));
            for point in region {
                if board.holds(point, color.opponent()) && is_enclosed && inner <= 1 {
                    dead.insert(point);
                }
            }
        }
    }
    dead
}

struct BensonRegion<'a> {
    points: &'a [Point],
    /// The heads of the chains around it.
    borders: Vec<Point>,
    /// Those of them that have all its empty points as liberties.
    vital_to: Vec<Point>,
}

fn safe_points(board: &Sandbox, color: Color, suicide: Suicide) -> Vec<Point> {
    let regions = Regions::of(board.size(), |point| !board.holds(point, color));
    let heads_around =
        |point: Point| point.around().into_iter().filter(|&next| board.holds(next, color)).map(|next| board.head(next));
    let mut enclosures = Vec::new();
    for points in &regions.all {
        let mut borders: Vec<_> = points.iter().flat_map(|&point| heads_around(point)).collect();
        borders.sort_unstable();
        borders.dedup();
        // By suicide the opponent can empty the points under their own stones.
        let empty = || points.iter().filter(|&&point| board.is_empty(point) || suicide != Suicide::Forbidden);
        let is_vital = |head: &Point| empty().all(|&point| heads_around(point).any(|other| other == *head));
        enclosures.push(BensonRegion { points, vital_to: borders.iter().copied().filter(is_vital).collect(), borders });
    }
    loop {
        let mut eyes = Grid::new(board.size(), 0u16);
        enclosures.iter().flat_map(|enclosure| &enclosure.vital_to).for_each(|&head| eyes[head] += 1);
        let before = enclosures.len();
        enclosures.retain(|enclosure| enclosure.borders.iter().all(|&head| eyes[head] >= 2));
        if enclosures.len() == before {
            let stones = board.heads().filter(|&head| eyes[head] >= 2).flat_map(|head| board.chain(head));
            let inside = enclosures.iter().filter(|enclosure| !enclosure.vital_to.is_empty());
            return stones.chain(inside.flat_map(|enclosure| enclosure.points).copied()).collect();
        }
    }
}
