//! Checks for game information that is well formed but cannot be right.

use std::sync::LazyLock;
use std::time::{SystemTime, UNIX_EPOCH};

use crate::go::{Color, Score};
use crate::record::diagnostic::{Code, Findings};
use crate::record::sgf::Id;
use crate::record::{Day, Rank, Record};

/// The handful of games that are said to be older are legends. A year before this has a slip in its first digit.
const FIRST_YEAR: u16 = 1000;
/// Allows for time zones, and for counting every month as an average one.
const DAYS_OF_GRACE: f64 = 4.0;
const DAYS_IN_YEAR: f64 = 365.2425;
const SECONDS_IN_DAY: f64 = 86_400.0;
/// Far above any komi in use, and below 45, which is the smallest usual komi without its decimal point.
const MOST_KOMI: i32 = 40;
/// What records put for a player who is not known. Two of these may well be two people.
const PLACEHOLDERS: [&str; 9] = ["unknown", "anonymous", "nn", "n.n.", "guest", "player", "human", "不明", "佚名"];

pub fn check(record: &Record<'_>, findings: &mut Findings) {
    check_date(record, findings);
    check_players(record, findings);
    check_ranks(record, findings);
    check_komi(record, findings);
    check_review(record, findings);
}

fn check_review(record: &Record<'_>, findings: &mut Findings) {
    if record.has_stale_review() {
        let offset = record.review_properties().next().map_or(0, |property| property.offset);
        findings.add(Code::StaleReview, offset, format_args!("the stored review was made for other moves"));
    }
}

fn check_date(record: &Record<'_>, findings: &mut Findings) {
    let Some(day) = record.date.as_ref().map(|date| date.first) else { return };
    let reason = match day {
        _ if day.year < FIRST_YEAR => "is older than any reliable record",
        _ if is_in_future(day) => "is in the future",
        _ => return,
    };
    if let Some(property) = record.header.get(Id::DT) {
        findings.add(Code::ImpossibleDate, property.offset, format_args!("{property} {reason}"));
    }
}

fn is_in_future(day: Day) -> bool {
    /// In days since 1970.
    static TODAY: LazyLock<f64> = LazyLock::new(|| {
        SystemTime::now().duration_since(UNIX_EPOCH).map_or(f64::MAX, |since| since.as_secs_f64() / SECONDS_IN_DAY)
    });
    let years = f64::from(day.year) - 1970.0 + f64::from(day.month.saturating_sub(1)) / 12.0;
    years * DAYS_IN_YEAR + f64::from(day.day) > *TODAY + DAYS_OF_GRACE
}

fn check_players(record: &Record<'_>, findings: &mut Findings) {
    let (Some(black), Some(white)) = (record.header.get(Id::PB), record.header.get(Id::PW)) else { return };
    if record.habits.is_self_play || !black.value().trim_ascii().eq_ignore_ascii_case(white.value().trim_ascii()) {
        return;
    }
    let name = record.player(Color::Black).to_lowercase();
    // Lost characters may have been different ones.
    let is_known = name.contains(char::is_alphanumeric) && !name.contains(char::REPLACEMENT_CHARACTER);
    if is_known && !PLACEHOLDERS.contains(&name.as_str()) {
        findings.add(Code::SamePlayer, white.offset, format_args!("{white} is also the name of Black"));
    }
}

fn check_ranks(record: &Record<'_>, findings: &mut Findings) {
    for property in [Id::BR, Id::WR].into_iter().filter_map(|id| record.header.get(id)) {
        if Rank::is_off_the_scale(property.value()) {
            findings.add(Code::ImpossibleRank, property.offset, format_args!("{property} is no rank that exists"));
        }
    }
}

fn check_komi(record: &Record<'_>, findings: &mut Findings) {
    let Some(komi) = record.komi else { return };
    // Komi that makes up for a handicap, and komi for Black, are agreed freely.
    let is_even = record.handicap.stones == 0 && !record.habits.is_self_play;
    let reason = match komi.0 {
        points if points.abs() > Score::whole(record.size.area() as i32).max(Score::whole(MOST_KOMI)) => {
            "is more than the whole board"
        }
        points if is_even && points > Score::whole(MOST_KOMI) => "is far above any usual komi",
        _ => return,
    };
    if let Some(property) = record.header.get(Id::KM) {
        findings.add(Code::UnlikelyKomi, property.offset, format_args!("{property} {reason}"));
    }
}
