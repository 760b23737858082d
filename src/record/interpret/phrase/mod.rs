//! The grammar of results, komi and ranks as people write them in English, Chinese, Japanese and Korean.
//!
//! It reads [plain](super::prose::plain) text, and gives a quantity only if it has understood all of it.

pub mod komi;
mod lexeme;
mod number;
mod quantity;
pub mod rank;
pub mod result;

pub use lexeme::has_unknown_words;
pub use quantity::{Quantity, Unit};

use nom::IResult;
use nom::bytes::complete::take_while;

type ParsedText<'a, T> = IResult<&'a str, T, ()>;

/// The longest of some terms with `|` between them. A Latin one must end where a word does.
fn term<'a>(terms: &'static str) -> impl Fn(&'a str) -> ParsedText<'a, &'a str> {
    move |text| {
        let is_letter = |c: char| c.is_ascii_alphabetic();
        let fits = |term: &&str| {
            text.strip_prefix(term).is_some_and(|rest| !(term.ends_with(is_letter) && rest.starts_with(is_letter)))
        };
        // Splitting all the terms would take longer than the rest of a game does.
        let first = text.chars().next().ok_or(nom::Err::Error(()))?;
        let starts = terms.match_indices(first).filter(|&(at, _)| at == 0 || terms[..at].ends_with('|'));
        let candidates = starts.filter_map(|(at, _)| terms[at..].split('|').next());
        let length = candidates.filter(fits).map(str::len).max().ok_or(nom::Err::Error(()))?;
        Ok((&text[length..], &text[..length]))
    }
}

/// Blanks and hyphens, as in `twenty-one` and `9 dan`. There may be none.
fn gap(text: &str) -> ParsedText<'_, &str> {
    take_while(|c| c == ' ' || c == '-')(text)
}
