//! Looks for the changes that make a line legal, and scores each by how well it explains the record.
//!
//! A score is the logarithm of two chances together: that the players made the changed line's moves, and that a
//! copyist then turned it into the record. Where no one change is enough, the best are followed by another.

use super::change::MoveChange;
use super::likelihood::{Extent, Rater};
use super::line::Turn;
use super::referee::{Faults, Referee};
use super::slips::{self, Slip};
use super::suspects::{Suspects, block};
use crate::record::Play;

/// The work allowed for one game, in moves played. Ordinary games need a small part of it.
const MOST_WORK: u64 = 20_000_000;
const MOST_CHANGES: usize = 3;
/// How many lines that are still illegal are searched further.
const MOST_FOLLOWED: usize = 6;
/// How many legal and illegal lines are rated in whole after each step. An estimate picks them.
const LEGAL_RATED: usize = 80;
const ILLEGAL_RATED: usize = 16;
/// How many of the best omissions are tried with points for their unknown move, and with how many likely ones.
const OMISSIONS_FILLED: usize = 4;
const FILLING_POINTS: usize = 10;
/// What each remaining illegal move costs a line's score.
pub const FAULT_COST: f32 = 5.0;
/// A line that is this much worse than another has under 1% of its chance.
const RIVAL_MARGIN: f32 = 6.0;
/// Faults come in runs, so they stop counting against a line after this many.
const MOST_COSTLY_FAULTS: u32 = 4;

/// The record with some changes.
pub struct Candidate {
    pub slips: Vec<Slip>,
    /// Empty until it is rated in whole, for most are dropped before that.
    turns: Vec<Turn>,
    faults: Option<Faults>,
    pub likelihood: f32,
    /// A line with this score is close enough to one that led here to be followed as well.
    rivals_from: f32,
}

impl Candidate {
    pub fn prior(&self) -> f32 {
        self.slips.iter().map(|slip| slip.prior).sum()
    }

    fn score(&self) -> f32 {
        let faults = self.faults.map_or(0, |faults| faults.count.min(MOST_COSTLY_FAULTS));
        self.prior() + self.likelihood - FAULT_COST * faults as f32
    }
}

pub struct Found {
    /// Of the record as it stands.
    pub likelihood: f32,
    pub faults: Faults,
    pub legal: Vec<Candidate>,
    /// The work ran out, so a better line may have been missed.
    pub is_cut_short: bool,
}

struct RepairSearch<'a, 'b> {
    referee: &'a mut Referee<'b>,
    rater: Rater,
    legal: Vec<Candidate>,
    illegal: Vec<Candidate>,
}

pub fn search(referee: &mut Referee<'_>, mut turns: Vec<Turn>, faults: Faults) -> Found {
    let mut rater = Rater::new(referee.game.size);
    let likelihood = rater.rate(referee, &mut turns, Extent::Whole);
    let record = Candidate { slips: Vec::new(), turns, faults: Some(faults), likelihood, rivals_from: f32::INFINITY };
    let mut search = RepairSearch { referee, rater, legal: Vec::new(), illegal: Vec::new() };
    search.extend(&record);
    for _ in 0..MOST_FOLLOWED {
        sort(&mut search.legal);
        sort(&mut search.illegal);
        let to_beat = search.legal.first().map_or(f32::NEG_INFINITY, |best| best.score().min(best.rivals_from));
        if search.is_spent() || search.illegal.first().is_none_or(|best| best.score() < to_beat) {
            break;
        }
        let best = search.illegal.remove(0);
        search.extend(&best);
    }
    Found { likelihood, faults, is_cut_short: search.is_spent(), legal: search.legal }
}

fn sort(candidates: &mut [Candidate]) {
    candidates.sort_by(|a, b| b.score().total_cmp(&a.score()));
}

impl RepairSearch<'_, '_> {
    fn is_spent(&self) -> bool {
        self.referee.work + self.rater.work > MOST_WORK
    }

