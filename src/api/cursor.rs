//! Walking through a game.

use std::collections::TryReserveError;
use std::fmt;

use self_cell::self_cell;

use super::{Node, Position};
use crate::game::Game;
use crate::game::draw::{Drawing, Frame, Palette};
use crate::game::search::Pattern;
use crate::go::{Color, Point, Rectangle, Size, StoneGrid};
use crate::record::diagnostic::Code;
use crate::record::replay::{Cause, Moved, Removed, ReplayCursor, SeenStones, Violation};

self_cell!(
    struct OwnedCursor {
        owner: Game,
        #[covariant]
        dependent: ReplayCursor,
    }
);

/// A place in a game, which steps forward and back and enters variations.
///
/// ```
/// let game: sgfkit::Game = "(;SZ[9];B[ba];W[aa](;B[ab])(;B[ee]))".parse()?;
/// let mut cursor = game.cursor();
/// cursor.step();
/// cursor.step();
/// assert_eq!(cursor.branches(), 2);
///
/// let capture = cursor.step().unwrap();
/// assert_eq!(game.header().size.name(capture.captured[0]), "A9");
///
/// cursor.back();
/// cursor.enter(1);
/// assert_eq!(cursor.step().unwrap().point, game.header().size.point_named("E5"));
/// assert_eq!(cursor.board().stones().count(), 3);
/// # Ok::<(), sgfkit::ReadError>(())
/// ```
pub struct Cursor {
    walk: OwnedCursor,
    /// For each step or branch taken, where in the text the last move is.
    trail: Vec<u32>,
}

/// A move, and what it did to the board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// Its number in its line of play, from 1.
    pub number: u32,
    /// Who played it.
    pub color: Color,
    /// Where the stone went. `None` for a pass, and for a move that is not on the board.
    pub point: Option<Point>,
    /// The opponent's stones that it captured.
    pub captured: Vec<Point>,
    /// What is wrong with it, if anything. An illegal move is still played, as the SGF standard says.
    pub fault: Option<Code>,
}

/// A copy of the stones on a board. It displays as rows of `X`, `O` and `.`.
#[derive(Clone, PartialEq, Eq)]
pub struct BoardSnapshot(pub(super) StoneGrid);

impl Move {
    /// `removed` are the stones that it took off.
    pub(super) fn new(Moved { played, violation }: Moved, removed: &[Removed]) -> Move {
        Move {
            number: played.number,
            color: played.color,
            point: played.choice.point(),
            captured: removed.iter().filter(|stone| stone.cause != Cause::Suicide).map(|stone| stone.point).collect(),
            fault: violation.filter(|&violation| violation != Violation::AfterEnd).map(Violation::code),
        }
    }
}

impl Game {
    /// A cursor at the starting position, for walking the moves, boards and variations.
    pub fn cursor(&self) -> Cursor {
        self.clone().into_cursor()
    }

    /// The same, for a game that is not needed apart from its cursor.
    pub fn into_cursor(self) -> Cursor {
        Cursor { walk: OwnedCursor::new(self, |game| ReplayCursor::new(game.record())), trail: Vec::new() }
    }

    /// The moves of the main line.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        let mut cursor = self.cursor();
        std::iter::from_fn(move || cursor.step())
    }

    /// The main line's boards, one after another and each row by row from the top, with 1 for Black and -1 for White.
    ///
    /// The first is the starting position, and one follows each move. Each has the stones that are set up before the next
    /// move.
    ///
    /// # Errors
    ///
    /// If memory cannot hold them, as it may not for a record of millions of moves.
    pub fn boards(&self) -> Result<Vec<i8>, TryReserveError> {
        let size = self.header().size;
        let area = size.area();
        let mut boards = Vec::new();
        boards.try_reserve_exact((self.end().moves as usize + 1).saturating_mul(area))?;
        boards.resize(area, 0);
        let mut seen = SeenStones::new(size);
        let mut cursor = ReplayCursor::new(self.record());
        for number in 0..=self.end().moves {
            cursor.run_to(number, &mut ());
            if number > 0 {
                boards.extend_from_within(boards.len() - area..);
            }
            let board = &mut boards[number as usize * area..];
            seen.update(cursor.board(), |point, stone| {
                board[usize::from(size.place(point))] = stone.map_or(0, Color::sign) as i8;
            });
        }
        Ok(boards)
    }
}

