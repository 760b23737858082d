//! The time that each move took, worked out from the clocks that a record gives.

use super::Record;
use super::overtime::Overtime;
use crate::go::{ByColor, Color};
use crate::record::sgf::conform::{Conformity, conformity};
use crate::record::sgf::{Id, Property};

/// A node with thousands of moves must not be searched for each of them.
const MOST_PROPERTIES: usize = 64;

/// What a player's clock shows.
#[derive(Clone, Copy, Debug)]
struct ClockReading {
    seconds: f64,
    /// The periods or the stones that are left. `None` in the main time.
    overtime: Option<u32>,
}

/// One player's clock around one move.
#[derive(Clone, Copy)]
struct TimedMove {
    color: Color,
    before: Option<ClockReading>,
    after: Option<ClockReading>,
    /// `before` is the main time of the header, and no reading.
    is_from_header: bool,
}

impl TimedMove {
    /// Whether the clock gained time without a count of overtime to explain it.
    fn has_gain(&self) -> bool {
        let is_gain =
            |(before, after): (ClockReading, ClockReading)| after.overtime.is_none() && after.seconds > before.seconds;
        self.before.zip(self.after).is_some_and(is_gain)
    }
}

impl<'a> Record<'a> {
    /// Each player's main time in seconds.
    pub fn main_time(&self) -> Option<f64> {
        let raw = self.header.get(Id::TM)?.value();
        let seconds: f64 = match conformity(Id::TM.kind(), raw, self.size) {
            Conformity::Standard => raw.parse().ok()?,
            Conformity::Repaired(standard) => standard.parse().ok()?,
            _ => return None,
        };
        seconds.is_finite().then_some(seconds)
    }

    /// The seconds on a player's clock, if this node gives them.
    pub fn time_left(&self, node: usize, color: Color) -> Option<f64> {
        let property = self.clock_property(node, [Id::BL, Id::WL][color as usize])?;
        property.value().trim().parse().ok().filter(|seconds: &f64| seconds.is_finite())
    }

    fn clock_property(&self, node: usize, id: Id) -> Option<Property<'a>> {
        self.tree.properties(node).take(MOST_PROPERTIES).find(|property| property.id == id)
    }

    fn clock_reading(&self, node: usize, color: Color) -> Option<ClockReading> {
        let seconds = self.time_left(node, color)?;
        let count = self.clock_property(node, [Id::OB, Id::OW][color as usize]);
        Some(ClockReading { seconds, overtime: count.and_then(|count| count.value().trim().parse().ok()) })
    }

    /// The seconds that each move of the main line took, where the clocks tell. Empty if the record has none.
    pub fn times_used(&self) -> Vec<Option<f64>> {
        if self.header.get(Id::BL).or(self.header.get(Id::WL)).is_none() {
            return Vec::new();
        }
        let moves = self.timed_moves();
        match Overtime::read(&self.header.text(Id::OT)) {
            Some(Overtime::Fischer { increment }) => with_increment(&moves, increment),
            Some(overtime) => with_overtime(&moves, overtime),
            // It may add time after each move.
            None => vec![None; moves.len()],
        }
    }

    fn timed_moves(&self) -> Vec<TimedMove> {
        let nodes: Vec<_> =
            self.moves_with_places().map(|(offset, color, _)| (self.tree.node_at(offset), color)).collect();
        let first_node = nodes.first().map_or(0, |&(node, _)| node);
        let mut clocks =
            ByColor::from_fn(|color| (0..first_node).rev().find_map(|node| self.clock_reading(node, color)));
        let mut is_from_header = ByColor::from_fn(|color| clocks[color].is_none());
        for color in Color::BOTH {
            match &mut clocks[color] {
                Some(reading) => reading.overtime = reading.overtime.filter(|&count| count > 0),
                unread => *unread = self.main_time().map(|seconds| ClockReading { seconds, overtime: None }),
            }
        }
        let mut is_in_overtime = ByColor::new(false, false);
        let mut moves = Vec::with_capacity(nodes.len());
        for in_node in nodes.chunk_by(|one, next| one.0 == next.0) {
            // Nothing says which of a node's moves its clocks follow.
            let mut readings =
                ByColor::from_fn(|color| self.clock_reading(in_node[0].0, color).filter(|_| in_node.len() == 1));
            for color in Color::BOTH {
                is_in_overtime[color] |= readings[color].is_some_and(|reading| reading.overtime > Some(0));
                readings[color] = match is_in_overtime[color] {
                    // Without its count, a time could be that of any period.
                    true => readings[color].filter(|reading| reading.overtime.is_some()),
                    // Some clients write a count of 0 in the main time.
                    false => readings[color].map(|reading| ClockReading { overtime: None, ..reading }),
                };
            }
            for &(_, color) in in_node {
                let after = readings[color];
                let is_from_header = std::mem::take(&mut is_from_header[color]);
                moves.push(TimedMove { color, before: clocks[color], after, is_from_header });
                clocks[color] = after;
                // Some servers give both clocks at each move.
                let other = color.opponent();
                clocks[other] = clocks[other].or(readings[other]);
            }
        }
        moves
    }
}

