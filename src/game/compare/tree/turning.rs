//! Finds how one record must be turned to match another.

use super::super::runs::common_count;
use super::statement::beyond;
use super::{Arrival, Outline};
use crate::go::Symmetry;

/// Lining up two lines takes more than linear time, and so many moves are enough to judge by.
const MOST_MOVES: usize = 2_000;

/// The start of one record as a symmetry leaves it.
struct Opening {
    symmetry: Symmetry,
    start: Arrival,
    line: Vec<Arrival>,
}

impl Opening {
    fn of(outline: &Outline, symmetry: Symmetry) -> Opening {
        let turn = |arrival: &Arrival| arrival.turned(symmetry, outline.size);
        let line = outline.main_line().take(MOST_MOVES).map(turn).collect();
        Opening { symmetry, start: turn(&outline.nodes[0].arrival), line }
    }

    fn len(&self) -> usize {
        self.start.stones().len() + self.line.len()
    }

    fn common_stones(&self, other: &Opening) -> usize {
        self.start.stones().len() - beyond(self.start.stones(), other.start.stones()).count()
    }

    /// The stones and the moves that agree, up to the first move that does not.
    fn common_beginning(&self, other: &Opening) -> usize {
        self.common_stones(other) + self.line.iter().zip(&other.line).take_while(|(a, b)| a == b).count()
    }

    fn common(&self, other: &Opening) -> usize {
        self.common_stones(other) + common_count(&self.line, &other.line)
    }
}

/// Those that score best, and that score.
fn best(openings: &[Opening], score: impl Fn(&Opening) -> usize) -> (Vec<Symmetry>, usize) {
    let scores: Vec<_> = openings.iter().map(score).collect();
    let most = scores.iter().copied().max().unwrap_or(0);
    (openings.iter().zip(scores).filter(|&(_, score)| score == most).map(|(it, _)| it.symmetry).collect(), most)
}

/// How a record lies to another.
#[derive(Clone, Copy, Debug)]
pub struct Fit {
    /// What must be done to it to match.
    pub symmetry: Symmetry,
    /// Most of the stones and moves of the shorter record are then in the other.
    pub is_alike: bool,
}

impl Outline {
    /// Where several symmetries fit as well, the record stays as it is.
    pub fn fit_of(&self, other: &Outline) -> Fit {
        let own = Opening::of(self, Symmetry::IDENTITY);
        let fitting = Symmetry::all().filter(|symmetry| symmetry.size(other.size) == self.size);
        let turned: Vec<_> = fitting.map(|symmetry| Opening::of(other, symmetry)).collect();
        let Some(shorter) = turned.first().map(|other| other.len().min(own.len())) else {
            return Fit { symmetry: Symmetry::IDENTITY, is_alike: false };
        };
        let (mut symmetries, mut common) = best(&turned, |other| own.common_beginning(other));
        if common < shorter {
            // Any two long games have some moves in common by chance, so few of those prove nothing.
            let aligned = best(&turned, |other| own.common(other));
            if 2 * aligned.1 >= shorter {
                (symmetries, common) = aligned;
            }
        }
        let distance = |&symmetry: &Symmetry| self.changes(&other.clone().turned(symmetry)).len();
        let symmetry = match symmetries[..] {
            [only] => only,
            _ if common == 0 && shorter > 0 => symmetries[0],
            _ => symmetries.into_iter().min_by_key(distance).unwrap_or(Symmetry::IDENTITY),
        };
        Fit { symmetry, is_alike: 2 * common >= shorter }
    }
}
