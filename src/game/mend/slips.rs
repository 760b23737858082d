//! The copying errors that could be behind an illegal move, and how often a copyist makes each.

use super::change::MoveChange;
use super::likelihood::Rater;
use super::line::Turn;
use super::model::shape::squared_distance;
use super::referee::{Faults, Referee};
use super::suspects::{Suspects, block};
use crate::go::{Point, Size};
use crate::record::Play;
use crate::record::diagnostic::Code;

/// The shares of the kinds among all copying errors. They are judgement, for nobody has counted real ones; the
/// ranking depends far more on the moves.
const ONE_LINE_OFF: f32 = 0.4;
const TWO_LINES_OFF: f32 = 0.02;
const ANYWHERE: f32 = 0.04;
const WHOLE_KO: f32 = 0.05;
const SWAPPED: f32 = 0.15;
const SWAPPED_WITH_ANSWER: f32 = 0.01;
const MISSING_PAIR: f32 = 0.15;
const REPEATED: f32 = 0.05;
const STRAY_PAIR: f32 = 0.02;
const TAIL: f32 = 0.05;
/// Where one player moves twice in a row, a move is very probably missing or extra just there.
const AT_WRONG_TURN: f32 = 0.4;
/// Most records are copied in an editor, which refuses an illegal move, so that move is less often the wrong one.
const ILLEGAL_MOVE_ITSELF: f32 = 0.3;

/// How many moves before its first illegal move an error is looked for. Few games are longer.
const LOOKBACK: usize = 400;
/// A printed diagram holds up to this many moves, and numbers are confused within one.
const DIAGRAM_MOVES: usize = 100;
/// How many of the network's favourite points are tried for a move that may be anywhere.
const LIKELY_POINTS: usize = 32;
const LONGEST_REPEAT: usize = 20;
/// Two missing moves that both matter to a capture are looked for only this close to the illegal move.
const PAIR_LOOKBACK: usize = 12;
/// Without passes to mark the end, a tail starts at most this many moves before its first illegal move.
const TAIL_LOOKBACK: usize = 12;
/// Junk has an illegal move at least this often. A longer legal stretch is play, unless the players had passed.
const TAIL_MOVES_PER_FAULT: usize = 12;

/// A change, with the logarithm of the chance that a copyist makes just the error that it undoes.
#[derive(Clone, Copy, Debug)]
pub struct Slip {
    pub change: MoveChange,
    pub prior: f32,
}

struct Lister<'a> {
    size: Size,
    turns: &'a [Turn],
    faults: Faults,
    suspects: Suspects,
    slips: Vec<Slip>,
}

/// The slips that touch the first of `faults`.
pub fn list(referee: &mut Referee<'_>, rater: &mut Rater, turns: &[Turn], faults: Faults) -> Vec<Slip> {
    let suspects = Suspects::of(referee, turns, faults.first);
    let mut lister = Lister { size: referee.game.size, turns, faults, suspects, slips: Vec::new() };
    lister.tails();
    for index in (faults.first.saturating_sub(LOOKBACK)..=faults.first).rev() {
        if turns[index].is_changed {
            continue;
        }
        let mut likely = Vec::new();
        if lister.is_prime_suspect(index) {
            likely = rater.likely_points(referee, turns, index, LIKELY_POINTS);
            // The next moves probably answer it, wherever it was.
            let answers = turns[index + 1..].iter().take(2).filter_map(|turn| turn.play.point());
            likely.extend(answers.flat_map(|answer| block(lister.size, answer, 2)));
        }
        lister.misplacements(index, &likely);
        lister.swaps(index);
        lister.omissions(index);
        lister.extras(index);
    }
    lister.slips
}

