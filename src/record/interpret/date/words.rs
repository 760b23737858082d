//! Dates as people write them.

use super::super::prose::{self, pattern};
use super::remarks::{date_in, without_remarks};
use super::times::without_times;
use super::{Day, Numeral};

/// A longer range is a game that was adjourned, and to list each of its days would be false.
const MOST_DAYS_IN_RANGE: usize = 4;
/// In Japan. Earlier era dates are lunar.
const FIRST_GREGORIAN_YEAR: u16 = 1873;
const LONG_RANGE: &str = "does not say on which days between its first and last there was play";
const OTHER_NUMBER: &str = "has a number that may be no part of the date";

/// The days that are certain, and the doubt if there is one.
#[derive(Default)]
pub struct DateReading {
    pub days: Vec<Day>,
    pub doubt: Option<&'static str>,
}

impl DateReading {
    fn doubtful(day: Option<Day>, doubt: &'static str) -> DateReading {
        DateReading { days: day.into_iter().collect(), doubt: Some(doubt) }
    }

    /// Adds a day, and the days up to it if `separator` makes it the end of a range.
    fn push(&mut self, separator: &str, day: Day) {
        let is_range = pattern!(r"\.\.|-|[~〜…至到]|から|부터|\b(to|till|until|through|thru)\b").is_match(separator);
        let is_listed = |last: &Day| {
            pattern!(r"[,;/&、・·和及と]|\band\b").is_match(separator) || separator == "." && last.next() == Some(day)
        };
        if self.doubt == Some(OTHER_NUMBER) || !is_range && !self.days.last().is_none_or(is_listed) {
            self.doubt = Some(OTHER_NUMBER);
            return;
        }
        let Some(&start) = self.days.last().filter(|&&start| is_range && start != day) else {
            self.days.push(day);
            return;
        };
        let later = std::iter::successors(start.next(), |day| day.next()).take(MOST_DAYS_IN_RANGE - 1);
        match later.clone().position(|later| later == day) {
            Some(between) => self.days.extend(later.take(between + 1)),
            None if day < start => self.doubt = Some("ends before it starts"),
            None => {
                self.days.push(day);
                self.doubt = Some(LONG_RANGE);
            }
        }
    }
}

/// A number in a date, with the text between it and the number before.
#[derive(Clone, Copy)]
struct Part<'a> {
    number: Numeral,
    separator: &'a str,
}

fn parts(text: &str) -> Option<Vec<Part<'_>>> {
    let mut end = 0;
    let part = |found: regex_lite::Match<'_>| {
        let separator = text[std::mem::replace(&mut end, found.end())..found.start()].trim();
        Some(Part { number: Numeral::parse(found.as_str().as_bytes())?, separator })
    };
    pattern!(r"\d+").find_iter(text).map(part).collect()
}

pub fn read(raw: &str) -> Option<DateReading> {
    let plain = prose::plain(raw);
    if pattern!(r"^(\?+|-+|none|unknown|不明|不详|0+([-/.]0+)*)$").is_match(&plain) {
        return Some(DateReading::default());
    }
    let text = with_western_year(&without_times(&without_remarks(&plain)));
    if pattern!(r"\d0('?s\b|年代|년대)|\b(or|before|after)\b|[以之][前后後降]|이[전후]|^[<>]").is_match(&text)
    {
        return Some(DateReading::doubtful(None, "names no single date"));
    }
    let text = pattern!(r"\b(\d{4})(\d\d)(\d\d)\b").replace_all(&text, "$1-$2-$3");
    let date = date_in(&text).unwrap_or(&text);
    let mut reading = of_numbers(&pattern!(r"\s*[年月년월]\s*(\d)").replace_all(date, "-$1"))?;
    let Some(first) = reading.days.first() else { return Some(reading) };
    let year = Day::new(first.year.into(), 0, 0);
    let digits = |text: &str| text.bytes().filter(u8::is_ascii_digit).count();
    let has_only_seasons =
        pattern!(r"^([^a-z\x80-\x{10FFFF}]|[年년至到〜…、春夏秋冬]|to|spring|summer|autumn|fall|winter)*$");
    if pattern!(r"\bca?\b|circa|approx|about|around|\?|\+$|^[~〜]|[约約頃]|ごろ|左右|前[后後]|[년월일] ?(경|쯤)( |$)")
        .is_match(&text)
    {
        return Some(DateReading::doubtful(year, "is only approximate"));
    } else if first.year < FIRST_GREGORIAN_YEAR && pattern!(r"明治.*月|\)\s*\d+月").is_match(&plain) {
        return Some(DateReading::doubtful(year, "may be in the lunar calendar"));
    } else if digits(date) < digits(&text) {
        reading.doubt.get_or_insert(OTHER_NUMBER);
    } else if first.month == 0 && !has_only_seasons.is_match(&text) {
        reading.doubt.get_or_insert("has words that may change what the year means");
    }
    Some(reading)
}

