//! What can be wrong with a diagram.

use std::fmt;

use crate::go::Size;

/// Why a diagram is no pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DiagramError {
    /// Counted from 1.
    pub line: usize,
    pub(super) fault: DiagramFault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DiagramFault {
    UnknownCharacter(char),
    Ragged {
        points: usize,
        expected: usize,
    },
    /// An edge has points on both sides of it.
    EdgeInside,
    /// A left or right edge is drawn beside some rows only.
    BrokenEdge,
    CornerWithoutSide,
    TextInside,
    RepeatedNumber(u16),
    NotAlternating,
    /// A row's number does not follow from the one above.
    MissingRow,
    TooLarge,
    NoStone,
}

impl fmt::Display for DiagramError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: ", self.line)?;
        match self.fault {
            DiagramFault::UnknownCharacter(character) => write!(
                f,
                "unknown character `{}`; a point is X (black), O (white), a move's number, . (empty), \
                 x (black or empty), o (white or empty) or * (anything)",
                character.escape_debug()
            ),
            DiagramFault::Ragged { points, expected } => {
                write!(f, "the rows differ in length: this one is {points} wide, and the first is {expected}")
            }
            DiagramFault::EdgeInside => f.write_str("the edge of the board is drawn inside the pattern"),
            DiagramFault::BrokenEdge => f.write_str("the edge `|` must be drawn beside every row or beside none"),
            DiagramFault::CornerWithoutSide => f.write_str("`+` draws a corner, but the rows have no `|` on that side"),
            DiagramFault::TextInside => f.write_str("there is text between the rows; a pattern is one diagram"),
            DiagramFault::RepeatedNumber(number) => write!(f, "two stones have the number {number}"),
            DiagramFault::NotAlternating => f.write_str("the colours of the numbered stones must alternate"),
            DiagramFault::MissingRow => f.write_str("this row's number is not one less than the number above it"),
            DiagramFault::TooLarge => {
                write!(f, "the pattern is larger than the largest board, which has {} lines", Size::MAX)
            }
            DiagramFault::NoStone => f.write_str("the pattern has no stone; it needs at least one X, O or number"),
        }
    }
}

impl std::error::Error for DiagramError {}
