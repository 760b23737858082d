//! A number of points or stones: `6,5`, `5 1/2`, `2又3/4子`, `3目半`, `반집`, `three and a half points`.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{char, digit1, one_of, space0};
use nom::combinator::{map_opt, not, opt, peek, value, verify};
use nom::sequence::{delimited, preceded, separated_pair, terminated};

use super::number::{digits, whole_number};
use super::{ParsedText, gap, term};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Points,
    /// Each is worth two points.
    Stones,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quantity {
    pub hundredths: i64,
    pub unit: Option<Unit>,
}

impl Quantity {
    pub(super) fn has_fraction(self) -> bool {
        self.hundredths % 100 != 0
    }

    /// Whether it could as well be the number of a move, or the start of a longer quantity.
    pub(super) fn is_bare(self) -> bool {
        self.unit.is_none() && !self.has_fraction()
    }

    pub(super) fn may_be_handicap(self) -> bool {
        self.unit == Some(Unit::Stones) && !self.has_fraction()
    }

    pub(super) fn hundredths_of_points(self) -> i64 {
        if self.unit == Some(Unit::Stones) { 2 * self.hundredths } else { self.hundredths }
    }
}

pub fn quantity(text: &str) -> ParsedText<'_, Quantity> {
    let with_unit = |(hundredths, unit)| Quantity { hundredths, unit };
    alt(((alt((fraction, decimal)), opt(unit_after)).map(with_unit), mixed)).parse(text)
}

/// A whole number and perhaps a fraction. The unit may follow either.
fn mixed(text: &str) -> ParsedText<'_, Quantity> {
    let one = value(1, (term("a"), peek(unit_after)));
    let (rest, (whole, unit)) = (alt((whole_number, one)), opt(unit_after)).parse(text)?;
    let and = (gap, opt(term("and|plus|&|又|有|个|個|と|零|하고")), gap);
    let same_unit = verify(unit_after, |&last| unit.is_none_or(|first| first == last));
    let (rest, part) = opt(preceded(and, (fraction, opt(same_unit)))).parse(rest)?;
    let (fraction, last_unit) = part.unwrap_or_default();
    Ok((rest, Quantity { hundredths: 100 * whole + fraction, unit: unit.or(last_unit) }))
}

/// In hundredths, as [`fraction`] is.
fn decimal(text: &str) -> ParsedText<'_, i64> {
    // Three digits after a comma are the next number.
    let after_comma = preceded(char(','), verify(digit1, |places: &str| places.len() != 3));
    let places = map_opt(alt((preceded(one_of(".点點"), digit1), after_comma)), |places: &str| {
        crate::record::sgf::value::hundredths(&format!("0.{places}"))
    });
    let in_english = preceded((gap, term("point"), gap), term("five")).map(|_| 50);
    let whole = alt((whole_number, value(0, peek(char('.')))));
    let number = (whole, alt((terminated(places, not(term("/|分"))), in_english)));
    number.map(|(whole, part)| 100 * whole + part).parse(text)
}

/// Halves and quarters, which are all that a count can give.
fn fraction(text: &str) -> ParsedText<'_, i64> {
    let slashed = separated_pair(digits, (space0, one_of("/⁄"), space0), digits);
    let inverted = separated_pair(digits, term("分之|分の|분의|분의 "), digits).map(|(below, above)| (above, below));
    let parts = alt((value(2, term("half|半|반")), value(4, term("quarter|quarters|fourth|fourths"))));
    let how_many = terminated(alt((value(1, term("a|one")), value(3, term("three")))), gap);
    let named = (opt(how_many).map(|above| above.unwrap_or(1)), parts);
    map_opt(alt((slashed, inverted, named)), |(above, below)| {
        (above < below && matches!(below, 2 | 4)).then(|| 100 * above / below)
    })
    .parse(text)
}

pub fn unit(text: &str) -> ParsedText<'_, Unit> {
    alt((
        value(Unit::Points, term("point|points|pt|pts|p|moku|mokus|mu|jip|目|点|點|집|호|목")),
        value(Unit::Stones, term("stone|stones|zi|子|个子|個子")),
    ))
    .parse(text)
}

fn unit_after(text: &str) -> ParsedText<'_, Unit> {
    preceded((gap, opt(term("a |of a "))), alt((unit, delimited(char('('), unit, char(')'))))).parse(text)
}
