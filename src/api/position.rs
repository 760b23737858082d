//! A position that a program can ask about, and play on from.

use std::fmt;

use super::{BoardSnapshot, Move};
use crate::commands::positions::{Plane, planes_after};
use crate::corpus::RunError;
use crate::game::Game;
use crate::game::edit::RewriteError;
use crate::game::edit::line_document::LineHeader;
use crate::go::{Color, Komi, Point, Rectangle, Regions, RuleSet, Size};
use crate::record::diagnostic::Code;
use crate::record::replay::{Replay, Violation};
use crate::record::{Action, Play, Record, Step, line_through};

/// A board with all that the rules need to know: whose turn it is, and which boards there have been.
///
/// ```
/// use sgfkit::{Code, Color, Position, RuleSet, Size};
///
/// let size = Size::new(9, 9).unwrap();
/// let at = |name| size.point_named(name).unwrap();
/// let mut position = Position::new(size, RuleSet::Japanese, "6.5".parse()?);
/// position.play(at("A2"))?;
/// position.pass();
/// position.play(at("B1"))?;
/// assert_eq!(position.to_play(), Color::White);
/// assert_eq!(position.liberties(at("B1")).len(), 3);
/// assert_eq!(position.play(at("A1")).unwrap_err().code, Code::Suicide);
/// assert_eq!(position.legal_moves().len(), 78);
/// assert!(position.to_game()?.to_sgf()?.contains(";B[ah];W[];B[bi]"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Position {
    pub(super) header: LineHeader,
    /// All that led here.
    pub(super) line: Vec<Action>,
    replay: Replay,
    /// Who moves where setup has left that open.
    pub(super) likely_mover: Color,
}

/// Why a stone may not be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the move is illegal: {code}")]
#[non_exhaustive]
pub struct IllegalMove {
    /// The finding that a record with that move would get.
    pub code: Code,
}

impl Position {
    /// An empty board, with Black to play.
    pub fn new(size: Size, rules: RuleSet, komi: Komi) -> Position {
        Position::replayed(LineHeader::new(size, rules, komi), Vec::new(), Color::Black)
    }

    /// After so many of the record's steps, counted on from its main line into its variations.
    pub(super) fn after(record: &Record<'_>, steps: usize) -> Position {
        let all = record.main_line.iter().chain(record.variations);
        let next_mover = all.clone().skip(steps).find_map(|step| match step.action {
            Action::Move(color, _) => Some(color),
            Action::Resume(_) => Some(Color::Black),
            _ => None,
        });
        Position::replayed(LineHeader::of(record), line_through(all.take(steps)), next_mover.unwrap_or(Color::Black))
    }

    pub(super) fn replayed(header: LineHeader, line: Vec<Action>, likely_mover: Color) -> Position {
        let mut replay = Replay::default();
        replay.start_with(header.size, header.rules, header.handicap > 0);
        let steps: Vec<_> = line.iter().map(|&action| Step { offset: 0, action }).collect();
        replay.run(&steps, &mut ());
        Position { header, line, replay, likely_mover }
    }

    /// A copy of the stones.
    pub fn board(&self) -> BoardSnapshot {
        BoardSnapshot(self.replay.board().position())
    }

    /// Whose turn it is.
    pub fn to_play(&self) -> Color {
        self.replay.line().to_move.unwrap_or(self.likely_mover)
    }

    /// The point where that player may not retake a ko at once.
    pub fn ko(&self) -> Option<Point> {
        self.replay.line().ko
    }

    /// The number of the last move; 0 at the start.
    pub fn move_number(&self) -> u32 {
        self.replay.line().moves
    }

    /// The stones that a player has captured so far.
    pub fn captures(&self, color: Color) -> u32 {
        self.replay.line().captures[color]
    }

    /// The stones that are connected to the one on this point, with itself. Empty if there is none.
    pub fn chain(&self, point: Point) -> Vec<Point> {
        let size = self.header.size;
        let board = self.replay.board();
        let Some(color) = size.contains(point).then(|| board.stone(point)).flatten() else { return Vec::new() };
        Regions::within(size, [point].into_iter(), |other| board.stone(other) == Some(color)).all.concat()
    }

