//! Plays a record's steps on a board, and says which of them break the rules.
//!
//! An illegal move is still executed, as the SGF standard does it.

mod cursor;
mod report;
mod seen;

pub use cursor::{Moved, ReplayCursor};
pub use report::{Cause, Observer, Played, Removed, Violation};
pub use seen::SeenStones;

use crate::go::{
    Attempt, Board, ByColor, Checkpoint, Color, Foul, Grid, History, Point, Removal, Rules, Size, Snapshot, mortals,
};
use crate::record::{Action, Forks, Play, Record, Step};

/// The state of one line of play.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    /// Moves and passes so far.
    pub moves: u32,
    pub passes: u32,
    pub passes_in_a_row: u32,
    pub first_to_pass: Option<Color>,
    /// The stones that each player has captured.
    pub captures: ByColor<u32>,
    /// `None` where setup leaves it open.
    pub to_move: Option<Color>,
    /// Where the player to move may not retake.
    pub ko: Option<Point>,
    /// A move so far was impossible, so the board is not the one that the players had.
    pub is_unreliable: bool,
    /// Boards before this one in the history are not compared, so that one fault does not raise others.
    history_start: usize,
    /// The move after which PL last set the turn; setup at the same place does not undo it.
    turn_stated_at: Option<u32>,
}

/// A state that a replay can return to.
#[derive(Clone, Copy, Debug)]
pub struct Rewind {
    line: Line,
    board: Checkpoint,
    history: usize,
    forks: usize,
    removed: usize,
    is_set_up: bool,
}

/// For fewer steps, finding the mortal stones costs more than it saves.
const FEWEST_FORESEEN: usize = 60;
const NEVER_HELD: ByColor<u16> = ByColor::new(u16::MAX, u16::MAX);

/// A board and its history. It is reused from game to game.
#[derive(Clone)]
pub struct Replay {
    board: Box<Board>,
    history: History,
    /// For each point and colour, a snapshot before which it never held such a stone.
    /// A board can only recur by a stone on a point that has held one, and from then on.
    first_held: Grid<ByColor<u16>>,
    forks: Forks<Rewind>,
    removed: Vec<Removed>,
    line: Line,
    rules: Rules,
    has_handicap: bool,
    /// Setup has changed the board since the last snapshot.
    is_set_up: bool,
}

impl Default for Replay {
    fn default() -> Replay {
        Replay {
            board: Board::new(Size::STANDARD),
            history: History::default(),
            first_held: Grid::new(Size::STANDARD, NEVER_HELD),
            forks: Forks::default(),
            removed: Vec::new(),
            line: Replay::START,
            rules: crate::go::RuleSet::Japanese.into(),
            has_handicap: false,
            is_set_up: true,
        }
    }
}

impl Replay {
    const START: Line = Line {
        moves: 0,
        passes: 0,
        passes_in_a_row: 0,
        first_to_pass: None,
        captures: ByColor::new(0, 0),
        to_move: Some(Color::Black),
        ko: None,
        is_unreliable: false,
        history_start: 0,
        turn_stated_at: None,
    };

    pub fn start(&mut self, record: &Record<'_>) {
        self.start_with(record.size, record.rules, record.handicap.stones > 0);
    }

    /// Starts a game on an empty board. After handicap stones it is White's turn.
    pub fn start_with(&mut self, size: Size, rules: Rules, has_handicap: bool) {
        self.board.reset(size);
        self.history.truncate(0);
        self.first_held.reset(size, NEVER_HELD);
        self.forks.keep_first(0);
        self.removed.clear();
        self.line = Replay::START;
        self.rules = rules;
        self.has_handicap = has_handicap;
        self.is_set_up = true;
    }

    /// The present state, to [`rewind`](Self::rewind) to.
    #[inline]
    pub fn mark(&mut self) -> Rewind {
        Rewind {
            line: self.line,
            board: self.board.checkpoint(),
            history: self.history.len(),
            forks: self.forks.len(),
            removed: self.removed.len(),
            is_set_up: self.is_set_up,
        }
    }

