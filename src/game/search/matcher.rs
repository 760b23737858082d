//! Finds when a pattern first stands in one place, from the changes of its points alone.

use super::orientation::Orientation;
use super::timeline::{ChangeId, Moment, NEVER, NO_CHANGE, PlayedStone, Time, Timeline};
use crate::go::{Color, Point};

/// The first time that one orientation stands in one place, in a line of play. Its colours and points are the game's.
#[derive(Clone, Copy)]
pub(super) struct Match<'a> {
    pub orientation: &'a Orientation,
    pub top_left: Point,
    pub time: Time,
    pub moment: Moment,
    /// The first stone that is played inside it afterwards.
    pub next: Option<PlayedStone>,
}

/// One point of the pattern, at some time.
#[derive(Clone, Copy)]
struct PointState {
    stone: Option<Color>,
    next: ChangeId,
}

/// Its memory serves one place after another.
#[derive(Default)]
pub(super) struct Matcher {
    /// In the order of the orientation's demands.
    points: Vec<PointState>,
}

impl Matcher {
    /// `None` unless the pattern first stands there later than `after`.
    pub fn first_match<'a>(
        &mut self,
        orientation: &'a Orientation,
        top_left: Point,
        timeline: &Timeline,
        after: Time,
    ) -> Option<Match<'a>> {
        let start = top_left.index();
        let at_first = |distance| PointState { stone: None, next: timeline.first_change(start + distance) };
        self.points.clear();
        self.points.extend(orientation.demands.iter().map(|demand| at_first(demand.distance)));
        let mut time = self.next_standing(orientation, timeline, 0)?;
        while orientation.numbered > 0 && !self.has_order(orientation, start, timeline, time) {
            let next_chance = timeline.change(self.points[0].next).time;
            time = self.next_standing(orientation, timeline, Some(next_chance).filter(|&time| time != NEVER)?)?;
        }
        (time > after).then(|| Match {
            orientation,
            top_left,
            time,
            moment: timeline.moment(time),
            next: self.next_stone(timeline),
        })
    }

    /// The first time from `time` on at which every point holds what it must. The points are left as they are then.
    #[inline]
    fn next_standing(&mut self, orientation: &Orientation, timeline: &Timeline, mut time: Time) -> Option<Time> {
        loop {
            let tried = time;
            for (point, demand) in self.points.iter_mut().zip(&orientation.demands) {
                loop {
                    let change = timeline.change(point.next);
                    if change.time > time {
                        if demand.allows(point.stone) {
                            break;
                        }
                        time = Some(change.time).filter(|&time| time != NEVER)?;
                    }
                    *point = PointState { stone: change.stone, next: change.later };
                }
            }
            if time == tried {
                return Some(time);
            }
        }
    }

    /// Whether the highest number is played at `time`, each lower one before it, and the other stones stood before all.
    fn has_order(&self, orientation: &Orientation, start: usize, timeline: &Timeline, time: Time) -> bool {
        let mut limit = ChangeId::MAX;
        for (place, (point, demand)) in self.points.iter().zip(&orientation.demands).enumerate() {
            let Some(color) = demand.drawn else { break };
            let mut changes = timeline.before(start + demand.distance, point.next).skip_while(|&(id, _)| id >= limit);
            if place >= orientation.numbered {
                if changes.next().is_none_or(|(_, change)| change.stone != Some(color)) {
                    return false;
                }
                continue;
            }
            match changes.find(|(_, change)| change.stone.is_some()) {
                Some((_, change)) if place == 0 && change.time != time => return false,
                Some((id, change)) if change.is_move && change.stone == Some(color) => limit = id,
                _ => return false,
            }
        }
        true
    }

    fn next_stone(&self, timeline: &Timeline) -> Option<PlayedStone> {
        let next_move = |point: &PointState| {
            let mut change = timeline.change(point.next);
            while !change.is_move {
                change = timeline.change(change.later);
            }
            change
        };
        let first =
            self.points.iter().map(next_move).fold(timeline.change(NO_CHANGE), |first, change| {
                if change.time < first.time { change } else { first }
            });
        timeline.played(first)
    }
}
