//! How a game ended.

use std::cmp::Ordering;
use std::fmt;

use super::{Color, Score};

/// The result of a game. It displays as SGF writes it, such as `B+2.5` or `W+R`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// This player won.
    Win(Color, Victory),
    /// Neither player won (jigo).
    Draw,
    /// The game had no result, as after a triple ko.
    Void,
    /// The record says that the result is not known.
    Unknown,
}

/// How the winner won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Victory {
    /// By this many points.
    Count(Score),
    /// The opponent resigned.
    Resignation,
    /// The opponent ran out of time.
    Time,
    /// The opponent forfeited.
    Forfeit,
    /// The record does not say how.
    Unspecified,
}

/// The way a game ended, whoever won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Ending {
    /// The board was counted.
    Count,
    /// A player resigned.
    Resignation,
    /// A player ran out of time.
    Time,
    /// A player forfeited.
    Forfeit,
    /// It was a draw.
    Draw,
    /// There was no result.
    Void,
}

impl Ending {
    /// The name that tables give it.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Outcome {
    /// The result of a count that Black leads by `lead`.
    pub(crate) fn from_lead(lead: Score) -> Outcome {
        match lead.cmp(&Score::ZERO) {
            Ordering::Greater => Outcome::Win(Color::Black, Victory::Count(lead)),
            Ordering::Less => Outcome::Win(Color::White, Victory::Count(-lead)),
            Ordering::Equal => Outcome::Draw,
        }
    }

    /// Black's lead, if the game was counted and the margin is known.
    pub fn lead(self) -> Option<Score> {
        match self {
            Outcome::Win(Color::Black, Victory::Count(margin)) => Some(margin),
            Outcome::Win(Color::White, Victory::Count(margin)) => Some(-margin),
            Outcome::Draw => Some(Score::ZERO),
            _ => None,
        }
    }

    /// The points between the players, if the game was counted.
    pub fn margin(self) -> Option<Score> {
        self.lead().map(Score::abs)
    }

    /// The player who won, if one did.
    pub fn winner(self) -> Option<Color> {
        match self {
            Outcome::Win(winner, _) => Some(winner),
            _ => None,
        }
    }

    pub(crate) fn ending(self) -> Option<Ending> {
        match self {
            Outcome::Win(_, Victory::Count(_)) => Some(Ending::Count),
            Outcome::Win(_, Victory::Resignation) => Some(Ending::Resignation),
            Outcome::Win(_, Victory::Time) => Some(Ending::Time),
            Outcome::Win(_, Victory::Forfeit) => Some(Ending::Forfeit),
            Outcome::Draw => Some(Ending::Draw),
            Outcome::Void => Some(Ending::Void),
            Outcome::Win(_, Victory::Unspecified) | Outcome::Unknown => None,
        }
    }

    /// Whether something other than the board decided the game.
    pub(crate) fn ended_early(self) -> bool {
        matches!(self.ending(), Some(Ending::Resignation | Ending::Time | Ending::Forfeit | Ending::Void))
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Outcome::Win(winner, victory) => {
                f.write_str(winner.letter())?;
                f.write_str("+")?;
                match victory {
                    Victory::Count(margin) => margin.fmt(f),
                    Victory::Resignation => f.write_str("R"),
                    Victory::Time => f.write_str("T"),
                    Victory::Forfeit => f.write_str("F"),
                    Victory::Unspecified => Ok(()),
                }
            }
            Outcome::Draw => f.write_str("Draw"),
            Outcome::Void => f.write_str("Void"),
            Outcome::Unknown => f.write_str("?"),
        }
    }
}