fn of_numbers(text: &str) -> Option<DateReading> {
    let parts = parts(text)?;
    let year_at = parts.iter().position(|part| part.number.digits == 4);
    let year = year_at.and_then(|at| Day::new(parts[at].number.value, 0, 0));
    if let Some(reading) = two_days_with_the_year_last(text) {
        return Some(reading);
    }
    let months: Vec<_> = pattern!(r"[a-z]{3,}").find_iter(text).filter_map(|word| month_named(word.as_str())).collect();
    let short: Vec<_> = parts.iter().copied().filter(|part| part.number.digits <= 2).collect();
    match (&months[..], &parts[..]) {
        // A word after these is no month, although `Junior` starts as one does.
        _ if pattern!(r"^\d{4}[-/.]\d\d?[-/.]\d").is_match(text) => year_first(&parts),
        (&[month], _) if pattern!(r"[a-z].*\d{4}.*\d").is_match(text) => {
            let before_year = in_month(year?, month, &parts[..year_at?])?;
            Some(DateReading { doubt: Some(OTHER_NUMBER), ..before_year })
        }
        (&[month], _) => in_month(year?, month, &short),
        ([_, ..], _) => across_months(text, year?).or(Some(DateReading::doubtful(year, "spans several months"))),
        (_, [first, ..]) if first.number.digits == 4 => year_first(&parts),
        (_, [.., last]) if last.number.digits == 4 => year_last(year?, &short),
        (_, [_, _, _]) if short.len() == 3 => Some(DateReading::doubtful(None, "has no four-digit year")),
        _ => None,
    }
}

/// `14.03.2021 - 15.03.2021`, `31 March 2021 to 1 April 2021`.
fn two_days_with_the_year_last(text: &str) -> Option<DateReading> {
    let form = pattern!(r"^(\D*\d\d?\D.*?\d{4})((\D+)\d\d?\D.*\d{4}\D*)$").captures(text)?;
    let mut reading = DateReading::default();
    for (separator, date) in [("", &form[1]), (&form[3], &form[2])] {
        let DateReading { days, doubt: None } = read(date)? else { return None };
        let [day] = days[..] else { return None };
        reading.push(separator, day);
    }
    Some(reading)
}

/// From 1.
fn month_named(word: &str) -> Option<u32> {
    "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
        .split('|')
        .zip(1..)
        .find_map(|(name, month)| word.starts_with(name).then_some(month))
}

/// `31 March - 1 April 1962`, `March 30, 31 and April 2, 1962`, `March - April 1962`: named months and one year.
fn across_months(text: &str, year: Day) -> Option<DateReading> {
    let mut months = Vec::new();
    // Each with how many months are named before it.
    let mut days = Vec::new();
    let mut years = 0;
    let mut separator = "";
    let mut end = 0;
    for word in
        pattern!(r"\d+(st|nd|rd|th)?|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?").find_iter(text)
    {
        let before = text[std::mem::replace(&mut end, word.end())..word.start()].trim();
        separator = if matches!(before, "" | "of" | "de") { separator } else { before };
        let digits = word.as_str().trim_end_matches(|c: char| !c.is_ascii_digit());
        match Numeral::parse(digits.as_bytes()) {
            None => months.push((month_named(word.as_str())?, separator)),
            Some(Numeral { digits: 4, .. }) => years += 1,
            Some(number) => days.push((months.len(), Part { number, separator: std::mem::take(&mut separator) })),
        }
    }
    let are_days_first = days.first().is_some_and(|&(months_before, _)| months_before == 0);
    let mut listed = Vec::new();
    for &(months_before, Part { number, separator }) in &days {
        listed.push((months.get(months_before - usize::from(!are_days_first))?.0, number.value, separator));
    }
    if days.is_empty() {
        listed.extend(months.iter().map(|&(month, separator)| (month, 0, separator)));
    }
    let has_each_month = months.iter().all(|&(month, _)| listed.iter().any(|&(listed, ..)| listed == month));
    let last_month = listed.last().filter(|_| years == 1 && has_each_month)?.0;
    // The year stands at the end, so a December before its January is of the year before.
    let is_new_year = listed[0].0 == 12 && last_month == 1 && pattern!(r"\d{4}\W*$").is_match(text);
    let mut reading = DateReading::default();
    for (month, day, separator) in listed {
        let year = u32::from(year.year) - u32::from(is_new_year && month == 12);
        reading.push(separator, Day::new(year, month, day)?);
    }
    Some(reading).filter(|reading| reading.days.is_sorted() && reading.doubt.is_none_or(|doubt| doubt == LONG_RANGE))
}

