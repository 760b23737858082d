//! Tells two transcriptions of one game from two games that begin alike.
//!
//! Two games part for good, while two transcriptions come together again. So nearly every stone of the shorter record
//! must be in the longer one. That is not enough for a short game: programs and their imitators repeat ninety moves
//! of an earlier game, and 9x9 players repeat whole games. The less the headers agree, the more stones are asked for.

use super::runs::{common_count, gaps};
use super::serial::Serial;
use super::stones::{Stone, Stones};
use crate::go::Color;
use crate::record::Day;

/// At most one stone in so many may be absent from the longer record. Replayed games reach one in nine.
const STONES_PER_STRAY: usize = 12;
/// At most one stone in so many may be absent or out of order. Real endgames are copied with one in five out of order.
const STONES_PER_UNPAIRED: usize = 4;
/// Lining up two records takes more than linear time, and real games are a fifth as long at most.
const MOST_STONES: usize = 2_500;

/// What two headers say of whether they describe one game, from the least to the most in favour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HeaderAgreement {
    /// One server or match wrote both, and numbered them differently.
    TwoGames,
    /// The dates or the winners differ, as they do in many old sources.
    Contradictory,
    /// Only the names differ, perhaps in their script.
    OtherNames,
    /// Nothing differs, but the players or the date are missing.
    Incomplete,
    SamePlayersAndDay,
}

impl HeaderAgreement {
    /// How many stones two records must have in the same order. `telling_stones` is what tells a game on their board.
    pub fn fewest_common_stones(self, telling_stones: usize) -> usize {
        match self {
            HeaderAgreement::TwoGames => usize::MAX,
            HeaderAgreement::Contradictory => 100,
            HeaderAgreement::OtherNames => 80,
            HeaderAgreement::Incomplete => 50,
            HeaderAgreement::SamePlayersAndDay => telling_stones,
        }
    }
}

/// What a header says of the occasion of a game, in a few bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Occasion {
    /// A hash of both names; 0 if one is unknown.
    pub players: u32,
    pub day: Option<Day>,
    pub winner: Option<Color>,
    /// The number of its [`Ending`](crate::rules::Ending).
    pub ending: Option<u8>,
    /// In quarter points, unless it is doubted.
    pub komi: Option<i16>,
    pub serial: Serial,
}

impl Occasion {
    pub fn agreement(self, other: Occasion) -> HeaderAgreement {
        let winners_differ = self.winner.zip(other.winner).is_some_and(|(a, b)| a != b);
        if self.serial.is_of_another_game_than(other.serial) {
            HeaderAgreement::TwoGames
        } else if self.has_other_date_than(other) || winners_differ {
            HeaderAgreement::Contradictory
        } else if self.has_other_players_than(other) {
            HeaderAgreement::OtherNames
        } else if self.has_players_of(other) && self.day == other.day && self.day.is_some_and(|day| day.day != 0) {
            HeaderAgreement::SamePlayersAndDay
        } else {
            HeaderAgreement::Incomplete
        }
    }

    /// How much it says.
    pub fn known_parts(self) -> usize {
        let day = self.day.map_or([0; 3], |day| [1, day.month, day.day]);
        day.iter().filter(|&&part| part > 0).count()
            + usize::from(self.players != 0)
            + usize::from(self.winner.is_some())
    }

    /// With what only `other` says.
    pub fn or(self, other: Occasion) -> Occasion {
        Occasion {
            players: if self.players == 0 { other.players } else { self.players },
            day: self.day.max(other.day),
            winner: self.winner.or(other.winner),
            ..self
        }
    }

    /// Whether the komi or the way of ending differs. Copies get these wrong too, so it only counts for a few moves.
    pub fn has_other_terms_than(self, other: Occasion) -> bool {
        self.komi.zip(other.komi).is_some_and(|(a, b)| a != b)
            || self.ending.zip(other.ending).is_some_and(|(a, b)| a != b)
    }

    fn has_other_date_than(self, other: Occasion) -> bool {
        self.day.zip(other.day).is_some_and(|(a, b)| a.latest() < b || b.latest() < a)
    }

    fn has_other_players_than(self, other: Occasion) -> bool {
        self.players != 0 && other.players != 0 && self.players != other.players
    }

    pub fn has_players_of(self, other: Occasion) -> bool {
        self.players != 0 && self.players == other.players
    }
}

/// What a record shares with a longer one of which it is little more than a copy.
#[derive(Clone, Copy, Debug)]
pub struct Overlap {
    /// How many stones the two have in the same order.
    pub common_stones: usize,
    /// The shorter record ends with stones that the other does not have there.
    pub ends_apart: bool,
}

impl Overlap {
    pub fn is_enough(self, agreement: HeaderAgreement, telling_stones: usize) -> bool {
        // Players who break a game off often start it again on the same day, and play the same opening.
        let agreement = if self.ends_apart { agreement.min(HeaderAgreement::Incomplete) } else { agreement };
        self.common_stones >= agreement.fewest_common_stones(telling_stones)
    }
}

/// `None` if too much of `shorter` is not in `longer`.
pub fn overlap(shorter: &Stones, longer: &Stones) -> Option<Overlap> {
    if longer.played.len() > MOST_STONES {
        return None;
    }
    let count = shorter.played.len();
    let most_strays = count / STONES_PER_STRAY;
    // This quick count is never too high, and it settles nearly all pairs of different games.
    let fit = shorter.fit_to(longer).filter(|fit| fit.strays <= most_strays)?;
    let shorter = shorter.turned(fit.symmetry);
    // Lining up takes the longer the more moves differ, and counting them does not.
    if count - common_count(&shorter.played, &longer.played) > count / STONES_PER_UNPAIRED {
        return None;
    }
    let mut unpaired: Vec<Stone> = Vec::new();
    let mut spare: Vec<Stone> = Vec::new();
    let mut ends_apart = false;
    for gap in gaps(&shorter.played, &longer.played) {
        // The rest of a longer game comes to most points sooner or later, which proves nothing.
        let within_reach = if gap.first.end == count { gap.first.len() + most_strays } else { usize::MAX };
        spare.extend(longer.played[gap.second].iter().take(within_reach));
        ends_apart |= gap.first.end == count && !gap.first.is_empty();
        unpaired.extend(&shorter.played[gap.first]);
    }
    spare.sort_unstable();
    let strays = unpaired.iter().filter(|stone| spare.binary_search(stone).is_err()).count();
    (strays <= most_strays).then_some(Overlap { common_stones: count - unpaired.len(), ends_apart })
}
