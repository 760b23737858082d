//! Lizzie's `LZ`, which LizzieYzy calls `LZOP` in the root.
//!
//! ```text
//! Quick Look 45.3 1.2k 0.5 13.0
//! move Q16 visits 700 winrate 5470 scoreMean 0.53 pv Q16 D4 info move ...
//! ```
//!
//! The first line has the program or the engine, the win rate of the player who is *not* to play, and the visits.
//! LizzieYzy adds the lead, its deviation and perhaps a handicap setting. The second line has the candidates, best
//! first. Every lead is from the side of the player who is to play.

use super::{Continuation, Evaluation, continuation, number};
use crate::go::{Color, Size};

pub fn read(text: &str, size: Size, to_play: Color) -> Option<(Evaluation, Continuation)> {
    let (summary, candidates) = text.trim_start().split_once(['\n', '\r']).unwrap_or((text, ""));
    // A name may have spaces and numbers in it, so the line is read from its end. Only the visits have no decimals.
    let words: Vec<_> = summary.split_whitespace().collect();
    let is_decimal = |word: &&str| word.contains(['.', ',']) && number(word).is_some();
    let visits_at = words.iter().rposition(|word| !is_decimal(word))?;
    let percent = number(words[..visits_at].last()?)?;
    // Lizzie also writes a node that it never searched, with the win rate of the node before.
    let visits = visits(&words[visits_at].to_ascii_lowercase()).filter(|&visits| visits > 0)?;
    let best = candidates.split_whitespace().take_while(|&word| word != "pv");
    let of_best = best.skip_while(|&word| word != "scoreMean").nth(1);
    let lead = of_best.or(words.get(visits_at + 1).copied()).and_then(number);
    let evaluation = match to_play {
        Color::Black => Evaluation::new(Some(1.0 - percent / 100.0), lead, Some(visits)),
        Color::White => Evaluation::new(Some(percent / 100.0), lead.map(|lead| -lead), Some(visits)),
    };
    Some((evaluation?, continuation(size, candidates.split_whitespace().skip_while(|&word| word != "pv").skip(1))))
}

/// As in `345`, `1.3k` and `1.2m`.
fn visits(text: &str) -> Option<u32> {
    let (digits, unit) = match text.strip_suffix(['k', 'm']) {
        Some(digits) if text.ends_with('k') => (digits, 1e3),
        Some(digits) => (digits, 1e6),
        None => (text, 1.0),
    };
    Some((number(digits)? * unit).round() as u32)
}