impl Cursor {
    fn inner(&self) -> &ReplayCursor<'_> {
        self.walk.borrow_dependent()
    }

    /// The game that it walks.
    pub fn game(&self) -> &Game {
        self.walk.borrow_owner()
    }

    /// Plays the next move, by the first branch of any fork. `None` at the end of the line.
    pub fn step(&mut self) -> Option<Move> {
        let before = self.inner().replay().removed().len();
        let moved = self.walk.with_dependent_mut(|_, cursor| cursor.step())?;
        self.trail.push(moved.played.offset);
        Some(Move::new(moved, &self.inner().replay().removed()[before..]))
    }

    /// Undoes the last [`step`](Self::step) or [`enter`](Self::enter). Returns false at the start.
    pub fn back(&mut self) -> bool {
        self.trail.pop();
        self.walk.with_dependent_mut(|_, cursor| cursor.back())
    }

    /// How many ways there are to go on: none at the end of a line, and more than one where variations start.
    pub fn branches(&self) -> usize {
        self.inner().branches()
    }

    /// Where variations start, chooses the branch that the next step follows. The first, 0, continues the present line.
    ///
    /// Returns false if no variations start here, or there is no such branch.
    pub fn enter(&mut self, branch: usize) -> bool {
        let is_entered = self.walk.with_dependent_mut(|_, cursor| cursor.enter(branch));
        if is_entered {
            self.trail.push(self.trail.last().copied().unwrap_or(0));
        }
        is_entered
    }

    /// The number of the last move played; 0 at the start.
    pub fn move_number(&self) -> u32 {
        self.inner().line().moves
    }

    /// The stones that a player has captured so far.
    pub fn captures(&self, color: Color) -> u32 {
        self.inner().line().captures[color]
    }

    /// A copy of the board as it stands.
    pub fn board(&self) -> BoardSnapshot {
        BoardSnapshot(self.inner().board().position())
    }

    /// The position as it stands, to ask about or to play on from. It is replayed from the start.
    ///
    /// Like [`board`](Self::board) it has the stones that are set up before the next move, which the position of
    /// [`node`](Self::node) has not.
    pub fn position(&self) -> Position {
        Position::after(self.game().record(), self.inner().steps_behind())
    }

    /// The node of the last move played, or the root.
    pub fn node(&self) -> Node {
        self.game().node(self.game().record().tree.node_at(self.trail.last().copied().unwrap_or(0)))
    }
}

impl fmt::Debug for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cursor").field("move_number", &self.move_number()).finish_non_exhaustive()
    }
}

impl BoardSnapshot {
    /// Its dimensions.
    pub fn size(&self) -> Size {
        self.0.size()
    }

    /// The stone on a point. `None` if the point is empty or not on this board.
    pub fn stone(&self, point: Point) -> Option<Color> {
        self.size().contains(point).then(|| self.0[point]).flatten()
    }

    /// Every stone, row by row from the top.
    pub fn stones(&self) -> impl Iterator<Item = (Point, Color)> {
        self.size().points().filter_map(|point| Some((point, self.0[point]?)))
    }

    /// The part between two corners, to search for. `None` if it has no stone, or is not on the board.
    pub fn pattern(&self, corner: Point, opposite: Point) -> Option<Pattern> {
        let is_on_board = self.size().contains(corner) && self.size().contains(opposite);
        is_on_board.then(|| Pattern::from_position(&self.0, Rectangle::between(corner, opposite)))?
    }

    /// A drawing of it, as `sgfkit show` makes.
    pub fn to_svg(&self) -> String {
        Drawing::new(&self.0).to_svg()
    }
}

impl fmt::Display for BoardSnapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut drawing = Drawing::new(&self.0);
        drawing.frame = Frame::Bare;
        let mut text = Vec::new();
        drawing.write_text(Palette { is_colored: false }, &mut text).map_err(|_| fmt::Error)?;
        f.write_str(&String::from_utf8_lossy(&text))
    }
}

impl fmt::Debug for BoardSnapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board:\n{self}")
    }
}
