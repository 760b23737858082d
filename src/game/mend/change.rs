//! The changes that undo a copying error. Moves have the numbers of the record as it stands.

use super::line::Turn;
use crate::go::{Color, Point};
use crate::record::Play;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveChange {
    /// One move goes to another point.
    Move { number: u32, to: Point },
    /// A move goes to another point, and so does each of that player's later moves on its point, up to `last`.
    MoveKo { number: u32, last: u32, to: Point },
    /// Two moves exchange their points.
    Swap { first: u32, second: u32 },
    /// One move of `color`, or one and its answer, come before move `number`.
    Insert { number: u32, color: Color, play: Play, answer: Option<Play> },
    /// The moves from `first` to `last` go.
    Remove { first: u32, last: u32 },
    /// The game ends before move `first`.
    Cut { first: u32 },
}

impl MoveChange {
    /// The first move that it touches.
    pub fn number(self) -> u32 {
        match self {
            MoveChange::Move { number, .. } | MoveChange::MoveKo { number, .. } | MoveChange::Insert { number, .. } => {
                number
            }
            MoveChange::Swap { first, .. } | MoveChange::Remove { first, .. } | MoveChange::Cut { first } => first,
        }
    }

    /// The moves that it adds.
    pub fn inserted(self) -> impl Iterator<Item = (Color, Play)> {
        let moves = match self {
            MoveChange::Insert { color, play, answer, .. } => {
                [Some((color, play)), answer.map(|to| (color.opponent(), to))]
            }
            _ => [None, None],
        };
        moves.into_iter().flatten()
    }

    /// Changes `turns`, in which the moves that it names must still be as they were recorded.
    pub fn apply(self, turns: &mut Vec<Turn>) {
        let at = index_of(turns, self.number());
        match self {
            MoveChange::Move { to, .. } => replace(&mut turns[at], Play::Stone(to)),
            MoveChange::MoveKo { last, to, .. } => {
                let Turn { color, play, .. } = turns[at];
                let last = index_of(turns, last);
                for turn in turns[at..=last].iter_mut().filter(|turn| turn.color == color && turn.play == play) {
                    replace(turn, Play::Stone(to));
                }
            }
            MoveChange::Swap { second, .. } => {
                let other = index_of(turns, second);
                let first_play = turns[at].play;
                let second_play = turns[other].play;
                replace(&mut turns[at], second_play);
                replace(&mut turns[other], first_play);
            }
            MoveChange::Insert { number, .. } => {
                let inserted = |(color, play)| Turn { is_changed: true, ..Turn::new(number, color, play) };
                turns.splice(at..at, self.inserted().map(inserted));
            }
            MoveChange::Remove { last, .. } => {
                turns.drain(at..=index_of(turns, last));
                turns.get_mut(at).into_iter().for_each(|next| next.is_stale = true);
            }
            MoveChange::Cut { .. } => turns.truncate(at),
        }
    }
}

/// Where the recorded move `number` is. Inserted moves that share its number come before it.
fn index_of(turns: &[Turn], number: u32) -> usize {
    turns.partition_point(|turn| turn.number <= number) - 1
}

fn replace(turn: &mut Turn, play: Play) {
    turn.play = play;
    turn.is_changed = true;
    turn.is_stale = true;
}
