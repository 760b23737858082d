//! A place in a record that steps forward, rewinds and enters variations.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::{Line, Observer, Played, Replay, Rewind, Violation};
use crate::go::Board;
use crate::record::{Action, Forks, Record, Step};

/// What one move did.
#[derive(Clone, Copy, Debug)]
pub struct Moved {
    pub played: Played,
    /// The worst that was wrong with it.
    pub violation: Option<Violation>,
}

#[derive(Default)]
struct Notes {
    moved: Option<Moved>,
    violation: Option<Violation>,
}

impl Observer for Notes {
    const WATCHES_MOVES: bool = true;

    fn violation(&mut self, _: Played, violation: Violation) {
        // The replay reports a wrong turn first, and what is wrong on the board last.
        self.violation = Some(violation);
    }

    fn moved(&mut self, played: Played, _: u16, _: &Line) {
        self.moved = Some(Moved { played, violation: self.violation });
    }
}

impl Replay {
    /// Runs one step, and says what it did if it is a move.
    pub fn run_one(&mut self, step: Step) -> Option<Moved> {
        let mut notes = Notes::default();
        self.run(&[step], &mut notes);
        notes.moved
    }
}

/// Where a line goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct NextStep {
    is_main_line: bool,
    /// Among the steps of the main line, or those of the variations.
    step: usize,
}

/// The steps and the board of one game. It rests just before a move or a fork, with the setup so far in place.
pub struct ReplayCursor<'a> {
    main_line: &'a [Step],
    variations: &'a [Step],
    replay: Replay,
    next: NextStep,
    /// What each [`back`](Self::back) returns to.
    trail: Vec<(NextStep, Rewind)>,
    /// For each fork, the first step of each variation. Most uses never ask.
    forks: OnceCell<HashMap<NextStep, Vec<usize>>>,
}

