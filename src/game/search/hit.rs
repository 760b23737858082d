//! Makes hits of the matcher's matches, and reads each in the pattern's own orientation and colours.

use super::matcher::Match;
use super::orientation::View;
use crate::go::{Color, Point, Rectangle, Symmetry};

/// A move in the pattern is a tenuki if this many came before it elsewhere. One is just the other player's turn.
const TENUKI_MOVES: u32 = 2;

/// A move in the pattern's own orientation and colours. One point stands for all that are symmetric to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Continuation {
    pub color: Color,
    pub point: Point,
}

/// The first stone that is played inside a pattern after it arose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Next {
    pub continuation: Continuation,
    /// Where it is on the game's board.
    pub played: Point,
    pub number: u32,
    /// Two or more moves were played elsewhere first.
    pub is_tenuki: bool,
}

/// The first time that a pattern stands in one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    /// The move after which it stands; 0 is the starting position.
    pub number: u32,
    /// 0 is the main line, and the others count up in the order of the file.
    pub variation: u32,
    pub region: Rectangle,
    /// Turns the game so that the pattern lies as it is drawn.
    pub symmetry: Symmetry,
    /// The pattern's black stones are White's.
    pub is_swapped: bool,
    /// Which of the pattern's colours made the move that completed it. `None` if setup did.
    pub last_color: Option<Color>,
    pub next: Option<Next>,
}

impl Hit {
    fn new(found: &Match<'_>, view: View, variation: u32) -> Hit {
        let number = found.moment.number;
        let next = found.next.map(|stone| Next {
            continuation: Continuation {
                color: view.color(stone.color),
                point: found.orientation.in_pattern(view, found.top_left, stone.point),
            },
            played: stone.point,
            number: stone.number,
            is_tenuki: stone.number - number > TENUKI_MOVES,
        });
        Hit {
            number,
            variation,
            region: found.orientation.region(found.top_left),
            symmetry: view.symmetry,
            is_swapped: view.is_swapped,
            last_color: found.moment.mover.map(|color| view.color(color)),
            next,
        }
    }

    /// The colour that one of the pattern's has in the game.
    pub fn color_in_game(&self, color: Color) -> Color {
        if self.is_swapped { color.opponent() } else { color }
    }
}

/// Of the ways to read the same stones, the least stands for all. It has the earliest continuation, as Black's if it
/// can be, and towards the top right.
#[inline]
fn order(found: &Match<'_>, view: View) -> (u32, u32) {
    let Some(stone) = found.next else { return (u32::MAX, view.is_swapped.into()) };
    let point = found.orientation.in_pattern(view, found.top_left, stone.point);
    let parts = [view.color(stone.color) as u8, !point.column(), point.row(), view.is_swapped.into()];
    (stone.number, u32::from_be_bytes(parts))
}

/// The best way to read a match. With `to_play`, only the ways that give that colour of the pattern the next turn count.
fn best_view(found: &Match<'_>, to_play: Option<Color>) -> Option<View> {
    let is_wanted = |view: &View| to_play.is_none() || found.moment.to_play.map(|color| view.color(color)) == to_play;
    found.orientation.views.iter().copied().filter(is_wanted).min_by_key(|&view| order(found, view))
}

/// The same stones at the same move are one hit, though an oblong pattern can lie around them in two ways.
pub(super) fn add_matches(matches: &mut [Match<'_>], variation: u32, to_play: Option<Color>, hits: &mut Vec<Hit>) {
    let stones = |found: &Match<'_>| found.orientation.stones_at(found.top_left);
    let corners = |region: Rectangle| (region.top_left, region.bottom_right);
    matches.sort_unstable_by(|one, other| {
        one.moment.number.cmp(&other.moment.number).then_with(|| stones(one).cmp(&stones(other)))
    });
    let known = hits.len();
    hits.reserve(matches.len());
    for alike in matches.chunk_by(|one, next| one.moment.number == next.moment.number && stones(one) == stones(next)) {
        let readings = alike.iter().filter_map(|found| Some((found, best_view(found, to_play)?)));
        let place = |&(found, view): &(&Match<'_>, View)| {
            (order(found, view), corners(found.orientation.region(found.top_left)))
        };
        let least = readings.min_by(|one, other| place(one).cmp(&place(other)));
        hits.extend(least.map(|(found, view)| Hit::new(found, view, variation)));
    }
    hits[known..].sort_by_key(|hit| (hit.number, corners(hit.region)));
}
