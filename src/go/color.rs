//! The two players.

use std::ops::{Index, IndexMut};

/// A player, or the colour of a stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
pub enum Color {
    /// Moves first in an even game.
    Black = 0,
    /// Receives the komi.
    White = 1,
}

impl Color {
    /// Black, then White.
    pub const BOTH: [Color; 2] = [Color::Black, Color::White];

    /// The other player.
    pub fn opponent(self) -> Color {
        match self {
            Color::Black => Color::White,
            Color::White => Color::Black,
        }
    }

    pub(crate) fn letter(self) -> &'static str {
        match self {
            Color::Black => "B",
            Color::White => "W",
        }
    }

    /// Leads are measured from Black's side.
    pub(crate) fn sign(self) -> i32 {
        match self {
            Color::Black => 1,
            Color::White => -1,
        }
    }
}

/// One value for each player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ByColor<T>([T; 2]);

impl<T> ByColor<T> {
    pub const fn new(black: T, white: T) -> Self {
        ByColor([black, white])
    }

    pub fn from_fn(make: impl FnMut(Color) -> T) -> Self {
        ByColor(Color::BOTH.map(make))
    }
}

impl ByColor<u32> {
    /// Black's number less White's.
    pub fn lead(self) -> i32 {
        self[Color::Black] as i32 - self[Color::White] as i32
    }
}

impl<T> Index<Color> for ByColor<T> {
    type Output = T;

    fn index(&self, color: Color) -> &T {
        &self.0[color as usize]
    }
}

impl<T> IndexMut<Color> for ByColor<T> {
    fn index_mut(&mut self, color: Color) -> &mut T {
        &mut self.0[color as usize]
    }
}
