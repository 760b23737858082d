//! Reads and writes the values of properties.

use std::borrow::Cow;

use crate::go::{Color, Point, Rectangle};

const COORDINATES: &[u8; 52] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// A Text value without its escapes.
pub fn text(raw: &str) -> Cow<'_, str> {
    unescape(raw, '\n')
}

/// A SimpleText value without its escapes, line breaks and padding.
pub fn simple_text(raw: &str) -> Cow<'_, str> {
    match unescape(raw, ' ') {
        Cow::Borrowed(text) => Cow::Borrowed(text.trim()),
        Cow::Owned(text) => Cow::Owned(text.trim().to_owned()),
    }
}

fn unescape(raw: &str, line_break: char) -> Cow<'_, str> {
    if !raw.bytes().any(|byte| byte == b'\\' || byte < b' ') {
        return Cow::Borrowed(raw);
    }
    let mut text = String::with_capacity(raw.len());
    let mut chars = raw.chars().peekable();
    while let Some(first) = chars.next() {
        let escaped = first == '\\';
        match if escaped { chars.next() } else { Some(first) } {
            Some(half @ ('\n' | '\r')) => {
                chars.next_if(|&other| matches!(other, '\n' | '\r') && other != half);
                if !escaped {
                    text.push(line_break);
                }
            }
            Some('\t' | '\x0B' | '\x0C') => text.push(' '),
            other => text.extend(other),
        }
    }
    Cow::Owned(text)
}

/// The value that reads back as `text`.
pub fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]")
}

/// `raw` with the escapes added that the parser had to assume.
pub fn close_escapes(raw: &str) -> String {
    let mut closed = String::with_capacity(raw.len());
    let mut escaped = false;
    for c in raw.chars() {
        if c == ']' && !escaped {
            closed.push('\\');
        }
        escaped = c == '\\' && !escaped;
        closed.push(c);
    }
    if escaped {
        closed.push('\\');
    }
    closed
}

/// The two sides of the first unescaped colon.
pub fn compose(raw: &str) -> Option<(&str, &str)> {
    let unescaped = |&at: &usize| !super::grammar::ends_in_escape(&raw.as_bytes()[..at]);
    raw.match_indices(':').map(|(at, _)| at).find(unescaped).map(|at| (&raw[..at], &raw[at + 1..]))
}

#[inline]
fn coordinate(letter: u8) -> Option<u8> {
    match letter {
        b'a'..=b'z' => Some(letter - b'a'),
        b'A'..=b'Z' => Some(letter - b'A' + 26),
        _ => None,
    }
}

/// Exactly two letters. The point may be off the board.
#[inline]
pub fn point(raw: &str) -> Option<Point> {
    let &[column, row] = raw.as_bytes() else { return None };
    Some(Point::new(coordinate(column)?, coordinate(row)?))
}

/// One entry of a list of points, with any white space and its corners in any order.
#[inline]
pub fn rectangle(raw: &str) -> Option<Rectangle> {
    point(raw).map(Rectangle::from).or_else(|| loose_rectangle(raw))
}

fn loose_rectangle(raw: &str) -> Option<Rectangle> {
    let packed: String = raw.split_whitespace().collect();
    let (first, second) = packed.split_once(':').unwrap_or((&packed, &packed));
    Some(Rectangle::between(point(first)?, point(second)?))
}

pub fn letters(point: Point) -> [u8; 2] {
    [point.column(), point.row()].map(|at| COORDINATES[usize::from(at)])
}

pub fn write_point(point: Point) -> String {
    letters(point).into_iter().map(char::from).collect()
}

pub fn write_rectangle(rectangle: Rectangle) -> String {
    match rectangle.top_left == rectangle.bottom_right {
        true => write_point(rectangle.top_left),
        false => format!("{}:{}", write_point(rectangle.top_left), write_point(rectangle.bottom_right)),
    }
}

/// `B` or `W`, or what old programs write for them.
pub fn color(raw: &str) -> Option<Color> {
    match raw.trim().to_ascii_lowercase().as_str() {
        "b" | "black" | "1" => Some(Color::Black),
        "w" | "white" | "2" => Some(Color::White),
        _ => None,
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn is_number(raw: &str) -> bool {
    is_digits(raw.strip_prefix(['+', '-']).unwrap_or(raw))
}

pub fn is_real(raw: &str) -> bool {
    match raw.bytes().position(|byte| byte == b'.') {
        Some(dot) => is_number(&raw[..dot]) && is_digits(&raw[dot + 1..]),
        None => is_number(raw),
    }
}

/// A standard real in hundredths, unless it is huge or has finer digits.
pub fn hundredths(raw: &str) -> Option<i64> {
    if !is_real(raw) {
        return None;
    }
    let dot = raw.bytes().position(|byte| byte == b'.').unwrap_or(raw.len());
    let whole = i64::from(raw[..dot].parse::<i32>().ok()?).abs();
    let mut digits = raw[dot..].bytes().skip(1).map(|digit| i64::from(digit - b'0'));
    let size = whole * 100 + digits.next().unwrap_or(0) * 10 + digits.next().unwrap_or(0);
    digits.all(|digit| digit == 0).then_some(if raw.starts_with('-') { -size } else { size })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_follow_the_standard() {
        assert_eq!(text("a\\]b\\\\c\\\r\nd\r\ne\tf\n\ng"), "a]b\\cd\ne f\n\ng");
        assert_eq!(simple_text(" a\n\rb "), "a b");
        assert_eq!(close_escapes("a]b\\]c\\"), "a\\]b\\]c\\\\");
        assert_eq!(compose("a\\:b:c:d"), Some(("a\\:b", "c:d")));
    }
}
