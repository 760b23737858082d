//! What games are grouped by.

use std::fmt;

use crate::game::FirstMoves;
use crate::go::{Color, Outcome, Score, Size};
use crate::record::sgf::Id;
use crate::record::{Day, Rank, Record};

/// A key that games are grouped by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[non_exhaustive]
#[strum(serialize_all = "kebab-case")]
pub enum By {
    /// Each game counts for both of its players.
    Player,
    /// The other player.
    Opponent,
    /// The colour that the player had.
    Color,
    /// The first year of the decade.
    Decade,
    /// The year in which the game began.
    Year,
    /// Its month.
    Month,
    /// The komi.
    Komi,
    /// The handicap stones.
    Handicap,
    /// The board.
    Size,
    /// The rules, stated or assumed.
    Rules,
    /// Black's rank, or the player's.
    Rank,
    /// White's rank less Black's, or the player's less the opponent's.
    RankDifference,
    /// The tournament or event.
    Event,
    /// The first moves, turned to the standard corner.
    Opening,
    /// How the game ended.
    Ending,
    /// The server or program that wrote the record.
    Source,
    /// The stones after the first moves, in whatever order those came.
    Position,
}

impl By {
    /// The name of its column.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether its values have no order of their own, so that the commonest come first.
    pub(crate) fn is_unordered(self) -> bool {
        self.is_name() || self.is_opening() || matches!(self, By::Ending | By::Source)
    }

    /// Whether its values are the same in any letter case, as they are for a filter.
    pub(crate) fn is_name(self) -> bool {
        matches!(self, By::Player | By::Opponent | By::Event)
    }

    /// Whether its values can be drawn on a board.
    pub(crate) fn is_opening(self) -> bool {
        matches!(self, By::Opening | By::Position)
    }

    /// Whether a game has one value for each of its players.
    pub(crate) fn is_per_player(self) -> bool {
        matches!(self, By::Player | By::Opponent | By::Color)
    }
}

/// Whose wins and losses are counted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Side {
    Black,
    /// A game counts once for each of its players.
    Both,
    Player(String),
}

impl Side {
    pub fn player(&self) -> Option<&str> {
        if let Side::Player(name) = self { Some(name) } else { None }
    }

    /// The colours that a game is seen from.
    pub fn colors(&self, record: Option<&Record<'_>>) -> &'static [Color] {
        match (self, record) {
            (Side::Both, _) => &Color::BOTH,
            (Side::Player(name), record) => colors_of(Some(name), record),
            (Side::Black, _) => &[Color::Black],
        }
    }
}

/// The colours that a player has, or Black's if there is no player. A game against oneself is a win and a loss.
pub fn colors_of(player: Option<&str>, record: Option<&Record<'_>>) -> &'static [Color] {
    match player.zip(record).map(|(name, record)| Color::BOTH.map(|color| record.is_player(color, name))) {
        Some([true, true]) => &Color::BOTH,
        Some([false, true]) => &[Color::White],
        _ => &[Color::Black],
    }
}

/// The value of one key. Unknown sorts last.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum KeyValue {
    /// A name, an opening or a word.
    Text(String),
    /// A year, a komi or another number.
    Number(Score),
    /// A month.
    Month(Day),
    /// A board.
    Size(Size),
    /// A rank.
    Rank(Rank),
    /// The record does not say.
    Unknown,
}

impl fmt::Display for KeyValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            KeyValue::Text(text) => text.fmt(f),
            KeyValue::Number(number) => number.fmt(f),
            KeyValue::Month(month) => month.fmt(f),
            KeyValue::Size(size) => size.fmt(f),
            KeyValue::Rank(rank) => rank.fmt(f),
            KeyValue::Unknown => f.write_str("(unknown)"),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Grouping {
    pub keys: Vec<By>,
    /// The moves that make an opening.
    pub depth: usize,
    pub side: Side,
}

impl Grouping {
    /// With a `player`, every game is one of that player's. A key that is repeated counts once.
    pub fn new(asked: &[By], depth: usize, player: Option<&str>) -> Grouping {
        let mut keys = Vec::new();
        for &key in asked {
            if !keys.contains(&key) {
                keys.push(key);
            }
        }
        let side = match player {
            Some(name) => Side::Player(name.to_owned()),
            None if keys.iter().any(|key| key.is_per_player()) => Side::Both,
            None => Side::Black,
        };
        Grouping { keys, depth, side }
    }

    /// The same games and the same player, by one other key.
    pub fn by_other(&self, key: By) -> Grouping {
        Grouping::new(&[key], self.depth, self.side.player())
    }

    /// The key that lists the people in the games: their players, or one player's opponents.
    pub fn players_key(&self) -> By {
        if self.side.player().is_some() { By::Opponent } else { By::Player }
    }

    /// Whether a group is about one player of each game, so that the other's moves are not its own.
    pub fn is_of_one_side(&self) -> bool {
        self.side != Side::Black || self.keys.contains(&By::Rank)
    }

    /// The group of a game, from the side of one player. An unreadable game is unknown in everything.
    pub fn values(&self, record: Option<&Record<'_>>, outcome: Option<Outcome>, side: Color) -> Vec<KeyValue> {
        self.keys
            .iter()
            .map(|&by| record.and_then(|record| self.value(by, record, outcome, side)).unwrap_or(KeyValue::Unknown))
            .collect()
    }

    fn value(&self, by: By, record: &Record<'_>, outcome: Option<Outcome>, side: Color) -> Option<KeyValue> {
        let text = |text: &str| (!text.is_empty()).then(|| KeyValue::Text(text.to_owned()));
        let number = |number: i32| KeyValue::Number(Score::whole(number));
        let day = record.date.as_ref().map(|date| date.first);
        match by {
            By::Player => text(&record.player(side)),
            By::Opponent => text(&record.player(side.opponent())),
            By::Color => text(side.letter()),
            By::Decade => Some(number((day?.year / 10 * 10).into())),
            By::Year => Some(number(day?.year.into())),
            By::Month => day.filter(|day| day.month > 0).map(|day| KeyValue::Month(Day { day: 0, ..day })),
            By::Komi => Some(KeyValue::Number(record.komi?.0)),
            By::Handicap => Some(number(record.handicap.stones as i32)),
            By::Size => Some(KeyValue::Size(record.size)),
            By::Rules => text(record.rules.set.name()),
            By::Rank => record.rank(side).map(KeyValue::Rank),
            By::RankDifference => {
                let upper = if self.side == Side::Black { Color::White } else { side };
                record.rank(upper)?.above(record.rank(upper.opponent())?).map(number)
            }
            By::Event => text(&record.header.text(Id::EV)),
            By::Opening | By::Position => text(&by.first_moves(record, self.depth)?.to_string()),
            By::Ending => text(outcome?.ending()?.name()),
            By::Source => text(record.source?.name()),
        }
    }
}

impl By {
    /// `None` if the key is another, or the game has fewer than `depth` moves.
    pub(crate) fn first_moves(self, record: &Record<'_>, depth: usize) -> Option<FirstMoves> {
        match self {
            _ if record.moves().take(depth).count() < depth => None,
            By::Opening => Some(FirstMoves::in_order(record, depth)),
            By::Position => Some(FirstMoves::in_any_order(record, depth)),
            _ => None,
        }
    }
}
