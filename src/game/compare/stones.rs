//! The stones of a game in the order of play, and how to turn one game to match another.

use crate::go::{ByColor, Color, Point, PointSet, Size, Symmetry};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stone {
    pub color: Color,
    pub point: Point,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stones {
    pub size: Size,
    pub played: Vec<Stone>,
}

impl Stones {
    pub fn turned(&self, symmetry: Symmetry) -> Stones {
        let turn = |stone: &Stone| Stone { point: symmetry.apply(self.size, stone.point), ..*stone };
        Stones { size: symmetry.size(self.size), played: self.played.iter().map(turn).collect() }
    }

    /// The symmetry that gives most of these stones the colour and point of one in the `other` game.
    /// Of equally good ones it is the first, so a game is not turned without need. `None` if the boards differ.
    pub fn fit_to(&self, other: &Stones) -> Option<Fit> {
        let mut is_played = ByColor::from_fn(|_| PointSet::default());
        for stone in &other.played {
            is_played[stone.color].insert(stone.point);
        }
        let mut best: Option<Fit> = None;
        for symmetry in Symmetry::all().filter(|symmetry| symmetry.size(self.size) == other.size) {
            let is_stray = |stone: &&Stone| !is_played[stone.color].contains(symmetry.apply(self.size, stone.point));
            let too_many = best.map_or(usize::MAX, |fit| fit.strays);
            let strays = self.played.iter().filter(is_stray).take(too_many).count();
            if strays < too_many {
                best = Some(Fit { symmetry, strays });
            }
        }
        best
    }
}

/// How well one game lies on another.
#[derive(Clone, Copy, Debug)]
pub struct Fit {
    pub symmetry: Symmetry,
    /// The stones that the other game has at no time.
    pub strays: usize,
}
