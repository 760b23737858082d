//! Whole numbers, in digits or in words. Chinese numerals are digits in plain text already.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::digit1;
use nom::combinator::{map_opt, opt, peek, verify};
use nom::sequence::{preceded, terminated};

use super::{ParsedText, gap, term};

const ENGLISH: &str = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen|\
                       sixteen|seventeen|eighteen|nineteen";
const ENGLISH_TENS: &str = "ten|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety";
const KOREAN: &str = "한|두|세|네|다섯|여섯|일곱|여덟|아홉";
const KOREAN_TENS: &str = "열|스물|서른|마흔|쉰|예순|일흔|여든|아흔";
const SINO_KOREAN: &str = "일|이|삼|사|오|육|칠|팔|구";
/// No margin, komi or rank has more, and sums of these cannot overflow.
const MOST_DIGITS: usize = 6;

/// The place of a term in its list, from 1.
pub fn counted<'a>(terms: &'static str) -> impl Parser<&'a str, Output = i64, Error = ()> {
    map_opt(term(terms), |found| terms.split('|').zip(1..).find_map(|(term, value)| (term == found).then_some(value)))
}

pub fn digits(text: &str) -> ParsedText<'_, i64> {
    verify(digit1, |digits: &str| digits.len() <= MOST_DIGITS).map_res(str::parse).parse(text)
}

pub fn whole_number(text: &str) -> ParsedText<'_, i64> {
    // These are parts of other words too, so they count only before what they can count.
    let before_counter = terminated(alt((korean, term("両").map(|_| 2))), peek(term("目|子|집| 집|호|목|단|급")));
    alt((digits, english, before_counter)).parse(text)
}

fn english(text: &str) -> ParsedText<'_, i64> {
    let units = preceded(gap, verify(counted(ENGLISH), |&units| units < 10));
    let compound = (counted(ENGLISH_TENS), opt(units)).map(|(tens, units)| 10 * tens + units.unwrap_or(0));
    alt((counted(ENGLISH), compound, term("zero").map(|_| 0))).parse(text)
}

fn korean(text: &str) -> ParsedText<'_, i64> {
    let sum = |(tens, units): (i64, Option<i64>)| 10 * tens + units.unwrap_or(0);
    let sino_tens = terminated(opt(counted(SINO_KOREAN)), term("십")).map(|tens| tens.unwrap_or(1));
    alt((
        (counted(KOREAN_TENS), opt(preceded(gap, counted(KOREAN)))).map(sum),
        term("스무").map(|_| 20),
        counted(KOREAN),
        (sino_tens, opt(counted(SINO_KOREAN))).map(sum),
        counted(SINO_KOREAN),
    ))
    .parse(text)
}
