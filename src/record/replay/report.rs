//! What a replay tells of each move: what was wrong with it, and which stones it took off.

use super::Line;
use crate::go::{Color, Foul, Point};
use crate::record::Play;
use crate::record::diagnostic::Code;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Violation {
    Foul(Foul),
    OffBoard,
    Unreadable,
    OutOfTurn,
    /// Not a fault: play goes on after two passes.
    AfterEnd,
}

impl Violation {
    /// Whether the rules forbid the move. Where they only cast doubt on a repetition, as Chinese rules do, they do not.
    pub fn is_illegal(self) -> bool {
        match self {
            Violation::Foul(Foul::Superko { is_certain, .. }) => is_certain,
            Violation::Foul(_) | Violation::OffBoard | Violation::Unreadable => true,
            Violation::OutOfTurn | Violation::AfterEnd => false,
        }
    }

    pub fn code(self) -> Code {
        match self {
            Violation::Foul(Foul::Occupied(_)) => Code::OccupiedPoint,
            Violation::Foul(Foul::Suicide { .. }) => Code::Suicide,
            Violation::Foul(Foul::Ko) => Code::Ko,
            Violation::Foul(Foul::Superko { .. }) => Code::Superko,
            Violation::OffBoard => Code::OffBoard,
            Violation::Unreadable => Code::BadMove,
            Violation::OutOfTurn => Code::TurnOrder,
            Violation::AfterEnd => Code::PlayAfterEnd,
        }
    }
}

/// A move as it was executed.
#[derive(Clone, Copy, Debug)]
pub struct Played {
    pub offset: u32,
    pub number: u32,
    pub color: Color,
    pub choice: Play,
}

/// Is told what happens during a replay.
pub trait Observer {
    /// Whether [`moved`](Self::moved) must be called for every move.
    const WATCHES_MOVES: bool = false;

    fn violation(&mut self, _played: Played, _violation: Violation) {}

    /// `line` is the state after the move.
    fn moved(&mut self, _played: Played, _captured: u16, _line: &Line) {}
}

impl Observer for () {}

/// A stone that a move took off the board, by capture or by suicide.
#[derive(Clone, Copy, Debug)]
pub struct Removed {
    /// Where the move is in the text.
    pub offset: u32,
    pub point: Point,
    pub cause: Cause,
}

/// How a stone came off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Capture,
    /// A capture that may not be retaken at once.
    Ko,
    Suicide,
}
