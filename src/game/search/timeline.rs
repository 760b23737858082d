//! When each stone of a line of play came and went.

use crate::go::{ByColor, CELLS, Color, Point, Rectangle, STRIDE, Size};

/// Counts the positions of a line: the empty board, and then one for each move and for each run of setup.
pub(super) type Time = u32;
/// A change's place in the list of all changes, which is in the order of time.
pub(super) type ChangeId = u32;

/// The change that ends every point's list. Its time never comes.
pub(super) const NO_CHANGE: ChangeId = 0;
pub(super) const NEVER: Time = Time::MAX;

/// Half a [`Time`], up to [`LATE`]. A byte is enough to rule most placements out, and sixteen are compared at once.
pub(super) type RoughTime = u8;
pub(super) const LATE: RoughTime = RoughTime::MAX - 1;

/// How far a point of a pattern is from its top left, in the [`Point::index`] of any board.
pub(super) fn distance(point: Point) -> usize {
    point.index() - Point::new(0, 0).index()
}

/// How a position came about.
#[derive(Clone, Copy, Default)]
pub(super) struct Moment {
    /// The moves so far.
    pub number: u32,
    /// `None` if setup made it.
    pub mover: Option<Color>,
    pub to_play: Option<Color>,
}

#[derive(Clone, Copy)]
pub(super) struct PointChange {
    pub time: Time,
    pub point: Point,
    pub stone: Option<Color>,
    pub is_move: bool,
    /// The changes of the same point before and after it.
    earlier: ChangeId,
    pub later: ChangeId,
}

#[derive(Clone, Copy)]
pub(super) struct PlayedStone {
    pub color: Color,
    pub point: Point,
    pub number: u32,
    pub time: Time,
}

/// A state that [`Timeline::rewind`] can return to.
#[derive(Clone, Copy, Debug)]
pub(super) struct TimelineMark {
    moments: usize,
    changes: usize,
}

impl TimelineMark {
    pub const START: TimelineMark = TimelineMark { moments: 1, changes: 1 };

    pub fn time(self) -> Time {
        self.moments as Time - 1
    }
}

/// The first and the last change of a point.
#[derive(Clone, Copy, Default)]
struct Ends {
    first: ChangeId,
    last: ChangeId,
}

pub(super) struct Timeline {
    moments: Vec<Moment>,
    changes: Vec<PointChange>,
    ends: Vec<Ends>,
    pub rough: RoughTimes,
}

/// All that the sieve needs of a line of play. It is much cheaper to make than a whole timeline.
pub struct RoughTimes {
    /// For each point, no later than a stone of that colour first stood there. It is beyond [`LATE`] if none did.
    pub(super) arrival: ByColor<[RoughTime; CELLS]>,
    /// For each point, no earlier than its last stone came. It is [`LATE`] if the point ends empty.
    pub(super) filled: [RoughTime; CELLS],
}

impl RoughTimes {
    /// Those of the empty board.
    #[inline(always)]
    pub fn new() -> RoughTimes {
        RoughTimes { arrival: ByColor::new([RoughTime::MAX; CELLS], [RoughTime::MAX; CELLS]), filled: [LATE; CELLS] }
    }

    /// `time` may be any count that never goes back, such as that of the moves.
    #[inline(always)]
    pub fn set(&mut self, point: Point, stone: Option<Color>, time: Time) {
        let index = point.index();
        self.filled[index] = filled(stone, time);
        if let Some(color) = stone {
            let arrival = &mut self.arrival[color][index];
            *arrival = rough(time).min(*arrival);
        }
    }
}

fn rough(time: Time) -> RoughTime {
    (time / 2).min(LATE.into()) as RoughTime
}

fn filled(stone: Option<Color>, time: Time) -> RoughTime {
    if stone.is_some() { rough(time) } else { LATE }
}