impl Lister<'_> {
    fn add(&mut self, change: MoveChange, chance: f32) {
        self.slips.push(Slip { change, prior: chance.ln() });
    }

    /// The chance of an error of a kind with this `share` at one given move.
    fn at_one_move(&self, share: f32) -> f32 {
        share / self.turns.len() as f32
    }

    /// The logarithm of the chance of `count` given moves that are no play at all.
    fn junk(&self, count: usize) -> f32 {
        -(self.size.area() as f32).ln() * count as f32
    }

    fn is_suspect(&self, play: Play) -> bool {
        play.point().is_none_or(|point| self.suspects.area.contains(point))
    }

    /// The illegal move, the stone in its way, or the capture of the ko that it retakes.
    fn is_prime_suspect(&self, index: usize) -> bool {
        let fault = self.faults.first;
        let in_the_way = self.turns[..fault].iter().rposition(|turn| turn.play == self.turns[fault].play);
        index == fault
            || (self.faults.kind.code() == Code::OccupiedPoint && in_the_way == Some(index))
            || (self.faults.kind.code() == Code::Ko && index + 1 == fault)
    }

    fn misplacements(&mut self, index: usize, likely: &[Point]) {
        let turn = self.turns[index];
        let from = if let Play::OffBoard(point) = turn.play { Some(point) } else { turn.play.point() };
        let is_suspect = self.is_suspect(turn.play);
        let mut targets: Vec<Point> = self.suspects.vital.iter().chain(likely.iter().copied()).collect();
        let nearby = from.into_iter().flat_map(|from| block(self.size, from, if likely.is_empty() { 1 } else { 2 }));
        targets.extend(nearby.filter(|&to| is_suspect || self.suspects.area.contains(to)));
        targets.sort_unstable();
        targets.dedup();

        let is_alike = |later: &&Turn| later.color == turn.color && later.play == turn.play && turn.play != Play::Pass;
        let again = self.turns[index + 1..].iter().filter(is_alike).take_while(|later| !later.is_changed);
        let again: Vec<u32> = again.take(LONGEST_REPEAT).map(|later| later.number).collect();
        for to in targets.into_iter().filter(|&to| Some(to) != from) {
            let anywhere = ANYWHERE / self.size.area() as f32;
            let share = match from.map(|from| squared_distance(from, to)) {
                Some(..=2) => ONE_LINE_OFF / 8.0,
                Some(..=8) => TWO_LINES_OFF / 16.0 + anywhere,
                _ => anywhere,
            };
            let doubt = if index == self.faults.first { ILLEGAL_MOVE_ITSELF } else { 1.0 };
            self.add(MoveChange::Move { number: turn.number, to }, self.at_one_move(share * doubt));
            for &last in again.iter().filter(|_| is_suspect) {
                self.add(MoveChange::MoveKo { number: turn.number, last, to }, self.at_one_move(share * WHOLE_KO));
            }
        }
    }

    fn swaps(&mut self, index: usize) {
        let first = self.turns[index];
        for (apart, &second) in self.turns[index..].iter().enumerate().take(DIAGRAM_MOVES + 1).skip(1) {
            let share = match second.color == first.color {
                true => SWAPPED / (DIAGRAM_MOVES / 2) as f32,
                false if apart == 1 => SWAPPED_WITH_ANSWER,
                false => continue,
            };
            let are_stones = first.play.point().is_some() && second.play.point().is_some();
            let is_suspect = self.is_suspect(first.play) || self.is_suspect(second.play);
            // Any move put between a ko's capture and its retake lifts the ban.
            let is_at_ko = self.faults.kind.code() != Code::OccupiedPoint && index + apart + 1 == self.faults.first;
            if are_stones && (is_suspect || is_at_ko) && first.play != second.play && !second.is_changed {
                self.add(MoveChange::Swap { first: first.number, second: second.number }, self.at_one_move(share));
            }
        }
    }

    fn is_out_of_turn(&self, index: usize) -> bool {
        index > 0 && self.turns.get(index).is_some_and(|turn| turn.color == self.turns[index - 1].color)
    }

    fn omissions(&mut self, index: usize) {
        let Turn { number, color, .. } = self.turns[index];
        let vital: Vec<Play> = self.suspects.vital.iter().map(Play::Stone).collect();
        if self.is_out_of_turn(index) {
            for &play in vital.iter().chain(&[Play::Unknown]) {
                self.add(MoveChange::Insert { number, color: color.opponent(), play, answer: None }, AT_WRONG_TURN);
            }
            return;
        }
        let chance = self.at_one_move(MISSING_PAIR);
        let pair = |play, answer| MoveChange::Insert { number, color, play, answer: Some(answer) };
        if index == self.faults.first {
            self.add(pair(Play::Unknown, Play::Unknown), chance);
        }
        for &known in &vital {
            self.add(pair(known, Play::Unknown), chance);
            self.add(pair(Play::Unknown, known), chance);
            if index + PAIR_LOOKBACK >= self.faults.first {
                let beside = known.point().into_iter().flat_map(|point| self.size.neighbours(point));
                let beside: Vec<_> = beside.map(Play::Stone).filter(|play| !vital.contains(play)).collect();
                for &answer in vital.iter().chain(&beside) {
                    self.add(pair(known, answer), chance);
                }
            }
        }
    }

    fn extras(&mut self, index: usize) {
        let turns = self.turns;
        let same = |a: &[Turn], b: &[Turn]| a.iter().zip(b).all(|(a, b)| a.color == b.color && a.play == b.play);
        // A run that reaches the end is a tail.
        for length in 1..=LONGEST_REPEAT.min(turns.len() - index - 1) {
            let run = &turns[index..index + length];
            if run[length - 1].is_changed {
                break;
            }
            let is_repeat = index >= length && same(run, &turns[index - length..]);
            let mends_turn = length == 1 && (self.is_out_of_turn(index) || self.is_out_of_turn(index + 1));
            let prior = match length {
                1 if is_repeat => AT_WRONG_TURN.ln(),
                _ if is_repeat => self.at_one_move(REPEATED / length as f32).ln(),
                1 if mends_turn => AT_WRONG_TURN.ln() + self.junk(1),
                2 if run.iter().any(|turn| self.is_suspect(turn.play)) => {
                    self.at_one_move(STRAY_PAIR).ln() + self.junk(2)
                }
                _ => continue,
            };
            let change = MoveChange::Remove { first: run[0].number, last: run[length - 1].number };
            self.slips.push(Slip { change, prior });
        }
    }

    fn tails(&mut self) {
        let fault = self.faults.first;
        let is_pass = |turn: &Turn| turn.play == Play::Pass;
        let after_passes = self.turns[..fault].windows(2).rposition(|pair| pair.iter().all(is_pass)).map(|at| at + 2);
        if let Some(first) = after_passes {
            self.cut(first, TAIL);
        }
        if self.turns.len() - fault <= TAIL_MOVES_PER_FAULT * self.faults.count as usize {
            for first in (fault.saturating_sub(TAIL_LOOKBACK)..=fault).filter(|&first| Some(first) != after_passes) {
                self.cut(first, TAIL / TAIL_LOOKBACK as f32);
            }
        }
    }

    fn cut(&mut self, first: usize, chance: f32) {
        let dropped = &self.turns[first..];
        // A game is seldom shorter than the junk after it.
        if dropped.len() < first && dropped.iter().all(|turn| !turn.is_changed) {
            let prior = chance.ln() + self.junk(dropped.len());
            self.slips.push(Slip { change: MoveChange::Cut { first: dropped[0].number }, prior });
        }
    }
}
