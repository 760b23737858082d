//! Plays a record's steps on a board, and says which of them break the rules.
//!
//! An illegal move is still executed, as the SGF standard does it.

use crate::go::{Board, ByColor, Checkpoint, Color, History, KoRule, Point, PointSet, Rules, Size, Snapshot, Suicide};
use crate::record::{Action, Move, Record, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Violation {
    Occupied(Color),
    Suicide {
        stones: u16,
    },
    Ko,
    /// `is_certain` is false where the rules only cast doubt on a repetition.
    Superko {
        repeats: u32,
        is_certain: bool,
    },
    OffBoard,
    Unreadable,
    OutOfTurn,
    /// Not a fault: play goes on after two passes.
    AfterEnd,
}

/// A move as it was executed.
#[derive(Clone, Copy, Debug)]
pub struct Played {
    pub offset: u32,
    pub number: u32,
    pub color: Color,
    pub choice: Move,
}

/// Is told what happens during a replay.
pub trait Observer {
    fn violation(&mut self, _played: Played, _violation: Violation) {}

    /// `line` is the state after the move.
    fn moved(&mut self, _played: Played, _captured: u16, _line: &Line) {}
}

impl Observer for () {}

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

/// A board and its history. It is reused from game to game.
pub struct Replay {
    board: Box<Board>,
    history: History,
    /// A board can only recur by a stone on a point that held that colour before.
    ever_held: ByColor<PointSet>,
    forks: Vec<(Line, Checkpoint, usize)>,
    line: Line,
    rules: Rules,
    /// Setup has changed the board since the last snapshot.
    is_set_up: bool,
}

impl Default for Replay {
    fn default() -> Replay {
        Replay {
            board: Board::new(Size::STANDARD),
            history: History::default(),
            ever_held: ByColor::default(),
            forks: Vec::new(),
            line: Replay::START,
            rules: crate::go::RuleSet::Japanese.into(),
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

    /// The main line of `record`, played up to and including move `last`.
    pub fn until(record: &Record<'_>, last: u32, observer: &mut impl Observer) -> Replay {
        let mut moves = record.main_line.iter().enumerate().filter(|(_, step)| matches!(step.action, Action::Move(..)));
        let end = moves.nth(last as usize).map_or(record.main_line.len(), |(index, _)| index);
        let mut replay = Replay::default();
        replay.start(record);
        replay.run(&record.main_line[..end], record, observer);
        replay
    }

    pub fn start(&mut self, record: &Record<'_>) {
        self.board.reset(record.size);
        self.history.truncate(0);
        self.ever_held = ByColor::default();
        self.forks.clear();
        (self.line, self.rules, self.is_set_up) = (Replay::START, record.rules, true);
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn line(&self) -> &Line {
        &self.line
    }

    /// Goes on from where the last call stopped.
    pub fn run(&mut self, steps: &[Step], record: &Record<'_>, observer: &mut impl Observer) {
        for step in steps {
            match step.action {
                Action::Move(color, choice) => {
                    self.play(Played { offset: step.offset, number: self.line.moves + 1, color, choice }, observer);
                }
                other => self.arrange(other, record),
            }
        }
    }

    fn arrange(&mut self, action: Action, record: &Record<'_>) {
        match action {
            Action::Set(stone, area) => {
                area.points().for_each(|point| self.board.set(point, stone));
                stone.into_iter().for_each(|color| _ = self.ever_held[color].insert_all(area));
                let is_handicap = self.line.moves == 0 && record.handicap.stones > 0 && stone == Some(Color::Black);
                if self.line.turn_stated_at != Some(self.line.moves) {
                    self.line.to_move = is_handicap.then_some(Color::White);
                }
                (self.line.ko, self.is_set_up) = (None, true);
            }
            Action::Turn(color) => {
                self.line.ko = self.line.ko.filter(|_| self.line.to_move == Some(color));
                (self.line.to_move, self.line.turn_stated_at) = (Some(color), Some(self.line.moves));
            }
            Action::Fork => {
                self.settle(self.line.to_move.unwrap_or(Color::Black));
                self.forks.push((self.line, self.board.checkpoint(), self.history.len()));
            }
            Action::Resume(fork) => {
                self.forks.truncate(fork as usize + 1);
                let Some(&(line, checkpoint, history)) = self.forks.last() else { return };
                self.board.rewind(checkpoint);
                self.history.truncate(history);
                (self.line, self.is_set_up) = (line, false);
            }
            Action::Move(..) => {}
        }
    }

    /// Setup makes a new starting position, for no rule says how it relates to the play before.
    #[inline]
    fn settle(&mut self, to_move: Color) {
        if std::mem::take(&mut self.is_set_up) {
            self.line.history_start = self.history.len();
            let (hash, number) = (self.board.hash(), self.line.moves);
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
            Move::Play(point) => {
                if std::mem::take(&mut self.line.passes_in_a_row) >= 2 {
                    observer.violation(played, Violation::AfterEnd);
                }
                self.place(played, point, ko, observer)
            }
            Move::Pass => {
                self.line.passes += 1;
                self.line.passes_in_a_row += 1;
                self.line.first_to_pass.get_or_insert(color);
                0
            }
            Move::OffBoard(_) | Move::Unreadable => {
                observer.violation(
                    played,
                    if choice == Move::Unreadable { Violation::Unreadable } else { Violation::OffBoard },
                );
                (self.line.is_unreliable, self.line.passes_in_a_row) = (true, 0);
                0
            }
        };
        let played_stone = matches!(choice, Move::Play(_));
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
        self.line.captures[color] += u32::from(removal.captured);
        self.line.ko = removal.ko;
        let may_repeat = !self.ever_held[color].insert(point);
        if may_repeat | overwritten.is_some() | (removal.lost > 0) {
            self.line.captures[color.opponent()] += u32::from(removal.lost);
            if let Some(violation) = self.judge(color, overwritten, removal.lost, ko == Some(point)) {
                observer.violation(played, violation);
                self.line.is_unreliable |= overwritten.is_some();
                self.line.history_start = self.history.len();
                if !matches!(violation, Violation::Superko { .. }) {
                    (self.line.ko, self.line.history_start) = (None, self.history.len() + 1);
                }
            }
        }
        removal.captured
    }

    fn judge(&mut self, color: Color, overwritten: Option<Color>, lost: u16, retakes_ko: bool) -> Option<Violation> {
        let is_suicide_allowed = match self.rules.suicide {
            Suicide::Forbidden => false,
            Suicide::MultiStone => lost > 1,
            Suicide::Allowed => true,
        };
        match overwritten {
            Some(stone) => return Some(Violation::Occupied(stone)),
            None if retakes_ko => return Some(Violation::Ko),
            None if lost > 0 && !is_suicide_allowed => return Some(Violation::Suicide { stones: lost }),
            None => {}
        }
        let is_certain = self.rules.ko != KoRule::Simple;
        let rule = match self.rules.doubts_cycles {
            _ if is_certain => self.rules.ko,
            true => KoRule::Positional,
            false => return None,
        };
        let repeats = self.history.repeats(self.board.hash(), color, rule, self.line.history_start)?;
        Some(Violation::Superko { repeats, is_certain })
    }
}
