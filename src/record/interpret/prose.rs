//! Brings what people write in a header into one spelling.

use crate::record::sgf::value;

/// A regular expression that is compiled when first used.
macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($source).expect("the pattern is valid"));
        &*PATTERN
    }};
}
pub(super) use pattern;

/// The same for a comment, which may have any length. It is slower to compile, and many times as fast on long text.
///
/// There are no tables for Unicode, so classes, word boundaries and letter case need `(?-u)`.
macro_rules! comment_pattern {
    ($source:expr) => {{
        static PATTERN: std::sync::LazyLock<regex_automata::meta::Regex> =
            std::sync::LazyLock::new(|| regex_automata::meta::Regex::new($source).expect("the pattern is valid"));
        &*PATTERN
    }};
}
pub(crate) use comment_pattern;

/// No real komi, result, rank or date is longer.
const MOST_CHARS: usize = 200;

/// The value in lower case, with full-width characters and Chinese numerals as ASCII.
pub fn plain(raw: &str) -> String {
    let narrow = |c: char| match c {
        '！'..='～' => char::from((u32::from(c) - 0xFEE0) as u8),
        '\u{3000}' | '\u{A0}' => ' ',
        '−' | '–' | '—' => '-',
        c => c,
    };
    let mut text = value::simple_text(raw);
    if !text.is_ascii() {
        // 二三目 is two or three points, although 二三日 is the 23rd.
        let vague = pattern!("([一两兩二三四五六七八九])([二三四五六七八九]十?[目子点點段级級])");
        text = vague.replace_all(&text, "$1~$2").into_owned().into();
    }
    let text: Vec<char> = text.chars().take(MOST_CHARS).map(narrow).flat_map(char::to_lowercase).collect();
    let mut plain = String::new();
    for run in text.chunk_by(|&a, &b| numeral(a).is_some() && numeral(b).is_some()) {
        match run[0] {
            '½' => plain.push_str(" 1/2"),
            '¼' => plain.push_str(" 1/4"),
            '¾' => plain.push_str(" 3/4"),
            first if numeral(first).is_some() => plain.push_str(&number(run)),
            other => plain.push(other),
        }
    }
    plain.trim().to_owned()
}

fn numeral(c: char) -> Option<u32> {
    match c {
        '零' | '〇' => Some(0),
        '两' | '兩' => Some(2),
        '廿' => Some(20),
        '卅' => Some(30),
        '百' => Some(100),
        _ if c.is_ascii() => None,
        _ => "一二三四五六七八九十".chars().position(|known| known == c).map(|index| index as u32 + 1),
    }
}

/// 二十一 is 21, and 二〇〇一 is 2001.
fn number(run: &[char]) -> String {
    let values = || run.iter().filter_map(|&c| numeral(c));
    if values().all(|value| value < 10) {
        return values().map(|digit| digit.to_string()).collect();
    }
    let (total, units) = values().fold((0, 0), |(total, units), value| match value {
        10.. => (total + value * units.max(1), 0),
        digit => (total, digit),
    });
    (total + units).to_string()
}
