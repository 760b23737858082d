//! Who won, and how: `White resigns`, `黑胜2又3/4子`, `コミ6目半 白3目半勝ち`, `226수 백불계승`.

use super::lexeme::{Lexeme, Remarks, lexemes, whole_quantity};
use super::{Quantity, Unit};
use crate::go::{Color, Size, Victory};

/// What a phrase says of how the game was won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    Margin(Quantity),
    /// Any but a count.
    Way(Victory),
    /// A part of the margin is not understood, or two quantities compete.
    UnclearMargin,
}

/// `None` if the text names no winner, or two.
pub fn win(text: &str, size: Size, handicap: Option<i64>) -> Option<(Color, Manner)> {
    let read = |remarks| {
        let mut lexemes = lexemes(text, remarks);
        lexemes.retain(|lexeme| !matches!(lexeme, Lexeme::Object(_)));
        let lexemes = without_other_wins(without_other_quantities(lexemes, size, handicap))?;
        Some((winner(&lexemes)?, manner(&lexemes)))
    };
    match read(Remarks::Skipped) {
        // A remark may say how, as in `White wins (Black resigned)`. It must be understood whole.
        Some((winner, Manner::Way(Victory::Unspecified))) => {
            let all = lexemes(text, Remarks::Read);
            let outside = lexemes(text, Remarks::Skipped);
            let unknown = |lexemes: &[Lexeme]| lexemes.iter().filter(|lexeme| lexeme.is_unknown()).count();
            let says_how = |&(same, manner): &(Color, Manner)| {
                let has_number = all.iter().any(|lexeme| lexeme.quantity().is_some());
                same == winner
                    && unknown(&all) == unknown(&outside)
                    && has_number == matches!(manner, Manner::Margin(_))
            };
            read(Remarks::Read).filter(says_how).or(Some((winner, Manner::Way(Victory::Unspecified))))
        }
        other => other.or_else(|| read(Remarks::Read)),
    }
}

/// Marks the quantities that are not the margin: a komi, a handicap, a penalty, a total of stones, or one of Fox's codes.
fn without_other_quantities(mut lexemes: Vec<Lexeme>, size: Size, handicap: Option<i64>) -> Vec<Lexeme> {
    for at in 0..lexemes.len() {
        let Lexeme::Quantity(quantity) = lexemes[at] else { continue };
        // Fox writes 0.0, 0.02 and 0.03.
        let is_code = quantity.hundredths < 10 && whole_quantity(&lexemes, at).is_some();
        // The winner holds about half the board, and nobody wins by as much.
        let is_total = quantity.unit == Some(Unit::Stones) && quantity.hundredths > 45 * size.area() as i64;
        let is_beside_verb = is_beside_verb(&lexemes, at);
        let is_handicap =
            quantity.may_be_handicap() && (!is_beside_verb || handicap == Some(quantity.hundredths / 100));
        if follows_label(&lexemes, at) || is_code {
            lexemes[at] = Lexeme::OtherCount;
        } else if precedes_label(&lexemes, at) {
            lexemes[at] = if is_beside_verb { Lexeme::Doubtful } else { Lexeme::OtherCount };
        } else if is_total || is_handicap {
            lexemes[at] = Lexeme::Doubtful;
        }
    }
    lexemes
}

fn is_label(lexeme: &Lexeme) -> bool {
    matches!(lexeme, Lexeme::Komi | Lexeme::Gives | Lexeme::Receives | Lexeme::Label)
}

fn follows_label(lexemes: &[Lexeme], at: usize) -> bool {
    match &lexemes[..at] {
        [.., label] | [.., label, Lexeme::Punctuation] if is_label(label) => true,
        // `贴白6目半`, but not `コミ出し 白3目半勝ち`.
        [.., Lexeme::Gives, Lexeme::Color(_)] => !lexemes.get(at + 1).is_some_and(is_verb),
        _ => false,
    }
}

