//! The eyes of living groups: which are false, and which groups have too few and so are in seki.
//!
//! The ideas are those of David Wu's goscorer. Neutral points need not be filled first.

use arrayvec::ArrayVec;

use crate::go::{ByColor, Color, Grid, Point, PointSet, Regions, Sandbox, Size, StoneGrid};

/// Shapes that the opponent cannot get through at `@`: bamboo joints, jumps and their forms on the edge.
/// `o` is an own stone, `.` is anything but an enemy stone, `#` is off the board and `?` is anything.
const SEALS: [[&[u8; 3]; 3]; 6] = [
    [b"?oo", b"?@.", b"?o."],
    [b".o?", b".@.", b".o?"],
    [b"o..", b".@o", b"o.."],
    [b"?.?", b"o@o", b"###"],
    [b"?oo", b"?@.", b"?##"],
    [b".o?", b".@.", b"###"],
];

/// What each player encloses if loose connections hold.
pub struct LooseTerritory {
    seals: ByColor<PointSet>,
    owners: Grid<Option<Color>>,
    /// With its dead stones, to tell where a player can play.
    board: Sandbox,
}

impl LooseTerritory {
    pub fn new(position: &StoneGrid, living: &StoneGrid) -> LooseTerritory {
        let size = living.size();
        let (_, strict) = super::territory::surrounded(living);
        let open: Vec<_> = size.points().filter(|&point| living[point].or(strict[point]).is_none()).collect();
        let seals = ByColor::from_fn(|color| {
            open.iter().copied().filter(|&point| is_seal(living, color, point)).collect::<PointSet>()
        });
        let reach = ByColor::from_fn(|color| {
            let mut frontier: Vec<_> = size.points().filter(|&point| living[point] == Some(color)).collect();
            let mut reached = PointSet::default();
            while let Some(point) = frontier.pop() {
                let fresh = size.neighbours(point).filter(|&next| living[next].is_none() && reached.insert(next));
                frontier.extend(fresh.filter(|&next| !seals[color.opponent()].contains(next)));
            }
            reached
        });
        let owner = |point| {
            Color::BOTH
                .into_iter()
                .find(|&color| reach[color].contains(point) && !reach[color.opponent()].contains(point))
        };
        LooseTerritory { owners: Grid::from_fn(size, owner), seals, board: Sandbox::new(position) }
    }
}

fn is_seal(living: &StoneGrid, color: Color, point: Point) -> bool {
    let [up, left, right, down] = point.around();
    let [a, b, c, d] = point.diagonals();
    let window = [[a, up, b], [left, point, right], [c, down, d]];
    let fits = |wanted: u8, at: Point| match wanted {
        b'o' => living[at] == Some(color),
        b'.' => living.size().contains(at) && living[at] != Some(color.opponent()),
        b'#' => !living.size().contains(at),
        _ => true,
    };
    let matches = |shape: &[&[u8; 3]; 3], turn: usize| {
        (0..9).all(|cell| {
            let flip = |at: usize, bit: usize| if turn & bit == 0 { at } else { 2 - at };
            let row = flip(cell / 3, 1);
            let column = flip(cell % 3, 2);
            fits(shape[cell / 3][cell % 3], if turn & 4 == 0 { window[row][column] } else { window[column][row] })
        })
    };
    SEALS.iter().any(|shape| (0..8).any(|turn| matches(shape, turn)))
}

/// One player's stones and eyes.
pub struct Eyes<'a> {
    color: Color,
    size: Size,
    position: &'a StoneGrid,
    living: &'a StoneGrid,
    loose: &'a LooseTerritory,
    spaces: Regions,
    /// Eye points that join chains which have no other connection.
    false_points: PointSet,
    /// For each space, its eyes: 0, 1 or 2.
    values: Vec<u32>,
}

