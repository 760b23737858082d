//! Shares the neutral points as turns do, which decides the count by area and leaves territory alone.
//!
//! Black's lead by area is his lead by territory, plus the stones that he played more than White, plus his lead in
//! eyes in seki. Under area rules nobody passes while a neutral point is left, so of the moves that finish a board the
//! player to move has as many as the other, or one more. Which of the two follows from whether they are odd or even.

use super::super::FinalBoard;
use super::super::territory::{PointKind, surrounded, without};
use super::{ErrorChances, Finished};
use crate::go::{ByColor, Color, Counting, Point, PointSet, RuleSet};

/// By area the last ko is worth two points, and who wins it turns on threats that the search does not weigh.
const KO_AS_COUNTED: f32 = 0.9;

/// How the moves that finish a board are shared.
#[derive(Clone, Copy, Debug)]
pub struct Turns {
    first: Color,
    /// How many more of them Black has than White.
    lead: i32,
    /// For each player, the opponent's neutral points that could as well have been theirs.
    within_reach: ByColor<i32>,
    /// The record stops on a ko.
    has_ko: bool,
}

impl Turns {
    /// How many neutral points must go from White to Black, or back if negative, to make the turns alternate.
    ///
    /// Where there is none to hand over, one player simply has more to defend while the other passes.
    fn to_hand_over(self) -> i32 {
        let fair = if self.lead % 2 == 0 { 0 } else { self.first.sign() };
        ((fair - self.lead) / 2).clamp(-self.within_reach[Color::White], self.within_reach[Color::Black])
    }
}

impl Finished {
    /// Gives out by turn the neutral points that are still empty.
    pub fn fill_neutral_points(&mut self, mut mover: Color) {
        for point in self.map.open_neutral_points() {
            self.map.living[point] = Some(mover);
            self.moves.push((mover, point));
            mover = mover.opponent();
        }
    }

    /// The search filled the neutral points for territory, where it does not matter who has most of them.
    pub(super) fn even_out_turns(&mut self, board: &FinalBoard, dead: &PointSet) {
        let (_, owners) = surrounded(&without(&board.position, dead));
        let is_neutral = |point| owners[point].is_none() && board.position[point].is_none();
        let turns = self.turns(board, &is_neutral);
        let taker = if turns.to_hand_over() > 0 { Color::Black } else { Color::White };
        let reachable: Vec<_> = self.within_reach(taker, &is_neutral).collect();
        for index in reachable.into_iter().rev().take(turns.to_hand_over().unsigned_abs() as usize) {
            self.moves[index].0 = taker;
            self.map.living[self.moves[index].1] = Some(taker);
        }
        self.turns = Some(self.turns(board, &is_neutral));
    }

    fn turns(&self, board: &FinalBoard, is_neutral: &impl Fn(Point) -> bool) -> Turns {
        let tally = self.tally(RuleSet::Japanese.into());
        let area_only = tally.on_board(Counting::Area) - tally.on_board(Counting::Territory);
        Turns {
            first: board.to_move(),
            has_ko: board.line.ko.is_some(),
            lead: area_only - board.stones_played().lead() - self.map.lead_in(PointKind::SekiEye),
            within_reach: ByColor::from_fn(|color| self.within_reach(color, is_neutral).count() as i32),
        }
    }

    /// The indices of the opponent's added moves on neutral points that touch a wall of `color`.
    fn within_reach(&self, color: Color, is_neutral: &impl Fn(Point) -> bool) -> impl Iterator<Item = usize> {
        let is_wall = move |point| self.map.living[point] == Some(color) && !self.map.seki.contains(point);
        (0..self.moves.len()).filter(move |&index| {
            let (mover, point) = self.moves[index];
            let stands = self.map.living[point] == Some(mover);
            mover != color && stands && is_neutral(point) && point.around().into_iter().any(is_wall)
        })
    }

    /// How Black's lead would change if the players counted so many `points` of territory more for him.
    pub fn gain(&self, counting: Counting, points: i32) -> i32 {
        let Some(turns) = self.turns.filter(|_| counting == Counting::Area) else { return points };
        // Two points are a border that lies elsewhere, which needs no neutral point to change hands.
        let within_reach = ByColor::from_fn(|color| turns.within_reach[color] + points.abs() / 2);
        2 * Turns { lead: turns.lead - points, within_reach, ..turns }.to_hand_over()
    }

    /// The chance that the players finished it to a lead that is at most `slack` points from ours.
    pub fn chance(&self, counting: Counting, slack: i32) -> f32 {
        let near =
            (-ErrorChances::WIDTH..=ErrorChances::WIDTH).filter(|&points| self.gain(counting, points).abs() <= slack);
        let is_open = counting == Counting::Area && self.turns.is_some_and(|turns| turns.has_ko) && slack < 2;
        near.map(|points| self.errors.chance(points)).sum::<f32>() * if is_open { KO_AS_COUNTED } else { 1.0 }
    }
}

impl FinalBoard {
    /// The stones that each player has put on the board, setup included.
    fn stones_played(&self) -> ByColor<u32> {
        ByColor::from_fn(|color| {
            let standing = self.position.size().points().filter(|&point| self.position[point] == Some(color)).count();
            standing as u32 + self.line.captures[color.opponent()]
        })
    }
}