    /// Undoes everything since `mark`. Later marks are void from then on.
    pub fn rewind(&mut self, mark: Rewind) {
        self.removed.truncate(mark.removed);
        self.restore(mark);
    }

    /// Goes back for a variation, and keeps the list of what has been removed.
    fn restore(&mut self, mark: Rewind) {
        self.board.rewind(mark.board);
        self.history.truncate(mark.history);
        self.forks.keep_first(mark.forks);
        self.line = mark.line;
        self.is_set_up = mark.is_set_up;
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Every stone that a move took off, in the order of the steps, through all the variations that were run.
    pub fn removed(&self) -> &[Removed] {
        &self.removed
    }

    pub fn line(&self) -> &Line {
        &self.line
    }

    /// Goes on from where the last call stopped.
    pub fn run<O: Observer>(&mut self, mut steps: &[Step], observer: &mut O) {
        let is_foreseen = !O::WATCHES_MOVES && steps.len() >= FEWEST_FORESEEN && self.foresee(steps);
        while let [step, rest @ ..] = steps {
            match step.action {
                Action::Move(color, choice) => {
                    self.play(Played { offset: step.offset, number: self.line.moves + 1, color, choice }, observer);
                }
                other => self.arrange(other),
            }
            steps = if O::WATCHES_MOVES { rest } else { self.play_quietly(rest, observer) };
        }
        if is_foreseen {
            self.board.forget_mortals();
        }
    }

    /// Tells the board which stones the steps may take off. False if they put stones down other than by moves.
    fn foresee(&mut self, steps: &[Step]) -> bool {
        let mut held = self.board.stones().clone();
        for step in steps {
            match step.action {
                Action::Move(color, Play::Stone(point)) => _ = held[color].insert(point),
                Action::Set(..) | Action::Resume(_) => return false,
                _ => {}
            }
        }
        self.board.expect_mortals(&mortals(self.board.size(), &held));
        true
    }

    /// The fast path: stones in turn on points that never held their colour. Returns the steps that are left.
    fn play_quietly<'a>(&mut self, mut steps: &'a [Step], observer: &mut impl Observer) -> &'a [Step] {
        let Some(mut to_move) = self.line.to_move.filter(|_| !self.is_set_up && self.line.passes_in_a_row == 0) else {
            return steps;
        };
        let mut number = self.line.moves;
        let mut ko = self.line.ko;
        let compares_boards = self.rules.repetition().is_some();
        while let &[Step { offset, action: Action::Move(color, choice @ Play::Stone(point)) }, ref rest @ ..] = steps {
            if (color != to_move) | (self.first_held[point][color] != u16::MAX) | !self.board.is_empty(point) {
                break;
            }
            self.first_held[point][color] = self.snapshots();
            steps = rest;
            to_move = color.opponent();
            number += 1;
            ko = None;
            let removal = self.board.play(color, point);
            if removal.captured | removal.lost != 0 {
                self.account(Played { offset, number, color, choice }, removal, None, None, observer);
                ko = self.line.ko;
            }
            if compares_boards {
                self.history.push(Snapshot { hash: self.board.hash(), number, left_by: color, played: true });
            }
        }
        self.line.moves = number;
        self.line.ko = ko;
        self.line.to_move = Some(to_move);
        steps
    }

    /// The length of the history, as far as `first_held` can store it.
    fn snapshots(&self) -> u16 {
        self.history.len().min(usize::from(u16::MAX - 1)) as u16
    }

    fn arrange(&mut self, action: Action) {
        match action {
            Action::Set(stone, area) => {
                area.points().for_each(|point| self.board.set(point, stone));
                stone.into_iter().for_each(|color| area.points().for_each(|point| self.first_held[point][color] = 0));
                let is_handicap = self.line.moves == 0 && self.has_handicap && stone == Some(Color::Black);
                if self.line.turn_stated_at != Some(self.line.moves) {
                    self.line.to_move = is_handicap.then_some(Color::White);
                }
                self.line.ko = None;
                self.is_set_up = true;
            }
            Action::Turn(color) => {
                self.line.ko = self.line.ko.filter(|_| self.line.to_move == Some(color));
                (self.line.to_move, self.line.turn_stated_at) = (Some(color), Some(self.line.moves));
            }
            Action::Fork => {
                self.settle(self.line.to_move.unwrap_or(Color::Black));
                let mark = self.mark();
                self.forks.open(Rewind { forks: mark.forks + 1, ..mark });
            }
            Action::Resume(fork) => {
                if let Some(mark) = self.forks.resume(fork) {
                    self.restore(mark);
                }
            }
            Action::Move(..) => {}
        }
    }

    /// Setup makes a new starting position, for no rule says how it relates to the play before.
    #[inline]
    fn settle(&mut self, to_move: Color) {
        if std::mem::take(&mut self.is_set_up) {
            self.line.history_start = self.history.len();
            let hash = self.board.hash();
            let number = self.line.moves;
            self.history.push(Snapshot { hash, number, left_by: to_move.opponent(), played: false });
        }
    }

    #[inline]
    fn play(&mut self, played: Played, observer: &mut impl Observer) {
        let Played { color, number, choice, .. } = played;
        self.settle(color);
        let mut ko = self.line.ko.take();
        if self.line.to_move.replace(color.opponent()) == Some(color.opponent()) {
            observer.violation(played, Violation::OutOfTurn);
            ko = None;
        }
        self.line.moves = number;
        let captured = match choice {
            Play::Stone(point) => {
                if std::mem::take(&mut self.line.passes_in_a_row) >= 2 {
                    observer.violation(played, Violation::AfterEnd);
                }
                self.place(played, point, ko, observer)
            }
            Play::Pass => {
                self.line.passes += 1;
                self.line.passes_in_a_row += 1;
                self.line.first_to_pass.get_or_insert(color);
                0
            }
            Play::OffBoard(_) | Play::Unreadable | Play::Unknown => {
                observer.violation(
                    played,
                    if choice == Play::Unreadable { Violation::Unreadable } else { Violation::OffBoard },
                );
                self.line.is_unreliable = true;
                self.line.passes_in_a_row = 0;
                0
            }
        };
        let played_stone = matches!(choice, Play::Stone(_));
        self.history.push(Snapshot { hash: self.board.hash(), number, left_by: color, played: played_stone });
        observer.moved(played, captured, &self.line);
    }

    /// Returns how many stones the move captured.
    #[inline]
    fn place(&mut self, played: Played, point: Point, ko: Option<Point>, observer: &mut impl Observer) -> u16 {
        let color = played.color;
        let mut overwritten = None;
        if !self.board.is_empty(point) {
            overwritten = self.board.stone(point);
            self.board.set(point, None);
        }
        let removal = self.board.play(color, point);
        self.first_held[point][color] = self.first_held[point][color].min(self.snapshots());
        self.account(played, removal, overwritten, ko, observer);
        removal.captured
    }

    /// Counts the prisoners of a move that has been executed, and judges it. `ko` is the ban that it faced.
    #[inline(never)]
    fn account(
        &mut self,
        played: Played,
        removal: Removal,
        overwritten: Option<Color>,
        ko: Option<Point>,
        observer: &mut impl Observer,
    ) {
        let (color, Play::Stone(point)) = (played.color, played.choice) else { return };
        self.line.captures[color] += u32::from(removal.captured);
        self.line.captures[color.opponent()] += u32::from(removal.lost);
        self.line.ko = removal.ko;
        let hash = self.board.hash();
        let attempt = Attempt { color, overwritten, lost: removal.lost, retakes_ko: ko == Some(point), hash };
        // After a suicide the stone is gone again, so any board may recur.
        let since = if removal.lost > 0 { 0 } else { usize::from(self.first_held[point][color]) };
        if let Some(foul) = attempt.foul(&self.rules, &mut self.history, since.max(self.line.history_start)) {
            observer.violation(played, Violation::Foul(foul));
            self.line.is_unreliable |= overwritten.is_some();
            self.line.history_start = foul.history_start(&self.history);
            self.line.ko = removal.ko.filter(|_| foul.leaves_real_board());
        }
        let cause = match self.line.ko {
            _ if removal.lost > 0 => Cause::Suicide,
            Some(_) => Cause::Ko,
            None => Cause::Capture,
        };
        let stones = self.board.removed(removal).iter();
        self.removed.extend(stones.map(|&point| Removed { offset: played.offset, point, cause }));
    }

    /// As [`foul`](Self::foul), but only one that [is illegal](Violation::is_illegal).
    #[inline]
    pub fn illegal_foul(&mut self, color: Color, point: Point) -> Option<Foul> {
        // A stone with a liberty is no suicide and retakes no ko, and one on a fresh point repeats no board.
        let is_fresh = self.board.is_empty(point) && self.first_held[point][color] == u16::MAX;
        if is_fresh && point.around().into_iter().any(|next| self.board.is_empty(next)) {
            return None;
        }
        self.foul(color, point).filter(|&foul| Violation::Foul(foul).is_illegal())
    }

    /// What would be illegal about a stone there now. The board stays as it is.
    pub fn foul(&mut self, color: Color, point: Point) -> Option<Foul> {
        struct FirstFoul(Option<Foul>);
        impl Observer for FirstFoul {
            fn violation(&mut self, _: Played, violation: Violation) {
                if let Violation::Foul(foul) = violation {
                    self.0 = Some(foul);
                }
            }
        }
        if let Some(stone) = self.board.stone(point) {
            return Some(Foul::Occupied(stone));
        }
        let mark = self.mark();
        let mut found = FirstFoul(None);
        self.play(Played { offset: 0, number: self.line.moves + 1, color, choice: Play::Stone(point) }, &mut found);
        self.rewind(mark);
        found.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::go::RuleSet;

    impl Observer for Vec<(u32, Violation)> {
        fn violation(&mut self, played: Played, violation: Violation) {
            self.push((played.number, violation));
        }
    }

    /// A long line is foreseen, and a single step is not.
    #[test]
    fn foreseeing_a_line_changes_nothing() {
        let mut random = fastrand::Rng::with_seed(34);
        let (mut single, mut whole) = (Replay::default(), Replay::default());
        let mut removed = 0;
        for _ in 0..600 {
            let size = Size::new(random.u8(1..=14), random.choice([1, 5, 9, 13, 52]).unwrap()).unwrap();
            [&mut single, &mut whole]
                .into_iter()
                .for_each(|replay| replay.start_with(size, RuleSet::Chinese.into(), false));
            let (mut steps, mut expected, mut found) = (Vec::new(), Vec::new(), Vec::new());
            for offset in 0..(FEWEST_FORESEEN + random.usize(..=size.area())) as u32 {
                let mut points = (0..9).map(|_| Point::new(random.u8(..size.columns()), random.u8(..size.rows())));
                let point = points.find(|&point| single.board.is_empty(point)).unwrap_or(Point::new(0, 0));
                let step = Step { offset, action: Action::Move(Color::BOTH[offset as usize % 2], Play::Stone(point)) };
                single.run(&[step], &mut expected);
                steps.push(step);
            }
            // Some stones are there before, and some come after.
            let (start, rest) = steps.split_at(random.usize(..5));
            let (middle, end) = rest.split_at(rest.len() - random.usize(..5));
            [start, middle, end].into_iter().for_each(|steps| whole.run(steps, &mut found));
            assert_eq!(
                (whole.board.stones(), whole.line.captures, found),
                (single.board.stones(), single.line.captures, expected)
            );
            removed += whole.removed.len();
        }
        assert!(removed > 10_000, "{removed}");
    }
}
