//! Words for messages, and text from a record made harmless for them.

use std::borrow::Cow;
use std::fmt;

/// GitHub Actions runs a line of a log that holds this anywhere.
pub const LOG_COMMAND: &str = "##[";

/// GitHub Actions also runs a line that starts with `::` after any blanks. A lone colon may get its second from a report.
pub fn starts_log_command(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with("::") || text == ":"
}

/// `text` without what steers a terminal, reorders a line, or is a command in a CI log.
pub fn harmless(text: &str) -> Cow<'_, str> {
    let mut text = printable(text);
    if text.contains(LOG_COMMAND) {
        text = text.replace(LOG_COMMAND, "##\\[").into();
    }
    if starts_log_command(&text) {
        text = text.replacen(':', "\\:", 1).into();
    }
    text
}

fn printable(text: &str) -> Cow<'_, str> {
    let is_harmful = |c: char| {
        c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
    };
    let is_printable_ascii = text.bytes().fold(true, |all, byte| all & (b' '..=b'~').contains(&byte));
    match !is_printable_ascii && text.contains(is_harmful) {
        true => text
            .chars()
            .map(|c| {
                if c == '\t' {
                    ' '
                } else if is_harmful(c) {
                    '\u{FFFD}'
                } else {
                    c
                }
            })
            .collect(),
        false => text.into(),
    }
}

/// A count and its noun: `1 game`, `12,345 games`.
pub struct Counted<'a>(pub u64, pub &'a str);

impl fmt::Display for Counted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}{}", grouped(self.0), self.1, if self.0 == 1 { "" } else { "s" })
    }
}

pub fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// A game's file, and its number if it is not the first there.
pub fn game_name(file: &str, number: u32) -> String {
    if number == 1 { harmless(file).into_owned() } else { format!("{} (game {number})", harmless(file)) }
}
