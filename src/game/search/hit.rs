//! Makes hits of the matcher's matches, and reads each in the pattern's own orientation and colours.

use super::matcher::Match;
use super::orientation::View;
use super::sequel;
use super::timeline::{Time, Timeline};
use crate::go::{ByColor, Color, Point, Rectangle, Symmetry};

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

/// A match, and one way to look at it.
pub(super) type Reading<'a> = (Match<'a>, View);

#[inline]
pub(super) fn continuation(&(found, view): &Reading<'_>) -> Option<Continuation> {
    let stone = found.next?;
    let point = found.orientation.in_pattern(view, found.top_left, stone.point);
    Some(Continuation { color: view.color(stone.color), point })
}

impl Hit {
    fn new(reading @ (found, view): &Reading<'_>, variation: u32) -> Hit {
        let number = found.moment.number;
        let next = found.next.zip(continuation(reading)).map(|(stone, continuation)| Next {
            continuation,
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
pub(super) fn order(reading @ (found, view): &Reading<'_>) -> (u32, u32) {
    let Some((stone, next)) = found.next.zip(continuation(reading)) else { return (u32::MAX, view.is_swapped.into()) };
    let parts = [next.color as u8, !next.point.column(), next.point.row(), view.is_swapped.into()];
    (stone.number, u32::from_be_bytes(parts))
}

/// What a match must be to count, in one line of play.
pub(super) struct HitTerms<'a> {
    /// The colour of the pattern whose turn it must be.
    pub to_play: Option<Color>,
    /// Which of the game's colours the pattern's Black may be.
    pub black: ByColor<bool>,
    pub sequel: &'a [Continuation],
    pub timeline: &'a Timeline,
    /// When the line left the others.
    pub fork: Time,
    pub variation: u32,
}

impl HitTerms<'_> {
    #[inline]
    fn allow(&self, (found, view): &Reading<'_>) -> bool {
        self.black[view.color(Color::Black)]
            && (self.to_play.is_none() || found.moment.to_play.map(|color| view.color(color)) == self.to_play)
    }
}

/// The same stones at the same move are one hit, though an oblong pattern can lie around them in two ways.
pub(super) fn add_matches(matches: &mut [Match<'_>], terms: &HitTerms<'_>, hits: &mut Vec<Hit>) {
    let stones = |found: &Match<'_>| found.orientation.stones_at(found.top_left);
    let corners = |region: Rectangle| (region.top_left, region.bottom_right);
    let place = |one: &Reading<'_>| (order(one), corners(one.0.orientation.region(one.0.top_left)));
    matches.sort_unstable_by(|one, other| {
        one.moment.number.cmp(&other.moment.number).then_with(|| stones(one).cmp(&stones(other)))
    });
    let known = hits.len();
    hits.reserve(matches.len());
    for alike in matches.chunk_by(|one, next| one.moment.number == next.moment.number && stones(one) == stones(next)) {
        let readings = alike.iter().flat_map(|&found| found.orientation.views.iter().map(move |&view| (found, view)));
        let readings = readings.filter(|one| terms.allow(one));
        let least = match terms.sequel {
            [] => readings.min_by_key(place),
            moves => sequel::follow(readings.collect(), moves, terms.timeline).into_iter().min_by_key(place),
        };
        hits.extend(least.filter(|(found, _)| found.time > terms.fork).map(|one| Hit::new(&one, terms.variation)));
    }
    hits[known..].sort_by_key(|hit| (hit.number, corners(hit.region)));
}
