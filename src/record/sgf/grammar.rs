//! The tokens of SGF, as nom parsers. How they nest is the parser's business.

use memchr::{memchr, memchr_iter, memchr2, memchr3};
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while, take_while1};
use nom::character::complete::{char, digit1, one_of};
use nom::combinator::{eof, map, peek, recognize, value, verify};
use nom::sequence::{preceded, terminated};
use nom::{Err, IResult, Parser};

use super::Id;

/// How far past a `(` the text can affect whether a game starts there.
pub const LOOKAHEAD: usize = 4096;

/// The parser recovers by looking at the input itself, so errors carry nothing.
pub type Parsed<'a, T> = IResult<&'a [u8], T, ()>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Open,
    Close,
    Semicolon,
    /// The name of a property whose first `[` comes next.
    Name(&'a [u8]),
    /// A backslash and `r` or `n`, where a line break was meant.
    LiteralNewline,
}

/// Skips white space, and the NUL and Ctrl-Z that old editors pad with.
#[inline]
pub fn skip_blank(input: &[u8]) -> &[u8] {
    match input {
        [b'!'..=0xFF, ..] => input,
        [_, b'!'..=0xFF, ..] => &input[1..],
        _ => take_while::<_, _, ()>(|byte| byte <= b' ').parse(input).map_or(input, |(rest, _)| rest),
    }
}

fn blank(input: &[u8]) -> Parsed<'_, ()> {
    Ok((skip_blank(input), ()))
}

#[inline]
fn name(input: &[u8]) -> Parsed<'_, &[u8]> {
    let letters = take_while1(|byte: u8| byte.is_ascii_alphabetic());
    terminated(alt((numbered_name, letters)), (blank, peek(char('[')))).parse(input)
}

/// LizzieYzy's `LZ2` and the like. With only one letter it would be a point or a move in a comment.
fn numbered_name(input: &[u8]) -> Parsed<'_, &[u8]> {
    let capitals = verify(take_while1(|byte: u8| byte.is_ascii_uppercase()), |letters: &[u8]| letters.len() > 1);
    recognize((capitals, digit1)).parse(input)
}

fn known_name(input: &[u8]) -> Parsed<'_, &[u8]> {
    verify(name, |name: &[u8]| name[0].is_ascii_uppercase() && Id::from_name(name) != Id::Private).parse(input)
}

fn literal_newline(input: &[u8]) -> Parsed<'_, Token<'_>> {
    value(Token::LiteralNewline, (char('\\'), one_of("rn"))).parse(input)
}

#[inline]
pub fn token(input: &[u8]) -> Parsed<'_, Token<'_>> {
    plain_name(input).map_or_else(|| any_token(input), |(name, rest)| Ok((rest, Token::Name(name))))
}

/// One or two capitals right before a bracket, which is nearly every name.
#[inline]
fn plain_name(input: &[u8]) -> Option<(&[u8], &[u8])> {
    match input {
        [b'A'..=b'Z', b'[', ..] => Some(input.split_at(1)),
        [b'A'..=b'Z', b'A'..=b'Z', b'[', ..] => Some(input.split_at(2)),
        _ => None,
    }
}

fn any_token(input: &[u8]) -> Parsed<'_, Token<'_>> {
    alt((
        map(name, Token::Name),
        value(Token::Semicolon, char(';')),
        value(Token::Open, char('(')),
        value(Token::Close, char(')')),
        literal_newline,
    ))
    .parse(input)
}

/// `;B[xy]` or `;W[xy]` with no second value, which is most of any record, and the white space after it.
#[inline]
pub fn plain_move(input: &[u8]) -> Parsed<'_, [u8; 3]> {
    let &[b';', color, b'[', column, row, b']', ref rest @ ..] = input else { return Err(Err::Error(())) };
    // No short cuts: the colour alternates and the letters vary, so branches on them are wasted.
    let is_move = PLACES[usize::from(color)] >> 1 & PLACES[usize::from(column)] & PLACES[usize::from(row)] != 0;
    let rest = match rest {
        [b';', ..] if is_move => rest,
        [b'\n', b';', ..] if is_move => &rest[1..],
        [_, ..] if is_move && !skip_blank(rest).starts_with(b"[") => skip_blank(rest),
        _ => return Err(Err::Error(())),
    };
    Ok((rest, [color, column, row]))
}

/// 1 for the letters of a plain move's point, and 2 for those of its colour.
static PLACES: [u8; 256] = {
    let mut places = [0; 256];
    let mut letter = b'a';
    while letter <= b'z' {
        places[letter as usize] = 1;
        letter += 1;
    }
    places[b'B' as usize] = 2;
    places[b'W' as usize] = 2;
    places
};

/// `[xy]`, which is most of any list of points.
#[inline]
pub fn plain_point(input: &[u8]) -> Parsed<'_, ()> {
    match input {
        [b'[', b'a'..=b'z', b'a'..=b'z', b']', rest @ ..] => Ok((rest, ())),
        _ => Err(Err::Error(())),
    }
}

/// Whether an odd number of backslashes ends `before`.
pub fn ends_in_escape(before: &[u8]) -> bool {
    before.iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1
}

/// The text up to the next unescaped `]`, which is consumed.
#[inline]
pub fn value_text(input: &[u8]) -> Parsed<'_, &[u8]> {
    let mut from = 0;
    loop {
        // Most values are shorter than the set-up of a vector search is worth.
        let near = input[from..].iter().take(8).position(|&byte| byte == b']');
        let end = from + near.or_else(|| memchr(b']', &input[from..])).ok_or(Err::Error(()))?;
        if !ends_in_escape(&input[..end]) {
            return Ok((&input[end + 1..], &input[..end]));
        }
        from = end + 1;
    }
}