/// These days of one month, or the month itself if there are none.
fn in_month(year: Day, month: u32, days: &[Part<'_>]) -> Option<DateReading> {
    let mut reading = DateReading::default();
    for day in days {
        reading.push(day.separator, Day::new(year.year.into(), month, day.number.value)?);
    }
    // Any of the numbers may be the one that is no day.
    if days.is_empty() || reading.doubt == Some(OTHER_NUMBER) {
        reading.days = vec![Day::new(year.year.into(), month, 0)?];
    }
    Some(reading)
}

/// `10-11.01.2002`, `12/25/2001`: the numbers that come before the year.
fn year_last(year: Day, before: &[Part<'_>]) -> Option<DateReading> {
    let may_be_month = |part: Part<'_>| part.number.value <= 12;
    match *before {
        [first, second] if may_be_month(first) && may_be_month(second) && first.number.value != second.number.value => {
            Some(DateReading::doubtful(Some(year), "may have the day or the month first"))
        }
        [month, day] if !may_be_month(day) => in_month(year, month.number.value, &[day]),
        [a, b, c, d] if let Some(reading) = over_month_end(year, [a, b, c, d]) => Some(reading),
        // Two whole dates, whose months must not be taken for days.
        [_, first_month, .., month] if first_month.separator == month.separator && before.len() > 3 => {
            Some(DateReading::doubtful(Some(year), "names several dates with the year last"))
        }
        [ref days @ .., month] => in_month(year, month.number.value, days),
        [] => None,
    }
}

/// `31.03-01.04.1962` and `3/31-4/1/1962`, where the first day cannot be a month.
fn over_month_end(year: Day, parts: [Part<'_>; 4]) -> Option<DateReading> {
    let [first_day, first_month, day, month] = match parts.map(|part| part.number.value) {
        [(13..), ..] => [0, 1, 2, 3],
        [_, (13..), ..] => [1, 0, 3, 2],
        _ => return None,
    }
    .map(|index| parts[index].number.value);
    let between = parts[2].separator;
    if parts[1].separator != parts[3].separator || between == parts[1].separator || month != first_month + 1 {
        return None;
    }
    let mut reading = DateReading::default();
    reading.push("", Day::new(year.year.into(), first_month, first_day)?);
    reading.push(between, Day::new(year.year.into(), month, day)?);
    Some(reading)
}

/// `2001/2/3`, `2001.02.03-04`, `1961-08-00`: the first separator joins parts, and any other may start a new day.
fn year_first(parts: &[Part<'_>]) -> Option<DateReading> {
    let mut reading = DateReading::default();
    let mut start = 0;
    for end in 1..=parts.len() {
        let goes_on = |next: &Part<'_>| next.separator == parts[1].separator && next.number.digits != 4;
        if end - start < 3 && parts.get(end).is_some_and(goes_on) {
            continue;
        }
        let numbers: Vec<_> = parts[start..end].iter().map(|part| part.number).collect();
        let day = match reading.days.last() {
            None => Day::from_parts(&numbers),
            // `1930-12-30..01-02` ends in the next year.
            Some(&last) if last.month == 12 && numbers.len() == 2 && numbers[0].value == 1 => {
                Day { year: last.year + 1, ..last }.followed_by(&numbers)
            }
            Some(&last) if last.month == 0 && numbers.len() == 2 => Day { month: 1, ..last }.followed_by(&numbers),
            Some(&last) if last.month > 0 && numbers.len() == 1 => {
                last.followed_by(&numbers).filter(|&day| day >= last && day.month > 0)
            }
            Some(&last) => last.followed_by(&numbers),
        };
        let Some(day) = day else {
            return (start > 0).then_some(DateReading { doubt: Some(OTHER_NUMBER), ..reading });
        };
        reading.push(parts[start].separator, day);
        start = end;
    }
    Some(reading)
}

/// A western year just before that of an era is the same one.
fn with_western_year(text: &str) -> String {
    let era = pattern!(r"(?:\d{4}年?\s*)?(明治|大正|昭和|平成|令和|民[国國])\s*(\d{1,3}|元)");
    let western = |parts: &regex_lite::Captures<'_>| {
        let before = match &parts[1] {
            "明治" => 1867,
            "昭和" => 1925,
            "平成" => 1988,
            "令和" => 2018,
            _ => 1911,
        };
        (before + parts[2].parse().unwrap_or(1)).to_string()
    };
    era.replace_all(text, western).into_owned()
}
