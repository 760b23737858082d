//! The header fields in which records of one game are compared, and from which one completes another.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::go::{Color, Outcome};
use crate::record::Record;
use crate::record::name::folded;
use crate::record::sgf::Id;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Field {
    Black,
    White,
    Date,
    Result,
    Komi,
    BlackRank,
    WhiteRank,
    Event,
    Round,
    Place,
    Rules,
}

impl Field {
    /// The fields that identify a game. Sources word the others too freely for a difference to mean much.
    pub const MAIN: &[Field] = Field::VARIANTS.split_at(5).0;

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn id(self) -> Id {
        match self {
            Field::Black => Id::PB,
            Field::White => Id::PW,
            Field::Date => Id::DT,
            Field::Result => Id::RE,
            Field::Komi => Id::KM,
            Field::BlackRank => Id::BR,
            Field::WhiteRank => Id::WR,
            Field::Event => Id::EV,
            Field::Round => Id::RO,
            Field::Place => Id::PC,
            Field::Rules => Id::RU,
        }
    }

    /// The value in its standard spelling; empty if it is unknown.
    fn value(self, record: &Record<'_>) -> String {
        let rank = |color| record.rank(color).map_or_else(|| record.rank_text(color), |rank| rank.to_string().into());
        let value: Option<Cow<'_, str>> = match self {
            Field::Black => Some(record.player(Color::Black)),
            Field::White => Some(record.player(Color::White)),
            Field::Date => record.date.as_ref().map(|date| Cow::Borrowed(&*date.text)),
            Field::Result => record.outcome.filter(|&known| known != Outcome::Unknown).map(|it| it.to_string().into()),
            Field::Komi => record.komi.map(|komi| komi.to_string().into()),
            Field::BlackRank => Some(rank(Color::Black)),
            Field::WhiteRank => Some(rank(Color::White)),
            Field::Event | Field::Round | Field::Place | Field::Rules => Some(record.header.text(self.id())),
        };
        value.unwrap_or_default().into_owned()
    }

    fn is_contradiction(self, a: &str, b: &str) -> bool {
        match self {
            _ if a.is_empty() || b.is_empty() => false,
            // A month does not contradict a day in it.
            Field::Date => !a.starts_with(b) && !b.starts_with(a),
            _ => a != b,
        }
    }

    /// The fullest of the known values, unless one contradicts it.
    pub fn agreed<'a>(self, values: impl Iterator<Item = &'a str> + Clone) -> Option<&'a str> {
        let fullest = values.clone().max_by_key(|value| value.len()).filter(|value| !value.is_empty())?;
        values.into_iter().all(|value| !self.is_contradiction(value, fullest)).then_some(fullest)
    }
}

/// The values of [`Field::MAIN`] or of every field.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Values(Vec<String>);

impl Values {
    pub fn of(record: &Record<'_>, fields: &[Field]) -> Values {
        Values(fields.iter().map(|field| field.value(record)).collect())
    }

    /// Empty if it is unknown.
    pub fn get(&self, field: Field) -> &str {
        self.0.get(field as usize).map_or("", String::as_str)
    }

    /// Whether one record gives Black to a player who has White in the other.
    pub fn has_players_swapped(&self, other: &Values) -> bool {
        let is_same = |own: &str, other: &str| !own.is_empty() && folded(own) == folded(other);
        let crosses = |own, rival| is_same(self.get(own), other.get(rival)) && !is_same(self.get(own), other.get(own));
        crosses(Field::Black, Field::White) || crosses(Field::White, Field::Black)
    }

    pub fn conflicts(&self, other: &Values) -> Vec<Field> {
        Field::MAIN.iter().copied().filter(|&field| field.is_contradiction(self.get(field), other.get(field))).collect()
    }
}