fn with_increment(moves: &[TimedMove], increment: f64) -> Vec<Option<f64>> {
    let readings = || moves.iter().filter_map(|played| Some(played.after?.seconds));
    // Such a clock often has a ceiling, which records leave out. A clock that stands there may have lost some increment.
    let highest = readings().fold(f64::MIN, f64::max);
    let ceiling = (readings().filter(|&seconds| seconds == highest).count() > 1).then_some(highest);
    // A clock may be read before its increment or after it. That only matters against the main time of the header.
    let is_read_after = moves.iter().any(|played| played.is_from_header && played.has_gain());
    let used = |played: &TimedMove| {
        let after = played.after?.seconds;
        let is_known = Some(after) != ceiling && (is_read_after || !played.is_from_header);
        elapsed(played.before?.seconds + increment, after).filter(|_| is_known)
    };
    moves.iter().map(used).collect()
}

fn with_overtime(moves: &[TimedMove], overtime: Overtime) -> Vec<Option<f64>> {
    let is_gain = |played: &TimedMove| played.has_gain() && !played.is_from_header;
    let gains_often = |color| moves.iter().filter(|played| played.color == color && is_gain(played)).count() > 1;
    if overtime == Overtime::Unstated && Color::BOTH.into_iter().any(gains_often) {
        // There may be an increment that the record does not state.
        return vec![None; moves.len()];
    }
    let has_counts = moves.iter().any(|played| played.after.is_some_and(|after| after.overtime.is_some()));
    let counts_stones = matches!(overtime, Overtime::Canadian { .. }) || counts_down_with_each_move(moves);
    let mut has_gained = ByColor::new(false, false);
    let mut times = Vec::with_capacity(moves.len());
    for played in moves {
        has_gained[played.color] |= is_gain(played);
        let may_be_uncounted_overtime = |after: &ClockReading| match overtime {
            _ if has_counts => false,
            Overtime::ByoYomi { period, .. } => after.seconds <= period,
            _ => has_gained[played.color],
        };
        let after = played.after.filter(|after| !may_be_uncounted_overtime(after));
        times
            .push(played.before.zip(after).and_then(|(before, after)| between(before, after, overtime, counts_stones)));
    }
    times
}

/// Whether the counts of overtime are stones, which fall with every move. Periods of byo-yomi mostly stay as they are.
fn counts_down_with_each_move(moves: &[TimedMove]) -> bool {
    /// A player may lose a period at each of a few moves in a row.
    const ENOUGH_MOVES: usize = 5;
    let counts = moves.iter().filter_map(|played| played.before?.overtime.zip(played.after?.overtime));
    counts.clone().all(|(had, left)| had != left) && counts.count() >= ENOUGH_MOVES
}

fn between(before: ClockReading, after: ClockReading, overtime: Overtime, counts_stones: bool) -> Option<f64> {
    let start = match (overtime, before.overtime, after.overtime) {
        (_, None, None) => before.seconds,
        // KGS writes the whole period after each move in byo-yomi, which says nothing of the time that it took.
        (Overtime::ByoYomi { period, .. }, _, _) if after.seconds >= period => return None,
        (Overtime::ByoYomi { periods, period }, None, Some(left @ 1..)) => {
            before.seconds + f64::from(periods.checked_sub(left)? + 1) * period
        }
        (Overtime::ByoYomi { period, .. }, Some(had), Some(left @ 1..)) => {
            f64::from(had.checked_sub(left)? + 1) * period
        }
        (Overtime::ByoYomi { .. }, ..) => return None,
        // After the last stone of a period, a clock that shows a whole one has been set back.
        (Overtime::Canadian { period, .. }, _, Some(0)) if after.seconds >= period => return None,
        (Overtime::Canadian { stones, period }, None, Some(left)) if left == stones - 1 => before.seconds + period,
        (Overtime::Canadian { stones, period }, Some(0), Some(left)) if left == stones - 1 => period,
        (_, Some(had @ 1..), Some(left)) if left == had - 1 && counts_stones => before.seconds,
        _ => return None,
    };
    elapsed(start, after.seconds)
}

/// To the millisecond. `None` if the clock has gained time.
fn elapsed(before: f64, after: f64) -> Option<f64> {
    let milliseconds = ((before - after) * 1000.0).round();
    (milliseconds >= 0.0 && milliseconds.is_finite()).then(|| milliseconds.abs() / 1000.0)
}
