//! BR and WR.

use std::fmt;
use std::str::FromStr;

use super::phrase::rank::{Scale, leading_rank, only_rank};
use super::prose;

/// A player's rank. Ranks order by strength, and every professional is above every amateur.
///
/// Collections of professional games write `9d` too; that cannot be told from the value, so it stays a dan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rank {
    /// 1 dan is 1, 1 kyu is 0, 2 kyu is -1.
    Amateur(i8),
    /// 1 dan is 1.
    Professional(i8),
}

impl Rank {
    /// How many ranks this one is above `other`, if they are on one scale.
    pub fn above(self, other: Rank) -> Option<i32> {
        match (self, other) {
            (Rank::Amateur(own), Rank::Amateur(other)) | (Rank::Professional(own), Rank::Professional(other)) => {
                Some(i32::from(own) - i32::from(other))
            }
            _ => None,
        }
    }

    /// Whether the text is written as a rank, but with a number that no rank has, such as `45d`.
    pub(crate) fn is_off_the_scale(text: &str) -> bool {
        let digits = text.bytes().skip_while(|byte| !byte.is_ascii_digit()).take_while(u8::is_ascii_digit);
        // Nearly every record stops here: with a single digit, a kyu up to 39, or a rating of four digits.
        let is_unusual = match digits.clone().count() {
            2 => digits.clone().next() >= Some(b'4') || !text.contains(['k', '级']),
            count => count == 3,
        };
        is_unusual && Rank::parts(text).is_some_and(|parts| Rank::new(parts).is_none())
    }

    /// The rank, if the text has nothing else.
    pub(super) fn from_whole(text: &str) -> Option<Rank> {
        Rank::new(only_rank(&without_judan(text))?)
    }

    /// Whether both have the same number of dan or kyu. Collections write a professional's rank as a plain dan too.
    pub(super) fn is_like(self, other: Rank) -> bool {
        let level = |(Rank::Amateur(level) | Rank::Professional(level)): Rank| level;
        level(self) == level(other)
    }

    fn parts(text: &str) -> Option<(i64, Scale)> {
        Rank::terse(text).or_else(|| (!text.is_empty()).then(|| leading_rank(&without_judan(text)))?)
    }

    fn new((number, scale): (i64, Scale)) -> Option<Rank> {
        let number = i8::try_from(number).ok()?;
        match (scale, number) {
            (Scale::Kyu, 1..=40) => Some(Rank::Amateur(1 - number)),
            (Scale::Dan, 1..=12) => Some(Rank::Amateur(number)),
            (Scale::Professional, 1..=10) => Some(Rank::Professional(number)),
            _ => None,
        }
    }

    /// The forms that nearly every record uses, read without the grammar.
    fn terse(text: &str) -> Option<(i64, Scale)> {
        let (number, scale) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        let scale = match scale {
            "k" | "K" | "级" => Scale::Kyu,
            "d" | "D" | "段" => Scale::Dan,
            "p" | "P" => Scale::Professional,
            _ => return None,
        };
        Some((number.parse().ok()?, scale))
    }
}

/// The text made [plain](prose::plain). Judan reads as "ten dan", but is a title.
fn without_judan(text: &str) -> String {
    let rest = ["十段", "십단"].into_iter().find_map(|title| text.strip_prefix(title).or(text.strip_suffix(title)));
    prose::plain(rest.map_or(text, |rest| rest.trim_matches([' ', ',', '，', '、', '・', '/'])))
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Rank::Amateur(level @ ..=0) => write!(f, "{}k", 1 - level),
            Rank::Amateur(dan) => write!(f, "{dan}d"),
            Rank::Professional(dan) => write!(f, "{dan}p"),
        }
    }
}

/// Text that is no rank. Too many records have none for the error to be worth a message each.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("not a rank such as 5k, 3d or 9p")]
pub struct NotARank;

impl FromStr for Rank {
    type Err = NotARank;

    fn from_str(text: &str) -> Result<Rank, NotARank> {
        Rank::parts(text).and_then(Rank::new).ok_or(NotARank)
    }
}
