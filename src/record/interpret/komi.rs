//! KM, in points, stones, hundredths or words.

use super::phrase::{self, Quantity, Unit};
use super::source::ZeroKomi;
use super::{Habits, Handicap, HeaderProperties, Provenance, prose};
use crate::go::{Counting, Komi, Rules, Score};
use crate::record::diagnostic::{Code, Findings, Severity};
use crate::record::sgf::{Id, Property, value};

#[derive(Clone, Copy, Debug, Default)]
pub struct KomiReading {
    pub value: Option<Komi>,
    pub assumed: bool,
    /// The game may have had another komi.
    pub is_doubted: bool,
    /// The record counts in stones, so its margin may too.
    pub in_stones: bool,
}

pub fn read(
    header: &HeaderProperties<'_>,
    habits: &Habits,
    provenance: &Provenance,
    handicap: &Handicap,
    rules: Option<Rules>,
    findings: &mut Findings,
) -> KomiReading {
    let Some(property) = header.get(Id::KM) else {
        // An old program stored half points under its own key.
        let halves = header.get(Id::KI).and_then(|property| property.value().trim().parse::<i16>().ok());
        return KomiReading {
            value: halves.map(|halves| Komi(Score::halves(halves.into()))),
            ..KomiReading::default()
        };
    };
    let standard = value::hundredths(property.value()).map(|hundredths| Quantity { hundredths, unit: None });
    let in_words = || phrase::komi::komi(&prose::plain(property.value()));
    let Some((written, komi, in_stones)) = standard.or_else(in_words).and_then(|written| {
        let (komi, in_stones) = in_points(written, habits)?;
        Some((written, komi, in_stones))
    }) else {
        findings.add(Code::BadKomi, property.offset, format_args!("{property} is not understood; komi is unknown"));
        return KomiReading::default();
    };
    if Score::from_hundredths(written.hundredths) != Some(komi.0) {
        findings.add(Code::ScaledKomi, property.offset, format_args!("{property} is read as {komi} points"));
    } else if standard.is_none() {
        findings.add(Code::NonstandardKomi, property.offset, format_args!("{property} is read as {komi}"));
    }
    let reading = KomiReading { value: Some(komi), in_stones, ..KomiReading::default() };
    if provenance.assumed_komi == Some(komi) || provenance.doubted_komi == Some(komi) {
        let assumed = provenance.assumed_komi == Some(komi);
        let state = if assumed { "assumed" } else { "in doubt" };
        let message = format_args!("{property} was {state} when the record was rewritten");
        findings.add_as(Severity::Note, Code::AssumedKomi, property.offset, message);
        return KomiReading { assumed, is_doubted: true, ..reading };
    }
    doubt(property, habits, handicap, rules, findings, reading).unwrap_or(reading)
}

/// Reports a komi that Fox is known to misstate, and returns the reading that follows.
fn doubt(
    property: Property<'_>,
    habits: &Habits,
    handicap: &Handicap,
    rules: Option<Rules>,
    findings: &mut Findings,
    reading: KomiReading,
) -> Option<KomiReading> {
    let komi = reading.value?;
    if handicap.stated.is_some_and(|stones| stones > 0) {
        return None;
    }
    let at = property.offset;
    let doubted = KomiReading { is_doubted: true, ..reading };
    if handicap.as_moves > 0 && komi.0 > Score::whole(1) {
        findings.add(Code::AssumedKomi, at, format_args!("komi {komi} is kept, but a handicap game may have had none"));
        return Some(doubted);
    } else if komi.0 != Score::ZERO || handicap.stones > 0 {
        return None;
    }
    match habits.zero_komi {
        ZeroKomi::NoKomi => None,
        ZeroKomi::Doubtful => {
            let message = format_args!("{property} is kept, but if this is from Fox the game had komi");
            findings.add(Code::AssumedKomi, at, message);
            Some(doubted)
        }
        ZeroKomi::Usual => {
            let usual = usual(rules);
            findings.add(
                Code::AssumedKomi,
                at,
                format_args!("Fox writes {property} in even games; {usual} is assumed"),
            );
            Some(KomiReading { value: Some(usual), assumed: true, ..doubted })
        }
    }
}

/// Of an even game.
pub fn usual(rules: Option<Rules>) -> Komi {
    let is_area = rules.is_some_and(|rules| rules.counting == Counting::Area);
    Komi(Score::halves(if is_area { 15 } else { 13 }))
}

/// The komi, and whether it was written in stones.
fn in_points(written: Quantity, habits: &Habits) -> Option<(Komi, bool)> {
    let whole = (written.hundredths % 100 == 0).then_some(written.hundredths / 100);
    let (hundredths, in_stones) = match whole {
        Some(stones @ (275 | 325 | 350 | 375)) => (stones, true),
        Some(points @ (450 | 550 | 650 | 700 | 750)) => (points, false),
        // 2 3/4 without its space and slash.
        Some(234) => (275, true),
        Some(scaled) if scaled.abs() >= 25 && scaled % 25 == 0 && habits.scales_komi => (scaled, false),
        _ => (written.hundredths, written.unit == Some(Unit::Stones)),
    };
    let amount = Score::from_hundredths(hundredths)?;
    let in_stones = in_stones || amount.has_quarter();
    Some((Komi(if in_stones { amount.stones_to_points() } else { amount }), in_stones))
}