impl Timeline {
    /// The empty board, with room for so many steps.
    pub fn new(size: Size, steps: usize) -> Timeline {
        let points = (usize::from(size.rows()) + 1) * STRIDE;
        let mut moments = Vec::with_capacity(steps + 1);
        moments.push(Moment::default());
        let mut changes = Vec::with_capacity(steps + 1);
        let point = Point::new(0, 0);
        changes.push(PointChange {
            time: NEVER,
            point,
            stone: None,
            is_move: true,
            earlier: NO_CHANGE,
            later: NO_CHANGE,
        });
        Timeline { moments, changes, ends: vec![Ends::default(); points], rough: RoughTimes::new() }
    }

    pub fn moment(&self, time: Time) -> Moment {
        self.moments[time as usize]
    }

    pub fn now(&mut self) -> &mut Moment {
        self.moments.last_mut().expect("the empty board is always there")
    }

    /// The changes that follow make this position.
    #[inline]
    pub fn begin(&mut self, moment: Moment) {
        self.moments.push(moment);
    }

    #[inline]
    pub fn change(&self, id: ChangeId) -> &PointChange {
        &self.changes[id as usize]
    }

    #[inline]
    pub fn first_change(&self, index: usize) -> ChangeId {
        self.ends[index].first
    }

    /// `None` if the change puts no stone down.
    #[inline]
    pub fn played(&self, &PointChange { time, point, stone, .. }: &PointChange) -> Option<PlayedStone> {
        Some(PlayedStone { color: stone?, point, number: self.moment(time).number, time })
    }

    /// The first stone that is played in `region` later than `time`.
    pub fn next_stone_in(&self, region: Rectangle, time: Time) -> Option<PlayedStone> {
        let changes = &self.changes[TimelineMark::START.changes..];
        let later = &changes[changes.partition_point(|change| change.time <= time)..];
        self.played(later.iter().find(|change| change.is_move && region.contains(change.point))?)
    }

    pub fn stone(&self, point: Point) -> Option<Color> {
        self.change(self.ends[point.index()].last).stone
    }

    #[inline(always)]
    pub fn set(&mut self, point: Point, stone: Option<Color>, is_move: bool) {
        let id = self.changes.len() as ChangeId;
        let time = self.moments.len() as Time - 1;
        let index = point.index();
        let ends = &mut self.ends[index];
        let earlier = std::mem::replace(&mut ends.last, id);
        match earlier {
            NO_CHANGE => ends.first = id,
            _ => self.changes[earlier as usize].later = id,
        }
        let change = PointChange { time, point, stone, is_move, earlier, later: NO_CHANGE };
        self.changes.push(change);
        self.rough.set(point, stone, time);
    }

    pub fn mark(&self) -> TimelineMark {
        TimelineMark { moments: self.moments.len(), changes: self.changes.len() }
    }

    pub fn changed_since(&self, mark: TimelineMark) -> impl Iterator<Item = Point> {
        self.changes[mark.changes..].iter().map(|change| change.point)
    }

    /// The arrivals stay as they are, for one that is too early only rules out less.
    pub fn rewind(&mut self, mark: TimelineMark) {
        self.moments.truncate(mark.moments);
        while self.changes.len() > mark.changes
            && let Some(PointChange { point, earlier, .. }) = self.changes.pop()
        {
            let ends = &mut self.ends[point.index()];
            ends.last = earlier;
            match earlier {
                NO_CHANGE => ends.first = NO_CHANGE,
                _ => self.changes[earlier as usize].later = NO_CHANGE,
            }
            let PointChange { stone, time, .. } = self.changes[earlier as usize];
            self.rough.filled[point.index()] = filled(stone, time);
        }
    }

    /// The changes of a point that come before `next` in its list, the latest first.
    pub fn before(&self, index: usize, next: ChangeId) -> impl Iterator<Item = (ChangeId, &PointChange)> {
        let latest = if next == NO_CHANGE { self.ends[index].last } else { self.change(next).earlier };
        let ids = std::iter::successors(Some(latest), |&id| Some(self.change(id).earlier));
        ids.take_while(|&id| id != NO_CHANGE).map(|id| (id, self.change(id)))
    }
}
