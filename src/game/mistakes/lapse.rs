//! Joins the moves with which a player loses the same points again and again.

use crate::go::ByColor;
use crate::record::{EvaluatedMove, LARGE_MISTAKE, MoveCost, Play};

/// A smaller loss may well be the engine's own error.
pub const LEAST_LOSS: f64 = 2.0;
/// Where a program gives no lead, a point stands for so much of the win rate.
const WIN_RATE_OF_A_POINT: f64 = 0.04;
/// Forcing moves may come between two chances to take the same point.
const MOST_MOVES_BETWEEN: usize = 8;

/// A move whose cost is known.
#[derive(Clone, Copy)]
pub struct Slip<'a> {
    /// Among the moves of the main line.
    pub index: usize,
    pub played: &'a EvaluatedMove,
    pub cost: &'a MoveCost,
}

impl<'a> Slip<'a> {
    pub fn all(moves: &'a [EvaluatedMove]) -> impl Iterator<Item = Slip<'a>> {
        let on_board = moves.iter().enumerate().filter(|(_, it)| matches!(it.play, Play::Stone(_) | Play::Pass));
        on_board.filter_map(|(index, played)| Some(Slip { index, played, cost: played.cost.as_ref()? }))
    }

    fn points(&self) -> f64 {
        self.cost.loss().or_else(|| Some(self.cost.win_rate_loss()? / WIN_RATE_OF_A_POINT)).unwrap_or(0.0)
    }

    pub fn is_large(&self) -> bool {
        self.points() >= LARGE_MISTAKE
    }

    /// A loss that lasts is less likely to be the engine's error, and one in a close game changes more.
    pub fn weight(&self) -> f64 {
        /// What a point is worth in a game that is decided, beside one in an even game.
        const LEAST_STAKE: f64 = 0.1;
        let rates = self.cost.before.win_rate.zip(self.cost.after.win_rate);
        let closest = rates.map_or(0.5, |(before, after)| 0.5_f64.clamp(before.min(after), before.max(after)));
        let stake = (4.0 * closest * (1.0 - closest)).max(LEAST_STAKE);
        (self.points() + self.cost.lasting_loss.unwrap_or(0.0)) * stake
    }

    /// Whether the opponent has handed back what the `earlier` slip lost, and the engine wants the same move again.
    fn repeats(&self, earlier: &Slip<'_>, moves: &[EvaluatedMove]) -> bool {
        let is_same_point = match (self.cost.line.first(), earlier.cost.line.first()) {
            (Some(best), Some(best_then)) => best == best_then && self.index - earlier.index <= MOST_MOVES_BETWEEN,
            _ => self.index - earlier.index <= 2,
        };
        let between = Slip::all(&moves[earlier.index..self.index]).filter(|it| it.played.color != self.played.color);
        is_same_point && between.map(|reply| reply.points()).sum::<f64>() >= earlier.points().min(self.points()) / 2.0
    }
}

/// One thing that a player overlooked, with each move that did so. It has at least one.
pub struct Lapse<'a>(Vec<Slip<'a>>);

impl<'a> Lapse<'a> {
    pub fn slips(&self) -> &[Slip<'a>] {
        &self.0
    }

    /// The move that stands for it. Of equals, the first.
    pub fn worst(&self) -> Slip<'a> {
        let rank = |slip: &Slip<'_>| (slip.is_large(), slip.weight());
        self.0
            .iter()
            .copied()
            .reduce(|worst, next| if rank(&next) > rank(&worst) { next } else { worst })
            .expect("it has one")
    }
}

/// Those of both players.
pub fn lapses(moves: &[EvaluatedMove]) -> Vec<Lapse<'_>> {
    let mut lapses: Vec<Lapse<'_>> = Vec::new();
    // Each player's slips so far, with the place of their lapse.
    let mut earlier = ByColor::from_fn(|_| Vec::<(Slip<'_>, usize)>::new());
    for slip in Slip::all(moves).filter(|slip| slip.points() >= LEAST_LOSS && !slip.played.is_engines_choice()) {
        let own = &mut earlier[slip.played.color];
        let mut recent = own.iter().rev().take(MOST_MOVES_BETWEEN);
        let place = recent.find(|(then, _)| slip.repeats(then, moves)).map_or(lapses.len(), |&(_, place)| place);
        match lapses.get_mut(place) {
            Some(lapse) => lapse.0.push(slip),
            None => lapses.push(Lapse(vec![slip])),
        }
        own.push((slip, place));
    }
    lapses
}