impl<'a> ReplayCursor<'a> {
    /// At the starting position.
    pub fn new(record: &Record<'a>) -> ReplayCursor<'a> {
        ReplayCursor::reusing(Replay::default(), record)
    }

    /// Like [`new`](Self::new), with the memory that [`into_replay`](Self::into_replay) gave back.
    pub fn reusing(mut replay: Replay, record: &Record<'a>) -> ReplayCursor<'a> {
        replay.start(record);
        ReplayCursor::over(replay, record.main_line, record.variations)
    }

    /// Over any steps, for a replay that has just been started.
    pub fn over(replay: Replay, main_line: &'a [Step], variations: &'a [Step]) -> ReplayCursor<'a> {
        let next = NextStep { is_main_line: true, step: 0 };
        let mut cursor =
            ReplayCursor { main_line, variations, replay, next, trail: Vec::new(), forks: OnceCell::new() };
        cursor.set_up();
        cursor
    }

    /// On the main line after move `last`, or at its end.
    pub fn after_move(record: &Record<'a>, last: u32) -> ReplayCursor<'a> {
        let mut cursor = ReplayCursor::new(record);
        cursor.run_to(last, &mut ());
        cursor
    }

    pub fn at_end(record: &Record<'a>) -> ReplayCursor<'a> {
        ReplayCursor::after_move(record, u32::MAX)
    }

    pub fn into_replay(self) -> Replay {
        self.replay
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    pub fn board(&self) -> &Board {
        self.replay.board()
    }

    pub fn line(&self) -> &Line {
        self.replay.line()
    }

    /// The steps ahead. Those of a variation run on into the next variation, which starts with a `Resume`.
    fn ahead(&self) -> &'a [Step] {
        &(if self.next.is_main_line { self.main_line } else { self.variations })[self.next.step..]
    }

    /// How many steps of this line come before the first that `stops`.
    fn steps_before(&self, mut stops: impl FnMut(Action) -> bool) -> usize {
        let ahead = self.ahead();
        let is_end = |step: &Step| matches!(step.action, Action::Resume(_)) || stops(step.action);
        ahead.iter().position(is_end).unwrap_or(ahead.len())
    }

    fn run(&mut self, steps: usize, observer: &mut impl Observer) {
        self.replay.run(&self.ahead()[..steps], observer);
        self.next.step += steps;
    }

    #[inline]
    fn set_up(&mut self) {
        let steps = self.steps_before(|action| matches!(action, Action::Move(..) | Action::Fork));
        if steps > 0 {
            self.run(steps, &mut ());
        }
    }

    /// Plays the next move, by the first branch of any fork. `None` at the end of the line.
    pub fn step(&mut self) -> Option<Moved> {
        let before_move = self.steps_before(|action| action.is_move());
        if !matches!(self.ahead().get(before_move), Some(Step { action: Action::Move(..), .. })) {
            self.run(before_move, &mut ());
            return None;
        }
        self.trail.push((self.next, self.replay.mark()));
        self.run(before_move, &mut ());
        let moved = self.replay.run_one(self.ahead()[0]);
        self.next.step += 1;
        self.set_up();
        moved
    }

    /// Plays on to just before the move after `last`, faster than by steps. There is no way back from there.
    pub fn run_to(&mut self, last: u32, observer: &mut impl Observer) {
        let mut left = last.saturating_sub(self.line().moves) as usize;
        let steps = match self.ahead().len() {
            all if self.next.is_main_line && all <= left => all,
            _ => {
                self.steps_before(|action| action.is_move() && left.checked_sub(1).map(|fewer| left = fewer).is_none())
            }
        };
        self.trail.clear();
        self.run(steps, observer);
    }

    /// From the end of the main line, plays through every variation in file order.
    pub fn run_variations(mut self, observer: &mut impl Observer) -> Replay {
        self.replay.run(self.variations, observer);
        self.replay
    }

    /// Undoes the last [`step`](Self::step) or [`enter`](Self::enter). False if there is none.
    pub fn back(&mut self) -> bool {
        let Some((next, mark)) = self.trail.pop() else { return false };
        self.replay.rewind(mark);
        self.next = next;
        true
    }

    /// How many ways there are to go on from here: none at the end, and more than one at a fork.
    pub fn branches(&self) -> usize {
        match self.ahead().first().map(|step| step.action) {
            Some(Action::Fork) => 1 + self.variations_here().len(),
            Some(Action::Resume(_)) | None => 0,
            Some(_) => 1,
        }
    }

    /// At a fork, takes this branch, counted from 0, without playing its move. False if there is no such branch.
    pub fn enter(&mut self, branch: usize) -> bool {
        if self.branches() <= branch.max(1) {
            return false;
        }
        let variation = branch.checked_sub(1).map(|index| self.variations_here()[index]);
        self.trail.push((self.next, self.replay.mark()));
        self.run(1, &mut ());
        self.next = variation.map_or(self.next, |step| NextStep { is_main_line: false, step });
        self.set_up();
        true
    }

    fn variations_here(&self) -> &[usize] {
        self.forks.get_or_init(|| self.find_forks()).get(&self.next).map_or(&[], Vec::as_slice)
    }

    fn find_forks(&self) -> HashMap<NextStep, Vec<usize>> {
        let mut forks: HashMap<NextStep, Vec<usize>> = HashMap::new();
        let mut open = Forks::default();
        for (is_main_line, steps) in [(true, self.main_line), (false, self.variations)] {
            for (step, Step { action, .. }) in steps.iter().enumerate() {
                match *action {
                    Action::Fork => open.open(NextStep { is_main_line, step }),
                    Action::Resume(fork) if let Some(fork) = open.resume(fork) => {
                        forks.entry(fork).or_default().push(step + 1);
                    }
                    _ => {}
                }
            }
        }
        forks
    }

    /// How many steps lie behind it, counted on from the main line into the variations.
    pub fn steps_behind(&self) -> usize {
        self.next.step + if self.next.is_main_line { 0 } else { self.main_line.len() }
    }
}