    /// The empty points beside that chain.
    pub fn liberties(&self, point: Point) -> Vec<Point> {
        self.replay.board().liberties(&self.chain(point)).iter().collect()
    }

    /// The points where the player to move may play, row by row from the top. A pass is always legal.
    pub fn legal_moves(&self) -> Vec<Point> {
        let mut trial = self.clone();
        self.header.size.points().filter(|&point| trial.check(point).is_ok()).collect()
    }

    /// A board for each plane, row by row from the top, as a [batch](crate::positions()) has them for this position.
    ///
    /// # Errors
    ///
    /// If a plane is out of its range, or is that of komi and cannot hold this one.
    pub fn planes(&self, planes: &[Plane]) -> Result<Vec<u8>, RunError> {
        planes_after(&self.header, &self.line, self.to_play(), planes)
    }

    fn check(&mut self, point: Point) -> Result<(), IllegalMove> {
        if !self.header.size.contains(point) {
            return Err(IllegalMove { code: Code::OffBoard });
        }
        match self.replay.illegal_foul(self.to_play(), point) {
            None => Ok(()),
            Some(foul) => Err(IllegalMove { code: Violation::Foul(foul).code() }),
        }
    }

    /// Plays a stone for the player to move.
    ///
    /// # Errors
    ///
    /// If the rules forbid it. The position then stays as it is.
    pub fn play(&mut self, point: Point) -> Result<Move, IllegalMove> {
        self.check(point)?;
        Ok(self.make(Play::Stone(point)))
    }

    /// Passes for the player to move.
    pub fn pass(&mut self) -> Move {
        self.make(Play::Pass)
    }

    fn make(&mut self, choice: Play) -> Move {
        let action = Action::Move(self.to_play(), choice);
        self.line.push(action);
        let before = self.replay.removed().len();
        let moved = self.replay.run_one(Step { offset: 0, action });
        Move::new(moved.expect("the step is a move"), &self.replay.removed()[before..])
    }

    /// Puts a stone on a point or clears it, as for a problem. That is no move, and captures nothing.
    ///
    /// Returns false if the point is not on the board.
    pub fn set_stone(&mut self, point: Point, stone: Option<Color>) -> bool {
        let is_on_board = self.header.size.contains(point);
        if is_on_board {
            self.likely_mover = self.to_play();
            self.set_up(Action::Set(stone, Rectangle::between(point, point)));
        }
        is_on_board
    }

    /// Gives the turn to a player.
    pub fn set_to_play(&mut self, color: Color) {
        self.set_up(Action::Turn(color));
    }

    fn set_up(&mut self, action: Action) {
        self.line.push(action);
        self.replay.run_one(Step { offset: 0, action });
    }

    /// The game that led here, as one line with no result.
    ///
    /// Of a record that it started from it keeps the rules, komi, handicap, players and ranks, but no comment. A ko or
    /// suicide rule that a [`Reader`](crate::Reader) imposed is not written.
    ///
    /// # Errors
    ///
    /// If the game would read back as another position, or with another komi. A komi of 3.75 is read as stones.
    pub fn to_game(&self) -> Result<Game, RewriteError> {
        let mut line = self.line.clone();
        // Only a move or PL says whose turn it is, and without either it is Black's.
        if self.replay.line().to_move.is_none() && !(line.is_empty() && self.to_play() == Color::Black) {
            line.push(Action::Turn(self.to_play()));
        }
        let game: Game = self.header.document(&line).write().parse().map_err(|_| RewriteError::Misread)?;
        let end = Position::after(game.record(), game.record().main_line.len());
        let is_same = end.board() == self.board()
            && end.to_play() == self.to_play()
            && self.header.komi.is_none_or(|komi| game.record().komi == Some(komi));
        if is_same { Ok(game) } else { Err(RewriteError::Misread) }
    }
}

/// Positions are equal if they have the same stones, player to move and ko, whatever led to them.
impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        self.board() == other.board() && self.to_play() == other.to_play() && self.ko() == other.ko()
    }
}

impl Eq for Position {}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to play after move {}:\n{}", self.to_play(), self.move_number(), self.board())
    }
}