impl<'a> Eyes<'a> {
    pub fn new(color: Color, position: &'a StoneGrid, living: &'a StoneGrid, loose: &'a LooseTerritory) -> Eyes<'a> {
        let size = position.size();
        let spaces = Regions::of(size, |point| loose.owners[point] == Some(color));
        let mut eyes = Eyes {
            color,
            size,
            position,
            living,
            loose,
            spaces,
            false_points: PointSet::default(),
            values: Vec::new(),
        };
        eyes.false_points =
            eyes.spaces.all.iter().flatten().copied().filter(|&point| eyes.is_cut_at(point, |_| false)).collect();
        eyes.values = eyes.spaces.all.iter().map(|space| eyes.eyes_in(space)).collect();
        eyes
    }

    /// The false eyes that a chain without a real eye will have to connect through.
    pub fn points_to_fill(&self, with_throw_ins: bool) -> PointSet {
        let is_real_eye = |point| {
            !self.false_points.contains(point) && self.spaces.index(point).is_some_and(|space| self.values[space] > 0)
        };
        let needed = self.false_points.iter().filter(|&point| self.is_cut_at(point, is_real_eye));
        let (thrown_in, empty): (Vec<_>, Vec<_>) = needed.partition(|&point| self.position[point].is_some());
        // A stone thrown in must be captured, from the point beside it.
        let captures = thrown_in.into_iter().flat_map(|point| self.size.neighbours(point).chain([point]));
        empty.into_iter().chain(captures.filter(|_| with_throw_ins)).collect()
    }

    /// The stones and eye points of each group, and its number of eyes.
    pub fn groups(&self) -> Vec<(Vec<Point>, u32)> {
        let is_own = |point: &Point| self.living[*point].or(self.loose.owners[*point]) == Some(self.color);
        let areas = Regions::of(self.size, |point| is_own(&point) || self.is_open(point));
        let eyes_at = |&point: &Point| {
            self.spaces.index(point).filter(|&space| self.spaces.all[space][0] == point).map(|space| self.values[space])
        };
        let group = |area: Vec<Point>| {
            (area.iter().copied().filter(is_own).collect::<Vec<_>>(), area.iter().filter_map(eyes_at).sum())
        };
        areas.all.into_iter().map(group).filter(|(points, _)| !points.is_empty()).collect()
    }

    /// Whether a point is nobody's, and is not the gap in a bamboo joint or a jump of the opponent.
    fn is_open(&self, point: Point) -> bool {
        self.living[point].or(self.loose.owners[point]).is_none()
            && !self.loose.seals[self.color.opponent()].contains(point)
    }

    fn is_eye_space(&self, point: Point) -> bool {
        self.spaces.index(point).is_some()
    }

    /// Whether a chain next to the eye point reaches neither the others there nor a real eye, except through it.
    fn is_cut_at(&self, point: Point, is_real_eye: impl Fn(Point) -> bool) -> bool {
        let is_own = |at: &Point| self.living[*at].or(self.loose.owners[*at]) == Some(self.color);
        let walls = || self.size.neighbours(point).filter(|&next| self.living[next].is_some());
        if self.size.neighbours(point).filter(|&next| self.is_eye_space(next)).count() > 1 {
            return false;
        }
        let sides: ArrayVec<Point, 4> = self.size.neighbours(point).filter(is_own).collect();
        let is_passable = |next: Point| is_own(&next) || self.is_open(next);
        let is_alone = |start: Point| {
            let mut seen: PointSet = [point, start].into_iter().collect();
            let mut found = vec![start];
            let mut done = 0;
            while let Some(&at) = found.get(done) {
                if is_real_eye(at) || sides.iter().all(|&side| seen.contains(side)) {
                    return false;
                }
                found.extend(self.size.neighbours(at).filter(|&next| is_passable(next) && seen.insert(next)));
                done += 1;
            }
            true
        };
        walls().any(is_alone)
    }

    /// How many moves it takes to wall an eye point off from the false and open points around it.
    fn leaks(&self, point: Point, is_real: impl Fn(Point) -> bool + Copy) -> u32 {
        const HOPELESS: u32 = 100;
        let is_enemy = |at: Point| self.position[at] == Some(self.color.opponent());
        let false_around = |at, with_stone: bool| {
            self.size
                .neighbours(at)
                .filter(|&next| self.false_points.contains(next) && is_enemy(next) == with_stone)
                .count()
        };
        let cost = |next: Point| match (is_enemy(next), is_real(next)) {
            _ if self.living[next].is_some() => 0,
            (true, false) if self.false_points.contains(next) => HOPELESS,
            (true, true) if false_around(next, true) > 0 || false_around(next, false) > 1 => HOPELESS,
            (true, true) => u32::from(false_around(next, false) > 0),
            (false, true) => u32::from(false_around(next, true) > 0),
            (true, false) => 0,
            (false, false) => 1,
        };
        self.size.neighbours(point).map(cost).sum()
    }

    /// The eyes that capturing these stones leaves: one for each chain, and one more for two vital points.
    fn eyes_when_captured(&self, stones: &[Point]) -> usize {
        let pieces = |left_out| {
            Regions::within(self.size, stones.iter().copied(), |point| {
                Some(point) != left_out && stones.contains(&point)
            })
            .all
            .len()
        };
        let chains = if stones.len() < 2 { return stones.len() } else { pieces(None) };
        let is_vital = |&&stone: &&Point| {
            stone.around().iter().filter(|next| stones.contains(next)).count() > 2 || pieces(Some(stone)) > chains
        };
        chains + (stones.iter().filter(is_vital).count() + usize::from(stones.len() >= 7)) / 2
    }

    /// Whether the owner can put a stone on an eye point: it touches more than dead stones, or captures some.
    fn can_enter(&self, point: Point) -> bool {
        let board = &self.loose.board;
        let is_enclosed = self.size.neighbours(point).all(|next| board.holds(next, self.color.opponent()));
        board.is_empty(point) && (!is_enclosed || board.would_capture(self.color, point))
    }

    /// The fewest eyes that the dead stones leave, when their player first fills points that the owner cannot enter.
    fn eyes_when_filled(&self, prisoners: &[Point], space: &[Point]) -> usize {
        let closed: Vec<_> =
            space.iter().copied().filter(|&point| self.position[point].is_none() && !self.can_enter(point)).collect();
        let eyes = |left_empty: Option<Point>| {
            let filled = closed.iter().filter(|&&point| Some(point) != left_empty);
            self.eyes_when_captured(&prisoners.iter().chain(filled).copied().collect::<Vec<_>>())
        };
        closed.iter().map(|&point| eyes(Some(point))).fold(eyes(None), usize::min)
    }

    /// The eyes that a space is worth to a group that is known not to be dead.
    fn eyes_in(&self, space: &[Point]) -> u32 {
        let real: Vec<_> = space.iter().copied().filter(|&point| !self.false_points.contains(point)).collect();
        let is_real =
            |point| self.spaces.index(point) == self.spaces.index(space[0]) && !self.false_points.contains(point);
        let degree = |point| self.size.neighbours(point).filter(|&next| is_real(next)).count();
        let leaks = |point| self.leaks(point, is_real);
        let is_taken = |point: Point| self.position[point].is_some();
        let dead = space.iter().filter(|&&point| is_taken(point)).count();
        let weakness =
            |&point: &Point| leaks(point).min(2) as usize + usize::from(is_taken(point) && degree(point) > 1);
        let prisoners: Vec<_> = real.iter().copied().filter(|&point| is_taken(point)).collect();
        if prisoners.len() >= 8 || real.len() >= 6 + real.iter().map(weakness).sum::<usize>() {
            return 2;
        }
        if !prisoners.is_empty() && self.eyes_when_filled(&prisoners, &real) >= 2 + dead - prisoners.len() {
            return 2;
        }
        // The sound eyes that are left when the owner takes these points.
        let eyes_after = |taken: &[Point]| {
            let pieces =
                Regions::within(self.size, real.iter().copied(), |point| is_real(point) && !taken.contains(&point));
            let takes_throw_in =
                self.size.neighbours(taken[0]).any(|next| self.false_points.contains(next) && is_taken(next));
            pieces
                .all
                .iter()
                .filter(|piece| piece.iter().any(|&point| leaks(point) <= u32::from(takes_throw_in)))
                .count()
        };
        let is_playable = |point: Point| self.can_enter(point) && degree(point) > 1;
        let is_hub = |point: Point| is_playable(point) && degree(point) > 2;
        let hubs: usize = real.iter().filter(|&&point| is_hub(point)).map(|&point| degree(point) - 2).sum();
        // Of two hubs side by side the owner always gets one.
        let has_miai = |point| {
            self.size.neighbours(point).any(|next| is_real(next) && is_hub(next) && eyes_after(&[point, next]) > 1)
        };
        let splits =
            |&point: &Point| is_playable(point) && eyes_after(&[point]) > 1 || is_hub(point) && has_miai(point);
        if hubs >= 6 || real.iter().any(splits) {
            2
        } else {
            u32::from(prisoners.len() >= 5 || real.iter().any(|&point| leaks(point) <= 1))
        }
    }
}