/// Whether `rest`, which follows a `]`, is something that the grammar allows there.
#[inline]
pub fn goes_on(rest: &[u8]) -> bool {
    if plain_name(skip_blank(rest)).is_some() {
        return true;
    }
    let unit = |parser| value((), parser);
    let structure = || alt((value((), one_of(";()")), value((), eof), value((), token)));
    let after_tree = preceded((char(')'), take_while(|byte| byte <= b' ' || byte == b')')), structure());
    let capital_name = verify(name, |name: &[u8]| name.iter().any(u8::is_ascii_uppercase) || name.len() <= 2);
    alt((
        value((), capital_name),
        unit(char('[')),
        preceded((one_of(";("), blank), structure()),
        after_tree,
        value((), eof),
        value((), literal_newline),
    ))
    .parse(skip_blank(rest))
    .is_ok()
}

/// Whether the text after a `]` that the grammar cannot go on from is more of the same value.
///
/// It is not if a property starts before the next `]`, for that would be swallowed.
pub fn value_resumes(rest: &[u8], holds_open_bracket: bool) -> bool {
    if skip_blank(rest).starts_with(b")") && !holds_open_bracket {
        return false;
    }
    let Some(bracket) = memchr2(b'[', b']', rest) else { return false };
    let word = rest[..bracket].iter().rev().take_while(|byte| byte.is_ascii_alphabetic());
    let is_name = word.clone().count() > 0 && word.clone().all(u8::is_ascii_uppercase);
    value_text(rest).is_ok() && (rest[bracket] == b']' || !is_name)
}

/// Whether `input` starts with a `;` and a property.
pub fn starts_node(input: &[u8]) -> bool {
    (char(';'), blank, known_name).parse(input).is_ok()
}

/// Whether a game starts with the `(` at the head of `input`. Amid other text that takes more
/// evidence, for prose has smileys and web pages have `for(;;)`.
pub fn opens_game(input: &[u8], amid_text: bool) -> bool {
    let open: Parsed<'_, _> = (tag("("), blank).parse(input);
    open.is_ok_and(|(rest, _)| match rest.first() {
        Some(b';') if !amid_text => true,
        Some(b';') => {
            let first = skip_blank(&rest[1..]);
            let capitals = name(first).is_ok_and(|(_, name)| name.len() > 1 && name.iter().all(u8::is_ascii_uppercase));
            capitals || starts_node(rest) || starts_node(first)
        }
        _ => known_name(rest).is_ok(),
    })
}

/// If `input`, which is inside a value, starts with SGF that is quoted without escapes: the offset of
/// the `]` that ends the value. What gives a quotation away is that this `]` has no `[` of its own.
pub fn quoted_game(input: &[u8]) -> Option<usize> {
    let input = &input[..input.len().min(LOOKAHEAD)];
    if !opens_game(input, true) {
        return None;
    }
    let mut rest = &input[1..];
    let mut depth = 1;
    while depth > 0 {
        rest = skip_blank(rest);
        if let Some(inside) = rest.strip_prefix(b"[") {
            let (after, text) = value_text(inside).ok()?;
            // This value has brackets of its own, which explain the next `]`.
            if memchr(b'[', text).is_some() && !goes_on(after) {
                return None;
            }
            rest = after;
            continue;
        }
        let Ok((after, token)) = token(rest) else { break };
        depth += i32::from(token == Token::Open) - i32::from(token == Token::Close);
        rest = after;
    }
    let end = input.len() - rest.len() + memchr2(b'[', b']', rest)?;
    (input[end] == b']' && !ends_in_escape(&input[..end]) && goes_on(&input[end + 1..])).then_some(end)
}

/// If `input` starts with a reference diagram of Cyberoro's or Sina's: its length.
///
/// Such a branch has a title RN and a move number PT, and plays from the empty board. The game goes on after it.
#[inline]
pub fn reference_diagram(input: &[u8]) -> Option<usize> {
    let first = skip_blank(input.strip_prefix(b"(")?);
    let node = skip_blank(first.strip_prefix(b";").unwrap_or(first));
    let other_name = match node {
        [b'R', b'N', b'[', ..] => b"PT[",
        [b'P', b'T', b'[', ..] => b"RN[",
        _ => return None,
    };
    // With its `;` it is a sound variation, and one private property is too little to say that it is not meant so.
    let (rest, _) = value_text(node).ok()?;
    (node.len() == first.len() || skip_blank(rest).starts_with(other_name)).then(|| tree_length(input))
}

pub fn is_reference_diagram(text: &str) -> bool {
    reference_diagram(text.as_bytes()).is_some()
}

/// Of the tree at the head of `input`, which takes the rest if it is not closed.
fn tree_length(input: &[u8]) -> usize {
    let mut rest = input;
    let mut depth = 0;
    while let Some(at) = memchr3(b'(', b')', b'[', rest) {
        depth += i32::from(rest[at] == b'(') - i32::from(rest[at] == b')');
        rest = if rest[at] == b'[' { value_text(&rest[at..]).map_or(&[], |(after, _)| after) } else { &rest[at + 1..] };
        if depth == 0 {
            return input.len() - rest.len();
        }
    }
    input.len()
}

/// Where the first game in `input` starts: at its `(`, or at its `;` if that was lost.
pub fn game_start(input: &[u8]) -> Option<usize> {
    let first = input.len() - skip_blank(input.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(input)).len();
    if starts_node(&input[first..]) || opens_game(&input[first..], false) {
        return Some(first);
    }
    memchr_iter(b'(', input).find(|&at| opens_game(&input[at..], true))
}