    /// Tries each slip that could be behind the first fault of `parent`.
    fn extend(&mut self, parent: &Candidate) {
        let Some(faults) = parent.faults else { return };
        let slips = slips::list(self.referee, &mut self.rater, &parent.turns, faults);
        let (mut legal, mut illegal): (Vec<_>, Vec<_>) =
            self.estimate(parent, slips).into_iter().partition(|candidate| candidate.faults.is_none());
        self.rate_best(parent, &mut legal, LEGAL_RATED);
        self.rate_best(parent, &mut illegal, ILLEGAL_RATED);

        let mut fillings = Vec::new();
        for candidates in [&legal, &illegal] {
            fillings.extend(candidates.iter().filter_map(|line| self.fillings(line)).take(OMISSIONS_FILLED).flatten());
        }
        let mut filled = self.estimate(parent, fillings);
        filled.retain(|new| new.faults.is_none() && legal.iter().all(|old| !are_alike(old, new)));
        self.rate_best(parent, &mut filled, LEGAL_RATED / 2);

        self.legal.extend(legal.into_iter().chain(filled));
        self.illegal.extend(illegal);
    }

    /// The lines that `slips` make of `parent`, as far as they are better than it.
    fn estimate(&mut self, parent: &Candidate, slips: Vec<Slip>) -> Vec<Candidate> {
        let Some(old) = parent.faults else { return Vec::new() };
        let may_follow = parent.slips.len() + 1 < MOST_CHANGES;
        let rivals_from = match parent.slips.is_empty() {
            true => f32::INFINITY,
            false => parent.rivals_from.min(parent.score() - RIVAL_MARGIN),
        };
        let mut candidates = Vec::new();
        let mut turns = Vec::new();
        for slip in slips {
            if self.is_spent() {
                break;
            }
            turns.clone_from(&parent.turns);
            slip.change.apply(&mut turns);
            let is_hopeless = |new: &Faults| {
                !may_follow || new.count >= old.count || turns[new.first].number <= parent.turns[old.first].number
            };
            let faults = self.referee.faults(&turns, is_hopeless);
            if !faults.as_ref().is_some_and(is_hopeless) {
                let likelihood = self.rater.rate(self.referee, &mut turns, Extent::Nearby);
                let slips = parent.slips.iter().copied().chain([slip]).collect();
                candidates.push(Candidate { slips, turns: Vec::new(), faults, likelihood, rivals_from });
            }
        }
        candidates
    }

    fn rate_best(&mut self, parent: &Candidate, candidates: &mut Vec<Candidate>, count: usize) {
        sort(candidates);
        candidates.truncate(count);
        for candidate in candidates.iter_mut() {
            candidate.turns.clone_from(&parent.turns);
            candidate.slips[parent.slips.len()].change.apply(&mut candidate.turns);
            candidate.likelihood = self.rater.rate(self.referee, &mut candidate.turns, Extent::Whole);
        }
        sort(candidates);
    }

    /// An omission with one unknown move, with each point that might be it. Later moves may give it away.
    fn fillings(&mut self, candidate: &Candidate) -> Option<Vec<Slip>> {
        let slip = *candidate.slips.last()?;
        let MoveChange::Insert { number, color, play, answer: Some(answer) } = slip.change else { return None };
        let known = play.point().xor(answer.point())?;
        let turns = &candidate.turns;
        let unknown = turns.iter().position(|turn| turn.number == number && turn.play == Play::Unknown)?;
        let next = turns[unknown..].iter().find(|turn| !turn.is_changed).and_then(|turn| turn.play.point());

        let mut points = self.rater.likely_points(self.referee, turns, unknown, FILLING_POINTS);
        points.extend(next.into_iter().chain([known]).flat_map(|near| block(self.referee.game.size, near, 1)));
        if let Some(faults) = candidate.faults {
            points.extend(Suspects::of(self.referee, turns, faults.first).vital.iter());
        }
        points.sort_unstable();
        points.dedup();
        let filled = |point| {
            let fill = |play| if play == Play::Unknown { Play::Stone(point) } else { play };
            Slip { change: MoveChange::Insert { number, color, play: fill(play), answer: Some(fill(answer)) }, ..slip }
        };
        Some(points.into_iter().map(filled).collect())
    }
}

fn are_alike(a: &Candidate, b: &Candidate) -> bool {
    a.slips.iter().map(|slip| slip.change).eq(b.slips.iter().map(|slip| slip.change))
}
