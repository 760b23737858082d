//! Chooses the moves that a player must make inside their own territory.

use std::cmp::Reverse;

use super::{DEEP_READING, Filling, takes_living};
use crate::game::score::tactics::{Effort, Fight};
use crate::go::{Color, Point, PointSet, Sandbox};

impl Filling {
    pub(super) fn defences(&self) -> impl Iterator<Item = (Color, Point)> {
        self.moves.iter().copied().filter(|&(color, point)| self.owners[point] == Some(color))
    }

    /// The chains that can be captured, each with the move that starts it.
    fn threats(&mut self, color: Color, effort: Effort) -> Vec<(Point, Point)> {
        let Filling { board, kept, conceded, zone, .. } = self;
        let most = if effort.quiet_moves > 0 { 3 } else { 2 };
        let mut weak: Vec<_> = kept
            .intersection(zone.as_ref().unwrap_or(kept))
            .iter()
            .filter(|&stone| board.holds(stone, color) && board.liberty_count(stone) <= most)
            .map(|stone| board.head(stone))
            .collect();
        weak.sort_unstable();
        weak.dedup();
        let threat = |stone| Some((stone, Fight::threat(board, stone, kept, effort)?));
        weak.into_iter().filter(|&head| !conceded.contains(head)).filter_map(threat).collect()
    }

    /// The move that best answers a threat to capture living stones, if there is such a threat.
    pub(super) fn rescue(&mut self, color: Color, effort: Effort) -> Option<Point> {
        let threats = self.threats(color, effort);
        threats.iter().find_map(|&(stone, attack)| {
            self.fights.insert(stone);
            self.fights.insert(attack);
            let answer = self.answer(color, stone, attack, &threats, effort);
            if answer.is_none() {
                self.conceded.insert(stone);
            }
            answer
        })
    }

    pub(super) fn answer(
        &mut self,
        color: Color,
        stone: Point,
        attack: Point,
        threats: &[(Point, Point)],
        effort: Effort,
    ) -> Option<Point> {
        let Filling { board, living, kept, owners, .. } = self;
        let near = board
            .liberties(stone)
            .into_iter()
            .chain([attack])
            .flat_map(|point| point.around().into_iter().chain([point]));
        let is_prisoner = |&next: &Point| {
            board.holds(next, color.opponent()) && !living.contains(next) && board.liberty_count(next) <= 3
        };
        let captures =
            board.chain(stone).flat_map(Point::around).filter(is_prisoner).flat_map(|enemy| board.liberties(enemy));
        let is_allowed = |&point: &Point| {
            board.is_empty(point)
                && owners[point] != Some(color.opponent())
                && !takes_living(board, living, color, point)
        };
        let candidates: PointSet = near.chain(captures).filter(is_allowed).collect();
        let rank = |point: Point| {
            let rank = board.after(color, point, |board| {
                let is_threatened = |board: &mut Sandbox, stone| Fight::threat(board, stone, kept, effort).is_some();
                if board.liberty_count(point) == 1 || is_threatened(board, stone) {
                    return None;
                }
                let left = threats.iter().filter(|&&(other, _)| other != stone && is_threatened(board, other)).count();
                // The move must still hold when the neutral points are gone, so they are no room.
                let room = |stone| {
                    board
                        .chain(stone)
                        .flat_map(Point::around)
                        .filter(|&next| board.is_empty(next) && owners[next].is_some())
                        .take(6)
                        .count()
                };
                let joins = usize::from(board.head(point) == board.head(stone)) * board.length(stone).min(12);
                Some((owners[point].is_some(), left, Reverse(2 * room(stone) + joins / 3), point != attack))
            });
            Some((rank??, point))
        };
        candidates.iter().filter_map(rank).min().map(|(_, point)| point)
    }

    /// Defences were chosen one at a time. This drops one that a later one made needless, and joins two that one move can do.
    pub(super) fn economise(&mut self) {
        let took_nothing =
            |&(_, point): &(Color, Point)| self.board.size().neighbours(point).all(|next| !self.taken.contains(next));
        let is_near = |&(_, point): &(Color, Point)| self.zone.as_ref().is_none_or(|zone| zone.contains(point));
        let defences: Vec<_> = self.defences().filter(is_near).filter(took_nothing).collect();
        let distance = |a: Point, b: Point| a.column().abs_diff(b.column()) + a.row().abs_diff(b.row());
        for (index, &(color, point)) in defences.iter().enumerate() {
            let partners =
                defences[index + 1..].iter().filter(|&&(side, other)| side == color && distance(point, other) <= 4);
            let pairs = partners.map(|&(_, other)| vec![point, other]);
            for undone in [vec![point]].into_iter().chain(pairs) {
                if undone.iter().all(|&stone| self.board.holds(stone, color)) && self.do_without(color, &undone) {
                    break;
                }
            }
        }
    }

    /// Takes the moves back, and plays one instead of two, if that leaves no threat.
    fn do_without(&mut self, color: Color, undone: &[Point]) -> bool {
        let mut position = self.board.position();
        undone.iter().for_each(|&stone| position[stone] = None);
        let mut board = Sandbox::new(&position);
        board.captures = self.board.captures;
        let near = undone.iter().copied().collect::<PointSet>().surroundings();
        let wider = near.surroundings();
        let kept = &self.kept;
        let is_safe = |board: &mut Sandbox| {
            let mut heads: Vec<_> = near
                .iter()
                .chain(wider.iter())
                .filter(|&stone| kept.contains(stone) && board.holds(stone, color))
                .map(|stone| board.head(stone))
                .collect();
            heads.sort_unstable_by_key(|&head| (board.liberty_count(head), head));
            heads.dedup();
            heads.into_iter().all(|head| {
                board.liberty_count(head) > 3
                    || board.liberty_count(head) > 1 && Fight::threat(board, head, kept, DEEP_READING).is_none()
            })
        };
        if undone.len() > 1 {
            let candidates: Vec<_> = near
                .iter()
                .filter(|&point| {
                    board.is_empty(point) && self.owners[point] == Some(color) && !board.would_capture(color, point)
                })
                .collect();
            let Some(better) = candidates.into_iter().find(|&point| board.after(color, point, is_safe) == Some(true))
            else {
                return false;
            };
            self.board = board;
            self.play(color, better);
        } else if is_safe(&mut board) {
            self.board = board;
        } else {
            return false;
        }
        self.moves.retain(|(_, point)| !undone.contains(point));
        true
    }
}
