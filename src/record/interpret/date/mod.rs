//! DT, in the standard form or as people write dates.

mod remarks;
mod times;
mod words;

use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt;
use std::str::FromStr;

use crate::record::diagnostic::{Code, Findings};
use crate::record::sgf::Property;

/// A day, a month or a year. What is unknown is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Day {
    /// From 1.
    pub year: u16,
    /// From 1 for January.
    pub month: u8,
    /// From 1.
    pub day: u8,
}

impl Day {
    fn new(year: u32, month: u32, day: u32) -> Option<Day> {
        let length = match month {
            0 => 0,
            2 => 28 + u32::from(year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400))),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        ((1..=9999).contains(&year) && month <= 12 && day <= length).then_some(Day {
            year: year as u16,
            month: month as u8,
            day: day as u8,
        })
    }

    /// A value that no day of this month or year comes after.
    pub(crate) fn latest(self) -> Day {
        let or_last = |part: u8| if part == 0 { u8::MAX } else { part };
        Day { month: or_last(self.month), day: or_last(self.day), ..self }
    }

    /// The day that a later item of a list stands for, given the one before it.
    fn followed_by(self, parts: &[Numeral]) -> Option<Day> {
        let year = u32::from(self.year);
        let month = u32::from(self.month);
        match *parts {
            [first, ..] if first.digits == 4 => Day::from_parts(parts),
            [month, day] if self.month > 0 => Day::new(year, month.value, day.value),
            [day] if self.day > 0 => Day::new(year, month, day.value),
            [month] if self.month > 0 => Day::new(year, month.value, 0),
            _ => None,
        }
    }

    /// The next day, month or year, whichever this is.
    fn next(self) -> Option<Day> {
        let year = u32::from(self.year);
        let month = u32::from(self.month);
        let first_day = u32::from(self.day > 0);
        let next_day = Day::new(year, month, u32::from(self.day) + 1).filter(|_| self.day > 0);
        let next_month = || Day::new(year, month + 1, first_day).filter(|_| month > 0);
        next_day.or_else(next_month).or_else(|| Day::new(year + 1, u32::from(month > 0), first_day))
    }

    fn from_parts(parts: &[Numeral]) -> Option<Day> {
        let part = |index: usize| parts.get(index).map_or(0, |number| number.value);
        Day::new(part(0), part(1), part(2)).filter(|_| parts.len() <= 3 && parts[0].digits == 4)
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}", self.year)?;
        [self.month, self.day].into_iter().filter(|&part| part > 0).try_for_each(|part| write!(f, "-{part:02}"))
    }
}

impl FromStr for Day {
    type Err = String;

    fn from_str(text: &str) -> Result<Day, String> {
        standard(text).ok_or_else(|| format!("`{text}` is not a date such as 2021, 2021-03 or 2021-03-14"))
    }
}

/// When a game was played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Date<'a> {
    /// In SGF form, which may list several days.
    pub text: Cow<'a, str>,
    pub first: Day,
}

#[derive(Clone, Copy, Debug)]
struct Numeral {
    value: u32,
    digits: usize,
}

impl Numeral {
    fn parse(digits: &[u8]) -> Option<Numeral> {
        let is_number = (1..=8).contains(&digits.len()) && digits.iter().all(u8::is_ascii_digit);
        let value = || digits.iter().fold(0, |value, digit| value * 10 + u32::from(digit - b'0'));
        is_number.then(|| Numeral { value: value(), digits: digits.len() })
    }
}

pub fn read<'a>(property: Property<'a>, findings: &mut Findings) -> Option<Date<'a>> {
    let raw = property.value();
    if let Some(first) = standard(raw) {
        return Some(Date { text: raw.into(), first });
    }
    let listed = listed(raw).collect::<Option<_>>().map(|days| words::DateReading { days, doubt: None });
    let Some(words::DateReading { mut days, doubt }) = listed.or_else(|| words::read(raw)) else {
        findings.add(Code::BadDate, property.offset, format_args!("{property} is not a date"));
        return None;
    };
    let mut seen = HashSet::new();
    days.retain(|&day| seen.insert(day));
    let text = write(&days);
    let kept = if days.is_empty() { "unknown" } else { &text };
    match doubt {
        Some(doubt) => {
            findings.add(Code::AmbiguousDate, property.offset, format_args!("{property} {doubt}; read as {kept}"))
        }
        None => findings.add(Code::NonstandardDate, property.offset, format_args!("{property} is read as {kept}")),
    }
    Some(Date { first: *days.first()?, text: text.into() })
}

/// The first day of a date in the standard form, which has no day twice.
pub fn standard(raw: &str) -> Option<Day> {
    let mut days = listed(raw);
    let first = days.next()??;
    let mut later = HashSet::new();
    days.all(|day| day.is_some_and(|day| day != first && later.insert(day))).then_some(first)
}

/// The day for each item between commas; `None` for one that is not in the standard form.
fn listed(raw: &str) -> impl Iterator<Item = Option<Day>> {
    let mut last: Option<Day> = None;
    raw.as_bytes().split(|&byte| byte == b',').map(move |item| {
        let mut parts = [Numeral { value: 0, digits: 0 }; 3];
        let mut count = 0;
        for part in item.split(|&byte| byte == b'-') {
            let is_padded =
                |number: &Numeral| number.value > 0 && (number.digits == 2 || number.digits == 4 && count == 0);
            *parts.get_mut(count)? = Numeral::parse(part).filter(is_padded)?;
            count += 1;
        }
        last = match last {
            Some(last) => last.followed_by(&parts[..count]),
            None => Day::from_parts(&parts[..count]),
        };
        last
    })
}

/// The shortest standard form.
fn write(days: &[Day]) -> String {
    let item = |(index, day): (usize, &Day)| {
        let shared = match days[..index].last() {
            Some(last)
                if last.year != day.year || (last.day > 0) != (day.day > 0) || last.month.min(day.month) == 0 =>
            {
                0
            }
            Some(last) if day.day > 0 && last.month == day.month => "YYYY-MM-".len(),
            Some(_) => "YYYY-".len(),
            None => 0,
        };
        day.to_string()[shared..].to_owned()
    };
    days.iter().enumerate().map(item).collect::<Vec<_>>().join(",")
}
