//! A replay that only finds illegal moves, and is cheap enough to try thousands of changes to one game.

use super::line::{MainLine, Setup, Turn};
use crate::go::{Attempt, Board, Color, History, KoRule, Point, Removal, Rules, Snapshot};
use crate::record::Play;
use crate::record::replay::Violation;

/// Comparing this many earlier boards costs about as much as playing a move.
const BOARDS_COMPARED_PER_MOVE: usize = 64;

/// The illegal moves of a line.
#[derive(Clone, Copy, Debug)]
pub struct Faults {
    /// The index of the first.
    pub first: usize,
    pub kind: Violation,
    pub count: u32,
}

/// Plays lines of one game. Like the replay of a record, it executes an illegal move all the same.
pub struct Referee<'a> {
    pub game: &'a MainLine,
    pub board: Box<Board>,
    /// The number of a move that the player really made, legal or not.
    pub excused: Option<u32>,
    /// How much it has done, in moves played.
    pub work: u64,
    setup: &'a [Setup],
    /// Who may not retake, and where.
    ko: Option<(Color, Point)>,
    history: History,
    /// Boards before this one are not compared.
    history_start: usize,
    /// A repetition that the rules only doubt needs no mending.
    rules: Rules,
}

impl<'a> Referee<'a> {
    pub fn new(game: &'a MainLine) -> Referee<'a> {
        Referee {
            game,
            board: Board::new(game.size),
            excused: None,
            work: 0,
            setup: &game.setup,
            ko: None,
            history: History::default(),
            history_start: 0,
            rules: Rules { doubts_cycles: false, ..game.rules },
        }
    }

    pub fn restart(&mut self) {
        self.board.reset(self.game.size);
        self.setup = &self.game.setup;
        self.forget_play();
    }

    fn forget_play(&mut self) {
        self.ko = None;
        self.history.truncate(0);
        self.history_start = 0;
    }

    /// Puts down the setup stones that come before `turn`, and says whether there were any.
    #[inline]
    pub fn set_up(&mut self, turn: &Turn) -> bool {
        let due = self.setup.iter().take_while(|setup| setup.after < turn.number).count();
        for setup in self.setup.split_off(..due).unwrap_or_default() {
            for point in setup.area.points() {
                self.board.set(point, setup.stone);
                self.work += 1;
            }
            self.forget_play();
        }
        due > 0
    }

    #[inline]
    pub fn play(&mut self, turn: &Turn) -> (Removal, Option<Violation>) {
        self.set_up(turn);
        self.work += 1;
        let has_superko = self.game.rules.ko != KoRule::Simple;
        if has_superko && self.history.len() == 0 {
            self.remember(turn.color.opponent(), false);
        }
        let ko = self.ko.take();
        let (removal, fault) = match turn.play {
            Play::Stone(point) => self.place(turn.color, point, ko),
            Play::OffBoard(_) | Play::Unreadable => (Removal::default(), Some(Violation::OffBoard)),
            Play::Pass | Play::Unknown => (Removal::default(), None),
        };
        if has_superko {
            // No earlier board can be compared after a move whose stone is not known.
            if matches!(turn.play, Play::Unknown | Play::OffBoard(_) | Play::Unreadable) {
                self.history_start = self.history.len();
            }
            self.remember(turn.color, turn.play != Play::Pass);
        }
        let is_excused = self.excused == Some(turn.number) && !turn.is_changed && fault != Some(Violation::OffBoard);
        (removal, fault.filter(|_| !is_excused))
    }

    fn remember(&mut self, left_by: Color, played: bool) {
        self.history.push(Snapshot { hash: self.board.hash(), number: 0, left_by, played });
    }

    #[inline]
    fn place(&mut self, color: Color, point: Point, ko: Option<(Color, Point)>) -> (Removal, Option<Violation>) {
        let overwritten = self.board.stone(point);
        if overwritten.is_some() {
            self.board.set(point, None);
        }
        let removal = self.board.play(color, point);
        let retakes_ko = ko == Some((color, point));
        let attempt = Attempt { color, overwritten, lost: removal.lost, retakes_ko, hash: self.board.hash() };
        self.work += (self.history.len().saturating_sub(self.history_start) / BOARDS_COMPARED_PER_MOVE) as u64;
        let foul = attempt.foul(&self.rules, &mut self.history, self.history_start);
        if let Some(foul) = foul {
            self.history_start = foul.history_start(&self.history);
        }
        self.ko = removal
            .ko
            .filter(|_| foul.is_none_or(|foul| foul.leaves_real_board()))
            .map(|point| (color.opponent(), point));
        (removal, foul.map(Violation::Foul))
    }

    /// Leaves the board as it is before the turn at `index`.
    pub fn play_until(&mut self, turns: &[Turn], index: usize) {
        self.restart();
        for turn in &turns[..index] {
            self.play(turn);
        }
        self.set_up(&turns[index]);
    }

    /// The faults of a line, or `None` if it is legal. It stops as soon as `is_hopeless` says so.
    pub fn faults(&mut self, turns: &[Turn], is_hopeless: impl Fn(&Faults) -> bool) -> Option<Faults> {
        self.restart();
        let mut faults = None;
        for (index, turn) in turns.iter().enumerate() {
            if let (_, Some(kind)) = self.play(turn) {
                let faults = faults.get_or_insert(Faults { first: index, kind, count: 0 });
                faults.count += 1;
                if is_hopeless(faults) {
                    break;
                }
            }
        }
        faults
    }
}
