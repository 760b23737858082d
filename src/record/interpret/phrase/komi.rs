//! Komi: `6,5`, `黑贴3又3/4子`, `コミ六目半`, `덤 여섯집 반`, `Reverse, 20p`, `none`.

use nom::Parser;
use nom::character::complete::space0;
use nom::combinator::{all_consuming, opt};

use super::lexeme::{Lexeme, Remarks, lexemes, whole_quantity};
use super::{Quantity, term};
use crate::go::Color;

/// What White receives. `None` unless the text has one quantity, and all of that is understood.
pub fn komi(text: &str) -> Option<Quantity> {
    if is_none(text) {
        return Some(Quantity { hundredths: 0, unit: None });
    }
    // Further on, a hyphen between blanks is a dash.
    let text = text.strip_prefix("- ").map_or_else(|| text.to_owned(), |rest| format!("-{rest}"));
    let komi = [Remarks::Skipped, Remarks::Read].into_iter().find_map(|remarks| amount(lexemes(&text, remarks)))?;
    // A remark may say which way the komi goes, and so may a word that is not understood.
    let all = lexemes(&text, Remarks::Read);
    let is_named = all.iter().any(|lexeme| matches!(lexeme, Lexeme::Komi | Lexeme::Gives));
    if all.iter().any(Lexeme::is_unknown) || komi.may_be_handicap() && !is_named {
        return None;
    }
    Some(if receiver(&all)? == Color::Black { Quantity { hundredths: -komi.hundredths.abs(), ..komi } } else { komi })
}

fn is_none(text: &str) -> bool {
    let noun = || opt(term("komi|贴|貼|贴目|貼目|コミ|덤"));
    let none = term("no|none|nil|without|无|無|無し|不|なし|없음");
    all_consuming((noun(), space0, none, space0, noun())).parse(text).is_ok()
}

fn amount(mut lexemes: Vec<Lexeme>) -> Option<Quantity> {
    let first = lexemes.iter().position(|lexeme| lexeme.quantity().is_some())?;
    let mut sign = 1;
    if let Some(minus @ Lexeme::Minus) = lexemes[..first].last_mut() {
        *minus = Lexeme::Reverse;
        sign = -1;
    }
    let komi = whole_quantity(&lexemes, first)?;
    // Another quantity is the end of a range or another opinion, and a guess would be silent.
    let is_only = lexemes
        .iter()
        .filter_map(Lexeme::quantity)
        .all(|other| other.hundredths_of_points() == komi.hundredths_of_points());
    (is_only && !lexemes.contains(&Lexeme::Label)).then_some(Quantity { hundredths: sign * komi.hundredths, ..komi })
}

/// Who gets the komi. `None` if the text says something about that which is not understood.
fn receiver(lexemes: &[Lexeme]) -> Option<Color> {
    if lexemes.contains(&Lexeme::Reverse) {
        return Some(Color::Black);
    }
    let verb_after = |at: usize| lexemes[at..].iter().find(|lexeme| matches!(lexeme, Lexeme::Gives | Lexeme::Receives));
    let mut receivers = Vec::new();
    for at in 0..lexemes.len() {
        receivers.push(match (&lexemes[..at], &lexemes[at..]) {
            // `Black wins ties` is about something else.
            (_, [Lexeme::Color(_), Lexeme::Wins, ..]) => continue,
            (_, &[Lexeme::Object(color), ..])
            | ([.., Lexeme::To], &[Lexeme::Color(color), ..])
            | ([.., Lexeme::Gives], &[Lexeme::Color(color), Lexeme::Quantity(_), ..]) => color,
            (_, &[Lexeme::Color(color), ..]) => match verb_after(at) {
                Some(Lexeme::Gives) => color.opponent(),
                None if color == Color::Black => return None,
                _ => color,
            },
            _ => continue,
        });
    }
    match receivers.first() {
        Some(&first) => (!receivers.contains(&first.opponent())).then_some(first),
        None => (!lexemes.contains(&Lexeme::Receives)).then_some(Color::White),
    }
}
