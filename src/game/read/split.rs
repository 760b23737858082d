//! Whether a game is for training, validation or testing.

use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::GameView;
use crate::go::{Color, Opening, Point, Symmetry};
use crate::record::{Play, Record};

/// Enough to tell different games apart, and few enough that a shortened copy still has them all.
const TELLING_STONES: usize = 50;

/// The part of a data set that a game belongs to.
///
/// It follows from the board, the starting position and the first 50 stones, however they are turned. So copies of a
/// game are in one split, and a game stays in its split as an archive grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Split {
    /// To learn from.
    Train,
    /// To choose between models.
    Validation,
    /// To measure the chosen one.
    Test,
}

impl Split {
    /// The name that flags and tables give it.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// The proportions of the three splits. It is read from text such as `90:5:5`, which is the default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SplitShares {
    /// In millionths of the numbers that were given.
    train: u64,
    validation: u64,
    test: u64,
}

/// Text that gives no proportions of the splits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("give the shares of train, validation and test, such as 90:5:5")]
pub struct ParseSplitError;

const MILLION: u64 = 1_000_000;

impl Default for SplitShares {
    fn default() -> SplitShares {
        SplitShares { train: 90 * MILLION, validation: 5 * MILLION, test: 5 * MILLION }
    }
}

impl FromStr for SplitShares {
    type Err = ParseSplitError;

    fn from_str(text: &str) -> Result<SplitShares, ParseSplitError> {
        let share = |text: &str| {
            let number = text.trim().parse::<f64>().ok().filter(|number| (0.0..1e12).contains(number))?;
            Some((number * MILLION as f64).round() as u64)
        };
        match text.split([':', '/', ',']).map(share).collect::<Vec<_>>()[..] {
            [Some(train), Some(validation), Some(test)] if train + validation + test > 0 => {
                Ok(SplitShares { train, validation, test })
            }
            _ => Err(ParseSplitError),
        }
    }
}

impl fmt::Display for SplitShares {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [train, validation, test] =
            [self.train, self.validation, self.test].map(|share| share as f64 / MILLION as f64);
        write!(f, "{train}:{validation}:{test}")
    }
}

impl SplitShares {
    /// The splits lie in this order, so with a smaller share for training no game enters it.
    fn split_at(self, hash: u64) -> Split {
        let whole = self.train + self.validation + self.test;
        match ((u128::from(hash) * u128::from(whole)) >> 64) as u64 {
            place if place < self.train => Split::Train,
            place if place < self.train + self.validation => Split::Validation,
            _ => Split::Test,
        }
    }
}

impl GameView<'_> {
    /// `None` if the game is unreadable.
    pub fn split(&self) -> Option<Split> {
        Some(self.profile.split.split_at(opening_hash(self.record()?)))
    }
}

/// Models that users have trained rest on this, so it must never change.
///
/// Colours do not count, for a network that sees the mover's side cannot tell a copy with swapped colours apart.
fn opening_hash(record: &Record<'_>) -> u64 {
    let size = record.size;
    // Such stones have always had their splits as moves.
    let first = &record.handicap.between_passes;
    let mut start = record.starting_stones();
    start.retain(|(_, point)| !first.contains(point));
    let stones = record.moves_with_places().filter_map(|(_, color, choice)| Some((color, Play::point(choice)?)));
    let stones = first.iter().map(|&point| (Color::Black, point)).chain(stones);
    let played: ArrayVec<_, TELLING_STONES> = stones.take(TELLING_STONES).collect();
    let upright = Symmetry::all().filter(|symmetry| symmetry.size(size).columns() >= symmetry.size(size).rows());
    let opening = Opening { size, start: &start, moves: played.iter().copied() };
    let symmetry = opening.least(upright, |_, point| point, |_, point| point);

    let encode = |&(_, point): &(_, Point)| {
        let point = symmetry.apply(size, point);
        [point.row(), point.column()]
    };
    let mut points = Vec::with_capacity(start.len() + 2 + played.len());
    points.extend(start.iter().map(encode));
    points.sort_unstable();
    points.extend([[u8::MAX; 2], [symmetry.size(size).rows(), symmetry.size(size).columns()]]);
    points.extend(played.iter().map(encode));
    xxh3_64(points.as_flattened())
}
