//! The points that moves lost, by the analysis that records store.

use std::collections::BTreeSet;

use super::{Extremes, Merge};
use crate::go::{Color, Size};
use crate::record::{LARGE_MISTAKE, Program, Record};

/// Enough to show that reviews differ.
const MOST_NETWORKS: usize = 4;

/// A part of a game, by the number of the move. The bounds shrink with the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// On 19x19, moves 1 to 50.
    Opening,
    /// Moves 51 to 150.
    MiddleGame,
    /// The rest.
    Endgame,
}

impl Phase {
    fn of(number: usize, size: Size) -> Phase {
        let points = usize::from(size.columns()) * usize::from(size.rows());
        match (number * 19 * 19).div_ceil(points) {
            ..=50 => Phase::Opening,
            51..=150 => Phase::MiddleGame,
            _ => Phase::Endgame,
        }
    }
}

/// What some moves lost for good. A loss that was just gained, or is regained within three moves, does not count.
#[derive(Clone, Copy, Debug, Default)]
pub struct MoveLosses {
    moves: u64,
    hundredths: u64,
    large_mistakes: u64,
}

impl MoveLosses {
    /// How many moves have a known loss.
    pub fn moves(self) -> u64 {
        self.moves
    }

    /// The points that one of them lost on average.
    pub fn mean(self) -> Option<f64> {
        (self.moves > 0).then(|| self.hundredths as f64 / 100.0 / self.moves as f64)
    }

    /// The share of them that lost 5 points or more.
    pub fn mistake_rate(self) -> Option<f64> {
        (self.moves > 0).then(|| self.large_mistakes as f64 / self.moves as f64)
    }
}

impl Merge for MoveLosses {
    fn absorb(&mut self, other: MoveLosses) {
        self.moves += other.moves;
        self.hundredths += other.hundredths;
        self.large_mistakes += other.large_mistakes;
    }
}

/// The figures of the reviewed games of a group.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReviewTotals {
    games: u64,
    by_phase: [MoveLosses; 3],
    pub(crate) visits: Extremes<u32>,
    /// The games whose records do not say how deep the review was.
    pub(crate) of_unknown_depth: u64,
}

impl ReviewTotals {
    /// Of the moves of these players.
    pub(crate) fn of(record: Option<&Record<'_>>, players: &[Color]) -> ReviewTotals {
        let mut totals = ReviewTotals::default();
        let Some(record) = record else { return totals };
        let mut visits = Vec::new();
        for (played, number) in record.evaluated_moves().iter().zip(1..) {
            let Some(cost) = played.cost.as_ref().filter(|_| players.contains(&played.color)) else { continue };
            let Some(loss) = cost.lasting_loss else { continue };
            let hundredths = (loss * 100.0).round() as u64;
            let one = MoveLosses { moves: 1, hundredths, large_mistakes: (loss >= LARGE_MISTAKE).into() };
            totals.by_phase[Phase::of(number, record.size) as usize].absorb(one);
            visits.push(cost.after.visits);
        }
        // Lizzie and KaTrain search some positions longer than others, so a game counts with its median.
        visits.sort_unstable();
        if let Some(&median) = visits.get(visits.len() / 2) {
            totals.games = 1;
            totals.visits = Extremes::of(median);
            totals.of_unknown_depth = median.is_none().into();
        }
        totals
    }

    /// The games in which a move has a known loss.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// Over whole games.
    pub fn losses(&self) -> MoveLosses {
        let mut all = MoveLosses::default();
        self.by_phase.into_iter().for_each(|losses| all.absorb(losses));
        all
    }

    /// Over one part of each.
    pub fn losses_in(&self, phase: Phase) -> MoveLosses {
        self.by_phase[phase as usize]
    }

    /// The visits of the shallowest review and of the deepest, among those that say.
    pub fn visits(&self) -> Option<(u32, u32)> {
        self.visits.first.zip(self.visits.last)
    }
}

impl Merge for ReviewTotals {
    fn absorb(&mut self, other: ReviewTotals) {
        self.games += other.games;
        self.by_phase.iter_mut().zip(other.by_phase).for_each(|(losses, more)| losses.absorb(more));
        self.visits.absorb(other.visits);
        self.of_unknown_depth += other.of_unknown_depth;
    }
}

/// Where the losses of some games come from.
#[derive(Debug, Default)]
pub struct Reviewers {
    pub programs: BTreeSet<&'static str>,
    /// Those that sgfkit's reviews name. Of many, the first few by name are kept.
    pub networks: BTreeSet<String>,
}

impl Reviewers {
    pub fn add(&mut self, record: &Record<'_>) {
        let costs = record.evaluated_moves().iter().filter_map(|played| played.cost.as_ref());
        let programs: BTreeSet<_> = costs.filter(|cost| cost.loss().is_some()).map(|cost| cost.program).collect();
        let header = record.review_header().filter(|_| programs.contains(&Program::Review));
        let networks = header.map(|header| header.network.clone()).into_iter().collect();
        self.absorb(Reviewers { programs: programs.into_iter().map(Program::name).collect(), networks });
    }
}

impl Merge for Reviewers {
    fn absorb(&mut self, other: Reviewers) {
        self.programs.extend(other.programs);
        self.networks.extend(other.networks);
        while self.networks.len() > MOST_NETWORKS {
            self.networks.pop_last();
        }
    }
}
