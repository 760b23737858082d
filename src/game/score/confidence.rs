//! How far a count can be trusted. `docs/accuracy.md` gives the accuracy of each level.

use super::audit::NEAR;
use super::territory::{surrounded, without};
use super::{Confidence, Count, PointKind};
use crate::go::{Color, Point, PointSet, Score, Size, StoneGrid};
use crate::record::Marks;

/// The least chance of being right for each level, chosen on the games that training keeps back.
const HIGH: f32 = 0.95;
const MEDIUM: f32 = 0.6;

/// Whether the board still has room to play in, so that any count of it is a guess.
pub fn is_unfinished(position: &StoneGrid, dead: &PointSet) -> bool {
    let living = without(position, dead);
    let size = living.size();
    let (spaces, owners) = surrounded(&living);
    let neutral = || spaces.all.iter().filter(|space| owners[space[0]].is_none());
    // A real neutral point touches a stone.
    let open =
        neutral().flatten().filter(|point| point.around().into_iter().all(|next| living[next].is_none())).count();
    let stones = size.points().filter(|&point| position[point].is_some()).count();
    open > 2 || neutral().map(Vec::len).sum::<usize>() > size.area() / 6 + 4 || !are_enough_stones(stones, size)
}

/// With fewer, no game is over.
pub fn are_enough_stones(stones: usize, size: Size) -> bool {
    stones * 5 >= size.area()
}

/// The soundness of a count. `doubt` is the expected number of chains whose life or death is misjudged.
pub fn soundness(count: &Count, doubt: f32) -> f32 {
    if is_unfinished(&count.board.position, &count.dead) { 0.0 } else { (-doubt).exp() }
}

pub fn level(chance: f32) -> Confidence {
    match chance {
        HIGH.. => Confidence::High,
        MEDIUM.. => Confidence::Medium,
        _ => Confidence::Low,
    }
}

/// For a recorded margin that is converted to other rules, where the count is off by `error`.
///
/// `sureness` is the chance of the better of two counts of territory that give the same area.
pub fn of_conversion(count: &Count, error: Score, sureness: f32) -> Confidence {
    let by_board = match error.abs() {
        Score::ZERO if count.finished.map.seki.is_empty() => Confidence::High,
        error if error <= NEAR => Confidence::Medium,
        _ => Confidence::Low,
    };
    by_board.min(level(sureness))
}

/// The doubt in an engine's answer that the estimate does not share.
pub const OVERRULED: f32 = 0.2;

/// Marks are the players' own word, unless they contradict themselves or only annotate part of the board.
pub fn are_sound(count: &Count, marks: &Marks) -> bool {
    let size = count.board.position.size();
    let is_unmarked =
        |&point: &Point| count.board.position[point].is_none() && count.finished.map.kinds[point] == PointKind::Neutral;
    let overlap = marks.points[Color::Black].intersection(&marks.points[Color::White]);
    let is_partial =
        count.board.line.passes_in_a_row < 2 && size.points().filter(is_unmarked).count() > size.area() / 6 + 4;
    !is_partial && overlap.is_empty()
}
