//! What a network may be shown of a position.

use crate::go::{Color, Komi};
use crate::record::diagnostic::suggest;

/// How many positions the planes of stones reach, with the present one. A byte has a bit for each.
pub const HISTORY: u8 = 8;
/// Chains with more liberties are not told apart.
pub const MOST_LIBERTIES: u8 = 8;
/// The value of the plane of komi where there is no komi.
const NO_KOMI: i32 = 128;

/// One number for each point of the board before a move. It is 1 where the following holds, and else 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Plane {
    /// A player had a stone there, now or some moves ago. A pass is a move.
    Stones {
        /// The stones are the mover's, and not the opponent's.
        are_own: bool,
        /// From 0 to 7.
        moves_ago: u8,
        /// Before the game began, the starting position stood. Otherwise the board was empty, even of handicap stones.
        repeats_start: bool,
    },
    /// No stone is there.
    Empty,
    /// A stone of either colour is there, in a chain with this many liberties, from 1 to 8.
    Liberties {
        /// From 1 to 8.
        count: u8,
        /// Chains with more count too. With 8 they always do.
        or_more: bool,
    },
    /// The game's rules let the mover play there.
    Legal,
    /// The mover may not retake a ko there.
    Ko,
    /// This player is the mover, for all points alike.
    ToPlay(Color),
    /// For all points alike, 128 plus twice the komi that the mover receives: 143 for White at 7.5, and 113 for Black.
    Komi,
    /// Always, which shows a network where the board ends.
    Ones,
}

/// A name that no plane has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnknownPlane(String);

impl Plane {
    /// The mover's stones and the opponent's in turn, for eight positions, and then whether Black moves.
    pub fn minigo() -> Vec<Plane> {
        let pair = |moves_ago| [true, false].map(|are_own| Plane::Stones { are_own, moves_ago, repeats_start: true });
        (0..HISTORY).flat_map(pair).chain([Plane::ToPlay(Color::Black)]).collect()
    }

    /// The mover's stones for eight positions, then the opponent's, then whether Black moves and whether White does.
    pub fn leela() -> Vec<Plane> {
        let eight = |are_own| (0..HISTORY).map(move |moves_ago| Plane::stones(are_own, moves_ago));
        eight(true).chain(eight(false)).chain(Color::BOTH.map(Plane::ToPlay)).collect()
    }

    fn stones(are_own: bool, moves_ago: u8) -> Plane {
        Plane::Stones { are_own, moves_ago, repeats_start: false }
    }

    /// The planes of `minigo` or `leela`, or one such as `own`, `opponent-3`, `liberties-1`, `liberties-4+` or `legal`.
    ///
    /// # Errors
    ///
    /// If there is no such name.
    pub fn named(name: &str) -> Result<Vec<Plane>, UnknownPlane> {
        let all = Plane::by_name();
        match all.iter().find(|(known, _)| *known == name.trim().to_lowercase().replace('_', "-")) {
            Some((_, planes)) => Ok(planes.clone()),
            None => Err(UnknownPlane(suggest::unknown("plane", name, all.iter().map(|(known, _)| known.as_str())))),
        }
    }

    fn by_name() -> Vec<(String, Vec<Plane>)> {
        let mut all = vec![("minigo".to_owned(), Plane::minigo()), ("leela".to_owned(), Plane::leela())];
        let mut add = |name: &str, plane| all.push((name.to_owned(), vec![plane]));
        for (whose, are_own) in [("own", true), ("opponent", false)] {
            add(whose, Plane::stones(are_own, 0));
            (0..HISTORY).for_each(|ago| add(&format!("{whose}-{ago}"), Plane::stones(are_own, ago)));
        }
        for count in 1..MOST_LIBERTIES {
            add(&format!("liberties-{count}"), Plane::Liberties { count, or_more: false });
        }
        for count in 1..=MOST_LIBERTIES {
            add(&format!("liberties-{count}+"), Plane::Liberties { count, or_more: true });
        }
        add("empty", Plane::Empty);
        add("legal", Plane::Legal);
        add("ko", Plane::Ko);
        add("black-to-play", Plane::ToPlay(Color::Black));
        add("white-to-play", Plane::ToPlay(Color::White));
        add("komi", Plane::Komi);
        add("ones", Plane::Ones);
        all
    }

    pub(super) fn check(planes: &[Plane]) -> Result<(), String> {
        planes.iter().try_for_each(|plane| match *plane {
            Plane::Stones { moves_ago: HISTORY.., .. } => Err(format!("planes go back {} moves at most", HISTORY - 1)),
            Plane::Liberties { count, .. } if !(1..=MOST_LIBERTIES).contains(&count) => {
                Err(format!("planes count from 1 to {MOST_LIBERTIES} liberties"))
            }
            _ => Ok(()),
        })
    }
}

/// The value of the plane of komi, if a byte can hold it exactly.
pub fn komi_value(komi: Komi, mover: Color) -> Option<u8> {
    let received = -mover.sign() * komi.0.quarters();
    u8::try_from(NO_KOMI + received / 2).ok().filter(|_| received % 2 == 0)
}
