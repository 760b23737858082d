//! What a command did to a game, or would do.

use std::ops::Range;

use imara_diff::{Algorithm, Diff, Hunk, InternedInput, Token};

use crate::game::GameView;
use crate::record::diagnostic::text::{game_name, harmless};

/// The unchanged lines around a change, as `diff -u` shows them.
const CONTEXT_LINES: u32 = 3;

/// What is done, in the past tense or after `would`.
pub fn verb(is_dry: bool, plain: &str, past: &str) -> String {
    if is_dry { format!("would {plain}") } else { past.to_owned() }
}

/// Says that the game's own bytes give way to what they were guessed to mean.
pub fn recoding(game: &GameView<'_>, is_dry: bool) -> String {
    let converted = verb(is_dry, "convert", "converted");
    remark(game, &format!("{converted} to UTF-8 from {}, a charset that was guessed", game.encoding.name()))
}

pub fn remark(game: &GameView<'_>, text: &str) -> String {
    format!("{}: {}\n", game_name(&game.raw.source.name, game.raw.number), harmless(text))
}

/// A unified diff of one game, for reading rather than for `patch`.
pub fn diff(game: &GameView<'_>, text: &str, done: &str) -> String {
    let name = game_name(&game.raw.source.name, game.raw.number);
    let before = game.text.replace("\r\n", "\n");
    let after = text.replace("\r\n", "\n");
    let input = InternedInput::new(before.as_str(), after.as_str());
    let mut diff = Diff::compute(Algorithm::Myers, &input);
    diff.postprocess_lines(&input);
    let hunks: Vec<_> = diff.hunks().collect();
    let mut lines =
        if hunks.is_empty() { Vec::new() } else { vec![format!("--- {name}"), format!("+++ {name} ({done})")] };
    for near in hunks.chunk_by(|first, next| next.before.start - first.before.end <= 2 * CONTEXT_LINES) {
        write_hunks(near, &input, &mut lines);
    }
    lines.iter().map(|line| format!("{}\n", harmless(line))).collect()
}

/// Changes that lie close together, under one heading. The crate's own printer gets the first context wrong.
fn write_hunks(hunks: &[Hunk], input: &InternedInput<&str>, lines: &mut Vec<String>) {
    let first = &hunks[0];
    let last = &hunks[hunks.len() - 1];
    let above = first.before.start.min(CONTEXT_LINES);
    let below = (input.before.len() as u32 - last.before.end).min(CONTEXT_LINES);
    let span = |start: u32, end: u32| match end + below + above - start {
        0 => format!("{start},0"),
        1 => format!("{}", start - above + 1),
        length => format!("{},{length}", start - above + 1),
    };
    lines.push(format!(
        "@@ -{} +{} @@",
        span(first.before.start, last.before.end),
        span(first.after.start, last.after.end)
    ));
    let mut add = |sign: char, tokens: &[Token], range: Range<u32>| {
        for line in tokens[range.start as usize..range.end as usize].iter().map(|&token| input.interner[token]) {
            lines.push(format!("{sign}{}", line.trim_end_matches('\n')));
            if !line.ends_with('\n') {
                lines.push("\\ No newline at end of file".to_owned());
            }
        }
    };
    let mut shown = first.before.start - above;
    for hunk in hunks {
        add(' ', &input.before, shown..hunk.before.start);
        add('-', &input.before, hunk.before.clone());
        add('+', &input.after, hunk.after.clone());
        shown = hunk.before.end;
    }
    add(' ', &input.before, shown..shown + below);
}