/// As in `6.5 komi`, where the label has no number of its own.
fn precedes_label(lexemes: &[Lexeme], at: usize) -> bool {
    match &lexemes[at + 1..] {
        [_, Lexeme::Quantity(_) | Lexeme::OtherCount, ..] => false,
        [Lexeme::Gives, Lexeme::Color(_), Lexeme::Quantity(_), rest @ ..] => rest.first().is_some_and(is_verb),
        after => after.first().is_some_and(is_label),
    }
}

/// Leaves out the win of a ko, and a win that the clause with the margin or the way contradicts. `None` if two winners
/// are left.
fn without_other_wins(mut lexemes: Vec<Lexeme>) -> Option<Vec<Lexeme>> {
    for at in 0..lexemes.len() {
        let is_of_ko = lexemes[..at].last() == Some(&Lexeme::Ko) || lexemes.get(at + 1) == Some(&Lexeme::Ko);
        if matches!(lexemes[at], Lexeme::Wins | Lexeme::Loses) && is_of_ko && !says_how(&lexemes, at) {
            lexemes[at] = Lexeme::Punctuation;
        }
    }
    let claim = |at: usize| match lexemes[at..] {
        [Lexeme::Color(color), Lexeme::Concedes(Victory::Resignation)] => Some((at + 1, color.opponent())),
        _ => Some((at, winner_by_verb(&lexemes, at)?)),
    };
    let claims: Vec<_> = (0..lexemes.len()).filter_map(claim).collect();
    let decisive = claims.iter().find(|&&(at, _)| says_how(&lexemes, at));
    let Some(&(decisive_at, winner)) = decisive.or(claims.first()) else { return Some(lexemes) };
    for &(at, _) in claims.iter().filter(|&&(_, other)| other != winner) {
        if says_how(&lexemes, at) == says_how(&lexemes, decisive_at) {
            return None;
        }
        lexemes[at] = Lexeme::Punctuation;
    }
    Some(lexemes)
}

/// Whether the verb at this place has a quantity or a way to win.
fn says_how(lexemes: &[Lexeme], at: usize) -> bool {
    let after = lexemes[at + 1..].iter().find(|&&lexeme| lexeme != Lexeme::By);
    lexemes[..at].last().into_iter().chain(after).any(|lexeme| lexeme.quantity().is_some() || lexeme.way().is_some())
}

fn winner_by_verb(lexemes: &[Lexeme], at: usize) -> Option<Color> {
    match lexemes[at] {
        Lexeme::Wins => subject(lexemes, at),
        Lexeme::Loses => subject(lexemes, at).map(Color::opponent),
        _ => None,
    }
}

/// The last player who is named before this place, but not the object in `Black beats White and wins by 3`.
fn subject(lexemes: &[Lexeme], at: usize) -> Option<Color> {
    (0..at).rev().find_map(|at| match (&lexemes[..at], lexemes[at + 1]) {
        ([.., Lexeme::Wins | Lexeme::To], Lexeme::Punctuation | Lexeme::And) => None,
        _ => lexemes[at].color(),
    })
}

fn winner(lexemes: &[Lexeme]) -> Option<Color> {
    let after_win = || {
        lexemes.windows(3).find_map(|three| match *three {
            [Lexeme::Wins, Lexeme::To | Lexeme::By | Lexeme::Punctuation, Lexeme::Color(color)] => Some(color),
            _ => None,
        })
    };
    let without_verb = || match *lexemes {
        [Lexeme::Color(color), ref rest @ ..] if rest.iter().all(|lexeme| lexeme.color().is_none()) => {
            let next = rest.iter().find(|&&lexeme| lexeme != Lexeme::Punctuation);
            matches!(next, None | Some(Lexeme::By | Lexeme::Quantity(_) | Lexeme::Way(Victory::Resignation)))
                .then_some(color)
        }
        _ => None,
    };
    let conceded = |at: usize| subject(lexemes, at).filter(|_| matches!(lexemes[at], Lexeme::Concedes(_)));
    (0..lexemes.len())
        .find_map(|at| winner_by_verb(lexemes, at))
        .or_else(after_win)
        .or_else(without_verb)
        .or_else(|| (0..lexemes.len()).find_map(conceded).map(Color::opponent))
}

