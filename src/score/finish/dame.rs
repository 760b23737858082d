//! Plays what a record leaves out: the neutral points, and the defences that filling them forces.

use fastrand::Rng;

use crate::go::{Color, Grid, Point, PointSet};
use crate::score::sandbox::Sandbox;
use crate::score::tactics::{Effort, Fight};
use crate::score::territory::{surrounded, without};

const GLANCE: Effort = Effort { quiet_moves: 0, most_moves: 60 };
const READING: Effort = Effort { quiet_moves: 2, most_moves: 400 };

/// One way to finish a position.
pub struct Filling {
    pub board: Sandbox,
    /// The dead stones that are still on the board.
    pub dead: PointSet,
    /// The moves that were added, in order.
    pub moves: Vec<(Color, Point)>,
    living: PointSet,
    owners: Grid<Option<Color>>,
    neutral: Vec<Point>,
    /// Threats that have no answer, so that they are not read again.
    conceded: PointSet,
}

impl Filling {
    /// `keen` fills every point that it can before the other does; `None` means by turn.
    pub fn play_out(board: &Sandbox, dead: &PointSet, mut color: Color, keen: Option<Color>, seed: u64) -> Filling {
        let position = without(&board.position(), dead);
        let (size, (_, owners)) = (board.size(), surrounded(&position));
        let mut neutral: Vec<_> = size.points().filter(|&point| position[point].or(owners[point]).is_none()).collect();
        Rng::with_seed(seed).shuffle(&mut neutral);
        let living = size.points().filter(|&point| position[point].is_some()).collect();
        let mut filling = Filling {
            board: board.clone(),
            dead: dead.clone(),
            moves: Vec::new(),
            living,
            owners,
            neutral,
            conceded: PointSet::default(),
        };
        filling.board.ko = None;
        let mut idle = 0;
        while idle < 2 && filling.moves.len() < size.area() {
            let holds_back = keen == Some(color.opponent()) && idle == 0;
            let choice =
                filling.rescue(color, GLANCE).or_else(|| if holds_back { None } else { filling.neutral_point(color) });
            match choice.or_else(|| {
                if idle > 0 || !holds_back && filling.is_filled() { filling.rescue(color, READING) } else { None }
            }) {
                Some(point) => {
                    filling.play(color, point);
                    idle = 0;
                }
                None => idle += 1,
            }
            color = color.opponent();
            if idle == 2
                && let Some((defender, point)) = Color::BOTH.into_iter().find_map(|side| {
                    Some((side, filling.neutral_point(side).or_else(|| filling.rescue(side, READING))?))
                })
            {
                filling.play(defender, point);
                (idle, color) = (0, defender.opponent());
            }
        }
        filling
    }

    fn is_filled(&self) -> bool {
        self.neutral.iter().all(|&point| !self.board.is_empty(point))
    }

    fn play(&mut self, color: Color, point: Point) {
        let mut freed = PointSet::default();
        self.board.play(color, point, |stone| _ = freed.insert(stone));
        self.board.ko = None;
        (self.dead, self.living) = (self.dead.difference(&freed), self.living.difference(&freed));
        self.living.insert(point);
        self.moves.push((color, point));
    }

    /// A neutral point that is next to own stones and costs nothing to fill.
    fn neutral_point(&mut self, color: Color) -> Option<Point> {
        let Filling { board, neutral, living, dead, .. } = self;
        neutral.iter().copied().find(|&point| {
            let touches =
                |set: &PointSet| point.around().into_iter().any(|next| board.holds(next, color) && set.contains(next));
            let takes_living = point.around().into_iter().any(|next| {
                board.holds(next, color.opponent()) && living.contains(next) && board.liberty_count(next) == 1
            });
            board.is_empty(point)
                && touches(living)
                && !touches(dead)
                && !takes_living
                && board.after(color, point, |board| Fight::threat(board, point, living, GLANCE).is_none())
                    == Some(true)
        })
    }

    fn weak_chains(&self, color: Color, effort: Effort) -> Vec<Point> {
        let (board, most) = (&self.board, if effort.quiet_moves > 0 { 3 } else { 2 });
        let is_weak =
            |&head: &Point| board.holds(head, color) && board.head(head) == head && board.liberty_count(head) <= most;
        self.living.iter().filter(is_weak).filter(|&head| !self.conceded.contains(head)).collect()
    }

    /// The move that best answers a threat to capture living stones, if there is such a threat.
    fn rescue(&mut self, color: Color, effort: Effort) -> Option<Point> {
        let weak = self.weak_chains(color, effort);
        let Filling { board, living, owners, conceded, .. } = self;
        // A threat that starts on a neutral point is just that point being filled.
        let threats: Vec<_> =
            weak.into_iter().filter_map(|stone| Some((stone, Fight::threat(board, stone, living, effort)?))).collect();
        for &(stone, attack) in &threats {
            let near = board
                .liberties(stone)
                .into_iter()
                .chain([attack])
                .flat_map(|point| point.around().into_iter().chain([point]));
            let captures = board.chain(stone).flat_map(Point::around).filter(|&next| {
                board.holds(next, color.opponent()) && !living.contains(next) && board.liberty_count(next) <= 3
            });
            let mut candidates: Vec<_> = near
                .chain(captures.flat_map(|enemy| board.liberties(enemy)))
                .filter(|&point| board.is_empty(point))
                .collect();
            candidates.sort_unstable();
            candidates.dedup();
            candidates.retain(|&point| {
                owners[point] != Some(color.opponent())
                    && !point.around().into_iter().any(|next| {
                        board.holds(next, color.opponent()) && living.contains(next) && board.liberty_count(next) == 1
                    })
            });
            let rank = |point: Point| {
                let rank = board.after(color, point, |board| {
                    let is_threatened =
                        |board: &mut Sandbox, stone| Fight::threat(board, stone, living, effort).is_some();
                    if is_threatened(board, stone) || board.liberty_count(point) == 1 {
                        return None;
                    }
                    let left =
                        threats.iter().filter(|&&(other, _)| other != stone && is_threatened(board, other)).count();
                    // The move must hold when the neutral points are gone too, so more room is better.
                    let room = point
                        .around()
                        .into_iter()
                        .filter(|&next| board.holds(next, color) && living.contains(next))
                        .map(|next| board.liberty_count(next))
                        .min();
                    Some((
                        owners[point].is_some(),
                        left,
                        std::cmp::Reverse(board.liberty_count(stone).min(5) + room.unwrap_or(0).min(5)),
                        point != attack,
                    ))
                });
                Some((rank??, point))
            };
            match candidates.into_iter().filter_map(rank).min() {
                Some((_, point)) => return Some(point),
                None => _ = conceded.insert(stone),
            }
        }
        None
    }
}
