//! Follows a match through the stones that were played inside it next.

use super::Continuation;
use super::hit::{Reading, continuation, order};
use super::matcher::Match;
use super::timeline::Timeline;

/// Of the `readings` of the same stones, those in which the `moves` came next, as they are after the last of them.
///
/// Each step keeps exactly the hits that count for that move in a table of continuations.
pub(super) fn follow<'a>(
    mut readings: Vec<Reading<'a>>,
    moves: &[Continuation],
    timeline: &Timeline,
) -> Vec<Reading<'a>> {
    let is_same = |one: &Match<'_>, other: &Match<'_>| {
        std::ptr::eq(one.orientation, other.orientation) && one.top_left == other.top_left
    };
    for &wanted in moves {
        let Some(least) = readings.iter().map(order).min() else { break };
        let counted: Vec<_> = readings.iter().filter(|one| order(one) == least).map(|&(found, _)| found).collect();
        readings.retain(|one| continuation(one) == Some(wanted) && counted.iter().any(|found| is_same(found, &one.0)));
        for (found, _) in &mut readings {
            found.time = found.next.map_or(found.time, |stone| stone.time);
            found.moment = timeline.moment(found.time);
            found.next = timeline.next_stone_in(found.orientation.region(found.top_left), found.time);
        }
    }
    readings
}