fn manner(lexemes: &[Lexeme]) -> Manner {
    let places = || (0..lexemes.len()).filter(|&at| lexemes[at].quantity().is_some());
    let is_way_of_verb = |pair: &[Lexeme]| pair[0].way().is_some() && is_verb(&pair[1]);
    let beside_verb = places().find(|&at| is_beside_verb(lexemes, at) && !lexemes[..at].windows(2).any(is_way_of_verb));
    let place = match (beside_verb, way(lexemes)) {
        (Some(at), _) => Some(at),
        (None, Some(way)) => return Manner::Way(way),
        (None, None) => places().find(|&at| stands_alone(lexemes, at)),
    };
    let margin = place.filter(|&at| !has_rival(lexemes, at)).and_then(|at| whole_quantity(lexemes, at));
    match margin {
        Some(margin) => Manner::Margin(margin),
        None if may_have_margin(lexemes) => Manner::UnclearMargin,
        None => Manner::Way(Victory::Unspecified),
    }
}

fn is_verb(lexeme: &Lexeme) -> bool {
    matches!(lexeme, Lexeme::Wins | Lexeme::Loses | Lexeme::By)
}

/// Only the name of a player may stand between them, as in `黑胜白3目`.
fn is_beside_verb(lexemes: &[Lexeme], at: usize) -> bool {
    let before = lexemes[..at].iter().rfind(|lexeme| lexeme.color().is_none());
    before.is_some_and(is_verb) || matches!(lexemes.get(at + 1), Some(Lexeme::Wins | Lexeme::Loses))
}

/// As in `Black wins, 3.5 points` and `W 7`.
fn stands_alone(lexemes: &[Lexeme], at: usize) -> bool {
    let is_bare = lexemes[at].quantity().is_some_and(Quantity::is_bare);
    let is_last = matches!(lexemes.get(at + 1), None | Some(Lexeme::Punctuation | Lexeme::OtherCount));
    is_last && (!is_bare || at == 1 && lexemes[0].color().is_some())
}

/// Whether another quantity could as well be the margin. One in a remark after it could not.
fn has_rival(lexemes: &[Lexeme], at: usize) -> bool {
    let in_points = |lexeme: &Lexeme| lexeme.quantity().map(Quantity::hundredths_of_points);
    let differs = |lexeme: &&Lexeme| in_points(lexeme).is_some() && in_points(lexeme) != in_points(&lexemes[at]);
    let is_in_clause = |lexeme: &&Lexeme| {
        is_verb(lexeme)
            || matches!(
                lexeme,
                Lexeme::Quantity(_) | Lexeme::Color(_) | Lexeme::Punctuation | Lexeme::To | Lexeme::And | Lexeme::Hedge
            )
    };
    let just_before = lexemes[..at].iter().rfind(|&&lexeme| lexeme != Lexeme::Punctuation);
    let earlier = lexemes[..at].iter().filter(|lexeme| lexeme.quantity().is_some_and(|other| !other.is_bare()));
    let later = lexemes[at + 1..].iter().take_while(is_in_clause);
    just_before.into_iter().chain(earlier).chain(later).any(|lexeme| differs(&lexeme))
}

/// The way that the first clause with one names. A forfeit on time is a loss on time.
fn way(lexemes: &[Lexeme]) -> Option<Victory> {
    let clause = lexemes
        .split(|&lexeme| lexeme == Lexeme::Punctuation)
        .find(|clause| clause.iter().any(|lexeme| lexeme.way().is_some()));
    clause?.iter().filter_map(Lexeme::way).min_by_key(|&way| way == Victory::Forfeit)
}

/// Whether the phrase says more than who won.
fn may_have_margin(lexemes: &[Lexeme]) -> bool {
    lexemes.iter().any(|lexeme| matches!(lexeme, Lexeme::Quantity(_) | Lexeme::Doubtful | Lexeme::Unit | Lexeme::Hedge))
        || lexemes.windows(2).any(|pair| is_verb(&pair[0]) && pair[1].is_unknown())
}
