//! Ranks: `9th dan`, `4 Dan Professional`, `P9段`, `아마 5단`, `shodan`.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while;
use nom::character::complete::{char, digit1, one_of, space0};
use nom::combinator::{map_opt, not, opt, peek, recognize, value};
use nom::sequence::{preceded, terminated};

use super::number::{counted, whole_number};
use super::{ParsedText, gap, term};

const PROFESSIONAL: &str = "pro|prof|profi|professional|professionnel|职业|職業|專業|专业|専門|プロ|프로|전문";
const AMATEUR: &str = "ama|amateur|业余|業餘|アマ|アマチュア|아마|아마추어";
const ORDINALS: &str = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth";
/// In English, French, Dutch, German, Spanish and Italian.
const ORDINAL_ENDINGS: &str = "st|nd|rd|th|e|er|re|ère|ere|ème|eme|ième|ieme|è|ᵉ|de|ste|te|ter|.|º|°|o|.º";
/// Judan is left out, for it is a title.
const JAPANESE_DANS: &str = "shodan|nidan|sandan|yondan|godan|rokudan|nanadan|hachidan|kudan";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    Kyu,
    Dan,
    Professional,
}

/// The number and the scale that the text starts with, unless a second rank follows: that of a partner, or a rival reading.
pub fn leading_rank(text: &str) -> Option<(i64, Scale)> {
    let rival = (space0, term("or|to|-|/|~|〜|或|至|・|、"), space0, digit1);
    let (rest, rank) = terminated(rank, not(rival)).parse(text).ok()?;
    (!rest.contains('&')).then_some(rank)
}

/// The same for a text that is nothing but a rank.
pub fn only_rank(text: &str) -> Option<(i64, Scale)> {
    // After a name, a P that stands apart is an initial.
    let (rest, rank) = preceded(not(term("p ")), rank).parse(text).ok()?;
    // Servers mark a rank as sure or unsure, and 格 is one that is only lent.
    rest.trim_end_matches(['*', '?', '+', '.', '\'', ')', '格']).is_empty().then_some(rank)
}

fn rank(text: &str) -> ParsedText<'_, (i64, Scale)> {
    let before = alt((terminated(is_professional, gap), value(true, (char('p'), space0, peek(digit1)))));
    let after = preceded(take_while(|c| " -,(".contains(c)), is_professional);
    map_opt((opt(before), grade, opt(after)), |(before, (number, scale), after)| {
        let is_professional = before == Some(true) || after == Some(true);
        match scale {
            None | Some(Scale::Dan) if is_professional => Some((number, Scale::Professional)),
            scale => Some((number, scale?)),
        }
    })
    .parse(text)
}

fn is_professional(text: &str) -> ParsedText<'_, bool> {
    alt((value(true, term(PROFESSIONAL)), value(false, term(AMATEUR)))).parse(text)
}

fn grade(text: &str) -> ParsedText<'_, (i64, Option<Scale>)> {
    // Servers give the way to the next rank as a fraction.
    let fraction = recognize((one_of(".,"), digit1));
    let number = alt((
        terminated(whole_number, opt(alt((fraction, term(ORDINAL_ENDINGS))))),
        counted(ORDINALS),
        value(1, one_of("初초")),
    ));
    let scale = alt((
        value(Scale::Professional, term("p|dp|d p|dpro|danp|danpro|dan p|段p|段 p|단p")),
        value(Scale::Dan, term("d|dan|duan|段|단")),
        value(Scale::Kyu, term("k|kyu|kyū|gup|geup|级|級|급")),
    ));
    let named = counted(JAPANESE_DANS).map(|dan| (dan, Some(Scale::Dan)));
    alt((named, (number, opt(preceded(gap, scale))))).parse(text)
}
