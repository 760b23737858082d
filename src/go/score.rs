//! Exact scores.

use std::fmt;
use std::ops::{Add, Neg, Sub};
use std::str::FromStr;

/// A number of points, such as a margin or a lead. It is held in quarters, so sums are exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(i32);

impl Score {
    /// No points.
    pub const ZERO: Score = Score(0);
    pub(crate) const HALF: Score = Score(2);

    pub(crate) const fn whole(points: i32) -> Score {
        Score(points * 4)
    }

    pub(crate) const fn halves(halves: i32) -> Score {
        Score(halves * 2)
    }

    /// `None` unless the value is a multiple of a quarter, and small enough to add safely.
    pub(crate) fn from_hundredths(hundredths: i64) -> Option<Score> {
        (hundredths % 25 == 0 && hundredths.abs() <= 100_000_000).then_some(Score((hundredths / 25) as i32))
    }

    /// The number of quarter points.
    pub fn quarters(self) -> i32 {
        self.0
    }

    /// The size of a lead, whoever has it.
    pub fn abs(self) -> Score {
        Score(self.0.abs())
    }

    pub(crate) fn is_whole(self) -> bool {
        self.0 % 4 == 0
    }

    /// Whether it ends in .25 or .75, which only a count in stones produces.
    pub(crate) fn has_quarter(self) -> bool {
        self.0 % 2 != 0
    }

    /// Chinese counting compares one side with half the board, so a stone is worth two points.
    pub(crate) fn stones_to_points(self) -> Score {
        Score(self.0 * 2)
    }

    /// The points as a float, which holds quarters exactly.
    pub fn to_f64(self) -> f64 {
        f64::from(self.0) / 4.0
    }
}

impl Add for Score {
    type Output = Score;

    fn add(self, other: Score) -> Score {
        Score(self.0 + other.0)
    }
}

impl Sub for Score {
    type Output = Score;

    fn sub(self, other: Score) -> Score {
        Score(self.0 - other.0)
    }
}

impl Neg for Score {
    type Output = Score;

    fn neg(self) -> Score {
        Score(-self.0)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quarters = self.0.unsigned_abs();
        f.write_str(if self.0 < 0 { "-" } else { "" })?;
        (quarters / 4).fmt(f)?;
        f.write_str(["", ".25", ".5", ".75"][quarters as usize % 4])
    }
}

/// Text that is not a whole number of quarter points.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a number of points such as 6.5")]
pub struct ParseScoreError(String);

impl FromStr for Score {
    type Err = ParseScoreError;

    fn from_str(text: &str) -> Result<Score, ParseScoreError> {
        let hundredths =
            text.trim().replacen(',', ".", 1).replacen('½', ".5", 1).parse::<f64>().ok().map(|number| number * 100.0);
        hundredths
            .filter(|hundredths| hundredths.fract() == 0.0 && hundredths.abs() < 1e9)
            .and_then(|hundredths| Score::from_hundredths(hundredths as i64))
            .ok_or_else(|| ParseScoreError(text.to_owned()))
    }
}

/// The points that White receives for moving second. Reverse komi is negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Komi(pub Score);

impl fmt::Display for Komi {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Komi {
    type Err = ParseScoreError;

    fn from_str(text: &str) -> Result<Komi, ParseScoreError> {
        text.parse().map(Komi)
    }
}
