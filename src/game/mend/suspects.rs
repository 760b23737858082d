//! The points on which the cause of an illegal move can lie.

use super::line::Turn;
use super::referee::Referee;
use crate::go::{Board, Point, PointSet, Size};

/// A chain with more liberties than this was not meant to be captured.
const MOST_LIBERTIES: u32 = 2;

#[derive(Default)]
pub struct Suspects {
    /// The chains at and around the illegal move, the chains that touch them, and the liberties of all these.
    pub area: PointSet,
    /// The empty points where one more stone would capture or join something there.
    pub vital: PointSet,
}

struct SuspectChain {
    stones: PointSet,
    liberties: PointSet,
    /// The opponent's stones that touch it.
    enemies: Vec<Point>,
}

impl SuspectChain {
    fn at(board: &Board, size: Size, start: Point) -> SuspectChain {
        let mut chain =
            SuspectChain { stones: PointSet::from_iter([start]), liberties: PointSet::default(), enemies: vec![] };
        let mut waiting = vec![start];
        while let Some(stone) = waiting.pop() {
            for next in size.neighbours(stone) {
                if board.is_empty(next) {
                    chain.liberties.insert(next);
                } else if board.stone(next) != board.stone(start) {
                    chain.enemies.push(next);
                } else if chain.stones.insert(next) {
                    waiting.push(next);
                }
            }
        }
        chain
    }
}

impl Suspects {
    /// For the illegal move at index `fault`.
    pub fn of(referee: &mut Referee<'_>, turns: &[Turn], fault: usize) -> Suspects {
        let mut suspects = Suspects::default();
        let Some(point) = turns[fault].play.point() else { return suspects };
        referee.play_until(turns, fault);
        let board = &*referee.board;
        let size = referee.game.size;

        // Stones that stood here earlier may have been captured since, or have failed to be.
        suspects.area = block(size, point, 2).collect();
        let mut seen = PointSet::default();
        let mut waiting: Vec<_> = size.neighbours(point).chain([point]).map(|start| (start, true)).collect();
        while let Some((start, is_at_fault)) = waiting.pop() {
            suspects.area.insert(start);
            if board.is_empty(start) {
                suspects.vital.insert(start);
            } else if is_at_fault || !seen.contains(start) {
                let chain = SuspectChain::at(board, size, start);
                chain.stones.iter().for_each(|stone| _ = seen.insert(stone));
                let is_short = chain.liberties.len() <= MOST_LIBERTIES + u32::from(chain.liberties.contains(point));
                if is_at_fault || is_short {
                    chain.stones.iter().chain(chain.liberties.iter()).for_each(|at| _ = suspects.area.insert(at));
                }
                if is_short {
                    chain.liberties.iter().for_each(|at| _ = suspects.vital.insert(at));
                }
                if is_at_fault {
                    waiting.extend(chain.enemies.iter().map(|&enemy| (enemy, false)));
                }
            }
        }
        suspects
    }
}

/// The points of the board that are at most `reach` lines from `centre`.
pub fn block(size: Size, centre: Point, reach: u8) -> impl Iterator<Item = Point> {
    let span = move |at: u8| at.saturating_sub(reach)..=at + reach;
    span(centre.row()).flat_map(move |row| span(centre.column()).filter_map(move |column| size.point(column, row)))
}
