//! What can be wrong with a diagram.

use crate::go::Size;

/// Why a diagram is no pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {fault}")]
pub struct DiagramError {
    /// Counted from 1.
    pub line: usize,
    pub(super) fault: DiagramFault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum DiagramFault {
    #[error(
        "unknown character `{}`; a point is X (black), O (white), a move's number, . (empty), \
         x (black or empty), o (white or empty) or * (anything)",
        .0.escape_debug()
    )]
    UnknownCharacter(char),
    #[error("the rows differ in length: this one is {points} wide, and the first is {expected}")]
    Ragged { points: usize, expected: usize },
    /// An edge has points on both sides of it.
    #[error("the edge of the board is drawn inside the pattern")]
    EdgeInside,
    /// A left or right edge is drawn beside some rows only.
    #[error("the edge `|` must be drawn beside every row or beside none")]
    BrokenEdge,
    #[error("`+` draws a corner, but the rows have no `|` on that side")]
    CornerWithoutSide,
    #[error("there is text between the rows; a pattern is one diagram")]
    TextInside,
    #[error("two stones have the number {0}")]
    RepeatedNumber(u16),
    #[error("the colours of the numbered stones must alternate")]
    NotAlternating,
    /// A row's number does not follow from the one above.
    #[error("this row's number is not one less than the number above it")]
    MissingRow,
    #[error("the pattern is larger than the largest board, which has {} lines", Size::MAX)]
    TooLarge,
    #[error("the pattern has no stone; it needs at least one X, O or number")]
    NoStone,
}
