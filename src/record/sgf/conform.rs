//! Whether a value has its property's type, and its standard form if not.
//!
//! The checks and `fix` both ask here, so they cannot disagree.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::{Id, Kind, value};
use crate::go::Size;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Conformity {
    Standard,
    /// Understood; this is how FF[4] writes it.
    Repaired(String),
    Empty,
    Invalid,
}

pub fn conformity(kind: Kind, raw: &str, size: Size) -> Conformity {
    let is_standard = match kind {
        Kind::SimpleText | Kind::Text | Kind::Unknown | Kind::Interpreted | Kind::Move => true,
        Kind::Flag | Kind::Figure | Kind::PointsOrNone if raw.is_empty() => true,
        Kind::Points | Kind::PointsOrNone => value::point(raw).is_some_and(|point| size.contains(point)),
        Kind::Real | Kind::Seconds => value::is_real(raw),
        Kind::Number => value::is_number(raw),
        Kind::Bounded(least, most) => matches!(raw.as_bytes(), [digit] if (b'0' + least..=b'0' + most).contains(digit)),
        Kind::Application => value::compose(raw).is_some_and(|(_, version)| value::compose(version).is_none()),
        _ => false,
    };
    if is_standard {
        return Conformity::Standard;
    }
    match standard_form(kind, raw.trim(), size) {
        Some(standard) if standard == raw => Conformity::Standard,
        Some(standard) => Conformity::Repaired(standard),
        None if raw.trim().is_empty() => Conformity::Empty,
        None => Conformity::Invalid,
    }
    .or_standard_label(kind, raw, size)
}

impl Conformity {
    /// The text of a label may begin or end with a space.
    fn or_standard_label(self, kind: Kind, raw: &str, size: Size) -> Conformity {
        let labels_point =
            |(at, label)| value::point(at).is_some_and(|point| size.contains(point)) && value::compose(label).is_none();
        if kind == Kind::Labels && value::compose(raw).is_some_and(labels_point) { Conformity::Standard } else { self }
    }
}

fn standard_form(kind: Kind, raw: &str, size: Size) -> Option<String> {
    let on_board = |raw: &str| value::rectangle(raw).filter(|rectangle| size.contains(rectangle.bottom_right));
    let point = |raw: &str| on_board(raw).filter(|_| !raw.contains(':')).map(value::write_rectangle);
    match kind {
        Kind::Flag => matches!(raw, "" | "1" | "2").then(String::new),
        Kind::Figure | Kind::PointsOrNone if raw.is_empty() => Some(String::new()),
        // An empty annotation still says that it applies.
        Kind::Bounded(1, 2) if raw.is_empty() => Some("1".to_owned()),
        Kind::Bounded(least, most) => raw.parse().ok().filter(|n| (least..=most).contains(n)).map(|n| n.to_string()),
        Kind::Number => raw.parse::<i64>().ok().map(|number| number.to_string()),
        Kind::Real => real(raw),
        Kind::Seconds => real(raw).or_else(|| seconds(raw)),
        Kind::Color => value::color(raw).map(|color| color.letter().to_owned()),
        Kind::Application => {
            let (name, version) = value::compose(raw).unwrap_or((raw, ""));
            (!raw.is_empty()).then(|| format!("{name}:{}", escape_colons(version)))
        }
        Kind::Figure => {
            let (flags, name) = value::compose(raw).unwrap_or((raw, ""));
            value::is_number(flags.trim()).then(|| format!("{}:{}", flags.trim(), escape_colons(name)))
        }
        Kind::Points | Kind::PointsOrNone => on_board(raw).map(value::write_rectangle),
        Kind::Lines => {
            let (from, to) = value::compose(raw)?;
            Some(format!("{}:{}", point(from)?, point(to).filter(|to| Some(to) != point(from).as_ref())?))
        }
        Kind::Labels => {
            value::compose(raw).and_then(|(at, label)| Some(format!("{}:{}", point(at)?, escape_colons(label))))
        }
        Kind::SimpleText | Kind::Text | Kind::Unknown | Kind::Interpreted | Kind::Move => Some(raw.to_owned()),
    }
}

/// Only the colon between the two halves of a value may be bare.
fn escape_colons(mut half: &str) -> String {
    let mut escaped = String::new();
    while let Some((before, after)) = value::compose(half) {
        escaped.extend([before, "\\:"]);
        half = after;
    }
    escaped + half
}

/// What makes two values of AR or LN the same: an arrow has a direction, and a line has none.
pub fn line_ends(id: Id, raw: &str) -> Option<[[u8; 2]; 2]> {
    let (from, to) = value::compose(raw)?;
    let end = |raw| value::rectangle(raw).map(|area| value::letters(area.top_left));
    let mut ends = [end(from)?, end(to)?];
    if id == Id::LN {
        ends.sort_unstable();
    }
    Some(ends)
}

fn real(raw: &str) -> Option<String> {
    let number: f64 = raw.replace(',', ".").parse().ok()?;
    (number.abs() < 1e15).then(|| number.to_string())
}

/// A time limit in words, such as `3h`, `1 hour 30 min each` or `2시간`.
fn seconds(raw: &str) -> Option<String> {
    static DURATION: LazyLock<Regex> = LazyLock::new(|| {
        let part = |units| format!(r"(?:(\d{{1,6}}(?:\.\d+)?) ?(?:{units}) ?)?");
        let parts =
            ["hours?|hrs?|h|小时|小時|時間|시간", "minutes?|mins?|m|分钟|分|분", "seconds?|secs?|s|秒|초"].map(part);
        Regex::new(&format!("(?i)^{}(?:each)?$", parts.concat())).expect("the pattern is valid")
    });
    let parts = DURATION.captures(raw)?;
    let part = |(index, unit): (usize, f64)| Some(parts.get(index)?.as_str().parse::<f64>().ok()? * unit);
    let total = [(1, 3600.0), (2, 60.0), (3, 1.0)].into_iter().filter_map(part).reduce(|sum, part| sum + part)?;
    Some(total.round().to_string())
}
