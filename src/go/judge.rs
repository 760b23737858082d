//! The one judge of whether a stone was played legally.

use super::{Color, History, KoRule, Rules, Suicide};

/// What is illegal about a stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foul {
    Occupied(Color),
    Suicide {
        stones: u16,
    },
    Ko,
    /// `is_certain` is false where the rules only cast doubt on a repetition.
    Superko {
        repeats: u32,
        is_certain: bool,
    },
}

/// A stone that has been put on the board, legal or not.
#[derive(Clone, Copy, Debug)]
pub struct Attempt {
    pub color: Color,
    /// The stone that stood on its point.
    pub overwritten: Option<Color>,
    /// The player's own stones that it took off.
    pub lost: u16,
    pub retakes_ko: bool,
    /// Of the board that it leaves.
    pub hash: u64,
}

impl Attempt {
    /// Boards before snapshot `since` of the history are not compared.
    #[inline]
    pub fn foul(self, rules: &Rules, history: &mut History, since: usize) -> Option<Foul> {
        let is_suicide_allowed = match rules.suicide {
            Suicide::Forbidden => false,
            Suicide::MultiStone => self.lost > 1,
            Suicide::Allowed => true,
        };
        match self.overwritten {
            Some(stone) => return Some(Foul::Occupied(stone)),
            None if self.retakes_ko => return Some(Foul::Ko),
            None if self.lost > 0 && !is_suicide_allowed => return Some(Foul::Suicide { stones: self.lost }),
            None => {}
        }
        let repeats = history.repeats(self.hash, self.color, rules.repetition()?, since)?;
        Some(Foul::Superko { repeats, is_certain: rules.ko != KoRule::Simple })
    }
}

impl Rules {
    /// The rule by which a board may not recur, or had better not. `None` if any may.
    pub(crate) fn repetition(&self) -> Option<KoRule> {
        match self.ko {
            KoRule::Simple => self.doubts_cycles.then_some(KoRule::Positional),
            superko => Some(superko),
        }
    }
}

impl Foul {
    /// Whether the board after it is one that legal play could reach, so that its ko still binds.
    pub fn leaves_real_board(self) -> bool {
        matches!(self, Foul::Superko { .. })
    }

    /// The first snapshot that later boards are compared with, so that one foul does not raise others.
    /// The history must not have this move's board yet.
    pub fn history_start(self, history: &History) -> usize {
        history.len() + usize::from(!self.leaves_real_board())
    }
}
