//! The types that a cell can hold.

use std::borrow::Cow;
use std::fmt::{Display, Write};

use arrayvec::ArrayString;

use super::ColumnType;
use crate::go::{Color, Komi, Outcome, Score, Size};
use crate::record::Day;

/// What is in a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value<'a> {
    /// An empty cell.
    Unknown,
    /// May come from a record, so CSV guards it.
    Text(&'a str),
    /// Text that no spreadsheet would run and that needs no quotes.
    Word(&'a str),
    /// A whole number.
    Integer(i64),
    /// Any other number.
    Decimal(f64),
    /// True or false.
    Boolean(bool),
}

impl<'a> Value<'a> {
    /// Empty text is unknown.
    pub(crate) fn text(text: &'a str) -> Value<'a> {
        if text.is_empty() { Value::Unknown } else { Value::Text(text) }
    }
}

/// A type that a column can have.
pub trait Cell {
    const TYPE: ColumnType;

    /// Calls `take` once. It is a call and not a result so that the text can lie on the stack.
    fn give(&self, take: &mut impl FnMut(Value<'_>));
}

impl<T: Cell> Cell for Option<T> {
    const TYPE: ColumnType = T::TYPE;

    #[inline(always)]
    fn give(&self, take: &mut impl FnMut(Value<'_>)) {
        match self {
            Some(cell) => cell.give(take),
            None => take(Value::Unknown),
        }
    }
}

macro_rules! cells {
    ($($kind:ty => $column:ident, |$cell:ident| $value:expr;)*) => {$(
        impl Cell for $kind {
            const TYPE: ColumnType = ColumnType::$column;

            #[inline(always)]
            fn give(&self, take: &mut impl FnMut(Value<'_>)) {
                let $cell = self;
                take($value)
            }
        }
    )*};
}

cells! {
    &str => Text, |text| Value::text(text);
    Cow<'_, str> => Text, |text| Value::text(text);
    String => Text, |text| Value::text(text);
    FileName<'_> => Text, |name| if name.0 == "-" { Value::Word("-") } else { Value::text(name.0) };
    Verbatim<'_> => Text, |text| if crate::record::sgf::value::is_real(&text.0) { Value::Word(&text.0) } else { Value::text(&text.0) };
    Color => Text, |color| Value::Word(color.letter());
    Outcome => Text, |outcome| Value::Word(&short(outcome));
    Size => Text, |size| Value::Word(&short(size));
    Day => Date, |day| Value::Word(&short(day));
    bool => Boolean, |truth| Value::Boolean(*truth);
    u8 => Integer, |number| Value::Integer(i64::from(*number));
    u16 => Integer, |number| Value::Integer(i64::from(*number));
    u32 => Integer, |number| Value::Integer(i64::from(*number));
    u64 => Integer, |number| Value::Integer(*number as i64);
    Number => Decimal, |number| Value::Decimal(number.0);
    Score => Decimal, |score| Value::Decimal(score.to_f64());
    Komi => Decimal, |komi| Value::Decimal(komi.0.to_f64());
}

/// The name of an input. Standard input keeps its `-`, which is no formula.
#[derive(Clone, Copy, Debug, Default)]
pub struct FileName<'a>(pub &'a str);

/// A record's text that is often a number. A negative one is no formula.
#[derive(Clone, Debug, Default)]
pub struct Verbatim<'a>(pub Cow<'a, str>);

/// One of our own values that displays as a short word, such as a rank.
#[derive(Clone, Copy, Debug)]
pub struct Word<T>(pub T);

impl<T: Display> Cell for Word<T> {
    const TYPE: ColumnType = ColumnType::Text;

    fn give(&self, take: &mut impl FnMut(Value<'_>)) {
        take(Value::Word(&short(&self.0)))
    }
}

/// A cell of a column of dates, as Parquet and Arrow hold it.
///
/// # Panics
///
/// If it is no day.
pub fn days_since_1970(cell: &str) -> i32 {
    const DAYS_FROM_MARCH_OF_YEAR_0: i32 = 719_468;
    let Day { year, month, day } = cell.parse().expect("a column of dates holds days");
    // Counted from March, a year ends with its leap day.
    let (year, month) = if month < 3 { (i32::from(year) - 1, month + 9) } else { (year.into(), month - 3) };
    let before_year = 365 * year + year / 4 - year / 100 + year / 400;
    before_year + (153 * i32::from(month) + 2) / 5 + i32::from(day) - 1 - DAYS_FROM_MARCH_OF_YEAR_0
}

/// Formats on the stack, for a table may have millions of rows.
fn short(value: &dyn Display) -> ArrayString<48> {
    let mut text = ArrayString::new();
    write!(text, "{value}").expect("a word is short");
    text
}

/// A number that is written without trailing zeros.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number(pub f64);

impl Number {
    /// A rate from 0 to 1 is given to a hundredth of a percent.
    pub(crate) fn rate(rate: f64) -> Number {
        Number::rounded(rate, 4)
    }

    pub(crate) fn rounded(value: f64, places: i32) -> Number {
        let scale = 10f64.powi(places);
        Number((value * scale).round() / scale)
    }
}
